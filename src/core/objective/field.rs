//! V of a mean of atoms that spell out their terms, entry by entry in intervals. That is slower than a gradient on
//! a ball, but an entry that is 0 comes out as 0. A point is x followed by y.

use super::atom::Atom;
use super::formula::Frame;
use super::jacobian::{Entries, Jacobian};
use super::term::Term;
use crate::enclosure::{Interval, Side};
use std::iter::zip;

/// The range of ⟨direction, p⟩ over one player's part of a region.
type Support<'a> = &'a dyn Fn(Side, &[f64]) -> Interval;

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Coupling,
    Penalty,
    OfOperator,
}

/// V(z) = matrix·z + shift + what the terms add
pub struct Field<'a> {
    frame: Frame<'a>,
    matrix: Entries,
    shift: Vec<Interval>,
    /// Each with its w times the weight of its atom.
    terms: Vec<(Interval, &'a Term, Role)>,
}

pub(crate) fn inner(direction: &[f64], cell: &[Interval]) -> Interval {
    zip(direction, cell).map(|(a, b)| *a * *b).sum()
}

/// The entry of (u, v).
fn along(term: &Term, place: usize) -> Interval {
    match place.checked_sub(term.u.len()) {
        None => term.u[place].into(),
        Some(place) => term.v[place].into(),
    }
}

impl<'a> Field<'a> {
    /// The weights sum to 1.
    pub fn new(frame: Frame<'a>, atoms: impl IntoIterator<Item = (Interval, &'a Atom)>) -> Self {
        let d = frame.x_set.dim();
        let dim = d + frame.y_set.dim();
        let mut matrix = vec![Interval::ZERO; dim * dim];
        for i in 0..dim {
            matrix[i * dim + i] = if i < d { frame.mu_x } else { frame.mu }.into();
        }
        let mut shift = vec![Interval::ZERO; dim];
        let mut terms = Vec::new();
        for (weight, atom) in atoms {
            let entry = |i: usize, j: usize| match (&atom.matrix, i < d, j < d) {
                (Some(own), ..) => own.at(i, j),
                (None, true, true) => atom.xx.at(i, j),
                (None, true, false) => atom.xy.at(i, j - d),
                (None, false, true) => -atom.xy.at(j, i - d),
                (None, false, false) => 0.0,
            };
            for (index, sum) in matrix.iter_mut().enumerate() {
                *sum = *sum + weight * entry(index / dim, index % dim);
            }
            let (sign, role) = match atom.matrix {
                Some(_) => (1.0, Role::OfOperator),
                None => (-1.0, Role::Penalty),
            };
            let in_y = atom.y.iter().map(|it| sign * it);
            for (sum, entry) in shift.iter_mut().zip(atom.x.iter().copied().chain(in_y)) {
                *sum = *sum + weight * entry;
            }
            let couplings = atom.couplings.iter().map(|it| (it, Role::Coupling));
            let all = couplings.chain(atom.penalties.iter().map(|it| (it, role)));
            terms.extend(all.map(|(term, role)| (weight * term.w, term, role)));
        }
        Self {
            frame,
            matrix,
            shift,
            terms,
        }
    }

    pub(super) fn of_atom(frame: Frame<'a>, atom: &'a Atom) -> Self {
        Self::new(frame, [(Interval::ONE, atom)])
    }

    fn on_cell(&self, cell: &[Interval], side: Side, direction: &[f64]) -> Interval {
        let (x, y) = cell.split_at(self.frame.x_set.dim());
        inner(direction, side.pair(x, y).0)
    }

    fn on_sets(&self, side: Side, direction: &[f64]) -> Interval {
        let (set, _) = side.pair(self.frame.x_set, self.frame.y_set);
        set.support(direction)
    }

    /// Encloses V on a box.
    pub fn at(&self, cell: &[Interval]) -> Vec<Interval> {
        let row = |(row, shift): (&[Interval], &Interval)| {
            *shift + zip(row, cell).map(|(a, b)| *a * *b).sum::<Interval>()
        };
        let mut field = Vec::from_iter(zip(self.matrix.chunks(cell.len()), &self.shift).map(row));
        for &(w, term, role) in &self.terms {
            let in_x = self.on_cell(cell, Side::X, &term.u) + term.c;
            let in_y = self.on_cell(cell, Side::Y, &term.v);
            let slope = |t| w * term.shape.slope(t);
            let factors = match role {
                Role::Coupling => [slope(in_x) * (in_y + term.e), -w * term.shape.value(in_x)],
                Role::Penalty => [-slope(in_x + in_y), slope(in_x + in_y)],
                Role::OfOperator => [slope(in_x + in_y); 2],
            };
            for (i, entry) in field.iter_mut().enumerate() {
                *entry = *entry + factors[usize::from(i >= term.u.len())] * along(term, i);
            }
        }
        field
    }

    /// `curvature` gives the factor of a term in both players, from the range of its argument.
    fn jacobian(&self, on: Support, curvature: impl Fn(&Term, Interval) -> Interval) -> Jacobian {
        let mut jacobian = Jacobian::new(self.matrix.clone());
        for &(w, term, role) in &self.terms {
            let [in_x, in_y] = [on(Side::X, &term.u) + term.c, on(Side::Y, &term.v)];
            let is_x = |place: usize| f64::from(place < term.u.len());
            let outer = |i, j| along(term, i) * along(term, j);
            if role == Role::Coupling {
                let bend = w * term.shape.second_derivative(in_x) * (in_y + term.e);
                jacobian.add(bend, |i, j| is_x(i) * is_x(j) * outer(i, j));
                let turn = w * term.shape.slope(in_x);
                jacobian.add(turn, |i, j| (is_x(i) - is_x(j)) * outer(i, j));
            } else {
                let sign = |i| 1.0 - 2.0 * is_x(i) * f64::from(role == Role::Penalty);
                let bend = w * curvature(term, in_x + in_y);
                jacobian.add(bend, |i, j| sign(i) * outer(i, j));
            }
        }
        jacobian
    }

    pub fn jacobian_on(&self, cell: &[Interval]) -> Jacobian {
        let on = |side, direction: &[f64]| self.on_cell(cell, side, direction);
        self.jacobian(&on, |term, t| term.shape.second_derivative(t))
    }

    /// On X × Y.
    pub(super) fn jacobians(&self) -> Jacobian {
        let on = |side, direction: &[f64]| self.on_sets(side, direction);
        self.jacobian(&on, |term, t| term.shape.second_derivative(t))
    }

    /// For each z of X × Y and each s of it in a box, one of these takes z − s to V(z) − V(s).
    pub(super) fn secants(&self, cell: &[Interval]) -> Jacobian {
        let on = |side, direction: &[f64]| self.on_sets(side, direction);
        self.jacobian(&on, |term, t| {
            let [in_x, in_y] = Side::BOTH.map(|it| self.on_cell(cell, it, term.direction(it)));
            let curvature = term.shape.second_derivative(t);
            let secants = term
                .shape
                .spline()
                .map(|it| it.secants(in_x + in_y + term.c));
            secants.map_or(curvature, |it| it.meet(curvature))
        })
    }
}
