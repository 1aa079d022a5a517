//! An evolution strategy that learns how the numbers of a case must move together (CMA-ES; Hansen
//! 2016, *The CMA Evolution Strategy: A Tutorial*). Single moves stall on a ridge, and this follows
//! it.
//!
//! Its variables are the logarithms of the factors by which groups of numbers change.

use super::draft::Draft;
use super::random::{Random, decades, normal};
use super::space::Space;
use super::tuning::search::{POLISH_STEP, POLISHED_NUMBERS};
use minimax_check_eval::case::Case;
use nalgebra::{DMatrix, DVector};
use rand::RngExt;
use rand::seq::SliceRandom;

/// The slots that are not 0. Like numbers of one size mostly stay together, since such a tie is a
/// ridge.
fn groups(space: &Space, case: &Case, rng: &mut Random) -> Vec<Vec<usize>> {
    let mut draft = Draft::new(space, case);
    let slots = draft.slots();
    let keeps_ties = rng.random_bool(0.8);
    let mut groups = Vec::<Vec<usize>>::new();
    for index in (0..slots.len()).filter(|&i| slots[i].number.is_normal()) {
        let slot = &slots[index];
        let is_tied = |group: &&mut Vec<usize>| {
            let first = &slots[group[0]];
            keeps_ties && first.field.is_like(slot.field) && first.number.abs() == slot.number.abs()
        };
        match groups.iter_mut().find(is_tied) {
            Some(group) => group.push(index),
            None => groups.push(vec![index]),
        }
    }
    groups.shuffle(rng);
    groups
}

/// The case with each of some groups multiplied by e to a power.
fn scaled(space: &Space, case: &Case, groups: &[Vec<usize>], logs: &[f64]) -> Option<Case> {
    let mut draft = Draft::new(space, case);
    let mut slots = draft.slots();
    for (group, log) in groups.iter().zip(logs) {
        let factor = libm::exp(log.clamp(-30.0, 30.0));
        for &index in group {
            *slots[index].number *= factor;
        }
    }
    draft.build()
}

/// Offers `score` ever better cases near one that scores `start`, until it gives None or nothing is
/// left to gain.
pub(super) fn polish(
    space: &Space,
    case: &Case,
    start: f64,
    rng: &mut Random,
    mut score: impl FnMut(Option<Case>) -> Option<f64>,
) -> Option<()> {
    let mut moving = Vec::new();
    for group in groups(space, case, rng)
        .chunks(1)
        .take(2 * POLISHED_NUMBERS)
    {
        let mut changes =
            |log| Some((score(scaled(space, case, group, &[log]))? - start).abs() > 1e-9);
        if moving.len() < POLISHED_NUMBERS && (changes(0.3)? || changes(-0.3)?) {
            moving.extend_from_slice(group);
        }
    }
    if moving.is_empty() {
        return None;
    }
    let mut strategy = Strategy::new(moving.len(), decades(rng, POLISH_STEP));
    loop {
        let root = strategy.covariance.clone().cholesky()?.unpack();
        let mut brood = Vec::new();
        for _ in 0..2 * strategy.weights.len() {
            let draw = DVector::from_fn(moving.len(), |_, _| normal(rng));
            let point = &strategy.mean + strategy.step * (&root * &draw);
            brood.push((score(scaled(space, case, &moving, point.as_slice()))?, draw));
        }
        brood.sort_by(|a, b| b.0.total_cmp(&a.0));
        if brood[0].0 - brood[brood.len() - 1].0 <= 1e-9 {
            return None;
        }
        strategy.learn(&root, brood.iter().map(|(_, draw)| draw));
    }
}

/// A normal distribution, and the paths that its mean has taken.
struct Strategy {
    mean: DVector<f64>,
    step: f64,
    covariance: DMatrix<f64>,
    path: DVector<f64>,
    whitened_path: DVector<f64>,
    /// Of the better half of a brood, best first.
    weights: Vec<f64>,
}

impl Strategy {
    fn new(dim: usize, step: f64) -> Self {
        let parents = 2 + (1.5 * libm::log(dim as f64)) as usize;
        let weight = |rank: usize| libm::log((parents as f64 + 0.5) / (rank + 1) as f64);
        let total: f64 = (0..parents).map(weight).sum();
        Self {
            mean: DVector::zeros(dim),
            step,
            covariance: DMatrix::identity(dim, dim),
            path: DVector::zeros(dim),
            whitened_path: DVector::zeros(dim),
            weights: (0..parents).map(|rank| weight(rank) / total).collect(),
        }
    }

    /// The tutorial's update, with twice its rates for the covariance, since a climb is short.
    fn learn<'a>(&mut self, root: &DMatrix<f64>, ranked: impl Iterator<Item = &'a DVector<f64>>) {
        let n = self.mean.len() as f64;
        let mass = 1.0 / self.weights.iter().map(|w| w * w).sum::<f64>();
        let rank_one = (4.0 / ((n + 1.3).powi(2) + mass)).min(0.3);
        let rank_many = (4.0 * (mass - 1.75 + 1.0 / mass) / ((n + 2.0).powi(2) + mass)).min(0.3);
        self.covariance *= 1.0 - rank_one - rank_many;
        let mut shift = DVector::zeros(self.mean.len());
        for (weight, draw) in self.weights.iter().zip(ranked) {
            let direction = root * draw;
            self.covariance
                .ger(rank_many * weight, &direction, &direction, 1.0);
            shift += *weight * draw;
        }
        let follow = |path: &mut DVector<f64>, rate: f64, shift: &DVector<f64>| {
            path.axpy((rate * (2.0 - rate) * mass).sqrt(), shift, 1.0 - rate);
        };
        let step_rate = (mass + 2.0) / (n + mass + 5.0);
        follow(&mut self.whitened_path, step_rate, &shift);
        let shift = root * shift;
        let path_rate = (4.0 + mass / n) / (n + 4.0 + 2.0 * mass / n);
        follow(&mut self.path, path_rate, &shift);
        self.covariance.ger(rank_one, &self.path, &self.path, 1.0);
        self.mean += self.step * shift;
        let expected = n.sqrt() * (1.0 - 0.25 / n + 1.0 / (21.0 * n * n));
        self.step *=
            libm::exp(step_rate / (1.0 + step_rate) * (self.whitened_path.norm() / expected - 1.0));
    }
}
