//! Claims for every T, and their unknowns.

use crate::steps::assert_replays_alone;
use crate::written;
use minimax_check::{Check, Claim, Outcome, Proof, Verdict};
use rayon::prelude::*;

/// With few tests of its steps.
fn quickly(claim: &Claim) -> Check {
    Check::new(claim).cases(32).search(0).max_steps(6)
}

fn proof(claim: &Claim) -> Proof {
    quickly(claim)
        .prove()
        .unwrap_or_else(|error| panic!("{error}"))
}

fn with_unknowns(id: &str) -> Claim {
    Claim::find(&Claim::read("tests/suite/find.txt").unwrap(), id).unwrap()
}

#[test]
#[ignore = "long"]
fn each_true_claim_is_proved_and_holds_and_its_saved_proof_is_checked() {
    let folder = tempfile::tempdir().unwrap();
    let claims = Claim::read("tests/suite/every-t.txt").unwrap();
    claims.par_iter().for_each(|claim| {
        let summary = quickly(claim)
            .verify()
            .unwrap_or_else(|error| panic!("{error}"));
        assert_eq!(
            summary.outcome,
            Outcome::Proved,
            "{}: {:?}",
            claim.id(),
            summary.open
        );
        let proof = summary.proof.unwrap();
        let path = folder.path().join(proof.file_name());
        proof.save(&path).unwrap();
        assert!(Proof::check(&path).unwrap().is_complete(), "{}", claim.id());
    });
}

#[test]
fn no_false_claim_is_proved() {
    let claims = Claim::read("tests/suite/tempting-induction.txt").unwrap();
    let is_proved = |claim: &&Claim| quickly(claim).cases(1).prove().unwrap().is_complete();
    let proved = claims.par_iter().filter(is_proved).map(Claim::id);
    assert_eq!(proved.collect::<Vec<_>>(), [""; 0]);
}

/// Ascent with the step 1/L, which multiplies the squared distance by up to (1 − 1/κ)².
fn ascent(invariant: &str, bound: &str) -> Claim {
    written(&format!(
        "for T in 1..inf
         let D = norm(y - ystar(x))^2
         iterate t in 1..T from v = y
           v <- proj_Y(v + grad_y(x, v) / L)
           invariant norm(v - ystar(x))^2 <= {invariant} * D
         end
         norm(v[T] - ystar(x))^2 <= {bound} * D"
    ))
}

#[test]
fn a_counterexample_names_the_part_that_fails_and_replays_alone() {
    let faults = [("0.5", "1", 0), ("0.5^t", "1", 1), ("1", "0.5", 2)];
    for (invariant, bound, place) in faults {
        let summary = quickly(&ascent(invariant, bound))
            .search(2000)
            .verify()
            .unwrap();
        for (index, step) in summary.steps.iter().enumerate() {
            let expected = if index == place {
                Outcome::Refuted
            } else {
                Outcome::Proved
            };
            assert_eq!(
                (&*step.name, step.outcome),
                (["start", "step", "exit"][index], expected)
            );
        }
        assert!(summary.unexpected && summary.outcome != Outcome::Proved);
        assert_replays_alone(&summary.steps[place]);
    }
}

#[test]
fn a_number_with_no_end_is_tested_up_to_the_limit_on_steps() {
    let claim = written(
        "for T in 1..inf \n iterate t in 1..T from k = 0 \n k <- k + 1 \n end \n k[T] <= 60",
    );
    let outcome = |check: Check| check.cases(64).search(500).verify().unwrap().outcome;
    assert_eq!(outcome(Check::new(&claim)), Outcome::Held);
    assert_eq!(outcome(Check::new(&claim).max_steps(100)), Outcome::Refuted);
}

/// A dataset may vary more than its population, and a replaced sample is met once in n draws.
#[test]
fn what_is_false_of_an_index_is_refuted_and_not_proved() {
    let claims = [
        "E_A(norm(grad_x_S(x, y; i) - grad_x_S(x, y))^2) <= sigma^2",
        "norm(E_A(grad_x_S(x, y; i)) - grad_x(x, y)) <= 0",
        "E_A(replaced(i)) <= 0.9 / n \n proof \n end",
        "E_A(replaced(i) * norm(grad_x_S(x, y; i))) <= E_A(norm(grad_x_S(x, y; i))) / n \n proof \n end",
        "norm(grad_x_S(x, y; i) - grad_x_S2(x, y; i)) <= G * replaced(i)",
    ];
    claims.par_iter().for_each(|relation| {
        let claim = written(&format!("draw i in S \n {relation}"));
        let summary = Check::new(&claim).cases(256).search(2000).verify().unwrap();
        assert_eq!(summary.outcome, Outcome::Refuted, "{relation}");
        assert!(!proof(&claim).is_complete(), "{relation}");
    });
    assert!(
        proof(&written(
            "draw i in S \n E_A(replaced(i)) <= 1 / n \n proof \n end"
        ))
        .is_complete()
    );
}

#[test]
fn coefficients_are_found_and_the_printed_claim_is_proved_as_it_stands() {
    let found = [
        ("a-coefficient-with-units", &["L / 2"][..]),
        ("two-coefficients", &["1", "eta / mu_x"]),
        ("the-potential-of-accelerated-descent", &["2 * L", "1"]),
        ("a-constant", &["1/4"]),
        ("a-constant-with-units", &["kappa^2"]),
        ("the-potential-of-optimistic-steps", &[]),
        ("the-potential-of-two-timescale-gda", &[]),
    ];
    found.par_iter().for_each(|(id, values)| {
        let proof = proof(&with_unknowns(id));
        assert!(proof.is_complete(), "{id}: {:?}", proof.reason);
        // Many values will do for the last two.
        assert!(
            values.is_empty() || proof.found.values().eq(*values),
            "{id}: {:?}",
            proof.found
        );
        let pasted = Claim::parse(&proof.found_claim.unwrap()).unwrap().remove(0);
        assert!(pasted.unknown().is_none() && self::proof(&pasted).is_complete());
    });
    let proof = proof(&with_unknowns("no-value-will-do"));
    assert!(proof.found.is_empty() && proof.reason.unwrap().starts_with("no value of a"));
}

#[test]
#[ignore = "long"]
fn a_bracket_holds_the_sharp_value_and_is_narrow() {
    let sharp = [
        ("descent-does-not-expand", 2.0),
        ("gda-does-not-move-away", 2.0),
        ("the-best-rate-at-ten", 9.0 / 11.0),
        ("descent-gains-enough", 2f64.sqrt()),
    ];
    sharp.par_iter().for_each(|(id, sharp)| {
        let check = Check::new(&with_unknowns(id)).search(24_000).max_steps(3);
        let tightest = check.tighten().unwrap();
        let refuted = tightest.find.unwrap();
        let proved = &tightest.found[&refuted.name];
        let (above, below) = proved.split_once('/').unwrap_or((proved, "1"));
        let proved = above.parse::<f64>().unwrap() / below.parse::<f64>().unwrap();
        let (least, most) = (proved.min(refuted.value), proved.max(refuted.value));
        assert!(
            least <= *sharp && *sharp <= most && most <= 1.01 * least,
            "{id}: {least}, {most}"
        );
        assert_eq!(tightest.best.unwrap().verdict, Verdict::Violated);
    });
}

#[test]
fn slips_in_a_find_are_named() {
    let slips = [
        ("find greatest c \n c <= 1", "find greatest c in (0, 2]"),
        ("find c in (0, 1) \n c <= 1", "needs `greatest` or `least`"),
        ("find greatest c in (0, 2 / L] \n c <= 1", "no plain number"),
        ("find least c in (1, 1) \n c <= 1", "nothing to find"),
        (
            "find a \n find least c in (0, 1) \n c <= a",
            "has one unknown",
        ),
        ("find a, b, c, e, f \n a <= b + c + e + f", "limit of 4"),
        ("find a, b \n a^2 <= b", "does not enter linearly"),
    ];
    for (text, words) in slips {
        let message = Claim::parse(&format!("claim typed\n{text}"))
            .unwrap_err()
            .to_string();
        assert!(message.contains(words), "{text}: {message}");
    }
    assert_eq!(
        written("find least \n L <= least * L").unknown(),
        Some("least")
    );
}
