//! `eval` gives the quantities that the class of a problem has, and no others.

use crate::cli::run;
use serde_json::{Value, json};

fn file(problem: Value, inputs: Value) -> String {
    json!({"format": 3, "problem": problem, "inputs": inputs}).to_string()
}

fn eval(problem: Value, inputs: Value) -> Value {
    let (status, output, error) = run("eval - --json", &file(problem, inputs));
    assert_eq!(status, 0, "{error}");
    serde_json::from_str(&output).unwrap()
}

fn segment() -> Value {
    json!({"box": {"lower": [-1], "upper": [1]}})
}

fn keys(object: &Value) -> Vec<&str> {
    Vec::from_iter(object.as_object().unwrap().keys().map(String::as_str))
}

fn assert_holds(interval: &Value, value: f64) {
    let [lo, hi] = [0, 1].map(|end| interval[end].as_f64().unwrap());
    assert!(lo <= value && value <= hi && hi - lo < 1e-9, "{interval}");
}

fn assert_surrounds(ball: &Value, value: f64) {
    let [center, radius] = [&ball["center"][0], &ball["radius"]].map(|it| it.as_f64().unwrap());
    assert!((center - value).abs() <= radius && radius < 1e-9, "{ball}");
}

#[test]
fn a_pl_population_has_phi_and_its_gradient() {
    // F = 3x − (y₁ − x)², which is flat in y₂. Then ‖∇ᵧF‖² = 4(Φ − F), so μ = 2.
    let valley = json!({"w": 2, "shape": "half-square", "u": [-1], "v": [1, 0]});
    let atom = json!({"weight": 1, "x": [3], "penalties": [valley]});
    let problem =
        json!({"x_set": segment(), "y_set": {"whole": {"dim": 2}}, "mu": 0, "atoms": [atom]});
    let answer = eval(problem, json!({"x": [0.5]}));
    assert_eq!(answer["constants"]["mu"], 2.0);
    assert_eq!(keys(&answer["population"]), ["phi", "grad_phi"]);
    assert_holds(&answer["population"]["phi"], 1.5);
    assert_surrounds(&answer["population"]["grad_phi"], 3.0);
}

#[test]
fn a_nonconcave_objective_has_no_mu_though_its_file_has_one() {
    // F = xy + 3y²/2 − y²/2
    let bump = json!({"w": -3, "shape": "half-square", "v": [1]});
    let atom = json!({"weight": 1, "xy": [[1]], "penalties": [bump]});
    let problem =
        json!({"x_set": segment(), "y_set": segment(), "mu": 1, "concave": false, "atoms": [atom]});
    let answer = eval(problem, json!({"x": [-0.5], "z.x": [0], "z.y": [0]}));
    assert!(!keys(&answer["constants"]).contains(&"mu"));
    assert_eq!(keys(&answer["population"]), ["phi"]);
    assert_holds(&answer["population"]["phi"], 1.5);
}

#[test]
fn an_operator_has_its_field_at_a_pair() {
    let atom = json!({"weight": 1, "matrix": [[0, -2], [2, 0]], "x": [1]});
    let problem = json!({"x_set": segment(), "y_set": segment(), "operator": [atom]});
    for inputs in [
        json!({"z.x": [0.5], "z.y": [1]}),
        json!({"x": [0.5], "y": [1], "z.x": [0], "z.y": [0]}),
    ] {
        let answer = eval(problem.clone(), inputs);
        assert_eq!(
            keys(&answer["constants"]),
            ["G", "D_X", "D_Y", "ell", "sigma"]
        );
        assert_surrounds(&answer["population"]["field_x"], -1.0);
        assert_surrounds(&answer["population"]["field_y"], 1.0);
    }
}

#[test]
fn a_value_that_overflows_is_an_error() {
    let model = "model m\n  x in R^1\n  y in ball(1, 1)\n  f = exp(a * x) - y^2";
    let problem = json!({"model": model, "columns": ["a"], "rows": [[1]]});
    let (status, _, error) = run("eval -", &file(problem, json!({"x": [1000]})));
    assert_eq!(status, 2);
    assert!(error.contains("too large for a float"), "{error}");
}
