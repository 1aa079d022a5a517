//! What is said around a proof is true: its sharper bounds, its hypotheses, and the question that a saved
//! one answers.

use crate::cli::{run, run_in};
use crate::written;
use minimax_check::{Check, Claim, Outcome, Proof, Proved, paper};
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use serde_json::{Value, json};

fn prove(text: &str) -> Proof {
    Check::new(&written(text)).prove().unwrap()
}

#[test]
fn a_sharper_bound_keeps_all_terms_and_every_mean() {
    let bounds = [
        ("norm(grad_x(x, y)) + G <= 10 * G", "‖∇ₓF(x, y)‖ + G ≤ 2G"),
        (
            "for eta in (0, 1 / L] \n norm(x - x2) + eta * norm(grad_x(x, y) - grad_x(x2, y)) <= (1 + 2 * eta * L) * norm(x - x2)",
            "≤ (ηL + 1)‖x − x2‖",
        ),
        (
            "draw xi \n norm(grad_x(x, y))^2 <= 2 * E(norm(grad_x(x, y; xi))^2)",
            "‖∇ₓF(x, y)‖² ≤ E[‖∇ₓf(x, y; ξ)‖²]",
        ),
        (
            "E(norm(ystar(x) - ystar_S(x))^2) <= 4 * E(norm(grad_y_S(x, ystar(x)) - grad_y(x, ystar(x)))^2) / mu^2",
            "≤ E[‖∇ᵧF_S(x, y*(x)) − ∇ᵧF(x, y*(x))‖²]/μ²",
        ),
        ("9 * D_X >= norm(x)^2", "‖x‖² ≤ D_X"),
    ];
    for (text, bound) in bounds {
        let sharper = prove(text).sharper;
        assert!(
            matches!(&sharper[..], [it] if it.ends_with(bound)),
            "{sharper:?}"
        );
    }
}

/// Each bound is loose by a random factor, and has random terms on both sides.
#[test]
fn whatever_is_printed_as_sharper_is_read_proved_and_searched_again() {
    let statements =
        "for eta in (0, 1 / L] \n draw xi \n let g = grad_y(x, y) \n def d(a, b) = norm(a - b)";
    let lemmas = [
        ["norm(g)", "G"],
        ["norm(g)^2", "G^2"],
        ["norm(g)^2", "E(norm(grad_y(x, y; xi))^2)"],
        ["d(grad_x(x, y), grad_x(x2, y))", "L * d(x, x2)"],
        ["norm(ystar(x) - ystar(x2))", "kappa * norm(x - x2)"],
        ["E(norm(grad_y_S(x, y) - g))", "G / sqrt(n)"],
        ["E(norm(grad_y_S(x, y) - g)^2)", "sigma^2 / n"],
        [
            "F(x2, y) - F(x, y) - dot(grad_x(x, y), x2 - x)",
            "L * norm(x - x2)^2",
        ],
        [
            "-dot(grad_x(x, y) - grad_x(x2, y), x - x2)",
            "(L + mu_x) * norm(x - x2)^2",
        ],
        ["norm(proj_X(x - eta * grad_x(x, y)) - x)", "eta * G"],
        ["norm(x)", "sqrt(D_X)"],
    ];
    let factors = ["2", "10", "3 / 2", "(2 + eta * L)", "kappa", "sqrt(5)"];
    let rng = &mut rand_pcg::Pcg64Mcg::seed_from_u64(0);
    let mut printed = 0;
    for [left, right] in lemmas.iter().cycle().take(44) {
        let factor = factors.choose(rng).unwrap();
        let both = [
            String::new(),
            format!(" + {right}"),
            format!(" - {right} / 2"),
            " + G".into(),
        ];
        let both = both.choose(rng).unwrap();
        let text = format!("{statements}\n{left}{both} <= {factor} * {right}{both}");
        for relation in prove(&text).sharper {
            let again = Check::new(&written(&format!("{statements}\n{relation}")));
            assert!(again.prove().unwrap().is_complete(), "{text}\n{relation}");
            let summary = again.cases(32).search(500).verify().unwrap();
            assert!(summary.counterexample.is_none(), "{text}\n{relation}");
            printed += 1;
        }
    }
    assert!(printed >= 15, "{printed}");
}

#[test]
fn what_a_claim_rests_on_is_listed_wherever_it_is_shown() {
    let step =
        "for eta in (0, 1 / L] \n let next = x - eta * grad_x(x, y) \n F(next, y) <= F(x, y)";
    let implied = [
        (step, "next lies in X"),
        (step, "concave in y"),
        ("F(x, 2 * y) <= Phi(x)", "2y lies in Y"),
        (
            "def h(a) = F(x, a) \n h(y / 2) <= Phi(x)",
            "a lies in Y in each use of h",
        ),
        (
            "for lambda in (0, 2 / L) \n norm(prox(x))^2 <= D_X",
            "0 < λ < 1/L (by prox)",
        ),
        (
            "norm(saddle.x)^2 <= D_X",
            "strongly convex in x, with μ_x > 0 (by saddle)",
        ),
        ("norm(ystar(x))^2 <= D_Y", "μ > 0 (by ystar)"),
        ("Psi(y) <= F(x, y)", "convex in x (by Psi)"),
        ("for nu in (-1, 1) \n norm(ystar_nu(x))^2 <= D_Y", "ν > 0"),
    ];
    for (text, hypothesis) in implied {
        let claim = written(text);
        let proof = prove(text);
        let unbroken = Vec::from_iter(proof.text.as_ref().unwrap().split_whitespace()).join(" ");
        for shown in [
            claim.reading(),
            proof.implied.join("; "),
            unbroken,
            claim.html(None).replace("&#60;", "<").replace("&#62;", ">"),
        ] {
            assert!(shown.contains(hypothesis), "{shown}");
        }
        assert!(claim.latex().contains("Implied"));
    }
    let inside = written("F(proj_X(2 * x), ystar(prox(3 * x))) <= Phi(saddle.x) + G");
    assert!(!inside.reading().contains("lies in"));
    let narrowed = prove(
        "for lambda in (0, 2 / L) \n (1 - lambda * L) * norm(prox(x) - prox(x2))^2 <= dot(prox(x) - prox(x2), x - x2)",
    );
    assert!(narrowed.text.unwrap().contains("Proof, for 0 < λ < 1/L."));
}

#[test]
fn a_vacuous_claim_is_never_proved() {
    let vacuous = [
        "assume mu > 0 \n for eta in (2 / mu, 1 / L)",
        "for s in (1, 1]",
        "for s in [0.1 + 1e-30, 0.1]",
        "for s in (2, sqrt(2))",
        "for s in (G, 0)",
        "for s in (-1, 1) \n assume s < 0 and s > 0",
        "for s in (0, 3) \n assume s = 1 and s = 2",
        "for a in (0, 1) \n for b in (a, 1 / 4) \n for c in (1 / 2, a)",
        "for s in (0, 1) \n for t in (0, 1) \n assume s^2 + t^2 > 2",
        "assume 1 < n < 2",
        "assume kappa < 1",
        "assume kappa^5 < 0.5",
        "for s in (0, 1) \n assume sum(k in 1..400: s^k) < 0",
        "assume F(x, y) >= Phi(x) + 1",
        "assume norm(x2)^2 > 2 * D_X",
        "assume ell > 3 * L",
        "assume norm(x2) < 1 and norm(x2) > 2",
        "for lambda in [1 / L, 2 / L] \n let p = prox(x)",
    ];
    for statements in vacuous {
        let proof = prove(&format!("{statements} \n norm(x)^2 <= D_X"));
        assert_eq!(proof.result, Proved::No, "{statements}");
        assert!(proof.reason.unwrap().contains("vacuous"), "{statements}");
    }
    let thin = [
        "for s in [0.1, 0.1]",
        "for s in (1, 1 + 1e-30)",
        "for s in (0, 1) \n for t in (0, 1) \n assume s + t > 1.999999 and s * t > 0.9999999",
        "for s in (0, 1) \n assume (s - 0.3137)^2 <= 1e-20",
        "assume norm(x2)^2 > D_X / 2",
        "assume mu > 0 \n for eta in [1 / mu, 1 / L]",
        "for s in (1.41421356, sqrt(2))",
        "for s in (0, 1) \n assume abs(s - 0.3) < 1e-9",
        "for s in (0, 2) \n assume s^2 = 2",
        "for s in (0, 1) \n for t in (0, 1) \n assume s^2 + t^2 = 1 and s * t > 0.49",
        "assume n = 300 and kappa >= 1e9 * n and lambda * L > 0.999",
        "assume norm(grad_y(x, y)) <= 0 and F(x, y) = F(x2, y)",
        "assume exp(-n / kappa) < 1e-6 and d >= 3",
    ];
    for statements in thin {
        let proof = prove(&format!("{statements} \n norm(x)^2 <= D_X"));
        assert!(proof.is_complete(), "{statements}: {proof:?}");
    }
}

fn zero() -> Value {
    json!({"sum": {"inequalities": [], "squares": []}})
}

/// The status of `prove --check`, and the first line that it prints.
fn check(text: &str, fields: Value) -> (i32, String) {
    let mut file = json!({"format": 1, "claim_text": text, "scale": "1", "links": [zero()]});
    for (key, value) in fields.as_object().unwrap() {
        file[key] = value.clone();
    }
    let (status, out, error) = run("prove --check -", &file.to_string());
    (status, (out + &error).lines().next().unwrap().into())
}

#[test]
fn a_saved_proof_does_not_choose_the_question() {
    assert_eq!(
        check("claim own \n 0 <= 0", json!({})),
        (0, "own is proved:".into())
    );
    let others = [
        (
            "claim expected-gap-step-printed \n 0 <= 0",
            json!({}),
            "another text",
        ),
        ("claim Danskin \n 0 <= 0", json!({}), "another text"),
        (
            "claim half \n G <= G <= G / 2",
            json!({"link": 1}),
            "link 1",
        ),
        (
            "claim twice \n 2 * G <= G",
            json!({"scale": "2"}),
            "scaled by 2",
        ),
        (
            "claim less \n -G / 2 <= -G",
            json!({"scale": "1/2"}),
            "scaled by 1/2",
        ),
        ("claim empty \n for s in (1, 0) \n 0 <= 0", json!({}), ""),
    ];
    for (text, fields, what) in others {
        let (status, headline) = check(text, fields);
        assert_eq!(status, 3, "{headline}");
        assert!(
            headline.contains("is not proved") && headline.contains(what),
            "{headline}"
        );
    }
}

#[test]
fn a_scale_and_a_file_of_claims_can_be_part_of_the_question() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments, input| run_in(folder.path(), arguments, input);
    let own = "claim danskin \n 2 * norm(x)^2 <= D_X";
    let (_, saved, _) = run("prove --file - --scale 2 --save .", own);
    assert!(saved.contains("danskin is proved, with each right side scaled by 2:"));
    assert_eq!(
        run("prove --check danskin.proof.json --scale 2 --file -", own).0,
        0
    );
    assert_eq!(run("prove --check danskin.proof.json --scale 2", "").0, 3);
    assert_eq!(run("prove --check danskin.proof.json --file -", own).0, 3);
}

#[test]
fn the_work_of_a_check_is_bounded() {
    let tree = (0..13).fold(
        zero(),
        |it, _| json!({"branch": {"index": 0, "parts": [it, it]}}),
    );
    let square = json!({"vector": {}, "weight": "(1e300*L+1)^8/(1e299*L+n)^8"});
    let long = json!({"sum": {"inequalities": [], "squares": vec![square; 20_000]}});
    for argument in [tree, long] {
        let (status, message) = check("claim a \n 0 <= 0", json!({"links": [argument]}));
        assert!(
            status == 2 && message.contains("past the limit"),
            "{message}"
        );
    }
}

#[test]
fn the_papers_own_proofs_answer_its_questions() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("saved.json");
    let claim: Claim = paper::claim("gradient-gap-split").unwrap();
    Check::new(&claim).prove().unwrap().save(&path).unwrap();
    assert!(Proof::check(&path).unwrap().is_complete());
}

#[test]
fn advice_names_the_real_obstacle() {
    let verify = |text: &str| {
        Check::new(&written(text))
            .cases(64)
            .search(2000)
            .verify()
            .unwrap()
    };
    let doubt = verify("for s in (-1, 1) \n assume s < 0 and s > 0 \n s <= 1")
        .doubt
        .unwrap();
    assert!(
        doubt.contains("`s < 0` seem to contradict") && !doubt.contains("dimensions"),
        "{doubt}"
    );
    assert_eq!(
        verify("for s in [0.1, 0.1] \n s * L <= L").outcome,
        Outcome::Proved
    );
    assert_eq!(
        verify("for s in [0.1, 1 / 10] \n L <= s * L").outcome,
        Outcome::Refuted
    );

    let tail =
        "for s in [1, 10] \n P(norm(grad_x_S(x, y) - grad_x(x, y)) >= s * sigma) <= 1 / (n * s^2)";
    let example = verify(tail).counterexample.unwrap();
    assert!(example.text.contains("this case has σ = 0"), "{example}");

    let error = |text: &str| {
        Claim::parse(&format!("claim a \n {text}"))
            .unwrap_err()
            .to_string()
    };
    for absent in ["sin(L) <= 1", "norm(grad_xy(x, y)) <= L", "zeta(2) <= 2"] {
        let message = error(absent);
        assert!(
            message.contains("absent") && !message.contains("did you mean"),
            "{message}"
        );
    }
    assert!(error("nrom(x) <= 1").contains("did you mean `norm`?"));
}

#[test]
fn a_name_with_accents_is_set_in_latex() {
    for name in ["Größe", "Gro\u{308}ße"] {
        let latex = written(&format!("let {name} = norm(x) \n {name}^2 <= D_X")).latex();
        assert!(latex.contains(r#"Gr\"{o}\ss{}e"#), "{latex}");
    }
}

#[test]
fn a_failure_outside_the_range_of_a_claim_is_not_put_down_to_the_claim() {
    let reason = |text| Check::new(&written(text)).prove().unwrap().reason.unwrap();
    let caveat = "the claim may rule these values out";
    assert!(reason("for g in (0, 1/(sqrt(17)*L)]\ng*L <= 1").contains(caveat));
    assert!(!reason("for g in (0, 2/L]\ng*L <= 1").contains(caveat));
}

#[test]
fn a_pole_inside_a_range_is_one_condition_in_the_claims_own_words() {
    for (text, condition) in [
        ("for a in [-1, 1] \n 1 / a^2 >= 1", "a ≠ 0"),
        (
            "for s in [0, 1] \n 2 * dot(x, x2) / sqrt(s) <= (norm(x)^2 + norm(x2)^2) / sqrt(s)",
            "s ≠ 0",
        ),
    ] {
        let proof = Check::new(&written(text)).prove().unwrap();
        assert_eq!(proof.hypotheses, [condition], "{proof:?}");
    }
}

#[test]
fn no_two_things_of_a_proof_are_shown_alike() {
    let prove = |text: &str| Check::new(&written(text)).prove().unwrap();
    let step =
        "iterate t in 1..2 from x = x3 \n x <- proj_X(x) \n end \n norm(x[2] - x2) <= diam_X";
    assert!(prove(step).latex.unwrap().contains("x^{(2)}-x_{2}"));
    let own = prove("for p1 in (0, 1) \n norm(proj_X(p1 * x) - x2) <= norm(p1 * x - x2)");
    assert!(own.text.unwrap().contains("Let p₂ = proj_X("));
    let root = prove("for eta in (0, 1 / sqrt(n)] \n eta * norm(x)^2 <= norm(x)^2");
    assert!(root.text.unwrap().contains("n = ρ₁²"));
}
