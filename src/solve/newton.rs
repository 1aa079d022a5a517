//! Projected Newton: minimise the quadratic model over the set exactly, then search along the step.
//!
//! It requires a convex function with a Lipschitz gradient, and a generalised Hessian. It is the proximal Newton
//! method of Lee, Sun and Saunders (2014), with a line search that reads slopes only: near a solution the values
//! differ by less than their rounding.

use super::face::Face;
use super::{Fuel, polytope, sphere};
use crate::dense::{self, Square};
use crate::enclosure::UNIT;
use crate::set::{Form, Set};

/// A convex function, as the solvers see it.
pub(super) trait Convex {
    fn gradient(&mut self, point: &[f64], gradient: &mut [f64]);
    /// The Hessian at `point`, where the gradient was last taken. It may be written into `room`.
    fn hessian<'a>(&'a mut self, point: &[f64], room: &'a mut Square) -> &'a [f64];
    /// The size of the terms of the gradient at this point. In a huge set it may be far below their greatest.
    fn force(&self, point: &[f64]) -> f64;
    /// Learns that the last gradient was taken at the best point so far.
    fn keep(&mut self) {}
}

/// Where to minimise, and when to stop.
#[derive(Clone, Copy)]
pub(super) struct Goal<'a> {
    pub set: &'a Set,
    pub diameter: f64,
    /// The function is this strongly convex.
    pub modulus: f64,
    /// The size of one rounding error in the gradient.
    pub noise: f64,
    /// A stationarity residual that is good enough, or 0 to go on down to the noise.
    pub residual: f64,
    pub fuel: &'a Fuel,
}

impl Goal<'_> {
    #[inline]
    pub fn tolerance(self) -> f64 {
        self.residual.max(8.0 * self.noise)
    }

    /// Whether the residual is good enough, or is noise both in the whole set and at this point.
    #[inline]
    fn is_met(self, residual: f64, function: &impl Convex, point: &[f64]) -> bool {
        residual <= self.residual || (residual <= 8.0 * self.noise && residual <= 256.0 * UNIT * function.force(point))
    }
}

/// ⟨gradient, d⟩ + ½ dᵀ(hessian + damping·I)d, for the step d from `point`.
pub(super) struct Model<'a> {
    pub point: &'a [f64],
    pub gradient: &'a [f64],
    pub hessian: &'a [f64],
    pub damping: f64,
    pub goal: Goal<'a>,
}

impl Model<'_> {
    /// No pivot of a factorisation is below this, but for rounding.
    #[inline]
    pub fn floor(&self) -> f64 {
        (self.goal.modulus + self.damping) / 2.0
    }
}

/// Leaves the point of least residual in `best`. An `eager` call takes a step even from a point within the tolerance.
pub(super) fn minimize(function: &mut impl Convex, goal: Goal, best: &mut [f64], eager: bool) {
    let n = best.len();
    let mut room = dense::room(5 * n);
    let [mut point, mut gradient, mut next, mut next_gradient, step] = dense::split(&mut room, n);
    point.copy_from_slice(best);
    function.gradient(point, gradient);
    function.keep();
    let mut residual = goal.set.stationarity(point, gradient);
    if residual == 0.0 || goal.diameter == 0.0 || (!eager && goal.is_met(residual, function, point)) {
        return;
    }
    let mut hessian_room = Square::new();
    let mut face = Face::new(n);
    let (mut least, mut stalls) = (if eager { f64::INFINITY } else { residual }, 0);
    let mut record = residual;
    for _ in 0..200 + 4 * n {
        if !goal.fuel.burn() {
            return;
        }
        let hessian = function.hessian(point, &mut hessian_room);
        // Damping makes a singular model solvable. It fades with the residual, so convergence stays quadratic.
        let top = (0..n).fold(0.0, |top: f64, i| top.max(hessian[i * (n + 1)]));
        let damping = ((1e-14 * top).max(1e-7 * residual / goal.diameter) - goal.modulus).max(0.0);
        let model = Model { point, gradient, hessian, damping, goal };
        match &goal.set.0 {
            Form::Ball { center, radius } => sphere::minimize(&model, center, *radius, &mut face, next),
            _ => polytope::minimize(&model, &mut face, next),
        }
        function.gradient(next, next_gradient);
        residual = goal.set.stationarity(next, next_gradient);
        if residual <= record / 2.0 {
            (record, stalls) = (residual, 0);
        } else if !goal.is_met(residual, function, next) {
            let descended = search_line(function, goal, (point, gradient), (next, next_gradient), step);
            residual = goal.set.stationarity(next, next_gradient);
            stalls += usize::from(!descended || record <= 1e4 * goal.noise);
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

/// Pulls `end` back to about where the function stops falling. False if the slope at the start is lost in noise.
fn search_line(
    function: &mut impl Convex,
    goal: Goal,
    (start, start_gradient): (&[f64], &[f64]),
    (end, end_gradient): (&mut [f64], &mut [f64]),
    step: &mut [f64],
) -> bool {
    step.copy_from_slice(end);
    dense::axpy(step, -1.0, start);
    let length = dense::norm(step);
    // Between points of a simplex or of a sphere the step's normal part is known, and its computed value is noise.
    let correction = match &goal.set.0 {
        Form::Simplex { .. } => -dense::dot(start, start_gradient) * step.iter().sum::<f64>(),
        Form::Ball { center, .. } if goal.set.anchor(end).active => {
            let outward: f64 = step.iter().zip(start).zip(center).map(|((d, p), c)| d * (p - c)).sum();
            goal.set.multiplier(start, start_gradient) * (outward + length * length / 2.0)
        }
        _ => 0.0,
    };
    let slope = |gradient: &[f64]| dense::dot(gradient, step) + correction;
    let (first, noise) = (slope(start_gradient), 4.0 * goal.noise * length);
    let falls = first < -noise;
    let (mut low, mut high) = ((0.0, first), (1.0, slope(end_gradient)));
    if !falls || high.1 <= noise {
        return falls;
    }
    for round in 0..80 {
        // The secant is exact on one quadratic piece, and bisection finds a narrow piece.
        let share = if round % 2 == 0 { low.1 / (low.1 - high.1) } else { 0.5 };
        let t = low.0 + share * (high.0 - low.0);
        end.copy_from_slice(start);
        dense::axpy(end, t, step);
        if !matches!(goal.set.0, Form::Simplex { .. }) {
            goal.set.project(end);
        }
        function.gradient(end, end_gradient);
        let here = slope(end_gradient);
        let settled = (0.03 * first - noise..=noise - 1e-3 * first).contains(&here);
        if settled || high.0 - low.0 <= 1e-15 * high.0 || !goal.fuel.burn() {
            break;
        }
        *(if here < 0.0 { &mut low } else { &mut high }) = (t, here);
    }
    true
}
