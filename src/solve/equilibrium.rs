//! A saddle point of a convex-concave F, by the proximal point method in x (Rockafellar 1976).
//!
//! Long steps converge in a few rounds, but magnify rounding. So they get shorter again towards the
//! end, which leaves both gradients near their noise.

use crate::saddle::proximal_step;
use crate::settings::Settings;
use minimax_check_core::minimax::{Assembled, Pair};

/// The steps, in units of 1/L.
const STEPS: [f64; 12] = [1e2, 1e4, 1e6, 1e3, 1.0, 1e9, 1e12, 1e9, 1e6, 1e4, 1e2, 1.0];

/// Moves the pair until it `is_done`, and gives the steps that this took.
pub(crate) fn equilibrium(
    assembled: Assembled,
    pair: &mut Pair,
    is_done: impl Fn(&Pair) -> bool,
) -> usize {
    let problem = assembled.mixture.problem;
    let L = problem.constants().L.hi();
    let mu_x = problem.mu_x();
    // With μₓ > 0 an infinite step is one too, and all but ends the matter.
    let first = (mu_x > 0.0).then_some([f64::INFINITY, 1.0]);
    let mut spent = 0;
    for step in first.into_iter().flatten().chain(STEPS) {
        let x = pair.z.clone();
        spent += proximal_step(assembled, step / L, &x, mu_x, pair, Settings::default());
        if step.is_finite() && is_done(pair) {
            break;
        }
    }
    spent
}
