//! Proofs in steps: the right ones are proved, the wrong line of the others is named, and no mutant of the
//! paper's is both proved and refuted.

use crate::{check, written};
use minimax_check::{Case, Check, Claim, Outcome, Proof, Step, Verdict, paper};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

/// With few tests of its steps.
fn quickly(claim: &Claim) -> Check {
    Check::new(claim).cases(32).search(0)
}

fn proof(claim: &Claim) -> Proof {
    quickly(claim)
        .prove()
        .unwrap_or_else(|error| panic!("{error}"))
}

/// Saves the counterexample of a step, and replays it with nothing but the file. Returns the claim that the file holds.
#[track_caller]
pub fn assert_replays_alone(step: &Step) -> Claim {
    let json = step.counterexample.as_ref().unwrap().case.to_json();
    let case = Case::parse(json.as_bytes()).unwrap();
    let saved = Claim::parse_saved(case.claim_text().unwrap()).unwrap();
    let claim = Claim::find(&saved, case.claim().unwrap()).unwrap();
    assert_eq!(
        Check::new(&claim).replay(&case).unwrap().verdict,
        Verdict::Violated
    );
    claim
}

fn error(text: &str) -> String {
    Claim::parse(&format!("claim typed\n{text}"))
        .unwrap_err()
        .to_string()
}

#[test]
fn the_theorems_are_proved_and_name_what_they_cite() {
    let both = &["mcdiarmid", "covering"][..];
    let theorems = [
        ("uniform-convergence-ncsc", both),
        ("uniform-convergence-ncc", both),
        ("net-bound", &both[..1]),
        ("stability-generalization-ncsc", &[]),
        ("stability-generalization-ncc", &[]),
        ("sampling-generalization-ncsc", &[]),
        ("sampling-generalization-ncc", &[]),
        ("sgda-generalization-ncsc", &[]),
        ("sgda-generalization-ncc", &["hessian"]),
    ];
    for (id, cites) in theorems {
        let proof = check(id).prove().unwrap();
        assert!(proof.is_complete(), "{id}: {:?}", proof.reason);
        assert_eq!(proof.cites, cites, "{id}");
        assert!(proof.steps.iter().all(|it| it.outcome == Outcome::Proved));
    }
    for lemma in paper::lemmas() {
        assert!(proof(&lemma).is_complete(), "{}", lemma.id());
    }
}

#[test]
fn every_right_proof_is_proved_and_holds() {
    let claims = Claim::read("tests/suite/sound-steps.txt").unwrap();
    claims.par_iter().for_each(|claim| {
        // One case of its nested extrema takes seconds.
        if claim.id() == "weak-duality" {
            return assert!(
                Check::new(claim)
                    .watch(|_| false)
                    .prove()
                    .unwrap()
                    .is_complete()
            );
        }
        let summary = quickly(claim).cases(6).max_dim(1).verify();
        let summary = summary.unwrap_or_else(|error| panic!("{error}"));
        assert_eq!(
            summary.outcome,
            Outcome::Proved,
            "{}: {:?}",
            claim.id(),
            summary.open
        );
        assert_eq!(summary.cites.is_empty(), !claim.id().starts_with("cites-"));
    });
}

#[test]
#[ignore = "long"]
fn each_wrong_proof_gets_its_step_and_its_condition_named() {
    let text = include_str!("unsound-steps.txt");
    let words = text
        .lines()
        .filter_map(|it| it.trim().strip_prefix("# says: "));
    let claims = Claim::parse(text).unwrap().into_iter();
    let claims = Vec::from_iter(claims.filter(|it| it.id().starts_with("false-")));
    let cases = Vec::from_iter(claims.iter().zip(words));
    assert_eq!(cases.len(), claims.len());
    cases.par_iter().for_each(|(claim, words)| {
        let reason = proof(claim)
            .reason
            .unwrap_or_else(|| panic!("{} is proved", claim.id()));
        assert!(
            reason.starts_with("step `bad`") && reason.contains(words),
            "{}: {reason}",
            claim.id()
        );
    });
}

#[test]
#[ignore = "long"]
fn no_tempting_proof_of_a_false_claim_is_accepted() {
    let files = [
        "tests/suite/tempting-steps.txt",
        "tests/suite/tempting-runs.txt",
    ];
    let claims = files.map(|it| Claim::read(it).unwrap()).concat();
    let false_ones = claims.par_iter().filter(|it| it.id().starts_with("false-"));
    let proved = false_ones.filter(|it| {
        Check::new(it)
            .cases(1)
            .search(0)
            .max_steps(3)
            .prove()
            .unwrap()
            .is_complete()
    });
    assert_eq!(proved.map(Claim::id).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn the_faulty_proofs_of_the_paper_fail_at_the_lines_of_the_findings() {
    let claims = Claim::read("examples/printed-proofs.txt").unwrap();
    assert_eq!(claims.len(), 5);
    claims.par_iter().for_each(|claim| {
        let summary = Check::new(claim).cases(64).search(4000).verify().unwrap();
        assert!(
            summary.unexpected && summary.outcome == Outcome::Held,
            "{}",
            claim.id()
        );
        for step in summary.steps {
            let expected = if step.name == "printed" {
                Outcome::Refuted
            } else {
                Outcome::Proved
            };
            assert_eq!(step.outcome, expected, "{}: {step}", claim.id());
        }
    });
}

const WRONG: &str = "
    norm(grad_x(x, y))^3 <= G^3
    proof
      have half: norm(grad_x(x, y)) <= G / 2
      have cube: norm(grad_x(x, y))^3 <= G^3 / 8
      have apart: norm(x)^2 <= D_X
    end";

#[test]
fn a_refuted_step_is_told_from_those_that_rest_on_it_and_replays_alone() {
    let claim = written(WRONG);
    let summary = Check::new(&claim).search(2000).verify().unwrap();
    let outcomes = Vec::from_iter(summary.steps.iter().map(|it| it.outcome));
    assert_eq!(
        outcomes,
        [Outcome::Refuted, Outcome::Refuted, Outcome::Proved]
    );
    assert!(summary.outcome == Outcome::Held && summary.unexpected);
    assert!(
        summary.steps[1]
            .reason
            .as_ref()
            .unwrap()
            .contains("follows, but from `half`")
    );

    assert_eq!(assert_replays_alone(&summary.steps[0]).id(), "typed.half");
}

#[test]
#[should_panic(expected = "claim `typed.half` is refuted")]
fn a_test_driver_fails_on_a_refuted_step() {
    let folder = tempfile::tempdir().unwrap();
    Check::new(&written(WRONG))
        .search(0)
        .regressions(folder.path())
        .proptest();
}

/// κ implies μ > 0, so the step is not tested at μ = 0, where it would divide by 0.
#[test]
fn a_step_says_nothing_where_its_claim_says_nothing() {
    let claim = written("1 <= kappa \n proof \n have a: 1 / L <= 1 / mu \n end");
    let summary = Check::new(&claim.steps()[0]).search(0).verify().unwrap();
    assert_eq!(
        (summary.undecided, summary.coverage["merely_concave"]),
        (0, 0.0)
    );
}

#[test]
fn a_scale_and_a_link_apply_to_the_claim_alone() {
    let check = check("sampling-argument-stability").cases(32).search(0);
    assert!(check.clone().scale(2.0).prove().unwrap().is_complete());
    let proof = check.scale(0.99).prove().unwrap();
    assert!(!proof.is_complete() && proof.steps.iter().all(|it| it.outcome == Outcome::Proved));

    let claim = written("norm(x)^4 <= D_X^2 <= 0 \n proof \n have a: norm(x)^2 <= D_X \n end");
    let links = [1, 2].map(|link| is_proved(&claim.clone().link(link)));
    assert_eq!(links, [true, false]);
}

fn is_proved(claim: &Claim) -> bool {
    proof(claim).is_complete()
}

#[test]
fn a_cited_theorem_and_a_vacuous_claim_are_not_proved() {
    let bound = "size(net(u)) <= (1 + 2 * sqrt(D_X) / u)^d";
    let cited = written(&format!(
        "for u in (0, inf) \n {bound} \n proof \n have a: {bound} by covering \n end"
    ));
    assert!(
        proof(&cited)
            .reason
            .unwrap()
            .contains("the cited theorem itself")
    );
    let vacuous = written("sqrt(-1 - norm(x)) <= -1 \n proof \n end");
    assert!(proof(&vacuous).reason.unwrap().contains("vacuous"));
}

/// f = x² + x is negative on (−1, 0), between the points at which an extremum first looks.
#[test]
fn a_root_with_no_value_at_some_point_of_an_extremum_refutes_nothing() {
    let claim = written("min(v in X: sqrt(F(v, y))^2) <= min(v in X: F(v, y))");
    let summary = Check::new(&claim).max_dim(1).search(4000).verify().unwrap();
    assert!(summary.counterexample.is_none(), "{summary:?}");
}

/// The grid is a net by its certificate.
#[test]
fn a_net_within_the_covering_bound_exists() {
    let claim = Claim::new("covering", |given| {
        let reach = given.constants().D_X.sqrt();
        let u = given.within("u", reach / 30.0, reach);
        let size = minimax_check::Interval::from(given.net(u).len() as f64);
        size.at_most((1.0 + 2.0 * reach / u).pow(given.dim()))
    });
    assert_eq!(
        Check::new(&claim)
            .cases(256)
            .search(2000)
            .verify()
            .unwrap()
            .outcome,
        Outcome::Held
    );
}

/// A sum with 0 hides the form of a stability constant, so that each pair of datasets is visited.
#[test]
fn a_stability_constant_is_the_same_written_out() {
    let change = "norm(grad_x(A(S)) - grad_x(A(S2)))^2";
    let claim = written(&format!(
        "for A in algorithms reads 2 \n worst(E_A({change})) = worst(E_A({change} + 0))"
    ));
    let summary = Check::new(&claim)
        .cases(64)
        .search(0)
        .max_n(6)
        .verify()
        .unwrap();
    assert_eq!((summary.violated, summary.holds), (0, 0));
    assert!(summary.tight > 32, "{summary:?}");
    assert!(
        Check::new(&claim)
            .cases(64)
            .search(0)
            .max_n(6)
            .scale(0.999)
            .verify()
            .unwrap()
            .violated
            > 0
    );
}

#[test]
#[ignore = "long"]
fn a_saved_proof_holds_all_that_it_uses_and_no_edit_of_it_passes() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("proof.json");
    check("gradient-gap-subgaussian")
        .prove()
        .unwrap()
        .save(&path)
        .unwrap();
    let read = Proof::check(&path).unwrap();
    assert!(read.is_complete() && read.cites == ["mcdiarmid"]);
    let text = std::fs::read_to_string(&path).unwrap();
    let edits = [
        ("(4 * kappa + 2) * G / n by", "(4 * kappa + 3) * G / n by"),
        ("<= (4 * kappa + 2) * G / n\"", "<= (kappa + 1) * G / n\""),
        ("\"gradient-differences\": 0", "\"gradient-differences\": 1"),
        ("\"weight\": \"", "\"weight\": \"2*"),
        (" by mcdiarmid", " by covering"),
        ("\"scale\": \"1\"", "\"scale\": \"2\""),
    ];
    for (old, new) in edits {
        assert!(text.contains(old), "{old}");
        std::fs::write(&path, text.replacen(old, new, 1)).unwrap();
        assert!(
            !Proof::check(&path).is_ok_and(|it| it.is_complete()),
            "{new}"
        );
    }
}

#[test]
fn slips_in_a_proof_are_named() {
    let slips = [
        ("proof \n have a: 0 <= 1", "never closed"),
        ("proof \n 0 <= 1 \n end", "no line of a proof"),
        ("proof \n have 0 <= 1 \n end", "has no name"),
        (
            "proof \n have a: 0 <= 1 \n have a: 0 <= 2 \n end",
            "already a step",
        ),
        ("proof \n assume mu > 0 \n end", "cannot stand in a proof"),
        (
            "proof \n for t in (0, mu) \n end",
            "cannot stand in a proof",
        ),
        (
            "proof \n have a: 0 <= 1 by danskin with x \n end",
            "a name and its value",
        ),
        ("proof \n end \n 0 <= 1", "ended with its proof"),
        ("have a: 0 <= 1", "in a proof only"),
    ];
    for (rest, words) in slips {
        let message = error(&format!("0 <= L \n {rest}"));
        assert!(message.contains(words), "{rest}: {message}");
    }
    let unknown = written("0 <= L \n proof \n have a: 0 <= 1 by danskn \n end");
    assert!(
        proof(&unknown)
            .reason
            .unwrap()
            .contains("did you mean `danskin`?")
    );
}

#[test]
fn a_released_claim_keeps_its_own_meaning_of_a_new_word() {
    let lets = [
        "size",
        "net",
        "nearest",
        "proof",
        "have",
        "by",
        "samples",
        "invariant",
        "mixed",
        "sgda",
    ];
    let lets = String::from_iter(lets.map(|it| format!("let {it} = 2 \n")));
    let claim = written(&format!(
        "{lets} size(net + nearest) + have * by = proof + samples + 2 * invariant + mixed + sgda"
    ));
    assert!(proof(&claim).is_complete());
}

/// One change to the lines of a claim and its proof: a constant, a hypothesis, an instance or a step.
fn mutant(text: &str, kind: usize, rng: &mut rand_pcg::Pcg64Mcg) -> Option<String> {
    let anywhere = |pairs: &[(&'static str, &'static str)]| {
        let found = pairs
            .iter()
            .flat_map(|it| text.match_indices(it.0).map(move |at| (at.0, *it)));
        Vec::from_iter(found)
    };
    let pairs: &[_] = match kind {
        0 => &[
            ("<= ", "<= 1e-3 * "),
            ("2 * ", "0.01 * "),
            ("4 * ", "0.01 * "),
            ("G / ", "0 * G / "),
        ],
        1 => &[
            ("(0, L)", "(0, 9 * L)"),
            ("(0, L]", "(0, 99 * L]"),
            ("1 / lambda - L)", "inf)"),
            ("1 / (2 * L)", "0.99 / L"),
        ],
        2 => &[
            ("x = u", "x = x3"),
            ("x2 = ", "x2 = 2 * "),
            ("y = ystar", "y = -ystar"),
            ("_S2", "_S"),
            ("A(S2)", "A(S)"),
        ],
        _ => {
            let steps = anywhere(&[("\n    have ", "")]);
            let start = steps.choose(rng)?.0;
            let rest = &text[start + 1..];
            let end = ["\n    have ", "\n    let ", "\n  end"]
                .iter()
                .filter_map(|it| rest.find(it))
                .min()?;
            return Some(format!("{}{}", &text[..start], &rest[end..]));
        }
    };
    let (place, (old, new)) = *anywhere(pairs).choose(rng)?;
    // Half of the time the same change is made throughout, so that the lines still fit each other.
    let line = text[place..].lines().next()?;
    Some(match rng.random_bool(0.5) {
        true => text.replace(line, &line.replacen(old, new, 1)),
        false => format!("{}{new}{}", &text[..place], &text[place + old.len()..]),
    })
}

/// `verify` ends in an error if a claim or a step is both proved and refuted.
#[test]
#[ignore = "long"]
fn no_mutant_of_the_papers_proofs_is_both_proved_and_refuted() {
    let rng = &mut rand_pcg::Pcg64Mcg::seed_from_u64(25);
    let mut mutants = Vec::new();
    for claim in paper::claims().iter().filter(|it| !it.steps().is_empty()) {
        let text =
            claim
                .property()
                .written()
                .unwrap()
                .text()
                .replacen("claim ", "claim mutant-", 1);
        let texts = (0..4).filter_map(|kind| mutant(&text, kind, rng));
        mutants.extend(texts.flat_map(|it| Claim::parse(&it)).flatten());
    }
    let run = |claim: &Claim| {
        let verify = |cases, search| {
            let summary = Check::new(claim)
                .cases(cases)
                .search(search)
                .max_dim(2)
                .max_steps(4)
                .verify();
            summary.unwrap_or_else(|error| panic!("{error}"))
        };
        let summary = verify(4, 0);
        let is_proved = summary.outcome == Outcome::Proved;
        assert!(!is_proved || !verify(16, 1500).unexpected);
        (
            is_proved,
            summary
                .steps
                .iter()
                .any(|it| it.outcome == Outcome::Refuted),
        )
    };
    let results: Vec<_> = mutants.par_iter().map(run).collect();
    let proved = results.iter().filter(|it| it.0).count();
    let refuted = results.iter().filter(|it| it.1).count();
    eprintln!(
        "{} mutants: {proved} proved, {refuted} with a refuted step",
        results.len()
    );
    assert!(results.len() >= 100 && proved >= 5 && refuted >= 10);
}
