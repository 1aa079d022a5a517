//! The best weights on a simplex, with an entropy or with too many entries for Newton's method.
//!
//! It is the proximal gradient method, whose step takes the entropy whole. Its curvature starts at 0 and rises to that
//! of each step, so it ends at once where the rest is linear, and in a few steps where that is a multiple of ‖y‖².

use crate::convex::{Convex, Goal};
use minimax_check_core::dense;
use minimax_check_core::objective::{LEAST_WEIGHT, Problem};
use minimax_check_core::set::Set;

/// The steps that may go by with no gain.
const STALLS: usize = 3;

/// None if Newton's method applies, and else the τ of the entropy.
pub(crate) fn entropy(problem: &Problem) -> Option<f64> {
    let tau = problem.entropy().map(|it| it.mid());
    tau.or(problem.has_many_weights().then_some(0.0))
}

/// Minimises the function less τ times the entropy.
pub(crate) fn minimize(function: &mut impl Convex, goal: Goal, tau: f64, best: &mut [f64]) {
    let mut point = best.to_vec();
    let mut next = point.clone();
    let mut gradient = vec![0.0; point.len()];
    let mut next_gradient = gradient.clone();
    function.gradient(&point, &mut gradient);
    function.keep();
    let mut curvature = 0.0;
    let mut least = residual(&point, &gradient, tau);
    let mut last = least;
    let mut stalls = 0;
    while least > goal.tolerance() && stalls < STALLS && goal.budget.spend() {
        for ((next, p), g) in next.iter_mut().zip(&point).zip(&gradient) {
            *next = curvature * p - g;
        }
        maximize_separable(goal.set, curvature, tau, &mut next);
        function.gradient(&next, &mut next_gradient);
        let here = residual(&next, &next_gradient, tau);
        if here < least {
            least = here;
            best.copy_from_slice(&next);
            function.keep();
        }
        let moved = dense::distance(&next, &point);
        let rises =
            (0..next.len()).map(|i| (next_gradient[i] - gradient[i]) * (next[i] - point[i]));
        let rise: f64 = rises.sum();
        if rise > 1.01 * curvature * moved * moved + 8.0 * goal.noise * moved {
            curvature = rise / (moved * moved);
            continue;
        }
        stalls += usize::from(
            moved == 0.0 || here.is_nan() || (here >= last && here <= 1e4 * goal.noise),
        );
        last = here;
        std::mem::swap(&mut point, &mut next);
        std::mem::swap(&mut gradient, &mut next_gradient);
    }
}

fn residual(point: &[f64], gradient: &[f64], tau: f64) -> f64 {
    let whole = |(p, g): (&f64, &f64)| g + tau * libm::log(p.max(LEAST_WEIGHT));
    let gradient = Vec::from_iter(point.iter().zip(gradient).map(whole));
    crate::optimality::stationarity(&Set::simplex(point.len()), point, &gradient)
}

/// Replaces a by the q that maximises ⟨a, q⟩ − (k/2)‖q‖² + τ·entropy(q).
fn maximize_separable(set: &Set, k: f64, tau: f64, a: &mut [f64]) {
    let greatest = dense::arg_max(a);
    let top = a[greatest];
    if tau == 0.0 && k == 0.0 {
        a.fill(0.0);
        a[greatest] = 1.0;
        return;
    }
    if tau == 0.0 {
        for entry in a.iter_mut() {
            *entry /= k;
        }
        return set.project(a);
    }
    for entry in a.iter_mut() {
        *entry -= top;
    }
    let level = if k > 0.0 { level(a, k, tau) } else { 0.0 };
    for entry in a.iter_mut() {
        *entry = weight(*entry + level, k, tau);
    }
    let sum: f64 = a.iter().sum();
    for entry in a.iter_mut() {
        *entry = if *entry < LEAST_WEIGHT * sum {
            0.0
        } else {
            *entry / sum
        };
    }
}

/// What must be added to entries whose greatest is 0 for their weights to sum to 1. That sum is convex, and at least 1
/// at k, so Newton's method only goes down.
fn level(a: &[f64], k: f64, tau: f64) -> f64 {
    let mut level = k;
    loop {
        let weights = a.iter().map(|it| weight(it + level, k, tau));
        let (sum, slope) = weights.fold((0.0, 0.0), |(sum, slope), q| {
            (sum + q, slope + q / (tau + k * q))
        });
        let lower = level - (sum - 1.0) / slope;
        if lower < level {
            level = lower
        } else {
            return level;
        }
    }
}

/// The q with τ·log q + kq = b, by Newton's method in log q from above.
fn weight(b: f64, k: f64, tau: f64) -> f64 {
    let mut log = (b / tau).min(libm::log((b / k).max(1.0)));
    loop {
        let q = libm::exp(log);
        let lower = log - (tau * log + k * q - b) / (tau + k * q);
        if lower < log { log = lower } else { return q }
    }
}
