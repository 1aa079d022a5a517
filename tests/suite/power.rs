//! How much "held" means: the search reaches hard counterexamples and known worst cases, and a run
//! says how far it looked.

use crate::{check, numbers, written};
use minimax_check::{Atom, Check, Claim, Outcome, Problem, Set, Sgda, Summary, Verdict, paper};

/// Whether a number is p/q with |p| and q at most 2¹⁹.
fn is_short(number: f64) -> bool {
    let limit = f64::from(1 << 19);
    let mut numerators = (0..=19).map(|bits| number * f64::from(1 << bits));
    numerators.any(|numerator| numerator.fract() == 0.0 && numerator.abs() <= limit)
}

fn warns(summary: &Summary, words: &str) -> bool {
    summary
        .warnings
        .iter()
        .any(|warning| warning.contains(words))
}

#[test]
#[ignore = "long"]
fn hard_claims_are_judged_rightly() {
    for claim in Claim::parse(include_str!("hard.txt")).unwrap() {
        let check = Check::new(&claim);
        if claim.id().starts_with("true") {
            let outcome = check.search(20_000).verify().unwrap().outcome;
            assert!(
                matches!(outcome, Outcome::Held | Outcome::Proved),
                "{}",
                claim.id()
            );
            continue;
        }
        let example = check.verify().unwrap().counterexample;
        let example = example.unwrap_or_else(|| panic!("{} held", claim.id()));
        assert_eq!(
            check.replay(&example.case).unwrap().verdict,
            Verdict::Violated
        );
        assert!(
            numbers(&example.case).into_iter().all(is_short),
            "{example}"
        );
    }
}

#[test]
#[ignore = "long"]
fn tighten_reaches_known_worst_cases() {
    for claim in &Claim::parse(include_str!("worst-cases.txt")).unwrap()[..2] {
        let ratio = Check::new(claim).search(80_000).tighten().unwrap().ratio;
        assert!(ratio.unwrap() >= 0.99, "{} {ratio:?}", claim.id());
    }
}

#[test]
#[ignore = "long"]
fn the_search_refutes_each_printed_step_without_its_stored_case() {
    for claim in paper::claims()
        .iter()
        .filter(|claim| claim.is_false_as_printed())
    {
        let best = Check::new(claim).search(40_000).tighten().unwrap().best;
        assert_eq!(best.unwrap().verdict, Verdict::Violated, "{}", claim.id());
    }
}

#[test]
fn many_atoms_are_tried_beyond_one_sample() {
    let segment = Set::between(&[-1.0], &[1.0]);
    let atoms = (0..40).map(|k| Atom::new(1.0).x(&[f64::from(k - 20)]));
    let problem = Problem::new(segment.clone(), segment, 1.0, atoms).unwrap();
    let verify = |bound: &str| {
        let claim = written(&format!(
            "E(norm(grad_x_S(x, y) - grad_x(x, y))^2) <= {bound}"
        ));
        Check::new(&claim)
            .problem(&problem)
            .cases(8)
            .search(4000)
            .verify()
            .unwrap()
    };

    assert_eq!(verify("G^2 / n^2").outcome, Outcome::Refuted);
    let sound = verify("G^2 / n");
    assert_eq!(sound.outcome, Outcome::Proved);
    assert!(sound.reached["n"] > 1);
}

/// (108) with the steps c and cr² in place of c/t and cr²/t. Errors then grow exponentially in T.
#[test]
fn the_first_moment_of_sgda_is_refuted_with_constant_steps() {
    let claim = Claim::new("constant-steps", |given| {
        let constants = given.constants();
        let kappa = given.kappa();
        let c = given.positive("c", 1.0 / constants.L);
        let r = given.within("r", 1.0, kappa);
        let sgda = Sgda::constant(c, c * r.square());
        let runs = given.runs(
            sgda,
            &given.x("x"),
            &given.y("y"),
            given.draws("T"),
            given.sample_size("n"),
        );

        let q = c * constants.L * (r + 1.0);
        let growth = (24.0 * kappa * q).pow(1.0 / (q + 1.0)) * runs.draws().pow(q / (q + 1.0));
        runs.primal_stability(1)
            .at_most(2.0 * constants.G / runs.n() * (1.0 + 1.0 / q) * growth)
    });
    assert_eq!(
        Check::new(&claim).verify().unwrap().outcome,
        Outcome::Refuted
    );
}

#[test]
#[ignore = "long"]
fn bounds_above_a_trivial_one_are_run_where_they_bite() {
    for id in [
        "sgda-first-moment-ncsc",
        "sgda-generalization-ncsc",
        "uniform-convergence-ncc",
        "stability-generalization-ncc",
        "sgda-generalization-ncc",
        "sampling-generalization-ncc",
    ] {
        assert!(
            check(id).cases(4).verify().unwrap().biting > Some(0.0),
            "{id}"
        );
    }
    let blunt = Claim::new("blunt", |given| {
        let G = given.constants().G;
        let norm = given
            .population()
            .grad_x(&given.x("x"), &given.y("y"))
            .norm();
        norm.at_most(2.0 * G).trivially_at_most(G)
    });
    let short = Check::new(&blunt).cases(4).search(200);
    assert!(warns(&short.verify().unwrap(), "could not have failed"));
}

#[test]
fn a_run_keeps_to_its_sizes_and_warns_if_the_ratio_still_rises() {
    let claim = written("E(norm(grad_y_S(x, y) - grad_y(x, y))) <= 50 * G / n");
    let summary = Check::new(&claim)
        .max_n(64)
        .max_dim(2)
        .search(20_000)
        .verify()
        .unwrap();
    assert_eq!(summary.outcome, Outcome::Held);
    assert_eq!([summary.reached["n"], summary.reached["dim"]], [64, 2]);
    assert!(
        warns(&summary, "still rises at the largest size tried, n = 64"),
        "{:?}",
        summary.warnings
    );

    let level = check("maximizer-stability")
        .search(20_000)
        .verify()
        .unwrap();
    assert_eq!(level.warnings, [""; 0]);
}

#[test]
fn a_run_warns_if_most_cases_were_skipped() {
    let claim = written("assume abs(kappa - 7) <= 1/100\nmu <= L");
    let summary = Check::new(&claim).search(8000).verify().unwrap();
    assert_eq!(summary.outcome, Outcome::Proved);
    assert!(warns(&summary, "Most random cases were skipped"));
}
