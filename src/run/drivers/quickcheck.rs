//! A claim under quickcheck.

use super::stored::drive;
use crate::generate::random_bits;
use crate::run::check::Check;
use crate::run::summary::Summary;
use crate::run::tally::Tally;
use minimax_check_core::error::Result;
use minimax_check_search::explore::Trial;
use quickcheck::{Gen, QuickCheck, TestResult, Testable};
use std::cell::RefCell;
use std::rc::Rc;

/// A trial as a quickcheck property. Its `Arbitrary` could not see the claim, so `Testable` draws
/// the case.
#[derive(Clone)]
struct Property(Rc<(Trial, RefCell<Result<Tally>>)>);

impl Testable for Property {
    fn result(&self, generator: &mut Gen) -> TestResult {
        let (trial, tally) = &*self.0;
        let found = trial.evaluate(trial.generate(random_bits(generator)));
        let passed = found.as_ref().is_ok_and(|found| !found.is_violated());
        match (found, &mut *tally.borrow_mut()) {
            (Ok(found), Ok(tally)) => tally.add(trial, found),
            (found, tally) => *tally = found.map(|_| Tally::default()),
        }
        TestResult::from_bool(passed)
    }
}

impl Check {
    /// Runs the claim as a quickcheck property, and otherwise as [`proptest`](Self::proptest) does.
    /// `QUICKCHECK_TESTS` overrides the number of cases.
    ///
    /// # Panics
    /// As [`proptest`](Self::proptest).
    #[track_caller]
    pub fn quickcheck(&self) -> Summary {
        drive(self, |trial, _, cases| {
            let tests = std::env::var("QUICKCHECK_TESTS")
                .ok()
                .and_then(|tests| tests.parse().ok())
                .unwrap_or(cases as u64);
            let property = Property(Rc::new((trial.clone(), RefCell::new(Ok(Tally::default())))));
            let mut runner = QuickCheck::new()
                .rng(Gen::from_size_and_seed(100, trial.seed))
                .tests(tests)
                .max_tests(tests);
            // The tally holds the case that stopped the run, if one did.
            let _ = runner.quicktest(property.clone());
            property.0.1.replace(Ok(Tally::default())).map(Ok)
        })
    }
}
