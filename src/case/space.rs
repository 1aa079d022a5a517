//! The cases that a claim ranges over: the inputs it asks for, where problems come from, and how large either gets.

use crate::enclosure::Side;
use crate::expect::multisets;
use crate::minimax::Marks;
use crate::objective::{Own, Problem};
use std::sync::Arc;

/// What sort of value an input is.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Kind {
    Point(Side),
    /// Any vector of the dimension of X.
    Anywhere,
    Dataset,
    /// A dataset that differs from the named one in its first sample.
    Neighbour(String),
    /// A number between two ends, each of which may be allowed.
    Bounded([bool; 2]),
    /// A number with no upper end, and whether the lower one is allowed.
    Unbounded(bool),
    /// The n of an expectation.
    Size,
    /// The T of an algorithm.
    Draws,
    Choice(&'static [&'static str]),
}

/// What one evaluation of a claim showed of it.
#[derive(Clone, Debug)]
pub(crate) struct Signature {
    pub inputs: Vec<(String, Kind)>,
    pub marks: Marks,
    pub links: usize,
}

#[derive(Clone, Debug)]
pub(crate) enum Source {
    /// The built-in family of objectives.
    Family,
    /// One problem, of which only the inputs vary.
    Fixed(Arc<Problem>),
    /// A user's objective, of which the atoms vary too.
    Own(Own),
}

impl Source {
    /// The user's objective that the problems are on, if they are on one.
    pub fn own(&self) -> Option<&Own> {
        match self {
            Self::Own(own) => Some(own),
            Self::Fixed(problem) => problem.data.own.as_ref(),
            Self::Family => None,
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Space {
    pub signature: Signature,
    pub source: Source,
}

/// The greatest dimension of a generated set, and size of a generated dataset.
const DIMENSION: usize = 8;
const SAMPLES: usize = 256;

impl Space {
    pub(super) fn kinds(&self) -> impl Iterator<Item = &Kind> {
        self.signature.inputs.iter().map(|(_, kind)| kind)
    }

    pub fn is_family(&self) -> bool {
        matches!(self.source, Source::Family)
    }

    fn is_pointwise(&self) -> bool {
        !self.signature.marks.expectation && !self.signature.marks.supremum
    }

    pub fn max_dim(&self, side: Side) -> usize {
        match (self.signature.marks.supremum, side) {
            (true, Side::X) => 2,
            (true, Side::Y) => 3,
            (false, _) => DIMENSION,
        }
    }

    pub fn max_atoms(&self) -> usize {
        if self.is_pointwise() { 4 } else { 3 }
    }

    /// The most draws T for which the table of an algorithm's outputs stays small.
    pub fn max_draws(&self, atoms: usize) -> usize {
        (2..=5).rev().find(|&draws| (atoms as f64).powi(draws) <= 32.0).unwrap_or(1) as usize
    }

    /// The greatest n for which an expectation stays exact and quick.
    pub fn max_samples(&self, atoms: usize, draws: usize) -> usize {
        let Marks { expectation, supremum, prox, .. } = self.signature.marks;
        if !expectation {
            return SAMPLES;
        }
        let outcomes = match (supremum, prox) {
            (true, _) => 17.0,
            (false, true) => 100.0,
            (false, false) => 260.0,
        };
        let fits = |n: usize| multisets(n, atoms) * (atoms as f64).powi(draws as i32) <= outcomes;
        (0..9)
            .rev()
            .fold(1, |n, bit| if n + (1 << bit) <= SAMPLES && fits(n + (1 << bit)) { n + (1 << bit) } else { n })
    }

    /// The random cases, and the evaluations of search, that a run has unless it is told otherwise.
    pub fn default_budgets(&self) -> (usize, usize) {
        let (cases, search) = match self.signature.marks {
            Marks { supremum: true, .. } => (32, 1000),
            Marks { expectation: true, prox: true, .. } => (128, 4000),
            Marks { expectation: true, .. } => (128, 10_000),
            _ => (1024, 20_000),
        };
        // A large given problem costs more to evaluate, and leaves only its inputs to search.
        let Source::Fixed(problem) = &self.source else { return (cases, search) };
        let size = problem.data.atoms.len() * (problem.x_set().dim() + problem.y_set().dim()).pow(2);
        (cases, search / (size / 1024).clamp(1, 20))
    }

    /// How generated cases are smaller than those of a pointwise claim, if they are.
    pub fn reduced_sizes(&self) -> Option<String> {
        let mut limits = Vec::new();
        if self.is_family() && self.signature.marks.supremum {
            limits.push(format!("dim X ≤ {}, dim Y ≤ {}", self.max_dim(Side::X), self.max_dim(Side::Y)));
        }
        let runs = self.kinds().any(|kind| *kind == Kind::Draws);
        let atoms = if let Source::Fixed(problem) = &self.source { problem.data.atoms.len() } else { 2 };
        if self.signature.marks.expectation {
            limits.push(format!("n ≤ {}", self.max_samples(atoms, usize::from(runs))));
        }
        if runs {
            limits.push(format!("T ≤ {}", self.max_draws(atoms)));
        }
        (!self.is_pointwise()).then(|| limits.join(", ")).filter(|limits| !limits.is_empty())
    }
}
