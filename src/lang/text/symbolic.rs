//! What the builder keeps of whole numbers that stay names, and of the runs and the sums that are so long.

use super::graph::{Id, Type};
use crate::syntax::Iteration;
use std::collections::BTreeSet;

/// times·base + offset. With no base it is a literal, and `times` is 0.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Index {
    pub base: Option<Id>,
    pub times: i64,
    pub offset: i64,
}

/// The values of a whole number that stays a name.
#[derive(Clone, Copy)]
pub(super) struct Extent {
    pub least: i64,
    pub most: Option<Index>,
}

impl Index {
    pub fn literal(offset: i64) -> Self {
        Self {
            base: None,
            times: 0,
            offset,
        }
    }

    pub fn of(base: Id) -> Self {
        Self {
            base: Some(base),
            times: 1,
            offset: 0,
        }
    }

    pub fn plus(self, shift: i64) -> Self {
        Self {
            offset: self.offset + shift,
            ..self
        }
    }

    /// The k for which it is this name plus k.
    pub fn past(self, base: Id) -> Option<i64> {
        (self.base == Some(base) && self.times == 1).then_some(self.offset)
    }
}

/// The steps 1 to `count`, and the name that runs through them.
#[derive(Clone, Copy)]
pub(super) struct Steps {
    pub variable: Id,
    pub count: Index,
}

pub(super) const TRIAL: &str = "a step on trial";

pub(super) type Inputs = BTreeSet<Id>;

/// An `iterate` that stands in no other.
pub(super) struct Run<'a> {
    pub iteration: &'a Iteration,
    pub last: Index,
    /// The steps whose iterates the claim names, outside its sums.
    pub named: Vec<Index>,
    pub generic: Option<Generic>,
    /// The draws of each step that was taken, by their names.
    pub draws: Vec<Vec<(String, Id)>>,
}

/// The step that stands for all.
#[derive(Clone)]
pub(super) struct Generic {
    pub step: Id,
    /// The draws before it as one, and all other draws of the run. Both are empty if it draws nothing.
    pub earlier: Inputs,
    pub others: Inputs,
    pub columns: Vec<Column>,
}

/// An iterate, or a `let` of the step.
#[derive(Clone)]
pub(super) struct Column {
    pub name: String,
    pub kind: Type,
    pub start: Option<Id>,
    /// Its value after the generic step.
    pub after: Option<Id>,
    pub is_inside: [bool; 2],
    pub is_nonnegative: bool,
    /// What it may depend on at any step, but for the run's own draws.
    pub inputs: Inputs,
    pub is_drawn: bool,
}

impl Generic {
    pub fn is_before(&self, step: Index) -> bool {
        step.past(self.step).is_some_and(|it| it < 0)
    }
}
