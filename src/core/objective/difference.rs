//! The difference of two atoms, whose gradient bounds how far theirs are apart. What they share
//! cancels exactly, so that is finite on a whole space if they differ in terms of bounded slope.

use super::atom::Atom;
use super::bounds::AtomNorms;
use super::formula::Frame;
use super::quadratic::Quadratic;
use super::term::Term;
use crate::enclosure::Interval;

/// Subtracts in place, and gives a bound on the norm of the rounding errors.
fn subtract(entries: &mut [f64], others: &[f64]) -> Interval {
    let mut error = Interval::ZERO;
    for (entry, other) in entries.iter_mut().zip(others) {
        let difference = Interval::from(*entry) - *other;
        *entry = difference.mid();
        error = error + difference.radius();
    }
    error
}

/// Terms that differ in their factor alone become one, where that needs no rounding.
fn subtract_terms(terms: &mut Vec<Term>, others: &[Term]) {
    for other in others {
        let is_like = |term: &&mut Term| {
            (&term.shape, &term.u, &term.v) == (&other.shape, &other.u, &other.v)
                && (term.c, term.e) == (other.c, other.e)
                && (Interval::from(term.w) - other.w).radius() == 0.0
        };
        match terms.iter_mut().find(is_like) {
            Some(term) => term.w -= other.w,
            None => terms.push(Term {
                w: -other.w,
                ..other.clone()
            }),
        }
    }
    terms.retain(|term| term.w != 0.0);
}

pub(super) fn gradient_distance([atom, other]: [&Atom; 2], frame: Frame) -> Interval {
    let mut atom = atom.clone();
    subtract_terms(&mut atom.couplings, &other.couplings);
    subtract_terms(&mut atom.penalties, &other.penalties);
    let xx = subtract(&mut atom.xx.entries, &other.xx.entries);
    let xy = subtract(&mut atom.xy.entries, &other.xy.entries);
    let x = subtract(&mut atom.x, &other.x);
    let y = subtract(&mut atom.y, &other.y);
    let (quadratic, mut errors) = Quadratic::of(&atom, 0.0, 0.0);
    errors.xx = (xx + errors.xx).hi();
    errors.xy = (xy + errors.xy).hi();
    errors.x = (x + errors.x).hi();
    errors.y = (y + errors.y).hi();
    AtomNorms::new(&atom, &quadratic, errors)
        .on(frame)
        .gradient()
        .0
}
