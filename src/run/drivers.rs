//! A claim as a property under proptest or quickcheck. Both share the generator, the shrinker and the stored cases.

use super::summary::Tally;
use super::trial::{Found, Trial};
use super::{Check, Example, Summary};
use crate::case::{Case, Source};
use crate::error::{Error, Result};
use proptest::prelude::{Strategy, any};
use proptest::strategy::{NewTree, ValueTree};
use proptest::test_runner::{Config, FileFailurePersistence, RngSeed, TestCaseError, TestError, TestRunner};
use quickcheck::{Arbitrary, Gen, QuickCheck, TestResult, Testable};
use std::cell::{OnceCell, RefCell};
use std::path::{Path, PathBuf};
use std::rc::Rc;

/// The cases of a trial as a proptest strategy.
#[derive(Clone)]
struct Cases(Rc<Trial>);

impl std::fmt::Debug for Cases {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.claim.fmt(f)
    }
}

/// Steps along the shrinker's path, which is worked out when proptest first asks for a simpler case.
struct Tree {
    trial: Rc<Trial>,
    case: Case,
    path: OnceCell<Vec<Case>>,
    step: usize,
    /// A step did not fail after all, so the one before it is final.
    ended: bool,
}

impl Strategy for Cases {
    type Tree = Tree;
    type Value = Case;

    fn new_tree(&self, runner: &mut TestRunner) -> NewTree<Self> {
        let case = self.0.generate(any::<u64>().new_tree(runner)?.current());
        Ok(Tree { trial: self.0.clone(), case, path: OnceCell::new(), step: 0, ended: false })
    }
}

impl ValueTree for Tree {
    type Value = Case;

    fn current(&self) -> Case {
        self.path.get().and_then(|path| path.get(self.step)).unwrap_or(&self.case).clone()
    }

    fn simplify(&mut self) -> bool {
        let shrink = || {
            self.trial
                .attempt(self.case.clone())
                .filter(Found::is_violated)
                .map_or_else(Vec::new, |found| self.trial.shrink(&found))
        };
        let more = !self.ended && self.step + 1 < self.path.get_or_init(shrink).len();
        self.step += usize::from(more);
        more
    }

    fn complicate(&mut self) -> bool {
        let back = !self.ended && self.step > 0;
        (self.step, self.ended) = (self.step - usize::from(back), true);
        back
    }
}

/// A trial as a quickcheck property. Its `Arbitrary` could not see the claim, so `Testable` draws the case.
#[derive(Clone)]
struct Property(Rc<(Trial, RefCell<Result<Tally>>)>);

impl Testable for Property {
    fn result(&self, generator: &mut Gen) -> TestResult {
        let (trial, tally) = &*self.0;
        // quickcheck's integers are often 0 or an extreme, so the index is put together from bits.
        let index = (0..64).fold(0, |index, _| index << 1 | u64::from(bool::arbitrary(generator)));
        let found = trial.evaluate(trial.generate(index));
        let passed = found.as_ref().is_ok_and(|found| !found.is_violated());
        match (found, &mut *tally.borrow_mut()) {
            (Ok(found), Ok(tally)) => tally.add(found),
            (found, tally) => *tally = found.map(|_| Tally::default()),
        }
        TestResult::from_bool(passed)
    }
}

impl Check {
    /// Runs the claim as a proptest property: stored cases first, then random ones, then the search.
    /// `PROPTEST_CASES` and `PROPTEST_RNG_SEED` override the number of cases and the seed. `PROPTEST_FORK` and
    /// `PROPTEST_TIMEOUT` have no effect on it.
    ///
    /// # Panics
    /// If the claim is refuted, with the shrunk counterexample, which is stored beside its seed under
    /// [`regressions`](Self::regressions). Also if it cannot be run or decided.
    #[track_caller]
    pub fn proptest(&self) -> Summary {
        self.drive(|trial, folder, cases| {
            let seeds: &'static str = folder.join("seeds.txt").display().to_string().leak();
            let config = proptest::test_runner::contextualize_config(Config {
                cases: u32::try_from(cases).unwrap_or(u32::MAX),
                rng_seed: RngSeed::Fixed(trial.seed),
                failure_persistence: Some(Box::new(FileFailurePersistence::Direct(seeds))),
                max_shrink_iters: 100_000,
                ..Config::default()
            });
            // A case cannot leave its process with its tally, and a budget counts work and never time.
            let config = Config { fork: false, timeout: 0, max_shrink_time: 0, ..config };
            if let RngSeed::Fixed(seed) = config.rng_seed {
                trial.seed = seed;
            }
            let (tally, failed) = (RefCell::new(Tally::default()), OnceCell::new());
            let outcome = TestRunner::new(config).run(&Cases(Rc::new(trial.clone())), |case| {
                let found = trial.evaluate(case).map_err(|error| TestCaseError::fail(error.to_string()))?;
                // A step that is false as printed is expected to fail, and no regression.
                if found.is_violated() && !trial.claim.is_false_as_printed() {
                    failed.get_or_init(|| found);
                    return Err(TestCaseError::fail("violated"));
                }
                tally.borrow_mut().add(found);
                Ok(())
            });
            match (outcome, failed.get()) {
                (Ok(()), _) => Ok(Ok(tally.take())),
                (Err(TestError::Fail(_, shrunk)), Some(first)) => trial
                    .audit_at(&first.case)
                    .and_then(|()| trial.audit_at(&shrunk))
                    .and_then(|()| trial.example(&shrunk))
                    .map(Err),
                (Err(TestError::Fail(reason, _) | TestError::Abort(reason)), _) => Err(Error::new(reason.message())),
            }
        })
    }

    /// Runs the claim as a quickcheck property, and otherwise as [`proptest`](Self::proptest) does.
    /// `QUICKCHECK_TESTS` overrides the number of cases.
    ///
    /// # Panics
    /// As [`proptest`](Self::proptest).
    #[track_caller]
    pub fn quickcheck(&self) -> Summary {
        self.drive(|trial, _, cases| {
            let tests =
                std::env::var("QUICKCHECK_TESTS").ok().and_then(|tests| tests.parse().ok()).unwrap_or(cases as u64);
            let property = Property(Rc::new((trial.clone(), RefCell::new(Ok(Tally::default())))));
            let mut runner =
                QuickCheck::new().rng(Gen::from_size_and_seed(100, trial.seed)).tests(tests).max_tests(tests);
            // The tally holds the case that stopped the run, if one did.
            let _ = runner.quicktest(property.clone());
            property.0.1.replace(Ok(Tally::default())).map(Ok)
        })
    }

    /// `random` runs the random cases, and gives their tally or a counterexample that is already shrunk.
    #[track_caller]
    fn drive(
        &self,
        random: impl FnOnce(&mut Trial, &Path, usize) -> Result<std::result::Result<Tally, Example>>,
    ) -> Summary {
        let run = || {
            let (mut trial, (cases, search)) = (self.trial()?, self.budgets()?);
            let crate_root = || {
                PathBuf::from(std::env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default()).join("proptest-regressions")
            };
            let folder = self.regressions.clone().unwrap_or_else(crate_root).join(trial.claim.file_stem());
            trial.replay_stored(&folder)?;
            let summary = match random(&mut trial, &folder, cases)? {
                Ok(tally) => trial.conclude(tally, search)?,
                Err(example) => return Err(trial.store(&example, &folder)),
            };
            match (&summary.counterexample, &summary.doubt) {
                (Some(example), _) if summary.unexpected => Err(trial.store(example, &folder)),
                (None, _) if summary.unexpected => {
                    Err(Error::new(format!("claim `{}` was expected to be refuted, and was not", summary.id)))
                }
                (_, Some(doubt)) => Err(Error::new(format!("claim `{}` could not be decided: {doubt}", summary.id))),
                _ => {
                    summary.warnings.iter().for_each(|warning| eprintln!("warning: claim `{}`: {warning}", summary.id));
                    Ok(summary)
                }
            }
        };
        match run() {
            Ok(summary) => summary,
            Err(error) => panic!("{error}"),
        }
    }
}

impl Trial {
    /// Runs the case files of a folder, in the order of their names.
    fn replay_stored(&self, folder: &Path) -> Result<()> {
        let mut files: Vec<_> =
            std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect();
        files.retain(|file| file.extension().is_some_and(|extension| extension == "json"));
        files.sort();
        for file in files {
            let Some(case) = Case::read_stored(&file, self.space.source.own())? else { continue };
            if matches!(&self.space.source, Source::Fixed(problem) if *problem != case.problem) {
                continue;
            }
            match self.evaluate(case) {
                Ok(found) if found.is_violated() && !self.claim.is_false_as_printed() => {
                    self.audit_at(&found.case)?;
                    return Err(self.refutation(&self.example(&found.case)?, &file));
                }
                Ok(_) => {}
                // The claim has been rewritten, and asks for other inputs now.
                Err(error) => eprintln!("{} no longer fits the claim, and is passed over: {error}", file.display()),
            }
        }
        Ok(())
    }

    /// Saves a counterexample under a name that no other takes, and gives the message of the failure.
    fn store(&self, example: &Example, folder: &Path) -> Error {
        let file = folder.join(format!("failure-{:08x}.json", example.case.fingerprint() as u32));
        let message = self.refutation(example, &file);
        example.case.save(&file).map_or_else(|error| Error::new(format!("{message}\n{error}")), |()| message.clone())
    }

    fn refutation(&self, example: &Example, file: &Path) -> Error {
        let shown =
            std::env::current_dir().ok().and_then(|here| file.strip_prefix(here).ok()).unwrap_or(file).display();
        let scale = if self.options.scale == 1.0 { String::new() } else { format!(" --scale {}", self.options.scale) };
        let known = self.claim.written().is_some()
            || crate::paper::claim(self.claim.id()).is_ok_and(|claim| claim.statement() == self.claim.statement());
        let replay = if known && example.case.problem.data.own.is_none() {
            format!("minimax-check replay {shown}{scale}")
        } else {
            format!(
                "cargo test {}   (it runs {shown} first)",
                std::thread::current().name().filter(|name| *name != "main").unwrap_or("")
            )
        };
        Error::new(format!("claim `{}` is refuted:\n\n{example}\n\nReplay it with: {replay}", self.claim.id()))
    }
}
