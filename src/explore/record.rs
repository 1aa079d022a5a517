//! What a search has found, and how far it has looked.

use super::sizes::Sizes;
use super::space::Space;
use super::trial::Found;
use super::tuning::search::{BETTER, RISING};
use crate::claim::Verdict;

/// How far some cases reach. Those of different rounds merge to the same result in any grouping.
#[derive(Clone, Copy, Default)]
pub(crate) struct Reach {
    /// The cases that met the hypotheses, and those of them on which the bound was below a trivial
    /// one.
    pub cases: usize,
    pub biting: usize,
    pub largest: Sizes,
    /// For each size, the largest ratio up to a quarter of its limit, and that above half of it.
    ratios: [[f64; 2]; 4],
}

impl Reach {
    pub fn add(&mut self, space: &Space, found: &Found) {
        let sizes = Sizes::of(space, &found.case);
        self.cases += 1;
        self.biting += usize::from(found.evaluation.bites());
        self.largest = self.largest.max(sizes);
        let ratio = found.evaluation.max_ratio().unwrap_or(0.0);
        for (([small, large], size), limit) in self
            .ratios
            .iter_mut()
            .zip(sizes.0)
            .zip(Sizes::limits(space).0)
        {
            if 4 * size <= limit {
                *small = small.max(ratio);
            } else if 2 * size > limit {
                *large = large.max(ratio);
            }
        }
    }

    pub fn merge(self, other: Self) -> Self {
        Self {
            cases: self.cases + other.cases,
            biting: self.biting + other.biting,
            largest: self.largest.max(other.largest),
            ratios: std::array::from_fn(|k| {
                [0, 1].map(|end| self.ratios[k][end].max(other.ratios[k][end]))
            }),
        }
    }

    /// The sizes with which the ratio still rises, each with its name and the largest value tried.
    pub fn rising(&self) -> impl Iterator<Item = (&'static str, usize)> {
        let rises =
            |&k: &usize| self.ratios[k][0] > 0.0 && self.ratios[k][1] > RISING * self.ratios[k][0];
        (0..4)
            .filter(rises)
            .map(|k| (Sizes::NAMES[k], self.largest.0[k]))
    }
}

#[derive(Default)]
pub(crate) struct Record {
    /// The best case that was evaluated in full, and the best that was only sketched.
    pub best: Option<Found>,
    pub(super) best_sketch: Option<Found>,
    pub evaluations: usize,
    pub reach: Reach,
}

/// A violation comes first, then the ratio, and where there is none, the difference.
fn rank(found: &Found) -> (bool, Option<f64>, f64) {
    let worst = found.evaluation.worst();
    let ratio = if found.is_violated() {
        worst.ratio()
    } else {
        found.evaluation.max_ratio()
    };
    (
        found.is_violated(),
        ratio,
        (worst.lhs.lo() - worst.rhs.hi()).max(f64::NEG_INFINITY),
    )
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
        if found.evaluation.verdict != Verdict::Skipped {
            self.reach.add(space, found);
            keep_better(
                if found.evaluation.usage.sketched {
                    &mut self.best_sketch
                } else {
                    &mut self.best
                },
                found,
            );
        }
    }

    pub(super) fn merge(&mut self, other: Self) {
        other
            .best
            .iter()
            .for_each(|found| keep_better(&mut self.best, found));
        other
            .best_sketch
            .iter()
            .for_each(|found| keep_better(&mut self.best_sketch, found));
        self.evaluations += other.evaluations;
        self.reach = self.reach.merge(other.reach);
    }

    pub fn is_violated(&self) -> bool {
        self.best.as_ref().is_some_and(Found::is_violated)
    }

    /// The best sketch, if it promises more than any case that was evaluated in full.
    pub(super) fn promising(&self) -> Option<&Found> {
        self.best_sketch.as_ref().filter(|sketch| {
            self.best
                .as_ref()
                .is_none_or(|best| rank(sketch) > rank(best))
        })
    }

    pub(super) fn largest_ratio(&self) -> Option<f64> {
        self.best
            .iter()
            .chain(&self.best_sketch)
            .filter_map(|found| found.evaluation.max_ratio())
            .reduce(f64::max)
    }
}
