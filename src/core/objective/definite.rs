//! Whether a symmetric matrix is certainly positive semidefinite.

use super::spectral::has_cholesky_factor;
use crate::dense::{self, Coords, Square};
use crate::enclosure::{Interval, UNIT, exact_norm};
use crate::set::Set;
use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{One, Signed, Zero};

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
///
/// It stays in whole numbers, after Bareiss: what is left is multiplied by the pivot, and divided by the one before.
fn exactly(block: &[f64], terms: &[Outer]) -> bool {
    let dim = block.len().isqrt();
    let exact = |value: f64| BigRational::from_float(value).expect("the entries are finite");
    let entry = |i: usize, j: usize| {
        let present = terms.iter().filter(|(_, a)| a[i] != 0.0 && a[j] != 0.0);
        let added = present.map(|(c, a)| exact(*c) * exact(a[i]) * exact(a[j]));
        exact(block[i * dim + j]) + added.sum::<BigRational>()
    };
    let rows = Vec::from_iter((0..dim).map(|i| Vec::from_iter((0..=i).map(|j| entry(i, j)))));
    // Each denominator is a power of 2, and so divides the greatest.
    let denominators = rows.iter().flatten().map(BigRational::denom);
    let common = denominators.max().cloned().unwrap_or_default();
    let whole = |it: &BigRational| it.numer() * (&common / it.denom());
    let mut rows = Vec::from_iter(rows.iter().map(|row| Vec::from_iter(row.iter().map(whole))));
    let mut before = BigInt::one();
    while let Some(mut last) = rows.pop() {
        let pivot = last.pop().expect("a row ends on the diagonal");
        if pivot.is_zero() && last.iter().all(Zero::is_zero) {
            continue;
        }
        if !pivot.is_positive() {
            return false;
        }
        for (row, entry) in rows.iter_mut().zip(&last) {
            for (it, above) in row.iter_mut().zip(&last) {
                *it = (&pivot * &*it - entry * above) / &before;
            }
        }
        before = pivot;
    }
    true
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The vectors are all at right angles to (1, 1, 0, 1, 1), so the sum of their squares is singular.
    #[test]
    fn a_singular_matrix_is_told_from_the_nearest_that_are_indefinite() {
        let vectors = [
            [1.0, -1.0, 0.0, 0.0, 0.0],
            [0.375, 2.0, 0.0, -2.5, 0.125],
            [3.0, 5.0, 0.0, -1.0, -7.0],
        ];
        for rank in 1..=3 {
            let squares = Vec::from_iter([0.1, 3.0, 1e-9].into_iter().zip(&vectors).take(rank));
            let with = |c: f64, a: &[f64]| {
                let terms = squares.iter().map(|it| (it.0, &it.1[..])).chain([(c, a)]);
                exactly(&[0.0; 25], &Vec::from_iter(terms))
            };
            assert!(with(0.0, &[1.0; 5]) && with(1e-200, &[1.0; 5]));
            assert!(!with(-1e-200, &[1.0; 5]));
            assert!(!with(-1e-200, &[0.0, 0.0, 1.0, 0.0, 0.0]));
            assert!(with(-0.1, &vectors[0]));
            assert!(!with(-0.1_f64.next_up(), &vectors[0]));
        }
        assert!(!exactly(&[1.0, 1.0, 1.0, 0.0], &[]));
    }
}
