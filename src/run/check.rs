//! The one way to run a claim.

use super::summary::Tally;
use super::trial::{Found, Stream, Trial};
use super::{Example, Summary, Tightest};
use crate::case::{Case, Source};
use crate::claim::{Claim, Evaluation, Verdict};
use crate::error::{Result, require};
use crate::objective::{Objective, Own, Problem};
use rayon::prelude::*;
use std::path::PathBuf;
use std::sync::Arc;

pub(super) type Watcher = Arc<dyn Fn(usize) -> bool + Send + Sync>;

/// A run of one claim. Its result depends on the seed and on the budgets, which count work, and never on time or on
/// the number of threads.
///
/// In a test, end with [`proptest`](Self::proptest) or [`quickcheck`](Self::quickcheck). In a program, end with
/// [`verify`](Self::verify), [`tighten`](Self::tighten) or [`replay`](Self::replay).
#[derive(Clone)]
#[must_use]
pub struct Check {
    claim: Claim,
    source: Result<Source>,
    pub(super) cases: Option<usize>,
    pub(super) search: Option<usize>,
    seed: u64,
    scale: f64,
    watcher: Option<Watcher>,
    pub(super) regressions: Option<PathBuf>,
}

impl Check {
    /// A run on generated problems, with the seed 0 and budgets that suit the claim's cost.
    pub fn new(claim: &Claim) -> Self {
        Self {
            claim: claim.clone(),
            source: Ok(Source::Family),
            cases: None,
            search: None,
            seed: 0,
            scale: 1.0,
            watcher: None,
            regressions: None,
        }
    }

    /// The number of random cases.
    pub fn cases(self, cases: usize) -> Self {
        Self { cases: Some(cases), ..self }
    }

    /// The evaluations of targeted search. 0 means none.
    pub fn search(self, evaluations: usize) -> Self {
        Self { search: Some(evaluations), ..self }
    }

    /// The seed of all random choices.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Multiplies every right side. A bound that is sharp is refuted at any scale below 1.
    pub fn scale(self, scale: f64) -> Self {
        Self { scale, ..self }
    }

    /// Keeps this problem, and varies only the inputs.
    pub fn problem(self, problem: &Problem) -> Self {
        Self { source: Ok(Source::Fixed(Arc::new(problem.clone()))), ..self }
    }

    /// Generates problems on one's own objective. Its declared constants are audited first, and again at a
    /// counterexample; a wrong one makes the run an error.
    pub fn objective(self, objective: impl Objective) -> Self {
        Self { source: Own::new(objective).map(Source::Own), ..self }
    }

    /// Calls `watcher` now and then with the evaluations done since its last call. Once it returns false, the run
    /// ends early with what is known.
    pub fn watch(self, watcher: impl Fn(usize) -> bool + Send + Sync + 'static) -> Self {
        Self { watcher: Some(Arc::new(watcher)), ..self }
    }

    /// The folder where the test drivers store failures, and read stored cases. By default it is
    /// `proptest-regressions` in the crate under test.
    pub fn regressions(self, folder: impl Into<PathBuf>) -> Self {
        Self { regressions: Some(folder.into()), ..self }
    }

    fn trial_on(&self, source: Source) -> Result<Trial> {
        require!(
            self.scale > 0.0 && self.scale <= 1e100,
            "`scale` is {}, but it must be positive and at most 1e100",
            self.scale
        );
        let mut trial = Trial::new(&self.claim, source)?;
        (trial.seed, trial.options.scale, trial.watcher) = (self.seed, self.scale, self.watcher.clone());
        Ok(trial)
    }

    pub(super) fn trial(&self) -> Result<Trial> {
        let trial = self.trial_on(self.source.clone()?)?;
        trial.audit().map(|()| trial)
    }

    /// The random cases and the evaluations of search that [`verify`](Self::verify) will run at most.
    ///
    /// # Errors
    /// If the claim cannot be run.
    pub fn budgets(&self) -> Result<(usize, usize)> {
        let (cases, search) = self.trial_on(self.source.clone()?)?.space.default_budgets();
        Ok((self.cases.unwrap_or(cases), self.search.unwrap_or(search)))
    }

    /// Runs the random cases on all cores and then the search, and shrinks what it refutes.
    ///
    /// # Errors
    /// If the claim cannot be run, or an own objective declares a wrong constant.
    pub fn verify(&self) -> Result<Summary> {
        let (trial, (cases, search)) = (self.trial()?, self.budgets()?);
        require!(cases > 0 || search > 0, "`cases` and `search` are both 0, so there is nothing to run");
        let batch = (cases / 64).clamp(1, trial.space.default_budgets().0 / 32);
        let run = |start: usize| {
            let mut tally = Tally::default();
            for index in (start * batch..cases).take(batch) {
                tally.add(trial.evaluate(trial.generate(index as u64))?);
            }
            trial.goes_on(batch);
            Ok(tally)
        };
        let batches = (0..cases.div_ceil(batch)).into_par_iter().take_any_while(|_| trial.goes_on(0));
        let tally = batches.map(run).try_reduce(Tally::default, |first, later| Ok(first.merge(later)));
        trial.conclude(
            tally.map_err(|error: crate::Error| error.within(format_args!("claim `{}`", self.claim.id())))?,
            search,
        )
    }

    /// Searches for the largest certified lhs/rhs, from random cases only. By default it has five times the
    /// evaluations of [`verify`](Self::verify).
    ///
    /// # Errors
    /// As [`verify`](Self::verify).
    pub fn tighten(&self) -> Result<Tightest> {
        let trial = self.trial()?;
        let budget = self.search.unwrap_or(5 * trial.space.default_budgets().1);
        require!(budget > 0, "`search` is 0, so there is nothing to run");
        let record = trial.search(Stream::Search, budget, false);
        let best = record.best.map(|found| {
            if found.is_violated() {
                trial.audit_at(&found.case)?;
            }
            trial.example_with(&found.case, Evaluation::turn_to_largest_ratio)
        });
        let best = best.transpose()?;
        Ok(Tightest {
            id: self.claim.id().into(),
            evaluations: record.evaluations,
            ratio: best.as_ref().and_then(|best| best.ratio),
            best,
        })
    }

    /// The trial for a case from elsewhere. Its problem may shrink unless the run keeps one.
    fn trial_for(&self, case: &Case) -> Result<Trial> {
        self.trial_on(match (self.source.clone()?, &case.problem.data.own) {
            (Source::Fixed(_), _) => Source::Fixed(case.problem.clone()),
            (_, Some(own)) => Source::Own(own.clone()),
            (_, None) => Source::Family,
        })
    }

    /// The verdict on one case.
    ///
    /// # Errors
    /// If the case lacks an input that the claim asks for or has a bad one, or a declared constant is wrong.
    pub fn replay(&self, case: &Case) -> Result<Example> {
        let trial = self.trial_for(case).or_else(|_| self.trial_on(Source::Fixed(case.problem.clone())))?;
        let example = trial.example(case)?;
        if example.verdict == Verdict::Violated {
            trial.audit_at(case)?;
        }
        Ok(example)
    }

    /// The simplest counterexample that can be found from this case. A case that violates nothing stays as it is.
    ///
    /// # Errors
    /// As [`replay`](Self::replay).
    pub fn shrink(&self, case: &Case) -> Result<Example> {
        let trial = self.trial_for(case)?;
        let found = trial.evaluate(case.clone())?;
        if found.is_violated() { trial.counterexample(&found) } else { trial.example(case) }
    }
}

impl Trial {
    /// Shrinks a violation, and makes sure that no wrong declaration is behind it.
    pub fn counterexample(&self, found: &Found) -> Result<Example> {
        self.audit_at(&found.case)?;
        let path = self.shrink(found);
        let example = self.example(path.last().unwrap_or(&found.case))?;
        self.audit_at(&example.case)?;
        if example.verdict == Verdict::Violated { Ok(example) } else { self.example(&found.case) }
    }

    /// What follows the random cases: the carried counterexample of a step that is false as printed, or the search.
    pub fn conclude(&self, tally: Tally, search: usize) -> Result<Summary> {
        let mut summary = tally.summary(self);
        if let Some(file) = self.claim.counterexample.filter(|_| self.space.is_family()) {
            summary.counterexample = Some(self.example(&Case::parse(file.as_bytes())?)?)
                .filter(|example| example.verdict == Verdict::Violated);
        }
        let mut violation = tally.violation.map(|found| *found);
        if summary.counterexample.is_none() && violation.is_none() {
            let record = self.search(Stream::Search, search, true);
            summary.evaluations = record.evaluations;
            summary.search_ratio = record.best.as_ref().and_then(|found| found.evaluation.max_ratio());
            let is_decided = |found: &Found| {
                self.evaluate(found.case.clone()).is_ok_and(|found| found.evaluation.verdict != Verdict::Undecided)
            };
            if summary.cases + summary.skipped == 0 && !record.best.as_ref().is_some_and(is_decided) {
                summary.doubt = Some("no case was decided".into());
            }
            violation = record.best.filter(Found::is_violated);
        }
        if let (None, Some(found)) = (&summary.counterexample, violation) {
            summary.counterexample = Some(self.counterexample(&found)?);
        }
        let refuted = summary.counterexample.is_some();
        summary.doubt = summary.doubt.filter(|_| !refuted);
        summary.warnings.retain(|_| !refuted && summary.doubt.is_none());
        // A false step may well hold on one given problem, or in a run that was cut short.
        summary.unexpected = if self.claim.is_false_as_printed() {
            !refuted && self.space.is_family() && self.goes_on(0)
        } else {
            refuted
        };
        Ok(summary)
    }
}
