//! `tighten`

use super::args::{Run, Show};
use super::claims;
use super::output::{Output, Result, Status};
use super::session::Session;
use super::table::{ratio, table};
use minimax_check::{Check, Claim, Model, Outcome, Threshold, Verdict};
use serde_json::json;

/// To four digits, rounded to where the case still refutes.
fn bound(
    Threshold {
        name, side, value, ..
    }: &Threshold,
) -> String {
    let is_least = *side == "least";
    let unit = 10f64.powi(value.abs().max(1e-12).log10().floor() as i32 - 3);
    let units = if is_least {
        (value / unit).floor()
    } else {
        (value / unit).ceil()
    };
    let short: f64 = format!("{:.3e}", units * unit).parse().unwrap_or(*value);
    let (relation, beyond) = if is_least {
        ("at least", "smaller")
    } else {
        ("at most", "larger")
    };
    format!(
        "{name} is {relation} {:?}: every {beyond} {name} is refuted",
        short + 0.0
    )
}

pub fn command(
    session: &Session,
    run: &Run,
    model: Option<&Model>,
    show: &Show,
    seed: u64,
) -> Result<Output> {
    claims::prepare(show.save.as_deref())?;
    let checks = claims::checks(session, run, model, seed)?;
    let budgets = checks.iter().map(|(_, check)| check.tighten_budget());
    let total = budgets
        .collect::<std::result::Result<Vec<_>, _>>()?
        .into_iter()
        .fold(0, usize::saturating_add);
    let jobs = checks
        .into_iter()
        .map(|(claim, check)| (claim, check.watch(session.watcher())))
        .collect();
    let results = session.in_parallel(jobs, total, |(claim, check): (Claim, Check)| {
        Ok((claim, check.tighten()?))
    })?;

    let mut rows = vec![
        ["claim", "source", "evaluations", "largest lhs/rhs", ""]
            .map(String::from)
            .to_vec(),
    ];
    let mut cases = String::new();
    let mut warnings = String::new();
    let mut status = Status::Expected;
    let mut errors = Vec::new();
    for (claim, tightest) in &results {
        let found = tightest.find.as_ref().map(bound);
        let (remark, outcome) = match tightest.best.as_ref().map(|best| best.verdict) {
            _ if found.is_some() => (found.as_deref().unwrap_or_default(), Status::Expected),
            None if claim.unknown().is_some() => {
                ("UNDECIDED: no case gave a bound", Status::Undecided)
            }
            Some(Verdict::Violated) => match Outcome::of_violation(claim) {
                Outcome::Misread => ("a misreading of the paper", Status::Expected),
                Outcome::FalseAsPrinted => ("false as printed", Status::Expected),
                outcome => (
                    "REFUTED: `--save` it, and `replay --shrink` makes it small",
                    outcome.into(),
                ),
            },
            Some(Verdict::Undecided) if tightest.ratio.is_none() => {
                ("UNDECIDED: no case had a ratio", Status::Undecided)
            }
            None => ("UNDECIDED: every case was skipped", Status::Undecided),
            Some(_) if tightest.ratio.is_none() => (
                "the right side was never certainly positive",
                Status::Expected,
            ),
            Some(_) => (
                if tightest.best.iter().any(|best| best.sampled) {
                    "sampled"
                } else {
                    ""
                },
                Status::Expected,
            ),
        };
        status = status.max(outcome);
        rows.push(vec![
            claim.id().into(),
            claim.source().into(),
            tightest.evaluations.to_string(),
            ratio(tightest.ratio),
            remark.into(),
        ]);
        warnings.extend(
            tightest
                .warnings
                .iter()
                .map(|it| format!("\nwarning: {}: {it}\n", claim.id())),
        );
        let block = tightest
            .best
            .as_ref()
            .map(|best| show.present(claim, best, 1.0, &mut errors));
        if let Some(block) =
            block.filter(|_| results.len() <= 4 || !run.selection.ids.is_empty() || show.latex)
        {
            cases += &format!("\n{}: {}\n{block}", claim.id(), claim.statement());
        }
    }
    let own = results.iter().filter(|_| run.selection.file.is_some());
    let readings: String = own
        .map(|(claim, _)| claims::reading(claim, false))
        .collect();
    let json = json!({"seed": seed, "interrupted": session.is_interrupted(), "claims": results.iter().map(|(_, tightest)| tightest).collect::<Vec<_>>()});
    Ok(Output {
        text: readings
            + &table(&rows, 2..4)
            + &cases
            + &warnings
            + claims::declared(results.iter().any(|it| it.1.declared_constants)),
        json,
        status,
        errors,
        claims: results.into_iter().map(|it| (it.0, it.1.best)).collect(),
        ..Output::default()
    })
}
