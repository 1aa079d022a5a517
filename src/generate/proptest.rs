//! Cases and problems as proptest strategies.

use super::cases::{Cases, Problems, shown};
use minimax_check_core::objective::Problem;
use minimax_check_eval::case::Case;
use minimax_check_search::explore::{Found, Trial};
use proptest::prelude::{Strategy, any};
use proptest::strategy::{NewTree, ValueTree};
use proptest::test_runner::TestRunner;
use std::sync::Arc;

/// A case that moves to a plainer one for as long as one of those still fails.
pub struct Shrinking {
    trial: Arc<Trial>,
    failing: Found,
    /// The plainer case that is being tested.
    tested: Option<Found>,
    /// Those that are still to be tested, the next one last. They are listed when first needed.
    untested: Option<Vec<Case>>,
    /// How many were passed over to reach `failing`. They come last among its own.
    passed: usize,
}

impl Shrinking {
    fn test_next(&mut self) -> bool {
        let untested = self.untested.get_or_insert_with(|| {
            let mut cases = self.trial.edits(&self.failing);
            if self.passed >= cases.len() {
                self.passed = 0;
            }
            cases.rotate_left(self.passed);
            cases.reverse();
            cases
        });
        let mut edits = std::iter::from_fn(|| untested.pop());
        self.tested = edits.find_map(|it| self.trial.plainer(it, &self.failing));
        self.tested.is_some()
    }
}

impl ValueTree for Shrinking {
    type Value = Case;

    fn current(&self) -> Case {
        shown(self.tested.as_ref().unwrap_or(&self.failing))
    }

    fn simplify(&mut self) -> bool {
        if let Some(plainer) = self.tested.take() {
            self.failing = plainer;
            self.untested = None;
        }
        self.test_next()
    }

    fn complicate(&mut self) -> bool {
        let has_moved = self.tested.is_some();
        if has_moved {
            self.passed += 1;
            self.test_next();
        }
        has_moved
    }
}

impl Strategy for Cases {
    type Tree = Shrinking;
    type Value = Case;

    fn new_tree(&self, runner: &mut TestRunner) -> NewTree<Self> {
        let seed = any::<u64>().new_tree(runner)?.current();
        let (trial, failing) = self.draw(seed).map_err(|error| error.to_string())?;
        Ok(Shrinking {
            trial,
            failing,
            tested: None,
            untested: None,
            passed: 0,
        })
    }
}

impl Strategy for Problems {
    type Tree = proptest::strategy::Map<Shrinking, fn(Case) -> Problem>;
    type Value = Problem;

    fn new_tree(&self, runner: &mut TestRunner) -> NewTree<Self> {
        let problem: fn(Case) -> Problem = |case| case.problem().clone();
        self.0.clone().prop_map(problem).new_tree(runner)
    }
}
