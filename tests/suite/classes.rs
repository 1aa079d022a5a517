//! Convex and unconstrained problems, and what can be computed on them, against closed forms.

use crate::written;
use minimax_check::{Atom, Case, Check, Claim, Interval, Outcome, Problem, Set, Shape, Verdict};

#[track_caller]
fn assert_is(value: Interval, expected: f64, what: &str) {
    let is_near = (value - expected).abs().hi() <= 1e-9 * (1.0 + expected.abs());
    assert!(is_near, "{what} is {value:?}, not {expected}");
}

fn value(case: &Case, statements: &str, expression: &str) -> Interval {
    let claim = written(&format!("{statements}\n{expression} <= 1e9"));
    Check::new(&claim).replay(case).unwrap().lhs
}

/// f = x²/2 + xy − y²/2 + ξx + y with ξ = 0 or 2, so F has the saddle point (−1, 0).
fn quadratic(x_set: Set, y_set: Set) -> Case {
    let atoms = [0.0, 2.0].map(|xi| Atom::new(1.0).xy([[1.0]]).x(&[xi]).y(&[1.0]));
    let problem = Problem::new(x_set, y_set, 1.0, atoms)
        .unwrap()
        .with_mu_x(1.0)
        .unwrap();
    let points = [("x", 1.0), ("y", 0.5), ("z.x", 0.5), ("z.y", -0.5)];
    let case = points.iter().fold(Case::new(problem), |case, (name, at)| {
        case.list(name, &[*at])
    });
    case.list("S", &[0.0, 0.0, 1.0, 0.0])
        .list("S2", &[0.0, 0.0, 1.0, 1.0])
}

#[test]
fn quantities_have_their_closed_forms() {
    let whole = quadratic(Set::whole(1), Set::whole(1));
    let values = [
        ("ell^2 + 10 * sigma + 100 * mu_x + 1000 * (d + d_Y)", 2112.0),
        ("dot(xstar(y), x)", -1.5),
        ("Psi(y)", -0.75),
        ("gap(z)", 2.5),
        ("dot(saddle, (x, y))", -1.0),
        ("dot(saddle_S, (x, y))", -0.625),
        ("Phi_min", -0.5),
        ("Phi_min_S", -0.0625),
        ("dot(V(z), (x, y))", 0.0),
        ("norm(V_S2(x, y))^2", 8.5),
        ("norm(proj(3 * z) - z / 2)^2", 3.125),
        ("Env(x) + 0 * lambda", 1.5),
    ];
    for (expression, expected) in values {
        assert_is(
            value(&whole, "let lambda = 1 / 2", expression),
            expected,
            expression,
        );
    }
    // On these sets both players are held back: the saddle point is (1/2, 1).
    let boxed = quadratic(Set::between(&[0.5], &[2.0]), Set::between(&[-1.0], &[1.0]));
    let values = [
        ("dot(saddle, (x, y))", 1.0),
        ("Phi_min", 1.625),
        ("Psi(y)", 1.25),
        ("diam_X + 10 * diam_Y", 21.5),
        ("norm(proj(-4 * z))^2", 1.25),
    ];
    for (expression, expected) in values {
        assert_is(value(&boxed, "", expression), expected, expression);
    }
    for (expression, expected) in [
        ("max(v in Y: F(x, v))", 3.0),
        ("min(v in X: max(w in Y: F(v, w)))", 1.625),
    ] {
        let claim = written(&format!("{expression} = {expected}"));
        let example = Check::new(&claim).replay(&boxed).unwrap();
        assert_eq!(example.verdict, Verdict::Tight, "{example}");
    }
}

#[test]
fn means_over_draws_have_their_closed_forms() {
    let case = quadratic(Set::whole(1), Set::whole(1)).number("n", 4.0);
    let steps = "iterate t in 1..3 from u = x, v = x, g = 0 * x
        draw i in S
        draw xi
        u <- u - grad_x_S(u, y; i) / 2
        v <- v - grad_x_S2(v, y; i) / 2
        g <- g + grad_x(x, y; xi) - grad_x(x, y)
      end";
    // Each step halves u − v, and adds 1 to it if it draws the sample that differs.
    let values = [
        ("E_A(norm(u[3] - v[3]))", 1.75 / 4.0),
        ("E(norm(u[3] - v[3]))", 1.75 / 8.0),
        (
            "worst(E_A(norm(u[3] - v[3])^2))",
            (1.75f64 / 4.0).powi(2) + 1.3125 * 3.0 / 16.0,
        ),
        ("E(norm(g[3])^2)", 3.0),
        ("P(norm(g[3]) >= 2)", 0.25),
        ("P(1/2 <= norm(u[1] - v[1]) <= 2)", 0.125),
        ("dot(E(u[1]), x)", -0.25),
        ("dot(E_A(u[1]), x)", 0.0),
        ("E(max(t in 1..3: norm(g[t])))", 1.75),
    ];
    for (expression, expected) in values {
        assert_is(value(&case, steps, expression), expected, expression);
    }
}

/// The likeliest words carry the mean where there are 3²⁰ in all.
#[test]
fn a_long_run_with_a_rare_draw_is_enclosed() {
    let with = |last: f64| [vec![0.0; 999], vec![last]].concat();
    let case = quadratic(Set::ball(&[0.0], 4.0), Set::ball(&[0.0], 1.0));
    let case = case.list("S", &with(0.0)).list("S2", &with(1.0));
    let steps = "iterate t in 1..20 from u = x, v = x
        draw i in S
        u <- proj_X(u - grad_x_S(u, y; i) / 2)
        v <- proj_X(v - grad_x_S2(v, y; i) / 2)
      end";
    let mean = value(&case, steps, "E_A(norm(u[20] - v[20]))");
    let expected = (2.0 - 0.5f64.powi(19)) / 1000.0;
    assert!(
        mean.lo() <= expected && expected <= mean.hi() && mean.hi() - mean.lo() < 1e-7,
        "{mean:?}"
    );
}

/// On f = xy a step multiplies ‖z‖² by 1 − η² + η⁴.
#[test]
fn twenty_steps_of_extragradient_are_narrow() {
    let rows = [[0.6, 0.8], [-0.8, 0.6]];
    let problem = Problem::new(Set::whole(2), Set::whole(2), 0.0, [Atom::new(1.0).xy(rows)]);
    let case = Case::new(problem.unwrap())
        .list("z.x", &[0.3, 0.1])
        .list("z.y", &[-0.7, 0.2]);
    let steps = "iterate t in 1..20 from u = z \n u <- u - 0.9 * V(u - 0.9 * V(u)) \n end";
    let last = value(&case, steps, "norm(u[20])^2");
    let expected = 0.63 * (1.0 - 0.81 + 0.6561f64).powi(20);
    assert!((last - expected).abs().hi() < 1e-5 * expected, "{last:?}");
}

#[test]
fn the_least_value_of_a_nonconvex_primal_is_that_of_a_fine_grid() {
    for (index, x_set) in [Set::ball(&[0.0], 6.0), Set::whole(1)]
        .into_iter()
        .enumerate()
    {
        let atom = Atom::new(1.0)
            .x(&[0.3])
            .coupling(2.0, Shape::Sin, &[3.0], 0.5, &[1.0], 0.5);
        let problem = Problem::new(x_set, Set::ball(&[0.0], 0.25), index as f64, [atom]);
        let case = Case::new(problem.unwrap().with_mu_x(0.5).unwrap());
        let phi = |x: f64| {
            let wave = 2.0 * (3.0 * x + 0.5).sin();
            let y = if index == 0 {
                0.25 * wave.signum()
            } else {
                wave.clamp(-0.25, 0.25)
            };
            x * x / 4.0 + 0.3 * x + wave * (y + 0.5) - index as f64 * y * y / 2.0
        };
        let least = (-60_000..60_000)
            .map(|k| phi(f64::from(k) / 1e4))
            .fold(f64::MAX, f64::min);
        let claim = written(&format!("Phi_min <= {least} - 1e-6"));
        let found = Check::new(&claim).replay(&case).unwrap().lhs;
        assert!(
            found.lo() <= least && least - 1e-6 <= found.hi(),
            "{found:?} {least}"
        );
        assert!(found.hi() - found.lo() < 1e-3, "{found:?}");
    }
}

/// Each is a definition, so it holds on every case of the class, and some case attains it.
#[test]
fn generated_problems_are_in_their_class_and_attain_its_constants() {
    let definitions = [
        "draw xi \n norm(V(z; xi) - V(z2; xi)) <= ell * norm(z - z2)",
        "draw xi \n E(norm(V(z; xi) - V(z))^2) <= sigma^2",
        "draw xi \n mu_x * norm(x - x2)^2 <= dot(grad_x(x, y; xi) - grad_x(x2, y; xi), x - x2)",
        "draw xi \n norm(grad_x(x, y; xi) - grad_x(x2, y; xi)) <= L * norm(x - x2)",
    ];
    for class in [
        "",
        "assume X unconstrained",
        "assume convex, Y unconstrained",
        "assume X and Y unconstrained",
    ] {
        for definition in definitions {
            let claim = written(&format!("{class}\n{definition}"));
            let summary = Check::new(&claim).cases(200).search(1500).verify().unwrap();
            let ratio = summary
                .max_ratio
                .unwrap()
                .max(summary.search_ratio.unwrap());
            let is_clean =
                summary.counterexample.is_none() && summary.skipped + summary.undecided == 0;
            assert!(
                is_clean && ratio > 0.99,
                "{class} {definition}: {summary:?}"
            );
        }
    }
}

#[test]
fn a_file_is_checked_against_the_class() {
    let case = |sets: &str, atom: &str| {
        let inputs = r#""inputs": {"x": [0, 0], "y": [0]}"#;
        let text = format!(
            r#"{{"format": 2, "problem": {{{sets}, "mu": 0, "atoms": [{atom}]}}, {inputs}}}"#
        );
        Case::parse(text.as_bytes())
    };
    let bounded =
        r#""x_set": {"whole": {"dim": 2}}, "y_set": {"ball": {"center": [0], "radius": 1}}"#;
    let whole = r#""x_set": {"whole": {"dim": 2}}, "y_set": {"whole": {"dim": 1}}"#;
    let coupling = |e: &str| {
        format!(
            r#"{{"weight": 1, "couplings": [{{"w": 1, "shape": "softplus", "u": [1, 1], "v": [1], "e": {e}}}]}}"#
        )
    };
    let xx = |corner: &str| format!(r#"{{"weight": 1, "xx": [[1, 1], [1, {corner}]]}}"#);
    let verdicts = [
        (bounded, xx("1"), "assume convex", Verdict::Violated),
        (
            bounded,
            xx("0.9999999999999999"),
            "assume convex",
            Verdict::Skipped,
        ),
        (bounded, coupling("1"), "assume convex", Verdict::Violated),
        (
            bounded,
            coupling("0.999"),
            "assume convex",
            Verdict::Skipped,
        ),
        (bounded, xx("2"), "assume mu_x > 0", Verdict::Skipped),
        (bounded, xx("2"), "assume Y unconstrained", Verdict::Skipped),
        (bounded, xx("2"), "let g = G", Verdict::Skipped),
        (bounded, xx("2"), "let p = Psi(y)", Verdict::Skipped),
        (whole, xx("2"), "let p = Phi(x)", Verdict::Skipped),
        (
            whole,
            xx("2") + "," + &xx("3"),
            "let s = sigma",
            Verdict::Skipped,
        ),
        (
            whole,
            xx("2"),
            "assume X and Y unconstrained",
            Verdict::Violated,
        ),
    ];
    for (sets, atom, statement, verdict) in verdicts {
        let case = case(sets, &atom).unwrap();
        let example = Check::new(&written(&format!("{statement}\n1 <= 0"))).replay(&case);
        assert_eq!(example.unwrap().verdict, verdict, "{atom} {statement}");
        assert_eq!(Case::parse(case.to_json().as_bytes()).unwrap(), case);
    }
    let error = case(whole, &coupling("1")).unwrap_err().to_string();
    assert!(
        error.contains("atoms[0]: no L holds on the whole space"),
        "{error}"
    );
}

#[test]
fn a_claim_in_rust_has_the_same_classes() {
    let claim = Claim::new("growth", |given| {
        given.unconstrained_x();
        let (F, x, y) = (given.population(), given.x("x"), given.y("y"));
        let (best_x, best_y) = F.saddle();
        let growth = given.mu_x() * x.dist(&best_x).square()
            + given.constants().mu * y.dist(&best_y).square();
        (growth / 2.0).at_most(F.gap(&x, &y))
    });
    let check = Check::new(&claim).cases(100).search(1000);
    let summary = check.verify().unwrap();
    assert_eq!((summary.outcome, summary.skipped), (Outcome::Held, 0));
    let example = check.scale(0.9).verify().unwrap().counterexample.unwrap();
    assert!(
        example.text.contains("X = ℝ") && example.case.to_json().contains("mu_x"),
        "{example}"
    );
}

#[test]
fn a_hypothesis_on_a_size_chooses_it() {
    let claim = written(
        "assume n = 300, d = 3, 9 < d_Y <= 10 \n E(norm(ystar_S(x) - ystar(x))^2) <= G^2 / (mu^2 * n)",
    );
    let summary = Check::new(&claim).cases(16).search(200).verify().unwrap();
    assert_eq!((summary.holds + summary.tight, summary.skipped), (16, 0));
    assert_eq!((summary.reached["n"], summary.reached["dim"]), (300, 10));
}

#[test]
fn a_case_has_the_inputs_of_its_shortest_run_too() {
    let run = "for T in 0..3 \n iterate t in 1..T from u = x \n draw xi \n \
               u <- proj_X(u - grad_x(u, y; xi) / L) \n end";
    let verify = |text: &str| {
        let check = Check::new(&written(text)).cases(32).search(200);
        check.verify().unwrap()
    };
    let summary = verify(&format!("{run} \n E(norm(u[T] - x)) <= diam_X"));
    assert!(summary.counterexample.is_none() && summary.cases == 32);
    assert!(!summary.reached.contains_key("n"));

    // Only at T = 0 is there an x3, and only there is the claim false.
    let summary = verify(&format!(
        "{run} \n E(norm(u[T] - x)) + sum(t in T..0: 3 * norm(x3 - x)) <= 2 * diam_X"
    ));
    assert!(summary.counterexample.unwrap().text.contains("T = 0"));
}
