//! `report`

use super::args::{Random, Run};
use super::output::{Output, Result};
use super::session::Session;
use super::{claims, rates, verify};
use minimax_check::Model;
use serde_json::json;
use std::path::Path;

/// The command that makes the same page again. Where it is written, and on how many threads, is no
/// part of that.
fn reproduction(run: &Run, random: &Random, seed: u64) -> String {
    let path = |path: &Path| path.to_string_lossy().into_owned();
    let flags = [
        ("--file", run.selection.file.as_deref().map(path)),
        ("--problem", run.problem.as_deref().map(path)),
        ("--model", run.model.model.as_deref().map(path)),
        ("--data", run.model.data.as_deref().map(path)),
        ("--link", run.link.map(|link| link.to_string())),
        ("--max-n", run.max_n.map(|n| n.to_string())),
        ("--max-dim", run.max_dim.map(|dim| dim.to_string())),
        ("--max-steps", run.max_steps.map(|steps| steps.to_string())),
        ("--cases", random.cases.map(|cases| cases.to_string())),
        ("--search", run.search.map(|search| search.to_string())),
        (
            "--scale",
            (random.scale != 1.0).then(|| random.scale.to_string()),
        ),
        ("--seed", Some(seed.to_string())),
    ];
    let flags = flags
        .into_iter()
        .filter_map(|(flag, value)| Some(format!("{flag} {}", claims::quoted(&value?))));
    let words: Vec<_> = run
        .selection
        .ids
        .iter()
        .map(|id| claims::quoted(id))
        .chain(flags)
        .collect();
    format!("minimax-check report {} --out report", words.join(" "))
}

pub fn command(
    session: &Session,
    out: &Path,
    run: &Run,
    model: Option<&Model>,
    random: &Random,
    seed: u64,
) -> Result<Output> {
    claims::prepare(Some(out))?;
    let (results, passed_over) = verify::run(session, run, model, random, seed)?;
    let whole_paper =
        run.selection.file.is_none() && run.selection.ids.is_empty() && run.problem.is_none();
    let rates = match model {
        Some(model) if model.has_data() => rates::on_model(session, model, seed)?,
        None if whole_paper => rates::run(session, &[])?,
        _ => Vec::new(),
    };
    if session.is_interrupted() {
        // A page that is cut short must not replace a whole one.
        return Ok(Output {
            errors: vec!["no report was written".into()],
            ..verify::output(
                session,
                &results,
                &passed_over,
                verify::verdicts(&results),
                seed,
            )
        });
    }
    let page = out.join("index.html");
    minimax_check::write_report(
        &page,
        &results,
        &rates,
        seed,
        &reproduction(run, random, seed),
    )?;
    let mut output = verify::output(
        session,
        &results,
        &passed_over,
        format!("Wrote {}\n", claims::quoted(&page.to_string_lossy())),
        seed,
    );
    (output.json["studies"], output.json["page"]) = (json!(rates), json!(page.to_string_lossy()));
    Ok(output)
}
