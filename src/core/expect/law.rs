//! The distribution of a random number, and the means that it gives.

use super::counts::Counts;
use crate::enclosure::{Interval, log_mean_exp};
use crate::minimax::Context;
use std::collections::BTreeMap;

/// Up to this many outcomes, an expectation is exact.
pub(super) const EXACT_UP_TO: usize = 20_000;
/// The draws behind a sampled expectation.
pub const DRAWS: usize = 4096;
/// Above ln(4/δ) for δ = 1e-18, the chance that one end of one sampled enclosure is wrong. It is
/// the better of two bounds.
const LOG_CONFIDENCE: f64 = 42.84;
/// One draw in this many only sets the level at which the others are cut off.
const PILOT: usize = 16;

/// The distribution of a number that depends on a random dataset, or on an algorithm's draws too.
///
/// It is exact up to 20,000 outcomes, with far tails bounded and not dropped. Past that it is
/// sampled: each enclosure is then wrong with a chance below 2e-18, and the result is marked as
/// sampled.
pub struct Law<'a> {
    context: &'a Context<'a>,
    /// Probabilities and values.
    outcomes: Vec<(Interval, Interval)>,
    /// The dataset of each outcome, where the outcome depends on nothing else.
    pub(super) counts: Vec<Counts>,
    /// The probability of the outcomes that are not listed.
    rest: Interval,
    /// Holds every value, listed or not.
    range: Interval,
    sampled: bool,
}

impl<'a> Law<'a> {
    pub(super) fn exact(
        context: &'a Context<'a>,
        outcomes: Vec<(Interval, Interval)>,
        rest: Interval,
        range: impl FnOnce() -> Interval,
    ) -> Self {
        let listed = || {
            outcomes
                .iter()
                .map(|(_, value)| *value)
                .reduce(Interval::hull)
        };
        let range = if rest == Interval::ZERO {
            listed().unwrap_or(Interval::UNDEFINED)
        } else {
            range()
        };
        Self {
            context,
            outcomes,
            counts: Vec::new(),
            rest,
            range,
            sampled: false,
        }
    }

    pub(super) fn sampled(
        context: &'a Context<'a>,
        values: impl ExactSizeIterator<Item = Interval>,
        range: Interval,
    ) -> Self {
        let chance = Interval::ONE / values.len() as f64;
        let outcomes = values.map(|value| (chance, value)).collect();
        Self {
            context,
            outcomes,
            counts: Vec::new(),
            rest: Interval::ONE,
            range,
            sampled: true,
        }
    }

    /// The expectation.
    pub fn mean(&self) -> Interval {
        self.mean_of(|value| value)
    }

    /// The expectation of a function of the number.
    pub fn mean_of(&self, function: impl Fn(Interval) -> Interval) -> Interval {
        if self.sampled {
            return self
                .confidence_interval(&function)
                .meet(function(self.range));
        }
        let listed: Interval = self
            .outcomes
            .iter()
            .map(|&(chance, value)| chance * function(value))
            .sum();
        let tails = if self.rest == Interval::ZERO {
            self.rest
        } else {
            self.rest * function(self.range)
        };
        self.context
            .update_usage(|usage| usage.events.missed_goal |= tails.radius() > listed.radius());
        listed + tails
    }

    /// The mean of a sampled law, with high confidence.
    ///
    /// A number that is bounded below is at least its minimum with any level, and that has a range.
    /// So the lower end needs no upper bound on the number, and is not spoilt by a poor one. The
    /// level comes from draws that are used for nothing else in that bound.
    pub(super) fn confidence_interval(&self, function: impl Fn(Interval) -> Interval) -> Interval {
        let values: Vec<_> = self
            .outcomes
            .iter()
            .map(|(_, value)| function(*value))
            .collect();
        let range = function(self.range);
        let whole = bernstein(&values, range);
        let (pilot, rest) = values.split_at(values.len() / PILOT);
        let level = pilot
            .iter()
            .map(|value| value.hi())
            .fold(range.lo(), f64::max);
        let cut: Vec<_> = rest.iter().map(|value| value.min(level)).collect();
        let lower = bernstein(&cut, Interval::new(range.lo(), level)).lo();
        if lower > whole.lo() {
            Interval::new(lower, whole.hi().max(lower))
        } else {
            whole
        }
    }

    /// The probability that the number is `t` or more away from its mean.
    pub fn tail(&self, t: impl Into<Interval>) -> Interval {
        let mean = self.mean();
        let t = t.into();
        self.mean_of(|value| {
            let excess = (value - mean).abs() - t;
            let indicator =
                Interval::new(f64::from(excess.lo() >= 0.0), f64::from(excess.hi() >= 0.0));
            if excess.is_defined() {
                indicator
            } else {
                excess
            }
        })
    }

    /// log E exp(s·number), computed so that it does not overflow.
    pub fn log_mgf(&self, s: impl Into<Interval>) -> Interval {
        let s = s.into();
        if !self.sampled {
            let unlisted = (self.rest != Interval::ZERO).then_some((self.rest, self.range));
            let outcomes = self.outcomes.iter().copied().chain(unlisted);
            return log_mean_exp(
                &outcomes
                    .map(|(chance, value)| (chance, s * value))
                    .collect::<Vec<_>>(),
            );
        }
        let shift = self
            .outcomes
            .iter()
            .map(|(_, value)| (s * *value).hi())
            .fold(f64::MIN, f64::max);
        let mean = self.mean_of(|value| (s * value - shift).exp());
        let above = (Interval::new(mean.hi(), mean.hi()).ln() + shift).min((s * self.range).hi());
        // Where the mean is not known to be positive, Jensen's inequality gives the lower end.
        if mean.lo() > 0.0 {
            mean.ln() + shift
        } else {
            Interval::new((s * self.mean()).lo(), above.hi())
        }
    }

    /// The most that replacing one sample can change the number: the cᵢ of McDiarmid's inequality.
    ///
    /// Unless every dataset was visited, the upper end is only the width of the number's range.
    pub fn bounded_difference(&self) -> Interval {
        let values: BTreeMap<_, _> = self
            .counts
            .iter()
            .zip(self.outcomes.iter().map(|(_, value)| *value))
            .collect();
        let mut most = Interval::ZERO;
        for (&counts, &value) in &values {
            let swaps = (0..counts.len())
                .filter(|&old| counts[old] > 0)
                .flat_map(|old| (0..old).map(move |new| (old, new)));
            for (old, new) in swaps {
                let mut neighbour = counts.clone();
                neighbour[old] -= 1;
                neighbour[new] += 1;
                most = values
                    .get(&neighbour)
                    .map_or(most, |other| most.max((value - *other).abs()));
            }
        }
        let complete = self.rest == Interval::ZERO && !values.is_empty();
        self.context
            .update_usage(|usage| usage.events.missed_goal |= !complete);
        if complete {
            most
        } else {
            Interval::new(most.lo(), self.range.width().hi())
        }
    }
}

/// The empirical Bernstein bound on the mean behind independent draws (Maurer and Pontil 2009,
/// Theorem 4). Squares about any centre add up to at least those about the mean.
fn bernstein(values: &[Interval], range: Interval) -> Interval {
    let count = values.len() as f64;
    let mean = values.iter().copied().sum::<Interval>() / count;
    let squares: Interval = values
        .iter()
        .map(|value| (*value - mean.mid()).square())
        .sum();
    let spread = (2.0 * squares * LOG_CONFIDENCE / (count * (count - 1.0))).sqrt();
    let margin = spread + 7.0 * range.width() * LOG_CONFIDENCE / (3.0 * (count - 1.0));
    mean + Interval::around(0.0, margin.hi())
}
