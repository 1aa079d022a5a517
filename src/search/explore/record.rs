//! What a search has found, and how far it has looked.

use super::reach::Reach;
use super::sizes::Sizes;
use super::space::Space;
use super::trial::{Found, Trial};
use super::tuning::search::BETTER;
use minimax_check_core::relation::Verdict;
use std::cmp::Reverse;

type Distance = (usize, Reverse<usize>);

#[derive(Default)]
pub struct Record {
    /// The best case that was evaluated in full, and the best that was only sketched.
    pub best: Option<Found>,
    pub(super) best_sketch: Option<Found>,
    /// The sketch with the largest n and, of those, the least T.
    farthest: Option<(Distance, Found)>,
    /// A long run that violates the claim in floats, and is undecided in full.
    pub suspect: Option<Found>,
    pub evaluations: usize,
    pub reach: Reach,
}

/// A violation comes first, then the ratio, and where there is none, the difference.
fn rank(found: &Found) -> (bool, Option<f64>, f64) {
    let worst = found.evaluation.worst();
    let ratio = match found.is_violated() {
        true => worst.ratio(),
        false => found.evaluation.max_ratio(),
    };
    let excess = (worst.lhs.lo() - worst.rhs.hi()).max(f64::NEG_INFINITY);
    (found.is_violated(), ratio, excess)
}

fn keep_better(best: &mut Option<Found>, found: &Found) {
    let is_better = |best: &Found| match (rank(best), rank(found)) {
        ((false, Some(old), _), (false, Some(new), _)) => new > old + BETTER * old.abs(),
        (old, new) => new > old,
    };
    if best.as_ref().is_none_or(is_better) {
        *best = Some(found.clone());
    }
}

impl Record {
    pub(super) fn offer(&mut self, space: &Space, found: &Found) {
        self.evaluations += 1;
        if found.evaluation.verdict == Verdict::Skipped {
            return;
        }
        self.reach.add(space, found);
        if !found.evaluation.events.is_sketch() {
            return keep_better(&mut self.best, found);
        }
        keep_better(&mut self.best_sketch, found);
        let [_, _, n, steps] = Sizes::of(space, &found.case).0;
        self.keep_farther((n, Reverse(steps)), found);
    }

    /// A case that says nothing of how far the search has looked.
    pub(super) fn keep(&mut self, found: &Found) {
        keep_better(&mut self.best, found);
    }

    fn keep_farther(&mut self, distance: Distance, found: &Found) {
        if self.farthest.as_ref().is_none_or(|it| distance > it.0) {
            self.farthest = Some((distance, found.clone()));
        }
    }

    /// Evaluates a sketch in full.
    pub(super) fn confirm(&mut self, trial: &Trial, sketch: &Found) {
        let Some(found) = trial.in_full(sketch) else {
            return;
        };
        // An estimate of a mean may look violated by chance.
        let events = sketch.evaluation.events;
        let looks_violated = sketch.is_violated() && !events.sketched && events.is_accurate();
        if looks_violated && found.evaluation.verdict == Verdict::Undecided {
            self.suspect.get_or_insert_with(|| sketch.clone());
        }
        self.offer(&trial.space, &found);
    }

    /// A sketch with a larger n than any case that was decided.
    pub(super) fn beyond_reach(&self) -> Option<Found> {
        let ((n, _), found) = self.farthest.as_ref()?;
        (*n > self.reach.decided.0[2]).then(|| found.clone())
    }

    /// Adds the best cases of a search within other limits.
    pub(super) fn take_best(&mut self, space: &Space, other: Self) {
        let evaluations = self.evaluations + other.evaluations;
        for found in other.best.iter().chain(&other.best_sketch) {
            self.offer(space, found);
        }
        self.evaluations = evaluations;
        self.suspect = self.suspect.take().or(other.suspect);
    }

    pub(super) fn merge(&mut self, other: Self) {
        if let Some(found) = &other.best {
            keep_better(&mut self.best, found);
        }
        if let Some(found) = &other.best_sketch {
            keep_better(&mut self.best_sketch, found);
        }
        self.evaluations += other.evaluations;
        self.reach.merge(&other.reach);
        self.suspect = self.suspect.take().or(other.suspect);
        if let Some((distance, found)) = &other.farthest {
            self.keep_farther(*distance, found);
        }
    }

    pub fn is_violated(&self) -> bool {
        self.best.as_ref().is_some_and(Found::is_violated)
    }

    /// The best sketch, if it promises more than any case that was evaluated in full.
    pub(super) fn promising(&self) -> Option<&Found> {
        let sketch = self.best_sketch.as_ref()?;
        (Some(rank(sketch)) > self.best.as_ref().map(rank)).then_some(sketch)
    }

    pub(super) fn largest_ratio(&self) -> Option<f64> {
        let both = self.best.iter().chain(&self.best_sketch);
        both.filter_map(|it| it.evaluation.max_ratio())
            .reduce(f64::max)
    }
}
