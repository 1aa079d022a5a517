//! An algorithm run on random datasets with random draws, and coupled runs on neighbouring
//! datasets.

use super::algorithm::Algorithm;
use super::counts::{self, Counts};
use super::coupling::{Coupling, Deviations};
use super::law::{DRAWS, EXACT_UP_TO, Law, datasets};
use super::outputs::{Output, Outputs, letter_at, letters};
use super::sketch::fixed_draws;
use crate::enclosure::{Interval, Vector};
use crate::minimax::{Context, View};
use rand::Rng;
use std::cell::OnceCell;

/// With more words than this, a search sketches a law from a few random runs.
const SKETCH_WORDS: f64 = 32.0;
const SKETCH_RUNS: usize = 12;

/// An [`Algorithm`] that starts from one point and makes T uniform draws from a dataset of n
/// samples.
///
/// Results are exact for small n and T, and sampled with confidence bounds beyond. The upper end of
/// a stability constant covers **all** neighbouring datasets on the atoms, and is never a maximum
/// over a sample of them.
pub struct Runs<'a> {
    pub(super) outputs: Outputs<'a>,
    deviations: OnceCell<Deviations>,
}

impl<'a> Runs<'a> {
    pub(crate) fn new(
        context: &'a Context<'a>,
        algorithm: impl Algorithm + 'a,
        start: Output,
        draws: u32,
        n: u32,
    ) -> Self {
        context.update_usage(|usage| usage.expectation = true);
        Self {
            outputs: Outputs::new(context, algorithm, start, draws, n),
            deviations: OnceCell::new(),
        }
    }

    /// The size n of the dataset.
    pub fn n(&self) -> Interval {
        f64::from(self.outputs.n).into()
    }

    /// The number T of index draws.
    pub fn draws(&self) -> Interval {
        f64::from(self.outputs.draws).into()
    }

    /// How often a dataset holds each letter.
    fn letter_counts(&self, counts: &[u32]) -> Counts {
        self.outputs
            .context
            .problem
            .support()
            .map(|atom| counts[atom])
            .collect()
    }

    /// The law of a function of the dataset S and of the output A_x(S), over datasets and draws.
    pub fn law(&self, function: impl Fn(&View<'a>, &Vector) -> Interval) -> Law<'a> {
        let Outputs {
            context, draws, n, ..
        } = self.outputs;
        context.update_usage(|usage| usage.law_of_runs = true);
        let range = || {
            context
                .coarsely(|| function(&View::any_dataset(context, n), &self.outputs.anywhere().0))
        };
        if context.is_halted() {
            return Law::exact(context, Vec::new(), Interval::ONE, || Interval::UNDEFINED);
        }
        let words = self.outputs.words();
        context.trace.pause(|| {
            if context.mode.is_sketch && words > SKETCH_WORDS {
                let values = self.sample(SKETCH_RUNS, &mut fixed_draws(context), &function);
                let outcomes = values
                    .into_iter()
                    .map(|value| (Interval::ONE / SKETCH_RUNS as f64, value));
                return Law::exact(context, outcomes.collect(), Interval::ZERO, range);
            }
            let Some((datasets, rest)) =
                datasets(context, n, (EXACT_UP_TO as f64 / words) as usize)
            else {
                let values = self.sample(DRAWS, &mut context.sampler(), &function);
                return Law::sampled(context, values.into_iter(), range());
            };
            let mut outcomes = Vec::new();
            for (counts, chance) in datasets {
                let S = View::dataset(context, &counts);
                let counts = self.letter_counts(&counts);
                for (index, (z, _)) in self.outputs.table().iter().enumerate() {
                    let word = letters(index, counts.len(), draws);
                    let chance = word.fold(chance, |chance, atom| {
                        chance * self.outputs.chance(counts[atom])
                    });
                    if chance != Interval::ZERO {
                        outcomes.push((chance, function(&S, z)));
                    }
                }
            }
            Law::exact(context, outcomes, rest, range)
        })
    }

    /// The function on so many random datasets, each with one run.
    fn sample(
        &self,
        count: usize,
        rng: &mut impl Rng,
        function: impl Fn(&View<'a>, &Vector) -> Interval,
    ) -> Vec<Interval> {
        let Outputs { context, n, .. } = self.outputs;
        let draw = counts::sampler(context.problem, n);
        let value = |_| {
            let counts = draw(rng);
            let of_letters = self.letter_counts(&counts);
            let word = self
                .outputs
                .indices(rng)
                .into_iter()
                .map(|index| letter_at(&of_letters, index));
            function(&View::dataset(context, &counts), &self.outputs.run(word).0)
        };
        (0..count).map(value).collect()
    }

    /// The supremum over neighbouring datasets of E‖φ(x, y) − φ(x′, y′)‖ᵖ, where the two runs share
    /// their draws, (x, y) and (x′, y′) are their outputs, φ is `feature` and p is `power`.
    pub fn moment(&self, power: u32, feature: impl Fn(&Vector, &Vector) -> Vector) -> Interval {
        self.moment_after(0, power, feature)
    }

    /// The same, given that none of the first so many draws is of the sample that differs.
    pub(crate) fn moment_after(
        &self,
        agreed: u32,
        power: u32,
        feature: impl Fn(&Vector, &Vector) -> Vector,
    ) -> Interval {
        let context = self.outputs.context;
        context.update_usage(|usage| usage.stability = true);
        if context.is_halted() {
            return Interval::UNDEFINED;
        }
        let coupling = Coupling {
            outputs: &self.outputs,
            deviations: &self.deviations,
            feature: &feature,
            power,
            agreed,
        };
        context.trace.pause(|| coupling.moment())
    }

    /// The greatest of a moment over the atoms ξ.
    fn worst_atom(
        &self,
        power: u32,
        feature: impl Fn(&View, &Vector, &Vector) -> Vector,
    ) -> Interval {
        self.outputs
            .atoms
            .iter()
            .map(|f| self.moment(power, |x, y| feature(f, x, y)))
            .fold(Interval::ZERO, Interval::max)
    }

    /// The least δ of Definition 4.1 for `power` 2: the root mean square change of ∇f(z, y*(z); ξ).
    /// For `power` 1 it is the first moment.
    pub fn primal_stability(&self, power: u32) -> Interval {
        let F = View::population(self.outputs.context);
        root(
            power,
            self.worst_atom(power, |f, z, _| f.grad(z, &F.y_star(z))),
        )
    }

    /// The least δ of Definition 4.2 for `power` 2: the root mean square change of z = A_x(S). For
    /// `power` 1 it is the first moment.
    pub fn argument_stability(&self, power: u32) -> Interval {
        root(power, self.moment(power, |z, _| z.clone()))
    }

    /// The least δ of Definition D.1 for `power` 2: the root mean square change of ∇ₓf at the
    /// output. For `power` 1 it is the first moment.
    pub fn gradient_stability(&self, power: u32) -> Interval {
        root(power, self.worst_atom(power, |f, x, y| f.grad_x(x, y)))
    }
}

fn root(power: u32, moment: Interval) -> Interval {
    moment.pow(Interval::ONE / f64::from(power))
}
