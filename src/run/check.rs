//! The one way to run a claim.

use super::audit::{audit, audit_at};
use super::bracket;
use super::conclude::{conclude, counterexample, proved_and_refuted};
use super::example::Example;
use super::failure::{QUICK_WORK, WORK};
use super::find::{Finding, Found};
use super::model::Model;
use super::outcome::Outcome;
use super::proof::Proof;
use super::summary::{Summary, Tightest};
use super::tally::Tally;
use super::tighten;
use crate::claim::Claim;
use minimax_check_core::error::{Error, Result, require};
use minimax_check_core::limits;
use minimax_check_core::objective::{Objective, ObjectiveKind, Problem};
use minimax_check_core::relation::Verdict;
use minimax_check_eval::case::Case;
use minimax_check_eval::claim::Property;
use minimax_check_search::explore::{Limits, STEP_DIVISOR, Source, TIGHTEN_FACTOR, Trial, Watcher};
use num_rational::BigRational;
use num_traits::ToPrimitive;
use rayon::prelude::*;
use std::path::PathBuf;
use std::sync::Arc;

/// A run of one claim. Its result depends on the seed and on the budgets, which count work, and
/// never on time or on the number of threads.
///
/// In a test, end with [`proptest`](Self::proptest) or [`quickcheck`](Self::quickcheck). In a
/// program, end with [`verify`](Self::verify), [`tighten`](Self::tighten) or
/// [`replay`](Self::replay).
#[derive(Clone)]
#[must_use]
pub struct Check {
    pub(super) claim: Property,
    source: Result<Source>,
    pub(super) cases: Option<usize>,
    pub(super) search: Option<usize>,
    seed: u64,
    pub(super) scale: f64,
    limits: Limits,
    watcher: Option<Watcher>,
    pub(super) regressions: Option<PathBuf>,
}

impl Check {
    /// A run on generated problems, with the seed 0 and budgets that suit the claim's cost.
    pub fn new(claim: &Claim) -> Self {
        Self {
            claim: claim.0.clone(),
            source: Ok(Source::FAMILY),
            cases: None,
            search: None,
            seed: 0,
            scale: 1.0,
            limits: Limits::default(),
            watcher: None,
            regressions: None,
        }
    }

    /// The number of random cases.
    pub fn cases(mut self, cases: usize) -> Self {
        self.cases = Some(cases);
        self
    }

    /// The evaluations of targeted search, of which a costly one counts as several. 0 means none.
    pub fn search(mut self, evaluations: usize) -> Self {
        self.search = Some(evaluations);
        self
    }

    /// The seed of all random choices.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Multiplies every right side. A bound that is sharp is refuted at any scale below 1.
    pub fn scale(self, scale: f64) -> Self {
        Self { scale, ..self }
    }

    /// The largest n of a generated case. By default it is 100,000, and 1,000,000 where the ratio still rises there.
    pub fn max_n(mut self, n: usize) -> Self {
        (self.limits.n, self.limits.far.n) = (n, n);
        self
    }

    /// The largest dimension of a generated set. By default it is 8, and 64 where the ratio still rises there.
    pub fn max_dim(mut self, dim: usize) -> Self {
        (self.limits.dim, self.limits.far.dim) = (dim, dim);
        self
    }

    /// The most draws T of an algorithm. By default it is 512 for its stability, and 64 for the law
    /// of its output. It is also the last value of a whole number that has no end, which by default has 40.
    pub fn max_steps(mut self, steps: usize) -> Self {
        self.limits.steps = Some(steps);
        self
    }

    /// Keeps this problem, and varies only the inputs.
    pub fn problem(mut self, problem: &Problem) -> Self {
        self.source = Ok(Source::Fixed(Arc::new(problem.clone())));
        self
    }

    /// Generates problems on one's own objective. Its declared constants are audited first, and
    /// again at a counterexample; a wrong one makes the run an error.
    ///
    /// ```
    /// use minimax_check::{Check, Objective, Scalar, Set, paper};
    ///
    /// struct Bilinear;
    ///
    /// #[allow(non_snake_case)]
    /// impl Objective for Bilinear {
    ///     fn name(&self) -> &str { "bilinear" }
    ///     fn x_set(&self) -> Set { Set::ball(&[0.0], 1.0) }
    ///     fn y_set(&self) -> Set { Set::ball(&[0.0], 1.0) }
    ///     fn xi_set(&self) -> Set { Set::ball(&[0.0], 1.0) }
    ///     fn L(&self) -> f64 { 1.0 }
    ///     fn mu(&self) -> f64 { 0.0 }
    ///     fn G(&self) -> f64 { 1.5 }
    ///     fn f<T: Scalar>(&self, x: &[T], y: &[T], xi: &[T]) -> T { xi[0] * x[0] * y[0] }
    /// }
    ///
    /// let summary = Check::new(&paper::claim("regularization-gap")?).objective(Bilinear).verify()?;
    /// assert!(summary.declared_constants && summary.counterexample.is_none());
    /// # Ok::<(), minimax_check::Error>(())
    /// ```
    pub fn objective(mut self, objective: impl Objective) -> Self {
        self.source = ObjectiveKind::of(objective).map(Source::Random);
        self
    }

    /// Keeps this model and its data, and varies only the inputs. If it has a line `xi in …`, the atoms
    /// vary too.
    pub fn model(mut self, model: &Model) -> Self {
        self.source = Ok(model.source());
        self
    }

    /// Calls `watcher` now and then with the evaluations done since its last call. Once it returns
    /// false, the run ends early with what is known.
    pub fn watch(mut self, watcher: impl Fn(usize) -> bool + Send + Sync + 'static) -> Self {
        self.watcher = Some(Arc::new(watcher));
        self
    }

    /// The folder where the test drivers store failures, and read stored cases. By default it is
    /// `proptest-regressions` in the crate under test.
    pub fn regressions(mut self, folder: impl Into<PathBuf>) -> Self {
        self.regressions = Some(folder.into());
        self
    }

    /// What a command line needs for a scale.
    #[doc(hidden)]
    pub fn scale_flag(scale: f64) -> String {
        match scale {
            1.0 => String::new(),
            _ => format!(" --scale {scale}"),
        }
    }

    fn require_scale(&self) -> Result<()> {
        require!(
            self.scale > 0.0 && self.scale <= 1e100,
            "`scale` is {}, but it must be positive and at most 1e100",
            self.scale
        );
        Ok(())
    }

    fn trial_on(&self, source: Source) -> Result<Trial> {
        self.require_scale()?;
        let Limits { n, dim, steps, .. } = self.limits;
        let sizes = [
            ("max-n", n, limits::SAMPLES),
            ("max-dim", dim, limits::GENERATED_DIMENSION),
            ("max-steps", steps.unwrap_or(1), limits::DRAWS),
        ];
        for (name, size, most) in sizes {
            require!(
                (1..=most).contains(&size),
                "`{name}` is {size}, but it must be from 1 to {most}"
            );
        }
        let mut trial = Trial::new(&self.claim, source)?;
        trial.space.limit(self.limits);
        trial.seed = self.seed;
        trial.options.scale = self.scale;
        trial.watcher = self.watcher.clone();
        Ok(trial)
    }

    /// That of a test.
    pub(super) fn trial(&self) -> Result<Trial> {
        if let Some(name) = self.claim.unknown() {
            return Err(Error::new(format!(
                "claim `{}` leaves {name} to be found, which `prove` and `tighten` do",
                self.claim.id()
            )));
        }
        self.audited()
    }

    fn audited(&self) -> Result<Trial> {
        let trial = self.trial_on(self.source.clone()?)?;
        audit(&trial).map(|()| trial)
    }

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
    /// If the claim cannot be run or has an [unknown](Claim::unknown), or an own objective declares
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
    /// If the scale is out of range, or the claim has no such [link](Claim::link).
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
    /// [unknown](Claim::unknown) it searches for the best bound on that.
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
