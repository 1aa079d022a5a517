//! Random numbers, and the styles in which cases are drawn.

use super::tuning::Decades;
use minimax_check_core::dense::Coords;
use rand::RngExt;
use rand_distr::StandardNormal;

/// The generator of all random cases. Its stream is the same on every platform.
pub(crate) type Random = rand_pcg::Pcg64Mcg;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Style {
    /// The whole range of dimensions, terms and scales: the random cases of a run.
    Wide,
    /// Where a search starts: few terms at unit scale.
    Start {
        theme: Theme,
        /// Large κ and n: for a bound that is wrong in how it grows.
        far: bool,
    },
}

/// What the starts of one round have in common. Each theme has rounds to itself, so that it is not
/// outbid by one that scores well sooner.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Theme {
    Sparse,
    /// One dimension, with every quadratic term present.
    Full,
    /// A jump in curvature.
    Spline,
    /// Two or three dimensions on one side.
    Plane,
    /// Atoms that differ in one plain way.
    Noise,
    ManyAtoms,
    /// A set with no interior, off which f curves the wrong way.
    Flat,
    /// Curved regions that meet only outside the set.
    Fan,
    /// Most parts of a quadratic, on small boxes. Its gradient turns, and another atom has none.
    Quadratic,
    /// Two players who circle their equilibrium.
    Game,
}

impl Style {
    pub const PLAIN: Self = Self::Start {
        theme: Theme::Sparse,
        far: false,
    };

    pub(super) fn is_full(self) -> bool {
        matches!(self, Self::Start { theme, .. } if theme == Theme::Full)
    }

    pub(super) fn is_game(self) -> bool {
        matches!(self, Self::Start { theme, .. } if theme == Theme::Game)
    }

    pub(super) fn is_fan(self) -> bool {
        matches!(self, Self::Start { theme, .. } if theme == Theme::Fan)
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
