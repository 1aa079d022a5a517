//! Claims that are false only past the usual sizes.

use crate::written;
use approx::assert_relative_eq;
use minimax_check::{Case, Check, Example, Outcome, Verdict};

/// Its counterexample, as it replays from its file.
fn refuted(body: &str) -> (Example, serde_json::Value) {
    let check = Check::new(&written(body));
    let saved = check
        .verify()
        .unwrap()
        .counterexample
        .expect("it is false")
        .case
        .to_json();
    let example = check
        .replay(&Case::parse(saved.as_bytes()).unwrap())
        .unwrap();
    assert_eq!(example.verdict, Verdict::Violated);
    (example, serde_json::from_str(&saved).unwrap())
}

#[test]
#[ignore = "long"]
fn a_claim_that_needs_many_atoms_is_refuted() {
    let (example, file) = refuted("E(norm(grad_y_S(x, y) - grad_y_S2(x, y))) <= 1.38 * G / n");
    let atoms = example.case.problem().atoms();
    assert!(
        atoms.len() > 20 && atoms.iter().all(|it| it.terms().count() == 0),
        "{example}"
    );
    assert!(
        example.case.problem().y_set().dim() <= atoms.len(),
        "{example}"
    );

    // The datasets differ in one sample, so the left side is the mean distance of two gradients, over n.
    let mut distance = 0.0;
    for (a, b) in atoms.iter().flat_map(|a| atoms.iter().map(move |b| (a, b))) {
        let square: f64 = a.y.iter().zip(&b.y).map(|(a, b)| (a - b).powi(2)).sum();
        distance += a.weight * b.weight * square.sqrt();
    }
    let total: f64 = atoms.iter().map(|it| it.weight).sum();
    let n = file["inputs"]["n"].as_f64().unwrap();
    assert_relative_eq!(
        example.lhs.mid(),
        distance / total.powi(2) / n,
        max_relative = 1e-9
    );
}

#[test]
#[ignore = "long"]
fn a_claim_that_needs_a_large_n_is_refuted_unless_n_is_limited() {
    let body = "E(norm(grad_y_S(x, y) - grad_y(x, y))) <= 500 * G / n";
    let (example, file) = refuted(body);
    let [a, b] = example.case.problem().atoms() else {
        panic!("{example}")
    };

    // The mean deviation of a binomial share is √(2pq/(πn)), up to a share of about 1/n.
    let n = file["inputs"]["n"].as_f64().unwrap();
    let variance = a.weight * b.weight / (a.weight + b.weight).powi(2);
    let deviation = (2.0 * variance / (std::f64::consts::PI * n)).sqrt();
    assert!(n > 250_000.0);
    assert_relative_eq!(
        example.lhs.mid(),
        deviation * (a.y[0] - b.y[0]).abs(),
        max_relative = 1e-4
    );

    let limited = Check::new(&written(body)).max_n(100_000).verify().unwrap();
    assert_eq!(
        (limited.outcome, limited.reached["n"]),
        (Outcome::Held, 100_000)
    );
}
