//! A guess at the top eigenvalue of a symmetric matrix. Nothing rests on it: its caller confirms it.

use crate::dense::{self, Coords, Square, unrolled};

/// Householder's reduction. It gives the diagonal, and the squares of the entries below that.
#[inline(always)]
fn tridiagonal(a: &mut [f64], n: usize) -> (Coords, Coords) {
    let mut below = dense::zeros(n);
    let mut image = dense::zeros(n);
    for k in 0..n - 1 {
        let (done, rest) = a.split_at_mut((k + 1) * n);
        let mirror = &mut done[k * n + k + 1..];
        below[k] = mirror.iter().map(|it| it * it).sum();
        if mirror.len() == 1 || below[k] < 1e-200 {
            continue;
        }
        let length = below[k].sqrt().copysign(mirror[0]);
        mirror[0] += length;
        let scale = 1.0 / (length * mirror[0]);
        let image = &mut image[..mirror.len()];
        image.fill(0.0);
        for (j, entry) in mirror.iter().enumerate() {
            dense::axpy(image, scale * entry, &rest[j * n + k + 1..(j + 1) * n]);
        }
        dense::axpy(image, -scale * dense::dot(image, mirror) / 2.0, mirror);
        for j in 0..mirror.len() {
            let column = rest[j * n + k + 1..(j + 1) * n]
                .iter_mut()
                .zip(mirror.iter().zip(&*image));
            for (entry, (v, p)) in column {
                *entry -= v * image[j] + p * mirror[j];
            }
        }
    }
    ((0..n).map(|k| a[k * (n + 1)]).collect(), below)
}

/// Laguerre's method on the characteristic polynomial, which falls to its top root from above. The
/// polynomial is the product of the pivots of tI − T, so they give the derivatives of its logarithm.
#[inline(always)]
fn top_root(diagonal: &[f64], below: &[f64], mut t: f64) -> f64 {
    let n = diagonal.len() as f64;
    for _ in 0..100 {
        // Of the last pivot q: 1/q, q′/q and q″/q.
        let [mut inverse, mut first, mut second] = [0.0; 3];
        let [mut slope, mut bend, mut square] = [0.0; 3];
        for (entry, next) in diagonal.iter().zip(below) {
            let carried = square * inverse;
            let pivot = t - entry - carried;
            if pivot <= 0.0 {
                return t;
            }
            inverse = 1.0 / pivot;
            second = carried * (second - 2.0 * first * first) * inverse;
            first = (1.0 + carried * first) * inverse;
            slope += first;
            bend += first * first - second;
            square = *next;
        }
        // The difference is rounded up, so that the step stays short of the root.
        let spread = n * bend * (1.0 + 16.0 * f64::EPSILON) - slope * slope;
        let step = n / (slope + ((n - 1.0) * spread).max(0.0).sqrt());
        t -= step;
        // The root is at least the Newton step away, and at most slope/bend.
        if slope / bend - step <= f64::EPSILON * t {
            break;
        }
    }
    t
}

/// For a matrix that is positive semidefinite.
pub(super) fn top_eigenvalue(matrix: &[f64], n: usize) -> f64 {
    let mut room = Square::from_slice(matrix);
    unrolled!(n = n => {
        let (diagonal, below) = tridiagonal(&mut room[..n * n], n);
        let frobenius = (dense::dot(&diagonal, &diagonal) + 2.0 * below.iter().sum::<f64>()).sqrt();
        top_root(&diagonal[..n], &below[..n], frobenius)
    })
}
