//! Projected Newton: minimise the quadratic model over the set exactly, then search along the step.
//!
//! It requires a convex function with a Lipschitz gradient, and a generalised Hessian. It is the
//! proximal Newton method of Lee, Sun and Saunders (2014), with a line search that reads slopes
//! only: near a solution the values differ by less than their rounding.

use crate::convex::{Convex, Goal, Model};
use crate::face::Face;
use crate::{linear, optimality, polytope, sphere};
use minimax_check_core::dense::{self, Square};
use minimax_check_core::enclosure::UNIT;
use minimax_check_core::set::Form;

/// Leaves the point of least residual in `best`. An `eager` call takes a step even from a point
/// within the tolerance.
pub(crate) fn minimize(function: &mut impl Convex, goal: Goal, best: &mut [f64], eager: bool) {
    let n = best.len();
    let mut room = dense::room(5 * n);
    let [mut point, mut gradient, mut next, mut next_gradient, step] = linear::split(&mut room, n);
    point.copy_from_slice(best);
    function.gradient(point, gradient);
    function.keep();
    let mut residual = optimality::stationarity(goal.set, point, gradient);
    if residual == 0.0 || goal.diameter == 0.0 || (!eager && goal.is_met(residual, function, point))
    {
        return;
    }
    let mut hessian_room = Square::new();
    let mut face = Face::new(n);
    let mut least = if eager { f64::INFINITY } else { residual };
    let mut stalls = 0;
    let mut record = residual;
    let is_exact = function.is_quadratic();
    let mut earlier = 0.0;
    for _ in 0..200 + 4 * n {
        if !goal.budget.spend() {
            return;
        }
        let hessian = function.hessian(point, &mut hessian_room);
        // Damping makes a singular model solvable. It fades with the residual, so convergence stays
        // quadratic.
        let top = (0..n).fold(0.0, |top: f64, i| top.max(hessian[i * (n + 1)]));
        let damping = ((1e-14 * top).max(1e-7 * residual / goal.diameter) - goal.modulus).max(0.0);
        let model = Model {
            point,
            gradient,
            hessian,
            damping,
            is_exact,
            goal,
        };
        match &goal.set.0 {
            Form::Ball { center, radius } => {
                sphere::minimize(&model, center, *radius, &mut face, next)
            }
            _ => polytope::minimize(&model, &mut face, next),
        }
        // Each step squares the residual, times a factor that the last one has shown.
        let should_do =
            is_exact || residual * residual * residual <= 0.1 * goal.residual * earlier * earlier;
        if goal.is_hopeful && should_do {
            return best.copy_from_slice(next);
        }
        earlier = residual;
        function.gradient(next, next_gradient);
        residual = optimality::stationarity(goal.set, next, next_gradient);
        if residual < record / 2.0 {
            record = residual;
            stalls = 0;
        } else if !goal.is_met(residual, function, next) {
            let (start, end) = ([&*point, &*gradient], [&mut *next, &mut *next_gradient]);
            let descended = search_line(function, goal, start, end, step);
            residual = optimality::stationarity(goal.set, next, next_gradient);
            // A function that hides a solve, as the dual of a prox does, may be far noisier than
            // the goal knows.
            let is_noise = record <= 1e4 * goal.noise
                || (residual >= record && record <= 8.0 * UNIT * function.gradient_scale(next));
            stalls += usize::from(!descended || is_noise);
            record = record.min(residual);
        }
        if residual < least {
            least = residual;
            best.copy_from_slice(next);
            function.keep();
        }
        if goal.is_met(residual, function, next) || stalls >= 4 || residual.is_nan() {
            return;
        }
        std::mem::swap(&mut point, &mut next);
        std::mem::swap(&mut gradient, &mut next_gradient);
    }
}

/// Pulls `end` back to about where the function stops falling. False if the slope at the start is
/// lost in noise.
fn search_line(
    function: &mut impl Convex,
    goal: Goal,
    [start, start_gradient]: [&[f64]; 2],
    [end, end_gradient]: [&mut [f64]; 2],
    step: &mut [f64],
) -> bool {
    step.copy_from_slice(end);
    dense::axpy(step, -1.0, start);
    let length = dense::norm(step);
    // Between points of a simplex or of a sphere the step's normal part is known, and its computed
    // value is noise.
    let correction = match &goal.set.0 {
        Form::Simplex { .. } => -dense::dot(start, start_gradient) * step.iter().sum::<f64>(),
        Form::Ball { center, .. } if goal.set.anchor(end).active => {
            let terms = step.iter().zip(start).zip(center);
            let outward: f64 = terms.map(|((d, p), c)| d * (p - c)).sum();
            optimality::multiplier(goal.set, start, start_gradient)
                * (outward + length * length / 2.0)
        }
        _ => 0.0,
    };
    let slope = |gradient: &[f64]| dense::dot(gradient, step) + correction;
    let first = slope(start_gradient);
    let noise = 4.0 * goal.noise * length;
    let falls = first < -noise;
    let mut low = (0.0, first);
    let mut high = (1.0, slope(end_gradient));
    if !falls || high.1 <= noise {
        return falls;
    }
    // A smaller share of the step moves no coordinate.
    let shares = start.iter().zip(&*step).map(|(p, d)| UNIT * (p / d).abs());
    let finest = shares.fold(f64::INFINITY, f64::min);
    for round in 0..80 {
        // The secant is exact on one quadratic piece, and bisection finds a narrow piece.
        let share = if round % 2 == 0 {
            low.1 / (low.1 - high.1)
        } else {
            0.5
        };
        let t = low.0 + share * (high.0 - low.0);
        end.copy_from_slice(start);
        dense::axpy(end, t, step);
        if !matches!(goal.set.0, Form::Simplex { .. }) {
            goal.set.project(end);
        }
        function.gradient(end, end_gradient);
        let here = slope(end_gradient);
        let settled = (0.03 * first - noise..=noise - 1e-3 * first).contains(&here);
        if settled || high.0 - low.0 <= (1e-15 * high.0).max(finest) || !goal.budget.spend() {
            break;
        }
        *(if here < 0.0 { &mut low } else { &mut high }) = (t, here);
    }
    true
}
