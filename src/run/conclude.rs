//! What follows the random cases of a run: the search, the shrinker and the outcome.

use super::audit::audit_at;
use super::example::Example;
use super::outcome::Outcome;
use super::proof::{Proof, Proved};
use super::summary::Summary;
use super::tally::Tally;
use super::warnings::warnings;
use crate::case::Case;
use crate::claim::Verdict;
use crate::error::{Result, require};
use crate::explore::{Found, PROVED_DIVISOR, Sizes, Stream, Trial, Until, search, shrink};

/// Shrinks a violation, and makes sure that no wrong declaration is behind it.
pub(super) fn counterexample(trial: &Trial, found: &Found) -> Result<Example> {
    audit_at(trial, &found.case)?;
    let path = shrink(trial, found);
    let example = Example::new(trial, path.last().unwrap_or(&found.case))?;
    audit_at(trial, &example.case)?;
    if example.verdict == Verdict::Violated {
        Ok(example)
    } else {
        Example::new(trial, &found.case)
    }
}

/// The counterexample that a claim which is expected to be refuted carries with it.
fn carried(trial: &Trial) -> Result<Option<Example>> {
    let Some(file) = trial
        .claim
        .counterexample
        .filter(|_| trial.space.is_family())
    else {
        return Ok(None);
    };
    let example = Example::new(trial, &Case::parse(file.as_bytes())?)?;
    Ok(Some(example).filter(|example| example.verdict == Verdict::Violated))
}

/// `budget` is that of the search, if the user gave one.
pub(super) fn conclude(
    trial: &Trial,
    tally: Tally,
    budget: Option<usize>,
    proof: Option<Proof>,
) -> Result<Summary> {
    let mut summary = tally.summary(trial);
    summary.counterexample = carried(trial)?;
    let mut violation = tally.violation.as_deref().cloned();
    let mut reach = tally.reach;
    let is_proved = proof.as_ref().is_some_and(Proof::is_complete);
    let needs_interior = proof.as_ref().is_some_and(Proof::needs_interior);
    if summary.counterexample.is_none() && violation.is_none() {
        let record = match budget {
            Some(budget) => search(trial, Stream::Search, budget, Until::Violated),
            None => search(
                trial,
                Stream::Search,
                trial.space.default_budgets().1 / if is_proved { PROVED_DIVISOR } else { 1 },
                Until::ViolatedOrFar,
            ),
        };
        reach = reach.merge(record.reach);
        summary.evaluations = record.evaluations;
        summary.search_ratio = record
            .best
            .as_ref()
            .and_then(|found| found.evaluation.max_ratio());
        let is_decided = |found: &Found| {
            trial
                .attempt(found.case.clone())
                .is_some_and(|found| found.evaluation.verdict != Verdict::Undecided)
        };
        if summary.cases == 0 {
            // The search may have met a hypothesis that no random case did.
            let doubt = summary
                .doubt
                .take()
                .filter(|_| record.best.is_none())
                .unwrap_or("no case was decided".into());
            summary.doubt = Some(doubt).filter(|_| !record.best.as_ref().is_some_and(is_decided));
        }
        violation = record.best.filter(Found::is_violated);
    }
    if let (None, Some(found)) = (&summary.counterexample, violation) {
        summary.counterexample = Some(counterexample(trial, &found)?);
    }
    // A claim that no case meets is true too, but its author should hear of that.
    let is_met = summary.cases > 0 || summary.doubt.is_none();
    summary.outcome = if let Some(example) = &summary.counterexample {
        require!(
            proof.is_none_or(|proof| proof.result != Proved::Yes),
            "internal error: claim `{}` is both proved and refuted. Please report this, with the claim and this case:\n{}",
            summary.id,
            example.case.to_json()
        );
        summary.doubt = None;
        Outcome::of_violation(&trial.claim)
    } else if is_proved && is_met && !trial.claim.is_false_as_printed() {
        summary.doubt = None;
        summary.proof = proof;
        Outcome::Proved
    } else {
        Outcome::without_violation(
            &trial.claim,
            summary.doubt.is_some(),
            trial.space.is_family() && trial.goes_on(0),
        )
    };
    summary.unexpected = summary.outcome.is_unexpected();
    summary.reached = Sizes::NAMES
        .into_iter()
        .zip(reach.largest.0)
        .filter(|(_, size)| *size > 0)
        .collect();
    summary.biting = trial
        .space
        .signature
        .has_trivial_bound
        .then(|| reach.biting as f64 / reach.cases.max(1) as f64);
    if matches!(summary.outcome, Outcome::Held | Outcome::Proved) {
        summary.warnings = warnings(&summary, &tally, &reach, needs_interior);
    }
    Ok(summary)
}
