//! The one shrinker, for proptest, quickcheck, the search and loaded files.
//!
//! It first widens the violation, then removes what it can, then shortens the numbers. A step that costs too much
//! of the violation is followed by a short climb to win it back, so the result is never marginal.

use super::search::Climber;
use super::trial::{Found, Stream, Trial};
use crate::case::{Case, Freedom, Random, complexity};

/// A violation by this share of the larger side is plain to see. A smaller one may shrink to a quarter.
const PLAIN: f64 = 0.08;

pub(super) struct Shrinker {
    pub trial: Trial,
    pub rng: Random,
    /// The evaluations of one long climb.
    pub unit: usize,
}

impl Trial {
    /// Ever simpler cases that violate the claim, from the given one to the simplest found.
    pub fn shrink(&self, found: &Found) -> Vec<Case> {
        let original = found.evaluation.with_values(&found.case);
        let mut trial = self.at_effort(found.evaluation.effort);
        trial.claim = trial.claim.link(found.evaluation.worst().number);
        // Sampled evaluations are too slow, and too blunt, to climb on.
        let unit =
            if found.evaluation.marks.sampled { 0 } else { self.space.default_budgets().1.min(10_000) / 10 + 100 };
        let mut shrinker = Shrinker { rng: self.random(Stream::Shrink, u64::MAX), trial, unit };
        let start =
            self.space.adopt(&found.evaluation.with_places(&found.case)).and_then(|case| shrinker.trial.attempt(case));
        let path = start.filter(Found::is_violated).map_or_else(Vec::new, |start| shrinker.run(start));
        [original].into_iter().chain(path.iter().map(|found| found.evaluation.with_values(&found.case))).collect()
    }
}

impl Shrinker {
    fn run(&mut self, start: Found) -> Vec<Found> {
        let own = self.widen(start, &[], self.unit, f64::INFINITY, &|_| true);
        // A fresh search among small cases may find a far plainer violation than the one that was met first.
        let fresh = self.trial.search(Stream::Shrink, 10 * self.unit, false).best.filter(Found::is_violated);
        let floor = (fresh.iter().map(Found::margin).fold(own.margin(), f64::max) / 4.0).min(PLAIN);
        let mut paths: Vec<_> = [Some(own), fresh]
            .into_iter()
            .flatten()
            .filter(|found| found.margin() >= floor)
            .map(|found| self.simplify(found, floor))
            .collect();
        paths.sort_by_key(|path| path.last().map(|found| complexity(&self.trial.space, &found.case)));
        let mut path = paths.into_iter().next().unwrap_or_default();
        let tidied = path.last().map(|last| self.tidy(last, floor));
        path.extend(tidied);
        path
    }

    /// Climbs on the margin until it is `enough`, moving only numbers that are neither 0 nor frozen.
    pub fn widen(
        &mut self,
        found: Found,
        frozen: &[bool],
        steps: usize,
        enough: f64,
        allowed: &dyn Fn(&Found) -> bool,
    ) -> Found {
        let score = |found: &Found| if allowed(found) { found.margin() } else { f64::NEG_INFINITY };
        let mut climber = Climber::new(found.clone(), score(&found));
        for _ in 0..steps {
            if score(&climber.at) >= enough.min(0.5) || !self.trial.goes_on(0) {
                break;
            }
            climber.step(&self.trial, Freedom::Numbers(frozen), &mut self.rng, score);
        }
        climber.at
    }

    /// Takes simpler cases for as long as one keeps the margin, as it is or after a climb.
    fn simplify(&mut self, start: Found, floor: f64) -> Vec<Found> {
        let (space, mut path) = (self.trial.space.clone(), vec![start]);
        let mut left = 30 * self.unit + 100;
        while let Some(current) = path.last().filter(|_| self.trial.goes_on(0)) {
            let mut short = Vec::new();
            let mut next = None;
            for candidate in space.simpler(&current.case).take(left).filter_map(|case| self.trial.attempt(case)) {
                left -= 1;
                if candidate.margin() >= floor && candidate.is_violated() {
                    next = Some(candidate);
                    break;
                }
                short.push(candidate);
            }
            // A case with nothing left on its left side is past repair.
            short.retain(|found| found.margin() > -0.999);
            let steps = self.unit / 4;
            for candidate in short.into_iter().take(if next.is_none() { 24 } else { 0 }) {
                let Some(rest) = left.checked_sub(steps) else { break };
                left = rest;
                let repaired = self.widen(candidate, &[], steps, 2.0 * floor, &|_| true);
                if repaired.margin() >= floor && complexity(&space, &repaired.case) < complexity(&space, &current.case)
                {
                    next = Some(repaired);
                    break;
                }
            }
            let Some(next) = next else { break };
            path.push(next);
        }
        path
    }
}
