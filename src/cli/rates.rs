//! `rates`

use super::output::{Output, Result};
use super::shell;
use super::table::table;
use minimax_check::Rate;
use serde_json::json;

pub fn run(ids: &[String]) -> Result<Vec<Rate>> {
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
    let bar = shell::progress(ids.len());
    let watcher = shell::watcher(&bar);
    shell::in_parallel(ids, &bar, move |id| {
        Ok(Rate::measure(&id).inspect(|_| _ = watcher(1))?)
    })
}

pub fn command(ids: &[String]) -> Result<Output> {
    let rates = run(ids)?;
    let block = |rate: &Rate| {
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
    Ok(Output {
        text,
        json: json!({"interrupted": shell::is_interrupted(), "studies": rates}),
        ..Output::default()
    })
}
