//! `rates`

use super::claims;
use super::output::{Output, Result};
use super::session::Session;
use super::table::table;
use minimax_check::{Model, Rate};
use serde_json::json;
use std::path::Path;

pub fn run(session: &Session, ids: &[String]) -> Result<Vec<Rate>> {
    let known = Rate::ids();
    // An unknown id is reported before the others take their time.
    ids.iter()
        .filter(|id| !known.contains(&id.as_str()))
        .try_for_each(|id| Rate::measure(id).map(drop))?;
    let ids = if ids.is_empty() {
        known.into_iter().map(String::from).collect()
    } else {
        ids.to_vec()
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
        Ok(Rate::on_model(&model, seed, |share| {
            watcher((share * TICKS as f64) as usize)
        })?)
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
    let logs = || {
        gaps.clone()
            .chain(rate.bound.iter().copied())
            .map(f64::log10)
            .filter(|it| it.is_finite())
    };
    let least = logs().fold(f64::INFINITY, f64::min);
    let span = logs().fold(f64::NEG_INFINITY, f64::max) - least;
    let place = |value: f64| {
        (WIDTH * (value.log10() - least) / span)
            .clamp(0.0, WIDTH)
            .round() as usize
    };
    let row = |((n, gap), bound): (&(f64, minimax_check::Interval), &f64)| {
        let mut line = vec![' '; WIDTH as usize + 1];
        line[place(*bound)] = '○';
        line[place(gap.mid())] = '●';
        vec![
            format!("  {n}"),
            format!("{:.3e} ± {:.0e}", gap.mid(), gap.hi() - gap.mid()),
            format!("{bound:.3e}"),
            line.into_iter().collect(),
        ]
    };
    let head = ["  n", "gap ●", "bound ○", "on a logarithmic scale"]
        .map(String::from)
        .to_vec();
    let rows = Vec::from_iter(
        [head]
            .into_iter()
            .chain(rate.points.iter().zip(&rate.bound).map(row)),
    );
    let Rate {
        id,
        quantity,
        instance,
        slope,
        paper_slope,
        source,
        ..
    } = rate;
    let slope = match rate.points.iter().all(|it| it.1.lo() > 0.0) {
        true => format!("slope {slope:.3}"),
        false => "no slope, since a gap may be 0".into(),
    };
    format!(
        "{id}: {quantity}\n  {instance}\n{}  {slope}; the bound is that of {source}, whose rate is {paper_slope}\n{}",
        table(&rows, 1..3),
        claims::declared(rate.declared_constants)
    )
}

pub fn command(
    session: &Session,
    ids: &[String],
    model: Option<&Model>,
    save: Option<&Path>,
    seed: u64,
) -> Result<Output> {
    claims::prepare(save)?;
    let rates = model.map_or_else(|| run(session, ids), |model| on_model(session, model, seed))?;
    let block = |rate: &Rate| {
        if !rate.bound.is_empty() {
            return beside_bound(rate);
        }
        let row = |(at, value): &(f64, minimax_check::Interval)| {
            let lo = format!("{:.6}", value.lo());
            let hi = format!("{:.6}", value.hi());
            vec![
                format!("  {} = {at}", rate.variable),
                if value.hi() - value.lo() < 1e-6 {
                    format!("{:.6}", value.mid())
                } else {
                    format!("[{lo}, {hi}]")
                },
            ]
        };
        let origin = if rate.closed_form {
            "  every point is from a closed form\n"
        } else {
            ""
        };
        let points = table(&rate.points.iter().map(row).collect::<Vec<_>>(), 0..0);
        let Rate {
            id,
            quantity,
            instance,
            slope,
            expected_slope,
            paper_slope,
            source,
            ..
        } = rate;
        format!(
            "{id}: {quantity}\n  {instance}\n{origin}{points}  slope {slope:.3}, expected {expected_slope}; the paper has {paper_slope} in {source}\n"
        )
    };
    let text = rates.iter().map(block).collect::<Vec<_>>().join("\n");
    let write = |rate: &Rate| {
        save.map_or(Ok(()), |folder| {
            rate.save_plot(folder.join(format!("{}.svg", rate.id)))
        })
    };
    Ok(Output {
        text,
        errors: rates
            .iter()
            .filter_map(|rate| write(rate).err())
            .map(|error| error.to_string())
            .collect(),
        json: json!({"interrupted": session.is_interrupted(), "studies": rates}),
        ..Output::default()
    })
}
