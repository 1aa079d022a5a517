//! `eval`

use super::claims;
use super::output::{Output, Result};
use super::session::Call;
use super::table::table;
use minimax_check::generate::Class;
use minimax_check::{Case, Given, Interval, Model, Vector, View};
use serde_json::{Value, json};
use std::path::Path;

struct Quantity {
    key: &'static str,
    name: &'static str,
    json: Value,
    radius: f64,
    center: String,
}

/// The class of a problem, as far as it decides which quantities there are.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Concave,
    Lojasiewicz,
    Nonconcave,
    Operator,
}

impl Kind {
    fn of(case: &Case) -> Self {
        let problem = case.problem();
        let is_pl = || case.with(|given| Self::Lojasiewicz.assume(given)).is_ok();
        if problem.is_operator() {
            Self::Operator
        } else if problem.is_concave() && problem.constants().mu.lo() > 0.0 {
            Self::Concave
        } else if is_pl() {
            Self::Lojasiewicz
        } else if problem.is_concave() {
            Self::Concave
        } else {
            Self::Nonconcave
        }
    }

    fn assume(self, given: &Given) {
        let any = Class::default();
        match self {
            Self::Concave => {}
            Self::Lojasiewicz => given.class(any.pl()),
            Self::Nonconcave => given.class(any.nonconcave()),
            Self::Operator => given.class(any.operator()),
        }
    }
}

fn short(value: f64) -> String {
    let rounded: f64 = format!("{value:.11e}").parse().unwrap_or(value);
    if rounded == 0.0 || (1e-4..1e12).contains(&rounded.abs()) {
        format!("{}", rounded + 0.0)
    } else {
        format!("{rounded:e}")
    }
}

fn number(key: &'static str, name: &'static str, value: Interval) -> Quantity {
    Quantity {
        key,
        name,
        json: json!(value),
        radius: value.hi() / 2.0 - value.lo() / 2.0,
        center: short(value.mid()),
    }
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

fn vector(key: &'static str, name: &'static str, value: &Vector) -> Quantity {
    let is_finite = value.center().iter().all(|it| it.is_finite());
    Quantity {
        key,
        name,
        json: json!(value),
        radius: if is_finite { value.radius() } else { f64::NAN },
        center: format!("({})", entries(value.center())),
    }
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

type Views = Vec<(&'static str, Vec<Quantity>)>;

/// `inside` says whether x lies in X.
fn of_concave(given: &Given, case: &Case, inside: bool) -> Views {
    let lambda = case.has("lambda").then(|| given.lambda());
    let of = |view: View, unique| quantities(given, &view, inside, unique, lambda);
    let strongly = given.constants().mu.lo() > 0.0;
    // A bad input is met before any solve.
    let S = case.has("S").then(|| given.dataset("S"));
    let hat = case
        .has("nu")
        .then(|| given.population().regularized(given.nu()));
    let mut views = vec![("population", of(given.population(), strongly))];
    views.extend(S.map(|S| ("empirical", of(S, strongly))));
    views.extend(hat.map(|hat| ("regularized", of(hat, true))));
    views
}

/// No maximiser and no prox is certified there.
fn of_another_class(given: &Given, case: &Case, kind: Kind) -> Views {
    let F = given.population();
    let mut all = Vec::new();
    if kind == Kind::Operator {
        let (x, y) = match case.has("x") {
            true => (given.x("x"), given.y("y")),
            false => (given.x("z.x"), given.y("z.y")),
        };
        all.push(vector("field_x", "V.x", &F.grad_x(&x, &y)));
        all.push(vector("field_y", "V.y", &-F.grad_y(&x, &y)));
    } else {
        all.push(number("phi", "Φ(x)", F.phi(&given.x("x"))));
    }
    if kind == Kind::Lojasiewicz {
        all.push(vector("grad_phi", "∇Φ(x)", &F.grad_phi(&given.x("x"))));
    }
    vec![("population", all)]
}

/// Each is left out where it does not exist.
fn constants(case: &Case, kind: Kind) -> Vec<(&'static str, f64)> {
    let of = |name, constant: fn(&Given) -> Interval| {
        let value = case.with(|given| {
            kind.assume(given);
            constant(given).hi()
        });
        Some((name, value.ok().filter(|it| it.is_finite())?))
    };
    let is_objective = kind != Kind::Operator;
    let has_mu = is_objective && kind != Kind::Nonconcave;
    let all = [
        of("L", |given| given.constants().L).filter(|_| is_objective),
        of("mu", |given| given.constants().mu).filter(|_| has_mu),
        of("G", |given| given.constants().G),
        of("D_X", |given| given.constants().D_X),
        of("D_Y", |given| given.constants().D_Y),
        of("ell", |given| given.ell()),
        of("sigma", |given| given.sigma()),
        of("mu_x", |given| given.mu_x()).filter(|_| is_objective),
    ];
    all.into_iter().flatten().collect()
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
    let kind = Kind::of(&case);
    // Outside X only the prox and the envelope are defined.
    let inside = !case.has("lambda") || case.with(|given| drop(given.x("x"))).is_ok();
    let computed = case.with(|given| {
        kind.assume(given);
        let views = match kind {
            _ if !has_inputs => Views::new(),
            Kind::Concave => of_concave(given, &case, inside),
            _ => of_another_class(given, &case, kind),
        };
        (views, given.is_accurate())
    });
    let (views, accurate) = computed.map_err(|error| format!("{}: {error}", path.display()))?;
    for Quantity { name, radius, .. } in views.iter().flat_map(|it| &it.1) {
        if accurate && !radius.is_finite() {
            let path = path.display();
            return Err(format!("{path}: {name} is too large for a float there").into());
        }
    }
    let warning = "warning: a solve missed its accuracy goal, so an enclosure is wider than usual";

    let is_declared = case.problem().has_declared_constants();
    let mut json =
        json!({"constants": {}, "accurate": accurate, "declared_constants": is_declared});
    let mut equations = Vec::new();
    for (name, value) in constants(&case, kind) {
        json["constants"][name] = json!(value);
        equations.push(format!("{name} = {}", short(value)));
    }
    let mut rows = vec![vec![equations.join(", ")]];
    for (name, quantities) in views {
        rows.push(vec![name.into()]);
        for it in quantities {
            json[name][it.key] = it.json;
            let radius = format!("± {:.1e}", it.radius);
            rows.push(vec![format!("  {}", it.name), radius, it.center]);
        }
    }
    let note = match kind {
        Kind::Concave if has_inputs && case.problem().constants().mu.lo() == 0.0 => {
            "With μ = 0 the maximiser need not be unique, so there is no y* and no ∇Φ.\n"
        }
        Kind::Concave | Kind::Operator => "",
        Kind::Lojasiewicz => "The population is PL with this μ. Only its Φ and ∇Φ are given.\n",
        Kind::Nonconcave => {
            "The penalties are not certainly concave in y, so only the population's Φ is given.\n"
        }
    };
    let mut output = Output::new(
        table(&rows, 0..0) + note + claims::declared(is_declared),
        json,
    );
    output.model = Model::of(&case);
    output.warnings.extend((!accurate).then(|| warning.into()));
    Ok(output)
}
