//! Models: their derivatives, their constants, what is refused, and their saved cases.

use crate::{check, written};
use minimax_check::{
    Atom, Case, Check, Interval, Model, Outcome, Problem, Rate, Set, Shape, Table, Verdict,
};
use proptest::prelude::*;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

const SETS: &str = "x in ball(3, 1) \n y in box(2, -1, 1)";

fn table() -> Table {
    Table::new([
        ("a", vec![1.0, -0.5, 0.25]),
        ("b", vec![0.5, 2.0, -1.0]),
        ("c", vec![0.0, 1.0, 1.5]),
        ("g", vec![1.0, 2.0, 2.0]),
    ])
}

fn parse(body: &str) -> Result<Model, minimax_check::Error> {
    Model::parse(
        &format!("model m\n{body}"),
        (!body.contains("xi in")).then(table).as_ref(),
    )
}

fn model(body: &str) -> Model {
    parse(body).unwrap_or_else(|error| panic!("{error}"))
}

fn example(name: &str) -> Model {
    Model::read(format!("examples/models/{name}.txt"), None).unwrap()
}

fn constants(model: &Model) -> [f64; 3] {
    let constants = model.problem().constants();
    [constants.L, constants.mu, constants.G].map(Interval::hi)
}

#[test]
fn constants_are_those_of_the_closed_forms() {
    let (e, root) = (1f64.exp(), f64::sqrt);
    // The longest row has ‖(a, b, c)‖² = 5.25.
    let forms = [
        (
            "softplus(dot(x, [a .. c]))",
            [5.25 / 4.0, 0.0, root(5.25) / (1.0 + (-root(5.25)).exp())],
        ),
        (
            "log(1 + exp(sum(x * [a .. c])))",
            [5.25 / 4.0, 0.0, root(5.25) / (1.0 + (-root(5.25)).exp())],
        ),
        (
            "dot(x[1..2], y) - norm(y)^2 / 4",
            [1.0, 0.5, root(2.0 + (1.0 + root(0.5)).powi(2))],
        ),
        (
            "y[1] * y[2] - y[1]^2 - 2 * y[2]^2",
            [3.0 + root(2.0), 3.0 - root(2.0), root(34.0)],
        ),
        (
            "4 * y[1] * y[2] - y[1]^2 - 4 * y[2]^2",
            [10.0, 0.0, root(180.0)],
        ),
        ("-sum(exp(y))", [e, 1.0 / e, e * root(2.0)]),
        ("-dot(y, [1, 3] * y)", [6.0, 2.0, root(40.0)]),
        (
            "log(1 + norm(x)^2) - norm(y - [a, b])^2",
            [3.0, 2.0, root(1.0 + 4.0 * 11.25)],
        ),
    ];
    for (f, [L, mu, G]) in forms {
        let [found_L, found_mu, found_G] = constants(&model(&format!("{SETS} \n f = {f}")));
        // The curvature of the last is 2, and its two terms in x are bounded apart.
        let least_L = if f.starts_with("log(1 + norm") {
            2.0
        } else {
            L
        };
        assert!(
            (least_L..=1.02 * L).contains(&(found_L * (1.0 + 1e-15))),
            "{f}: L = {found_L}"
        );
        assert!(
            (0.98 * mu..=mu * (1.0 + 1e-15)).contains(&found_mu),
            "{f}: μ = {found_mu}"
        );
        assert!(
            (G..=1.2 * G).contains(&(found_G * (1.0 + 1e-15))),
            "{f}: G = {found_G}"
        );
    }
}

#[test]
fn a_search_reaches_half_of_each_constant_of_the_examples_and_never_more_than_all() {
    for name in ["fair-logistic", "auc", "adversarial"] {
        let model = example(name);
        for id in ["assumption-smooth", "assumption-bounded"] {
            let claim = minimax_check::paper::claim(id).unwrap();
            let claim = if id == "assumption-bounded" {
                claim.link(1)
            } else {
                claim
            };
            let ratio = Check::new(&claim)
                .model(&model)
                .search(12_000)
                .tighten()
                .unwrap()
                .ratio
                .unwrap();
            assert!((0.5..=1.0).contains(&ratio), "{name} {id}: {ratio}");
        }
    }
}

fn formula(rng: &mut Pcg64Mcg, depth: u32, leaves: &[&str]) -> String {
    let forms = [
        "(@ + @)",
        "(@ - @)",
        "(@ * @)",
        "(@ * @)",
        "(@)^2",
        "(@)^3",
        "sin(@)",
        "cos(@)",
        "tanh(@)",
        "sigmoid(@)",
        "softplus(@)",
        "exp(@ / 4)",
        "log(1 + (@)^2)",
        "sqrt(2 + sin(@))",
        "(@ / (3 + cos(@)))",
        "(2 + tanh(@))^1.5",
        "sum(tanh([@, @]))",
        "dot([@, @], [@, 2])",
    ];
    if depth == 0 || rng.random_bool(0.15) {
        return (*leaves.choose(rng).unwrap()).into();
    }
    let mut parts = forms.choose(rng).unwrap().split('@');
    let first = parts.next().unwrap().to_owned();
    parts.fold(first, |text, part| {
        text + &formula(rng, depth - 1, leaves) + part
    })
}

/// Each constant is held against the gradients, and those against differences of values.
#[test]
#[ignore = "long"]
fn random_formulas_have_their_constants_and_their_gradients() {
    let claim = written(
        "draw xi
         norm(grad_x(x, y; xi) - grad_x(x2, y; xi)) <= L * norm(x - x2)
         norm(grad_x(x, y; xi) - grad_x(x, y2; xi)) <= L * norm(y - y2)
         norm(grad_y(x, y; xi) - grad_y(x, y2; xi)) <= L * norm(y - y2)
         norm(V(z; xi) - V(z2; xi)) <= ell * norm(z - z2)
         mu * norm(y - y2)^2 <= dot(grad_y(x, y2; xi) - grad_y(x, y; xi), y - y2)
         norm(V(z; xi)) <= G
         abs(F(z2) - F(z) - dot(grad_x(z), z2.x - z.x) - dot(grad_y(z), z2.y - z.y)) <= ell / 2 * norm(z2 - z)^2",
    );
    let leaves = [
        "x[1]",
        "x[2]",
        "y[1]",
        "y[g]",
        "a",
        "0.3",
        "dot(x, [a .. c])",
        "dot(x[1..2], y)",
        "norm(x)^2",
        "dot(x[2..3], y + [a, b])",
        "(x[1] - y[2])",
        "norm(y - x[1..2])^2",
        "dot(y, b * y)",
        "sum(x)",
    ];
    for seed in 0..48 {
        let rng = &mut Pcg64Mcg::seed_from_u64(seed);
        let sets = [
            SETS,
            "x in simplex(3) \n y in ball(2, 0.7)",
            "x in box(3, 0, 0.5) \n y in simplex(2)",
        ][seed as usize % 3];
        let samples = if seed % 4 == 0 {
            "xi in ball(3, 1) \n let a = xi[1] \n let b = xi[2]"
        } else {
            ""
        };
        let mut f = formula(rng, 3, &leaves);
        if !samples.is_empty() {
            f = f.replace("[a .. c]", "xi").replace("[g]", "[2]");
        }
        // The least of these penalties that is certified to make it concave.
        let text = |k: i32| {
            format!(
                "{sets} \n {samples} \n f = {f} - {} * norm(y)^2 \n",
                8f64.powi(k)
            )
        };
        let model = (0..12)
            .find_map(|k| parse(&text(k)).ok())
            .unwrap_or_else(|| panic!("{f}"));
        let summary = Check::new(&claim)
            .model(&model)
            .cases(40)
            .search(700)
            .tighten()
            .unwrap();
        assert!(
            summary.best.as_ref().unwrap().verdict != Verdict::Violated,
            "{f}\n{}",
            summary.best.unwrap()
        );
        let case = Case::new(model.problem().clone())
            .list("x", &[0.3, 0.3, 0.4])
            .number("lambda", 0.5 / constants(&model)[0]);
        let is_solved = case.with(|given| {
            (
                given.population().prox(given.lambda(), &given.x("x")),
                given.is_accurate(),
            )
                .1
        });
        assert!(is_solved.unwrap(), "{f}");
    }
}

#[test]
fn a_model_agrees_with_the_built_in_family() {
    let own = model(&format!(
        "{SETS} \n f = tanh(dot(x, [a .. c])) * (y[g] + 1) - softplus(a * x[1] + y[1] - 2 * y[2]) - norm(y)^2 / 4"
    ));
    let rows = [
        ([1.0, 0.5, 0.0], [1.0, 0.0]),
        ([-0.5, 2.0, 1.0], [0.0, 1.0]),
        ([0.25, -1.0, 1.5], [0.0, 1.0]),
    ];
    let atoms = rows.map(|(u, v)| {
        Atom::new(1.0)
            .coupling(1.0, Shape::Tanh, &u, 0.0, &v, 1.0)
            .penalty(1.0, Shape::Softplus, &[u[0], 0.0, 0.0], &[1.0, -2.0], 0.0)
    });
    let family = Problem::new(
        Set::ball(&[0.0; 3], 1.0),
        Set::between(&[-1.0; 2], &[1.0; 2]),
        0.5,
        atoms,
    )
    .unwrap();
    let case = Case::new(family)
        .list("x", &[0.5, -0.25, 0.75])
        .list("x2", &[0.1, 0.2, 0.3])
        .list("S", &[0.0, 2.0, 2.0]);
    for quantity in [
        "Phi(x)",
        "norm(ystar_S(x))",
        "dot(grad_Phi(x), x2)",
        "Env(x)",
        "dot(prox_S(x), x2)",
        "E(Phi_S(x))",
    ] {
        let claim = written(&format!("let lambda = 1 / 16 \n {quantity} <= 100"));
        let [a, b] = [
            case.clone(),
            Case::parse_inputs(case.to_json().as_bytes(), own.problem()).unwrap(),
        ]
        .map(|case| Check::new(&claim).replay(&case).unwrap().lhs);
        assert!(
            a.lo() <= b.hi() && b.lo() <= a.hi() && b.hi() - b.lo() < 1e-9,
            "{quantity}: {a:?} {b:?}"
        );
    }
}

#[test]
fn what_is_not_smooth_defined_or_concave_is_refused_with_its_cause() {
    let faults = [
        (
            "f = norm(x)",
            "may not be smooth",
            "f = norm(x)\n  │      ^^^^^^^",
        ),
        ("f = abs(x[1]) + y[1]", "kink", "softplus"),
        ("f = log(x[1] + 1)", "may be undefined", "[0.0000, 2.0000]"),
        (
            "f = x[1] / c",
            "row 1: this term may be undefined",
            "its argument is 0",
        ),
        ("f = (x[1] + 1)^1.5", "may not be smooth", "^^^"),
        ("f = exp(exp(9 * x[1]))", "too large", "^^^"),
        ("f = y[g - 1]", "row 1: this index is 0", "y[group + 1]"),
        ("f = b * y[1]^2", "is not concave in y", "on row 2"),
        (
            "f = sin(3 * y[1]) - norm(y)^2",
            "is not concave in y",
            "y2 = ",
        ),
        (
            "f = -log(sum(exp(y)))",
            "cannot be certified",
            "declare mu = 0",
        ),
        (
            "f = b * x[1]^2 \n declare L = 3",
            "declares a wrong L",
            "on row 2",
        ),
        (
            "f = b * x[1] \n declare G = 1.9",
            "declares a wrong G",
            "on row 2",
        ),
        (
            "f = -y[1]^2 \n declare mu = 1",
            "declares a wrong μ",
            "y2 = ",
        ),
        ("f = dot(x, y)", "have 3 and 2 entries", "x[1..3]"),
        ("f = x * a", "a vector of 3 entries", "dot(u, v)"),
        ("f = x[0]", "whole number from 1", "count from 1"),
        (
            "f = x[1] * gg",
            "no column of the data",
            "did you mean `g`?",
        ),
        ("f = relu(a)", "unknown function", "softplus"),
        ("let t = a", "not complete", "f = …"),
        ("x in ball(513, 1)", "given twice", "remove"),
    ];
    for (body, cause, detail) in faults {
        let message = parse(&format!("{SETS} \n {body}")).unwrap_err().to_string();
        assert!(
            message.contains(cause) && message.contains(detail),
            "{body}\n{message}"
        );
    }
}

#[test]
fn a_declared_constant_is_marked() {
    let model = model(&format!(
        "{SETS} \n f = a * x[1] * y[1] - log(sum(exp(y))) \n declare mu = 0"
    ));
    let summary = check("regularization-gap")
        .model(&model)
        .cases(16)
        .search(0)
        .verify()
        .unwrap();
    assert!(
        summary.declared_constants && summary.counterexample.is_none() && summary.undecided == 0
    );
    let example = Check::new(&written("L <= 0"))
        .replay(&Case::new(model.problem().clone()))
        .unwrap();
    assert!(example.text.contains("declared: L"), "{example}");
}

#[test]
fn a_counterexample_names_rows_and_its_case_replays_alone() {
    let claim = written("norm(grad_x_S(x, y) - grad_x_S2(x, y)) <= G / (4 * n)");
    let summary = Check::new(&claim)
        .model(&example("fair-logistic"))
        .search(500)
        .verify()
        .unwrap();
    let example = summary.counterexample.unwrap();
    assert!(
        example.text.contains("S2 replaces one row ") && example.text.lines().count() < 14,
        "{example}"
    );
    let saved = Case::parse(example.case.to_json().as_bytes()).unwrap();
    assert_eq!(saved, example.case);
    let again = Check::new(&claim).replay(&saved).unwrap();
    assert_eq!((again.verdict, again.lhs), (Verdict::Violated, example.lhs));
}

#[test]
fn a_counterexample_for_each_atom_names_its_row() {
    let model = model(&format!("{SETS} \n f = b * x[1] * y[1] - norm(y)^2 / 8"));
    let check = check("assumption-smooth").model(&model).scale(0.9);
    let example = check.verify().unwrap().counterexample.unwrap();
    assert!(example.text.contains("ξ gives row 2"), "{example}");
}

#[test]
fn the_generator_chooses_the_atoms_of_a_model_with_no_data() {
    let model = model(
        "x in ball(2, 1) \n y in ball(2, 4) \n xi in ball(2, 1) \n f = dot(y, xi) - norm(y)^2 / 2 + norm(x)^2",
    );
    let check = check("maximizer-stability")
        .model(&model)
        .cases(64)
        .search(1000);
    assert!(check.verify().unwrap().counterexample.is_none());
    let example = check.scale(0.1).verify().unwrap().counterexample.unwrap();
    assert_eq!(
        Case::parse(example.case.to_json().as_bytes()).unwrap(),
        example.case
    );
    let convex = Check::new(&written(
        "mu_x * norm(x - saddle.x)^2 / 2 <= gap(x, y) \n mu_x = 2",
    ))
    .model(&model);
    let summary = convex.cases(32).search(0).verify().unwrap();
    assert_eq!((summary.outcome, summary.skipped), (Outcome::Held, 0));
}

/// With f = (x + ξ)y − y²/2 the gap is |the mean of n signs|, which is about √(2/(πn)).
#[test]
fn the_rate_on_data_is_that_of_a_mean() {
    let text = "model m \n x in ball(1, 1) \n y in ball(1, 2) \n f = (x + s) * y - y^2 / 2";
    let model = Model::parse(text, Some(&Table::new([("s", vec![1.0, -1.0])]))).unwrap();
    let rate = Rate::on_model(&model, 0, |_| true).unwrap();
    for ((n, gap), bound) in rate.points.iter().zip(&rate.bound) {
        let expected = (2.0 / (std::f64::consts::PI * n)).sqrt();
        assert!(
            (gap.mid() / expected - 1.0).abs() < 0.45 && gap.hi() < *bound,
            "{rate:?}"
        );
    }
    for (near, (_, gap)) in rate.stationarity.iter().zip(&rate.points) {
        assert!(
            near.unfinished <= 4 && near.end <= gap.hi() / 2.0,
            "{near:?}"
        );
    }
    assert!(Rate::on_model(&model, 0, |_| false).is_err());
}

#[test]
fn the_names_of_columns_stay_text() {
    let name = r"<script>\input{a} 100% #1 $&^_~";
    let text = format!("model m \n x in ball(1, 1) \n y in ball(1, 1) \n f = `{name}` * x # note");
    let model = Model::parse(&text, Some(&Table::new([(name, vec![1.0, 2.0])]))).unwrap();
    let claim = written("G <= 1");
    let summary = Check::new(&claim).model(&model).verify().unwrap();
    let example = summary.counterexample.clone().unwrap();
    assert!(
        example.text.contains(&format!("f = `{name}` * x\n")) && !example.latex.contains(r"\input"),
        "{example}"
    );
    let folder = tempfile::tempdir().unwrap();
    minimax_check::write_report(
        folder.path().join("a.html"),
        &[(claim, summary)],
        &[],
        0,
        "",
    )
    .unwrap();
    let page = std::fs::read_to_string(folder.path().join("a.html")).unwrap();
    assert!(page.contains("script") && !page.contains("<script>"));
}

const WORDS: &[&str] = &[
    "x",
    "y",
    "xi",
    "a",
    "g",
    "`b`",
    "`",
    "\"",
    "“",
    "#",
    "[",
    "]",
    "(",
    ")",
    "..",
    ",",
    "+",
    "-",
    "*",
    "/",
    "^",
    "²",
    "‖",
    "|",
    "0",
    "1",
    "2",
    "1e300",
    "0.5",
    " ",
    " ",
    "\n",
    "\r",
    "\nlet t = ",
    "t",
    "\nf = ",
    "\nxi in ",
    "\ndeclare L = ",
    "\ndata ",
    "\nmodel ",
    "claim",
    "ball(",
    "box(",
    "simplex(",
    "dot(",
    "sum(",
    "norm(",
    "log(",
    "exp(",
    "sqrt(",
    "x[",
    "y[",
    "[a .. c]",
    ";",
    " in ",
    ".x",
    "μ",
    "\u{0}",
];

proptest! {
    #![proptest_config(ProptestConfig { cases: 3000, rng_seed: proptest::test_runner::RngSeed::Fixed(0), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn no_model_text_panics(start in 0..4usize, words in prop::collection::vec(prop::sample::select(WORDS), 0..9)) {
        let head = ["", "model m\nx in ", "model m\nx in ball(3, 1)\ny in simplex(2)\nf = ", "model m\nx in ball(3, 1)\ny in simplex(2)\nf = x[1] * "][start];
        match Model::parse(&(head.to_owned() + &words.concat()), Some(&table())) {
            Ok(model) => prop_assert!(constants(&model).iter().all(|it| it.is_finite())),
            Err(error) => prop_assert!(!error.to_string().is_empty()),
        }
    }
}
