//! The cases that a claim ranges over: the inputs it asks for, where problems come from, and how
//! large either gets.

use super::tuning::{budgets, sizes};
use crate::claim::{Claim, Kind, Signature};
use crate::enclosure::Side;
use crate::error::Result;
use crate::expect::multisets;
use crate::minimax::Usage;
use crate::objective::{Atom, Data, ObjectiveKind, Problem};
use crate::set::Set;
use std::sync::Arc;

#[derive(Clone, Debug)]
pub(crate) enum Source {
    /// Problems are generated on an objective: all of each for the built-in family, and the atoms
    /// for any other.
    Random(ObjectiveKind),
    /// One problem, of which only the inputs vary.
    Fixed(Arc<Problem>),
}

impl Source {
    pub const FAMILY: Self = Self::Random(ObjectiveKind::Family);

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

#[derive(Clone, Debug)]
pub(crate) struct Space {
    pub signature: Signature,
    pub source: Source,
}

impl Space {
    pub fn new(claim: &Claim, source: Source) -> Result<Self> {
        Ok(Self {
            signature: claim.signature(source.example()?)?,
            source,
        })
    }

    pub(super) fn kinds(&self) -> impl Iterator<Item = &Kind> {
        self.signature.inputs.iter().map(|(_, kind)| kind)
    }

    pub fn is_family(&self) -> bool {
        matches!(self.source, Source::Random(ObjectiveKind::Family))
    }

    fn is_pointwise(&self) -> bool {
        !self.signature.usage.expectation && !self.signature.usage.supremum
    }

    pub fn max_dim(&self, side: Side) -> usize {
        if self.signature.usage.supremum {
            sizes::SUPREMUM_DIMENSIONS[side as usize]
        } else {
            sizes::DIMENSION
        }
    }

    pub fn max_atoms(&self) -> usize {
        if self.is_pointwise() {
            sizes::ATOMS
        } else {
            sizes::COSTLY_ATOMS
        }
    }

    /// The most draws T for which the table of an algorithm's outputs stays small.
    pub fn max_draws(&self, atoms: usize) -> usize {
        (2..=sizes::DRAWS)
            .rev()
            .find(|&draws| (atoms as f64).powi(draws) <= sizes::WORDS)
            .unwrap_or(1) as usize
    }

    /// The greatest n for which an expectation stays exact and quick.
    pub fn max_samples(&self, atoms: usize, draws: usize) -> usize {
        let Usage {
            expectation,
            supremum,
            prox,
            ..
        } = self.signature.usage;
        if !expectation {
            return sizes::SAMPLES;
        }
        let outcomes = match (supremum, prox) {
            (true, _) => sizes::OUTCOMES[0],
            (false, true) => sizes::OUTCOMES[1],
            (false, false) => sizes::OUTCOMES[2],
        };
        let fits = |n: usize| multisets(n, atoms) * (atoms as f64).powi(draws as i32) <= outcomes;
        (0..9).rev().fold(1, |n, bit| {
            if n + (1 << bit) <= sizes::SAMPLES && fits(n + (1 << bit)) {
                n + (1 << bit)
            } else {
                n
            }
        })
    }

    /// The random cases, and the evaluations of search, that a run has unless it is told otherwise.
    pub fn default_budgets(&self) -> (usize, usize) {
        let (cases, search) = match self.signature.usage {
            Usage { supremum: true, .. } => budgets::SUPREMUM,
            Usage {
                expectation: true,
                prox: true,
                ..
            } => budgets::EXPECTED_PROX,
            Usage {
                expectation: true, ..
            } => budgets::EXPECTATION,
            _ => budgets::POINTWISE,
        };
        // A large given problem costs more to evaluate, and leaves only its inputs to search.
        let Source::Fixed(problem) = &self.source else {
            return (cases, search);
        };
        let size = problem.atoms().len() * (problem.x_set().dim() + problem.y_set().dim()).pow(2);
        (
            cases,
            search / (size / budgets::GIVEN_SIZE).clamp(1, budgets::GIVEN_DIVISOR),
        )
    }

    /// Mends what an edit of single numbers may have broken, and derives the constants.
    pub(super) fn finish(&self, mut data: Data) -> Option<Problem> {
        let usage = self.signature.usage;
        if self.is_family()
            && ((usage.strongly_concave && data.mu == 0.0)
                || (usage.merely_concave && data.mu > 0.0))
        {
            return None;
        }
        for atom in &mut data.atoms {
            let dim = atom.xx.width;
            (0..dim).for_each(|i| {
                (0..i).for_each(|j| atom.xx.entries[i * dim + j] = atom.xx.entries[j * dim + i])
            });
            data.objective
                .definition()
                .iter()
                .for_each(|definition| definition.xi_set.pull_in(&mut atom.xi));
        }
        Problem::from_data(data).ok().map(Problem::with_explicit_L)
    }

    /// How generated cases are smaller than those of a pointwise claim, if they are.
    pub fn reduced_sizes(&self) -> Option<String> {
        let mut limits = Vec::new();
        if self.is_family() && self.signature.usage.supremum {
            limits.push(format!(
                "dim X ≤ {}, dim Y ≤ {}",
                self.max_dim(Side::X),
                self.max_dim(Side::Y)
            ));
        }
        let runs = self.kinds().any(|kind| *kind == Kind::Draws);
        let atoms = if let Source::Fixed(problem) = &self.source {
            problem.atoms().len()
        } else {
            2
        };
        if self.signature.usage.expectation {
            limits.push(format!(
                "n ≤ {}",
                self.max_samples(atoms, usize::from(runs))
            ));
        }
        if runs {
            limits.push(format!("T ≤ {}", self.max_draws(atoms)));
        }
        (!self.is_pointwise())
            .then(|| limits.join(", "))
            .filter(|limits| !limits.is_empty())
    }
}
