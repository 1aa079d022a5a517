//! One search: its facts, its limits, and what it has tried.

use minimax_check_lang::text::Rule;
use minimax_check_proof::algebra::work;
use minimax_check_proof::steps::{Frame, Known, Refusal, Sum};
use std::cell::{Cell, RefCell};
use std::collections::HashMap;

/// The search stops with this much work left, so that what it has found can still be checked.
const RESERVE: u64 = 200_000;

/// What all the searches for one step share.
pub(super) struct Effort {
    /// The rules beyond arithmetic.
    pub rules: Vec<Rule>,
    /// The goals that may still be tried.
    pub goals: Cell<usize>,
    /// The first side condition that stood in the way.
    pub refusal: Cell<Option<Refusal>>,
}

pub(super) struct Solver<'a> {
    pub frame: &'a Frame,
    pub effort: &'a Effort,
    /// The steps and the instances of claims that it starts from.
    pub premises: Vec<Known>,
    /// Those, and what the rules make of them for this goal.
    pub facts: Vec<Fact>,
    /// The greatest depth at which each goal has been tried.
    pub tried: RefCell<HashMap<(Sum, bool), u32>>,
    /// The binders that are open around it.
    pub nesting: u32,
}

pub(super) struct Fact {
    pub known: Known,
    /// The terms that it bounds from above.
    pub pivots: Vec<Sum>,
}

impl Effort {
    pub fn new(rules: &[Rule], goals: usize) -> Self {
        Self {
            rules: rules.into(),
            goals: goals.into(),
            refusal: None.into(),
        }
    }

    pub fn has(&self, rule: Rule) -> bool {
        self.rules.contains(&rule)
    }

    pub fn takes_goal(&self) -> bool {
        self.goals.set(self.goals.get().saturating_sub(1));
        self.goals.get() > 0 && work::left() > RESERVE
    }

    /// The result of a task that may try only so many of the goals that are left.
    pub fn within<T>(&self, goals: usize, task: impl FnOnce() -> T) -> T {
        let kept = self.goals.get().saturating_sub(goals);
        self.goals.set(self.goals.get() - kept);
        let result = task();
        self.goals.set(self.goals.get() + kept);
        result
    }

    pub fn noted<T>(&self, result: Result<T, Refusal>) -> Option<T> {
        let is_telling = |it: &&Refusal| **it != Refusal::Mismatch;
        let refusal = result.as_ref().err().filter(is_telling);
        self.refusal.set(self.refusal.get().or(refusal.copied()));
        result.ok()
    }
}
