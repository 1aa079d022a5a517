//! Timing a solver, and judging its answers.

use crate::instances::Maximization;
use minimax_check::Solver;
use std::hint::black_box;
use std::time::Instant;

pub const ACCURACY: f64 = 1e-9;
/// The solvers of a cell take so many turns, to share the machine's noise. Each keeps its best.
pub const ROUNDS: usize = 8;

/// A solver that is set up for one problem. It maps x to its maximiser.
pub type Ready<'a> = Box<dyn FnMut(&[f64]) -> Vec<f64> + 'a>;

#[derive(Clone, Copy)]
pub struct Measured {
    pub microseconds: f64,
    /// The true error that 95% of the instances are within.
    pub error: f64,
}

impl std::fmt::Display for Measured {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.microseconds.fmt(f)?;
        if self.error > ACCURACY {
            write!(f, " (error {:.0e})", self.error)?;
        }
        Ok(())
    }
}

/// The mean time of a solve, as the best of the passes over all inputs that fit in a moment.
pub fn time<T>(all: &[Maximization], mut solve: impl FnMut(usize, &[f64]) -> T) -> f64 {
    let start = Instant::now();
    let mut best = f64::INFINITY;
    while start.elapsed().as_secs_f64() < 0.05 {
        let pass = Instant::now();
        for k in 0..16 * all.len() {
            black_box(solve(
                k % all.len(),
                black_box(&all[k % all.len()].xs[k / all.len()]),
            ));
        }
        best = best.min(pass.elapsed().as_secs_f64());
    }
    1e6 * best / (16 * all.len()) as f64
}

/// Of the answers at each x of each instance in turn.
pub fn error(all: &[Maximization], answers: Vec<Vec<f64>>) -> f64 {
    let inputs = all
        .iter()
        .flat_map(|one| one.xs.iter().map(move |x| (one, x)));
    let judge = |((one, x), y): ((&Maximization, &Vec<f64>), Vec<f64>)| {
        Solver::new(&one.problem)
            .judge_maximizer(x, &y)
            .map_or(f64::INFINITY, |error| error.lo())
    };
    let mut errors = Vec::from_iter(inputs.zip(answers).map(judge));
    errors.sort_by(f64::total_cmp);
    errors[errors.len() * 95 / 100]
}

pub fn measure<'a>(
    all: &'a [Maximization],
    set_up: impl Fn(&'a Maximization) -> Ready<'a>,
) -> Measured {
    let mut solvers: Vec<_> = all.iter().map(set_up).collect();
    let answers = all
        .iter()
        .zip(&mut solvers)
        .flat_map(|(one, solve)| one.xs.iter().map(|x| solve(x)));
    Measured {
        error: error(all, answers.collect()),
        microseconds: time(all, |k, x| solvers[k](x)),
    }
}

/// What the first of ever tighter tolerances gives that is accurate enough, or else the most accurate.
pub fn loosest<T>(
    tolerances: &[f64],
    measured: impl Fn(&T) -> Measured,
    at: impl Fn(f64) -> T,
) -> T {
    let mut best = at(tolerances[0]);
    for &tolerance in &tolerances[1..] {
        if measured(&best).error > ACCURACY {
            best = Some(at(tolerance))
                .filter(|next| measured(next).error < measured(&best).error)
                .unwrap_or(best);
        }
    }
    best
}

/// The fastest that is accurate enough, or else the fastest.
pub fn fastest(candidates: impl IntoIterator<Item = Measured>) -> Measured {
    let rank = |it: &Measured| (it.error > ACCURACY, it.microseconds.to_bits());
    candidates
        .into_iter()
        .min_by_key(rank)
        .expect("there is a candidate")
}

pub fn summary(ratios: &[f64]) -> String {
    let least = ratios.iter().copied().fold(f64::INFINITY, f64::min);
    let mean = (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp();
    format!("the least ratio is {least:.1}, and the geometric mean {mean:.1}")
}
