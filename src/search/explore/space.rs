//! The cases that a claim ranges over: the inputs it asks for, where problems come from, and how
//! large either gets.

use super::tuning::{budgets, sizes};
use super::{class, splines};
use minimax_check_core::enclosure::Side;
use minimax_check_core::error::Result;
use minimax_check_core::expect::multisets;
use minimax_check_core::minimax::Needs;
use minimax_check_core::objective::{Atom, Data, ObjectiveKind, Problem};
use minimax_check_core::set::Set;
use minimax_check_eval::case::Case;
use minimax_check_eval::claim::{Kind, Property, Signature};
use minimax_check_eval::interpret;
use minimax_check_eval::model::model_of;
use std::ops::RangeInclusive;
use std::sync::Arc;

#[derive(Clone, Debug)]
pub enum Source {
    /// Problems are generated on an objective: all of each for the built-in family, and the atoms
    /// for any other.
    Random(ObjectiveKind),
    /// One problem, of which only the inputs vary.
    Fixed(Arc<Problem>),
}

impl Source {
    pub const FAMILY: Self = Self::Random(ObjectiveKind::Family);

    /// The problems that are like this one. The rows of a table are given, and so is their problem.
    pub fn around(problem: &Arc<Problem>) -> Self {
        match problem.objective().has_rows() {
            true => Self::Fixed(problem.clone()),
            false => Self::Random(problem.objective().clone()),
        }
    }

    pub fn objective(&self) -> &ObjectiveKind {
        match self {
            Self::Random(objective) => objective,
            Self::Fixed(problem) => problem.objective(),
        }
    }

    /// Some problem on which a claim can show what it asks for.
    fn example(&self) -> Result<Arc<Problem>> {
        let problem = match (self, self.objective().definition()) {
            (Self::Fixed(problem), _) => return Ok(problem.clone()),
            (Self::Random(objective), Some(definition)) => Problem::from_data(Data::on(
                objective,
                vec![Atom::new(1.0).xi(&definition.xi_set.center())],
            )),
            // The dimensions differ, so that a point of one set cannot pass for one of the other.
            _ => Problem::new(
                Set::ball(&[0.0], 1.0),
                Set::ball(&[0.0; 2], 1.0),
                0.5,
                [Atom::new(1.0).xy([[1.0, 0.0]])],
            ),
        };
        problem.map(Arc::new)
    }
}

/// The sizes that no generated case passes.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub n: usize,
    pub dim: usize,
    /// None for a default that suits the claim's cost.
    pub steps: Option<usize>,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            n: sizes::SAMPLES,
            dim: sizes::DIMENSION,
            steps: None,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Space {
    pub signature: Signature,
    claim: Property,
    pub source: Source,
    pub limits: Limits,
    /// The T of every case, where long runs are searched.
    pub(super) long_draws: Option<usize>,
}

impl Space {
    pub fn new(claim: &Property, source: Source) -> Result<Self> {
        Ok(Self {
            signature: claim.signature(source.example()?)?,
            claim: claim.clone(),
            source,
            limits: Limits::default(),
            long_draws: None,
        })
    }

    pub(super) fn kinds(&self) -> impl Iterator<Item = &Kind> {
        self.signature.inputs.iter().map(|(_, kind)| kind)
    }

    pub fn is_family(&self) -> bool {
        matches!(self.source, Source::Random(ObjectiveKind::Family))
    }

    fn is_pointwise(&self) -> bool {
        !self.signature.needs.expectation && !self.signature.needs.supremum
    }

    pub(super) fn has_draws(&self) -> bool {
        self.kinds().any(|kind| *kind == Kind::Draws)
    }

    /// The least dimension of X or Y, or for 2 the least n, that the hypotheses allow.
    fn least(&self, size: usize) -> usize {
        self.signature.sizes[size]
            .as_ref()
            .map_or(1, |range| *range.start())
    }

    /// The nearest that they allow.
    fn allowed(&self, size: usize, value: usize) -> usize {
        self.signature.sizes[size]
            .as_ref()
            .map_or(value, |range| value.clamp(*range.start(), *range.end()))
    }

    pub(super) fn min_dim(&self, side: Side) -> usize {
        self.least(side as usize)
    }

    pub(super) fn max_dim(&self, side: Side) -> usize {
        let needs = self.signature.needs;
        let of_supremum = if needs.supremum_in_y { Side::X } else { side };
        let affordable = needs
            .supremum
            .then_some(sizes::SUPREMUM_DIMENSIONS[of_supremum as usize]);
        self.allowed(
            side as usize,
            self.limits.dim.min(affordable.unwrap_or(usize::MAX)),
        )
    }

    pub(super) fn min_samples(&self) -> usize {
        self.least(2)
    }

    pub(super) fn allowed_samples(&self, n: usize) -> usize {
        self.allowed(2, n)
    }

    /// The values of a whole number that are tried.
    pub(super) fn counts(&self, least: i64, most: i64) -> RangeInclusive<i64> {
        let steps = self.limits.steps.filter(|_| self.signature.needs.iterates);
        least..=steps.map_or(most, |steps| (steps as i64).clamp(least, most))
    }

    /// How many times its limit the outcomes of the means over draws are on a case.
    pub(super) fn excess(&self, case: &Case, is_search: bool) -> f64 {
        let written = self.claim.written().filter(|_| self.signature.needs.words);
        written.map_or(0.0, |it| interpret::outcomes(it, case, is_search))
            / sizes::OUTCOMES_OF_DRAWS[usize::from(is_search)]
    }

    /// The most atoms of a random case.
    pub(super) fn usual_atoms(&self) -> usize {
        let is_large = multisets(self.min_samples(), sizes::COSTLY_ATOMS) > sizes::OUTCOMES[2];
        if self.signature.needs.expectation && is_large {
            2
        } else if self.is_pointwise() {
            sizes::ATOMS
        } else {
            sizes::COSTLY_ATOMS
        }
    }

    /// The most atoms of a search.
    pub(super) fn max_atoms(&self) -> usize {
        let Needs {
            supremum,
            law_of_runs,
            stability,
            ..
        } = self.signature.needs;
        if supremum || law_of_runs || stability || self.signature.needs.words {
            sizes::COSTLY_ATOMS
        } else {
            sizes::SEARCH_ATOMS
        }
    }

    /// The most draws T: those for which the table of outputs stays small, unless long runs are
    /// searched.
    pub(super) fn max_draws(&self, atoms: usize) -> usize {
        let tabled = (2..=sizes::DRAWS)
            .rev()
            .find(|&draws| (atoms as f64).powi(draws) <= sizes::WORDS)
            .unwrap_or(1);
        self.long_draws
            .unwrap_or((tabled as usize).min(self.limits.steps.unwrap_or(usize::MAX)))
    }

    /// The T of the longest runs. None if those could refute nothing: past the table the upper end
    /// of a stability constant is its range, so a bound in terms of it is out of reach.
    pub(super) fn longest_draws(&self) -> Option<usize> {
        let Needs {
            law_of_runs,
            stability,
            ..
        } = self.signature.needs;
        let steps = self.limits.steps.unwrap_or(if stability {
            sizes::STEPS
        } else {
            sizes::LAW_STEPS
        });
        (self.has_draws() && law_of_runs != stability && steps > sizes::DRAWS as usize)
            .then_some(steps)
    }

    /// The greatest n up to `most` at which an expectation has no more than so many outcomes.
    fn samples_within(&self, outcomes: f64, atoms: usize, most: usize) -> usize {
        (2..=most.min(self.limits.n))
            .take_while(|&n| multisets(n, atoms) <= outcomes)
            .last()
            .unwrap_or(1)
    }

    /// The greatest n of most random cases, at which an expectation stays exact and quick.
    pub(super) fn usual_samples(&self, atoms: usize, draws: usize) -> usize {
        let Needs {
            expectation,
            supremum,
            prox,
            neighbours,
            ..
        } = self.signature.needs;
        if !expectation {
            return sizes::USUAL_SAMPLES.min(self.limits.n);
        }
        let outcomes = sizes::OUTCOMES[if supremum { 0 } else { 2 - usize::from(prox) }];
        let usual = self.samples_within(
            outcomes / (atoms as f64).powi(draws as i32),
            atoms,
            sizes::USUAL_SAMPLES,
        );
        // At n = 1 every power of n is the same.
        let is_plain =
            matches!(self.source, Source::Fixed(_)) && !supremum && !neighbours && draws == 0;
        usual.max(if is_plain {
            self.samples_within(sizes::OUTCOMES_OF_PAIRS, atoms, 2)
        } else {
            1
        })
    }

    /// The greatest n of a search.
    pub(super) fn max_samples(&self, atoms: usize) -> usize {
        if self.signature.needs.expectation
            && atoms > 2
            && self.long_draws.is_none()
            && !matches!(self.source, Source::Fixed(_))
        {
            self.allowed_samples(self.samples_within(sizes::SEARCH_OUTCOMES, atoms, usize::MAX))
        } else {
            self.allowed_samples(self.limits.n)
        }
    }

    /// The random cases, and the most evaluations of search, that a run has unless it is told
    /// otherwise.
    pub fn default_budgets(&self) -> (usize, usize) {
        let cases = match self.signature.needs {
            Needs { supremum: true, .. } => budgets::SUPREMUM_CASES,
            Needs {
                expectation: true, ..
            } => budgets::EXPECTATION_CASES,
            _ => budgets::POINTWISE_CASES,
        };
        // A large given problem costs more to evaluate, and leaves only its inputs to search.
        let Source::Fixed(problem) = &self.source else {
            return (cases, budgets::SEARCH);
        };
        let operations =
            model_of(problem.objective()).map_or(0, |it| it.operations() * problem.atoms().len());
        let cases =
            (cases / (1 + operations / budgets::MODEL_OPERATIONS)).max(budgets::FEWEST_CASES);
        let size = problem.atoms().len() * (problem.x_set().dim() + problem.y_set().dim()).pow(2);
        (
            cases,
            budgets::SEARCH / (size / budgets::GIVEN_SIZE).clamp(2, budgets::GIVEN_DIVISOR),
        )
    }

    /// Mends what an edit of single numbers may have broken, and derives the constants.
    pub(super) fn finish(&self, mut data: Data, before: Option<&Problem>) -> Option<Problem> {
        for atom in &mut data.atoms {
            for term in &mut atom.penalties {
                term.shape
                    .spline_mut()
                    .into_iter()
                    .flat_map(|spline| &mut spline.curvature)
                    .for_each(|c| *c = c.abs());
            }
            atom.terms_mut()
                .filter_map(|term| term.shape.spline_mut())
                .for_each(splines::mend);
            let dim = atom.xx.width;
            (0..dim).for_each(|i| {
                (0..i).for_each(|j| atom.xx.entries[i * dim + j] = atom.xx.entries[j * dim + i])
            });
            data.objective
                .definition()
                .iter()
                .for_each(|definition| definition.xi_set.pull_in(&mut atom.xi));
        }
        if self.is_family() {
            class::conform(&mut data, &self.signature)?;
        }
        Problem::edited(data, before)
            .ok()
            .map(Problem::with_explicit_L)
    }

    /// How the random cases are smaller than those of a pointwise claim, if they are.
    pub fn reduced_sizes(&self) -> Option<String> {
        let needs = self.signature.needs;
        let atoms = if let Source::Fixed(problem) = &self.source {
            problem.support().count()
        } else {
            2
        };
        let limits = [
            (self.is_family() && needs.supremum).then(|| {
                format!(
                    "dim X ≤ {}, dim Y ≤ {}",
                    self.max_dim(Side::X),
                    self.max_dim(Side::Y)
                )
            }),
            needs.expectation.then(|| {
                format!(
                    "n ≤ {}",
                    self.allowed_samples(self.usual_samples(atoms, usize::from(self.has_draws())))
                )
            }),
            self.has_draws()
                .then(|| format!("T ≤ {}", self.max_draws(atoms))),
            needs.words.then(|| {
                format!(
                    "about {} outcomes of the draws at most",
                    sizes::OUTCOMES_OF_DRAWS[0]
                )
            }),
        ];
        Some(limits.into_iter().flatten().collect::<Vec<_>>().join(", "))
            .filter(|limits| !limits.is_empty())
    }
}
