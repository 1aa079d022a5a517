//! `verify`

use super::args::{Random, Run, Show};
use super::claims;
use super::output::{Output, Result, Status};
use super::session::Session;
use super::table::{count, indented, ratio, table};
use minimax_check::{Check, Claim, Model, Outcome, Summary};
use serde_json::json;

type Verified = (Claim, Summary);

/// The results, and the claims that were passed over since they have an unknown.
pub fn run(
    session: &Session,
    run: &Run,
    model: Option<&Model>,
    random: &Random,
    seed: u64,
) -> Result<(Vec<Verified>, Vec<Claim>)> {
    let mut checks = claims::checks(session, run, model, seed)?;
    let passed_over = checks
        .extract_if(.., |it| it.0.unknown().is_some())
        .map(|it| it.0)
        .collect();
    let mut total = 0usize;
    for (_, check) in &mut checks {
        *check = random
            .cases
            .into_iter()
            .fold(check.clone().scale(random.scale), Check::cases);
        let (cases, search) = check.budgets()?;
        total = total.saturating_add(cases).saturating_add(search);
    }
    let jobs = checks
        .into_iter()
        .map(|(claim, check)| (claim, check.watch(session.watcher())))
        .collect();
    let results = session.in_parallel(jobs, total, |(claim, check): (Claim, Check)| {
        Ok((claim, check.verify()?))
    })?;
    Ok((results, passed_over))
}

fn status(results: &[(Claim, Summary)]) -> Status {
    results
        .iter()
        .map(|(_, summary)| summary.outcome.into())
        .max()
        .unwrap_or_default()
}

pub fn command(
    session: &Session,
    run: &Run,
    model: Option<&Model>,
    random: &Random,
    show: &Show,
    seed: u64,
) -> Result<Output> {
    claims::prepare(show.save.as_deref())?;
    let (results, passed_over) = self::run(session, run, model, random, seed)?;
    let own = results.iter().filter(|_| run.selection.file.is_some());
    // The LaTeX of a counterexample starts with its claim.
    let mut text: String = own
        .map(|(claim, summary)| {
            claims::reading(claim, show.latex && summary.counterexample.is_none())
        })
        .collect();
    text += &verdicts(&results);
    let mut errors = Vec::new();
    let mut warnings = Vec::new();
    for (claim, summary) in &results {
        if let Some(example) = &summary.counterexample {
            let block = show.present(claim, example, random.scale, &mut errors);
            if summary.outcome == Outcome::Refuted {
                text += &format!(
                    "\n{} is REFUTED: {}\n{block}",
                    claim.id(),
                    claim.statement()
                );
            } else if !run.selection.ids.is_empty() || show.latex {
                let fate = if summary.outcome == Outcome::Misread {
                    "misreads the paper, and is refuted"
                } else {
                    "is false as printed"
                };
                text += &format!(
                    "\n{} {fate}, as expected: {}\n{block}",
                    claim.id(),
                    claim.statement()
                );
            }
        }
        if let Some(reason) = summary.skip_reason.as_ref().filter(|_| summary.cases > 0) {
            text += &format!(
                "\n{} says nothing of {}, as where {reason}.\n",
                claim.id(),
                count(summary.skipped, "skipped case")
            );
        }
        if let Some(doubt) = &summary.doubt {
            warnings.push(format!(
                "{} could not be decided:\n{}",
                claim.id(),
                indented(doubt).trim_end()
            ));
        }
    }
    Ok(Output {
        errors,
        warnings,
        ..output(session, &results, &passed_over, text, seed)
    })
}

/// The results as JSON, and some text followed by a summing-up.
pub fn output(
    session: &Session,
    results: &[(Claim, Summary)],
    passed_over: &[Claim],
    text: String,
    seed: u64,
) -> Output {
    let summaries: Vec<_> = results.iter().map(|(_, summary)| summary).collect();
    let json = json!({"seed": seed, "interrupted": session.is_interrupted(), "claims": summaries, "passed_over": Vec::from_iter(passed_over.iter().map(Claim::id))});
    let note = |claim: &Claim| {
        format!(
            "\n{} was passed over: it leaves {} to `tighten` to find.\n",
            claim.id(),
            claim.unknown().unwrap_or("")
        )
    };
    let warnings = summaries.iter().flat_map(|it| {
        it.warnings
            .iter()
            .map(|warning| format!("\nwarning: {}: {warning}\n", it.id))
    });
    let text = text
        + &passed_over
            .iter()
            .map(note)
            .chain(warnings)
            .collect::<String>();
    let text = format!(
        "{text}\n{}{}{}\n",
        coverage(results),
        claims::declared(summaries.iter().any(|it| it.declared_constants)),
        conclusion(session, results, seed)
    );
    Output {
        text,
        json,
        status: status(results),
        claims: results
            .iter()
            .map(|it| (it.0.clone(), it.1.counterexample.clone()))
            .collect(),
        ..Output::default()
    }
}

pub fn verdicts(results: &[(Claim, Summary)]) -> String {
    let skips = results.iter().any(|(_, summary)| summary.skipped > 0);
    let row = |(claim, summary): &(Claim, Summary)| {
        let Summary {
            cases,
            holds,
            tight,
            undecided,
            violated,
            skipped,
            ..
        } = *summary;
        let counts = [cases, holds, tight, undecided, violated]
            .into_iter()
            .chain(skips.then_some(skipped))
            .map(|count| count.to_string());
        let result = match summary.outcome {
            Outcome::FalseAsPrinted | Outcome::Misread => "refuted".into(),
            outcome if Status::from(outcome) == Status::Expected => outcome.to_string(),
            outcome => outcome.to_string().to_uppercase(),
        };
        let notes = [
            (summary.sampled > 0).then(|| format!("{} sampled", summary.sampled)),
            (summary.outcome == Outcome::Held).then(|| summary.extent()),
            claim.repair().map(|id| {
                format!(
                    "{}: {id}",
                    if claim.is_misreading() {
                        "see"
                    } else {
                        "repair"
                    }
                )
            }),
        ];
        let notes = notes.into_iter().flatten().collect::<Vec<_>>().join("; ");
        let result = if notes.is_empty() {
            result
        } else {
            format!("{result} ({notes})")
        };
        let ends = [
            ratio(summary.max_ratio),
            ratio(summary.search_ratio),
            result,
        ];
        [claim.id().into(), claim.source().into()]
            .into_iter()
            .chain(counts)
            .chain(ends)
            .collect::<Vec<_>>()
    };
    let head = [
        "claim",
        "source",
        "cases",
        "holds",
        "tight",
        "undecided",
        "violated",
        "skipped",
        "lhs/rhs",
        "searched",
        "result",
    ];
    let mut rows = vec![
        head.into_iter()
            .filter(|name| skips || *name != "skipped")
            .map(String::from)
            .collect::<Vec<_>>(),
    ];
    let (printed, plain): (Vec<_>, Vec<_>) = results
        .iter()
        .partition(|(claim, _)| claim.is_false_as_printed());
    rows.extend(plain.into_iter().map(row));
    let (misread, printed): (Vec<_>, Vec<_>) = printed
        .into_iter()
        .partition(|(claim, _)| claim.is_misreading());
    let headings = [
        "\nSteps that are false as printed. Each has a repair that held (docs/findings.md):",
        "\nWhy a definition matters. These are misreadings that the paper's own definitions rule out, and no errors:",
    ];
    for (heading, group) in headings
        .into_iter()
        .zip([printed, misread])
        .filter(|(_, group)| !group.is_empty())
    {
        rows.push(vec![heading.into()]);
        rows.extend(group.into_iter().map(row));
    }
    table(&rows, 2..rows[0].len() - 1)
}

fn coverage(results: &[(Claim, Summary)]) -> String {
    let cases: usize = results.iter().map(|(_, summary)| summary.cases).sum();
    let share = |(key, words): (&str, &str)| {
        let covered: f64 = results
            .iter()
            .map(|(_, summary)| summary.coverage[key] * summary.cases as f64)
            .sum();
        format!("{:.0}% {words}", 100.0 * covered / cases as f64)
    };
    let kinds = [
        ("nonconvex", "nonconvex in x"),
        ("non_quadratic", "not quadratic"),
        ("merely_concave", "merely concave"),
    ];
    let shapes = [
        ("active_x", "active on X"),
        ("active_y", "active on Y"),
        ("high_dimensional", "of dimension 4 or more on both sides"),
    ];
    if cases == 0 {
        String::new()
    } else {
        format!(
            "Cases: {},\n       {}.\n",
            kinds.map(share).join(", "),
            shapes.map(share).join(", ")
        )
    }
}

fn conclusion(session: &Session, results: &[(Claim, Summary)], seed: u64) -> String {
    let those = |outcome| {
        results
            .iter()
            .map(|(_, summary)| summary)
            .filter(move |summary| summary.outcome == outcome)
    };
    let fates = [
        (Outcome::Refuted, "claim", "REFUTED"),
        (Outcome::NotRefuted, "known false claim", "NOT REFUTED"),
        (Outcome::Undecided, "claim", "UNDECIDED"),
        (Outcome::FalseAsPrinted, "false step", "refuted as expected"),
        (Outcome::Misread, "misreading", "refuted as expected"),
    ];
    let mut said = Vec::new();
    for (outcome, noun, fate) in fates {
        said.extend(
            Some(those(outcome).count())
                .filter(|number| *number > 0)
                .map(|number| format!("{} {fate}", count(number, noun))),
        );
    }
    let proved = those(Outcome::Proved).count();
    let held = those(Outcome::Held).count() + proved;
    if held > 0 {
        let all = if held > 1 && status(results) == Status::Expected && !session.is_interrupted() {
            "all "
        } else {
            ""
        };
        let cases = those(Outcome::Held)
            .chain(those(Outcome::Proved))
            .map(|summary| summary.holds + summary.tight)
            .sum();
        let proofs = match proved {
            0 => String::new(),
            _ if held == 1 => ", and is proved".into(),
            _ if held == proved => ", and are proved".into(),
            1 => ", and 1 of them is proved".into(),
            _ => format!(", and {proved} of them are proved"),
        };
        said.push(format!(
            "{all}{} held on {}{proofs}",
            count(held, "claim"),
            count(cases, "case")
        ));
    }
    format!(
        "Seed {seed}: {}.",
        if said.is_empty() && session.is_interrupted() {
            "no claim was finished".into()
        } else if said.is_empty() {
            "no claim was tested".into()
        } else {
            said.join("; ")
        }
    )
}
