//! The distribution of a random number, and the means that it gives.

use super::outcomes::Outcomes;
use crate::enclosure::{Interval, log_mean_exp};
use crate::minimax::Context;
use std::collections::BTreeMap;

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
    outcomes: Outcomes<Interval>,
    /// Holds every value, listed or not.
    range: Interval,
}

impl<T> Outcomes<T> {
    /// That of a number that is read from each outcome.
    pub fn law<'a>(&self, context: &'a Context<'a>, read: impl Fn(&T) -> Interval) -> Law<'a> {
        let listed = self.listed.iter().map(|it| (it.0, read(&it.1))).collect();
        let range = self.range.as_ref().map(read);
        let outcomes = Outcomes {
            listed,
            range,
            counts: Vec::new(),
            rest: self.rest,
            is_sampled: self.is_sampled,
        };
        outcomes.into_law(context)
    }
}

impl Outcomes<Interval> {
    pub fn into_law<'a>(self, context: &'a Context<'a>) -> Law<'a> {
        let listed = || self.values().copied().reduce(Interval::hull);
        Law {
            context,
            range: self.range.or_else(listed).unwrap_or(Interval::UNDEFINED),
            outcomes: self,
        }
    }
}

impl Law<'_> {
    fn values(&self) -> impl Iterator<Item = Interval> {
        self.outcomes.listed.iter().map(|it| it.1)
    }

    /// The expectation.
    pub fn mean(&self) -> Interval {
        self.mean_of(|value| value)
    }

    /// The expectation of a function of the number.
    pub fn mean_of(&self, function: impl Fn(Interval) -> Interval) -> Interval {
        let Outcomes { listed, rest, .. } = &self.outcomes;
        if self.outcomes.is_sampled {
            return self
                .confidence_interval(&function)
                .meet(function(self.range));
        }
        let listed: Interval = listed.iter().map(|it| it.0 * function(it.1)).sum();
        if *rest == Interval::ZERO {
            return listed;
        }
        let tails = *rest * function(self.range);
        self.context.usage_mut().events.missed_goal |= tails.radius() > listed.radius();
        listed + tails
    }

    /// The mean of a sampled law, with high confidence.
    ///
    /// A number that is bounded below is at least its minimum with any level, and that has a range.
    /// So the lower end needs no upper bound on the number, and is not spoilt by a poor one. The
    /// level comes from draws that are used for nothing else in that bound.
    pub(super) fn confidence_interval(&self, function: impl Fn(Interval) -> Interval) -> Interval {
        let values: Vec<_> = self.values().map(&function).collect();
        let range = function(self.range);
        let whole = bernstein(&values, range);
        let (pilot, rest) = values.split_at(values.len() / PILOT);
        let level = pilot
            .iter()
            .map(|value| value.lo())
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
        let Outcomes { listed, rest, .. } = &self.outcomes;
        if !self.outcomes.is_sampled {
            let unlisted = (*rest != Interval::ZERO).then_some((*rest, self.range));
            let outcomes = listed.iter().copied().chain(unlisted);
            return log_mean_exp(&Vec::from_iter(outcomes.map(|it| (it.0, s * it.1))));
        }
        let exponents = self.values().map(|value| (s * value).hi());
        let shift = exponents.fold(f64::MIN, f64::max);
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
        let values = BTreeMap::from_iter(self.outcomes.counts.iter().zip(self.values()));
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
        let complete = self.outcomes.rest == Interval::ZERO && !values.is_empty();
        self.context.usage_mut().events.missed_goal |= !complete;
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
