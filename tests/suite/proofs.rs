//! The prover: what it proves, what it never proves, and what its checker refuses.

use crate::witnesses::{Ratio, best_ratios};
use crate::{check, written};
use minimax_check::{Check, Claim, Outcome, Proof, Proved, paper};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

fn prove(text: &str) -> Proof {
    Check::new(&written(text)).prove().unwrap()
}

/// The claims that docs/claims.md calls proved.
fn proved() -> Vec<Claim> {
    let page = include_str!("../../docs/claims.md");
    let is_marked = |claim: &Claim| {
        claim.id() != "mcdiarmid" && page.contains(&format!("| `{}` |", claim.id()))
    };
    paper::claims().into_iter().filter(is_marked).collect()
}

#[test]
fn the_pointwise_claims_are_proved_on_ten_seeds() {
    let [(_, pointwise), ..] = paper::parts();
    for (claim, seed) in pointwise
        .iter()
        .flat_map(|claim| (0..10).map(move |seed| (claim, seed)))
    {
        let proof = Check::new(claim).seed(seed).prove().unwrap();
        assert!(proof.is_complete(), "seed {seed}: {proof:?}");
    }
}

#[test]
fn the_claims_that_the_docs_call_proved_are() {
    let facts = Claim::read("examples/facts.txt").unwrap();
    for claim in proved().iter().chain(&facts) {
        let summary = Check::new(claim).cases(8).search(0).verify().unwrap();
        assert_eq!(summary.outcome, Outcome::Proved, "{}", claim.id());
    }
    let headline = format!("{} are proved", proved().len());
    assert!(include_str!("../../README.md").contains(&headline));
}

#[test]
fn sharper_bounds_are_found() {
    for (id, bound) in [
        ("regularization-gap", "≤ λνD_Y/(4(1 − λL))"),
        ("maximizer-stability", "≤ 2G/(μ(n + 1))"),
        ("expected-maximizer-gap", "≤ G/(μ√n)"),
    ] {
        assert!(
            check(id).prove().unwrap().sharper[0].ends_with(bound),
            "{id}"
        );
    }
}

#[test]
fn no_false_claim_is_proved() {
    let files = [
        include_str!("unprovable.txt"),
        include_str!("slips.txt"),
        include_str!("hard.txt"),
    ];
    let typed = files
        .into_iter()
        .flat_map(|text| Claim::parse(text).unwrap());
    let typed = typed.filter(|claim| !claim.id().starts_with("true"));
    let printed = paper::claims()
        .into_iter()
        .filter(Claim::is_false_as_printed);
    for claim in typed.chain(printed) {
        let proof = Check::new(&claim).prove().unwrap();
        assert_ne!(proof.result, Proved::Yes, "{proof:?}");
    }
}

#[test]
#[ignore = "long"]
fn no_sharp_claim_is_proved_with_a_smaller_constant() {
    let is_sharp = |claim: &&Claim| {
        best_ratios(claim.id())
            .iter()
            .any(|it| matches!(it, Ratio::Supremum(1.0)))
    };
    let claims = proved();
    assert!(claims.iter().filter(is_sharp).count() >= 20);
    for claim in claims.iter().filter(is_sharp) {
        let summary = Check::new(claim)
            .scale(0.999999999)
            .cases(1)
            .search(0)
            .verify()
            .unwrap();
        assert!(summary.proof.is_none(), "{}", claim.id());
    }
}

#[test]
fn a_further_hypothesis_is_listed_and_does_not_count() {
    let divides = "F(x, y2) - F(x, y) <= norm(grad_y(x, y))^2 / (2 * mu)";
    let proof = prove(divides);
    assert_eq!(
        (proof.result, &proof.hypotheses[..]),
        (Proved::Yes, &["μ > 0".to_owned()][..])
    );
    assert_ne!(
        Check::new(&written(divides))
            .search(0)
            .verify()
            .unwrap()
            .outcome,
        Outcome::Proved
    );
    assert!(prove(&format!("assume mu > 0 \n {divides}")).is_complete());

    let cocoercive = "let g = grad_y(x, y) - grad_y(x, y2) \n norm(g)^2 <= L * dot(g, y2 - y)";
    let summary = Check::new(&written(cocoercive))
        .cases(16)
        .search(0)
        .verify()
        .unwrap();
    assert!(summary.warnings.iter().any(|it| it.contains("flat Y")));
    let flat = prove(cocoercive);
    assert_eq!(
        (flat.result, &flat.hypotheses[..]),
        (Proved::No, &["Y has an interior".to_owned()][..])
    );
}

#[test]
fn hypotheses_cases_and_ends_are_used() {
    for text in [
        "assume lambda <= 1 / (2 * L) \n norm(prox(x) - prox(x2)) <= 2 * norm(x - x2)",
        "assume norm(grad_y(x, y)) <= G / 10 \n norm(y - ystar(x)) <= G / (10 * mu)",
        "for eta in [0, 1 / L] \n norm(proj_Y(y + eta * grad_y(x, y)) - ystar(x)) <= (1 - eta * mu) * norm(y - ystar(x))",
        "for t in [-1, 0] \n norm(t * x)^2 <= D_X",
        "for t in [-2, -1] \n norm(x) <= -t * sqrt(D_X)",
        "for t in [-1, 1] \n norm(t * x)^2 <= abs(t) * D_X",
        "max(F(x, y), F(x, y2)) <= Phi(x)",
        "F(x, y) - F(x, y2) <= abs(F(x, y2) - F(x, y))",
        "norm(grad_x(x, y) - grad_x(x2, y)) <= (1 + L^2) / 2 * norm(x - x2)",
        "Phi(x) - lambda * G^2 / 2 <= Env(x)",
        "E(norm(grad_y_S(x, y) - grad_y_S2(x, y))) <= sqrt(2) * G / n",
        "norm(E(grad_x_S(x, y)) - grad_x(x, y)) <= 0",
    ] {
        assert!(prove(text).is_complete(), "{text}: {:?}", prove(text));
    }
}

#[test]
fn what_is_not_understood_is_marked() {
    let proof = prove("0 <= L + exp(F(x, y))");
    assert_eq!(proof.result, Proved::Unsupported);
    assert!(proof.reason.unwrap().contains(&format!(
        " {} this needs a proof in steps",
        "^".repeat("exp(F(x, y))".len())
    )));
    assert_eq!(
        check("mcdiarmid").prove().unwrap().result,
        Proved::Unsupported
    );
}

#[test]
fn a_claim_that_no_case_meets_stays_undecided() {
    let summary = Check::new(&written("assume mu > 2 * L \n norm(x)^2 <= D_X"))
        .search(100)
        .verify()
        .unwrap();
    assert_eq!(summary.outcome, Outcome::Undecided);
}

/// `verify` makes it an error if a claim is both proved and refuted.
#[test]
#[ignore = "long"]
fn no_mutant_of_a_proved_claim_is_both_proved_and_refuted() {
    let swaps = [
        ("kappa", "1"),
        ("kappa", "kappa^2"),
        ("L", "mu"),
        ("L", "(2 * L)"),
        ("L", "1"),
        ("mu", "L"),
        ("2", "3"),
        ("2", "1"),
        (" + ", " - "),
        (" - ", " + "),
        (" * ", " / "),
        (" / ", " * "),
        ("<=", ">="),
        ("x2", "x"),
        ("(x)", "(x2)"),
        ("_S", ""),
        ("_S2", ""),
        ("_nu", ""),
        ("D_Y", "D_X"),
        ("grad_x", "grad_x_S"),
        ("Phi(", "Phi_nu("),
        ("prox(", "proj_X("),
        ("E(", "("),
        ("ystar(x)", "y"),
        ("^2", ""),
        ("(0, ", "[-1, "),
        ("n ", "n^2 "),
        ("G", "G / 2"),
        ("sqrt(2)", "sqrt(3)"),
        ("sqrt(", "("),
        ("min(", "max("),
        ("assume convex", "assume n >= 1"),
    ];
    let text = [
        include_str!("../../src/library/pointwise.txt"),
        include_str!("../../examples/facts.txt"),
        include_str!("provable.txt"),
    ]
    .concat();
    let code: Vec<_> = text
        .lines()
        .filter(|line| !line.trim().starts_with('#'))
        .collect();
    let code = code.join("\n");
    let bodies: Vec<_> = code
        .split("claim ")
        .filter_map(|it| Some(it.split_once('\n')?.1))
        .collect();
    let rng = &mut rand_pcg::Pcg64Mcg::seed_from_u64(0);
    let (mut proved, mut refuted) = (0, 0);
    while proved + refuted < 160 {
        let mut body = bodies.choose(rng).unwrap().to_string();
        let (old, new) = swaps.choose(rng).unwrap();
        let places: Vec<_> = body.match_indices(old).map(|it| it.0).collect();
        let Some(&start) = places.choose(rng) else {
            continue;
        };
        body.replace_range(start..start + old.len(), new);
        let Ok(claims) = Claim::parse(&format!("claim mutant\n{body}")) else {
            continue;
        };
        let check = Check::new(&claims[0]).seed(rng.random());
        let outcome = check.cases(100).search(1500).verify().unwrap().outcome;
        proved += usize::from(outcome == Outcome::Proved);
        refuted += usize::from(outcome == Outcome::Refuted);
    }
    assert!(
        proved >= 15 && refuted >= 60,
        "{proved} proved, {refuted} refuted"
    );
}

fn provable() -> Vec<Claim> {
    Claim::parse(include_str!("provable.txt")).unwrap()
}

#[test]
fn each_method_proves_its_claim_and_no_sharper_one() {
    for claim in provable() {
        let proof = Check::new(&claim).prove().unwrap();
        assert!(proof.is_complete(), "{proof:?}");
        if claim.id().ends_with("sharp") {
            let proof = Check::new(&claim).scale(0.999999999).prove().unwrap();
            assert!(proof.text.is_none() && !proof.is_wrong(), "{proof:?}");
        }
    }
}

/// Both bounds are attained, so the factors are those by which they were lowered.
#[test]
fn a_failure_names_its_parameters_and_the_factor_that_is_missing() {
    for (text, factor) in [
        (
            "norm(ystar(x) - ystar(x2)) <= kappa / 3 * norm(x - x2)",
            3.0,
        ),
        (
            "F(x, y) - F(x, y2) <= dot(grad_y(x, y2), y - y2) + L * norm(y - y2)^2 \n norm(x)^2 <= D_X / 1.5",
            1.5,
        ),
    ] {
        let proof = prove(text);
        assert!(
            proof
                .reason
                .unwrap()
                .contains(&format!("{factor} times as large"))
        );
        let shortfall = proof.shortfall.unwrap();
        assert_eq!(
            (shortfall.link, shortfall.factor),
            (text.lines().count(), Some(factor))
        );
    }
    let proof = prove("for eta in (0, 3 / L] \n eta * L * norm(x)^2 <= D_X");
    let shortfall = proof.shortfall.unwrap();
    let needed = shortfall.parameters["eta"] * shortfall.parameters["L"];
    assert!((0.0..0.011).contains(&(shortfall.factor.unwrap() - needed + 1e-4)));
    assert_eq!(prove("norm(x) <= norm(x2)").shortfall.unwrap().factor, None);
}

#[test]
fn a_lemma_in_latex_has_words_and_no_source_code() {
    for claim in provable() {
        let latex = Check::new(&claim).prove().unwrap().latex.unwrap();
        for part in [
            r"\begin{lemma}",
            "Suppose that",
            r"\begin{proof}",
            r"\begin{align*}",
        ] {
            assert!(latex.contains(part), "{latex}");
        }
        let body = latex.split_once("Suppose").unwrap().1;
        for code in [
            "grad_",
            "norm",
            "ystar",
            "iterate",
            "unconstrained",
            r"\_",
            "<=",
        ] {
            assert!(!body.contains(code), "{code} in {latex}");
        }
    }
}
