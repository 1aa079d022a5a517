//! The linear algebra of the solvers. No proof uses it, so it can be tuned freely. A matrix is
//! stored by columns.

use minimax_check_core::dense::{axpy, dot, unrolled};

/// Cuts one buffer into K vectors of length n, so that a solver allocates once at most.
#[inline(always)]
pub(crate) fn split<const K: usize>(mut room: &mut [f64], n: usize) -> [&mut [f64]; K] {
    std::array::from_fn(|_| {
        let (part, rest) = std::mem::take(&mut room).split_at_mut(n);
        room = rest;
        part
    })
}

/// y += scale·A·x
pub fn add_product(y: &mut [f64], scale: f64, a: &[f64], x: &[f64]) {
    #[inline(always)]
    fn kernel(n: usize, y: &mut [f64], scale: f64, a: &[f64], x: &[f64]) {
        let y = &mut y[..n];
        let (quads, rest) = x.as_chunks::<4>();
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

/// Overwrites the lower triangle of `a` with its Cholesky factor, the diagonal inverted.
///
/// A pivot that is not above `floor` is raised to it, and the result is then false.
pub(crate) fn cholesky(a: &mut [f64], n: usize, floor: f64) -> bool {
    unrolled!(n = n => if n <= 8 { small_cholesky(&mut a[..n * n], n, floor) } else { large_cholesky(a, n, floor) })
}

/// One column at a time updates all after it. The next pivot waits for a division, but not for a
/// root.
#[inline(always)]
fn small_cholesky(a: &mut [f64], n: usize, floor: f64) -> bool {
    let mut definite = true;
    for j in 0..n {
        let positive = a[j * n + j] > floor;
        definite &= positive;
        let inverse = 1.0 / if positive { a[j * n + j] } else { floor };
        for k in j + 1..n {
            let multiplier = a[j * n + k] * inverse;
            for i in k..n {
                a[k * n + i] -= multiplier * a[j * n + i];
            }
        }
        a[j * n + j] = inverse.sqrt();
        for i in j + 1..n {
            a[j * n + i] *= a[j * n + j];
        }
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
        for entry in column.iter_mut() {
            *entry *= inverse;
        }
        column[0] = inverse;
    }
    definite
}

/// b ← L⁻¹b, for a factor from [`cholesky`].
pub(crate) fn forward(factor: &[f64], b: &mut [f64]) {
    unrolled!(n = b.len() => {
    let factor = &factor[..n * n];
    let b = &mut b[..n];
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
    let factor = &factor[..n * n];
    let b = &mut b[..n];
            for j in (0..n).rev() {
                // The entry that was solved last comes last, so that the rest of the sum does not
                // wait for it.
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
            assert_relative_eq!(
                product,
                (2.0 * &root - root.transpose()) * &b,
                epsilon = 1e-12
            );

            let mut factor = matrix.clone();
            let mut solution = b.clone();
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
