//! A few datasets that stand for all. A mean over them is an estimate, and no enclosure: it lets a
//! search climb at any n for the price of a small one, and what it finds is then evaluated in full.

use super::counts::{Counts, multisets, sampler};
use crate::enclosure::Interval;
use crate::minimax::Context;
use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;

/// With two atoms, the counts on a grid of about this many points; with more, this many random
/// ones.
const GRID: usize = 16;
const DRAWS: usize = 48;
/// Up to this many times those numbers, a sketch saves too little.
const WORTH: f64 = 3.0;

/// The same draws on every case, so that the estimate changes smoothly with the case.
pub(super) fn fixed_draws(context: &Context) -> Pcg64Mcg {
    context.usage_mut().events.sketched = true;
    Pcg64Mcg::seed_from_u64(0)
}

/// Datasets of n samples with their weights. None if the expectation is to be taken in full.
pub(super) fn datasets(context: &Context, n: u32) -> Option<Vec<(Counts, Interval)>> {
    let problem = context.problem;
    let support: Counts = problem.support().map(|atom| atom as u32).collect();
    let enough = if support.len() == 2 { GRID } else { DRAWS };
    if !context.mode.is_sketch || multisets(n as usize, support.len()) <= WORTH * enough as f64 {
        return None;
    }
    let mut rng = fixed_draws(context);
    let [first, second] = support[..] else {
        let draw = sampler(problem, n);
        let weight = Interval::from(1.0 / DRAWS as f64);
        return Some((0..DRAWS).map(|_| (draw(&mut rng), weight)).collect());
    };
    let weights = binomial_grid(n, problem.share(first as usize));
    let total: f64 = weights.iter().map(|(_, weight)| weight).sum();
    let dataset = |(count, weight): (u32, f64)| {
        let mut counts = Counts::from_elem(0, problem.atoms().len());
        counts[first as usize] = count;
        counts[second as usize] = n - count;
        (counts, (weight / total).into())
    };
    Some(weights.into_iter().map(dataset).collect())
}

/// Evenly spaced counts within 3.5 deviations of the mean, with weights in proportion to their
/// chances.
fn binomial_grid(n: u32, chance: f64) -> Vec<(u32, f64)> {
    let size = f64::from(n);
    let mean = size * chance;
    let reach = 3.5 * (mean * (1.0 - chance)).sqrt() + 2.0;
    let stride = (2.0 * reach / GRID as f64).ceil() as usize;
    let log_chance = |k: f64| {
        k * (libm::log(chance) - libm::log1p(-chance))
            - libm::lgamma(k + 1.0)
            - libm::lgamma(size - k + 1.0)
    };
    let top = log_chance(mean.round());
    let counts = ((mean - reach) as u32..=((mean + reach) as u32).min(n)).step_by(stride);
    counts
        .map(|count| (count, libm::exp(log_chance(count.into()) - top)))
        .collect()
}
