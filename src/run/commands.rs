//! What a [`Check`] can do: verify, prove, tighten, replay and shrink.

use super::audit::audit_at;
use super::bracket;
use super::check::Check;
use super::conclude::{conclude, counterexample, proved_and_refuted};
use super::example::Example;
use super::failure::{QUICK_WORK, WORK};
use super::find::{Finding, Found};
use super::outcome::Outcome;
use super::proof::Proof;
use super::summary::{Summary, Tightest};
use super::tally::Tally;
use super::tighten;
use minimax_check_core::error::{Error, Result, require};
use minimax_check_core::objective::ObjectiveKind;
use minimax_check_core::relation::Verdict;
use minimax_check_eval::case::Case;
use minimax_check_eval::claim::Property;
use minimax_check_search::explore::{STEP_DIVISOR, Source, TIGHTEN_FACTOR, Trial, Watcher};
use num_rational::BigRational;
use num_traits::ToPrimitive;
use rayon::prelude::*;
use std::sync::Arc;

impl Check {
    /// The random cases and the evaluations of search that [`verify`](Self::verify) will run at
    /// most.
    ///
    /// # Errors
    /// If the claim cannot be run.
    pub fn budgets(&self) -> Result<(usize, usize)> {
        Ok(self.budgets_of(&self.trial_on(self.source.clone()?)?))
    }

    fn budgets_of(&self, trial: &Trial) -> (usize, usize) {
        let (cases, search) = trial.space.default_budgets();
        (self.cases.unwrap_or(cases), self.search.unwrap_or(search))
    }

    /// Runs the random cases on all cores and then the search, and shrinks what it refutes. It also
    /// makes a short attempt at a proof.
    ///
    /// # Errors
    /// If the claim cannot be run or has an [unknown](crate::Claim::unknown), or an own objective declares
    /// a wrong constant.
    pub fn verify(&self) -> Result<Summary> {
        let trial = self.trial()?;
        let (cases, search) = self.budgets_of(&trial);
        require!(
            cases > 0 || search > 0,
            "`cases` and `search` are both 0, so there is nothing to run"
        );
        let tally = self.tally(&trial, cases)?;
        conclude(
            &trial,
            tally,
            self.search,
            Some(self.attempt_proof(QUICK_WORK)?),
        )
    }

    fn tally(&self, trial: &Trial, cases: usize) -> Result<Tally> {
        let batch = (cases / 64).clamp(1, trial.space.default_budgets().0 / 32);
        let run = |start: usize| {
            let mut tally = Tally::default();
            for index in (start * batch..cases).take(batch) {
                tally.add(trial, trial.generated(index as u64)?);
            }
            trial.goes_on(batch);
            Ok(tally)
        };
        (0..cases.div_ceil(batch))
            .into_par_iter()
            .take_any_while(|_| trial.goes_on(0))
            .map(run)
            .try_reduce(Tally::default, |first, later| Ok(first.merge(later)))
            .map_err(|error: Error| error.within(format_args!("claim `{}`", self.claim.id())))
    }

    /// With each of its steps tested. One that is proved gets a few cases, which test the rules.
    pub(super) fn attempt_proof(&self, work: u64) -> Result<Proof> {
        let proof = Proof::attempt(&self.claim, self.scale, self.seed, work, &|| self.goes_on());
        self.with_tested_steps(proof)
    }

    pub(super) fn is_generated(&self) -> bool {
        matches!(self.source, Ok(Source::Random(ObjectiveKind::Family)))
    }

    pub(super) fn goes_on(&self) -> bool {
        self.watcher.as_ref().is_none_or(|watcher| watcher(0))
    }

    /// None unless the claim has an unknown.
    fn find(&self) -> Option<std::result::Result<Found, Box<Proof>>> {
        let finding = Finding {
            claim: &self.claim,
            written: self.claim.unknown().and(self.claim.written())?,
            scale: self.scale,
            seed: self.seed,
            watcher: &|| self.goes_on(),
            missed: None.into(),
        };
        Some(finding.run())
    }

    fn with_tested_steps(&self, mut proof: Proof) -> Result<Proof> {
        let parts = self
            .claim
            .written()
            .and_then(|it| it.steps())
            .unwrap_or_default();
        let mut outcomes = proof.steps.iter().zip(parts);
        let has_open_part =
            outcomes.any(|(step, it)| it.induction.is_some() && step.outcome != Outcome::Proved);
        for ((step, claim), part) in proof.steps.iter_mut().zip(self.claim.steps()).zip(parts) {
            // The rules may take an invariant at other points too, and a test takes it at one.
            if step.outcome == Outcome::Proved && part.induction.is_some() && has_open_part {
                continue;
            }
            let check = self.of_step(claim);
            let trial = check.trial_on(check.source.clone()?)?;
            let (cases, _) = check.budgets_of(&trial);
            if step.outcome == Outcome::Proved {
                let tally = check.tally(&trial, cases.div_ceil(STEP_DIVISOR))?;
                step.cases = tally.summary(&trial).cases;
                if let Some(found) = &tally.violation {
                    return Err(proved_and_refuted(&trial, &counterexample(&trial, found)?));
                }
            } else {
                let summary = conclude(&trial, check.tally(&trial, cases)?, check.search, None)?;
                step.outcome = summary.outcome;
                step.cases = summary.cases;
                step.counterexample = summary.counterexample;
            }
        }
        Ok(proof)
    }

    /// A scale is for the claim alone, and so is the count of progress.
    pub(super) fn of_step(&self, claim: Property) -> Self {
        let quiet = |watcher: Watcher| Arc::new(move |_| watcher(0)) as Watcher;
        Self {
            claim,
            scale: 1.0,
            watcher: self.watcher.clone().map(quiet),
            ..self.clone()
        }
    }

    /// Looks for a proof for every dimension, set, objective and value of the parameters, and
    /// checks it exactly. It minds the scale and the seed. The other settings are for the tests of
    /// the [steps](Proof::steps) of a `proof`. For a claim with a `find` it [chooses values](Proof::found).
    ///
    /// # Errors
    /// If the scale is out of range, or the claim has no such [link](crate::Claim::link).
    pub fn prove(&self) -> Result<Proof> {
        self.require_scale()?;
        if self.claim.only.is_some() {
            self.budgets()?;
        }
        match self.find() {
            Some(Ok((claim, proof))) => Self {
                claim,
                ..self.clone()
            }
            .with_tested_steps(proof),
            Some(Err(proof)) => Ok(*proof),
            None => self.attempt_proof(WORK),
        }
    }

    /// How many evaluations [`tighten`](Self::tighten) makes: by default, several times the search
    /// of [`verify`](Self::verify).
    ///
    /// # Errors
    /// As [`verify`](Self::verify).
    pub fn tighten_budget(&self) -> Result<usize> {
        Ok(self.tighten_budget_of(&self.trial_on(self.source.clone()?)?))
    }

    fn tighten_budget_of(&self, trial: &Trial) -> usize {
        let (_, search) = trial.space.default_budgets();
        self.search.unwrap_or(TIGHTEN_FACTOR * search)
    }

    /// Searches for the largest certified lhs/rhs, from random cases only. For a claim with an
    /// [unknown](crate::Claim::unknown) it searches for the best bound on that.
    ///
    /// # Errors
    /// As [`verify`](Self::verify).
    pub fn tighten(&self) -> Result<Tightest> {
        let trial = self.audited()?;
        let budget = self.tighten_budget_of(&trial);
        require!(budget > 0, "`search` is 0, so there is nothing to run");
        let Some((name, written)) = self.claim.unknown().zip(self.claim.written()) else {
            return tighten::largest_ratio(&trial, budget);
        };
        let Some(range) = &written.graph().best else {
            require!(
                written.has_threshold(),
                "claim `{}` leaves coefficients to be found, which `prove` does",
                self.claim.id()
            );
            return tighten::threshold(&trial, name, budget);
        };
        let found = self
            .find()
            .and_then(|it| it.ok())
            .map(|it| it.1.found)
            .unwrap_or_default();
        let proved = found
            .get(name)
            .and_then(|it| it.parse::<BigRational>().ok()?.to_f64());
        let refuted = bracket::refuted(&trial, written, range, proved, budget)?;
        Ok(Tightest { found, ..refuted })
    }

    /// The trial for a case from elsewhere. Its problem may shrink unless the run keeps one.
    fn trial_for(&self, case: &Case) -> Result<Trial> {
        self.trial_on(match self.source.clone()? {
            Source::Fixed(_) => Source::Fixed(case.problem.clone()),
            Source::Random(_) => Source::around(&case.problem),
        })
    }

    /// The verdict on one case.
    ///
    /// # Errors
    /// If the case lacks an input that the claim asks for or has a bad one, or a declared constant
    /// is wrong.
    pub fn replay(&self, case: &Case) -> Result<Example> {
        let case = &self.claim.completed(case);
        let mut trial = self
            .trial_for(case)
            .or_else(|_| self.trial_on(Source::Fixed(case.problem.clone())))?;
        trial.options.keeps_starts = true;
        let example = Example::new(&trial, case)?;
        if example.verdict == Verdict::Violated {
            audit_at(&trial, case)?;
        }
        Ok(example)
    }

    /// The simplest counterexample that can be found from this case. A case that violates nothing
    /// stays as it is.
    ///
    /// # Errors
    /// As [`replay`](Self::replay).
    pub fn shrink(&self, case: &Case) -> Result<Example> {
        let case = &self.claim.completed(case);
        let trial = self.trial_for(case)?;
        let found = trial.evaluate(case.clone())?;
        if found.is_violated() {
            counterexample(&trial, &found)
        } else {
            Example::new(&trial, case)
        }
    }
}
