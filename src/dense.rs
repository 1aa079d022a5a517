//! Dense kernels on slices, in plain f64. A matrix is stored by columns, as nalgebra stores it.
//!
//! Sums run in independent lanes, so that the compiler vectorises them with no target flag.

use smallvec::SmallVec;

/// A vector that stays on the stack up to the largest generated dimension.
pub(crate) type Coords = SmallVec<[f64; 8]>;
/// A square matrix that stays on the stack up to the largest generated dimension.
pub(crate) type Square = SmallVec<[f64; 64]>;

#[inline]
pub(crate) fn zeros(n: usize) -> Coords {
    if n <= 8 { Coords::from_buf_and_len([0.0; 8], n) } else { Coords::from_vec(vec![0.0; n]) }
}

/// Room for a matrix, or for several vectors.
#[inline(always)]
pub(crate) fn room(len: usize) -> Square {
    if len <= 64 { Square::from_buf_and_len([0.0; 64], len) } else { Square::from_vec(vec![0.0; len]) }
}

/// Compiles a kernel once for each generated dimension, so that its loops unroll, and once for any other.
macro_rules! unrolled {
    ($n:ident = $size:expr => $kernel:expr) => {
        unrolled!($n = $size => $kernel; 1 2 3 4 5 6 7 8)
    };
    ($n:ident = $size:expr => $kernel:expr; $($small:literal)*) => {
        match $size {
            $($small => {
                let $n = $small;
                $kernel
            })*
            $n => $kernel,
        }
    };
}
pub(crate) use unrolled;

/// Cuts one buffer into K vectors of length n, so that a solver allocates once at most.
#[inline(always)]
pub(crate) fn split<const K: usize>(mut room: &mut [f64], n: usize) -> [&mut [f64]; K] {
    std::array::from_fn(|_| {
        let (part, rest) = std::mem::take(&mut room).split_at_mut(n);
        room = rest;
        part
    })
}

/// Σ term(aᵢ, bᵢ). No term passes through more than [`sum_depth`] additions.
#[inline(always)]
pub(crate) fn sum_pairs(a: &[f64], b: &[f64], term: impl Fn(f64, f64) -> f64) -> f64 {
    if a.len() < 8 {
        return a.iter().zip(b).fold(0.0, |sum, (&a, &b)| sum + term(a, b));
    }
    let ((a_chunks, a_rest), (b_chunks, b_rest)) = (a.as_chunks::<8>(), b[..a.len()].as_chunks::<8>());
    let mut lanes = [0.0; 8];
    for (a, b) in a_chunks.iter().zip(b_chunks) {
        for k in 0..8 {
            lanes[k] += term(a[k], b[k]);
        }
    }
    let rest = a_rest.iter().zip(b_rest).fold(0.0, |sum, (&a, &b)| sum + term(a, b));
    (((lanes[0] + lanes[4]) + (lanes[2] + lanes[6])) + ((lanes[1] + lanes[5]) + (lanes[3] + lanes[7]))) + rest
}

/// The longest chain of rounded additions in [`sum_pairs`] over n terms.
#[inline]
pub(crate) fn sum_depth(n: usize) -> usize {
    if n < 8 { n.saturating_sub(1) } else { (n / 8 + 3).max(n % 8) }
}

#[inline]
pub(crate) fn dot(a: &[f64], b: &[f64]) -> f64 {
    sum_pairs(a, b, |a, b| a * b)
}

#[inline]
pub(crate) fn norm(a: &[f64]) -> f64 {
    dot(a, a).sqrt()
}

#[inline]
pub(crate) fn distance(a: &[f64], b: &[f64]) -> f64 {
    sum_pairs(a, b, |a, b| (a - b) * (a - b)).sqrt()
}

#[inline]
pub(crate) fn largest(a: &[f64]) -> f64 {
    a.iter().fold(0.0, |most, a| if a.abs() > most { a.abs() } else { most })
}

/// The index of the greatest entry.
pub(crate) fn arg_max(a: &[f64]) -> usize {
    (1..a.len()).fold(0, |best, i| if a[i] > a[best] { i } else { best })
}

/// y += scale·x
#[inline]
pub(crate) fn axpy(y: &mut [f64], scale: f64, x: &[f64]) {
    for (y, x) in y.iter_mut().zip(x) {
        *y += scale * x;
    }
}

/// y += scale·A·x
pub(crate) fn add_product(y: &mut [f64], scale: f64, a: &[f64], x: &[f64]) {
    #[inline(always)]
    fn kernel(n: usize, y: &mut [f64], scale: f64, a: &[f64], x: &[f64]) {
        let (y, (quads, rest)) = (&mut y[..n], x.as_chunks::<4>());
        for (j, x) in quads.iter().enumerate() {
            let x = x.map(|x| scale * x);
            let [a0, a1, a2, a3] = [0, 1, 2, 3].map(|k| &a[(4 * j + k) * n..][..n]);
            for i in 0..n {
                y[i] += (x[0] * a0[i] + x[1] * a1[i]) + (x[2] * a2[i] + x[3] * a3[i]);
            }
        }
        for (j, x) in rest.iter().enumerate() {
            axpy(y, scale * x, &a[(4 * quads.len() + j) * n..][..n]);
        }
    }
    unrolled!(n = y.len() => kernel(n, y, scale, a, x));
}

/// y += scale·Aᵀ·x
#[inline]
pub(crate) fn add_transposed_product(y: &mut [f64], scale: f64, a: &[f64], x: &[f64]) {
    for (j, y) in y.iter_mut().enumerate() {
        *y += scale * dot(&a[j * x.len()..][..x.len()], x);
    }
}

/// A += scale·u·vᵀ
pub(crate) fn add_outer(a: &mut [f64], scale: f64, u: &[f64], v: &[f64]) {
    unrolled!(n = u.len() => for (column, v) in a.chunks_exact_mut(n).zip(v) {
        axpy(column, scale * v, &u[..n]);
    });
}

/// A += shift·I
#[inline]
pub(crate) fn add_diagonal(a: &mut [f64], n: usize, shift: f64) {
    (0..n).for_each(|i| a[i * (n + 1)] += shift);
}

/// Overwrites the lower triangle of `a` with its Cholesky factor, the diagonal inverted.
///
/// A pivot that is not above `floor` is raised to it, and the result is then false.
pub(crate) fn cholesky(a: &mut [f64], n: usize, floor: f64) -> bool {
    unrolled!(n = n => if n <= 8 { small_cholesky(&mut a[..n * n], n, floor) } else { large_cholesky(a, n, floor) })
}

/// One column at a time updates all after it. The next pivot waits for a division, but not for a root.
#[inline(always)]
fn small_cholesky(a: &mut [f64], n: usize, floor: f64) -> bool {
    let mut definite = true;
    for j in 0..n {
        let positive = a[j * n + j] > floor;
        definite &= positive;
        let inverse = 1.0 / if positive { a[j * n + j] } else { floor };
        for k in j + 1..n {
            let multiplier = a[j * n + k] * inverse;
            (k..n).for_each(|i| a[k * n + i] -= multiplier * a[j * n + i]);
        }
        a[j * n + j] = inverse.sqrt();
        (j + 1..n).for_each(|i| a[j * n + i] *= a[j * n + j]);
    }
    definite
}

/// Each column gathers the updates of those before it, four at a time.
fn large_cholesky(a: &mut [f64], n: usize, floor: f64) -> bool {
    let mut definite = true;
    for j in 0..n {
        let (done, rest) = a.split_at_mut(j * n);
        let column = &mut rest[j..n];
        let below = column.len();
        let mut k = 0;
        while k + 4 <= j {
            let [c0, c1, c2, c3] = [0, 1, 2, 3].map(|m| &done[(k + m) * n + j..][..below]);
            let s = [c0[0], c1[0], c2[0], c3[0]];
            for i in 0..below {
                column[i] -= (s[0] * c0[i] + s[1] * c1[i]) + (s[2] * c2[i] + s[3] * c3[i]);
            }
            k += 4;
        }
        for k in k..j {
            let earlier = &done[k * n + j..][..below];
            axpy(column, -earlier[0], earlier);
        }
        let positive = column[0] > floor;
        definite &= positive;
        let inverse = 1.0 / if positive { column[0] } else { floor }.sqrt();
        column.iter_mut().for_each(|entry| *entry *= inverse);
        column[0] = inverse;
    }
    definite
}

/// b ← L⁻¹b, for a factor from [`cholesky`].
pub(crate) fn forward(factor: &[f64], b: &mut [f64]) {
    unrolled!(n = b.len() => {
        let (factor, b) = (&factor[..n * n], &mut b[..n]);
        for j in 0..n {
            let solved = b[j] * factor[j * n + j];
            b[j] = solved;
            axpy(&mut b[j + 1..], -solved, &factor[j * n + j + 1..(j + 1) * n]);
        }
    });
}

/// b ← L⁻ᵀb, for a factor from [`cholesky`].
pub(crate) fn backward(factor: &[f64], b: &mut [f64]) {
    unrolled!(n = b.len() => {
        let (factor, b) = (&factor[..n * n], &mut b[..n]);
        for j in (0..n).rev() {
            // The entry that was solved last comes last, so that the rest of the sum does not wait for it.
            let known = if n <= 8 {
                (j + 1..n).rev().fold(b[j], |rest, i| rest - factor[j * n + i] * b[i])
            } else {
                b[j] - dot(&factor[j * n + j + 1..(j + 1) * n], &b[j + 1..])
            };
            b[j] = known * factor[j * n + j];
        }
    });
}

#[cfg(test)]
mod tests {
    use super::*;
    use approx::assert_relative_eq;
    use nalgebra::{DMatrix, DVector};

    #[test]
    fn kernels_agree_with_nalgebra() {
        for n in [1, 2, 5, 8, 13, 30] {
            let root = DMatrix::from_fn(n, n, |i, j| ((3 * i + 7 * j * j) as f64).sin());
            let matrix = &root * root.transpose() + DMatrix::identity(n, n);
            let b = DVector::from_fn(n, |i, _| (i as f64).cos());

            let mut product = DVector::zeros(n);
            add_product(product.as_mut_slice(), 2.0, root.as_slice(), b.as_slice());
            add_transposed_product(product.as_mut_slice(), -1.0, root.as_slice(), b.as_slice());
            assert_relative_eq!(product, (2.0 * &root - root.transpose()) * &b, epsilon = 1e-12);

            let (mut factor, mut solution) = (matrix.clone(), b.clone());
            assert!(cholesky(factor.as_mut_slice(), n, 0.0));
            forward(factor.as_slice(), solution.as_mut_slice());
            backward(factor.as_slice(), solution.as_mut_slice());
            assert_relative_eq!(matrix * solution, b, epsilon = 1e-11);
        }
    }

    #[test]
    fn cholesky_reports_an_indefinite_matrix() {
        assert!(!cholesky(&mut [1.0, 2.0, 2.0, 1.0], 2, 0.0));
        assert!(!cholesky(&mut [f64::NAN], 1, 0.0));
    }
}
