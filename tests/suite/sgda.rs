//! The words for SGDA and for the mean Hessian, against closed forms and against the same written out.

use crate::written;
use approx::assert_relative_eq;
use minimax_check::{Atom, Case, Check, Claim, Outcome, Problem, Set, paper};

/// Each side of the equation is evaluated in another way.
fn assert_equal(claim: &Claim) {
    let check = || Check::new(claim).cases(48).search(0).max_n(5).max_dim(3);
    let summary = check().verify().unwrap();
    assert_eq!((summary.violated, summary.holds), (0, 0));
    assert!(summary.tight > 24, "{summary:?}");
    assert!(check().scale(0.999).verify().unwrap().violated > 0);
}

#[test]
fn the_word_for_sgda_is_its_run_written_out() {
    assert_equal(&written(
        "for A in sgda(1 / L, 2 / L, 1/2) reads 3
         iterate t in 1..3 from u = (x, y)
           draw i in S
           u <- proj(u.x - grad_x_S(u; i) / (L * sqrt(t)), u.y + 2 * grad_y_S(u; i) / (L * sqrt(t)))
         end
         E_A(norm(A(S) - z)) = E_A(norm(u[3] - z))",
    ));
}

/// A sum with 0 hides the form, so that each pair of datasets is visited.
#[test]
fn a_moment_on_the_paths_that_miss_the_sample_is_the_same_written_out() {
    let change = "(1 - replaced(A, 1.5)) * norm(A(S) - A(S2))";
    assert_equal(&written(&format!(
        "assume n >= 2 \n for A in sgda(1 / L, 1 / L, 0) reads 3 \n worst(E_A({change})) = worst(E_A({change} + 0))"
    )));
}

/// With two draws at most, only the datasets whose shared samples are alike are visited.
#[test]
fn a_moment_of_a_short_run_is_the_same_written_out() {
    let change = "norm(A(S) - A(S2))^2";
    for draws in [1, 2] {
        assert_equal(&written(&format!(
            "for A in sgda(1 / L, 1 / L, 0) reads {draws} \n worst(E_A({change})) = worst(E_A({change} + 0))"
        )));
    }
}

#[test]
fn a_sample_is_among_the_first_indices_with_its_chance() {
    let claim = |bound| {
        written(&format!(
            "for A in algorithms reads 3 \n E_A(replaced(A, 2)) <= {bound} \n proof \n end"
        ))
    };
    let outcome = |bound| {
        Check::new(&claim(bound))
            .search(2000)
            .verify()
            .unwrap()
            .outcome
    };
    assert_eq!(outcome("2 / n"), Outcome::Proved);
    assert_eq!(outcome("1 - (1 - 1 / n)^2"), Outcome::Held);
    assert_eq!(outcome("0.999 * (1 - (1 - 1 / n)^2)"), Outcome::Refuted);
}

/// On f = x²/2 + 3xy − y² the mixed part is 3(Δy, Δx).
#[test]
fn the_mixed_part_of_a_quadratic_is_its_coupling() {
    let line = || Set::ball(&[0.0], 4.0);
    let atom = Atom::new(1.0).xx([[1.0]]).xy([[3.0]]);
    let problem = Problem::new(line(), line(), 2.0, vec![atom]).unwrap();
    let points = [("x", 1.0), ("y", 2.0), ("x2", -1.0), ("y2", 1.0)];
    let case = points
        .iter()
        .fold(Case::new(problem), |case, it| case.list(it.0, &[it.1]));
    let claim = written("let m = mixed((x, y), (x2, y2)) \n dot(m.x, x) <= dot(m.y, y2)");
    let example = Check::new(&claim).replay(&case).unwrap();
    assert_relative_eq!(example.lhs.mid(), 3.0, epsilon = 1e-9);
    assert_relative_eq!(example.rhs.mid(), 6.0, epsilon = 1e-9);
}

/// Each is tested as a claim, and fails with a bound that is a fifth smaller.
#[test]
fn what_hessian_says_holds_and_is_about_sharp() {
    let names = "draw xi \n let m = mixed(z, z2; xi) \n let p = z.x - z2.x \n let q = z.y - z2.y
        let own = (grad_x(z; xi) - grad_x(z2; xi), grad_y(z; xi) - grad_y(z2; xi)) - m
        let second = F(z; xi) - F(z.x, z2.y; xi) - F(z2.x, z.y; xi) + F(z2; xi)";
    for relation in [
        "norm(m.x) <= L * norm(q)",
        "norm(m.y) <= L * norm(p)",
        "norm(own.x) <= L * norm(p)",
        "norm(own.y) <= L * norm(q)",
        "mu * norm(q)^2 <= -dot(own.y, q)",
        "dot(m.x, p) = second",
        "dot(m.y, q) = second",
    ] {
        let claim = written(&format!("{names} \n {relation}"));
        let check = || Check::new(&claim).cases(128).search(600).max_dim(3);
        assert!(
            check().verify().unwrap().counterexample.is_none(),
            "{relation}"
        );
        assert_eq!(
            check().scale(0.8).verify().unwrap().outcome,
            Outcome::Refuted,
            "{relation}"
        );
    }
}

#[test]
fn no_claim_of_the_paper_is_in_rust_and_all_true_ones_but_the_cited_one_are_proved() {
    let claims = paper::claims();
    assert!(claims.iter().all(|it| it.property().written().is_some()));
    let is_open = |it: &&Claim| {
        !Check::new(it)
            .cases(1)
            .search(0)
            .prove()
            .unwrap()
            .is_complete()
    };
    let open = claims
        .iter()
        .filter(|it| !it.is_false_as_printed())
        .filter(is_open);
    assert_eq!(Vec::from_iter(open.map(Claim::id)), ["mcdiarmid"]);
}

#[test]
fn a_word_of_a_run_is_no_product_of_its_letters() {
    let letters = String::from_iter(["i", "v", "a", "r", "e"].map(|it| format!("let {it} = 1 \n")));
    let claim = written(&format!(
        "{letters} for T in 1..inf \n iterate t in 1..T from k = 0 \n k <- k + 1 \n invariant k <= t \n end \n k[T] <= T"
    ));
    assert!(Check::new(&claim).cases(4).prove().unwrap().is_complete());
}

#[test]
fn slips_in_the_words_for_sgda_are_named() {
    for (text, words) in [
        (
            "for A in sgda(1, 1) reads T",
            "sgda(alpha, beta, k) reads T",
        ),
        ("for A in sgda(1, 1, 0)", "number of steps is missing"),
        (
            "for A in sgda(F_S(x, y), 1, 0) reads T",
            "cannot depend on the dataset",
        ),
        (
            "for x in R^d \n for A in sgda(1, 1, 0) reads T",
            "may lie outside X",
        ),
        (
            "for A in algorithms \n let r = replaced(A, 1)",
            "add `reads T`",
        ),
    ] {
        let message = Claim::parse(&format!("claim typed\n{text}\n0 <= 1"))
            .unwrap_err()
            .to_string();
        assert!(message.contains(words), "{text}: {message}");
    }
}
