//! The values of a function of a random dataset, with their chances.

use super::counts::{self, Counts};
use super::sketch;
use crate::enclosure::Interval;
use crate::minimax::{Context, View};

/// Up to this many outcomes, an expectation is exact.
pub(super) const EXACT_UP_TO: usize = 20_000;

/// The draws behind a sampled expectation.
pub(super) const DRAWS: usize = 4096;

/// The suprema of one expectation share the budget of this many.
const SUPREMA: f64 = 48.0;

/// What a random experiment can give. Each number that is read from it has a [`Law`](super::Law).
pub struct Outcomes<T> {
    pub(super) listed: Vec<(Interval, T)>,
    /// The dataset of each, where it depends on nothing else.
    pub(super) counts: Vec<Counts>,
    /// The chance of those that are not listed, and what encloses them all.
    pub(super) rest: Interval,
    pub(super) range: Option<T>,
    pub(super) is_sampled: bool,
}

impl<T> Outcomes<T> {
    pub(super) fn complete(listed: Vec<(Interval, T)>) -> Self {
        Self {
            listed,
            counts: Vec::new(),
            rest: Interval::ZERO,
            range: None,
            is_sampled: false,
        }
    }

    /// Adds the chance of others, and what encloses them.
    pub(super) fn with_rest(mut self, rest: Interval, range: impl FnOnce() -> T) -> Self {
        self.rest = rest;
        self.range = (rest != Interval::ZERO).then(range);
        self
    }

    /// Values that are equally likely. They are a sample if there is a range, and else a sketch.
    pub(super) fn drawn(values: Vec<T>, range: Option<T>) -> Self {
        let chance = Interval::ONE / values.len() as f64;
        let listed = values.into_iter().map(|value| (chance, value)).collect();
        Self {
            is_sampled: range.is_some(),
            range,
            ..Self::complete(listed)
        }
    }

    /// Those of an evaluation that has come to a halt.
    pub(super) fn undefined() -> Self {
        Self {
            rest: Interval::ONE,
            ..Self::drawn(Vec::new(), None)
        }
    }

    pub fn values(&self) -> impl Iterator<Item = &T> {
        self.listed
            .iter()
            .map(|(_, value)| value)
            .chain(&self.range)
    }
}

/// The datasets of n samples with their chances, and the chance of those left out. None if there
/// are over `limit`.
pub(super) fn datasets(
    context: &Context,
    n: u32,
    limit: usize,
) -> Option<(Vec<(Counts, Interval)>, Interval)> {
    sketch::datasets(context, n)
        .map(|few| (few, Interval::ZERO))
        .or_else(|| counts::enumerate(context.problem, n, limit))
}

/// A function of a dataset of n samples.
pub fn over_datasets<'a, T>(
    context: &'a Context<'a>,
    n: u32,
    function: impl Fn(&View<'a>) -> T,
) -> Outcomes<T> {
    context.usage_mut().needs.expectation = true;
    let range = || context.coarsely(|| function(&View::any_dataset(context, n)));
    let at = |counts: &Counts| function(&View::dataset(context, counts));
    if context.is_halted() {
        return Outcomes::undefined();
    }
    let outer = context.share.get();
    let outcomes = context
        .trace
        .pause(|| match datasets(context, n, EXACT_UP_TO) {
            Some((datasets, rest)) => {
                // A supremum's width falls as one over its budget, so the best budgets go as the
                // root of the probability.
                let roots = || datasets.iter().map(|(_, chance)| chance.hi().sqrt());
                let unit = roots()
                    .fold(0.0, f64::max)
                    .max(roots().sum::<f64>() / SUPREMA);
                let outcome = |(counts, chance): &(Counts, Interval)| {
                    context.share.set(outer * chance.hi().sqrt() / unit);
                    (*chance, at(counts))
                };
                let mut outcomes = Outcomes::complete(datasets.iter().map(outcome).collect());
                outcomes.counts = datasets.into_iter().map(|(counts, _)| counts).collect();
                outcomes.with_rest(rest, range)
            }
            None => {
                let mut rng = context.sampler();
                let draw = counts::sampler(context.problem, n);
                context.share.set(outer * SUPREMA / DRAWS as f64);
                let range = range();
                let values = (0..DRAWS).map(|_| at(&draw(&mut rng)));
                Outcomes::drawn(values.collect(), Some(range))
            }
        });
    context.share.set(outer);
    outcomes
}
