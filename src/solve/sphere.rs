//! A strictly convex quadratic over a ball, by the method of Moré and Sorensen (1983).
//!
//! With the multiplier t, the minimiser's offset from the centre is s(t) = −(H + tI)⁻¹b. The
//! function 1/‖s(t)‖ is concave and nearly linear, so Halley's method finds ‖s(t)‖ = radius in a
//! few factorisations.

use crate::convex::Model;
use crate::face::Face;
use crate::{linear, optimality};
use minimax_check_core::dense::{self, unrolled};

/// Writes the minimiser of the model into `target`.
pub(crate) fn minimize(
    model: &Model,
    center: &[f64],
    radius: f64,
    face: &mut Face,
    target: &mut [f64],
) {
    unrolled!(n = target.len() => solve(n, model, &center[..n], radius, face, &mut target[..n]));
}

#[inline(always)]
fn solve(
    n: usize,
    model: &Model,
    center: &[f64],
    radius: f64,
    face: &mut Face,
    target: &mut [f64],
) {
    let Model { damping, goal, .. } = *model;
    let point = &model.point[..n];
    let gradient = &model.gradient[..n];
    let hessian = &model.hessian[..n * n];
    let mut room = dense::room(3 * n);
    let [start, offset, turn] = linear::split(&mut room, n);
    start.copy_from_slice(point);
    dense::axpy(start, -1.0, center);
    let factor = &mut face.factor[..n * n];

    let mut t = optimality::multiplier(goal.set, point, gradient);
    if t == 0.0 {
        // By Jensen's inequality ‖s(t)‖ ≥ ‖b‖/(ρ + t), where ρ is the Rayleigh quotient of b.
        offset.copy_from_slice(gradient);
        linear::add_product(offset, -1.0, hessian, start);
        dense::axpy(offset, -damping, start);
        let size = dense::norm(offset);
        linear::add_product(turn, 1.0 / size, hessian, offset);
        t = (size / radius - dense::dot(turn, offset) / size - damping).max(0.0);
    }
    offset.copy_from_slice(start);
    for _ in 0..60 {
        if !goal.budget.spend() {
            break;
        }
        factor.copy_from_slice(hessian);
        dense::add_diagonal(factor, n, damping + t);
        linear::cholesky(factor, n, model.floor());
        // Solving for the step, not for s, lets a second call refine the first.
        for ((d, g), s) in offset.iter_mut().zip(gradient).zip(&*start) {
            *d = -(g + t * s);
        }
        linear::forward(factor, offset);
        linear::backward(factor, offset);
        dense::axpy(offset, 1.0, start);
        let length = dense::norm(offset);
        if t == 0.0 && length <= radius {
            break;
        }
        turn.copy_from_slice(offset);
        linear::forward(factor, turn);
        let inner = dense::dot(turn, turn);
        linear::backward(factor, turn);
        let rate = inner / (length * length);
        let turn_squared = dense::dot(turn, turn);
        let newton = (length - radius) / (radius * rate);
        let halley = 1.0 - 1.5 * newton * (turn_squared / inner - rate);
        let is_safe = (0.4..2.0).contains(&halley);
        let change = if is_safe { newton / halley } else { newton }.max(-t);
        t += change;
        // s′(t) = −turn. Once the change is this small, two terms of the series are exact to
        // rounding, or as exact as the model is over its step.
        let size = change * change * turn_squared / (length * length);
        let step = if model.is_exact {
            0.0
        } else {
            dense::sum_pairs(offset, start, |a, b| (a - b) * (a - b))
        };
        if size <= 1e-11 || size <= 1e-3 * (step / (radius * radius)).min(1.0) {
            dense::axpy(offset, -change, turn);
            if size > 4e-16 {
                linear::forward(factor, turn);
                linear::backward(factor, turn);
                dense::axpy(offset, change * change, turn);
            }
            break;
        }
    }
    let length = dense::norm(offset);
    let shrink = if length > radius || (t > 0.0 && length > 0.0) {
        radius / length
    } else {
        1.0
    };
    target.copy_from_slice(center);
    dense::axpy(target, shrink, offset);
}
