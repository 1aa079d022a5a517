//! A claim made ready to run, and a case together with what the claim says of it.

use super::inputs::{retreat, shortened};
use super::problems::generate;
use super::random::{Random, Style};
use super::space::{Source, Space};
use super::tuning::budgets::{PRECISE_WORK, SHARP_ATOM, WORK};
use minimax_check_core::error::Result;
use minimax_check_core::relation::Verdict;
use minimax_check_eval::case::{Case, hash};
use minimax_check_eval::claim::{Evaluation, Options, Property};
use rand::{RngExt, SeedableRng};
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

/// Hears of the evaluations done, and says whether to go on.
pub type Watcher = Arc<dyn Fn(usize) -> bool + Send + Sync>;

#[derive(Clone)]
pub struct Trial {
    pub claim: Property,
    pub space: Space,
    pub options: Options,
    pub seed: u64,
    pub watcher: Option<Watcher>,
    /// The evaluations that are left, where the work runs on one thread and has a limit.
    pub allowance: Option<Arc<AtomicUsize>>,
}

#[derive(Clone)]
pub struct Found {
    pub case: Case,
    pub evaluation: Evaluation,
}

/// The independent streams of random numbers in one run.
#[derive(Clone, Copy)]
pub enum Stream {
    Cases,
    Search,
    Shrink,
    Larger,
    Further,
}

impl Found {
    pub fn is_violated(&self) -> bool {
        self.evaluation.verdict == Verdict::Violated
    }

    /// The case with the value of every number written out.
    pub fn with_values(&self) -> Case {
        self.evaluation.with_values(&self.case)
    }

    /// The case with every number as a place in its range.
    pub fn with_places(&self) -> Case {
        self.evaluation.with_places(&self.case)
    }

    /// As how many evaluations this one counts.
    pub fn cost(&self) -> f64 {
        let data = self.case.problem.data();
        let sharpened = data.atoms.iter().filter(|_| data.is_sharp);
        let sharpening: f64 = sharpened
            .map(|it| SHARP_ATOM[usize::from(!it.is_all_quadratic())])
            .sum();
        (self.evaluation.work as f64 / WORK).max(1.0) + sharpening
    }

    /// By how much the worst link fails, as a share of its larger side. It is not positive if none
    /// does.
    pub fn margin(&self) -> f64 {
        let margins = self.evaluation.links.iter().map(|link| link.margin());
        margins.fold(f64::NEG_INFINITY, f64::max)
    }
}

impl Trial {
    pub fn new(claim: &Property, source: Source) -> Result<Self> {
        let space = Space::new(claim, source)
            .map_err(|error| error.within(format_args!("claim `{}`", claim.id())))?;
        Ok(Self {
            claim: claim.clone(),
            space,
            options: Options::default(),
            seed: 0,
            watcher: None,
            allowance: None,
        })
    }

    /// The same run of another claim.
    pub fn with_claim(&self, claim: &Property) -> Result<Self> {
        let mut space = Space::new(claim, self.space.source.clone())?;
        space.limit(self.space.limits);
        Ok(Self {
            claim: claim.clone(),
            space,
            ..self.clone()
        })
    }

    /// Each case and each round of a search has its own generator, so no result depends on the
    /// number of threads.
    pub fn random(&self, stream: Stream, index: u64) -> Random {
        let id = hash(self.claim.id().as_bytes());
        let words = [self.seed, id, stream as u64, index];
        Random::seed_from_u64(hash(words.map(u64::to_le_bytes).as_flattened()))
    }

    /// A random case. Its numbers lie as near the ends of their ranges as was drawn, or as can
    /// still be decided. Its runs are as long as was drawn, or as its share of precise work can decide.
    pub fn generate(&self, index: u64) -> Case {
        self.draw(index).0
    }

    /// The same, evaluated.
    pub fn generated(&self, index: u64) -> Result<Found> {
        match self.draw(index) {
            (case, Some(evaluation)) => Ok(Found { case, evaluation }),
            (case, None) => self.evaluate(case),
        }
    }

    /// With its evaluation, if that was needed.
    fn draw(&self, index: u64) -> (Case, Option<Evaluation>) {
        let rng = &mut self.random(Stream::Cases, index);
        let mut case = generate(&self.space, rng, Style::Wide);
        let mut options = self.options;
        options.precise_work =
            (PRECISE_WORK[0] / rng.random::<f64>()).min(PRECISE_WORK[1]) as usize;
        loop {
            let [nearer, shorter] = [retreat(&case), shortened(&self.space, &case)];
            if nearer.is_none() && shorter.is_none() {
                return (case, None);
            }
            let evaluation = self.claim.evaluate(&case, options).ok();
            let is_decided =
                |it: &Evaluation| ![Verdict::Skipped, Verdict::Undecided].contains(&it.verdict);
            let wants_bits = evaluation.as_ref().is_some_and(|it| it.wants_bits);
            match shorter.filter(|_| wants_bits).or(nearer) {
                Some(next) if !evaluation.as_ref().is_some_and(is_decided) => case = next,
                _ => return (case, evaluation.filter(|_| !wants_bits)),
            }
            options.precise_work /= 2;
        }
    }

    pub fn evaluate(&self, case: Case) -> Result<Found> {
        let evaluation = self.claim.evaluate(&case, self.options)?;
        Ok(Found { case, evaluation })
    }

    /// An edited case may give an input a value that the claim refuses. That is no find, and no
    /// error either.
    pub fn attempt(&self, case: Case) -> Option<Found> {
        let found = self.has_allowance().then(|| self.evaluate(case))?.ok()?;
        if let Some(left) = &self.allowance {
            let cost = found.cost() as usize;
            left.store(left.load(Relaxed).saturating_sub(cost), Relaxed);
        }
        (found.evaluation.verdict != Verdict::Skipped).then_some(found)
    }

    fn has_allowance(&self) -> bool {
        self.allowance
            .as_ref()
            .is_none_or(|left| left.load(Relaxed) > 0)
    }

    /// The same trial for finding violations: large expectations are sketched, and suprema have one
    /// effort. The lower end of a supremum needs the least.
    pub fn for_search(&self, effort: u32) -> Self {
        let mut trial = self.clone();
        trial.options.effort = Some(effort);
        trial.options.resolve = false;
        trial.options.sketch = true;
        trial
    }

    /// A case of a search with nothing sketched.
    pub fn in_full(&self, found: &Found) -> Option<Found> {
        let mut options = self.options;
        options.sketch = false;
        let case = found.case.clone();
        let evaluation = self.claim.evaluate(&case, options).ok()?;
        Some(Found { case, evaluation })
    }

    /// The links to look at.
    pub fn links(&self) -> Vec<usize> {
        self.claim.only.map_or_else(
            || (1..=self.space.signature.links).collect(),
            |link| vec![link],
        )
    }

    /// Reports evaluations done, and says whether to go on.
    pub fn goes_on(&self, done: usize) -> bool {
        self.watcher.as_ref().is_none_or(|watcher| watcher(done)) && self.has_allowance()
    }
}
