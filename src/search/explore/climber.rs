//! A hill climb, which the search and the shrinker share.

use super::draft::Draft;
use super::moves::perturb;
use super::numbers::Freedom;
use super::random::Random;
use super::space::Space;
use super::trial::Found;
use super::tuning::search::TRAIL;
use minimax_check_eval::case::Case;
use rand::RngExt;

/// A hill climb that can be taken up again.
#[derive(Clone)]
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

    /// A case one move away. None if the move made no new one.
    pub fn propose(&self, space: &Space, freedom: Freedom, rng: &mut Random) -> Option<Case> {
        let age = rng.random_range(0..self.trail.len().max(1));
        let earlier = self.trail.get(age).map_or(&[][..], Vec::as_slice);
        perturb(space, &self.at.case, freedom, earlier, rng)
    }

    /// Goes to a case unless its score is lower.
    pub fn offer(&mut self, space: &Space, found: Found, score: f64) {
        if score > self.score {
            let numbers = Draft::new(space, &self.at.case).numbers();
            self.trail.retain(|older| older.len() == numbers.len());
            self.trail.insert(0, numbers);
            self.trail.truncate(TRAIL);
        }
        if score >= self.score {
            self.at = found;
            self.score = score;
        }
    }
}
