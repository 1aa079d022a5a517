//! One player's best response: the maximiser over Y, by the method that the settings name, and the
//! minimiser over X.

use crate::convex::Goal;
use crate::settings::{Budget, Method, Settings};
use crate::slice::Slice;
use crate::{first_order, newton};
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
    let goal = Goal {
        set: problem.y_set(),
        diameter: problem.extent(Side::Y).diameter,
        modulus,
        noise: assembled.noise_in_y(x, y),
        residual: settings.accuracy * modulus / 2.0,
        is_hopeful: settings.is_hopeful,
        budget: &Budget::new(problem, settings),
    };
    let mut slice = Slice::in_y(assembled, x);
    let smoothness = problem.constants().L.hi() + assembled.mixture.nu.hi();
    match settings.method {
        Method::Newton => {
            if y.len() < first_order::SPECTRAL_FROM
                || !first_order::spectral(&mut slice, goal, smoothness, y)
            {
                newton::minimize(&mut slice, goal, y, false);
            }
        }
        plain => first_order::descend(
            &mut slice,
            goal,
            smoothness,
            plain == Method::Accelerated,
            y,
        ),
    }
    goal.budget.spent()
}

/// Moves `x` towards a minimiser of a convex F(·, y), and gives the steps that it took.
pub(crate) fn minimize(assembled: Assembled, y: &[f64], x: &mut [f64]) -> usize {
    let problem = assembled.mixture.problem;
    let extent = problem.extent_near(Side::X, x, y);
    let goal = Goal {
        set: problem.x_set(),
        diameter: extent.diameter,
        modulus: problem.mu_x(),
        noise: UNIT * extent.gradient_scale,
        residual: 0.0,
        is_hopeful: false,
        budget: &Budget::new(problem, Settings::default()),
    };
    let mut slice = Slice::in_x(assembled, assembled.quadratic.parts().xx, y);
    newton::minimize(&mut slice, goal, x, false);
    goal.budget.spent()
}
