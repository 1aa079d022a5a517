//! The sample size that a table itself asks for, by resampling. It is measured, and no bound.
//!
//! Datasets are drawn until the standard error is 3% of the gap, or there are 64 to 512 of them, and each is climbed
//! from the best of 33 to 257 points.

use super::explicit::{theorem_3_1, theorem_3_2};
use super::worst_gap::Gaps;
use crate::run::Model;
use minimax_check_core::enclosure::Interval;
use minimax_check_core::error::{Result, require};
use minimax_check_core::objective::Problem;
use rayon::prelude::*;

const FIRST_N: u32 = 64;
const MOST_N: u32 = 1_000_000_000;
/// The most values of n that are tried once one is enough.
const STAGES: usize = 8;
const BATCH: usize = 16;
/// Datasets are drawn until the standard error is this share of the gap, or up to so many rows in all.
const ACCURACY: f64 = 0.03;
const RESAMPLED_ROWS: usize = 1 << 17;

/// The n at which the gap of Theorem 3.1 or 3.2 was measured to be within ε, on the rows of a model.
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct Measured {
    /// Nearly the least such n.
    pub n: u32,
    /// The mean over datasets of n rows of the gap at its worst x, as far as a search finds.
    pub gap: f64,
    /// Of that mean.
    pub standard_error: f64,
    /// How many datasets it is the mean of.
    pub datasets: usize,
    /// How many rows stood for the population. Of a large table that is a random part.
    pub rows: usize,
    /// What the theorem gives at this n. It is NaN, as the net's factor is, on a model with an entropy.
    pub bound: f64,
    /// Factors that the theorem pays for.
    pub slack: Slack,
}

/// Where a theorem's slack comes from.
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct Slack {
    /// G over the table's certified σ. None if that is 0, or no better than G.
    pub g_over_sigma: Option<f64>,
    /// None if μ is 0.
    pub kappa: Option<f64>,
    /// The bound, over what it would be with no net.
    pub net: f64,
}

/// The factors, as the end of a sentence.
impl std::fmt::Display for Slack {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut factors = Vec::new();
        if let Some(ratio) = self.g_over_sigma {
            factors.push(format!(
                "a G that is {ratio:.1} times the table's certified σ"
            ));
        }
        if let Some(kappa) = self.kappa {
            factors.push(format!("κ = {kappa:.1}"));
        }
        factors.push(format!("a net that costs a factor of {:.1}", self.net));
        f.write_str(&factors.join(", and for "))
    }
}

/// Whether Theorems 3.1 and 3.2 apply to a problem.
///
/// # Errors
/// If it has no L or no G. The message says why.
pub fn check_theorem(problem: &Problem) -> Result<()> {
    let constants = problem.constants();
    for (name, constant) in [("L", constants.L), ("G", constants.G)] {
        require!(
            constant.is_defined(),
            "the theorems need {name}, which {}",
            problem.why_unbounded()
        );
    }
    Ok(())
}

impl Measured {
    /// With the rows of a model as the population. None if a billion samples do not seem to be enough. `watcher`
    /// hears of each dataset, and says whether to go on.
    ///
    /// # Errors
    /// If `epsilon` is not positive, the model has no data or has a whole space, a gap is undefined, or the watcher stops the work.
    pub fn on_model(
        model: &Model,
        epsilon: f64,
        seed: u64,
        watcher: impl Fn() -> bool + Sync,
    ) -> Result<Option<Self>> {
        require!(
            epsilon > 0.0,
            "`epsilon` is {epsilon}, but it must be positive"
        );
        require!(
            model.has_data(),
            "a sample size is measured on data, so the model needs two rows or more"
        );
        let problem = model.problem();
        if problem.is_unbounded() || problem.mu() == 0.0 {
            check_theorem(problem)?;
        }
        let gaps = Gaps::new(problem, seed)?;
        let at = |n| Self::at(problem, &gaps, n, epsilon, &watcher);

        // The greatest n that was too small, and the least that was enough.
        let (mut few, mut enough) = (0, None::<Self>);
        let (mut n, mut stages) = (FIRST_N, 0);
        loop {
            let found = at(n)?;
            // Both gaps fall as 1/√n as a rule. If one does not, it takes more stages.
            let guess = 1.04 * f64::from(n) * (found.gap / epsilon).powi(2);
            match found.gap <= epsilon {
                true => enough = Some(found),
                false => few = n,
            }
            let most = enough.as_ref().map_or(MOST_N, |it| it.n - 1);
            stages += usize::from(enough.is_some());
            let is_near =
                |it: &Self| it.gap >= (1.0 - 1.5 * ACCURACY) * epsilon || few >= it.n - it.n / 10;
            if few >= most || stages > STAGES || enough.as_ref().is_some_and(is_near) {
                return Ok(enough);
            }
            let is_astray =
                enough.is_some() && few > 0 && !(f64::from(few)..f64::from(most)).contains(&guess);
            let guess = if is_astray {
                (f64::from(few) * f64::from(most)).sqrt()
            } else {
                guess
            };
            n = (guess.ceil() as u32).clamp(few + 1, most);
        }
    }

    /// It stops early where the gap is plainly on one side of ε.
    fn at(
        problem: &Problem,
        gaps: &Gaps,
        n: u32,
        epsilon: f64,
        watcher: &(impl Fn() -> bool + Sync),
    ) -> Result<Self> {
        let most = (RESAMPLED_ROWS / gaps.rows()).clamp(4 * BATCH, 32 * BATCH);
        let mut values = Vec::new();
        loop {
            let one = |index| {
                require!(watcher(), "the measurement was interrupted");
                gaps.worst(n, index)
            };
            let batch: Result<Vec<_>> = (values.len()..values.len() + BATCH)
                .into_par_iter()
                .map(one)
                .collect();
            values.extend(batch?);
            let count = values.len() as f64;
            let gap = values.iter().sum::<f64>() / count;
            let squares: f64 = values.iter().map(|it| (it - gap).powi(2)).sum();
            let standard_error = (squares / (count * (count - 1.0))).sqrt();
            let is_plain = (gap - epsilon).abs() > 4.0 * standard_error;
            if is_plain || standard_error <= ACCURACY * gap || values.len() >= most {
                let (bound, slack) = slack(problem, n);
                return Ok(Self {
                    n,
                    gap,
                    standard_error,
                    datasets: values.len(),
                    rows: gaps.rows(),
                    bound,
                    slack,
                });
            }
        }
    }
}

/// The theorem's bound at n, and what it pays for.
pub(super) fn slack(problem: &Problem, n: u32) -> (f64, Slack) {
    let constants = problem.constants();
    let theorem = if problem.mu() > 0.0 {
        theorem_3_1
    } else {
        theorem_3_2
    };
    let bound =
        |dim: usize| theorem(constants, Interval::from(dim as f64), f64::from(n).into()).hi();
    let own = bound(problem.x_set().dim());
    let ratio =
        |top: Interval, bottom: f64| (bottom > 0.0 && top.is_defined()).then(|| top.hi() / bottom);
    let slack = Slack {
        g_over_sigma: ratio(constants.G, problem.sigma()).filter(|it| *it > 1.0),
        kappa: ratio(constants.L, problem.mu()),
        net: own / bound(0),
    };
    (own, slack)
}
