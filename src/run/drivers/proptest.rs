//! A claim under proptest.

use super::stored::drive;
use crate::run::audit::audit_at;
use crate::run::check::Check;
use crate::run::example::Example;
use crate::run::summary::Summary;
use crate::run::tally::Tally;
use minimax_check_core::error::Error;
use minimax_check_eval::case::Case;
use minimax_check_search::explore::{Found, Trial, shrink};
use proptest::prelude::{Strategy, any};
use proptest::strategy::{NewTree, ValueTree};
use proptest::test_runner::{
    Config, FileFailurePersistence, RngSeed, TestCaseError, TestError, TestRunner,
};
use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

/// The cases of a trial as a proptest strategy.
#[derive(Clone)]
struct Cases(Rc<Trial>);

impl std::fmt::Debug for Cases {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.claim.fmt(f)
    }
}

/// Steps along the shrinker's path, which is worked out when proptest first asks for a simpler
/// case.
struct Tree {
    trial: Rc<Trial>,
    /// Until then it holds the first case alone.
    path: Vec<Case>,
    step: usize,
    /// A step did not fail after all, so the one before it is final.
    ended: bool,
}

impl Strategy for Cases {
    type Tree = Tree;
    type Value = Case;

    fn new_tree(&self, runner: &mut TestRunner) -> NewTree<Self> {
        let case = self.0.generate(any::<u64>().new_tree(runner)?.current());
        Ok(Tree {
            trial: self.0.clone(),
            path: vec![case],
            step: 0,
            ended: false,
        })
    }
}

impl ValueTree for Tree {
    type Value = Case;

    fn current(&self) -> Case {
        self.path[self.step].clone()
    }

    fn simplify(&mut self) -> bool {
        if self.path.len() == 1
            && !self.ended
            && let Some(found) = self
                .trial
                .attempt(self.current())
                .filter(Found::is_violated)
        {
            self.path = shrink(&self.trial, &found);
        }
        let more = !self.ended && self.step + 1 < self.path.len();
        self.step += usize::from(more);
        more
    }

    fn complicate(&mut self) -> bool {
        let back = !self.ended && self.step > 0;
        self.step -= usize::from(back);
        self.ended = true;
        back
    }
}

impl Check {
    /// Runs the claim as a proptest property: stored cases first, then a short attempt at a proof, random
    /// cases and the search. `PROPTEST_CASES` and `PROPTEST_RNG_SEED` override the number of cases and the seed.
    /// `PROPTEST_FORK` and `PROPTEST_TIMEOUT` have no effect on it.
    ///
    /// # Panics
    /// If the claim is refuted, with the shrunk counterexample, which is stored beside its seed
    /// under [`regressions`](Self::regressions). Also if it cannot be run or decided.
    #[track_caller]
    pub fn proptest(&self) -> Summary {
        drive(self, |trial, folder, cases| {
            let seeds: &'static str = folder.join("seeds.txt").display().to_string().leak();
            let mut config = proptest::test_runner::contextualize_config(Config {
                cases: u32::try_from(cases).unwrap_or(u32::MAX),
                rng_seed: RngSeed::Fixed(trial.seed),
                failure_persistence: Some(Box::new(FileFailurePersistence::Direct(seeds))),
                max_shrink_iters: 100_000,
                ..Config::default()
            });
            // A case cannot leave its process with its tally, and a budget counts work and never
            // time.
            config.fork = false;
            config.timeout = 0;
            config.max_shrink_time = 0;
            if let RngSeed::Fixed(seed) = config.rng_seed {
                trial.seed = seed;
            }
            let tally = RefCell::new(Tally::default());
            let failed = OnceCell::new();
            let outcome = TestRunner::new(config).run(&Cases(Rc::new(trial.clone())), |case| {
                let found = trial
                    .evaluate(case)
                    .map_err(|error| TestCaseError::fail(error.to_string()))?;
                // A step that is false as printed is expected to fail, and no regression.
                if found.is_violated() && !trial.claim.is_false_as_printed() {
                    failed.get_or_init(|| found);
                    return Err(TestCaseError::fail("violated"));
                }
                tally.borrow_mut().add(trial, found);
                Ok(())
            });
            match (outcome, failed.get()) {
                (Ok(()), _) => Ok(Ok(tally.take())),
                (Err(TestError::Fail(_, shrunk)), Some(first)) => audit_at(trial, &first.case)
                    .and_then(|()| audit_at(trial, &shrunk))
                    .and_then(|()| Example::new(trial, &shrunk))
                    .map(Err),
                (Err(TestError::Fail(reason, _) | TestError::Abort(reason)), _) => {
                    Err(Error::new(reason.message()))
                }
            }
        })
    }
}
