//! A verified upper bound on the spectral norm. It is guessed, and a Cholesky factorisation
//! confirms it.

use super::eigenvalue::top_eigenvalue;
use crate::dense::{self, Coords, Square, unrolled};
use crate::enclosure::{Interval, UNIT, exact_norm};

/// Entries this far below the largest are dropped, and accounted for: eigenvalue routines underflow
/// on them.
const NEGLIGIBLE: f64 = 1e-30;

/// An upper bound on the norm of a matrix stored by rows. It is exact for a matrix with at most one
/// entry in each row and column, and within rounding of the norm for any other.
pub fn spectral_norm(entries: &[f64], width: usize) -> f64 {
    let height = entries.len() / width;
    let size = dense::largest(entries);
    if height == 1 || width == 1 {
        return exact_norm(entries).hi();
    }
    if !entries.iter().all(|entry| entry.is_finite()) {
        return f64::NAN;
    }
    if is_monomial(entries, width) {
        return size;
    }
    // A power of two scales without rounding, and brings the largest entry into [1, 2).
    let exponent = libm::ilogb(size).max(-1000);
    let unit = libm::scalbn(1.0, -exponent);
    let n = height.min(width);
    let depth = height.max(width);
    let mut lines = dense::room(n * depth);
    for (i, row) in entries.chunks(width).enumerate() {
        for (j, entry) in row.iter().enumerate() {
            lines[if height <= width {
                i * depth + j
            } else {
                j * depth + i
            }] = kept(entry * unit);
        }
    }
    let mut gram = dense::room(n * n);
    unrolled!(depth = depth => for (i, a) in lines.chunks_exact(depth).enumerate() {
        for (j, b) in lines.chunks_exact(depth).enumerate().take(i + 1) {
            let entry = kept(dense::dot(a, b));
            gram[i * n + j] = entry;
            gram[j * n + i] = entry;
        }
    });
    let trace: f64 = gram.iter().step_by(n + 1).sum();
    let top = confirmed_top(&gram, n, trace);
    // The Gram matrix errs by depth·UNIT·trace in norm. A Cholesky factorisation of B that runs to
    // its end is exact for a matrix within (n + 6)·UNIT·trace(B) of B, and forming B rounds once
    // more.
    let error = 2.0 * UNIT * (depth as f64 * trace + ((n + 7) * n) as f64 * top) + 1e6 * NEGLIGIBLE;
    ((Interval::from(top) + error).sqrt() * libm::scalbn(1.0, exponent)).hi()
}

/// An upper bound on the norm of every matrix with its entries in these intervals.
pub fn interval_norm(entries: impl Iterator<Item = Interval>, width: usize) -> Interval {
    let [mut centers, mut radii] = [Coords::new(), Coords::new()];
    for entry in entries {
        centers.push(entry.mid());
        radii.push(entry.radius());
    }
    spectral_norm(&centers, width) + exact_norm(&radii)
}

fn kept(entry: f64) -> f64 {
    if entry.abs() < NEGLIGIBLE { 0.0 } else { entry }
}

fn is_monomial(entries: &[f64], width: usize) -> bool {
    entries.chunks(width).all(dense::is_axial)
        && (0..width).all(|j| dense::is_axial(entries[j..].iter().step_by(width)))
}

/// A number t for which t·I − gram has a Cholesky factorisation in floats, or else twice the trace.
fn confirmed_top(gram: &[f64], n: usize, trace: f64) -> f64 {
    let confirms = |top: f64| {
        let mut shifted: Square = gram.iter().map(|entry| -entry).collect();
        dense::add_diagonal(&mut shifted, n, top);
        has_cholesky_factor(&mut shifted, n)
    };
    let guess = top_eigenvalue(gram, n) * (1.0 + (16 * n) as f64 * UNIT);
    if guess <= 2.0 * trace && confirms(guess) {
        return guess;
    }
    let mut below = 0.0;
    let mut above = 2.0 * trace;
    for _ in 0..56 {
        let middle = (below + above) / 2.0;
        *(if confirms(middle) {
            &mut above
        } else {
            &mut below
        }) = middle;
    }
    above
}

/// Whether a Cholesky factorisation in floats, without its roots, meets positive pivots only. The
/// bound on its error is for these very operations, so it shares none with a solver. It overwrites
/// the matrix.
pub(super) fn has_cholesky_factor(a: &mut [f64], n: usize) -> bool {
    unrolled!(n = n => has_positive_pivots(&mut a[..n * n], n))
}

#[inline(always)]
fn has_positive_pivots(a: &mut [f64], n: usize) -> bool {
    for j in 0..n {
        let (done, rest) = a.split_at_mut((j + 1) * n);
        let column = &done[j * n..];
        if column[j].is_nan() || column[j] <= 0.0 {
            return false;
        }
        let inverse = 1.0 / column[j];
        for (k, later) in (j + 1..n).zip(rest.chunks_mut(n)) {
            let multiplier = column[k] * inverse;
            for (entry, above) in later[k..].iter_mut().zip(&column[k..]) {
                *entry -= multiplier * above;
            }
        }
    }
    true
}
