//! What both drivers do around their random cases: stored cases first, and a failure stored and
//! shown.

use crate::run::audit::audit_at;
use crate::run::check::Check;
use crate::run::conclude::conclude;
use crate::run::example::Example;
use crate::run::outcome::Outcome;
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
        let crate_root = || {
            PathBuf::from(std::env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default())
                .join("proptest-regressions")
        };
        let folder = check
            .regressions
            .clone()
            .unwrap_or_else(crate_root)
            .join(trial.claim.file_stem());
        replay_stored(&trial, &folder)?;
        let summary = match random(&mut trial, &folder, cases)? {
            Ok(tally) => conclude(&trial, tally, check.search, None)?,
            Err(example) => return Err(store(&trial, &example, &folder)),
        };
        match (summary.outcome, &summary.counterexample, &summary.doubt) {
            (Outcome::Refuted, Some(example), _) => Err(store(&trial, example, &folder)),
            (Outcome::NotRefuted, ..) => Err(Error::new(format!(
                "claim `{}` was expected to be refuted, and was not",
                summary.id
            ))),
            (Outcome::Undecided, _, Some(doubt)) => Err(Error::new(format!(
                "claim `{}` could not be decided: {doubt}",
                summary.id
            ))),
            _ => {
                summary
                    .warnings
                    .iter()
                    .for_each(|warning| eprintln!("warning: claim `{}`: {warning}", summary.id));
                Ok(summary)
            }
        }
    };
    match run() {
        Ok(summary) => summary,
        Err(error) => panic!("{error}"),
    }
}

/// Runs the case files of a folder, in the order of their names.
fn replay_stored(trial: &Trial, folder: &Path) -> Result<()> {
    let mut files: Vec<_> = std::fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path())
        .collect();
    files.retain(|file| {
        file.extension()
            .is_some_and(|extension| extension == "json")
    });
    files.sort();
    for file in files {
        let Some(case) = Case::read_stored(&file, trial.space.source.objective())? else {
            continue;
        };
        if matches!(&trial.space.source, Source::Fixed(problem) if *problem != case.problem) {
            continue;
        }
        match trial.evaluate(case) {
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
    let file = folder.join(format!(
        "failure-{:08x}.json",
        example.case.fingerprint() as u32
    ));
    let message = refutation(trial, example, &file);
    example.case.save(&file).map_or_else(
        |error| Error::new(format!("{message}\n{error}")),
        |()| message.clone(),
    )
}

fn refutation(trial: &Trial, example: &Example, file: &Path) -> Error {
    let shown = std::env::current_dir()
        .ok()
        .and_then(|here| file.strip_prefix(here).ok())
        .unwrap_or(file)
        .display();
    let scale = if trial.options.scale == 1.0 {
        String::new()
    } else {
        format!(" --scale {}", trial.options.scale)
    };
    let known = trial.claim.written().is_some() || trial.claim.is_catalogued;
    let replay = if known && !matches!(example.case.problem.objective(), ObjectiveKind::Rust(_)) {
        format!("minimax-check replay {shown}{scale}")
    } else {
        format!(
            "cargo test {}   (it runs {shown} first)",
            std::thread::current()
                .name()
                .filter(|name| *name != "main")
                .unwrap_or("")
        )
    };
    Error::new(format!(
        "claim `{}` is refuted:\n\n{example}\n\nReplay it with: {replay}",
        trial.claim.id()
    ))
}
