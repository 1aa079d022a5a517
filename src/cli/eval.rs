//! `eval`

use super::claims;
use super::output::{Output, Result};
use super::session::Call;
use super::table::table;
use minimax_check::{Case, Given, Interval, Model, Vector, View};
use serde_json::{Value, json};
use std::path::Path;

/// A quantity's key, its JSON, and its row in the table.
type Quantity = (&'static str, Value, Vec<String>);

fn short(value: f64) -> String {
    let rounded: f64 = format!("{value:.11e}").parse().unwrap_or(value);
    if rounded == 0.0 || (1e-4..1e12).contains(&rounded.abs()) {
        format!("{}", rounded + 0.0)
    } else {
        format!("{rounded:e}")
    }
}

fn number(key: &'static str, name: &str, value: Interval) -> Quantity {
    let radius = format!("± {:.1e}", (value.hi() - value.lo()) / 2.0);
    let row = vec![format!("  {name}"), radius, short(value.mid())];
    (key, json!(value), row)
}

/// Of a long vector only the largest, each with its place. The JSON has all.
fn entries(all: &[f64]) -> String {
    const LONG: usize = 64;
    const SHOWN: usize = 5;

    if all.len() <= LONG {
        return Vec::from_iter(all.iter().copied().map(short)).join(", ");
    }
    let mut places = Vec::from_iter(0..all.len());
    places.sort_by(|a, b| all[*b].abs().total_cmp(&all[*a].abs()));
    let largest = places[..SHOWN]
        .iter()
        .map(|it| format!("{} at {}", short(all[*it]), it + 1));
    format!(
        "{} entries, the largest {}",
        all.len(),
        Vec::from_iter(largest).join(", ")
    )
}

fn vector(key: &'static str, name: &str, value: &Vector) -> Quantity {
    let entries = entries(value.center());
    let radius = format!("± {:.1e}", value.radius());
    let row = vec![format!("  {name}"), radius, format!("({entries})")];
    (key, json!(value), row)
}

fn quantities(
    given: &Given,
    view: &View,
    inside: bool,
    unique: bool,
    lambda: Option<Interval>,
) -> Vec<Quantity> {
    let mut all = Vec::new();
    if inside {
        let x = given.x("x");
        all.push(number("phi", "Φ(x)", view.phi(&x)));
        if unique {
            all.push(vector("y_star", "y*(x)", &view.y_star(&x)));
            all.push(vector("grad_phi", "∇Φ(x)", &view.grad_phi(&x)));
        }
    }
    if let Some(lambda) = lambda {
        let x = if inside {
            given.x("x")
        } else {
            given.anywhere("x")
        };
        all.push(vector("prox", "prox(x)", &view.prox(lambda, &x)));
        all.push(number("envelope", "Φ^λ(x)", view.envelope(lambda, &x)));
    }
    all
}

pub fn command(Call { session, model, .. }: Call, path: Option<&Path>) -> Result<Output> {
    let case = match (path, model.map(Model::problem)) {
        (None, Some(problem)) => Case::new(problem.clone()),
        (Some(path), Some(problem)) => session.inputs(path, problem)?,
        (path, None) => session.case(path.unwrap_or(Path::new("-")))?,
    };
    let has_inputs = path.is_some();
    let path = path.unwrap_or(Path::new(""));
    // Other inputs are ignored, but this one would silently lose the prox.
    let misspelt =
        |name: &&str| *name == "λ" || strsim::osa_distance(&name.to_lowercase(), "lambda") <= 1;
    if !case.has("lambda")
        && let Some(name) = case.input_names().find(misspelt)
    {
        return Err(format!(
            "{}: inputs: unknown field `{name}`. Did you mean `lambda`?",
            path.display()
        )
        .into());
    }
    let it = case.problem().constants();
    let names = ["L", "mu", "G", "D_X", "D_Y"].into_iter();
    let mut constants = Vec::from_iter(names.zip([it.L, it.mu, it.G, it.D_X, it.D_Y]));
    // Each of these is left out where it does not exist.
    constants.extend(case.with(|given| ("ell", given.ell())));
    constants.extend(case.with(|given| ("sigma", given.sigma())));
    constants.extend(case.with(|given| ("mu_x", given.mu_x())));
    constants.retain(|(_, value)| value.hi().is_finite());
    // Outside X only the prox and the envelope are defined.
    let inside = !case.has("lambda") || case.with(|given| drop(given.x("x"))).is_ok();
    let computed = case.with(|given| {
        let lambda = case.has("lambda").then(|| given.lambda());
        let of = |view: View, unique| quantities(given, &view, inside, unique, lambda);
        let strongly = it.mu.lo() > 0.0;
        // A bad input is met before any solve.
        let S = case.has("S").then(|| given.dataset("S"));
        let hat = case
            .has("nu")
            .then(|| given.population().regularized(given.nu()));
        let mut views =
            Vec::from_iter(has_inputs.then(|| ("population", of(given.population(), strongly))));
        views.extend(S.map(|S| ("empirical", of(S, strongly))));
        views.extend(hat.map(|hat| ("regularized", of(hat, true))));
        (views, given.is_accurate())
    });
    let (views, accurate) = computed.map_err(|error| format!("{}: {error}", path.display()))?;
    for (_, value, row) in views.iter().flat_map(|it| &it.1) {
        if value.to_string().contains("null") && accurate {
            return Err(format!(
                "{}: {} is too large for a float there",
                path.display(),
                row[0].trim()
            )
            .into());
        }
    }
    let warning = "warning: a solve missed its accuracy goal, so an enclosure is wider than usual";

    let is_declared = case.problem().has_declared_constants();
    let mut json =
        json!({"constants": {}, "accurate": accurate, "declared_constants": is_declared});
    let mut equations = Vec::new();
    for (name, value) in constants {
        json["constants"][name] = json!(value.hi());
        equations.push(format!("{name} = {}", short(value.hi())));
    }
    let mut rows = vec![vec![equations.join(", ")]];
    for (name, quantities) in views {
        rows.push(vec![name.into()]);
        for (key, value, row) in quantities {
            json[name][key] = value;
            rows.push(row);
        }
    }
    let note = match has_inputs && it.mu.lo() == 0.0 {
        true => "With μ = 0 the maximiser need not be unique, so there is no y* and no ∇Φ.\n",
        false => "",
    };
    let mut output = Output::new(
        table(&rows, 0..0) + note + claims::declared(is_declared),
        json,
    );
    output.warnings.extend((!accurate).then(|| warning.into()));
    Ok(output)
}
