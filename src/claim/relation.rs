//! Relations between enclosures, and the four verdicts. No tolerance enters here.

use crate::enclosure::Interval;
use smallvec::{SmallVec, smallvec};

/// What one case says of lhs ≤ rhs. Later verdicts are worse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Verdict {
    /// The case misses a hypothesis, and says nothing.
    Skipped,
    /// All of lhs is at or below all of rhs.
    Holds,
    /// They overlap although every solve met its accuracy goal: equality, as far as can be told.
    Tight,
    /// They overlap for another reason, or a side is undefined.
    Undecided,
    /// All of lhs is above all of rhs.
    Violated,
}

impl std::fmt::Display for Verdict {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(["skipped", "holds", "tight", "undecided", "violated"][*self as usize])
    }
}

/// One inequality lhs ≤ rhs of a relation.
#[derive(Clone, Debug)]
pub(crate) struct Link {
    /// Counts from 1. The instances of a "for all" share their number.
    pub number: usize,
    pub lhs: Interval,
    pub rhs: Interval,
    /// The terms that the two sides add up, where they are known. A search measures lhs − rhs against each.
    pub terms: Vec<Interval>,
}

impl Link {
    /// `accurate` says whether an overlap can only come from rounding and from solves that met their goals.
    pub fn verdict(&self, accurate: bool) -> Verdict {
        if self.lhs.lo() > self.rhs.hi() {
            Verdict::Violated
        } else if self.lhs.hi() <= self.rhs.lo() {
            Verdict::Holds
        } else if accurate && self.lhs.is_finite() && self.rhs.is_finite() {
            Verdict::Tight
        } else {
            Verdict::Undecided
        }
    }

    /// lhs.lo/rhs.hi rounded down, where rhs is certainly positive.
    pub fn ratio(&self) -> Option<f64> {
        let ratio = (Interval::from(self.lhs.lo()) / self.rhs.hi()).lo();
        (self.rhs.lo() > 0.0 && ratio.is_finite()).then_some(ratio)
    }

    /// By how much lhs is above rhs, as a share of the larger side.
    pub fn margin(&self) -> f64 {
        (self.lhs.lo() - self.rhs.hi()) / self.lhs.abs().hi().max(self.rhs.abs().hi())
    }
}

/// What a claim states of one case: one inequality, or several links.
#[derive(Clone, Debug)]
#[must_use]
pub struct Relation {
    pub(crate) links: SmallVec<[Link; 1]>,
}

impl Interval {
    /// The relation self ≤ bound.
    pub fn at_most(self, bound: impl Into<Self>) -> Relation {
        Relation { links: smallvec![Link { number: 1, lhs: self, rhs: bound.into(), terms: Vec::new() }] }
    }

    /// The relation bound ≤ self.
    pub fn at_least(self, bound: impl Into<Self>) -> Relation {
        bound.into().at_most(self)
    }
}

impl Relation {
    /// Both relations, as further links of one chain.
    pub fn and(mut self, other: Self) -> Self {
        let count = self.count();
        self.links.extend(other.links.into_iter().map(|link| Link { number: link.number + count, ..link }));
        self
    }

    /// One relation for each item, such as each atom. They count as the same links.
    pub fn all(instances: impl IntoIterator<Item = Self>) -> Self {
        Self { links: instances.into_iter().flat_map(|relation| relation.links).collect() }
    }

    pub(crate) fn count(&self) -> usize {
        self.links.iter().map(|link| link.number).max().unwrap_or(0)
    }
}
