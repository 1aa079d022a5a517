//! A field that need be no gradient. An atom has V(z) = matrix·z + (x, y) + Σ w·shape′(⟨u,x⟩ + ⟨v,y⟩ + c)·(u, v).
//!
//! It gives V's part in x for ∇ₓf, and minus its part in y for ∇ᵧf. Its L is its ℓ, and it has no value.

use super::atom::Atom;
use super::field::Field;
use super::formula::{Atoms, Bounds, Formula, Frame};
use super::matrix::Matrix;
use super::quadratic::Quadratic;
use super::shape::Shape;
use super::spectral::interval_norm;
use super::term::Term;
use crate::dense::Coords;
use crate::enclosure::{Ball, Estimate, Interval, Side, Sum, exact_norm};
use std::iter::zip;

pub(super) struct Operator;

fn matrix(atom: &Atom) -> &Matrix {
    atom.matrix.as_ref().expect("it was completed")
}

fn joined(x: &[f64], y: &[f64]) -> Coords {
    x.iter().chain(y).copied().collect()
}

/// The range of the factor of (u, v).
fn push(term: &Term, frame: Frame) -> Interval {
    let t = frame.x_set.support(&term.u) + frame.y_set.support(&term.v) + term.c;
    term.w * term.shape.slope(t)
}

/// Bounds the norm of the difference of two fields, in which the terms that they share cancel.
fn distance([atom, other]: [&Atom; 2], frame: Frame) -> Interval {
    let apart = |a: &[f64], b: &[f64], width| {
        interval_norm(zip(a, b).map(|(a, b)| Interval::from(*a) - *b), width)
    };
    let squares = [frame.x_set, frame.y_set].map(|it| Interval::new(0.0, it.max_square()));
    let linear = apart(
        &matrix(atom).entries,
        &matrix(other).entries,
        matrix(atom).width,
    );
    let shift = apart(&joined(&atom.x, &atom.y), &joined(&other.x, &other.y), 1);
    let shared = zip(&atom.penalties, &other.penalties).take_while(|it| it.0 == it.1);
    let shared = shared.count();
    let terms = atom.penalties[shared..]
        .iter()
        .chain(&other.penalties[shared..]);
    let sizes = terms.map(|it| push(it, frame).abs() * exact_norm(&joined(&it.u, &it.v)));
    linear * (squares[0] + squares[1]).sqrt() + shift + sizes.sum::<Interval>()
}

/// Bounds the norm of V by the range of each entry.
fn by_entries(atom: &Atom, frame: Frame) -> Interval {
    let entry = |(i, (row, shift)): (usize, (&[f64], f64))| {
        let (in_x, in_y) = row.split_at(atom.x.len());
        let terms = atom.penalties.iter();
        let pushes = terms.map(|it| push(it, frame) * joined(&it.u, &it.v)[i]);
        frame.x_set.support(in_x) + frame.y_set.support(in_y) + shift + pushes.sum::<Interval>()
    };
    let rows = zip(matrix(atom).rows(), joined(&atom.x, &atom.y)).enumerate();
    rows.map(|it| entry(it).square()).sum::<Interval>().sqrt()
}

impl Formula for Operator {
    fn analyze(&self, atom: &Atom, frame: Frame) -> (Bounds, Option<Quadratic>) {
        let zero = Atom::zero(atom.x.len(), atom.y.len()).into_operator();
        let terms = distance([atom, &zero], frame);
        let bounds = Bounds {
            curvature: Field::of_atom(frame, atom).jacobians().norm(),
            gradient: terms.min(by_entries(atom, frame)),
            terms: [terms; 2],
        };
        (bounds, None)
    }

    fn joint_curvature(&self, atom: &Atom, frame: Frame) -> Option<Interval> {
        Some(Field::of_atom(frame, atom).jacobians().norm())
    }

    fn gradient_distance(&self, atoms: [&Atom; 2], frame: Frame) -> Option<Interval> {
        Some(distance(atoms, frame))
    }

    fn add_value(&self, _: Atoms, _: [Ball; 2], sum: &mut Estimate) {
        *sum = f64::NAN.into();
    }

    fn add_gradient(&self, side: Side, atoms: Atoms, [x, y]: [Ball; 2], sum: &mut Sum) {
        let (sign, first) = side.pair((1.0, 0), (-1.0, x.center.len())).0;
        for (weight, atom) in atoms {
            let (weight, shift) = (weight * sign, side.pair(&atom.x, &atom.y).0);
            for (i, (row, shift)) in zip(matrix(atom).rows().skip(first), shift).enumerate() {
                let (in_x, in_y) = row.split_at(x.center.len());
                let entry = Estimate::dot(in_x, x) + Estimate::dot(in_y, y) + *shift;
                sum.add_entry(i, weight * entry);
            }
            for term in &atom.penalties {
                let slope = term.shape.estimate_slope(term.in_both(x, y));
                sum.add_scaled(weight * term.w * slope, term.direction(side));
            }
        }
    }

    fn is_quadratic(&self, atom: &Atom) -> bool {
        atom.penalties
            .iter()
            .all(|it| it.shape == Shape::HalfSquare)
    }
}
