//! SGDA on a dataset of rows, in floats, for as long as it takes to come near a stationary point.

use minimax_check_core::dense::{self, Coords};
use minimax_check_core::enclosure::Side;
use minimax_check_core::objective::Problem;
use rand::RngExt;
use rand_pcg::Pcg64Mcg;

/// Those of the first stage. Each further one has twice as many.
const STEPS: usize = 256;
const BATCH: usize = 4;
/// The steps of x and of y fall as these powers of the length of a stage, so that x becomes the slower one.
const DECAYS: [f64; 2] = [0.5, 1.0 / 3.0];

pub(super) struct Descent<'a> {
    problem: &'a Problem,
    samples: &'a [usize],
    point: [Coords; 2],
}

impl<'a> Descent<'a> {
    /// From the centres of the sets.
    pub fn new(problem: &'a Problem, samples: &'a [usize]) -> Self {
        Self {
            problem,
            samples,
            point: Side::BOTH.map(|side| problem.set(side).center()),
        }
    }

    /// Runs a stage, and gives the mean of its x and the last one.
    pub fn run(&mut self, stage: u32, rng: &mut Pcg64Mcg) -> [Coords; 2] {
        let Self {
            problem,
            samples,
            point,
        } = self;
        let formula = problem.objective().remainder().expect("a model is one");
        let [down, up] =
            DECAYS.map(|it| libm::exp2(-it * f64::from(stage)) / (2.0 * problem.curvature()));
        let count = STEPS << stage;
        let mut mean = dense::zeros(point[0].len());
        for _ in 0..count {
            let batch =
                [(); BATCH].map(|()| &problem.atoms()[samples[rng.random_range(0..samples.len())]]);
            let mut next = point.clone();
            for (side, step) in Side::BOTH.into_iter().zip([-down, up]) {
                let next = &mut next[side as usize];
                let rows = &mut batch.into_iter().map(|it| (step / BATCH as f64, it));
                formula.add_gradient(side, rows, [&point[0], &point[1]], next);
                problem.set(side).project(next);
            }
            *point = next;
            dense::axpy(&mut mean, 1.0 / count as f64, &point[0]);
        }
        [mean, point[0].clone()]
    }
}
