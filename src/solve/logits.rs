//! Newton's method on the logarithms θ of weights with an entropy: ∇f(y) + τθ must be the same in all entries. It
//! follows the solutions down from a τ that is large beside the curvature.

use crate::convex::{Convex, Goal};
use crate::optimality;
use minimax_check_core::dense::{self, Square};
use minimax_check_core::objective::LEAST_WEIGHT;
use minimax_check_core::set::Set;
use nalgebra::{DMatrix, DVector};

/// From one τ to the next.
const SHRINK: f64 = 4.0;
const HALVINGS: usize = 30;

/// That of a function less τ times the entropy.
pub(crate) fn residual(set: &Set, point: &[f64], gradient: &[f64], tau: f64) -> f64 {
    let whole = |(p, g): (&f64, &f64)| g + tau * libm::log(p.max(LEAST_WEIGHT));
    let gradient = Vec::from_iter(point.iter().zip(gradient).map(whole));
    optimality::stationarity(set, point, &gradient)
}

/// Scales weights to a sum of 1. Those that are too small for a certificate become 0.
pub(crate) fn normalize(weights: &mut [f64]) {
    let sum: f64 = weights.iter().sum();
    for weight in weights {
        *weight = if *weight < LEAST_WEIGHT * sum {
            0.0
        } else {
            *weight / sum
        };
    }
}

struct Iterate {
    logits: DVector<f64>,
    point: Vec<f64>,
    gradient: Vec<f64>,
}

impl Iterate {
    fn new(function: &mut impl Convex, logits: DVector<f64>) -> Self {
        let logits = logits.add_scalar(-logits.max());
        let mut point = Vec::from_iter(logits.iter().map(|it| libm::exp(*it)));
        normalize(&mut point);
        let mut gradient = vec![0.0; point.len()];
        function.gradient(&point, &mut gradient);
        Self {
            logits,
            point,
            gradient,
        }
    }

    fn error(&self, tau: f64) -> DVector<f64> {
        let whole = DVector::from_column_slice(&self.gradient) + tau * &self.logits;
        whole.add_scalar(-whole.mean())
    }

    /// None if no step lowers the error. The gradient was last taken here.
    fn next(&self, function: &mut impl Convex, tau: f64) -> Option<Self> {
        let n = self.point.len();
        let y = DVector::from_column_slice(&self.point);
        let hessian =
            DMatrix::from_column_slice(n, n, function.hessian(&self.point, &mut Square::new()));
        let mean = &hessian * &y;
        let entry =
            |i: usize, j: usize| (hessian[(i, j)] - mean[i]) * y[j] + f64::from(i == j) * tau;
        let error = self.error(tau);
        let step = DMatrix::from_fn(n, n, entry).lu().solve(&error)?;
        let step = step.add_scalar(-step.dot(&y));
        // A weight that the curvature feels moves along a line, which keeps it in a steep valley.
        let moved = |share: f64| {
            let change = |i: usize| match y[i] * hessian[(i, i)] > tau {
                true => libm::log1p(-share * step[i]),
                false => -share * step[i],
            };
            Some(&self.logits + DVector::from_fn(n, |i, _| change(i)))
                .filter(|it| it.sum().is_finite())
        };
        let shares = (0..HALVINGS).map(|it| libm::exp2(-(it as f64)));
        let mut tries = shares.filter_map(moved).map(|it| Self::new(function, it));
        tries.find(|it| it.error(tau).norm() < error.norm())
    }
}

/// Replaces `best` if it finds a residual below `least`.
pub(crate) fn minimize(
    function: &mut impl Convex,
    goal: Goal,
    tau: f64,
    mut least: f64,
    best: &mut [f64],
) {
    let mut at = Iterate::new(function, DVector::zeros(best.len()));
    let mut own = tau.max(dense::largest(
        function.hessian(&at.point, &mut Square::new()),
    ));
    while least > goal.tolerance() && goal.budget.spend() {
        while own > tau && at.error(own).amax() <= own / 8.0 {
            own = tau.max(own / SHRINK);
        }
        let Some(next) = at.next(function, own) else {
            return;
        };
        at = next;
        let here = residual(goal.set, &at.point, &at.gradient, tau);
        if here < least {
            least = here;
            best.copy_from_slice(&at.point);
            function.keep();
        }
    }
}
