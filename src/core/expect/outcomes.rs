//! The values of a function of a random dataset, with their chances.

use super::counts::{self, Counts};
use super::law::{DRAWS, EXACT_UP_TO, Law};
use super::sketch;
use crate::enclosure::Interval;
use crate::minimax::{Context, View};

/// The suprema of one expectation share the budget of this many.
const SUPREMA: f64 = 48.0;

/// What a random experiment can give. Each number that is read from it has a [`Law`].
pub struct Outcomes<T> {
    listed: Vec<(Interval, T)>,
    /// The dataset of each, where it depends on nothing else.
    counts: Vec<Counts>,
    /// The chance of those that are not listed, and what encloses them all.
    rest: Interval,
    range: Option<T>,
    is_sampled: bool,
}

impl<T> Outcomes<T> {
    pub(super) fn exact(
        listed: Vec<(Interval, T)>,
        rest: Interval,
        range: impl FnOnce() -> T,
    ) -> Self {
        Self {
            listed,
            counts: Vec::new(),
            rest,
            range: (rest != Interval::ZERO).then(range),
            is_sampled: false,
        }
    }

    /// Values that are equally likely. They are a sample if there is a range, and else a sketch.
    pub(super) fn drawn(values: Vec<T>, range: Option<T>) -> Self {
        let chance = Interval::ONE / values.len() as f64;
        Self {
            listed: values.into_iter().map(|value| (chance, value)).collect(),
            counts: Vec::new(),
            rest: Interval::ZERO,
            is_sampled: range.is_some(),
            range,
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

    pub fn law<'a>(&self, context: &'a Context<'a>, read: impl Fn(&T) -> Interval) -> Law<'a> {
        let range = || self.range.as_ref().map_or(Interval::UNDEFINED, &read);
        if self.is_sampled {
            return Law::sampled(context, self.listed.iter().map(|it| read(&it.1)), range());
        }
        let listed = self
            .listed
            .iter()
            .map(|(chance, value)| (*chance, read(value)));
        Law::exact(context, listed.collect(), self.rest, range)
    }
}

impl Outcomes<Interval> {
    pub fn into_law<'a>(self, context: &'a Context<'a>) -> Law<'a> {
        let mut law = self.law(context, |value| *value);
        law.counts = self.counts;
        law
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
    context.update_usage(|usage| usage.needs.expectation = true);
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
                let outcomes = Outcomes::exact(datasets.iter().map(outcome).collect(), rest, range);
                Outcomes {
                    counts: datasets.into_iter().map(|(counts, _)| counts).collect(),
                    ..outcomes
                }
            }
            None => {
                let mut rng = context.sampler();
                let draw = counts::sampler(context.problem, n);
                context.share.set(outer * SUPREMA / DRAWS as f64);
                let range = range();
                Outcomes::drawn(
                    (0..DRAWS).map(|_| at(&draw(&mut rng))).collect(),
                    Some(range),
                )
            }
        });
    context.share.set(outer);
    outcomes
}
