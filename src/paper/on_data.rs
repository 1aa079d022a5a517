//! The generalisation gap of SGDA on the rows of a model, against n.

use super::descent::Descent;
use super::gaps::{envelope_gap, gradient_gap};
use super::measured::{check_theorem, slack};
use super::rates::{Rate, Stationarity, slope};
use crate::run::Model;
use minimax_check_core::dense;
use minimax_check_core::enclosure::{Interval, Vector};
use minimax_check_core::error::{Result, require};
use minimax_check_core::minimax::View;
use minimax_check_eval::case::Case;
use minimax_check_eval::claim::Given;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use rayon::prelude::*;

const SIZES: [u32; 4] = [16, 64, 256, 1024];
const RUNS: usize = 32;
const STAGES: u32 = 9;
/// A run is near a stationary point once ‖∇Φ_S^λ‖ is this share of the gap that it measures, or that share of G.
const NEAR: f64 = 0.5;
const NEGLIGIBLE: f64 = 1e-9;

struct Run {
    gap: Interval,
    residuals: [f64; 2],
    is_near: bool,
}

/// On a dataset of n rows that are drawn with replacement. Its output is the best point at the end of a stage.
fn run(given: &Given, n: u32, rng: &mut Pcg64Mcg) -> Run {
    let problem = given.context.problem;
    let samples = Vec::from_iter((0..n).map(|_| rng.random_range(0..problem.atoms().len())));
    let mut counts = vec![0; problem.atoms().len()];
    for &row in &samples {
        counts[row] += 1;
    }
    let (F, S) = (given.population(), View::dataset(&given.context, &counts));
    let measure = if problem.mu() > 0.0 {
        gradient_gap
    } else {
        envelope_gap
    };
    let judged = |x: &[f64]| {
        let x = F.project_x(&Vector::new(x));
        (
            dense::norm(S.grad_envelope(0.5 / F.constants().L, &x).center()),
            x,
        )
    };
    let (start, mut x) = judged(&problem.x_set().center());
    let mut least = start;
    let mut gap = measure(&F, &S, &x);
    let is_near = |residual, gap: Interval| {
        residual <= (NEAR * gap.mid()).max(NEGLIGIBLE * F.constants().G.hi())
    };
    let mut descent = Descent::new(problem, &samples);
    for stage in 0..STAGES {
        for (residual, point) in descent.run(stage, rng).map(|it| judged(&it)) {
            if residual < least {
                (least, x) = (residual, point);
            }
        }
        // The gap takes all rows, so the last one serves for as long as it is far.
        if stage == 0 || stage + 1 == STAGES || is_near(least, gap) {
            gap = measure(&F, &S, &x);
            if is_near(least, gap) {
                break;
            }
        }
    }
    Run {
        gap,
        residuals: [start, least],
        is_near: is_near(least, gap),
    }
}

fn stationarity(runs: &[Run]) -> Stationarity {
    let [start, end] =
        [0, 1].map(|k| runs.iter().map(|it| it.residuals[k]).sum::<f64>() / runs.len() as f64);
    Stationarity {
        start,
        end,
        unfinished: runs.iter().filter(|it| !it.is_near).count(),
    }
}

/// The mean, within its standard error and the widths of the values.
fn estimate(runs: &[Run]) -> Interval {
    let values = Vec::from_iter(runs.iter().map(|it| it.gap));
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
    /// If the model has no data or does not meet Assumption 2.1, or the watcher stops the work.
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
        check_theorem(problem)?;
        let case = Case::new(problem.clone());
        let total = SIZES.len() * RUNS;
        let one = |index: usize| {
            let rng = &mut Pcg64Mcg::seed_from_u64(seed ^ (index as u64) << 48);
            let value = case.with(|given| run(given, SIZES[index / RUNS], rng))?;
            require!(
                watcher(1.0 / total as f64),
                "the measurement was interrupted"
            );
            Ok(value)
        };
        let runs: Vec<_> = (0..total).into_par_iter().map(one).collect::<Result<_>>()?;
        let sizes = SIZES.into_iter().map(f64::from);
        let points = Vec::from_iter(sizes.zip(runs.chunks(RUNS).map(estimate)));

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
        Ok(Self {
            id,
            quantity,
            instance: "the mean of 32 runs on the rows of the model, with its standard error; each goes from the centre until it is near a stationary point",
            variable: "n",
            slope: slope(&points),
            bound: SIZES.map(|n| slack(problem, n).0).into(),
            stationarity: runs.chunks(RUNS).map(stationarity).collect(),
            slack: Some(slack(problem, SIZES[SIZES.len() - 1]).1),
            points,
            expected_slope: exponent,
            paper_slope: exponent,
            source,
            closed_form: false,
            declared_constants: problem.has_declared_constants(),
        })
    }
}
