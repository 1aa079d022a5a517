//! Upper bounds that are themselves computed in f64.

use crate::{dense, limits};

/// 2⁻⁵³, the unit roundoff.
pub const UNIT: f64 = f64::EPSILON / 2.0;

/// The roundings of a bound that [`pad`] makes up for.
pub const STEPS: usize = 1 << 26;

// The longest sum of errors has at most two terms for each number of a problem, and each term takes
// a few steps more.
const _: () = assert!(4 * limits::ENTRIES + limits::ATOMS + limits::TERMS <= STEPS);
const _: () = assert!(4 * (limits::ROWS + limits::COLUMNS) <= STEPS);

/// Turns a computed bound into a true one.
///
/// Sums, products, quotients and roots of nonnegative floats lose a factor of at most 1 + UNIT at
/// each step, so 1 + 2⁻²⁶ covers `STEPS` of them. The absolute part covers their underflow.
#[inline]
pub fn pad(bound: f64) -> f64 {
    bound * (1.0 + 1.0 / STEPS as f64) + 1e-290
}

/// An upper bound on the Euclidean norm. Where squares leave the range of f64, the 1-norm serves.
#[inline]
pub(crate) fn norm_above(entries: &[f64]) -> f64 {
    let squares = dense::dot(entries, entries);
    pad(if (1e-280..1e280).contains(&squares) {
        squares.sqrt()
    } else {
        entries.iter().map(|e| e.abs()).sum()
    })
}
