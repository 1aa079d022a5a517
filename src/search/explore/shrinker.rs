//! What the stages of shrinking share: their trial, their budget, and the climb that wins a
//! violation back.

use super::climber::Climber;
use super::draft::Draft;
use super::numbers::Freedom;
use super::random::Random;
use super::trial::{Found, Trial};

pub(super) struct Shrinker {
    pub trial: Trial,
    pub rng: Random,
    /// The evaluations of one long climb.
    pub unit: usize,
}

impl Shrinker {
    /// The case with one slot at another value.
    pub fn with_number(&self, at: &Found, slot: usize, value: f64) -> Option<Found> {
        let case = Draft::edit(&self.trial.space, &at.case, |draft| draft.fix(slot, value))?;
        self.trial.attempt(case)
    }

    /// One move of numbers that are neither 0 nor frozen.
    pub fn step(&mut self, climber: &mut Climber, frozen: &[bool], score: impl Fn(&Found) -> f64) {
        let case = climber.propose(&self.trial.space, Freedom::Numbers(frozen), &mut self.rng);
        if let Some(found) = case.and_then(|case| self.trial.attempt(case)) {
            let score = score(&found);
            climber.offer(&self.trial.space, found, score);
        }
    }

    /// Climbs on the margin until it is `enough`, moving only numbers that are neither 0 nor
    /// frozen.
    pub fn widen(
        &mut self,
        found: Found,
        frozen: &[bool],
        steps: usize,
        enough: f64,
        allowed: &dyn Fn(&Found) -> bool,
    ) -> Found {
        let score = |found: &Found| match allowed(found) {
            true => found.margin(),
            false => f64::NEG_INFINITY,
        };
        let mut climber = Climber::new(found.clone(), score(&found));
        for _ in 0..steps {
            if score(&climber.at) >= enough.min(0.5) || !self.trial.goes_on(0) {
                break;
            }
            self.step(&mut climber, frozen, score);
        }
        climber.at
    }
}
