//! The best weights on a simplex, with an entropy or with too many entries for a dense Hessian.
//!
//! The first method is a proximal gradient step that takes the entropy whole, with a curvature for each entry from its
//! secant. It ends at once where the rest is linear, and in a few steps where that is a sum over the entries.

use crate::convex::{Convex, Goal};
use crate::logits::{self, normalize, residual};
use minimax_check_core::objective::Problem;
use minimax_check_core::{dense, limits};

/// The steps that may go by with no gain, and those after which Newton's method takes over if it can.
const STALLS: usize = 3;
const STEPS: usize = 24;
/// With no entropy, no curvature is below this share of the greatest.
const FLATTEST: f64 = 1e-9;

/// None if the usual methods apply, and else the τ of the entropy.
pub(crate) fn entropy(problem: &Problem) -> Option<f64> {
    let tau = problem.entropy().map(|it| it.mid());
    tau.or(problem.has_many_weights().then_some(0.0))
}

/// Minimises the function less τ times the entropy.
pub(crate) fn minimize(function: &mut impl Convex, goal: Goal, tau: f64, best: &mut [f64]) {
    let n = best.len();
    let mut point = best.to_vec();
    let mut next = point.clone();
    let mut gradient = vec![0.0; n];
    let mut next_gradient = gradient.clone();
    function.gradient(&point, &mut gradient);
    function.keep();
    let mut metric = Metric {
        curvatures: vec![0.0; n],
        is_separable: true,
    };
    let mut least = residual(goal.set, &point, &gradient, tau);
    let mut stalls = 0;
    for step in 0.. {
        if least <= goal.tolerance() || stalls == STALLS || !goal.budget.spend() {
            break;
        }
        if step == STEPS && n <= limits::DIMENSION {
            return logits::minimize(function, goal, tau, least, best);
        }
        for i in 0..n {
            next[i] = metric.curvatures[i] * point[i] - gradient[i];
        }
        maximize_separable(&metric.curvatures, tau, &mut next);
        function.gradient(&next, &mut next_gradient);
        let here = residual(goal.set, &next, &next_gradient, tau);
        stalls += usize::from(here.is_nan() || (here >= least && here <= 1e4 * goal.noise));
        if here < least {
            least = here;
            best.copy_from_slice(&next);
            function.keep();
        }
        let changes = (0..n).map(|i| (next[i] - point[i], next_gradient[i] - gradient[i]));
        if metric.learn(changes, goal.noise, tau) {
            std::mem::swap(&mut point, &mut next);
            std::mem::swap(&mut gradient, &mut next_gradient);
        }
    }
}

struct Metric {
    curvatures: Vec<f64>,
    /// Until a secant is negative. From then on all entries have one curvature, which only rises.
    is_separable: bool,
}

impl Metric {
    /// From the change of each entry, and of its gradient. False if the step was too long to be taken.
    fn learn(
        &mut self,
        changes: impl Iterator<Item = (f64, f64)> + Clone,
        noise: f64,
        tau: f64,
    ) -> bool {
        let rise: f64 = changes.clone().map(|(d, g)| d * g).sum();
        let squares: f64 = changes.clone().map(|(d, _)| d * d).sum();
        let expected: f64 = changes
            .clone()
            .zip(&self.curvatures)
            .map(|((d, _), k)| k * d * d)
            .sum();
        let is_taken = rise <= 1.5 * expected + 8.0 * noise * squares.sqrt();
        let is_clear = |&(d, g): &(f64, f64)| d != 0.0 && g.abs() > 8.0 * noise;
        if self.is_separable && changes.clone().filter(is_clear).any(|(d, g)| d * g < 0.0) {
            self.is_separable = false;
            self.curvatures.fill(rise.max(0.0) / squares);
        } else if self.is_separable && changes.clone().any(|it| is_clear(&it)) {
            for (k, (d, g)) in self
                .curvatures
                .iter_mut()
                .zip(changes)
                .filter(|it| is_clear(&it.1))
            {
                *k = if is_taken { g / d } else { k.max(g / d) };
            }
        } else if !is_taken {
            self.curvatures.fill(rise / squares);
        }
        let floor = f64::from(tau == 0.0) * FLATTEST * dense::largest(&self.curvatures);
        for k in &mut self.curvatures {
            *k = k.max(floor);
        }
        is_taken
    }
}

/// Replaces a by the q that maximises ⟨a, q⟩ − Σ kᵢqᵢ²/2 + τ·entropy(q).
fn maximize_separable(k: &[f64], tau: f64, a: &mut [f64]) {
    let is_linear = dense::largest(k) == 0.0;
    if is_linear && tau == 0.0 {
        let greatest = dense::arg_max(a);
        a.fill(0.0);
        a[greatest] = 1.0;
        return;
    }
    let highest = a
        .iter()
        .zip(k)
        .fold(f64::INFINITY, |level, (a, k)| level.min(k - a));
    let level = if is_linear {
        highest
    } else {
        lowered(highest, a, k, tau)
    };
    for (a, k) in a.iter_mut().zip(k) {
        *a = weight(*a + level, *k, tau);
    }
    normalize(a);
}

/// From a level at which the greatest weight is 1, to that at which their sum is. The sum is convex in the level, so
/// Newton's method only goes down.
fn lowered(mut level: f64, a: &[f64], k: &[f64], tau: f64) -> f64 {
    loop {
        let mut sum = 0.0;
        let mut slope = 0.0;
        for (a, k) in a.iter().zip(k) {
            let q = weight(a + level, *k, tau);
            sum += q;
            slope += if q > 0.0 { q / (tau + k * q) } else { 0.0 };
        }
        let lower = level - (sum - 1.0) / slope;
        if lower < level {
            level = lower
        } else {
            return level;
        }
    }
}

/// The q ≥ 0 with τ·log q + kq = b, by Newton's method in log q from above.
fn weight(b: f64, k: f64, tau: f64) -> f64 {
    if tau == 0.0 {
        return b.max(0.0) / k;
    }
    let mut log = (b / tau).min(0.0);
    loop {
        let q = libm::exp(log);
        let lower = log - (tau * log + k * q - b) / (tau + k * q);
        if lower < log { log = lower } else { return q }
    }
}
