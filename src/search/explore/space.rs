//! The cases that a claim ranges over: the inputs it asks for, where problems come from, and how
//! large either gets.

use super::tuning::{budgets, sizes};
use super::{class, splines};
use minimax_check_core::enclosure::Side;
use minimax_check_core::error::Result;
use minimax_check_core::expect::multisets;
use minimax_check_core::limits;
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

    /// The problems that are like this one. The rows of either kind of table are given, and so is their problem.
    pub fn around(problem: &Arc<Problem>) -> Self {
        match problem.objective().has_rows() || problem.objective().tables().is_some() {
            true => Self::Fixed(problem.clone()),
            false if problem.is_operator() => Self::FAMILY,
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
        let data = match (self, self.objective().definition()) {
            (Self::Fixed(problem), _) => return Ok(problem.clone()),
            (Self::Random(objective), Some(own)) => {
                Data::on(objective, vec![Atom::new(1.0).xi(&own.xi_set.center())])
            }
            _ => {
                // The dimensions differ, so that a point of one set cannot pass for one of the other.
                let sets = [Set::ball(&[0.0], 1.0), Set::ball(&[0.0; 2], 1.0)];
                Data::new(sets, 0.5, vec![Atom::new(1.0).xy([[1.0, 0.0]])])
            }
        };
        Problem::from_data(data).map(Arc::new)
    }
}

/// The sizes that no generated case passes, unless the ratio still rises there.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub n: usize,
    pub dim: usize,
    /// None for a default that suits the claim's cost.
    pub steps: Option<usize>,
    pub atoms: usize,
    pub far: Far,
}

/// The sizes that none passes.
#[derive(Clone, Copy, Debug)]
pub struct Far {
    pub n: usize,
    pub dim: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            n: sizes::SAMPLES,
            dim: sizes::DIMENSION,
            steps: None,
            atoms: sizes::SEARCH_ATOMS,
            far: Far {
                n: limits::SAMPLES,
                dim: sizes::FAR_DIMENSION,
            },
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
    /// Whether new cases have sharp constants.
    pub(super) is_sharp: bool,
    /// Whether most of their numbers lie at the upper ends of their ranges.
    pub(super) is_at_ends: bool,
}

impl Space {
    pub fn new(claim: &Property, source: Source) -> Result<Self> {
        Ok(Self {
            signature: claim.signature(source.example()?)?,
            claim: claim.clone(),
            source,
            limits: Limits::default(),
            long_draws: None,
            is_sharp: false,
            is_at_ends: false,
        })
    }

    /// The limit on steps is also the last value of each whole number that has no end.
    pub fn limit(&mut self, limits: Limits) {
        self.limits = limits;
        let counts = self
            .claim
            .written()
            .map_or(&[][..], |it| &it.instances.counts);
        for (name, kind) in &mut self.signature.inputs {
            let has_no_end = counts.iter().any(|it| it.name == **name && !it.has_end);
            if let (Kind::Count(least, most), Some(steps), true) = (kind, limits.steps, has_no_end)
            {
                *most = (steps as i64).max(*least);
            }
        }
    }

    pub(super) fn kinds(&self) -> impl Iterator<Item = &Kind> {
        self.signature.inputs.iter().map(|(_, kind)| kind)
    }

    pub fn is_family(&self) -> bool {
        matches!(self.source, Source::Random(ObjectiveKind::Family))
    }

    pub(super) fn is_fixed(&self) -> bool {
        matches!(self.source, Source::Fixed(_))
    }

    pub(super) fn has_draws(&self) -> bool {
        self.kinds().any(|kind| *kind == Kind::Draws)
    }

    /// The least dimension of X or Y, or for 2 the least n, that the hypotheses allow.
    fn least(&self, size: usize) -> usize {
        self.allowed(size, 1)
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
        let mut dim = self.limits.dim;
        if needs.supremum {
            dim = dim.min(sizes::SUPREMUM_DIMENSIONS[of_supremum as usize]);
        }
        self.allowed(side as usize, dim)
    }

    pub(super) fn min_samples(&self) -> usize {
        self.least(2)
    }

    pub(super) fn allowed_samples(&self, n: usize) -> usize {
        self.allowed(2, n)
    }

    /// The values of a whole number that are tried.
    pub(super) fn counts(&self, least: i64, most: i64) -> RangeInclusive<i64> {
        match self.limits.steps {
            Some(steps) if self.signature.needs.iterates => {
                least..=(steps as i64).clamp(least, most)
            }
            _ => least..=most,
        }
    }

    /// How many times its limit the outcomes of the means over draws are on a case.
    pub(super) fn excess(&self, case: &Case, is_search: bool) -> f64 {
        let limit = sizes::OUTCOMES_OF_DRAWS[usize::from(is_search)];
        match self.claim.written() {
            Some(it) if self.signature.needs.words => {
                interpret::outcomes(it, case, is_search) / limit
            }
            _ => 0.0,
        }
    }

    /// The most atoms of a random case.
    pub(super) fn usual_atoms(&self) -> usize {
        let is_large = multisets(self.min_samples(), sizes::COSTLY_ATOMS) > sizes::OUTCOMES[2];
        match (
            self.signature.needs.expectation,
            self.signature.needs.supremum,
        ) {
            (true, _) if is_large => 2,
            (false, false) => sizes::ATOMS,
            _ => sizes::COSTLY_ATOMS,
        }
    }

    /// The most atoms of a search.
    pub(super) fn max_atoms(&self) -> usize {
        let needs = self.signature.needs;
        if needs.supremum || needs.law_of_runs || needs.stability || needs.words {
            sizes::COSTLY_ATOMS
        } else {
            self.limits.atoms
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
        let needs = self.signature.needs;
        let default = match (needs.stability, needs.law_of_runs) {
            (true, false) => sizes::STEPS,
            (false, true) => sizes::LAW_STEPS,
            _ => return None,
        };
        let steps = self.limits.steps.unwrap_or(default);
        (self.has_draws() && steps > sizes::DRAWS as usize).then_some(steps)
    }

    /// The last value of the whole numbers of a text that iterates, if its runs can be long.
    pub(super) fn longest_count(&self) -> Option<usize> {
        let last = |kind: &Kind| match *kind {
            Kind::Count(least, most) => Some(*self.counts(least, most).end() as usize),
            _ => None,
        };
        let longest = self.kinds().filter_map(last).max()?;
        (self.signature.needs.iterates && longest > sizes::SHORT_RUN).then_some(longest)
    }

    /// As how many evaluations it counts to derive the constants of a problem, beyond the usual.
    pub(super) fn cost_of_deriving(&self, problem: &Problem) -> f64 {
        let dim = problem.x_set().dim() + problem.y_set().dim();
        let entries = problem.atoms().len() * dim * dim;
        f64::from(self.is_family()) * (entries / budgets::DERIVED_ENTRIES) as f64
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
        let needs = self.signature.needs;
        if !needs.expectation {
            return sizes::USUAL_SAMPLES.min(self.limits.n);
        }
        let cost = if needs.supremum {
            0
        } else {
            2 - usize::from(needs.prox)
        };
        let outcomes = sizes::OUTCOMES[cost] / (atoms as f64).powi(draws as i32);
        let usual = self.samples_within(outcomes, atoms, sizes::USUAL_SAMPLES);
        // At n = 1 every power of n is the same.
        if self.is_fixed() && !needs.supremum && !needs.neighbours && draws == 0 {
            return usual.max(self.samples_within(sizes::OUTCOMES_OF_PAIRS, atoms, 2));
        }
        usual
    }

    /// The greatest n of a search.
    pub(super) fn max_samples(&self, atoms: usize) -> usize {
        let is_costly = self.signature.needs.expectation && atoms > 2;
        if is_costly && self.long_draws.is_none() && !self.is_fixed() {
            self.allowed_samples(self.samples_within(sizes::SEARCH_OUTCOMES, atoms, usize::MAX))
        } else {
            self.allowed_samples(self.limits.n)
        }
    }

    /// The random cases, and the most evaluations of search, that a run has unless it is told
    /// otherwise.
    pub fn default_budgets(&self) -> (usize, usize) {
        let needs = self.signature.needs;
        let cases = match (needs.supremum, needs.expectation) {
            (true, _) => budgets::SUPREMUM_CASES,
            (false, true) => budgets::EXPECTATION_CASES,
            (false, false) => budgets::POINTWISE_CASES,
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
        let divisor = (size / budgets::GIVEN_SIZE).clamp(2, budgets::GIVEN_DIVISOR);
        (cases, budgets::SEARCH / divisor)
    }

    /// Mends what an edit of single numbers may have broken, and derives the constants.
    pub(super) fn finish(&self, mut data: Data, before: Option<&Problem>) -> Option<Problem> {
        for atom in &mut data.atoms {
            let convex = atom
                .penalties
                .iter_mut()
                .filter(|_| self.signature.class.is_concave())
                .filter_map(|it| it.shape.spline_mut());
            for c in convex.flat_map(|spline| &mut spline.curvature) {
                *c = c.abs();
            }
            for spline in atom.terms_mut().filter_map(|it| it.shape.spline_mut()) {
                splines::mend(spline);
            }
            let dim = atom.xx.width;
            for i in 0..dim {
                for j in 0..i {
                    atom.xx.entries[i * dim + j] = atom.xx.entries[j * dim + i];
                }
            }
            if let Some(definition) = data.objective.definition() {
                definition.xi_set.pull_in(&mut atom.xi);
            }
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
        let atoms = match &self.source {
            Source::Fixed(problem) => problem.support().count(),
            Source::Random(_) => 2,
        };
        let mut limits = Vec::new();
        if self.is_family() && needs.supremum {
            let [x, y] = Side::BOTH.map(|side| self.max_dim(side));
            limits.push(format!("dim X ≤ {x}, dim Y ≤ {y}"));
        }
        if needs.expectation {
            let n = self.usual_samples(atoms, usize::from(self.has_draws()));
            limits.push(format!("n ≤ {}", self.allowed_samples(n)));
        }
        if self.has_draws() {
            limits.push(format!("T ≤ {}", self.max_draws(atoms)));
        }
        if needs.words {
            let most = sizes::OUTCOMES_OF_DRAWS[0];
            limits.push(format!("about {most} outcomes of the draws at most"));
        }
        (!limits.is_empty()).then(|| limits.join(", "))
    }
}
