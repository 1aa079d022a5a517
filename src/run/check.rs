//! The settings of a run of one claim.

use super::audit::audit;
use super::model::Model;
use crate::claim::Claim;
use minimax_check_core::error::{Error, Result, require};
use minimax_check_core::limits;
use minimax_check_core::objective::{Objective, ObjectiveKind, Problem};
use minimax_check_eval::claim::Property;
use minimax_check_search::explore::{Limits, Source, Trial, Watcher};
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
    pub(super) source: Result<Source>,
    pub(super) cases: Option<usize>,
    pub(super) search: Option<usize>,
    pub(super) seed: u64,
    pub(super) scale: f64,
    pub(super) limits: Limits,
    pub(super) watcher: Option<Watcher>,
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

    pub(super) fn require_scale(&self) -> Result<()> {
        require!(
            self.scale > 0.0 && self.scale <= 1e100,
            "`scale` is {}, but it must be positive and at most 1e100",
            self.scale
        );
        Ok(())
    }

    pub(super) fn trial_on(&self, source: Source) -> Result<Trial> {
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

    pub(super) fn audited(&self) -> Result<Trial> {
        let trial = self.trial_on(self.source.clone()?)?;
        audit(&trial).map(|()| trial)
    }
}
