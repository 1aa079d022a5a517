//! A strictly convex quadratic over a ball, by the method of Moré and Sorensen (1983).
//!
//! With the multiplier t, the minimiser's offset from the centre is s(t) = −(H + tI)⁻¹b. The function 1/‖s(t)‖ is
//! concave and nearly linear, so Newton's method finds ‖s(t)‖ = radius in a few factorisations.

use super::face::Face;
use super::newton::Model;
use crate::dense::{self, Square};

/// Writes the minimiser of the model into `target`.
pub(super) fn minimize(model: &Model, center: &[f64], radius: f64, face: &mut Face, target: &mut [f64]) {
    let Model { point, gradient, hessian, damping, goal } = *model;
    let n = point.len();
    let mut room = Square::from_elem(0.0, 3 * n);
    let [start, offset, turn] = dense::split(&mut room, n);
    start.copy_from_slice(point);
    dense::axpy(start, -1.0, center);
    face.factor.resize(n * n, 0.0);
    let factor = &mut face.factor[..];

    let mut t = goal.set.multiplier(point, gradient);
    if t == 0.0 {
        // By Jensen's inequality ‖s(t)‖ ≥ ‖b‖/(ρ + t), where ρ is the Rayleigh quotient of b.
        offset.copy_from_slice(gradient);
        dense::add_product(offset, -1.0, hessian, start);
        dense::axpy(offset, -damping, start);
        let size = dense::norm(offset);
        dense::add_product(turn, 1.0 / size, hessian, offset);
        t = (size / radius - dense::dot(turn, offset) / size - damping).max(0.0);
    }
    offset.copy_from_slice(start);
    for _ in 0..60 {
        if !goal.fuel.burn() {
            break;
        }
        factor.copy_from_slice(hessian);
        dense::add_diagonal(factor, n, damping + t);
        dense::cholesky(factor, n, model.floor());
        // Solving for the step, not for s, lets a second call refine the first.
        offset.iter_mut().zip(gradient).zip(&*start).for_each(|((d, g), s)| *d = -(g + t * s));
        dense::forward(factor, offset);
        dense::backward(factor, offset);
        dense::axpy(offset, 1.0, start);
        let length = dense::norm(offset);
        if t == 0.0 && length <= radius {
            break;
        }
        turn.copy_from_slice(offset);
        dense::forward(factor, turn);
        let change = ((length - radius) / radius * length * (length / dense::dot(turn, turn))).max(-t);
        dense::backward(factor, turn);
        t += change;
        // s′(t) = −turn. Once the change is this small, the first-order correction is exact to rounding.
        if change.abs() * dense::norm(turn) <= 2e-8 * length {
            dense::axpy(offset, -change, turn);
            break;
        }
    }
    let length = dense::norm(offset);
    let shrink = if length > radius || (t > 0.0 && length > 0.0) { radius / length } else { 1.0 };
    target.copy_from_slice(center);
    dense::axpy(target, shrink, offset);
}
