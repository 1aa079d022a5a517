//! The values of a function of some draws, and perhaps of a random dataset too. Both a claim written
//! as text and [`Runs`](super::Runs) take their means here.

use super::counts::{self, Counts};
use super::outcomes::{DRAWS, EXACT_UP_TO, Outcomes, datasets};
use super::sketch::fixed_draws;
use super::words::{Letter, Pool, Urn, Words};
use crate::enclosure::Interval;
use crate::minimax::{Context, View};
use rand::Rng;

/// With more words than this, a search takes a sketch from a few random runs.
pub const SKETCH_WORDS: usize = 32;
const SKETCH_RUNS: usize = 12;

/// S and its neighbour, if any draw needs them.
type Both<'s, 'a> = Option<[&'s View<'a>; 2]>;

/// Where S and its neighbour come from.
#[derive(Clone, Copy)]
pub enum Datasets<'s, 'a> {
    Given(Both<'s, 'a>),
    /// S has n samples, and its neighbour has one of them replaced by a fresh draw, or is S.
    Random {
        n: u32,
        replaces: bool,
    },
}

/// One outcome.
pub struct Run<'r, 'a> {
    /// Those that are random.
    pub datasets: Option<[&'r View<'a>; 2]>,
    /// None where this stands for all outcomes at once.
    pub word: Option<&'r [Letter]>,
    /// If only the word has changed since the run before, from which place on.
    pub changed: Option<usize>,
}

struct Experiment<'e, 'a, T> {
    context: &'a Context<'a>,
    datasets: Datasets<'e, 'a>,
    pools: &'e [Pool],
    function: &'e dyn Fn(Run<'_, 'a>) -> T,
}

/// Exact up to a limit, then without the unlikely words, and sampled beyond.
pub fn over_draws<'a, T>(
    context: &'a Context<'a>,
    datasets: Datasets<'_, 'a>,
    pools: &[Pool],
    function: &dyn Fn(Run<'_, 'a>) -> T,
) -> Outcomes<T> {
    context.usage_mut().needs.expectation |= matches!(datasets, Datasets::Random { .. });
    context.usage_mut().needs.atoms = true;
    if context.is_halted() {
        return Outcomes::undefined();
    }
    let experiment = Experiment {
        context,
        datasets,
        pools,
        function,
    };
    context.trace.pause(|| experiment.outcomes())
}

impl<'a, T> Experiment<'_, 'a, T> {
    fn outcomes(&self) -> Outcomes<T> {
        let context = self.context;
        if matches!(self.datasets, Datasets::Given(Some([S, _])) if S.is_any_dataset()) {
            return Outcomes::drawn(vec![self.range()], None);
        }
        if context.mode.is_probe {
            return Outcomes::drawn(self.sample(1, &mut fixed_draws(context)), None);
        }
        let is_sketch = context.mode.is_sketch;
        match self.listed(if is_sketch { SKETCH_WORDS } else { EXACT_UP_TO }) {
            _ if context.is_halted() => Outcomes::undefined(),
            Some((listed, rest)) => Outcomes::complete(listed).with_rest(rest, || self.range()),
            None if is_sketch => {
                Outcomes::drawn(self.sample(SKETCH_RUNS, &mut fixed_draws(context)), None)
            }
            None => Outcomes::drawn(
                self.sample(DRAWS, &mut context.sampler()),
                Some(self.range()),
            ),
        }
    }

    fn run(&self, datasets: Both<'_, 'a>, word: Option<&[Letter]>, changed: Option<usize>) -> T {
        (self.function)(Run {
            datasets,
            word,
            changed,
        })
    }

    fn range(&self) -> T {
        let any = match self.datasets {
            Datasets::Random { n, .. } => Some(View::any_dataset(self.context, n)),
            Datasets::Given(_) => None,
        };
        let datasets = any.as_ref().map(|any| [any; 2]);
        self.context.coarsely(|| self.run(datasets, None, None))
    }

    fn words(&self, datasets: Option<[&View; 2]>) -> Words<'_> {
        Words::new(self.context.problem, self.pools, datasets)
    }

    /// The outcomes, and the chance of those left out. None if a dataset has over `limit` words, or
    /// all have too many.
    fn listed(&self, limit: usize) -> Option<(Vec<(Interval, T)>, Interval)> {
        let context = self.context;
        let mut listed = Vec::new();
        let mut list = |words: &Words, floor, datasets: Both<'_, 'a>, weight: Interval| {
            words.visit(floor, &mut |word, changed, chance| {
                listed.push((weight * chance, self.run(datasets, Some(word), changed)));
                context.goes_on()
            })
        };
        let (n, replaces) = match self.datasets {
            Datasets::Random { n, replaces } => (n, replaces),
            Datasets::Given(given) => {
                let words = self.words(given);
                let rest = list(&words, words.floor(limit)?, None, Interval::ONE)?;
                return Some((listed, rest));
            }
        };
        let atoms = context.problem.support().count();
        let words = most_words(self.pools, atoms, n as usize, replaces);
        let neighbours = if replaces { atoms * atoms } else { 1 };
        if words > limit as f64 {
            return None;
        }
        let (all, rest) = datasets(context, n, EXACT_UP_TO / words as usize / neighbours)?;
        for (counts, chance) in all {
            let S = &View::dataset(context, &counts);
            let neighbours = match replaces {
                true => S.over_neighbours(View::clone),
                false => vec![(Interval::ONE, S.clone())],
            };
            for (weight, S2) in &neighbours {
                let both = Some([S, S2]);
                list(&self.words(both), 0.0, both, chance * *weight)?;
            }
        }
        Some((listed, rest))
    }

    /// The function on so many independent runs.
    fn sample(&self, count: usize, rng: &mut impl Rng) -> Vec<T> {
        let context = self.context;
        let run = |words: &Words, datasets: Both<'_, 'a>, rng: &mut dyn Rng| {
            self.run(datasets, Some(&words.draw(&mut &mut *rng)), None)
        };
        let runs = (0..count).take_while(|index| *index == 0 || context.goes_on());
        match self.datasets {
            Datasets::Given(given) => {
                let words = self.words(given);
                runs.map(|_| run(&words, None, rng)).collect()
            }
            Datasets::Random { n, replaces } => {
                let draw = counts::sampler(context.problem, n);
                let population = Urn::population(context.problem);
                let outcome = |_| {
                    let counts = draw(rng);
                    let mut other: Counts = counts.clone();
                    if replaces {
                        other[Urn::datasets([&counts; 2]).draw(rng)[0]] -= 1;
                        other[population.draw(rng)[0]] += 1;
                    }
                    let [S, S2] = [counts, other].map(|it| View::dataset(context, &it));
                    run(&self.words(Some([&S, &S2])), Some([&S, &S2]), rng)
                };
                runs.map(outcome).collect()
            }
        }
    }
}

/// The most words of some draws, with so many atoms and samples.
pub fn most_words(pools: &[Pool], atoms: usize, n: usize, has_neighbour: bool) -> f64 {
    let letters = |pool| match pool {
        Pool::Population => atoms as f64,
        Pool::Dataset => n.min(atoms + usize::from(has_neighbour && atoms > 1)) as f64,
    };
    pools.iter().copied().map(letters).product()
}
