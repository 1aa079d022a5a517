//! An algorithm run on random datasets with random draws, and coupled runs on neighbouring
//! datasets.
//!
//! An algorithm sees the data only through the samples it draws, so its output is a function of a
//! word of T atoms. With K atoms, one table of Kᵀ outputs serves every dataset.

use super::algorithm::Algorithm;
use super::counts::{self, Counts, compositions, multisets};
use super::law::{DRAWS, EXACT_UP_TO, Law};
use crate::enclosure::{Interval, Side, Vector};
use crate::minimax::{Context, View};
use rand::{Rng, RngExt};
use std::cell::OnceCell;
use std::collections::BTreeMap;

/// The accuracy goal of an iterate, relative to the largest norm in its set.
const ITERATE_GOAL: f64 = 1e-6;
/// The terms that an exact stability constant may add up.
const EXACT_TERMS: f64 = 4e6;
/// The steps that a sampled stability constant may take.
const SAMPLED_STEPS: f64 = 4e6;
/// The coupled runs on each pair of datasets, when they are sampled.
const COUPLED_DRAWS: usize = 1024;

type Output = (Vector, Vector);

/// An [`Algorithm`] that starts from one point and makes T uniform draws from a dataset of n
/// samples.
///
/// Results are exact for small n and T, and sampled with confidence bounds beyond. The upper end of
/// a stability constant covers **all** neighbouring datasets on the atoms, and is never a maximum
/// over a sample of them.
pub struct Runs<'a> {
    context: &'a Context<'a>,
    algorithm: Box<dyn Algorithm + 'a>,
    /// The atoms that can be drawn. They are the letters of a word.
    atoms: Vec<View<'a>>,
    start: Output,
    draws: u32,
    n: u32,
    table: OnceCell<Vec<Output>>,
}

/// The letters of word number `index` over an alphabet of `size`.
fn letters(mut index: usize, size: usize, length: u32) -> impl Iterator<Item = usize> {
    (0..length).map(move |_| {
        let letter = index % size;
        index /= size;
        letter
    })
}

fn dataset(counts: &[u32]) -> Vec<usize> {
    counts
        .iter()
        .enumerate()
        .flat_map(|(atom, &count)| std::iter::repeat_n(atom, count as usize))
        .collect()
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
        let atoms = context
            .problem
            .support()
            .map(|index| View::atom(context, index))
            .collect();
        Self {
            context,
            algorithm: Box::new(algorithm),
            atoms,
            start,
            draws,
            n,
            table: OnceCell::new(),
        }
    }

    /// The size n of the dataset.
    pub fn n(&self) -> Interval {
        f64::from(self.n).into()
    }

    /// The number T of index draws.
    pub fn draws(&self) -> Interval {
        f64::from(self.draws).into()
    }

    fn run(&self, word: impl Iterator<Item = usize>) -> Output {
        let samples: Vec<_> = word.map(|atom| &self.atoms[atom]).collect();
        let (x, y) = self
            .algorithm
            .run(&samples, self.start.0.clone(), self.start.1.clone());
        for (side, point) in [(Side::X, &x), (Side::Y, &y)] {
            self.context.admits(side, point);
            let met = point.radius()
                <= ITERATE_GOAL * self.context.problem.extent(side).max_norm + 1e-200;
            self.context.update_usage(|usage| usage.missed_goal |= !met);
        }
        (x, y)
    }

    /// The output on a dataset, given the indices drawn.
    pub(super) fn output(&self, dataset: &[usize], indices: &[usize]) -> Output {
        self.run(indices.iter().map(|&index| dataset[index]))
    }

    fn indices(&self, rng: &mut impl Rng) -> Vec<usize> {
        (0..self.draws)
            .map(|_| rng.random_range(0..self.n) as usize)
            .collect()
    }

    /// How often a dataset holds each letter.
    fn letter_counts(&self, counts: &[u32]) -> Counts {
        self.context
            .problem
            .support()
            .map(|atom| counts[atom])
            .collect()
    }

    fn words(&self) -> f64 {
        (self.atoms.len() as f64).powi(self.draws as i32)
    }

    fn table(&self) -> &[Output] {
        let run = |index| self.run(letters(index, self.atoms.len(), self.draws));
        self.table
            .get_or_init(|| (0..self.words() as usize).map(run).collect())
    }

    /// Encloses every output.
    fn anywhere(&self) -> Output {
        [Side::X, Side::Y]
            .map(|side| self.context.problem.set(side).hull().known_in(side))
            .into()
    }

    /// The chance count/n of drawing a sample of some kind.
    fn chance(&self, count: u32) -> Interval {
        Interval::from(f64::from(count)) / f64::from(self.n)
    }

    /// The law of a function of the dataset S and of the output A_x(S), over datasets and draws.
    pub fn law(&self, function: impl Fn(&View<'a>, &Vector) -> Interval) -> Law<'a> {
        let context = self.context;
        let range = || {
            context.coarsely(|| function(&View::any_dataset(context, self.n), &self.anywhere().0))
        };
        if context.is_halted() {
            return Law::exact(context, Vec::new(), Interval::ONE, || Interval::UNDEFINED);
        }
        context.trace.pause(|| {
            let Some((datasets, rest)) = counts::enumerate(
                context.problem,
                self.n,
                (EXACT_UP_TO as f64 / self.words()) as usize,
            ) else {
                let mut rng = context.sampler();
                let draw = counts::sampler(context.problem, self.n);
                let values = (0..DRAWS).map(|_| {
                    let counts = draw(&mut rng);
                    let (z, _) = self.output(
                        &dataset(&self.letter_counts(&counts)),
                        &self.indices(&mut rng),
                    );
                    function(&View::dataset(context, &counts), &z)
                });
                return Law::sampled(context, values, range());
            };
            let mut outcomes = Vec::new();
            for (counts, chance) in datasets {
                let S = View::dataset(context, &counts);
                let counts = self.letter_counts(&counts);
                for (index, (z, _)) in self.table().iter().enumerate() {
                    let word = letters(index, counts.len(), self.draws);
                    let chance =
                        word.fold(chance, |chance, atom| chance * self.chance(counts[atom]));
                    if chance != Interval::ZERO {
                        outcomes.push((chance, function(&S, z)));
                    }
                }
            }
            Law::exact(context, outcomes, rest, range)
        })
    }

    /// The supremum over neighbouring datasets of E‖φ(x, y) − φ(x′, y′)‖ᵖ, where the two runs share
    /// their draws, (x, y) and (x′, y′) are their outputs, φ is `feature` and p is `power`.
    pub fn moment(&self, power: u32, feature: impl Fn(&Vector, &Vector) -> Vector) -> Interval {
        let atoms = self.atoms.len();
        let pairs = (atoms * (atoms - 1) / 2) as f64;
        let shared = multisets(self.n as usize - 1, atoms);
        let terms = ((atoms + 1) as f64).powi(self.draws as i32)
            + shared * multisets(self.draws as usize - 1, atoms + 1);
        let gap = |a: &Vector, b: &Vector| a.dist(b).pow(f64::from(power));
        self.context.trace.pause(|| {
            if self.context.is_halted() {
                Interval::UNDEFINED
            } else if atoms == 1 {
                // The feature is still computed, for the hypotheses that it brings.
                0.0 * feature(&self.start.0, &self.start.1).norm()
            } else if pairs * terms <= EXACT_TERMS {
                self.exact_moment(&feature, &gap)
            } else {
                self.sampled_moment(&feature, &gap, pairs * shared)
            }
        })
    }

    fn pairs(&self) -> impl Iterator<Item = (usize, usize)> + Clone + use<> {
        (0..self.atoms.len()).flat_map(|b| (0..b).map(move |a| (a, b)))
    }

    /// The letter K stands for the sample that differs. A word's chance depends only on how often
    /// each letter occurs, so the moment is a polynomial in the counts of the shared samples.
    fn exact_moment(
        &self,
        feature: &dyn Fn(&Vector, &Vector) -> Vector,
        gap: &dyn Fn(&Vector, &Vector) -> Interval,
    ) -> Interval {
        let features: Vec<_> = self.table().iter().map(|(x, y)| feature(x, y)).collect();
        let star = self.atoms.len();
        let mut most = Interval::ZERO;
        for (a, b) in self.pairs() {
            let mut polynomial = BTreeMap::<Counts, Interval>::new();
            for index in 0..(star + 1).pow(self.draws) {
                let mut degrees = Counts::from_elem(0, star + 1);
                let mut places = [0, 0];
                let mut unit = 1;
                for letter in letters(index, star + 1, self.draws) {
                    degrees[letter] += 1;
                    places[0] += unit * if letter == star { a } else { letter };
                    places[1] += unit * if letter == star { b } else { letter };
                    unit *= star;
                }
                if degrees[star] > 0 {
                    let coefficient = polynomial.entry(degrees).or_insert(Interval::ZERO);
                    *coefficient = *coefficient + gap(&features[places[0]], &features[places[1]]);
                }
            }
            for shared in compositions(self.n - 1, star) {
                let chances: Vec<_> = shared
                    .iter()
                    .chain(&[1])
                    .map(|&count| self.chance(count))
                    .collect();
                let term = |(degrees, coefficient): (&Counts, &Interval)| {
                    let factors = degrees.iter().zip(&chances).flat_map(|(&degree, &chance)| {
                        std::iter::repeat_n(chance, degree as usize)
                    });
                    factors.fold(*coefficient, |product, chance| product * chance)
                };
                most = most.max(polynomial.iter().map(term).sum::<Interval>());
            }
        }
        most
    }

    /// The runs agree unless index 0, where the datasets differ, is drawn. So one draw is forced to
    /// be 0, which makes a sequence with k zeros k·n/T times as likely, and the gap is weighted
    /// back.
    fn sampled_moment(
        &self,
        feature: &dyn Fn(&Vector, &Vector) -> Vector,
        gap: &dyn Fn(&Vector, &Vector) -> Interval,
        neighbours: f64,
    ) -> Interval {
        let (x, y) = self.anywhere();
        let anywhere = self.context.coarsely(|| feature(&x, &y));
        let range = Interval::new(0.0, gap(&anywhere, &anywhere).hi());
        let rate = self.chance(self.draws);
        let affordable =
            (SAMPLED_STEPS / (2 * COUPLED_DRAWS * self.draws as usize) as f64).max(1.0);
        let visited = if neighbours <= affordable {
            neighbours
        } else {
            affordable.min(4.0)
        };
        let all = compositions(self.n - 1, self.atoms.len())
            .flat_map(|shared| self.pairs().map(move |pair| (shared.clone(), pair)));
        let mut rng = self.context.sampler();
        let mut most = Interval::ZERO;
        for (shared, (a, b)) in all.take(visited.round() as usize) {
            let [S, S2] = [a, b].map(|first| [vec![first], dataset(&shared)].concat());
            let values = (0..COUPLED_DRAWS).map(|_| {
                let mut indices = self.indices(&mut rng);
                indices[rng.random_range(0..self.draws) as usize] = 0;
                let [one, other] = [&S, &S2]
                    .map(|dataset| self.output(dataset, &indices))
                    .map(|(x, y)| feature(&x, &y));
                gap(&one, &other) / indices.iter().filter(|index| **index == 0).count() as f64
            });
            most = most.max(
                rate * Law::sampled(self.context, values, range).confidence_interval(|gap| gap),
            );
        }
        // A maximum over some of the datasets is no upper bound, which leaves the range. T/n times
        // the range would be one too, but that is (114) itself, and no claim may be enclosed by its
        // own argument.
        Interval::new(
            most.lo(),
            if neighbours <= affordable {
                most.min(range).hi()
            } else {
                range.hi()
            },
        )
    }

    /// The greatest of a moment over the atoms ξ.
    fn worst_atom(
        &self,
        power: u32,
        feature: impl Fn(&View, &Vector, &Vector) -> Vector,
    ) -> Interval {
        self.atoms
            .iter()
            .map(|f| self.moment(power, |x, y| feature(f, x, y)))
            .fold(Interval::ZERO, Interval::max)
    }

    /// The least δ of Definition 4.1 for `power` 2: the root mean square change of ∇f(z, y*(z); ξ).
    /// For `power` 1 it is the first moment.
    pub fn primal_stability(&self, power: u32) -> Interval {
        let F = View::population(self.context);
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
