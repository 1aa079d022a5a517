//! The random cases, the search and the shrinker, on the pointwise claims.

use crate::witnesses::best_ratios;
use crate::{assert_checkable_on_paper, check};
use minimax_check::{Case, Check, Verdict, paper};

#[test]
fn random_cases_cover_the_hard_kinds() {
    let [(_, pointwise), ..] = paper::parts();
    for claim in pointwise {
        let summary = Check::new(&claim).search(0).verify().unwrap();
        assert_eq!(
            (summary.skipped, summary.violated),
            (0, 0),
            "{}",
            claim.id()
        );
        for (kind, share) in summary.coverage {
            assert!(
                share >= 0.25 || (kind == "merely_concave" && share == 0.0),
                "{} has {share} {kind}",
                claim.id()
            );
        }
    }
    assert!(check("prox-lipschitz").search(0).verify().unwrap().coverage["merely_concave"] >= 0.25);
}

#[test]
fn the_search_reaches_each_supremum_and_never_passes_it() {
    let [(_, pointwise), ..] = paper::parts();
    for claim in pointwise {
        let supremum = best_ratios(claim.id())[0].value();
        let tightest = Check::new(&claim).search(20_000).tighten().unwrap();
        assert!(
            (0.98 * supremum..=supremum).contains(&tightest.ratio.unwrap()),
            "{} {:?}",
            claim.id(),
            tightest.ratio
        );
        assert!(tightest.evaluations <= 20_000);
    }
}

#[test]
#[ignore = "long"]
fn a_wrong_constant_is_refuted_by_a_case_for_paper() {
    for (id, scale) in [
        ("maximizer-stability", 0.9),
        ("regularization-gap", 0.2),
        ("prox-lipschitz", 0.9),
    ] {
        for seed in 0..3 {
            let example = check(id)
                .scale(scale)
                .seed(seed)
                .verify()
                .unwrap()
                .counterexample
                .unwrap();
            assert_checkable_on_paper(&example);
            let saved = Case::parse(example.case.to_json().as_bytes()).unwrap();
            assert_eq!(
                check(id).scale(scale).replay(&saved).unwrap().verdict,
                Verdict::Violated
            );
            assert_ne!(check(id).replay(&saved).unwrap().verdict, Verdict::Violated);
        }
    }
}

#[test]
fn a_loaded_case_shrinks() {
    let found = check("maximizer-stability")
        .search(5000)
        .tighten()
        .unwrap()
        .best
        .unwrap()
        .case;
    let loaded = Case::parse(found.to_json().as_bytes()).unwrap();
    assert_checkable_on_paper(
        &check("maximizer-stability")
            .scale(0.5)
            .shrink(&loaded)
            .unwrap(),
    );
}

#[test]
fn a_counterexample_with_an_algorithm_shrinks_too() {
    let example = check("sampling-argument-stability")
        .scale(0.5)
        .verify()
        .unwrap()
        .counterexample
        .unwrap();
    assert_checkable_on_paper(&example);
    assert!(
        example.text.contains("algorithm = sgda") && example.text.contains("T = 1"),
        "{example}"
    );
}

#[test]
fn a_given_problem_stays_as_it_is() {
    let case = Case::read("examples/problem.json").unwrap();
    let example = check("prox-lipschitz")
        .problem(case.problem())
        .scale(0.5)
        .verify()
        .unwrap()
        .counterexample
        .unwrap();
    assert_eq!(example.case.problem(), case.problem());
}
