//! The maximiser over Y, by the method that the settings name.

use super::assembled::Assembled;
use super::convex::Goal;
use super::settings::{Budget, Method, Settings};
use super::slice::Slice;
use super::{first_order, newton};
use crate::enclosure::Side;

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
        noise: assembled.noise_in_y(),
        residual: settings.accuracy * modulus / 2.0,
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
