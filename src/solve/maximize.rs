//! One player's best response: the maximiser over Y, by the method that the settings name, and the
//! minimiser over X.

use crate::convex::Goal;
use crate::settings::{Budget, Method, Settings};
use crate::slice::Slice;
use crate::{first_order, newton, weights};
use minimax_check_core::enclosure::{Side, UNIT};
use minimax_check_core::minimax::Assembled;

/// Moves `y` towards a maximiser of F(x, ·), and gives the steps that it took.
pub(crate) fn maximize(
    assembled: Assembled,
    x: &[f64],
    y: &mut [f64],
    settings: Settings,
) -> usize {
    let problem = assembled.mixture.problem;
    let modulus = assembled.mixture.modulus();
    let budget = Budget::new(problem, settings);
    let noise = assembled.noise_in_y(x, y);
    let mut goal = Goal::new(problem, Side::Y, modulus, noise, &budget);
    goal.residual = settings.accuracy * modulus / 2.0;
    goal.is_hopeful = settings.is_hopeful;
    let mut slice = Slice::in_y(assembled, x);
    let smoothness = problem.curvature() + assembled.mixture.nu.hi();
    if let Some(tau) = weights::entropy(problem) {
        weights::minimize(&mut slice, goal, tau, y);
    } else if settings.method != Method::Newton {
        let is_accelerated = settings.method == Method::Accelerated;
        first_order::descend(&mut slice, goal, smoothness, is_accelerated, y);
    } else if y.len() < first_order::SPECTRAL_FROM
        || !first_order::spectral(&mut slice, goal, smoothness, y)
    {
        newton::minimize(&mut slice, goal, y, false);
    }
    budget.spent()
}

/// Moves `x` towards a minimiser of a convex F(·, y), and gives the steps that it took.
pub(crate) fn minimize(assembled: Assembled, y: &[f64], x: &mut [f64]) -> usize {
    let problem = assembled.mixture.problem;
    let noise = UNIT * problem.extent_near(Side::X, x, y).gradient_scale;
    let budget = Budget::new(problem, Settings::default());
    let goal = Goal::new(problem, Side::X, problem.mu_x(), noise, &budget);
    let mut slice = Slice::in_x(assembled, assembled.quadratic.parts().xx, y);
    newton::minimize(&mut slice, goal, x, false);
    budget.spent()
}
