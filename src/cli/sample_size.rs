//! `sample-size`

use super::args::SampleSize;
use super::claims;
use super::output::{Output, Result};
use super::session::Call;
use minimax_check::paper::{Measured, check_theorem};
use minimax_check::{Model, Problem};
use serde_json::json;

/// None after Ctrl-C.
fn measure(call: Call, model: &Model, epsilon: f64) -> Result<Option<Option<Measured>>> {
    // About so many datasets are drawn.
    const TICKS: usize = 400;

    let (watcher, seed) = (call.session.watcher(), call.seed);
    let found = call
        .session
        .in_parallel(vec![model.clone()], TICKS, move |model| {
            Ok(Measured::on_model(&model, epsilon, seed, || watcher(1))?)
        });
    match call.session.is_interrupted() {
        true => Ok(None),
        false => Ok(found?.pop()),
    }
}

fn described(measured: Option<&Measured>, rows: usize) -> String {
    let Some(Measured {
        n,
        gap,
        standard_error,
        datasets,
        bound,
        slack,
        ..
    }) = measured
    else {
        return "measured: a billion samples do not seem to be enough\n".into();
    };
    let part = measured
        .filter(|it| it.rows < rows)
        .map(|it| format!(" from {} random rows", it.rows));
    let theorem = match bound.is_nan() {
        true => String::new(),
        false => format!("The theorem gives {bound:.2e} there. It pays for {slack}.\n"),
    };
    format!(
        "measured n = {n}\n\
         at which the gap at the worst x found is {gap:.2e} ± {standard_error:.0e}, over {datasets} datasets{}. That is no bound.\n\
         {theorem}",
        part.unwrap_or_default(),
    )
}

pub fn command(call: Call, size: &SampleSize) -> Result<Output> {
    let model = call.model;
    let epsilon = size.epsilon;
    let problem = model.map(Model::problem);
    let is_declared = problem.is_some_and(|it| it.has_declared_constants());
    // Without a model, the command line has asked for each of these.
    let dim = problem.map_or(size.dim.unwrap_or(0), |it| it.x_set().dim());
    let [L, mu, G, D_X, D_Y] = match problem.map(Problem::constants) {
        Some(it) => [it.L, it.mu, it.G, it.D_X, it.D_Y].map(|it| it.hi()),
        None => [size.L, size.mu, size.G, size.D_X, size.D_Y].map(|it| it.unwrap_or(f64::NAN)),
    };
    let (theorem, gap) = if mu > 0.0 {
        ("3.1", "∇Φ_S − ∇Φ")
    } else {
        ("3.2", "∇Φ_S^λ − ∇Φ^λ")
    };
    let (n, mut text) = match problem.map_or(Ok(()), check_theorem) {
        Err(reason) if model.is_some_and(Model::has_data) => (
            json!(null),
            format!("no n from Theorem {theorem}: {reason}\n"),
        ),
        applies => {
            applies?;
            let n = minimax_check::paper::sample_size(epsilon, dim, L, mu, G, D_X, D_Y)?;
            let n = if n < u64::MAX as f64 {
                json!(n as u64)
            } else {
                json!(n)
            };
            let text = format!(
                "n = {n}\nwhich makes E sup ‖{gap}‖ ≤ {epsilon} by the explicit form of Theorem {theorem}\n"
            );
            (n, text)
        }
    };
    let mut json = json!({"n": n, "theorem": theorem, "declared_constants": is_declared});
    if let Some(model) = model.filter(|it| it.has_data())
        && let Some(measured) = measure(call, model, epsilon)?
    {
        text += &described(measured.as_ref(), model.problem().atoms().len());
        json["measured"] = json!(measured);
    }
    Ok(Output::new(text + claims::declared(is_declared), json))
}
