//! Random numbers, and the styles in which cases are drawn.

use super::tuning::Decades;
use crate::dense::Coords;
use rand::RngExt;
use rand_distr::StandardNormal;

/// The generator of all random cases. Its stream is the same on every platform.
pub(crate) type Random = rand_pcg::Pcg64Mcg;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Style {
    /// The whole range of dimensions, terms and scales: the random cases of a run.
    Wide,
    /// Where a search starts: low dimensions at unit scale.
    Start {
        /// One dimension, with every quadratic term present: for when a few terms are not enough.
        full: bool,
        /// Large κ and n: for a bound that is wrong in how it grows.
        far: bool,
    },
}

impl Style {
    /// The starts of one round of a search. Each kind has rounds to itself, so that it is not
    /// outbid by a kind that scores well sooner.
    pub fn start(round: usize) -> Self {
        Self::Start {
            full: round % 2 == 1,
            far: round % 4 >= 2,
        }
    }

    pub(super) fn is_full(self) -> bool {
        matches!(self, Self::Start { full: true, .. })
    }

    pub(super) fn is_far(self) -> bool {
        matches!(self, Self::Start { far: true, .. })
    }
}

pub(super) fn normal(rng: &mut Random) -> f64 {
    rng.sample(StandardNormal)
}

/// 10^u for a uniform u.
pub(super) fn decades(rng: &mut Random, (from, to): Decades) -> f64 {
    libm::exp10(rng.random_range(from..=to))
}

pub(super) fn sign(rng: &mut Random) -> f64 {
    if rng.random() { 1.0 } else { -1.0 }
}

/// A vector of about this length.
pub(super) fn vector(rng: &mut Random, dim: usize, length: f64) -> Coords {
    let size = length / (dim as f64).sqrt();
    (0..dim).map(|_| size * normal(rng)).collect()
}

/// One of some choices, each with its weight.
pub(super) fn pick<T: Copy>(rng: &mut Random, table: &[(u32, T)]) -> T {
    let mut left = rng.random_range(0..table.iter().map(|(weight, _)| weight).sum::<u32>());
    for &(weight, choice) in table {
        if left < weight {
            return choice;
        }
        left -= weight;
    }
    unreachable!("the draw is below the sum of the weights")
}
