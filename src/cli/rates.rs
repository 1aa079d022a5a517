//! `rates`

use super::claims;
use super::output::{Output, Result};
use super::session::{Call, Session};
use super::table::{heading, table};
use minimax_check::{Interval, Model, Rate};
use serde_json::json;
use std::path::Path;

pub fn run(session: &Session, ids: &[String]) -> Result<Vec<Rate>> {
    let known = Rate::ids();
    // An unknown id is reported before the others take their time.
    if let Some(id) = ids.iter().find(|id| !known.contains(&id.as_str())) {
        Rate::measure(id)?;
    }
    let ids = match ids {
        [] => known.into_iter().map(String::from).collect(),
        _ => ids.to_vec(),
    };
    let total = ids.len();
    let watcher = session.watcher();
    session.in_parallel(ids, total, move |id| {
        Ok(Rate::measure(&id).inspect(|_| _ = watcher(1))?)
    })
}

/// It is empty after Ctrl-C.
pub fn on_model(session: &Session, model: &Model, seed: u64) -> Result<Vec<Rate>> {
    const TICKS: usize = 1024;

    let watcher = session.watcher();
    let rates = session.in_parallel(vec![model.clone()], TICKS, move |model| {
        let watcher = |share| watcher((share * TICKS as f64) as usize);
        Ok(Rate::on_model(&model, seed, watcher)?)
    });
    if session.is_interrupted() {
        Ok(Vec::new())
    } else {
        rates
    }
}

/// The gap ● and the bound ○ at each n, on a logarithmic scale.
fn beside_bound(rate: &Rate) -> String {
    const WIDTH: f64 = 40.0;
    let gaps = rate.points.iter().map(|it| it.1.mid());
    let values = gaps.chain(rate.bound.iter().copied());
    let logs = || values.clone().map(f64::log10).filter(|it| it.is_finite());
    let least = logs().fold(f64::INFINITY, f64::min);
    let span = logs().fold(f64::NEG_INFINITY, f64::max) - least;
    let place = |value: f64| {
        let column = WIDTH * (value.log10() - least) / span;
        column.clamp(0.0, WIDTH).round() as usize
    };
    let row = |index: usize| {
        let ((n, gap), bound, near) = (
            rate.points[index],
            rate.bound[index],
            &rate.stationarity[index],
        );
        let mut line = vec![' '; WIDTH as usize + 1];
        line[place(bound)] = '○';
        line[place(gap.mid())] = '●';
        vec![
            format!("  {n}"),
            format!("{:.3e} ± {:.0e}", gap.mid(), gap.hi() - gap.mid()),
            format!("{bound:.3e}"),
            format!("{:.0e} → {:.0e}", near.start, near.end),
            line.into_iter().collect(),
        ]
    };
    let mut rows = heading(&[
        "  n",
        "gap ●",
        "bound ○",
        "‖∇Φ_S^λ‖",
        "on a logarithmic scale",
    ]);
    rows.extend((0..rate.points.len()).map(row));
    let slope = match rate.points.iter().all(|it| it.1.lo() > 0.0) {
        true => format!("slope {:.3}", rate.slope),
        false => "no slope, since a gap may be 0".into(),
    };
    let (source, exponent) = (rate.source, rate.paper_slope);
    let mut note = format!("  {slope}; the bound is that of {source}, whose rate is {exponent}\n");
    note.extend(
        rate.slack
            .as_ref()
            .map(|it| format!("  It pays for {it}.\n")),
    );
    let unfinished: usize = rate.stationarity.iter().map(|it| it.unfinished).sum();
    if unfinished > 0 {
        note += &format!(
            "  In {unfinished} of the runs the steps were spent before ‖∇Φ_S^λ‖ was half the gap.\n"
        );
    }
    table(&rows, 1..4) + &note + claims::declared(rate.declared_constants)
}

/// The enclosure at each point, and the slope against the paper's.
fn beside_paper(rate: &Rate) -> String {
    let row = |(at, value): &(f64, Interval)| {
        let value = match value.hi() - value.lo() < 1e-6 {
            true => format!("{:.6}", value.mid()),
            false => format!("[{:.6}, {:.6}]", value.lo(), value.hi()),
        };
        vec![format!("  {} = {at}", rate.variable), value]
    };
    let origin = match rate.closed_form {
        true => "  every point is from a closed form\n",
        false => "",
    };
    let points = table(&Vec::from_iter(rate.points.iter().map(row)), 0..0);
    format!(
        "{origin}{points}  slope {:.3}, expected {}; the paper has {} in {}\n",
        rate.slope, rate.expected_slope, rate.paper_slope, rate.source
    )
}

pub fn command(call: Call, ids: &[String], save: Option<&Path>) -> Result<Output> {
    claims::prepare(save)?;
    let rates = match call.model {
        Some(model) => on_model(call.session, model, call.seed)?,
        None => run(call.session, ids)?,
    };
    let block = |rate: &Rate| {
        let body = match rate.bound.is_empty() {
            true => beside_paper(rate),
            false => beside_bound(rate),
        };
        format!(
            "{}: {}\n  {}\n{body}",
            rate.id, rate.quantity, rate.instance
        )
    };
    let json = json!({"interrupted": call.session.is_interrupted(), "studies": rates});
    let mut output = Output::new(Vec::from_iter(rates.iter().map(block)).join("\n"), json);
    for rate in &rates {
        if let Some(folder) = save
            && let Err(error) = rate.save_plot(folder.join(format!("{}.svg", rate.id)))
        {
            output.errors.push(error.to_string());
        }
    }
    Ok(Output { rates, ..output })
}
