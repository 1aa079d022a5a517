//! Relations between enclosures, and the four verdicts. No tolerance makes or hides a violation.

use crate::enclosure::Interval;
use crate::minimax::NARROW;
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
    /// They overlap narrowly, and every solve met its accuracy goal: equality, as far as can be
    /// told.
    Tight,
    /// They overlap widely or for another reason, or a side is undefined.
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
pub struct Link {
    /// Counts from 1. The instances of a "for all" share their number.
    pub number: usize,
    pub lhs: Interval,
    pub rhs: Interval,
    /// The terms that the two sides add up, where they are known. A search measures lhs − rhs
    /// against each.
    pub terms: Vec<Interval>,
    /// What else is known of the sign of lhs − rhs, where the sides overlap.
    pub sharper: Option<Excess>,
    /// Whether a blurred evaluation has shown that the overlap is narrow for the quantities behind
    /// it.
    pub is_resolved: bool,
    /// False on a case where it is open what the claim says.
    pub can_refute: bool,
    /// A bound on lhs that holds for a plain reason. Where rhs is above it, the link cannot fail.
    pub trivial: Option<Interval>,
}

/// A number with the sign of lhs − rhs, and the size of what it is the difference of.
#[derive(Clone, Copy, Debug)]
pub struct Excess {
    pub value: Interval,
    pub size: f64,
}

impl Excess {
    pub fn between(lhs: Interval, rhs: Interval) -> Self {
        Self {
            value: lhs - rhs,
            size: lhs.hull(rhs).abs().hi(),
        }
    }

    pub fn width(self) -> f64 {
        self.value.hi() - self.value.lo()
    }
}

impl Link {
    pub fn new(lhs: Interval, rhs: Interval) -> Self {
        Self {
            number: 1,
            lhs,
            rhs,
            terms: Vec::new(),
            sharper: None,
            is_resolved: false,
            can_refute: true,
            trivial: None,
        }
    }

    /// Whether the sides alone leave the verdict open.
    pub fn overlaps(&self) -> bool {
        !(self.lhs.lo() > self.rhs.hi() || self.lhs.hi() <= self.rhs.lo())
    }

    pub fn excess(&self) -> Excess {
        self.sharper
            .unwrap_or_else(|| Excess::between(self.lhs, self.rhs))
    }

    /// `accurate` says whether an overlap can only come from rounding and from solves that met
    /// their goals.
    pub fn verdict(&self, accurate: bool) -> Verdict {
        let violated = if self.can_refute {
            Verdict::Violated
        } else {
            Verdict::Undecided
        };
        if self.lhs.hi() <= self.rhs.lo() {
            return Verdict::Holds;
        }
        if self.lhs.lo() > self.rhs.hi() {
            return violated;
        }
        let excess = self.excess();
        let is_narrow = excess.value.is_finite()
            && (self.is_resolved || excess.width() <= NARROW * excess.size);
        if excess.value.lo() > 0.0 {
            violated
        } else if excess.value.hi() < 0.0 {
            Verdict::Holds
        } else if excess.value == Interval::ZERO || (accurate && is_narrow) {
            Verdict::Tight
        } else {
            Verdict::Undecided
        }
    }

    /// Whether lhs is certainly below rhs, and not equal to it.
    pub fn has_room(&self) -> bool {
        self.excess().value.hi() < 0.0
    }

    /// lhs.lo/rhs.hi rounded down, where rhs is certainly positive.
    pub fn ratio(&self) -> Option<f64> {
        let ratio = (Interval::from(self.lhs.lo()) / self.rhs.hi()).lo();
        (self.can_refute && self.rhs.lo() > 0.0 && ratio.is_finite()).then_some(ratio)
    }

    /// By how much lhs is above rhs, as a share of the larger side.
    pub fn margin(&self) -> f64 {
        match self.sharper {
            _ if !self.can_refute => f64::NEG_INFINITY,
            Some(Excess { value, size }) if value.lo() > 0.0 => value.lo() / size.max(value.hi()),
            _ => (self.lhs.lo() - self.rhs.hi()) / self.lhs.abs().hi().max(self.rhs.abs().hi()),
        }
    }
}

/// What a claim states of one case: one inequality, or several links.
#[derive(Clone, Debug)]
#[must_use]
pub struct Relation {
    #[doc(hidden)]
    pub links: SmallVec<[Link; 1]>,
}

impl Interval {
    /// The relation self ≤ bound.
    pub fn at_most(self, bound: impl Into<Self>) -> Relation {
        Relation {
            links: smallvec![Link::new(self, bound.into())],
        }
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
        for mut link in other.links {
            link.number += count;
            self.links.push(link);
        }
        self
    }

    /// One relation for each item, such as each atom. They count as the same links.
    pub fn all(instances: impl IntoIterator<Item = Self>) -> Self {
        let links = instances.into_iter().flat_map(|it| it.links).collect();
        Self { links }
    }

    /// Says that lhs is at most this for a plain reason. A run then seeks out, and counts, the
    /// cases where rhs is less.
    #[doc(hidden)]
    pub fn trivially_at_most(mut self, bound: Interval) -> Self {
        for link in self.links.iter_mut() {
            link.trivial = Some(bound);
        }
        self
    }

    #[doc(hidden)]
    pub fn count(&self) -> usize {
        self.links.iter().map(|link| link.number).max().unwrap_or(0)
    }
}
