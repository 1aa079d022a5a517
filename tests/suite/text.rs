//! Claims as text, judged end to end.

use crate::witnesses::best_ratios;
use crate::{assert_checkable_on_paper, check, written};
use minimax_check::{Check, Claim, Outcome};

#[test]
fn typed_lemmas_have_the_sides_and_the_sharp_ratios_of_their_twins() {
    for claim in Claim::parse(include_str!("pointwise.txt")).unwrap() {
        let summary = Check::new(&claim).cases(300).search(0).verify().unwrap();
        assert_eq!(
            (summary.outcome, summary.skipped),
            (Outcome::Held, 0),
            "{}",
            claim.id()
        );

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
        let twin = check(claim.id()).replay(&best.case).unwrap();
        assert_eq!(
            (
                (twin.lhs - best.lhs).abs().lo(),
                (twin.rhs - best.rhs).abs().lo()
            ),
            (0.0, 0.0),
            "{best}"
        );
    }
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
