//! The kinds of counterexample that are searched last. Each is held against a computation from its file alone.

use crate::written;
use approx::assert_relative_eq;
use minimax_check::{Atom, Case, Check, Claim, Example, Problem, Set, Verdict};
use nalgebra::DVector;
use serde_json::{Value, json};

type Point = DVector<f64>;

/// Its counterexample, as it replays from its file, and that file.
fn refuted(id: &str) -> (Example, Value) {
    let claims = Claim::parse(include_str!("further.txt")).unwrap();
    let claim = claims.iter().find(|it| it.id() == id).unwrap();
    let found = Check::new(claim).verify().unwrap().counterexample;
    let saved = found.expect("it is false").case.to_json();

    let case = Case::parse(saved.as_bytes()).unwrap();
    let carried = Claim::parse(case.claim_text().unwrap()).unwrap();
    let example = Check::new(&carried[0]).replay(&case).unwrap();
    assert_eq!(example.verdict, Verdict::Violated);
    (example, serde_json::from_str(&saved).unwrap())
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or(0.0)
}

fn each(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], |it| it)
}

fn point(list: &Value) -> Point {
    Vec::from_iter(each(list).iter().map(number)).into()
}

/// The value and the slope of t²/2, or of a spline.
fn shape(shape: &Value, t: f64) -> (f64, f64) {
    let spline = &shape["spline"];
    if spline.is_null() {
        assert_eq!(shape, "half-square");
        return (t * t / 2.0, t);
    }
    let curvature = point(&spline["curvature"]);
    let plain = |t: f64| {
        let mut sums = (curvature[0] * t * t / 2.0, curvature[0] * t);
        for (k, knot) in point(&spline["knots"]).iter().enumerate() {
            let (jump, past) = (curvature[k + 1] - curvature[k], (t - knot).max(0.0));
            sums = (sums.0 + jump * past * past / 2.0, sums.1 + jump * past);
        }
        sums
    };
    let [at, zero] = [t, 0.0].map(plain);
    (at.0 - zero.0 - zero.1 * t, at.1 - zero.1)
}

/// f, ∇ₓf and ∇ᵧf of an atom with no couplings.
fn atom(problem: &Value, index: usize, x: &Point, y: &Point) -> (f64, Point, Point) {
    let atom = &problem["atoms"][index];
    assert!(atom["couplings"].is_null());
    let mu = number(&problem["mu"]);
    let (mut value, mut in_x, mut in_y) = (-mu / 2.0 * y.norm_squared(), 0.0 * x, -mu * y);
    for i in 0..x.len() {
        let own: f64 = (0..x.len()).map(|j| number(&atom["xx"][i][j]) * x[j]).sum();
        value += (own / 2.0 + number(&atom["x"][i])) * x[i];
        in_x[i] += own + number(&atom["x"][i]);
        for j in 0..y.len() {
            let entry = number(&atom["xy"][i][j]);
            value += entry * x[i] * y[j];
            in_x[i] += entry * y[j];
            in_y[j] += entry * x[i];
        }
    }
    for j in 0..y.len() {
        value += number(&atom["y"][j]) * y[j];
        in_y[j] += number(&atom["y"][j]);
    }
    for term in each(&atom["penalties"]) {
        let (w, u, v) = (number(&term["w"]), point(&term["u"]), point(&term["v"]));
        let (height, slope) = shape(&term["shape"], u.dot(x) + v.dot(y) + number(&term["c"]));
        value -= w * height;
        in_x -= w * slope * u;
        in_y -= w * slope * v;
    }
    (value, in_x, in_y)
}

/// A grid on the least box around a set.
fn grid(example: &Example, set: &str, steps: usize) -> Vec<Point> {
    let problem = example.case.problem();
    let set = if set == "X" {
        problem.x_set()
    } else {
        problem.y_set()
    };
    let mut points = vec![Vec::new()];
    for side in set.extents() {
        let along =
            (0..=steps).map(|k| side.lo() + (side.hi() - side.lo()) * k as f64 / steps as f64);
        let longer =
            |point: &Vec<f64>| Vec::from_iter(along.clone().map(|it| [&point[..], &[it]].concat()));
        points = points.iter().flat_map(longer).collect();
    }
    points.into_iter().map(Point::from).collect()
}

/// That f is concave and L-smooth in y, between all points of a grid on Y.
fn assert_in_class(example: &Example, file: &Value) {
    let (x, L) = (
        point(&file["inputs"]["x"]),
        example.case.problem().constants().L.hi(),
    );
    let points = grid(example, "Y", 20);
    let slopes = Vec::from_iter(points.iter().map(|it| atom(&file["problem"], 0, &x, it).2));
    for (i, j) in (0..points.len()).flat_map(|i| (0..i).map(move |j| (i, j))) {
        let (step, change) = (&points[i] - &points[j], &slopes[i] - &slopes[j]);
        assert!(change.dot(&step) <= 1e-9 * L && change.norm() <= L * (step.norm() + 1e-9));
    }
}

#[test]
fn a_worst_case_is_a_table_that_the_run_visits() {
    let (example, file) = refuted("heavy-ball-in-the-plane");
    assert!(
        example.text.contains("passes through these rows"),
        "{example}"
    );
    let table = &file["problem"]["tables"]["y"];
    let [mu, L] = [0, 1].map(|k| number(&table["curvature"][k]));
    let rows = Vec::from_iter(each(&table["rows"]).iter().map(|it| {
        (
            point(&it["point"]),
            number(&it["value"]),
            point(&it["gradient"]),
        )
    }));
    assert!(L <= 16.0 * mu && rows[0].0.len() <= 3, "{example}");
    // Theorem 4 of Taylor, Hendrickx and Glineur (2017).
    for (a, b) in rows.iter().flat_map(|a| rows.iter().map(move |b| (a, b))) {
        let (step, change) = (&a.0 - &b.0, &a.2 - &b.2);
        let squares =
            change.norm_squared() / L + mu * step.norm_squared() - 2.0 * mu / L * change.dot(&step);
        assert!(a.1 - b.1 - b.2.dot(&step) >= squares / (2.0 * (1.0 - mu / L)));
    }

    let start = point(&file["inputs"]["y"]);
    let (mut u, mut m) = (start.clone(), 0.0 * &start);
    for _ in 0..4 {
        let row = rows.iter().find(|it| (&it.0 - &u).norm() < 1e-12).unwrap();
        m = 0.36 * m - 2.56 / L * &row.2;
        u += &m;
    }
    let best = &rows.iter().find(|it| it.2.norm() == 0.0).unwrap().0;
    assert_relative_eq!(example.lhs.mid(), (u - best).norm(), max_relative = 1e-9);
    assert_relative_eq!(
        example.rhs.mid(),
        1.85 * (start - best).norm(),
        max_relative = 1e-9
    );
}

#[test]
fn an_objective_may_be_concave_on_a_flat_set_alone() {
    let (example, file) = refuted("ascent-on-a-flat-set");
    assert!(
        example.text.contains("Y has no interior") && file["format"] == 3,
        "{example}"
    );
    assert_in_class(&example, &file);
    let [x, y, y2] = ["x", "y", "y2"].map(|it| point(&file["inputs"][it]));
    let step = |y: &Point| y + number(&file["inputs"]["eta"]) * atom(&file["problem"], 0, &x, y).2;
    assert_relative_eq!(
        example.lhs.mid(),
        (step(&y) - step(&y2)).norm(),
        max_relative = 1e-9
    );
}

#[test]
fn an_objective_may_have_no_extension_with_its_L() {
    let (example, file) = refuted("interpolation-in-a-box");
    assert_eq!(file["problem"]["sharp"], true);
    assert_in_class(&example, &file);
    let [x, y, y2] = ["x", "y", "y2"].map(|it| point(&file["inputs"][it]));
    let [from, to] = [&y, &y2].map(|it| atom(&file["problem"], 0, &x, it));
    let L = example.case.problem().constants().L.hi();
    let lhs = to.0 + (&to.2 - &from.2).norm_squared() / (2.0 * L);
    assert_relative_eq!(example.lhs.mid(), lhs, epsilon = 1e-9);
    assert_relative_eq!(
        example.rhs.mid(),
        from.0 + from.2.dot(&(y2 - y)),
        epsilon = 1e-9
    );
}

#[test]
fn a_sharp_G_is_the_largest_gradient() {
    let (example, file) = refuted("two-parts-of-a-gradient");
    let mut largest = 0.0f64;
    for x in grid(&example, "X", 8) {
        for y in grid(&example, "Y", 8) {
            let (_, in_x, in_y) = atom(&file["problem"], 0, &x, &y);
            largest = largest.max(in_x.norm_squared() + in_y.norm_squared());
        }
    }
    assert_relative_eq!(example.rhs.mid(), 1.5 * largest, max_relative = 1e-9);
}

#[test]
#[ignore = "long"]
fn a_supremum_is_refuted_from_its_lower_end_in_many_dimensions() {
    let (example, file) = refuted("uniform-in-any-dimension");
    let (m, n) = (
        example.case.problem().atoms().len() as f64,
        number(&file["inputs"]["n"]),
    );
    // The supremum is the ℓ₁ distance of the shares from 1/m. Each is nearly normal, with the variance v.
    let v = (m - 1.0) / (m * m * n);
    let mean = m * v + m * (m - 1.0) * v * 2.0 / std::f64::consts::PI;
    assert!(m > 16.0 && example.sampled, "{example}");
    assert!(
        (0.7 * mean..mean).contains(&example.lhs.lo()),
        "{mean} {example}"
    );
}

#[test]
#[ignore = "long"]
fn runs_that_circle_apart_are_found_at_the_ends_of_the_ranges() {
    let (example, file) = refuted("alternating-steps-are-stable");
    let (problem, inputs) = (example.case.problem(), &file["inputs"]);
    let run = |name: &str| {
        let samples = each(&inputs[name]);
        let mean = |x: &Point, y: &Point| {
            let mut sums = (0.0 * x, 0.0 * y);
            for index in 0..problem.atoms().len() {
                let share =
                    samples.iter().filter(|it| **it == index).count() as f64 / samples.len() as f64;
                let (_, in_x, in_y) = atom(&file["problem"], index, x, y);
                sums = (sums.0 + share * in_x, sums.1 + share * in_y);
            }
            sums
        };
        let (mut x, mut y, eta) = (
            point(&inputs["x"]),
            point(&inputs["y"]),
            number(&inputs["eta"]),
        );
        let clamp = |it: f64, set: &Set| it.clamp(set.extent(0).lo(), set.extent(0).hi());
        for _ in 0..inputs["T"].as_u64().unwrap() {
            x[0] = clamp(x[0] - eta * mean(&x, &y).0[0], problem.x_set());
            y[0] = clamp(y[0] + eta * mean(&x, &y).1[0], problem.y_set());
        }
        x[0]
    };
    assert_relative_eq!(
        example.lhs.mid(),
        (run("S") - run("S2")).abs(),
        max_relative = 1e-6
    );
}

/// `tighten` looks for no proof, and so searches every kind.
#[test]
#[ignore = "long"]
fn what_defines_the_constants_holds_on_every_kind_of_case() {
    for body in [
        "norm(grad_y(x, y) - grad_y(x, y2)) <= L * norm(y - y2)",
        "F(x, y2) <= F(x, y) + dot(grad_y(x, y), y2 - y) - mu / 2 * norm(y2 - y)^2",
        "mu_x * norm(x - x2)^2 <= dot(grad_x(x, y) - grad_x(x2, y), x - x2)",
        "norm(V(z) - V(z2)) <= ell * norm(z - z2)",
        "norm(V(z)) <= G",
        "draw i\nE_A(norm(V(z; i) - V(z))^2) <= sigma^2",
    ] {
        let tightest = Check::new(&written(body)).search(80_000).tighten().unwrap();
        let best = tightest.best.unwrap();
        assert_ne!(best.verdict, Verdict::Violated, "{best}");
    }
}

#[test]
fn nested_extrema_enclose_their_closed_forms() {
    let claim = written("min(u in X: max(v in Y: F(u, v))) <= max(v in Y: min(u in X: F(u, v)))");
    let segment = json!({"box": {"lower": [-1], "upper": [1]}});
    let atoms = json!([{"weight": 1, "xx": [[-2]], "xy": [[1]]}]);
    let file = json!({"format": 1, "problem": {"x_set": segment, "y_set": segment, "mu": 0, "atoms": atoms}});
    let case = Case::parse(file.to_string().as_bytes()).unwrap();
    // For xy − x² the sides are 0 and −1.
    let example = Check::new(&claim).replay(&case).unwrap();
    assert_eq!(example.verdict, Verdict::Violated);
    assert!(example.lhs.lo() <= 0.0 && 0.0 <= example.lhs.hi());
    assert!(example.rhs.lo() <= -1.0 && -1.0 <= example.rhs.hi());
}

#[test]
fn an_extremum_with_a_root_refutes_only_where_that_has_a_value() {
    let segment = Set::between(&[-1.0], &[1.0]);
    let atoms = [Atom::new(1.0).xy([[1.0]])];
    let problem = Problem::new(segment.clone(), segment, 0.0, atoms).unwrap();
    let case = Case::new(problem).list("x", &[0.3]);
    for (term, is_defined) in [
        ("(norm(v - x)^2 + 0.04)^(L / 2)", true),
        ("(norm(v - x)^2 - 0.04)^(L / 2)", false),
        (
            "sqrt(((norm(x) + 0.1) - norm(x) - 0.1 * L - 1e-30) * (1 + norm(v)^2)) + 2",
            false,
        ),
    ] {
        let example = Check::new(&written(&format!("max(v in X: {term}) <= 1"))).replay(&case);
        assert_eq!(
            example.unwrap().verdict == Verdict::Violated,
            is_defined,
            "{term}"
        );
    }
}
