//! A hill climb, which the search and the shrinker share.

use super::draft::Draft;
use super::moves::perturb;
use super::numbers::Freedom;
use super::random::Random;
use super::trial::{Found, Trial};
use super::tuning::search::TRAIL;
use rand::RngExt;

/// A hill climb that can be taken up again.
pub(super) struct Climber {
    pub at: Found,
    pub score: f64,
    /// The numbers of the last few cases that it left behind.
    trail: Vec<Vec<f64>>,
}

impl Climber {
    pub fn new(at: Found, score: f64) -> Self {
        Self {
            at,
            score,
            trail: Vec::new(),
        }
    }

    /// Tries one move, and takes it unless it lowers the score. None if the move made no new case
    /// to evaluate.
    pub fn step(
        &mut self,
        trial: &Trial,
        freedom: Freedom,
        rng: &mut Random,
        mut score: impl FnMut(&Found) -> f64,
    ) -> Option<()> {
        let earlier = self
            .trail
            .get(rng.random_range(0..self.trail.len().max(1)))
            .map_or(&[][..], Vec::as_slice);
        let Some(found) =
            trial.attempt(perturb(&trial.space, &self.at.case, freedom, earlier, rng)?)
        else {
            return Some(());
        };
        let score = score(&found);
        if score > self.score {
            let numbers = Draft::new(&trial.space, &self.at.case).numbers();
            self.trail.retain(|older| older.len() == numbers.len());
            self.trail.insert(0, numbers);
            self.trail.truncate(TRAIL);
        }
        if score >= self.score {
            self.at = found;
            self.score = score;
        }
        Some(())
    }
}
