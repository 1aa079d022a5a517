//! The built-in family: the f that the coefficients of an [`Atom`] spell out. The enclosures read
//! the atom as it was given, and account for every rounding.

use super::atom::Atom;
use super::bounds::bounds;
use super::difference::gradient_distance;
use super::formula::{Bounds, Definition, Formula, Frame, Ridges};
use super::hessian;
use super::quadratic::Quadratic;
use super::shape::Shape;
use super::term::Term;
use crate::dense::{self, dot};
use crate::enclosure::{Ball, Estimate, Interval, Side, Sum};
use crate::error::{Result, require};

pub(super) struct Family;

#[inline]
fn entry(ball: Ball, index: usize) -> Estimate {
    Estimate {
        value: ball.center[index],
        error: ball.radius,
    }
}

impl Formula for Family {
    fn definition(&self) -> Option<&Definition> {
        None
    }

    fn check(&self, atom: &Atom) -> Result<()> {
        require!(
            atom.xi.is_empty(),
            "`xi` is given, but the problem names no `objective`"
        );
        Ok(())
    }

    fn analyze(&self, atom: &Atom, frame: Frame) -> (Bounds, Option<Quadratic>) {
        let (quadratic, errors) = Quadratic::of(atom, frame.mu, frame.mu_x);
        (bounds(atom, &quadratic, errors, frame), Some(quadratic))
    }

    fn joint_curvature(&self, atom: &Atom, frame: Frame) -> Option<Interval> {
        Some(hessian::joint_curvature(atom, frame))
    }

    fn nonconvexity(&self, atom: &Atom, frame: Frame) -> Option<f64> {
        hessian::nonconvexity(atom, frame)
    }

    fn gradient_distance(&self, atoms: [&Atom; 2], frame: Frame) -> Option<Interval> {
        Some(gradient_distance(atoms, frame))
    }

    fn value(&self, atom: &Atom, x: Ball, y: Ball) -> Estimate {
        let mut value = Estimate::dot(&atom.y, y);
        for (i, (xx, xy)) in atom.xx.rows().zip(atom.xy.rows()).enumerate() {
            value = value
                + entry(x, i) * (Estimate::dot(xx, x) * 0.5 + Estimate::dot(xy, y) + atom.x[i]);
        }
        for term in &atom.couplings {
            value = value + term.shape.estimate_value(term.in_x(x)) * term.in_y(y) * term.w;
        }
        for term in &atom.penalties {
            value = value + term.shape.estimate_value(term.in_both(x, y)) * -term.w;
        }
        value
    }

    fn add_gradient(
        &self,
        side: Side,
        weight: Estimate,
        atom: &Atom,
        x: Ball,
        y: Ball,
        sum: &mut Sum,
    ) {
        match side {
            Side::X => {
                for (i, (xx, xy)) in atom.xx.rows().zip(atom.xy.rows()).enumerate() {
                    sum.add_entry(
                        i,
                        weight * (Estimate::dot(xx, x) + Estimate::dot(xy, y) + atom.x[i]),
                    );
                }
                for term in &atom.couplings {
                    sum.add_scaled(
                        weight * term.shape.estimate_slope(term.in_x(x)) * term.in_y(y) * term.w,
                        &term.u,
                    );
                }
            }
            Side::Y => {
                sum.add_scaled(weight, &atom.y);
                for (i, row) in atom.xy.rows().enumerate() {
                    sum.add_scaled(weight * entry(x, i), row);
                }
                for term in &atom.couplings {
                    sum.add_scaled(
                        weight * term.shape.estimate_value(term.in_x(x)) * term.w,
                        &term.v,
                    );
                }
            }
        }
        for term in &atom.penalties {
            let direction = if side == Side::X { &term.u } else { &term.v };
            sum.add_scaled(
                weight * -term.w * term.shape.estimate_slope(term.in_both(x, y)),
                direction,
            );
        }
    }

    fn is_quadratic(&self, atom: &Atom) -> bool {
        let curved = |term: &Term| {
            term.w != 0.0 && (dense::largest(&term.u) > 0.0 || dense::largest(&term.v) > 0.0)
        };
        let coupled = |term: &Term| {
            curved(term) && (term.shape != Shape::HalfSquare || dense::largest(&term.v) > 0.0)
        };
        !atom.couplings.iter().any(coupled) && !atom.curved_penalties().any(curved)
    }

    fn add_ridges<'a>(
        &self,
        side: Side,
        weight: f64,
        atom: &'a Atom,
        other: &[f64],
        ridges: &mut Ridges<'a>,
    ) {
        for Term {
            w,
            shape,
            u,
            v,
            c,
            e,
        } in &atom.couplings
        {
            match side {
                Side::X => ridges.push(weight * w * (dot(v, other) + e), shape, u, *c),
                Side::Y => dense::axpy(
                    &mut ridges.linear,
                    weight * w * shape.at(dot(u, other) + c),
                    v,
                ),
            }
        }
        for Term {
            w, shape, u, v, c, ..
        } in atom.curved_penalties()
        {
            let [moving, held] = if side == Side::X { [u, v] } else { [v, u] };
            ridges.push(-weight * w, shape, moving, dot(held, other) + c);
        }
    }

    fn add_mixed_block(&self, weight: f64, atom: &Atom, x: &[f64], y: &[f64], block: &mut [f64]) {
        for Term {
            w, shape, u, v, c, ..
        } in &atom.couplings
        {
            let (slope, _) = shape.derivatives(dot(u, x) + c);
            dense::add_outer(block, weight * w * slope, u, v);
        }
        for Term {
            w, shape, u, v, c, ..
        } in atom.curved_penalties()
        {
            let (_, second_derivative) = shape.derivatives(dot(u, x) + dot(v, y) + c);
            dense::add_outer(block, -weight * w * second_derivative, u, v);
        }
    }
}
