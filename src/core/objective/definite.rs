//! Whether a symmetric matrix is certainly positive semidefinite.

use super::spectral::has_cholesky_factor;
use crate::dense::{self, Coords, Square};
use crate::enclosure::{Interval, UNIT, exact_norm};
use crate::set::Set;
use num_rational::BigRational;
use num_traits::{Signed, Zero};

/// Up to this dimension, a matrix that is singular or nearly so is decided in exact arithmetic.
const EXACT_DIMENSION: usize = 24;

/// c·aaᵀ
type Outer<'a> = (f64, &'a [f64]);

/// Of a block plus some terms. False may also mean that it cannot be told.
pub fn is_semidefinite(block: &[f64], terms: &[Outer]) -> bool {
    let dim = block.len().isqrt();
    let is_plain = |(index, entry): (usize, &f64)| {
        *entry == 0.0 || (index.is_multiple_of(dim + 1) && *entry > 0.0)
    };
    if terms.iter().all(|(c, _)| *c >= 0.0) && block.iter().enumerate().all(is_plain) {
        return true;
    }
    let entry = |(index, &entry): (usize, &f64)| {
        let added = terms
            .iter()
            .map(|(c, a)| Interval::from(*c) * a[index / dim] * a[index % dim]);
        entry + added.sum::<Interval>()
    };
    let entries: Vec<_> = block.iter().enumerate().map(entry).collect();
    if !entries.iter().all(|entry| entry.is_finite()) {
        return false;
    }
    let centers: Square = entries.iter().map(|entry| entry.mid()).collect();
    let radii: Square = entries.iter().map(|entry| entry.radius()).collect();
    let trace: f64 = centers.iter().step_by(dim + 1).map(|it| it.abs()).sum();
    // A Cholesky factorisation that runs to its end is exact for a matrix within (n + 6)·UNIT·trace,
    // and the shift rounds once more.
    let margin = 2.0 * (exact_norm(&radii).hi() + (dim + 7) as f64 * UNIT * trace);
    let factors = |shift: f64| {
        let mut shifted = centers.clone();
        dense::add_diagonal(&mut shifted, dim, shift);
        has_cholesky_factor(&mut shifted, dim)
    };
    let is_in_range = (1e-100..1e100).contains(&trace);
    if is_in_range && factors(-margin) {
        return true;
    }
    let is_hopeless = is_in_range && !factors(2.0 * margin);
    !is_hopeless && dim <= EXACT_DIMENSION && terms.len() <= dim * 4 && exactly(block, terms)
}

/// A quick guess, for the centre of some intervals.
pub(super) fn seems_semidefinite(entries: &[Interval]) -> bool {
    let dim = entries.len().isqrt();
    let mut centers: Square = entries.iter().map(|entry| entry.mid()).collect();
    let shift = 16.0 * dim as f64 * UNIT * dense::largest(&centers);
    dense::add_diagonal(&mut centers, dim, shift);
    shift == 0.0 || has_cholesky_factor(&mut centers, dim)
}

/// Of each symmetric matrix with its entries in these intervals. It is the centre plus an error, and that is above the
/// diagonal matrix of minus the radii of its rows.
pub(super) fn is_semidefinite_within(entries: &[Interval]) -> bool {
    let dim = entries.len().isqrt();
    let at = |i: usize, j: usize| entries[i.min(j) * dim + i.max(j)];
    let is_used = |i: &usize| (0..dim).any(|j| at(*i, j) != Interval::ZERO);
    let used = &Vec::from_iter((0..dim).filter(is_used));
    let entry = |i: usize, j: usize| {
        let radii = used.iter().map(|k| Interval::from(at(i, *k).radius()));
        match i == j {
            true => (at(i, i).mid() - radii.sum::<Interval>()).lo(),
            false => at(i, j).mid(),
        }
    };
    let block = used
        .iter()
        .flat_map(|&i| used.iter().map(move |&j| entry(i, j)));
    let block = Square::from_iter(block);
    block.iter().all(|it| it.is_finite()) && is_semidefinite(&block, &[])
}

/// The same in the directions in which a point of the set can move. A box may hold a coordinate still.
pub(super) fn is_semidefinite_along(set: &Set, block: &[f64], terms: &[Outer]) -> bool {
    let moves = |i: &usize| set.extent(*i).lo() < set.extent(*i).hi();
    let dim = set.dim();
    // On one point all would pass, and then L need not bound a modulus.
    if [0, dim].contains(&(0..dim).filter(moves).count()) {
        return is_semidefinite(block, terms);
    }
    let kept = |vector: &[f64]| Coords::from_iter((0..dim).filter(moves).map(|i| vector[i]));
    let rows = (0..dim).filter(moves).map(|i| &block[i * dim..]);
    let vectors = Vec::from_iter(terms.iter().map(|it| kept(it.1)));
    let terms = Vec::from_iter(terms.iter().zip(&vectors).map(|(it, a)| (it.0, &a[..])));
    let block = Vec::from_iter(rows.flat_map(kept));
    is_semidefinite(&block, &terms)
}

/// Gaussian elimination. No pivot may be negative, and one that is 0 must have a row of zeros.
fn exactly(block: &[f64], terms: &[Outer]) -> bool {
    let dim = block.len().isqrt();
    let exact = |value: f64| BigRational::from_float(value).expect("the entries are finite");
    let entry = |i: usize, j: usize| {
        let present = terms.iter().filter(|(_, a)| a[i] != 0.0 && a[j] != 0.0);
        let added = present.map(|(c, a)| exact(*c) * exact(a[i]) * exact(a[j]));
        exact(block[i * dim + j]) + added.sum::<BigRational>()
    };
    let mut rows: Vec<Vec<_>> = (0..dim)
        .map(|i| (0..=i).map(|j| entry(i, j)).collect())
        .collect();
    while let Some(mut last) = rows.pop() {
        let pivot = last.pop().expect("a row ends on the diagonal");
        if pivot.is_negative() || (pivot.is_zero() && !last.iter().all(Zero::is_zero)) {
            return false;
        }
        for (row, entry) in rows.iter_mut().zip(&last).filter(|it| !it.1.is_zero()) {
            let multiplier = entry / &pivot;
            for (it, above) in row.iter_mut().zip(&last) {
                *it -= &multiplier * above;
            }
        }
    }
    true
}
