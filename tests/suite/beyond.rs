//! The classes beside that of Assumption 2.1: PL, nonconcave, operators, and many solutions.

use crate::{numbers, written};
use minimax_check::{Case, Check, Claim, Outcome, Proved, Verdict};
use serde_json::{Value, json};

fn claims(prefix: &str) -> Vec<Claim> {
    let mut all = Claim::parse(include_str!("beyond.txt")).unwrap();
    all.retain(|it| it.id().starts_with(prefix));
    assert!(all.len() >= 5);
    all
}

fn case(problem: &Value, inputs: &Value) -> Case {
    let file = json!({"format": 3, "problem": problem, "inputs": inputs});
    Case::parse(file.to_string().as_bytes()).unwrap()
}

#[track_caller]
fn assert_values(case: &Case, statements: &str, values: &[(&str, f64)]) {
    for (expression, expected) in values {
        let claim = written(&format!("{statements}\n{expression} <= 1e9"));
        let value = Check::new(&claim).replay(case).unwrap().lhs;
        let is_near = (value - *expected).abs().hi() <= 1e-7 * (1.0 + expected.abs());
        assert!(is_near, "{expression} is {value:?}, not {expected}");
    }
}

fn whole(dim: usize) -> Value {
    json!({"whole": {"dim": dim}})
}

fn interval(end: f64) -> Value {
    json!({"box": {"lower": [-end], "upper": [end]}})
}

/// F = 3x − h(y₁ − x). The curvature of h is 2, −1 and 2, so h′²/(2h) is least at 2, where h = 5/2 and h′ = 1.
#[test]
fn a_valley_has_its_closed_forms() {
    let shape = json!({"spline": {"knots": [-2, -1, 1, 2], "curvature": [2, -1, 2, -1, 2]}});
    let atom = json!({"weight": 1, "x": [3], "penalties": [{"w": 1, "shape": shape, "u": [-1], "v": [1, 0]}]});
    let problem = json!({"x_set": interval(1.0), "y_set": whole(2), "mu": 0, "concave": false, "atoms": [atom]});
    let case = case(
        &problem,
        &json!({"x": [0.5], "y": [2.5, 7], "w": [0.5, -2]}),
    );
    let values = [
        ("mu", 0.2),
        ("Phi(x)", 1.5),
        ("Phi(x) - F(x, y)", 2.5),
        ("norm(grad_Phi(x))", 3.0),
        ("norm(y - nearest_maximizer(x, y))", 2.0),
        ("dot(w, y)", -12.75),
    ];
    assert_values(&case, "assume PL \n for w in maximizers(x)", &values);
}

/// F = xy − sin y on [−2, 2] has a local maximum at 2, and the greatest where cos y = x.
#[test]
fn a_nonconcave_maximum_is_the_global_one() {
    let atom = json!({"weight": 1, "xy": [[1]], "penalties": [{"w": 1, "shape": "sin", "v": [1]}]});
    let problem = json!({"x_set": interval(1.0), "y_set": interval(2.0), "mu": 0, "concave": false, "atoms": [atom]});
    let top = -std::f64::consts::FRAC_PI_3;
    let case = case(&problem, &json!({"x": [0.5], "y": [1], "w": [top]}));
    let values = [("Phi(x)", top / 2.0 - top.sin()), ("dot(w, y)", top)];
    assert_values(
        &case,
        "assume nonconcave \n for w in maximizers(x)",
        &values,
    );

    let concave = Check::new(&written("Phi(x) <= 9")).replay(&case);
    assert!(concave.is_err() || concave.is_ok_and(|it| it.verdict == Verdict::Skipped));
}

/// F = (3x₁ + 4x₂)y has a line of saddle points.
#[test]
fn blocks_and_saddles_have_their_closed_forms() {
    let atom = json!({"weight": 1, "xy": [[3], [4]]});
    let problem = json!({"x_set": whole(2), "y_set": whole(1), "mu": 0, "atoms": [atom]});
    let bilinear = case(&problem, &json!({"s.x": [4, -3], "s.y": [0]}));
    let values = [
        ("norm(s) + 10 * norm(V(s))", 5.0),
        ("L_xy + 10 * (L_xx + L_yy)", 5.0),
    ];
    assert_values(&bilinear, "assume bilinear \n for s in saddles", &values);

    let atom = json!({"weight": 1, "xx": [[-3]], "xy": [[0.5]]});
    let problem = json!({"x_set": whole(1), "y_set": whole(1), "mu": 2, "atoms": [atom]});
    let values = [("L_xx", 3.0), ("L_xy", 0.5), ("L_yy", 2.0)];
    assert_values(
        &case(&problem, &json!({})),
        "assume X and Y unconstrained",
        &values,
    );
}

/// V = (ax + by + 1, ay − bx) multiplies by a complex number, and shifts.
fn spiral(a: f64, b: f64, set: &Value, inputs: &Value) -> Case {
    let atom = json!({"weight": 1, "matrix": [[a, b], [-b, a]], "x": [1]});
    case(
        &json!({"x_set": set, "y_set": set, "operator": [atom]}),
        inputs,
    )
}

#[test]
fn a_linear_operator_has_its_closed_forms() {
    let inputs = json!({"z.x": [2], "z.y": [1], "x": [1], "s.x": [-0.12], "s.y": [-0.16]});
    let damped = spiral(3.0, 4.0, &whole(1), &inputs);
    // (1 + V)u = z is [[4, 4], [−4, 4]]u = (1, 1).
    let values = [
        ("ell", 5.0),
        ("norm(resolvent(z, 1))", 0.25),
        ("dot(resolvent(z, 1).x, x)", 0.0),
        ("norm(s)", 0.2),
    ];
    assert_values(
        &damped,
        "assume monotone, X and Y unconstrained \n for s in solutions",
        &values,
    );
    assert_values(
        &damped,
        "assume cocoercive, X and Y unconstrained",
        &[("ell", 25.0 / 3.0)],
    );

    let repelling = spiral(-3.0, 4.0, &whole(1), &inputs);
    let values = [
        ("rho", 3.0 / 25.0),
        ("dot(minty.x, x)", 0.12),
        ("norm(minty)", 0.2),
    ];
    assert_values(
        &repelling,
        "assume weak_minty, X and Y unconstrained",
        &values,
    );
}

#[test]
fn the_residual_is_the_part_of_V_that_the_set_does_not_stop() {
    // V = (−3, 4) at this corner. It pushes x inward, and y against its bound.
    let corner = spiral(0.0, 4.0, &interval(1.0), &json!({"z.x": [-1], "z.y": [-1]}));
    assert_values(&corner, "assume monotone", &[("residual(z)", 3.0)]);

    let field = json!([{"weight": 1, "x": [-2, 3], "y": [1, 2, 6]}]);
    let ball = json!({"ball": {"center": [0, 0], "radius": 1}});
    let problem = json!({"x_set": ball, "y_set": {"simplex": {"dim": 3}}, "operator": field});
    let edges = case(&problem, &json!({"z.x": [1, 0], "z.y": [0.5, 0.5, 0]}));
    assert_values(&edges, "assume monotone", &[("residual(z)^2", 9.0 + 0.5)]);
}

#[test]
fn each_quantity_meets_its_definition() {
    for claim in claims("true-") {
        let summary = Check::new(&claim).cases(200).search(0).verify().unwrap();
        assert!(
            summary.violated == 0 && summary.undecided <= 8,
            "{summary:?}"
        );
        assert!(summary.holds + summary.tight > 100, "{summary:?}");
    }
}

#[test]
fn the_laws_of_each_class_give_proofs() {
    for claim in claims("proved-") {
        let summary = Check::new(&claim).cases(100).search(0).verify().unwrap();
        assert_eq!(summary.outcome, Outcome::Proved, "{summary:?}");
    }
}

#[test]
#[ignore = "long"]
fn no_law_of_a_smaller_class_leaks() {
    for claim in claims("refuted-") {
        assert_ne!(
            Check::new(&claim).prove().unwrap().result,
            Proved::Yes,
            "{claim:?}"
        );
        let found = Check::new(&claim).verify().unwrap().counterexample;
        let saved = found.unwrap_or_else(|| panic!("{claim:?}")).case.to_json();

        let case = Case::parse(saved.as_bytes()).unwrap();
        let example = Check::new(&claim).replay(&case).unwrap();
        assert_eq!(example.verdict, Verdict::Violated, "{example}");
        assert_eq!(case.to_json(), saved);
        let is_short = |it: &f64| it.abs() <= 1024.0 && (1024.0 * it).fract() == 0.0;
        assert!(numbers(&case).iter().all(is_short), "{example}");
    }
}

#[test]
fn most_cases_leave_the_smaller_class() {
    let shares = [
        ("assume PL \n F(x, y) <= Phi(x)", "not_concave", 0.5),
        ("assume nonconcave \n F(x, y) <= Phi(x)", "not_concave", 0.5),
        (
            "assume monotone \n 0 <= dot(V(z) - V(z2), z - z2)",
            "no_gradient",
            0.5,
        ),
        (
            "assume weak_minty \n norm(V(minty)) <= norm(V(z))",
            "not_monotone",
            0.3,
        ),
        (
            "for s in saddles \n F(s.x, y) <= F(x, s.y)",
            "many_solutions",
            0.1,
        ),
    ];
    for (text, name, least) in shares {
        let summary = Check::new(&written(text))
            .cases(200)
            .search(0)
            .verify()
            .unwrap();
        assert!(
            summary.coverage[name] >= least && summary.skipped <= 40,
            "{summary:?}"
        );
    }
}

#[test]
fn a_word_with_no_meaning_in_a_class_is_an_error_that_says_why() {
    let errors = [
        ("assume monotone \n F(z) <= 1", "an operator has no F"),
        ("assume operator \n L <= 1", "The constant of V is `ell`"),
        ("assume PL \n norm(ystar(x)) <= 1", "maximizers(x)"),
        ("assume PL \n Phi_S(x) <= 1", "only the population is PL"),
        ("assume nonconcave \n norm(grad_Phi(x)) <= 1", "kinks"),
        (
            "assume PL \n norm(nearest_maximizer_S(x, y)) <= 1",
            "with a suffix",
        ),
        (
            "assume operator \n for ell in (0, inf) \n norm(V(z) - V(z2)) <= ell * norm(z - z2)",
            "`ell` cannot be defined",
        ),
        ("for s in saddles_S \n norm(s) <= 1", "takes no suffix"),
        ("assume nonconcave \n mu <= L", "no μ"),
        ("assume nonconcave \n Env(x) <= 1", "concave F only"),
        ("assume monotone \n rho <= 1", "assume weak_minty"),
        (
            "assume cocoercive, convex \n ell <= 1",
            "cannot be assumed of an operator",
        ),
        ("assume bilinear, mu > 0 \n L <= 1", "no case"),
        (
            "assume monotone \n for s in saddles \n norm(s) <= 1",
            "`solutions`",
        ),
    ];
    for (text, cause) in errors {
        let message = Claim::parse(&format!("claim a\n{text}"))
            .unwrap_err()
            .to_string();
        assert!(message.contains(cause), "{message}");
    }
}
