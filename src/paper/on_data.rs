//! The generalisation gap of SGDA on the rows of a model, against n.

use super::explicit::{theorem_3_1, theorem_3_2};
use super::gaps::{envelope_gap, gradient_gap};
use super::rates::{Rate, slope};
use crate::run::Model;
use minimax_check_core::enclosure::{Interval, Side, Vector};
use minimax_check_core::error::{Result, require};
use minimax_check_core::expect::{Algorithm, Sgda};
use minimax_check_core::minimax::View;
use minimax_check_eval::case::Case;
use minimax_check_eval::claim::Given;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use rayon::prelude::*;

const SIZES: [usize; 4] = [16, 64, 256, 1024];
const RUNS: usize = 32;
const STEPS: usize = 1024;

/// The gap at the output of one run, on a dataset of n rows that are drawn with replacement.
fn gap(given: &Given, n: usize, rng: &mut Pcg64Mcg) -> Interval {
    let context = &given.context;
    let problem = context.problem;
    let constants = problem.constants();
    let samples = Vec::from_iter((0..n).map(|_| rng.random_range(0..problem.atoms().len())));
    let step = |side| {
        problem.extent(side).diameter / (constants.G.hi().max(1e-100) * (STEPS as f64).sqrt())
    };
    let sgda = Sgda::constant(step(Side::X), step(Side::Y));
    let F = given.population();
    let mut x = F.project_x(&Vector::new(&problem.x_set().center()));
    let mut y = F.project_y(&Vector::new(&problem.y_set().center()));
    for _ in 0..STEPS {
        let f = View::atom(context, *samples.choose(rng).unwrap_or(&0));
        // The algorithm runs in floats, so its output is the point that they give.
        let next = sgda.run(&[&f], x, y);
        x = F.project_x(&next.0.centered());
        y = F.project_y(&next.1.centered());
    }
    let mut counts = vec![0; problem.atoms().len()];
    for row in samples {
        counts[row] += 1;
    }
    let measure = match problem.mu() > 0.0 {
        true => gradient_gap,
        false => envelope_gap,
    };
    measure(&F, &View::dataset(context, &counts), &x)
}

/// The mean, within its standard error and the widths of the values.
fn estimate(values: &[Interval]) -> Interval {
    let count = values.len() as f64;
    let mean = values.iter().copied().sum::<Interval>() / count;
    let square = |it: &Interval| (it.mid() - mean.mid()).powi(2);
    let squares: f64 = values.iter().map(square).sum();
    (mean + Interval::around(0.0, (squares / (count * (count - 1.0))).sqrt())).max(0.0)
}

impl Rate {
    /// The gap between ∇Φ_S and ∇Φ at the output of SGDA, against n, where the rows of a model are the
    /// population. With μ = 0 it is that of the envelopes. `watcher` hears of the share that is done,
    /// and says whether to go on.
    ///
    /// # Errors
    /// If the model has no data, or the watcher stops the work.
    pub fn on_model(
        model: &Model,
        seed: u64,
        watcher: impl Fn(f64) -> bool + Sync,
    ) -> Result<Self> {
        let problem = model.problem();
        require!(
            model.has_data(),
            "a rate is measured on data, so the model needs two rows or more"
        );
        let case = Case::new(problem.clone());
        let total = SIZES.len() * RUNS;
        let run = |index: usize| {
            let rng = &mut Pcg64Mcg::seed_from_u64(seed ^ (index as u64) << 48);
            let value = case.with(|given| gap(given, SIZES[index / RUNS], rng))?;
            require!(
                watcher(1.0 / total as f64),
                "the measurement was interrupted"
            );
            Ok(value)
        };
        let values: Result<Vec<_>> = (0..total).into_par_iter().map(run).collect();
        let sizes = SIZES.into_iter().map(|n| n as f64);
        let points = Vec::from_iter(sizes.zip(values?.chunks(RUNS).map(estimate)));

        let is_strong = problem.mu() > 0.0;
        let (id, quantity, source, exponent) = match is_strong {
            true => (
                "model-ncsc-n",
                "E‖∇Φ_S − ∇Φ‖ at the output of SGDA",
                "Theorem 3.1",
                -0.5,
            ),
            false => (
                "model-ncc-n",
                "E‖∇Φ_S^λ − ∇Φ^λ‖ at the output of SGDA, for λ = 1/(2L)",
                "Theorem 3.2",
                -0.25,
            ),
        };
        let theorem = if is_strong { theorem_3_1 } else { theorem_3_2 };
        let dim = problem.x_set().dim() as f64;
        Ok(Self {
            id,
            quantity,
            instance: "the mean of 32 runs on the rows of the model, with its standard error; each has 1024 steps of diam/(32G), from the centre",
            variable: "n",
            slope: slope(&points),
            bound: points
                .iter()
                .map(|it| theorem(problem.constants(), dim.into(), it.0.into()).hi())
                .collect(),
            points,
            expected_slope: exponent,
            paper_slope: exponent,
            source,
            closed_form: false,
            declared_constants: problem.has_declared_constants(),
        })
    }
}
