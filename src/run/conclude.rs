//! What follows the random cases of a run: the search, the shrinker and the outcome.

use super::audit::{audit_at, rests_on_declaration};
use super::example::Example;
use super::outcome::Outcome;
use super::proof::{Proof, Proved};
use super::summary::Summary;
use super::tally::Tally;
use super::warnings::warnings;
use crate::claim::Claim;
use minimax_check_core::error::{Error, Result};
use minimax_check_core::relation::Verdict;
use minimax_check_eval::case::Case;
use minimax_check_search::explore::{
    Found, PROVED_DIVISOR, Record, Sizes, Stream, Trial, Until, search, search_further,
    search_larger, search_smaller, search_tables, shrink,
};

/// Shrinks a violation, and makes sure that no wrong declaration is behind it.
pub(super) fn counterexample(trial: &Trial, found: &Found) -> Result<Example> {
    audit_at(trial, &found.case)?;
    let path = shrink(trial, found);
    let simplest = path.iter().rfind(|case| !rests_on_declaration(trial, case));
    let example = Example::new(trial, simplest.or(path.last()).unwrap_or(&found.case))?;
    audit_at(trial, &example.case)?;
    if example.verdict == Verdict::Violated {
        Ok(example)
    } else {
        Example::new(trial, &found.case)
    }
}

/// The counterexample that a claim which is expected to be refuted carries with it.
fn carried(trial: &Trial) -> Result<Option<Example>> {
    let (Some(file), true) = (trial.claim.counterexample, trial.space.is_family()) else {
        return Ok(None);
    };
    let example = Example::new(trial, &Case::parse(file.as_bytes())?)?;
    Ok(Some(example).filter(|example| example.verdict == Verdict::Violated))
}

/// The search, and those that follow it unless the claim is proved. Where the ratio seems to rise with a size, they
/// look again at smaller ones, and then at larger ones.
fn search_on(trial: &Trial, tally: &Tally, budget: Option<usize>, is_proved: bool) -> Record {
    // It takes the whole search to reach the cases on which such a bound says something.
    let is_shortened = is_proved && !trial.space.signature.has_trivial_bound;
    let divisor = if is_shortened { PROVED_DIVISOR } else { 1 };
    let usual = trial.space.default_budgets().1 / divisor;
    let is_usual = budget.is_none_or(|it| it >= usual);
    let (budget, until) = budget.map_or((usual, Until::ViolatedOrFar), |it| (it, Until::Violated));
    let mut record = search(trial, Stream::Search, budget, until);
    record.reach.merge(&tally.reach);
    let goes_further = is_usual && !is_proved;
    if goes_further {
        search_further(trial, &mut record, true);
    }
    for (size, _) in record.reach.rising() {
        if !is_proved && !record.is_violated() {
            search_smaller(trial, size, &mut record);
        }
    }
    if goes_further {
        search_larger(trial, &mut record);
        search_tables(trial, &mut record, true);
    }
    record
}

/// With no random case to go by, the search may have met a hypothesis that none of them did.
fn doubt_without_cases(trial: &Trial, doubt: Option<String>, record: &Record) -> Option<String> {
    let undecided = || "no case was decided".into();
    let Some(best) = &record.best else {
        return Some(doubt.unwrap_or_else(undecided));
    };
    let found = trial.attempt(best.case.clone());
    found
        .is_none_or(|it| it.evaluation.verdict == Verdict::Undecided)
        .then(undecided)
}

/// A run that violates the claim in floats may have a simpler one beside it that certainly does.
fn certain_violation_near(trial: &Trial, suspect: &Found) -> Option<Found> {
    let simplest = shrink(trial, suspect).pop()?;
    trial.attempt(simplest).filter(Found::is_violated)
}

fn doubt_of_floats(trial: &Trial, suspect: &Found) -> Result<String> {
    let link = suspect.evaluation.worst();
    Ok(format!(
        "the search met a run that looks violated in floats, where the sides are about {:.4e} > {:.4e}. Its enclosures grow too wide to tell, so the claim may well be false:\n{}",
        link.lhs.mid(),
        link.rhs.mid(),
        Example::new(trial, &suspect.case)?
    ))
}

/// A claim that is proved can be violated only if the constants are wrong, or this program is.
pub(super) fn proved_and_refuted(trial: &Trial, example: &Example) -> Error {
    let id = trial.claim.id();
    let objective = trial.space.source.objective();
    let name = objective.name().unwrap_or_default();
    Error::new(if objective.has_declared_constants() {
        format!(
            "`{name}` declares a wrong L, μ or G, since the claim `{id}` is proved, and yet fails on it:\n{example}"
        )
    } else {
        // The file of a case would hold a user's whole table.
        let case = match objective.has_rows() {
            true => example.text.clone(),
            false => example.case.to_json(),
        };
        format!(
            "internal error: claim `{id}` is both proved and refuted. Please report this, with the claim and this case:\n{case}"
        )
    })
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
    let mut reach = tally.reach.clone();
    let is_proved = proof.as_ref().is_some_and(Proof::is_complete);
    let needs_interior = proof.as_ref().is_some_and(Proof::needs_interior);
    if let Some(proof) = &proof {
        summary.steps = proof.steps.clone();
        summary.open = proof
            .reason
            .clone()
            .filter(|_| trial.claim.written().is_some_and(|it| it.steps().is_some()));
    }
    if summary.counterexample.is_none() && violation.is_none() {
        let record = search_on(trial, &tally, budget, is_proved);
        summary.evaluations = record.evaluations;
        summary.search_ratio = record
            .best
            .as_ref()
            .and_then(|it| it.evaluation.max_ratio());
        if summary.cases == 0 {
            summary.doubt = doubt_without_cases(trial, summary.doubt.take(), &record);
        }
        reach = record.reach;
        violation = record.best.filter(Found::is_violated);
        if let (None, Some(suspect), false) = (&violation, record.suspect, is_proved) {
            violation = certain_violation_near(trial, &suspect);
            summary.doubt = Some(doubt_of_floats(trial, &suspect)?);
        }
    }
    if let (None, Some(found)) = (&summary.counterexample, violation) {
        let example = counterexample(trial, &found)?;
        if proof.as_ref().is_some_and(|it| it.result == Proved::Yes) {
            return Err(proved_and_refuted(trial, &example));
        }
        if rests_on_declaration(trial, &example.case) {
            summary.doubt = Some(format!(
                "it fails with the constants that the model declares, but not with those that are certified. The audit found none wrong, but it may have missed that. Drop `declare` to be sure:\n{example}"
            ));
        } else {
            summary.counterexample = Some(example);
        }
    }
    // A claim that no case meets is true too, but its author should hear of that.
    let is_met = summary.cases > 0 || summary.doubt.is_none();
    summary.outcome = if summary.counterexample.is_some() {
        summary.doubt = None;
        Outcome::of_violation(&Claim(trial.claim.clone()))
    } else if is_proved && is_met && !trial.claim.is_false_as_printed() {
        summary.doubt = None;
        summary.cites = proof.iter().flat_map(|it| it.cites.clone()).collect();
        summary.proof = proof;
        Outcome::Proved
    } else {
        let is_own = !trial.space.is_family();
        if let Some(doubt) = summary.doubt.as_mut().filter(|_| is_proved && is_own) {
            *doubt = format!(
                "{}\nThe claim itself is proved, for the problems that meet its assumptions.",
                doubt.trim_end()
            );
        }
        let is_whole = trial.space.is_family() && trial.goes_on(0);
        Outcome::without_violation(&trial.claim, summary.doubt.is_some(), is_whole)
    };
    let has_false_step = summary
        .steps
        .iter()
        .any(|it| it.outcome == Outcome::Refuted);
    summary.unexpected = summary.outcome.is_unexpected() || has_false_step;
    let sizes = Sizes::NAMES.into_iter().zip(reach.decided.0);
    summary.reached = sizes.filter(|(_, size)| *size > 0).collect();
    if trial.space.signature.has_trivial_bound {
        summary.biting = Some(reach.biting as f64 / reach.cases.max(1) as f64);
    }
    if matches!(summary.outcome, Outcome::Held | Outcome::Proved) {
        summary.warnings = warnings(trial, &summary, &tally, &reach, needs_interior);
    }
    Ok(summary)
}
