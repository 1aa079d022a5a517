//! Two runs with the same draws, on datasets that differ in one sample: the supremum over such
//! datasets of E‖φ − φ′‖ᵖ, for a feature φ of the output.

use super::counts::{Counts, compositions, multisets};
use super::outcomes::Outcomes;
use super::outputs::{Output, Outputs, letter_at, letters};
use super::sketch::fixed_draws;
use crate::enclosure::{Interval, Vector};
use rand::RngExt;
use std::cell::OnceCell;
use std::collections::BTreeMap;

/// The terms that an exact moment may add up, and those from which a search takes a sketch.
const EXACT_TERMS: f64 = 4e6;
const SKETCH_TERMS: f64 = 2000.0;
/// The steps that any other moment may take.
const STEPS: f64 = 4e6;
/// The coupled runs on each pair of datasets, when they are sampled.
const COUPLED_DRAWS: usize = 1024;
/// The words that draw the differing sample twice are run if that takes no more steps than this.
const TWICE_STEPS: f64 = 2e5;
/// The times of that draw which stand for all in a sketch.
const SKETCH_TIMES: u32 = 3;

/// Where all shared samples are one atom, a word is given by the times at which the differing
/// sample is drawn. These are the outputs of some such words.
/// Each has its chance, and its output by the shared atom and then by the differing one.
pub(super) struct Deviations(Vec<(Interval, Vec<Vec<Output>>)>);

pub(super) struct Coupling<'a, 'b> {
    pub outputs: &'b Outputs<'a>,
    /// Kept between the moments of one algorithm.
    pub deviations: &'b OnceCell<Deviations>,
    pub feature: &'b dyn Fn(&Vector, &Vector) -> Vector,
    pub power: u32,
    /// A run counts only if so many first draws miss the sample that differs.
    pub agreed: u32,
}

impl Deviations {
    fn new(outputs: &Outputs, is_sketch: bool) -> Self {
        let Outputs { draws, .. } = *outputs;
        let atoms = outputs.atoms.len();
        let drawn = outputs.chance(1);
        let chance =
            |times: u32| drawn.pow(f64::from(times)) * (1.0 - drawn).pow(f64::from(draws - times));
        let mut times: Vec<(Interval, [u32; 2])> = Vec::new();
        if is_sketch {
            let count = SKETCH_TIMES.min(draws);
            let each = (1.0 - chance(0)) / f64::from(count);
            times.extend((0..count).map(|k| (each, [draws * (2 * k + 1) / (2 * count); 2])));
        } else {
            times.extend((0..draws).map(|t| (chance(1), [t; 2])));
            if (atoms * atoms) as f64 * f64::from(draws).powi(3) <= 4.0 * TWICE_STEPS {
                for t in 0..draws {
                    times.extend((0..t).map(|s| (chance(2), [s, t])));
                }
            }
        }
        let plain: Vec<_> = (0..atoms)
            .map(|shared| outputs.run((0..draws).map(|_| shared)))
            .collect();
        let run = |shared: usize, differing: usize, times: [u32; 2]| {
            let letter = |t| {
                if times.contains(&t) {
                    differing
                } else {
                    shared
                }
            };
            match shared == differing {
                true => plain[shared].clone(),
                false => outputs.run((0..draws).map(letter)),
            }
        };
        let table = |times| {
            (0..atoms)
                .map(|shared| (0..atoms).map(|it| run(shared, it, times)).collect())
                .collect()
        };
        Self(times.into_iter().map(|it| (it.0, table(it.1))).collect())
    }
}

impl Coupling<'_, '_> {
    pub fn moment(&self) -> Interval {
        let (context, draws, n) = (self.outputs.context, self.outputs.draws, self.outputs.n);
        let atoms = self.outputs.atoms.len();
        let pairs = (atoms * (atoms - 1) / 2) as f64;
        let shared = multisets(n as usize - 1, atoms);
        let terms = ((atoms + 1) as f64).powi(draws as i32)
            + shared * multisets(draws as usize - 1, atoms + 1);
        let can_sample_all = pairs * shared <= self.affordable_pairs();
        let can_deviate = 2.0 * pairs * f64::from(draws).powi(2) <= STEPS;
        let is_exact = pairs * terms <= EXACT_TERMS;
        let is_sketched = context.mode.is_sketch && pairs * terms > SKETCH_TERMS;
        // With one sample no draw misses it.
        if atoms == 1 || (self.agreed > 0 && n == 1) {
            // The feature is still computed, for the hypotheses that it brings.
            0.0 * self.feature_of(&self.outputs.start).norm()
        } else if self.agreed > 0 && (!is_exact || is_sketched) {
            context.usage_mut().events.missed_goal = true;
            self.range()
        } else if is_sketched {
            fixed_draws(context);
            let estimate = self.of_few_words(true);
            // The upper end is the one that a full evaluation would have.
            if is_exact {
                estimate
            } else {
                estimate.hull(self.range().hi().into())
            }
        } else if is_exact {
            context.spend((pairs * terms) as usize / 8);
            self.exact()
        } else if n > draws && !can_sample_all && can_deviate {
            context.usage_mut().events.missed_goal = true;
            Interval::new(self.of_few_words(false).lo(), self.range().hi())
        } else {
            self.sampled(can_sample_all)
        }
    }

    fn feature_of(&self, (x, y): &Output) -> Vector {
        (self.feature)(x, y)
    }

    fn gap(&self, a: &Vector, b: &Vector) -> Interval {
        a.dist(b).pow(f64::from(self.power))
    }

    /// Encloses the gap between any two outputs. It is the upper end where not all datasets were
    /// visited.
    ///
    /// T/n times this would be one too, but that is (114) itself, and no claim may be enclosed by
    /// its own argument.
    fn range(&self) -> Interval {
        let context = self.outputs.context;
        let anywhere = context.coarsely(|| self.feature_of(&self.outputs.anywhere()));
        Interval::new(0.0, self.gap(&anywhere, &anywhere).hi())
    }

    fn pairs(&self) -> impl Iterator<Item = (usize, usize)> + Clone + use<> {
        (0..self.outputs.atoms.len()).flat_map(|b| (0..b).map(move |a| (a, b)))
    }

    fn affordable_pairs(&self) -> f64 {
        (STEPS / (2 * COUPLED_DRAWS * self.outputs.draws as usize) as f64).max(1.0)
    }

    /// A part of the moment on the datasets whose shared samples are all alike, and so a lower
    /// bound. With n ≫ T nearly every word that draws the differing sample draws it once or twice.
    fn of_few_words(&self, is_sketch: bool) -> Interval {
        let new = || Deviations::new(self.outputs, is_sketch);
        let Deviations(words) = self.deviations.get_or_init(new);
        let mut most = Interval::ZERO;
        for shared in 0..self.outputs.atoms.len() {
            let features =
                |all: &[Output]| Vec::from_iter(all.iter().map(|it| self.feature_of(it)));
            let words = Vec::from_iter(words.iter().map(|it| (it.0, features(&it.1[shared]))));
            for (a, b) in self.pairs() {
                let terms = words.iter().map(|(p, it)| *p * self.gap(&it[a], &it[b]));
                most = most.max(terms.sum::<Interval>());
            }
        }
        most
    }

    /// The letter K stands for the sample that differs. A word's chance depends only on how often
    /// each letter occurs, so the moment is a polynomial in the counts of the shared samples.
    fn exact(&self) -> Interval {
        let outputs = self.outputs;
        let features = Vec::from_iter(outputs.table().iter().map(|it| self.feature_of(it)));
        let star = outputs.atoms.len();
        let mut most = Interval::ZERO;
        for (a, b) in self.pairs() {
            let mut polynomial = BTreeMap::<Counts, Interval>::new();
            for index in 0..(star + 1).pow(outputs.draws) {
                let mut degrees = Counts::from_elem(0, star + 1);
                let mut places = [0, 0];
                let mut unit = 1;
                for letter in letters(index, star + 1, outputs.draws) {
                    degrees[letter] += 1;
                    places[0] += unit * if letter == star { a } else { letter };
                    places[1] += unit * if letter == star { b } else { letter };
                    unit *= star;
                }
                let mut early = letters(index, star + 1, self.agreed);
                if degrees[star] > 0 && early.all(|letter| letter != star) {
                    let coefficient = polynomial.entry(degrees).or_insert(Interval::ZERO);
                    *coefficient =
                        *coefficient + self.gap(&features[places[0]], &features[places[1]]);
                }
            }
            for shared in self.worst_shared() {
                let chances: Vec<_> = shared
                    .iter()
                    .chain(&[1])
                    .map(|&count| outputs.chance(count))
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

    /// The counts of the shared samples among which that polynomial is greatest. Each of its words has a K, so
    /// with two draws at most it is affine, and greatest where all those samples are one atom.
    fn worst_shared(&self) -> Box<dyn Iterator<Item = Counts>> {
        let (shared, atoms) = (self.outputs.n - 1, self.outputs.atoms.len());
        if self.outputs.draws > 2 {
            return Box::new(compositions(shared, atoms));
        }
        let times_shared = move |one: Counts| one.iter().map(|it| it * shared).collect();
        Box::new(compositions(1, atoms).map(times_shared))
    }

    /// The runs agree unless the last index, where the datasets differ, is drawn. So one draw is
    /// forced to be it, which makes a sequence with k such draws k·n/T times as likely, and the gap
    /// is weighted back.
    fn sampled(&self, visits_all: bool) -> Interval {
        let outputs = self.outputs;
        let last = outputs.n - 1;
        let range = self.range();
        let all = compositions(last, outputs.atoms.len())
            .flat_map(|shared| self.pairs().map(move |pair| (shared.clone(), pair)));
        let visited = if visits_all {
            usize::MAX
        } else {
            self.affordable_pairs().min(4.0).round() as usize
        };
        let mut rng = outputs.context.sampler();
        let mut most = Interval::ZERO;
        for (shared, (a, b)) in all.take(visited) {
            let values = (0..COUPLED_DRAWS).map(|_| {
                let mut indices = outputs.indices(&mut rng);
                indices[rng.random_range(0..outputs.draws) as usize] = last;
                let [one, other] = [a, b].map(|differing| {
                    let word = indices.iter().map(|&index| {
                        if index == last {
                            differing
                        } else {
                            letter_at(&shared, index)
                        }
                    });
                    self.feature_of(&outputs.run(word))
                });
                self.gap(&one, &other)
                    / indices.iter().filter(|index| **index == last).count() as f64
            });
            let law = Outcomes::drawn(values.collect(), Some(range)).into_law(outputs.context);
            let mean = law.confidence_interval(|gap| gap);
            most = most.max(outputs.chance(outputs.draws) * mean);
        }
        // A maximum over some of the datasets is no upper bound.
        let above = if visits_all { most.min(range) } else { range };
        Interval::new(most.lo(), above.hi())
    }
}
