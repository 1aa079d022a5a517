//! Runs that floats cannot decide.

use crate::written;
use approx::assert_relative_eq;
use minimax_check::{Atom, Case, Check, Example, Outcome, Problem, Set, Verdict};

/// It loses a bit at each step. From 0.3, Python's `decimal` gives a[100] with 200 digits.
const CHAOS: &str =
    "iterate t in 1..100 from a = norm(x) \n a <- min(1, max(0, 4 * a * (1 - a))) \n end";
const AFTER_CHAOS: f64 = 0.9919385360535304;

fn bilinear(set: Set) -> Problem {
    Problem::new(set.clone(), set, 0.0, [Atom::new(1.0).xy([[1.0]])]).unwrap()
}

fn replayed(body: &str) -> Example {
    let case = Case::new(bilinear(Set::ball(&[0.0], 1.0))).list("x", &[0.3]);
    Check::new(&written(body)).replay(&case).unwrap()
}

#[test]
fn a_chaotic_run_has_the_value_that_decimals_give() {
    let example = replayed(&format!("{CHAOS} \n a[100] <= 0.99"));
    assert_eq!(example.verdict, Verdict::Violated);
    assert_relative_eq!(example.lhs.lo(), AFTER_CHAOS, epsilon = 1e-15);
    assert_relative_eq!(example.lhs.hi(), AFTER_CHAOS, epsilon = 1e-15);
    assert_eq!(
        replayed(&format!("{CHAOS} \n a[100] <= 0.992")).verdict,
        Verdict::Holds
    );
}

#[test]
fn a_term_on_both_sides_hides_no_violation() {
    for small in ["1e-30", "1e-200"] {
        let body = format!("{CHAOS} \n G + {small} * a[100] <= G + {small} * 0.99");
        assert_eq!(replayed(&body).verdict, Verdict::Violated, "{small}");
    }
}

#[test]
fn a_hypothesis_with_a_root_is_met_only_where_that_has_a_value() {
    for (level, is_met) in [(0.99, true), (0.999, false)] {
        let body = format!("{CHAOS} \n assume sqrt(a[100] - {level}) >= 0 \n norm(x) <= 0.1");
        assert_eq!(replayed(&body).verdict == Verdict::Violated, is_met);
    }
}

#[test]
fn a_root_of_a_negative_number_decides_nothing() {
    let root = "sqrt(a[100] - 0.999)";
    let shrinking = "iterate t in 1..60 from b = norm(x) \n b <- b / 1000 \n end";
    for body in [
        format!("{CHAOS} \n assume {root} >= 0 \n a[100] >= 0.999"),
        format!("{CHAOS} \n let w = {root} \n a[100] >= 0.999"),
        format!("{CHAOS} \n sqrt(1e-200 * (a[100] - 0.999)) + a[100] >= 0.999"),
        format!("{shrinking} \n sqrt(-b[60]) >= 1"),
        format!("{shrinking} \n (-b[60])^0.5 <= 1"),
    ] {
        assert_eq!(replayed(&body).verdict, Verdict::Undecided, "{body}");
    }
}

#[test]
fn a_late_violation_is_saved_and_has_its_closed_form() {
    // On f = xy each step turns the pair by the angle whose cosine is 3/5, and keeps its length.
    let claim = written(
        "assume X and Y unconstrained and norm(z) >= 1 \n for T in 1..512 \n iterate t in 1..T from u = z \n u <- (3 * u - 4 * V(u)) / 5 \n end \n norm(u[T] - z) <= norm(z) * (2 + (400 - T) / 1000)",
    );
    let check = Check::new(&claim).problem(&bilinear(Set::whole(1)));
    let summary = check.cases(0).search(20_000).verify().unwrap();
    assert_eq!(summary.outcome, Outcome::Refuted, "{:?}", summary.doubt);
    let saved = summary.counterexample.unwrap().case.to_json();
    let example = Check::new(&claim)
        .replay(&Case::parse(saved.as_bytes()).unwrap())
        .unwrap();
    assert_eq!(example.verdict, Verdict::Violated);
    assert!(!example.text.contains("too wide"), "{example}");

    let file: serde_json::Value = serde_json::from_str(&saved).unwrap();
    let steps = file["inputs"]["T"].as_f64().unwrap();
    let chord = 2.0 * (steps * 0.6f64.acos() / 2.0).sin().abs();
    assert_relative_eq!(
        example.ratio.unwrap(),
        chord / (2.0 + (400.0 - steps) / 1000.0),
        epsilon = 1e-11
    );
}

#[test]
fn true_rates_are_decided_on_long_runs() {
    for body in [
        "for T in 1..512 \n iterate t in 1..T from u = y \n u <- proj_Y(u + grad_y(x, u) / L) \n end \n norm(u[T] - ystar(x)) <= (1 - 1 / (2 * kappa))^T * norm(y - ystar(x))",
        "assume X and Y unconstrained \n let eta = 1 / (2 * ell) \n for T in 1..512 \n iterate t in 1..T from u = z \n u <- u - eta * V(u - eta * V(u)) \n end \n norm(u[T] - saddle)^2 <= (1 - eta * min(mu, mu_x) / 2)^T * norm(z - saddle)^2",
    ] {
        let summary = Check::new(&written(body))
            .cases(200)
            .search(0)
            .verify()
            .unwrap();
        assert_eq!(summary.outcome, Outcome::Held, "{:?}", summary.doubt);
        assert!(summary.reached["T"] > 256, "{summary:?}");
    }
}
