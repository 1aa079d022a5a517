//! The built-in family: the f that the coefficients of an [`Atom`] spell out. The enclosures read
//! the atom as it was given, and account for every rounding.

use super::atom::Atom;
use super::bounds::AtomNorms;
use super::cover;
use super::difference::gradient_distance;
use super::formula::{Atoms, Bounds, Formula, Frame, Ridges};
use super::hessian;
use super::quadratic::Quadratic;
use super::shape::Shape;
use super::term::Term;
use crate::dense::{add_outer, axpy, dot};
use crate::enclosure::{Ball, Estimate, Interval, Side, Sum};

pub(super) struct Family;

fn value(atom: &Atom, x: Ball, y: Ball) -> Estimate {
    let mut value = Estimate::dot(&atom.y, y);
    for (i, (xx, xy)) in atom.xx.rows().zip(atom.xy.rows()).enumerate() {
        let row = Estimate::dot(xx, x) * 0.5 + Estimate::dot(xy, y) + atom.x[i];
        value = value + Estimate::new(x.center[i], x.radius) * row;
    }
    for term in &atom.couplings {
        value = value + term.shape.estimate_value(term.in_x(x)) * term.in_y(y) * term.w;
    }
    for term in &atom.penalties {
        value = value + term.shape.estimate_value(term.in_both(x, y)) * -term.w;
    }
    value
}

impl Formula for Family {
    fn analyze(&self, atom: &Atom, frame: Frame) -> (Bounds, Option<Quadratic>) {
        let (quadratic, errors) = Quadratic::of(atom, frame.mu, frame.mu_x);
        let bounds = {
            let norms = AtomNorms::new(atom, &quadratic, errors);
            let whole = norms.on(frame);
            let (gradient, terms) = whole.gradient();
            // The Hessian of a quadratic is the same in every cell.
            let curvature = match frame.is_sharp && !atom.is_all_quadratic() {
                true => cover::greatest(frame, &[atom], |it| norms.on(it).curvature()),
                false => whole.curvature(),
            };
            Bounds {
                curvature,
                gradient,
                terms,
            }
        };
        (bounds, Some(quadratic))
    }

    fn joint_curvature(&self, atom: &Atom, frame: Frame) -> Option<Interval> {
        let bound = |it: Frame| hessian::joint_curvature(atom, it);
        Some(cover::greatest(frame, &[atom], bound))
    }

    fn nonconvexity(&self, atom: &Atom, frame: Frame) -> Option<f64> {
        hessian::nonconvexity(atom, frame)
    }

    fn gradient_distance(&self, atoms: [&Atom; 2], frame: Frame) -> Option<Interval> {
        Some(gradient_distance(atoms, frame))
    }

    fn add_value(&self, atoms: Atoms, [x, y]: [Ball; 2], sum: &mut Estimate) {
        for (weight, atom) in atoms {
            *sum = *sum + weight * value(atom, x, y);
        }
    }

    fn add_gradient(&self, side: Side, atoms: Atoms, [x, y]: [Ball; 2], sum: &mut Sum) {
        for (weight, atom) in atoms {
            if side == Side::X {
                for (i, (xx, xy)) in atom.xx.rows().zip(atom.xy.rows()).enumerate() {
                    let row = Estimate::dot(xx, x) + Estimate::dot(xy, y) + atom.x[i];
                    sum.add_entry(i, weight * row);
                }
            } else {
                sum.add_scaled(weight, &atom.y);
                for (&entry, row) in x.center.iter().zip(atom.xy.rows()) {
                    sum.add_scaled(weight * Estimate::new(entry, x.radius), row);
                }
            }
            for term in &atom.couplings {
                let factor = match side {
                    Side::X => weight * term.shape.estimate_slope(term.in_x(x)) * term.in_y(y),
                    Side::Y => weight * term.shape.estimate_value(term.in_x(x)),
                };
                sum.add_scaled(factor * term.w, term.direction(side));
            }
            for term in &atom.penalties {
                let slope = term.shape.estimate_slope(term.in_both(x, y));
                sum.add_scaled(weight * -term.w * slope, term.direction(side));
            }
        }
    }

    fn is_quadratic(&self, atom: &Atom) -> bool {
        let curved = |term: &Term| term.w != 0.0 && (term.moves(Side::X) || term.moves(Side::Y));
        let coupled =
            |it: &Term| curved(it) && (it.shape != Shape::HalfSquare || it.moves(Side::Y));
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
        for term in &atom.couplings {
            let w = weight * term.w;
            let held = dot(term.direction(side.other()), other);
            match side {
                Side::X => ridges.push(w * (held + term.e), &term.shape, &term.u, term.c),
                Side::Y => axpy(
                    &mut ridges.linear,
                    w * term.shape.at(held + term.c),
                    &term.v,
                ),
            }
        }
        for term in atom.curved_penalties() {
            let c = dot(term.direction(side.other()), other) + term.c;
            ridges.push(-weight * term.w, &term.shape, term.direction(side), c);
        }
    }

    fn add_mixed_block(&self, weight: f64, atom: &Atom, x: &[f64], y: &[f64], block: &mut [f64]) {
        for term @ Term { u, v, .. } in &atom.couplings {
            let (slope, _) = term.shape.derivatives(dot(u, x) + term.c);
            add_outer(block, weight * term.w * slope, u, v);
        }
        for term @ Term { u, v, .. } in atom.curved_penalties() {
            let (_, second_derivative) = term.shape.derivatives(dot(u, x) + dot(v, y) + term.c);
            add_outer(block, -weight * term.w * second_derivative, u, v);
        }
    }
}
