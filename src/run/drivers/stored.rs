//! What both drivers do around their random cases: stored cases first, and a failure stored and
//! shown.

use crate::run::audit::audit_at;
use crate::run::check::Check;
use crate::run::conclude::conclude;
use crate::run::example::Example;
use crate::run::failure::QUICK_WORK;
use crate::run::outcome::Outcome;
use crate::run::proof::Proof;
use crate::run::summary::Summary;
use crate::run::tally::Tally;
use minimax_check_core::error::{Error, Result};
use minimax_check_core::objective::ObjectiveKind;
use minimax_check_eval::case::Case;
use minimax_check_search::explore::{Source, Trial};
use std::path::{Path, PathBuf};

/// `random` runs the random cases, and gives their tally or a counterexample that is already
/// shrunk.
#[track_caller]
pub(super) fn drive(
    check: &Check,
    random: impl FnOnce(&mut Trial, &Path, usize) -> Result<std::result::Result<Tally, Example>>,
) -> Summary {
    let run = || {
        let mut trial = check.trial()?;
        let (cases, _) = check.budgets()?;
        let root = PathBuf::from(std::env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default());
        let folder = check.regressions.clone();
        let root = folder.unwrap_or_else(|| root.join("proptest-regressions"));
        let folder = root.join(trial.claim.file_stem());
        replay_stored(&trial, &folder)?;
        let proof = proof(check, &trial, &root)?;
        let summary = match random(&mut trial, &folder, cases)? {
            Ok(tally) => conclude(&trial, tally, check.search, Some(proof))?,
            Err(example) => return Err(store(&trial, &example, &folder)),
        };
        let id = &summary.id;
        let failure = match (summary.outcome, &summary.counterexample, &summary.doubt) {
            (Outcome::Refuted, Some(example), _) => return Err(store(&trial, example, &folder)),
            (Outcome::NotRefuted, ..) => "was expected to be refuted, and was not".into(),
            (Outcome::Undecided, _, Some(doubt)) => format!("could not be decided: {doubt}"),
            _ => {
                for warning in &summary.warnings {
                    eprintln!("warning: claim `{id}`: {warning}");
                }
                return Ok(summary);
            }
        };
        Err(Error::new(format!("claim `{id}` {failure}")))
    };
    match run() {
        Ok(summary) => summary,
        Err(error) => panic!("{error}"),
    }
}

/// An attempt at a proof, of whose steps none is refuted. Each has a folder of its own.
fn proof(check: &Check, trial: &Trial, root: &Path) -> Result<Proof> {
    let mut trials = Vec::new();
    for claim in trial.claim.steps() {
        let folder = root.join(claim.file_stem());
        let trial = check.of_step(claim).trial()?;
        replay_stored(&trial, &folder)?;
        trials.push((trial, folder));
    }
    let proof = check.attempt_proof(QUICK_WORK)?;
    for (step, (trial, folder)) in proof.steps.iter().zip(&trials) {
        if let Some(example) = &step.counterexample {
            return Err(store(trial, example, folder));
        }
    }
    Ok(proof)
}

/// Runs the case files of a folder, in the order of their names.
fn replay_stored(trial: &Trial, folder: &Path) -> Result<()> {
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
    let mut files = Vec::from_iter(entries.map(|entry| entry.path()));
    files.retain(|file| file.extension().is_some_and(|it| it == "json"));
    files.sort();
    for file in files {
        let Some(case) = Case::read_stored(&file, trial.space.source.objective())? else {
            continue;
        };
        if matches!(&trial.space.source, Source::Fixed(problem) if *problem != case.problem) {
            continue;
        }
        match trial.evaluate(trial.claim.completed(&case)) {
            Ok(found) if found.is_violated() && !trial.claim.is_false_as_printed() => {
                audit_at(trial, &found.case)?;
                return Err(refutation(trial, &Example::new(trial, &found.case)?, &file));
            }
            Ok(_) => {}
            // The claim has been rewritten, and asks for other inputs now.
            Err(error) => eprintln!(
                "{} no longer fits the claim, and is passed over: {error}",
                file.display()
            ),
        }
    }
    Ok(())
}

/// Saves a counterexample under a name that no other takes, and gives the message of the failure.
fn store(trial: &Trial, example: &Example, folder: &Path) -> Error {
    let fingerprint = example.case.fingerprint() as u32;
    let file = folder.join(format!("failure-{fingerprint:08x}.json"));
    let message = refutation(trial, example, &file);
    match example.case.save(&file) {
        Ok(()) => message,
        Err(error) => Error::new(format!("{message}\n{error}")),
    }
}

fn refutation(trial: &Trial, example: &Example, file: &Path) -> Error {
    let here = std::env::current_dir().unwrap_or_default();
    let shown = file.strip_prefix(here).unwrap_or(file).display();
    let scale = Check::scale_flag(trial.options.scale);
    let known = trial.claim.written().is_some() || trial.claim.is_catalogued;
    let replay = if known && !matches!(example.case.problem.objective(), ObjectiveKind::Rust(_)) {
        format!("minimax-check replay {shown}{scale}")
    } else {
        let thread = std::thread::current();
        let test = thread.name().filter(|name| *name != "main").unwrap_or("");
        format!("cargo test {test}   (it runs {shown} first)")
    };
    Error::new(format!(
        "claim `{}` is refuted:\n\n{example}\n\nReplay it with: {replay}",
        trial.claim.id()
    ))
}
