//! Each assumption of a claim, dropped or weakened in turn.

use crate::{check, written};
use minimax_check::{Atom, Check, Claim, Problem, Set, Verdict};

fn rows(check: Check) -> Vec<String> {
    let summary = check.cases(100).search(3000).verify_hypotheses().unwrap();
    let all = summary.weakened.unwrap().into_iter();
    all.map(|it| format!("{} → {}: {}", it.assumption, it.to, it.outcome))
        .collect()
}

fn of(text: &str) -> Vec<String> {
    rows(Check::new(&written(text)))
}

#[test]
fn lemma_d_2_needs_its_strong_concavity() {
    let summary = check("maximizer-stability").verify_hypotheses().unwrap();
    let json = serde_json::to_value(&summary).unwrap();
    let row = ["assumption", "to", "outcome"].map(|it| json["weakened"][0][it].clone());
    assert_eq!(row, ["strongly concave", "concave", "refuted"]);

    let example = summary.weakened.unwrap().remove(0).counterexample.unwrap();
    let carried = Claim::parse(example.case.claim_text().unwrap()).unwrap();
    let replayed = Check::new(&carried[0]).replay(&example.case).unwrap();
    assert_eq!(replayed.verdict, Verdict::Violated);
    assert!(!summary.unexpected);
}

#[test]
fn planted_assumptions_are_found_to_be_needless() {
    let text = "assume convex and 0 < mu <= L / 2 \n for eta in (0, 2 / L] \n F(x, y) <= F(x, proj_Y(y + eta * grad_y(x, y)))";
    let expected = [
        "strongly concave → concave: proved",
        "convex → none: proved",
        "mu <= L / 2 → none: proved",
        "eta in (0, 2 / L] → eta in (0, 4 / L]: refuted",
    ];
    assert_eq!(of(text), expected);
}

#[test]
fn strong_concavity_may_give_way_to_pl() {
    let weakened = |relation| of(&format!("assume mu > 0, Y unconstrained \n {relation}"));
    let expected = [
        "strongly concave → concave: refuted",
        "strongly concave → PL: proved",
        "Y unconstrained → convex and compact: proved",
    ];
    assert_eq!(weakened("2μ(Φ(x) − F(x, y)) ≤ ‖∇ᵧF(x, y)‖²"), expected);
    let monotone = weakened("dot(grad_y(x, y) - grad_y(x, y2), y - y2) <= 0");
    assert_eq!(
        monotone[..2],
        [
            "strongly concave → concave: proved",
            "strongly concave → PL: refuted"
        ]
    );
}

#[test]
fn each_class_gives_way_to_the_next() {
    let monotone = "0 <= dot(V(z) - V(z2), z - z2)";
    assert_eq!(
        of(&format!("assume cocoercive \n {monotone}")),
        ["cocoercive → monotone: proved"]
    );
    assert_eq!(
        of(&format!("assume monotone \n {monotone}")),
        ["monotone → operator: refuted"]
    );
    assert_eq!(
        of(&format!("assume bilinear \n {monotone}")),
        ["bilinear → convex and concave: proved"]
    );
    let expected = ["concave → nonconcave: refuted", "convex → none: refuted"];
    assert_eq!(of("for s in saddles \n F(s.x, y) <= F(x, s.y)"), expected);
}

#[test]
fn what_a_word_still_needs_is_not_said_to_be_dropped() {
    assert_eq!(
        of("F(x, y) <= F(x, ystar(x))"),
        ["strongly concave → any modulus above 0: proved"]
    );
    assert_eq!(of("Env(x) <= Phi(x)"), ["concave → nonconcave: undecided"]);
    assert_eq!(
        of("assume convex \n 0 <= gap(z)")[1],
        "convex → none: undecided"
    );
}

#[test]
fn a_refuted_claim_is_not_weakened_and_a_given_problem_is_refused() {
    assert_eq!(of("assume convex \n F(x, y) <= F(x2, y)"), [""; 0]);
    let problem = Problem::new(Set::whole(1), Set::whole(1), 1.0, [Atom::new(1.0)]).unwrap();
    let error = check("danskin")
        .problem(&problem)
        .verify_hypotheses()
        .unwrap_err();
    assert!(error.to_string().contains("stays in its class"), "{error}");
}
