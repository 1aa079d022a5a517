//! The quadratic part of an atom or of a mixture, with μ and the half-square penalties multiplied
//! out.

use super::atom::Atom;
use super::shape::Shape;
use super::term::Term;
use crate::dense::{self, Coords};
use crate::enclosure::{Interval, UNIT, norm_above, pad};
use crate::limits;

/// ½ xᵀ·xx·x + xᵀ·xy·y − ½ yᵀ·yy·y + ⟨x-term, x⟩ + ⟨y-term, y⟩, up to a constant. `xy` is stored by
/// rows. With many weights `yy` is one number, a multiple of the identity.
#[derive(Clone, Debug)]
pub struct Quadratic {
    entries: Coords,
    dim_x: usize,
    dim_y: usize,
    /// The height of `yy`.
    order: usize,
}

/// The five parts of a [`Quadratic`], or a number for each.
#[derive(Clone, Copy, Default)]
pub struct Parts<T> {
    pub xx: T,
    pub xy: T,
    pub yy: T,
    pub x: T,
    pub y: T,
}

impl Quadratic {
    pub fn zero(dim_x: usize, dim_y: usize) -> Self {
        let order = if dim_y > limits::DIMENSION { 1 } else { dim_y };
        Self {
            entries: dense::zeros((dim_x + 1) * (dim_x + dim_y) + order * order),
            dim_x,
            dim_y,
            order,
        }
    }

    #[inline]
    pub fn parts(&self) -> Parts<&[f64]> {
        let (xx, rest) = self.entries.split_at(self.dim_x * self.dim_x);
        let (xy, rest) = rest.split_at(self.dim_x * self.dim_y);
        let (yy, rest) = rest.split_at(self.order * self.order);
        let (x, y) = rest.split_at(self.dim_x);
        Parts { xx, xy, yy, x, y }
    }

    fn parts_mut(&mut self) -> Parts<&mut [f64]> {
        let (xx, rest) = self.entries.split_at_mut(self.dim_x * self.dim_x);
        let (xy, rest) = rest.split_at_mut(self.dim_x * self.dim_y);
        let (yy, rest) = rest.split_at_mut(self.order * self.order);
        let (x, y) = rest.split_at_mut(self.dim_x);
        Parts { xx, xy, yy, x, y }
    }

    #[inline]
    pub fn add(&mut self, weight: f64, other: &Self) {
        dense::axpy(&mut self.entries, weight, &other.entries);
    }

    /// Subtracts (ν/2)‖y‖².
    pub fn regularize(&mut self, nu: f64) {
        let dim = self.order;
        dense::add_diagonal(self.parts_mut().yy, dim, nu);
    }

    /// The quadratic part of an atom, and a bound on the norm of the rounding error in each of its
    /// parts.
    pub fn of(atom: &Atom, mu: f64, mu_x: f64) -> (Self, Parts<f64>) {
        let (mut quadratic, mut errors) = Self::without_mu_x(atom, mu);
        if mu_x != 0.0 {
            let mut worst: f64 = 0.0;
            let xx = quadratic.parts_mut().xx;
            for entry in xx.iter_mut().step_by(atom.x.len() + 1) {
                let sum = Interval::from(*entry) + mu_x;
                *entry = sum.mid();
                worst = worst.max(sum.radius());
            }
            errors.xx = (Interval::from(errors.xx) + worst).hi();
        }
        (quadratic, errors)
    }

    fn without_mu_x(atom: &Atom, mu: f64) -> (Self, Parts<f64>) {
        let mut quadratic = Self::zero(atom.x.len(), atom.y.len());
        quadratic.regularize(mu);
        let Parts { xx, xy, yy, x, y } = quadratic.parts_mut();
        xx.copy_from_slice(&atom.xx.entries);
        xy.copy_from_slice(&atom.xy.entries);
        x.copy_from_slice(&atom.x);
        y.copy_from_slice(&atom.y);
        let is_square = |term: &&Term| term.shape == Shape::HalfSquare;
        let squares = || atom.penalties.iter().filter(is_square);
        if squares().next().is_none() {
            return (quadratic, Parts::default());
        }
        let exactly = squares().all(|term| dense::is_axial(&term.u) && dense::is_axial(&term.v));
        let mut errors = Parts::<f64>::default();
        let count = squares().count();
        if !exactly {
            errors = Parts {
                xx: norm_above(xx),
                xy: norm_above(xy),
                yy: norm_above(yy),
                x: norm_above(x),
                y: norm_above(y),
            };
        }
        let subtract = if exactly {
            subtract_axial
        } else {
            subtract_dense
        };
        for term in squares() {
            errors.xx += subtract(xx, term.w, &term.u, &term.u);
            errors.xy += subtract(xy, term.w, &term.v, &term.u);
            errors.yy += subtract(yy, -term.w, &term.v, &term.v);
            errors.x += subtract(x, term.w, &term.u, &[term.c]);
            errors.y += subtract(y, term.w, &term.v, &[term.c]);
        }
        // In the dense form an entry is a sum of count + 1 numbers, each a product that rounded
        // twice.
        let bound = |sum: f64| match (exactly, sum == 0.0) {
            (true, true) => 0.0,
            (true, false) => pad(sum),
            (false, _) => pad((count + 2) as f64 * UNIT * sum) + 1e-220,
        };
        let [xx, xy, yy, x, y] = [errors.xx, errors.xy, errors.yy, errors.x, errors.y].map(bound);
        (quadratic, Parts { xx, xy, yy, x, y })
    }
}

/// Subtracts w·a·bᵀ, stored by columns, and returns a bound on its Frobenius norm.
fn subtract_dense(matrix: &mut [f64], w: f64, a: &[f64], b: &[f64]) -> f64 {
    if dense::largest(a) == 0.0 || dense::largest(b) == 0.0 {
        return 0.0;
    }
    dense::add_outer(matrix, -w, a, b);
    w.abs() * norm_above(a) * norm_above(b)
}

/// Subtracts w·a·bᵀ where that has one entry at most, and returns the error made: none if the
/// numbers are short.
fn subtract_axial(matrix: &mut [f64], w: f64, a: &[f64], b: &[f64]) -> f64 {
    let place = |vector: &[f64]| vector.iter().position(|entry| *entry != 0.0);
    let (Some(i), Some(j)) = (place(a), place(b)) else {
        return 0.0;
    };
    let entry = &mut matrix[j * a.len() + i];
    let exact = *entry - Interval::from(w) * a[i] * b[j];
    *entry = exact.mid();
    exact.radius()
}
