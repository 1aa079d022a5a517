//! Neither a false alarm nor a false pass, at the edges of what can be decided.

use crate::{check, written};
use minimax_check::{Atom, Case, Check, Claim, Interval, Problem, Set, Sgda, Verdict};

#[test]
fn the_ends_of_a_range_are_tried() {
    let claims = [
        "for t in (0, 1)\n t <= 0.9995",
        "for t in (0, 1)\n t <= 1 - 1e-13",
        "for t in (0, 1)\n t >= 1e-40",
        "for t in (1e-6, inf)\n t^2 <= t",
        "for t in (1, inf)\n t <= 1e60",
        "for t in [0, inf)\n t >= 1e-320",
        "lambda * L <= 1 - 1e-9",
        "norm(prox(x) - prox(x2)) <= 1500 * norm(x - x2)",
    ];
    for body in claims {
        assert!(
            Check::new(&written(body))
                .verify()
                .unwrap()
                .counterexample
                .is_some(),
            "{body}"
        );
    }
}

/// Gradient descent ascent on f = ⟨x, y⟩ circles for ever, and each step makes its enclosure wider.
#[test]
fn a_long_run_whose_enclosure_fills_its_set_is_undecided() {
    let step = |k| {
        format!(
            "let a{0} = proj_X(a{k} - grad_x(a{k}, b{k}))\nlet b{0} = proj_Y(b{k} + grad_y(a{k}, b{k}))\n",
            k + 1
        )
    };
    let steps: String = (0..60).map(step).collect();
    let disc = Set::ball(&[0.0; 2], 1.0);
    let problem = Problem::new(
        disc.clone(),
        disc,
        0.0,
        [Atom::new(1.0).xy([[1.0, 0.0], [0.0, 1.0]])],
    )
    .unwrap();
    let text = written(&format!(
        "let a0 = x\nlet b0 = y\n{steps}norm(a60) + norm(b60) <= 0.001"
    ));
    let rust = Claim::new("in-rust", |given| {
        let runs = given.runs(
            Sgda::constant(1.0, 1.0),
            &given.x("x"),
            &given.y("y"),
            60.0,
            1.0,
        );
        runs.law(|_, z| z.norm()).mean().at_most(0.001)
    });
    let by_hand = Claim::new("by-hand", |given| {
        (given.x("x").norm() + Interval::new(-1.0, 1.0)).at_most(0.5)
    });
    let case = Case::new(problem.clone())
        .list("x", &[0.5, 0.0])
        .list("y", &[0.0, 0.5]);
    for claim in [&text, &rust, &by_hand] {
        assert_eq!(
            Check::new(claim).replay(&case).unwrap().verdict,
            Verdict::Undecided,
            "{}",
            claim.id()
        );
    }
    let summary = Check::new(&text)
        .problem(&problem)
        .cases(50)
        .search(0)
        .verify()
        .unwrap();
    assert!(summary.doubt.unwrap().contains("too wide"));
}

#[test]
fn an_identity_holds_and_its_run_says_that_it_was_all_tight() {
    let identities = [
        "Phi(x) <= F(x, ystar(x))",
        "norm(grad_Phi(x) - grad_x(x, ystar(x))) <= 0",
        "abs(Env(x) - Phi(prox(x)) - norm(prox(x) - x)^2 / (2 * lambda)) <= 0",
        "norm(E(grad_x_S(x, y)) - grad_x(x, y)) <= 0",
        "norm(x - x2)^2 <= norm(x)^2 - 2 * dot(x, x2) + norm(x2)^2",
        "abs(kappa * mu - L) <= 0",
        "norm(proj_X(x) - x) <= 0",
    ];
    for body in identities {
        let summary = Check::new(&written(body)).search(0).verify().unwrap();
        assert!(
            summary.counterexample.is_none() && summary.undecided <= 1,
            "{body}: {summary:?}"
        );
        assert!(
            summary.warnings[0].starts_with("Every case was tight"),
            "{body}: {summary:?}"
        );
    }
    assert_eq!(
        check("danskin").search(0).verify().unwrap().warnings,
        [""; 0]
    );
}

#[test]
fn an_atom_of_weight_0_is_in_no_dataset() {
    let segment = Set::between(&[-1.0], &[1.0]);
    let problem = Problem::new(
        segment.clone(),
        segment,
        1.0,
        [Atom::new(0.0).x(&[1.0]), Atom::new(1.0)],
    )
    .unwrap();
    let stable = Claim::new("stable", |given| {
        let runs = given.runs(
            Sgda::constant(1.0, 1.0),
            &given.x("x"),
            &given.y("y"),
            1.0,
            given.sample_size("n"),
        );
        runs.argument_stability(1).at_most(0.0)
    });
    for claim in [
        written("F_S(x, y) <= F(x, y)"),
        written("F_S2(x, y) <= F(x, y)"),
        stable,
    ] {
        let summary = Check::new(&claim)
            .problem(&problem)
            .search(2000)
            .verify()
            .unwrap();
        assert!(
            summary.counterexample.is_none() && summary.doubt.is_none() && summary.skipped == 0,
            "{summary:?}"
        );
    }
    let case = Case::new(problem)
        .list("x", &[1.0])
        .list("y", &[0.0])
        .list("S", &[0.0, 1.0]);
    let example = Check::new(&written("F_S(x, y) <= F(x, y)"))
        .replay(&case)
        .unwrap();
    assert!(
        example.verdict == Verdict::Skipped && example.text.contains("weight is 0"),
        "{example}"
    );
}

/// There are too many neighbouring datasets to visit. T/n times the range still bounds δ², but that
/// is (114), so it must not be what makes (114) hold.
#[test]
fn a_stability_bound_is_not_enclosed_by_its_own_argument() {
    let atoms = (0..6).map(|k| Atom::new(1.0).x(&[f64::from(k) - 2.5]));
    let problem = Problem::new(
        Set::between(&[0.0], &[1.0]),
        Set::between(&[-1.0], &[1.0]),
        0.0,
        atoms,
    )
    .unwrap();
    let case = Case::new(problem)
        .word("algorithm", "sgda")
        .word("steps", "constant")
        .list("x", &[0.0])
        .list("y", &[0.0]);
    let case = case
        .number("alpha", 0.001)
        .number("beta", 0.001)
        .number("T", 32.0)
        .number("n", 1024.0);
    let example = check("sampling-argument-stability").replay(&case).unwrap();
    assert_eq!(example.verdict, Verdict::Undecided, "{example}");
}

#[test]
fn a_sub_gaussian_bound_is_decided_for_every_s() {
    let bound = |form: &str| {
        let claim = written(&format!(
            "for s in (0, inf)\nlet g = dot(grad_x_S(x, y) - grad_x(x, y), x)\n{form}"
        ));
        Check::new(&claim).search(2000).verify().unwrap()
    };
    for form in [
        "log(E(exp(s * g))) <= s^2 * G^2 * D_X / (2 * n)",
        "E(exp(s * g)) <= exp(s^2 * G^2 * D_X / (2 * n))",
    ] {
        let summary = bound(form);
        assert!(
            summary.counterexample.is_none() && summary.undecided == 0,
            "{summary:?}"
        );
    }
    assert!(
        bound("log(E(exp(s * g))) <= s^2 * G^2 * D_X / (8 * n)")
            .counterexample
            .is_some()
    );
}
