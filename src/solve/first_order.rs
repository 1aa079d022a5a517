//! Gradient methods for one player.

use crate::convex::{Convex, Goal};
use crate::{linear, optimality};
use minimax_check_core::dense;

/// From this dimension on, a factorisation costs enough gradients for [`spectral`] to be worth a
/// try.
pub(crate) const SPECTRAL_FROM: usize = 20;

/// Projected gradient with the step 1/`smoothness`. If `accelerated`, with Nesterov's momentum,
/// which restarts when it points uphill (O'Donoghue and Candès 2015).
pub(crate) fn descend(
    function: &mut impl Convex,
    goal: Goal,
    smoothness: f64,
    accelerated: bool,
    point: &mut [f64],
) {
    let mut room = dense::room(3 * point.len());
    let [ahead, next, gradient] = linear::split(&mut room, point.len());
    ahead.copy_from_slice(point);
    let mut age = 0.0;
    for round in 0.. {
        if round % 8 == 0 {
            function.gradient(point, gradient);
            if optimality::stationarity(goal.set, point, gradient) <= goal.tolerance() {
                return;
            }
        }
        if !goal.budget.spend() {
            return;
        }
        function.gradient(ahead, gradient);
        next.copy_from_slice(ahead);
        dense::axpy(next, -1.0 / smoothness, gradient);
        goal.set.project(next);
        let terms = (0..next.len()).map(|i| (ahead[i] - next[i]) * (next[i] - point[i]));
        let uphill: f64 = terms.sum();
        age = if accelerated && uphill <= 0.0 {
            age + 1.0
        } else {
            0.0
        };
        let momentum = age / (age + 3.0);
        for ((a, n), p) in ahead.iter_mut().zip(&*next).zip(&*point) {
            *a = n + momentum * (n - p);
        }
        point.copy_from_slice(next);
    }
}

/// Projected gradient with the steps of Barzilai and Borwein (1988), for as long as it promises to
/// finish sooner than Newton's method. True if it did finish; if not, it has found most of the
/// active bounds.
pub(crate) fn spectral(
    function: &mut impl Convex,
    goal: Goal,
    smoothness: f64,
    point: &mut [f64],
) -> bool {
    const STRIDE: usize = 8;
    let n = point.len();
    let mut room = dense::room(4 * n);
    let [mut gradient, mut next_gradient, next, moved] = linear::split(&mut room, n);
    function.gradient(point, gradient);
    let mut step = 1.0 / smoothness;
    let mut least = optimality::stationarity(goal.set, point, gradient);
    let mut earlier = least;
    for round in 1.. {
        if least <= goal.tolerance() || !goal.budget.spend() {
            break;
        }
        next.copy_from_slice(point);
        dense::axpy(next, -step, gradient);
        goal.set.project(next);
        function.gradient(next, next_gradient);
        for ((d, n), p) in moved.iter_mut().zip(&*next).zip(&*point) {
            *d = n - p;
        }
        dense::axpy(gradient, -1.0, next_gradient);
        step = (dense::dot(moved, moved) / -dense::dot(moved, gradient))
            .max(1.0 / smoothness)
            .min(1e6 / smoothness);
        point.copy_from_slice(next);
        std::mem::swap(&mut gradient, &mut next_gradient);
        least = least.min(optimality::stationarity(goal.set, point, gradient));
        if round % STRIDE == 0 && least > goal.tolerance() {
            let promising = STRIDE as f64 * libm::log(least / goal.tolerance())
                < n as f64 * libm::log(earlier / least);
            if !promising {
                break;
            }
            earlier = least;
        }
    }
    least <= goal.tolerance()
}
