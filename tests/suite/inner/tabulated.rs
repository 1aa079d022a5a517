//! Objectives that are given by tables, and those that are concave only on Y.

use approx::assert_relative_eq;
use minimax_check::{Case, Check, Claim, Error, Vector, Verdict};
use serde_json::{Value, json};

fn read(problem: Value) -> Result<Case, Error> {
    Case::parse(
        json!({"format": 3, "problem": problem})
            .to_string()
            .as_bytes(),
    )
}

fn on_a_line(curvature: [f64; 2], rows: &[[f64; 3]]) -> Result<Case, Error> {
    let row = |[point, value, gradient]: &[f64; 3]| json!({"point": [point], "value": value, "gradient": [gradient]});
    let table = json!({"curvature": curvature, "rows": Value::from_iter(rows.iter().map(row))});
    let line = json!({"whole": {"dim": 1}});
    read(json!({"x_set": line, "y_set": line, "tables": {"y": table}}))
}

/// The hull of (y ± 1)²/2 is half the squared distance from [−1, 1].
#[test]
fn between_its_rows_a_table_is_the_hull_of_their_paraboloids() {
    let case = on_a_line([0.0, 1.0], &[[-2.0, 0.5, -1.0], [3.0, 2.0, 2.0]]).unwrap();
    for y in (-16..=16).map(|it| f64::from(it) / 4.0) {
        let beyond = y - y.clamp(-1.0, 1.0);
        let [x, y] = [0.0, y].map(|it| Vector::new(&[it]));
        let at = case.with(|it| {
            (
                it.population().value(&x, &y),
                it.population().grad_y(&x, &y),
            )
        });
        let (value, gradient) = at.unwrap();
        assert!(
            (value.lo()..=value.hi()).contains(&(-beyond * beyond / 2.0)) && value.radius() < 1e-13
        );
        assert!(
            (gradient.center()[0] + beyond).abs() <= gradient.radius() && gradient.radius() < 1e-6
        );
    }
    assert_eq!(Case::parse(case.to_json().as_bytes()).unwrap(), case);
}

#[test]
fn a_table_is_checked_exactly() {
    let refusal = |it: Result<Case, Error>| it.unwrap_err().to_string();
    assert!(refusal(on_a_line([-2.0, 1.0], &[[0.0; 3]])).contains("f is concave in y only if"));
    let with_value = |value: f64| on_a_line([0.0, 3.0], &[[0.0; 3], [1.0, value, 1.0]]);
    // The value at 1 must be at least 1/6, which lies between these two floats.
    let below: f64 = 1.0 / 6.0;
    assert!(with_value(below.next_up()).is_ok());
    assert!(
        refusal(with_value(below))
            .contains("tables.y: no function with a curvature from 0.0 to 3.0")
    );
    assert!(
        refusal(on_a_line([1.0, 1.0], &[[0.0; 3]])).contains("the first must be below the second")
    );
    assert!(refusal(on_a_line([0.0, 1.0], &[[0.0; 3]; 33])).contains("limit of 32"));
}

/// The rows are those of sums of softplus terms, whose curvatures lie within those of the tables.
#[test]
fn tables_meet_the_assumptions_everywhere() {
    let table = |curvature: [f64; 2], square: f64| {
        let row = |k: i32| {
            let p = [f64::from(k).sin() * 2.0, f64::from(3 * k).cos()];
            let ts = [p[0] + p[1], p[0] - p[1]];
            let [a, b] = ts.map(|t| 1.0 / (1.0 + (-t).exp()));
            let value: f64 = ts.iter().map(|t| t.exp().ln_1p()).sum();
            json!({
                "point": p,
                "value": value + square * (p[0] * p[0] + p[1] * p[1]) / 2.0,
                "gradient": [a + b + square * p[0], a - b + square * p[1]],
            })
        };
        json!({"curvature": curvature, "rows": Value::from_iter((0..7).map(row))})
    };
    let disc = json!({"ball": {"center": [0, 0], "radius": 3}});
    let tables =
        json!({"x": table([-1.0, 0.75], -0.5), "y": table([0.125, 1.0], 0.25), "coupling": 0.5});
    let case = read(json!({"x_set": disc, "y_set": disc, "tables": tables})).unwrap();
    assert_relative_eq!(case.problem().constants().L.hi(), 1.0);
    let claims = "claim all
        for t in [0, 1]
        let w = z + t * (z2 - z)
        norm(V(w) - V(z)) <= ell * norm(w - z)
        norm(V(z)) <= G
        claim smooth
        abs(F(x2, y) - F(x, y) - dot(grad_x(x, y), x2 - x)) <= L / 2 * norm(x2 - x)^2
        claim concave
        mu / 2 * norm(y2 - y)^2 <= F(x, y) + dot(grad_y(x, y), y2 - y) - F(x, y2) <= L / 2 * norm(y2 - y)^2
        claim solved
        F(x, y) + mu / 2 * norm(y - ystar(x))^2 <= Phi(x)";
    for claim in Claim::parse(&claims.replace("        ", "")).unwrap() {
        let check = Check::new(&claim).problem(case.problem()).search(4000);
        let best = check.tighten().unwrap().best.unwrap();
        assert!(
            best.verdict != Verdict::Violated && best.ratio > Some(0.5),
            "{best}"
        );
    }
}

#[test]
fn penalties_need_to_be_concave_only_together_and_only_on_Y() {
    let with = |upper: [f64; 2], sharp: bool, penalties: &Value| {
        let y_set = json!({"box": {"lower": [0, 0], "upper": upper}});
        let atoms = json!([{"weight": 1, "penalties": penalties}]);
        read(
            json!({"x_set": {"simplex": {"dim": 1}}, "y_set": y_set, "mu": 0, "sharp": sharp, "atoms": atoms}),
        )
    };
    let square = |w: i32, v: [i32; 2]| json!({"w": w, "shape": "half-square", "v": v});
    let product = json!([square(1, [1, 1]), square(-1, [1, -1])]);
    assert!(with([1.0, 0.0], false, &product).is_ok());
    // On one point, L would no longer bound μ.
    assert!(with([0.0; 2], false, &product).is_err());
    let refusal = with([1.0, 1e-9], true, &product).unwrap_err().to_string();
    assert!(
        refusal.contains("penalties[1]") && refusal.contains("make up for it on Y"),
        "{refusal}"
    );

    // The first term curves the wrong way past 2, and the second makes up for it past 1.
    let past = |knot: i32, curvature: i32| json!({"w": 1, "shape": {"spline": {"knots": [knot], "curvature": [0, curvature]}}, "v": [1, 0]});
    let late = json!([past(2, -1), past(1, 1)]);
    assert!(with([2.0, 1.0], false, &late).is_ok() && with([3.0, 1.0], true, &late).is_ok());
    assert!(with([3.0, 1.0], true, &json!([past(1, -1), past(2, 1)])).is_err());
}
