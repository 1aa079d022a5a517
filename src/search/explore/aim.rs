//! What a climb raises.

use super::trial::Found;
use minimax_check_core::minimax::{Nearness, shortfall};
use minimax_check_core::relation::Link;

/// Every case that meets the hypotheses scores above the first, and every one that bites above the
/// second.
const SKIPPED: f64 = -1e12;
const BLUNT: f64 = -1e6;
/// Above any shortfall.
const CONDITION: f64 = 1e4;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Aim {
    pub link: usize,
    /// With Some(k), lhs − rhs is measured against the kth of the terms that the sides add up. A
    /// large term on both sides would else bring the ratio near 1 on any case.
    pub term: Option<usize>,
    /// Whether to climb first to where the bound is below the trivial one.
    pub must_bite: bool,
}

impl Aim {
    /// The plain ratio of a link.
    pub fn new(link: usize, must_bite: bool) -> Self {
        Self {
            link,
            term: None,
            must_bite,
        }
    }

    /// Above 1 exactly for a violation.
    fn of_link(self, link: &Link) -> f64 {
        let lhs = link.lhs.lo();
        let rhs = link.rhs.hi();
        let squeezed = |ratio: f64| {
            if ratio < 0.0 {
                -libm::log1p(-ratio)
            } else {
                ratio
            }
        };
        let term = self.term.and_then(|k| Some(link.terms.get(k)?.abs().hi()));
        match (term, link.ratio()) {
            (None, Some(ratio)) => squeezed(ratio),
            _ if lhs > rhs => 1.0 + link.margin(),
            (Some(size), _) if size > 0.0 => squeezed(1.0 + (lhs - rhs) / size),
            (None, None) if rhs < 0.0 => rhs / lhs,
            _ => -1000.0 - libm::log1p(rhs - lhs),
        }
    }

    /// A case that misses a hypothesis scores by how near it came.
    pub fn score(self, found: &Found) -> f64 {
        let evaluation = &found.evaluation;
        if evaluation.reason.is_some() {
            let Nearness { passed, shortfall } = evaluation.nearness;
            return SKIPPED + CONDITION * f64::from(passed) - shortfall.min(CONDITION - 1.0);
        }
        let is_blunt = self.must_bite && !evaluation.bites();
        let score = |link: &Link| match link.trivial {
            Some(trivial) if is_blunt => BLUNT - shortfall(link.rhs, trivial),
            _ => self.of_link(link),
        };
        let links = evaluation
            .links
            .iter()
            .filter(|link| link.number == self.link);
        links.map(score).fold(f64::NEG_INFINITY, f64::max)
    }
}
