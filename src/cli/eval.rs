//! `eval`

use super::claims;
use super::output::{Output, Result};
use super::session::Session;
use super::table::table;
use minimax_check::{Case, Constants, Given, Interval, Model, Vector, View};
use serde_json::{Map, Value, json};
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
    (
        key,
        json!(value),
        vec![
            format!("  {name}"),
            format!("± {:.1e}", (value.hi() - value.lo()) / 2.0),
            short(value.mid()),
        ],
    )
}

fn vector(key: &'static str, name: &str, value: &Vector) -> Quantity {
    let entries: Vec<_> = value.center().iter().copied().map(short).collect();
    (
        key,
        json!(value),
        vec![
            format!("  {name}"),
            format!("± {:.1e}", value.radius()),
            format!("({})", entries.join(", ")),
        ],
    )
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
            all.extend([
                vector("y_star", "y*(x)", &view.y_star(&x)),
                vector("grad_phi", "∇Φ(x)", &view.grad_phi(&x)),
            ]);
        }
    }
    if let Some(lambda) = lambda {
        let x = if inside {
            given.x("x")
        } else {
            given.anywhere("x")
        };
        all.extend([
            vector("prox", "prox(x)", &view.prox(lambda, &x)),
            number("envelope", "Φ^λ(x)", view.envelope(lambda, &x)),
        ]);
    }
    all
}

pub fn command(session: &Session, path: Option<&Path>, model: Option<&Model>) -> Result<Output> {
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
    if let Some(name) = case
        .input_names()
        .find(misspelt)
        .filter(|_| !case.has("lambda"))
    {
        return Err(format!(
            "{}: inputs: unknown field `{name}`. Did you mean `lambda`?",
            path.display()
        )
        .into());
    }
    let Constants {
        L, mu, G, D_X, D_Y, ..
    } = case.problem().constants();
    let mut constants = vec![("L", L), ("mu", mu), ("G", G), ("D_X", D_X), ("D_Y", D_Y)];
    // Each of these is left out where it does not exist.
    constants.extend(case.with(|given| ("ell", given.ell())));
    constants.extend(case.with(|given| ("sigma", given.sigma())));
    constants.extend(case.with(|given| ("mu_x", given.mu_x())));
    constants.retain(|(_, value)| value.hi().is_finite());
    // Outside X only the prox and the envelope are defined.
    let inside = !case.has("lambda") || case.with(|given| drop(given.x("x"))).is_ok();
    let computed = case.with(|given| {
        let lambda = case.has("lambda").then(|| given.lambda());
        let strongly = mu.lo() > 0.0;
        let views = [
            Some(("population", given.population(), strongly)),
            case.has("S")
                .then(|| ("empirical", given.dataset("S"), strongly)),
            case.has("nu").then(|| {
                (
                    "regularized",
                    given.population().regularized(given.nu()),
                    true,
                )
            }),
        ];
        let views: Vec<_> = views
            .into_iter()
            .flatten()
            .filter(|_| has_inputs)
            .map(|(name, view, unique)| (name, quantities(given, &view, inside, unique, lambda)))
            .collect();
        (views, given.is_accurate())
    });
    let (views, accurate) = computed.map_err(|error| format!("{}: {error}", path.display()))?;
    let warning = "warning: a solve missed its accuracy goal, so an enclosure is wider than usual";

    let mut json = json!({"constants": constants.iter().map(|(name, value)| (name.to_string(), json!(value.hi()))).collect::<Map<_, _>>(), "accurate": accurate, "declared_constants": case.problem().has_declared_constants()});
    let mut rows = vec![vec![
        constants
            .iter()
            .map(|(name, value)| format!("{name} = {}", short(value.hi())))
            .collect::<Vec<_>>()
            .join(", "),
    ]];
    for (name, quantities) in views {
        rows.push(vec![name.into()]);
        for (key, value, row) in quantities {
            json[name][key] = value;
            rows.push(row);
        }
    }
    Ok(Output {
        text: table(&rows, 0..0) + claims::declared(case.problem().has_declared_constants()),
        json,
        warnings: Vec::from_iter((!accurate).then(|| warning.into())),
        ..Output::default()
    })
}
