//! Sums and products of slices in plain f64. The certificates count their roundings, so the order
//! of each sum is fixed. A matrix is stored by columns, as nalgebra stores it.
//!
//! Sums run in independent lanes, so that the compiler vectorises them with no target flag.

use smallvec::SmallVec;

/// A vector that stays on the stack up to the largest generated dimension.
pub type Coords = SmallVec<[f64; 8]>;
/// A square matrix that stays on the stack up to the largest generated dimension.
pub type Square = SmallVec<[f64; 64]>;

#[inline]
pub fn zeros(n: usize) -> Coords {
    if n <= 8 {
        Coords::from_buf_and_len([0.0; 8], n)
    } else {
        Coords::from_vec(vec![0.0; n])
    }
}

/// A short one takes no call to copy.
#[inline(always)]
pub fn copy(entries: &[f64]) -> Coords {
    if entries.len() > 8 {
        return Coords::from_slice(entries);
    }
    let entry = |i: usize| entries.get(i).copied().unwrap_or(0.0);
    Coords::from_buf_and_len(std::array::from_fn(entry), entries.len())
}

/// Room for a matrix, or for several vectors.
#[inline(always)]
pub fn room(len: usize) -> Square {
    if len <= 64 {
        Square::from_buf_and_len([0.0; 64], len)
    } else {
        Square::from_vec(vec![0.0; len])
    }
}

/// Compiles a kernel once for each generated dimension, so that its loops unroll, and once for any
/// other.
#[macro_export]
#[doc(hidden)]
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
pub use crate::unrolled;

/// Σ term(aᵢ, bᵢ). No term passes through more than `sum_depth` additions.
#[inline(always)]
pub fn sum_pairs(a: &[f64], b: &[f64], term: impl Fn(f64, f64) -> f64) -> f64 {
    if a.len() < 8 {
        return a.iter().zip(b).fold(0.0, |sum, (&a, &b)| sum + term(a, b));
    }
    let (a_chunks, a_rest) = a.as_chunks::<8>();
    let (b_chunks, b_rest) = b[..a.len()].as_chunks::<8>();
    let mut lanes = [0.0; 8];
    for (a, b) in a_chunks.iter().zip(b_chunks) {
        for k in 0..8 {
            lanes[k] += term(a[k], b[k]);
        }
    }
    let rest = a_rest
        .iter()
        .zip(b_rest)
        .fold(0.0, |sum, (&a, &b)| sum + term(a, b));
    (((lanes[0] + lanes[4]) + (lanes[2] + lanes[6]))
        + ((lanes[1] + lanes[5]) + (lanes[3] + lanes[7])))
        + rest
}

/// The longest chain of rounded additions in [`sum_pairs`] over n terms.
#[inline]
pub(crate) fn sum_depth(n: usize) -> usize {
    if n < 8 {
        n.saturating_sub(1)
    } else {
        (n / 8 + 3).max(n % 8)
    }
}

#[inline]
pub fn dot(a: &[f64], b: &[f64]) -> f64 {
    sum_pairs(a, b, |a, b| a * b)
}

#[inline]
pub fn norm(a: &[f64]) -> f64 {
    dot(a, a).sqrt()
}

#[inline]
pub fn distance(a: &[f64], b: &[f64]) -> f64 {
    sum_pairs(a, b, |a, b| (a - b) * (a - b)).sqrt()
}

#[inline]
pub fn largest(a: &[f64]) -> f64 {
    a.iter()
        .fold(0.0, |most, a| if a.abs() > most { a.abs() } else { most })
}

/// Whether at most one entry is not 0.
pub(crate) fn is_axial<'a>(a: impl IntoIterator<Item = &'a f64>) -> bool {
    a.into_iter().filter(|entry| **entry != 0.0).count() <= 1
}

/// The index of the greatest entry.
pub fn arg_max(a: &[f64]) -> usize {
    (1..a.len()).fold(0, |best, i| if a[i] > a[best] { i } else { best })
}

/// y += scale·x
#[inline]
pub fn axpy(y: &mut [f64], scale: f64, x: &[f64]) {
    for (y, x) in y.iter_mut().zip(x) {
        *y += scale * x;
    }
}

/// A += scale·u·vᵀ
pub fn add_outer(a: &mut [f64], scale: f64, u: &[f64], v: &[f64]) {
    unrolled!(n = u.len() => for (column, v) in a.chunks_exact_mut(n).zip(v) {
        axpy(column, scale * v, &u[..n]);
    });
}

/// A += shift·I
#[inline]
pub fn add_diagonal(a: &mut [f64], n: usize, shift: f64) {
    for i in 0..n {
        a[i * (n + 1)] += shift;
    }
}
