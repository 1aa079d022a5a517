//! `sample-size`

use super::args::SampleSize;
use super::claims;
use super::output::{Output, Result};
use minimax_check::{Model, Problem};
use serde_json::json;

pub fn command(size: &SampleSize, model: Option<&Model>) -> Result<Output> {
    let epsilon = size.epsilon;
    let problem = model.map(Model::problem);
    let is_declared = problem.is_some_and(|it| it.has_declared_constants());
    // Without a model, the command line has asked for each of these.
    let dim = problem.map_or(size.dim.unwrap_or(0), |it| it.x_set().dim());
    let [L, mu, G, D_X, D_Y] = match problem.map(Problem::constants) {
        Some(it) => [it.L, it.mu, it.G, it.D_X, it.D_Y].map(|it| it.hi()),
        None => [size.L, size.mu, size.G, size.D_X, size.D_Y].map(|it| it.unwrap_or(f64::NAN)),
    };
    let n = minimax_check::paper::sample_size(epsilon, dim, L, mu, G, D_X, D_Y)?;
    let (theorem, gap) = if mu > 0.0 {
        ("3.1", "∇Φ_S − ∇Φ")
    } else {
        ("3.2", "∇Φ_S^λ − ∇Φ^λ")
    };
    let n = if n < u64::MAX as f64 {
        json!(n as u64)
    } else {
        json!(n)
    };
    let text = format!(
        "n = {n}\nwhich makes E sup ‖{gap}‖ ≤ {epsilon} by the explicit form of Theorem {theorem}\n"
    );
    let json = json!({"n": n, "theorem": theorem, "declared_constants": is_declared});
    Ok(Output::new(text + claims::declared(is_declared), json))
}
