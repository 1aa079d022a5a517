//! What the rules derive.

use super::atom::Sum;
use minimax_check_lang::text::Rule;

/// That a number is at least 0, wherever the claim says something and what it assumes holds.
#[derive(Clone, Debug)]
pub struct Known {
    pub(super) value: Sum,
    pub(super) is_strict: bool,
    pub(super) grounds: Grounds,
}

/// The steps and the rules that something was derived from, with a bit for each.
#[derive(Clone, Copy, Debug, Default)]
pub struct Grounds {
    steps: u64,
    rules: u16,
    /// The steps whose assumptions it rests on.
    pub(super) assumed: u64,
}

/// The condition of a rule that is not met.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Refusal {
    /// A premise is not what the rule takes.
    Mismatch,
    Restricted,
    Captured,
    Outside,
    Random,
    Neighbour,
    Unbounded,
    SeesMore,
    NotBlind,
}

pub type Derived = Result<Known, Refusal>;

impl Refusal {
    pub fn reason(self) -> &'static str {
        match self {
            Self::Mismatch => "a premise is not of the form that the rule takes",
            Self::Restricted => {
                "it needs a step for every dataset, draw or point, but a hypothesis, a range or a silent assumption of the claim restricts that"
            }
            Self::Captured => {
                "a term that names the dataset or a draw cannot be put under a mean that takes those"
            }
            Self::Outside => "a point is not shown to lie in its set",
            Self::Random => {
                "the bound must not depend on the dataset, a draw, the sample or the point that varies"
            }
            Self::Neighbour => {
                "the term must not depend on S2, on the sample of the premise, or on a draw that the rule does not take"
            }
            Self::Unbounded => "it needs G, and so X and Y must be bounded",
            Self::NotBlind => {
                "a bound for each path may depend on the datasets only through `replaced`, and not on the sample"
            }
            Self::SeesMore => {
                "the term must see the data only through one algorithm that `reads T`"
            }
        }
    }

    pub(super) fn unless(self, is_met: bool) -> Result<(), Self> {
        is_met.then_some(()).ok_or(self)
    }
}

impl Grounds {
    pub(super) fn step(step: usize) -> Self {
        Self {
            steps: 1 << step,
            ..Self::default()
        }
    }

    pub fn and(self, other: Self) -> Self {
        Self {
            steps: self.steps | other.steps,
            rules: self.rules | other.rules,
            assumed: self.assumed | other.assumed,
        }
    }

    pub fn steps(self) -> impl Iterator<Item = usize> {
        (0..u64::BITS as usize).filter(move |it| self.steps >> it & 1 == 1)
    }

    pub fn rules(self) -> impl Iterator<Item = Rule> {
        let all = Rule::ALL.into_iter().map(|it| it.1);
        all.filter(move |it| self.rules >> *it as u16 & 1 == 1)
    }
}

impl Known {
    pub(super) fn new(value: Sum, premises: &[&Self]) -> Self {
        let grounds = premises.iter().map(|it| it.grounds);
        Self {
            value,
            is_strict: false,
            grounds: grounds.fold(Grounds::default(), Grounds::and),
        }
    }

    pub(super) fn by(mut self, rule: Rule) -> Self {
        self.grounds.rules |= 1 << rule as u16;
        self
    }

    pub(super) fn strict(self, is_strict: bool) -> Self {
        Self { is_strict, ..self }
    }

    pub fn value(&self) -> &Sum {
        &self.value
    }

    /// Whether the number is above 0.
    pub fn is_strict(&self) -> bool {
        self.is_strict
    }

    pub fn grounds(&self) -> Grounds {
        self.grounds
    }
}
