//! Claims as text, judged end to end.

use crate::witnesses::best_ratios;
use crate::{assert_checkable_on_paper, written};
use minimax_check::{Check, Claim, Outcome, paper};

#[test]
fn the_search_reaches_the_sharp_ratio_of_each_pointwise_lemma() {
    let [(_, pointwise), ..] = paper::parts();
    for claim in pointwise {
        let best = Check::new(&claim)
            .search(20_000)
            .tighten()
            .unwrap()
            .best
            .unwrap();
        let supremum = best_ratios(claim.id())[0].value();
        assert!(
            (0.98 * supremum..=supremum).contains(&best.ratio.unwrap()),
            "{best}"
        );
    }
}

#[test]
fn a_draw_stands_for_each_atom() {
    let outcome = |text| {
        Check::new(&written(text))
            .search(0)
            .verify()
            .unwrap()
            .outcome
    };
    assert_eq!(
        outcome("draw xi \n F(x, y; xi) <= F(x, y)"),
        Outcome::Refuted
    );
    assert_eq!(
        outcome("draw xi \n draw xi2 \n F(x, y; xi) <= F(x, y; xi2)"),
        Outcome::Refuted
    );
    assert_eq!(
        outcome("draw xi \n norm(grad_x(x, y; xi) - grad_x(x, y)) <= 2 * G"),
        Outcome::Proved
    );
    assert_eq!(
        outcome("let draw = 1 \n draw <= 2 \n 2 <= draw"),
        Outcome::Refuted
    );
}

#[test]
fn a_draw_under_an_expectation_is_averaged() {
    let outcome = |body: &str| {
        Check::new(&written(body))
            .search(200)
            .verify()
            .unwrap()
            .outcome
    };
    assert_ne!(
        outcome("draw xi \n E(F(x, y; xi)) = F(x, y)"),
        Outcome::Refuted
    );
    assert_eq!(
        outcome("draw xi \n F(x, y; xi) <= F(x, y)"),
        Outcome::Refuted
    );
}

#[test]
fn a_nonexpansive_prox_is_refuted_in_short_fractions() {
    let claim = written("norm(prox(x) - prox(x2)) <= norm(x - x2)");
    (0..3).for_each(|seed| {
        assert_checkable_on_paper(
            &Check::new(&claim)
                .seed(seed)
                .verify()
                .unwrap()
                .counterexample
                .unwrap(),
        )
    });
}

#[test]
#[ignore = "long"]
fn slips_are_refuted() {
    for claim in Claim::parse(include_str!("slips.txt")).unwrap() {
        assert!(
            Check::new(&claim)
                .verify()
                .unwrap()
                .counterexample
                .is_some(),
            "{}",
            claim.id()
        );
    }
}

#[test]
fn facts_from_the_literature_hold() {
    for claim in Claim::read("examples/facts.txt").unwrap() {
        let summary = Check::new(&claim).verify().unwrap();
        assert!(
            summary.counterexample.is_none() && summary.doubt.is_none() && summary.skipped == 0,
            "{summary:?}"
        );
    }
}

#[test]
fn nested_quantities_carry_their_error_and_are_decided() {
    let claim = written("norm(ystar_S(prox_S(x)) - ystar_S(x)) <= kappa * norm(prox_S(x) - x)");
    let summary = Check::new(&claim).verify().unwrap();
    assert!(
        summary.counterexample.is_none() && summary.undecided == 0 && summary.holds > 700,
        "{summary:?}"
    );
    assert!(
        Check::new(&claim)
            .scale(0.95)
            .verify()
            .unwrap()
            .counterexample
            .is_some()
    );
}
