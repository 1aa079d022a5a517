//! The constants of a model: in the forms that people write, for σ, and where they are declared.

use crate::{check, written};
use minimax_check::{Case, Check, Model, Outcome, Table};
use rand::{RngExt, SeedableRng};

const SETS: &str = "model m \n x in ball(2, 1) \n y in box(1, -2, 2)";

fn table() -> Table {
    Table::new([
        ("p", vec![2.0, 3.0, 1.0, 2.5, 1.5]),
        ("q", vec![1.0, 2.0, 2.5, 0.0, 1.5]),
        ("r", vec![1.0, 1.5, 0.5, 2.0, 0.0]),
        ("label", vec![0.0, 1.0, 1.0, 0.0, 1.0]),
    ])
}

fn model(f: &str) -> Model {
    let text = format!("{SETS} \n let t = 10 * dot(x, [p, q]) + r \n f = {f}");
    Model::parse(&text, Some(&table())).unwrap_or_else(|error| panic!("{error}"))
}

/// L, G and F at some point.
fn numbers(model: &Model) -> [f64; 3] {
    let inputs = br#"{"format": 1, "inputs": {"x": [0.25, -0.5], "y": [1]}}"#;
    let case = Case::parse_inputs(inputs, model.problem()).unwrap();
    let value = case.with(|it| it.population().value(&it.x("x"), &it.y("y")));
    let constants = model.problem().constants();
    [constants.L.hi(), constants.G.hi(), value.unwrap().mid()]
}

#[test]
fn a_formula_has_the_constants_of_its_plainest_form() {
    let forms = [
        ("-log(sigmoid(t))", "softplus(-t)"),
        ("-log(1 - sigmoid(t))", "softplus(t)"),
        ("-log(1 / (1 + exp(-t)))", "softplus(-t)"),
        ("-log(exp(t) / (1 + exp(t)))", "softplus(-t)"),
        ("-log(1 - exp(t) / (exp(t) + 1))", "softplus(t)"),
        ("-log((1 + tanh(t / 2)) / 2)", "softplus(-t)"),
        ("-log(0.5 - 0.5 * tanh(t / 2))", "softplus(t)"),
        ("-log(3 * sigmoid(t)^2)", "2 * softplus(-t) - log(3)"),
        ("log(exp(t) + exp(p))", "p + softplus(t - p)"),
        ("p * x[1]^0 + q * x[1]^2", "p + q * x[1]^2"),
        ("softplus((-1)^label * t)", "softplus((1 - 2 * label) * t)"),
        ("(-2)^(label + 1) * x[1]^2", "(6 * label - 2) * x[1]^2"),
        ("(norm(x) / 2)^2", "dot(x, x) / 4"),
        ("p * norm(x) * norm(x)", "p * dot(x, x)"),
        ("(-p * norm(x - [q, r]))^2", "p^2 * norm(x - [q, r])^2"),
        ("sqrt(x[1]^2 + x[2]^2)^2", "x[1]^2 + x[2]^2"),
    ];
    for (typed, plain) in forms {
        let [typed_numbers, expected] = [typed, plain].map(|it| numbers(&model(it)));
        for ((got, expected), share) in typed_numbers
            .into_iter()
            .zip(expected)
            .zip([0.03, 0.03, 1e-12])
        {
            assert!(
                (got - expected).abs() <= share * expected.abs(),
                "{typed}: {got} for {expected}"
            );
        }
    }
    // The longest row has p² + q² = 13.
    assert!((325.0..=329.0).contains(&numbers(&model("-log(sigmoid(t))"))[0]));
    for f in [
        "(-1)^r * x[1]",
        "(-1)^x[1]",
        "norm(x) / 2",
        "log(sigmoid(t) - 1)",
    ] {
        let text = format!("{SETS} \n let t = x[1] \n f = {f}");
        assert!(Model::parse(&text, Some(&table())).is_err(), "{f}");
    }
}

fn sigma(model: &Model) -> f64 {
    let case = Case::new(model.problem().clone());
    case.with(|given| given.sigma().hi()).unwrap()
}

#[test]
fn sigma_is_near_the_spread_of_the_rows() {
    // The variances of p, q and r are 0.5, 0.74 and 0.5.
    let shifted = model("norm(x - [p, q])^2 / 2 + y * r - y^2 / 2 + sin(3 * x[1])");
    assert!((sigma(&shifted) - 1.74f64.sqrt()).abs() < 1e-6);

    let variance = written("draw xi \n sqrt(E(norm(V(z; xi) - V(z))^2)) <= sigma");
    let losses = [
        "(dot(x, [p, q]) - r)^2 / 2 + y * p - y^2 / 2",
        "softplus((2 * label - 1) * dot(x, [p, q])) + norm(x)^2",
        "y * (sigmoid(dot(x, [p, -q])) - label) - y^2",
        "log(1 + norm(x - [p, q] / 4)^2) + y * r",
        "p * dot(x, x + [q, r]) - (y - q * x[1])^2",
    ];
    for loss in losses {
        let check = Check::new(&variance).model(&model(loss)).search(3000);
        let ratio = check.tighten().unwrap().ratio.unwrap();
        assert!((0.3..=1.0).contains(&ratio), "{loss}: {ratio}");
    }
}

/// Each row has large bounds and little curvature, but one has a steep step in a thin slab.
fn needle(declared: &str) -> Result<Model, minimax_check::Error> {
    let rng = &mut rand_pcg::Pcg64Mcg::seed_from_u64(0);
    let mut column =
        |from: f64, to: f64| Vec::from_iter((0..600).map(|_| rng.random_range(from..to)));
    let mut columns = [
        ("p", column(3.0, 4.0)),
        ("q", column(3.0, 4.0)),
        ("steep", column(0.0, 0.1)),
    ];
    for (column, value) in columns.iter_mut().zip([0.5, 0.5, 4.0]) {
        column.1[416] = value;
    }
    let f = "sin(dot(x, [p, q]))^2 + cos(dot(x, [q, p] * 0 + [p, q]))^2 + softplus(steep * (x[1] + x[2])) - y^2 / 2";
    Model::parse(
        &format!("{SETS} \n f = {f} \n declare {declared}"),
        Some(&Table::new(columns)),
    )
}

#[test]
fn a_declaration_is_audited_on_all_rows() {
    // On that row L = 4²·2/4, and G² is nearly 4²·2 + 2².
    for (declared, letter) in [("L = 7", "L"), ("G = 5.5", "G")] {
        let message = needle(declared).unwrap_err().to_string();
        assert!(
            message.contains(&format!("wrong {letter}")) && message.contains("row 417"),
            "{message}"
        );
        assert!(message.lines().count() < 12, "{message}");
    }
}

#[test]
fn a_claim_is_refuted_only_if_no_declared_constant_can_be_to_blame() {
    // The true L is 1, and the certified one is larger, since the two terms are bounded apart.
    let text = format!(
        "{SETS} \n f = x[1]^2 / 2 + sin(x[1] + x[2]) - sin(x[2] + 1 * x[1] + 0 * y) \n declare L = 1"
    );
    let model = Model::parse(&text, None).unwrap();
    let outcome = |scale| {
        let check = check("assumption-smooth").model(&model).scale(scale);
        check.cases(64).search(2000).verify().unwrap().outcome
    };
    assert_eq!(
        [1.5, 0.9, 0.01].map(outcome),
        [Outcome::Proved, Outcome::Undecided, Outcome::Refuted]
    );
}

#[test]
fn terms_that_cancel_do_not_add_up_in_L() {
    let file = br#"{"format": 1, "inputs": {}, "problem": {"mu": 0,
        "x_set": {"box": {"lower": [-1], "upper": [1]}}, "y_set": {"box": {"lower": [-1], "upper": [1]}},
        "atoms": [{"weight": 1, "xx": [[-1]], "couplings": [{"w": 4, "shape": "softplus", "u": [1], "e": 1}]}]}}"#;
    // f″ = 4σ(x)σ(−x) − 1 = −tanh²(x/2)
    let L = Case::parse(file).unwrap().problem().constants().L.hi();
    assert!((L - 0.5f64.tanh().powi(2)).abs() < 1e-12, "{L}");
}
