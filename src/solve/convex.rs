//! A convex problem as the solvers see it: the function, when to stop, and its quadratic model.

use crate::settings::Budget;
use minimax_check_core::dense::Square;
use minimax_check_core::enclosure::{Side, UNIT};
use minimax_check_core::objective::Problem;
use minimax_check_core::set::Set;

/// A convex function, as the solvers see it.
pub(crate) trait Convex {
    fn gradient(&mut self, point: &[f64], gradient: &mut [f64]);
    /// The Hessian at `point`, where the gradient was last taken. It may be written into `room`.
    fn hessian<'a>(&'a mut self, point: &[f64], room: &'a mut Square) -> &'a [f64];
    /// The size of the terms of the gradient at this point. In a huge set it may be far below their
    /// greatest.
    fn gradient_scale(&self, point: &[f64]) -> f64;
    /// Whether its quadratic model is the function itself.
    fn is_quadratic(&self) -> bool {
        false
    }

    /// Learns that the last gradient was taken at the best point so far.
    fn keep(&mut self) {}
}

/// Where to minimise, and when to stop.
#[derive(Clone, Copy)]
pub struct Goal<'a> {
    pub set: &'a Set,
    pub diameter: f64,
    /// The function is this strongly convex.
    pub modulus: f64,
    /// The size of one rounding error in the gradient.
    pub noise: f64,
    /// A stationarity residual that is good enough, or 0 to go on down to the noise.
    pub residual: f64,
    /// Whether a step that should meet the goal is taken on trust, since the caller checks it.
    pub is_hopeful: bool,
    pub budget: &'a Budget,
}

impl<'a> Goal<'a> {
    /// Down to the noise, in the set of one player.
    #[inline]
    pub fn new(
        problem: &'a Problem,
        side: Side,
        modulus: f64,
        noise: f64,
        budget: &'a Budget,
    ) -> Self {
        Self {
            set: problem.set(side),
            diameter: problem.extent(side).diameter,
            modulus,
            noise,
            residual: 0.0,
            is_hopeful: false,
            budget,
        }
    }

    #[inline]
    pub fn tolerance(self) -> f64 {
        self.residual.max(8.0 * self.noise)
    }

    /// Whether the residual is good enough, or is noise both in the whole set and at this point.
    #[inline]
    pub fn is_met(self, residual: f64, function: &impl Convex, point: &[f64]) -> bool {
        residual <= self.residual
            || (residual <= 8.0 * self.noise
                && residual <= 256.0 * UNIT * function.gradient_scale(point))
    }
}

/// ⟨gradient, d⟩ + ½ dᵀ(hessian + damping·I)d, for the step d from `point`.
pub(crate) struct Model<'a> {
    pub point: &'a [f64],
    pub gradient: &'a [f64],
    pub hessian: &'a [f64],
    pub damping: f64,
    /// Whether it is the function itself. If not, a long step need not be exact.
    pub is_exact: bool,
    pub goal: Goal<'a>,
}

impl Model<'_> {
    /// No pivot of a factorisation is below this, but for rounding.
    #[inline]
    pub fn floor(&self) -> f64 {
        (self.goal.modulus + self.damping) / 2.0
    }
}
