//! The values that were computed on the way to a verdict.

use crate::enclosure::{Interval, Vector};
use std::cell::RefCell;

#[derive(Clone, Debug)]
pub enum Value {
    Number(Interval),
    Vector(Vector),
}

/// A quantity that was computed on the way, to be shown with a counterexample.
#[derive(Clone, Debug)]
pub struct Step {
    pub name: String,
    pub at: Vector,
    pub value: Value,
}

/// None unless the steps are wanted.
pub struct Trace(RefCell<Option<Vec<Step>>>);

impl Trace {
    pub(super) fn new(is_wanted: bool) -> Self {
        Self(RefCell::new(is_wanted.then(Vec::new)))
    }

    #[inline]
    pub(super) fn record(&self, step: impl FnOnce() -> Step) {
        if let Some(steps) = &mut *self.0.borrow_mut() {
            steps.push(step());
        }
    }

    /// Runs a part of the evaluation that repeats, and whose steps are not worth showing.
    pub fn pause<T>(&self, part: impl FnOnce() -> T) -> T {
        let steps = self.0.take();
        let result = part();
        self.0.replace(steps);
        result
    }

    pub fn take(&self) -> Vec<Step> {
        self.0.take().unwrap_or_default()
    }
}
