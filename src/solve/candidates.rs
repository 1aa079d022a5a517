//! The solvers, as the core asks for them.

use crate::inequality::equilibrate;
use crate::maximize::{maximize, minimize};
use crate::refine::refine;
use crate::saddle::{proximal_step, saddle};
use crate::settings::Settings;
use minimax_check_core::dense::Coords;
use minimax_check_core::minimax::{Assembled, Candidates, Pair, Question};
use minimax_check_core::precise::{Game, Precise};

/// The steps towards a saddle point, in units of 1/L. Long ones converge in a few rounds, but magnify
/// rounding. So they get shorter again towards the end, which leaves both gradients near their noise.
const STEPS: [f64; 12] = [1e2, 1e4, 1e6, 1e3, 1.0, 1e9, 1e12, 1e9, 1e6, 1e4, 1e2, 1.0];

impl Candidates for Settings {
    fn maximize(&self, objective: Assembled, x: &[f64], y: &mut Coords) -> usize {
        maximize(objective, x, y, *self)
    }

    fn minimize(&self, objective: Assembled, y: &[f64], x: &mut Coords) -> usize {
        minimize(objective, y, x)
    }

    fn prox(&self, objective: Assembled, lambda: f64, x: &[f64], pair: &mut Pair) -> usize {
        saddle(objective, lambda, x, pair, *self)
    }

    fn equilibrate(&self, question: &Question, point: &mut Coords) -> usize {
        equilibrate(question, point)
    }

    fn refine(&self, game: &Game, point: &mut Vec<Precise>) -> Option<usize> {
        refine(game, point)
    }

    /// By the proximal point method in x (Rockafellar 1976).
    fn saddle(
        &self,
        objective: Assembled,
        pair: &mut Pair,
        is_done: &dyn Fn(&Pair) -> bool,
    ) -> usize {
        let problem = objective.mixture.problem;
        let L = problem.curvature();
        let mu_x = problem.mu_x();
        // With μₓ > 0 an infinite step is one too, and all but ends the matter.
        let first = (mu_x > 0.0).then_some([f64::INFINITY, 1.0]);
        let mut spent = 0;
        for step in first.into_iter().flatten().chain(STEPS) {
            let x = pair.z.clone();
            spent += proximal_step(objective, step / L, &x, mu_x, pair, Self::default());
            if step.is_finite() && is_done(pair) {
                break;
            }
        }
        spent
    }
}
