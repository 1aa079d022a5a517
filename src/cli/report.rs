//! `report`

use super::args::{Random, Run};
use super::output::{Output, Result};
use super::session::Call;
use super::verify::Verified;
use super::{claims, rates};
use minimax_check::paper::check_theorem;
use serde_json::json;
use std::path::Path;

/// The command that makes the same page again. Where it is written, and on how many threads, is no
/// part of that.
fn reproduction(run: &Run, random: &Random, seed: u64) -> String {
    let path = |path: &Path| path.to_string_lossy().into_owned();
    let scale = Some(random.scale).filter(|scale| *scale != 1.0);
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
        ("--scale", scale.map(|scale| scale.to_string())),
        ("--seed", Some(seed.to_string())),
    ];
    let mut words = Vec::from_iter(run.selection.ids.iter().map(|id| claims::quoted(id)));
    for (flag, value) in flags {
        words.extend(value.map(|it| format!("{flag} {}", claims::quoted(&it))));
    }
    format!("minimax-check report {} --out report", words.join(" "))
}

pub fn command(call: Call, out: &Path, run: &Run, random: &Random) -> Result<Output> {
    claims::prepare(Some(out))?;
    let verified = Verified::run(call, run, random, false)?;
    let whole_paper =
        run.selection.file.is_none() && run.selection.ids.is_empty() && run.problem.is_none();
    let rates = match call.model {
        Some(model) if model.has_data() && check_theorem(model.problem()).is_ok() => {
            rates::on_model(call.session, model, call.seed)?
        }
        None if whole_paper => rates::run(call.session, &[])?,
        _ => Vec::new(),
    };
    if call.session.is_interrupted() {
        // A page that is cut short must not replace a whole one.
        let mut output = verified.output(call, verified.verdicts());
        output.errors.push("no report was written".into());
        return Ok(output);
    }
    let page = out.join("index.html");
    let again = reproduction(run, random, call.seed);
    minimax_check::write_report(&page, &verified.results, &rates, call.seed, &again)?;
    let page = page.to_string_lossy();
    let mut output = verified.output(call, format!("Wrote {}\n", claims::quoted(&page)));
    output.json["studies"] = json!(rates);
    output.json["page"] = json!(page);
    Ok(Output { rates, ..output })
}
