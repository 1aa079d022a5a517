//! `held` speaks only of what was decided.

use crate::{check, written};
use minimax_check::{Atom, Check, Model, Outcome, Problem, Set, Summary};

/// On f = xy each step turns the pair by 45°, and keeps its length.
fn spiral(steps: usize, sets: &str, relation: &str) -> Check {
    let claim = written(&format!(
        "{sets} \n for T in 1..{steps} \n iterate t in 1..T from u = z \n u <- proj((u - V(u)) / sqrt(2)) \n end \n {relation}"
    ));
    Check::new(&claim).cases(0).search(20_000)
}

/// A model is enclosed in floats alone.
fn in_floats(steps: usize, relation: &str) -> Summary {
    let text =
        "model turn \n x in ball(1, 10) \n y in ball(1, 10) \n xi in box(1, 0, 1) \n f = x * y";
    let model = Model::parse(text, None).unwrap();
    spiral(steps, "assume norm(z) <= 2", relation)
        .model(&model)
        .verify()
        .unwrap()
}

#[test]
fn a_late_violation_is_decided_on_the_built_in_family() {
    let problem = Problem::new(
        Set::whole(1),
        Set::whole(1),
        0.0,
        [Atom::new(1.0).xy([[1.0]])],
    )
    .unwrap();
    let relation = "assume norm(z) >= 1 \n norm(u[T]) <= norm(z) * (1 + (300 - T) / 1000)";
    let late = spiral(400, "assume X and Y unconstrained", relation)
        .problem(&problem)
        .verify()
        .unwrap();
    assert_eq!(late.outcome, Outcome::Refuted, "{:?}", late.doubt);
}

#[test]
fn a_run_that_looks_violated_but_cannot_be_decided_does_not_hold() {
    // It is false from T = 301 on, where the enclosures have long been useless.
    let summary = in_floats(
        400,
        "assume norm(z) >= 1 \n norm(u[T]) <= norm(z) * (1 + (300 - T) / 1000)",
    );
    assert_eq!(summary.outcome, Outcome::Undecided);
    let doubt = summary.doubt.unwrap();
    assert!(
        doubt.contains("violated in floats") && doubt.contains("(too wide)"),
        "{doubt}"
    );
}

#[test]
fn the_part_of_a_range_that_was_not_decided_is_named() {
    let summary = in_floats(400, "assume norm(z) >= 1 \n norm(u[T]) <= 2 * norm(z)");
    assert_eq!(summary.outcome, Outcome::Held);
    let reached = summary.reached["T"];
    let missing = format!("T in {}..400", reached + 1);
    assert!(
        reached < 200 && summary.warnings.iter().any(|it| it.contains(&missing)),
        "{summary:?}"
    );

    let short = in_floats(20, "norm(u[T]) <= 2 * norm(z)");
    assert_eq!((short.reached["T"], short.warnings.len()), (20, 0));
}

#[test]
fn a_true_rate_below_the_rounding_of_floats_is_not_suspected() {
    let claim = written(
        "assume mu_x > 0 and mu > 0 \n let m = min(mu, mu_x) \n for T in 1..200 \n iterate t in 1..T from u = z \n u <- proj(u - m / ell^2 * V(u)) \n end \n norm(u[T] - saddle)^2 <= (1 - m^2 / ell^2)^T * norm(z - saddle)^2",
    );
    let summary = Check::new(&claim).cases(0).search(20_000).verify().unwrap();
    assert_eq!(summary.outcome, Outcome::Held, "{:?}", summary.doubt);
}

#[test]
fn a_ratio_that_is_largest_at_a_large_size_by_chance_gives_no_warning() {
    for id in [
        "stability-generalization-ncc",
        "sampling-generalization-ncsc-sharp",
        "sampling-generalization-ncc",
    ] {
        assert_eq!(check(id).verify().unwrap().warnings, [""; 0], "{id}");
    }
}
