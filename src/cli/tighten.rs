//! `tighten`

use super::args::{Run, Show};
use super::claims;
use super::output::{Output, Result, Status};
use super::session::Call;
use super::table::{heading, ratio, table};
use minimax_check::{Check, Claim, Outcome, Threshold, Tightest, Verdict};
use serde_json::json;

/// To four digits, rounded to where the case still refutes.
fn bound(threshold: &Threshold) -> String {
    let (name, value) = (&threshold.name, threshold.value);
    let unit = 10f64.powi(value.abs().max(1e-12).log10().floor() as i32 - 3);
    let (units, relation, beyond) = match threshold.side {
        "least" => ((value / unit).floor(), "at least", "smaller"),
        _ => ((value / unit).ceil(), "at most", "larger"),
    };
    let short = format!("{:.3e}", units * unit).parse().unwrap_or(value) + 0.0;
    format!("{name} is {relation} {short:?}: every {beyond} {name} is refuted")
}

/// What the table says beside a claim's ratio.
fn remark(claim: &Claim, tightest: &Tightest) -> (String, Status) {
    let proved = tightest
        .found
        .iter()
        .next()
        .map(|(name, value)| format!("proved for {name} = {value}"));
    match (&tightest.find, proved) {
        (Some(threshold), _) if claim.has_threshold() => {
            return (bound(threshold), Status::Expected);
        }
        (Some(Threshold { name, value, .. }), proved) => {
            let proved = proved.unwrap_or("proved for no value".into());
            return (
                format!("{proved}, and refuted for {name} = {value}"),
                Status::Expected,
            );
        }
        (None, Some(proved)) => {
            return (
                format!("{proved}, and refuted for no value"),
                Status::Expected,
            );
        }
        (None, None) => {}
    }
    let undecided = |reason| (format!("UNDECIDED: {reason}"), Status::Undecided);
    let best = match &tightest.best {
        Some(best) => best,
        None if claim.unknown().is_some() => return undecided("no case gave a bound"),
        None => return undecided("every case was skipped"),
    };
    let remark = match (best.verdict, tightest.ratio) {
        (Verdict::Violated, _) => match Outcome::of_violation(claim) {
            Outcome::Misread => "a misreading of the paper",
            Outcome::FalseAsPrinted => "false as printed",
            outcome => {
                let advice = "REFUTED: `--save` it, and `replay --shrink` makes it small";
                return (advice.into(), outcome.into());
            }
        },
        (Verdict::Undecided, None) => return undecided("no case had a ratio"),
        (_, None) => "the right side was never certainly positive",
        _ if best.sampled => "sampled",
        _ => "",
    };
    (remark.into(), Status::Expected)
}

pub fn command(call: Call, run: &Run, show: &Show) -> Result<Output> {
    claims::prepare(show.save.as_deref())?;
    let checks = claims::checks(call, run)?;
    let mut total = 0usize;
    for (_, check) in &checks {
        total = total.saturating_add(check.tighten_budget()?);
    }
    let tighten = |(claim, check): (Claim, Check)| Ok((claim, check.tighten()?));
    let results = call.session.in_parallel(checks, total, tighten)?;
    let all = Vec::from_iter(results.iter().map(|(_, tightest)| tightest));
    let is_declared = all.iter().any(|it| it.declared_constants);
    let is_interrupted = call.session.is_interrupted();
    let json = json!({"seed": call.seed, "interrupted": is_interrupted, "claims": all});
    let shows_cases = results.len() <= 4 || !run.selection.ids.is_empty() || show.latex;
    let mut output = Output::new(String::new(), json);
    let mut rows = heading(&["claim", "source", "evaluations", "largest lhs/rhs", ""]);
    let mut cases = String::new();
    let mut warnings = String::new();
    for (claim, tightest) in results {
        let id = claim.id();
        if run.selection.file.is_some() {
            output.text += &claims::reading(&claim, false);
        }
        let (remark, status) = remark(&claim, &tightest);
        output.status = output.status.max(status);
        rows.push(vec![
            id.into(),
            claim.source().into(),
            tightest.evaluations.to_string(),
            ratio(tightest.ratio),
            remark,
        ]);
        for warning in &tightest.warnings {
            warnings += &format!("\nwarning: {id}: {warning}\n");
        }
        if let Some(best) = &tightest.best {
            let block = show.present(&claim, best, 1.0, &mut output.errors);
            if shows_cases {
                cases += &format!("\n{id}: {}\n{block}", claim.statement());
            }
        }
        output.claims.push((claim, tightest.best));
    }
    output.text += &(table(&rows, 2..4) + &cases + &warnings + claims::declared(is_declared));
    Ok(output)
}
