//! What people paste, what the program prints, and the names that a claim keeps for itself.

use crate::written;
use minimax_check::{Atom, Case, Check, Claim, Problem, Set, Verdict, paper};

/// f = xy + ξy − y²/4 + x²/2 with ξ = ±1/4 on [−1, 1]².
fn case() -> Case {
    let segment = Set::ball(&[0.0], 1.0);
    let atoms = [0.25, -0.25].map(|xi| Atom::new(1.0).xy([[1.0]]).y(&[xi]));
    let problem = Problem::new(segment.clone(), segment, 0.5, atoms).unwrap();
    let points = [
        ("x", 0.125),
        ("x2", 0.75),
        ("y", 0.5),
        ("z", 0.25),
        ("z2", -0.5),
    ];
    let case = Case::new(problem.with_mu_x(1.0).unwrap());
    let case = points
        .iter()
        .fold(case, |case, (name, at)| case.list(name, &[*at]));
    let case = case.list("S", &[0.0, 0.0]).list("S2", &[0.0, 1.0]);
    case.number("lambda", 0.5)
        .number("nu", 0.25)
        .number("d", 0.375)
        .number("ℓ", 0.625)
}

fn lhs(body: &str) -> f64 {
    let example = Check::new(&written(&format!("{body} <= 1e9"))).replay(&case());
    example.unwrap().lhs.mid()
}

#[test]
fn a_pasted_formula_means_what_its_typed_form_does() {
    let pairs = [
        ("2G/(nμ)", "2 * G / (n * mu)"),
        ("κ‖x − x2‖", "kappa * norm(x - x2)"),
        ("2 L ||x|| ||x2||", "2 * L * norm(x) * norm(x2)"),
        (
            "λνD_Y/(4(1 − λL))",
            "lambda * nu * D_Y / (4 * (1 - lambda * L))",
        ),
        ("λκ² + L(1 + κ)²", "lambda * kappa^2 + L * (1 + kappa)^2"),
        ("2√(1 + κ²)G/√n", "2 * sqrt(1 + kappa^2) * G / sqrt(n)"),
        (
            "‖y*(x) − 2y*_S,ν(x2) + y^*(x2)‖",
            "norm(ystar(x) - 2 * ystar_S_nu(x2) + ystar(x2))",
        ),
        (
            "‖x*(y)‖ + ‖x*(1 - mu)‖ + ‖y*(3)^2‖",
            "norm(xstar(y)) + norm(x) / 2 + 9 * norm(y)",
        ),
        (
            "‖x − λ∇ₓF(x,y)‖ + ‖∇_y F_S(x, y)‖",
            "norm(x - lambda * grad_x(x, y)) + norm(grad_y_S(x, y))",
        ),
        (
            "nE‖y*_S(x) − y*(x)‖²",
            "n * E(norm(ystar_S(x) - ystar(x))^2)",
        ),
        (
            "EΦ_S(x) − Ψ(y) + Φ_min + ℓ + σ + μₓ + ‖μx‖",
            "E(Phi_S(x)) - Psi(y) + Phi_min + ell + sigma + mu_x + mu * norm(x)",
        ),
        (
            "‖∇Φ_S^λ(x)‖ |μ − 1| ⟨x, x2⟩",
            "norm(grad_Env_S(x)) * abs(mu - 1) * dot(x, x2)",
        ),
        ("Σ(t ∈ 1…3: tμ)", "6 * mu"),
    ];
    for (pasted, typed) in pairs {
        assert!((lhs(pasted) - lhs(typed)).abs() < 1e-12, "{pasted}");
    }
}

#[test]
fn every_claim_reads_back_from_how_it_is_printed() {
    let files = [
        include_str!("../../examples/lemmas.txt"),
        include_str!("../../examples/facts.txt"),
    ];
    let examples = files
        .into_iter()
        .flat_map(|text| Claim::parse(text).unwrap());
    let is_text = |claim: &Claim| {
        !Check::new(claim)
            .watch(|_| false)
            .prove()
            .unwrap()
            .reason
            .is_some_and(|it| it.contains("Rust"))
    };
    let mut count = 0;
    for claim in paper::claims().into_iter().filter(is_text).chain(examples) {
        let again = written(&claim.reading());
        assert_eq!(again.reading(), claim.reading());
        // The clause `near` only guides the generator, so it is not printed.
        let best = |budget| Check::new(&claim).search(budget).tighten().unwrap().best;
        let best = [12, 100].into_iter().find_map(best).unwrap();
        let [one, other] = [&claim, &again].map(|it| {
            Check::new(&it.clone().link(best.link))
                .replay(&best.case)
                .unwrap()
        });
        let meet = |a: minimax_check::Interval, b: minimax_check::Interval| {
            a.lo() <= b.hi() && b.lo() <= a.hi()
        };
        assert!(
            meet(one.lhs, other.lhs) && meet(one.rhs, other.rhs),
            "{one}\n{other}"
        );
        count += 1;
    }
    assert!(count > 85, "{count}");
}

#[test]
fn a_new_word_yields_to_a_name_of_the_claim() {
    let words = "d z z2 gap end ell sigma V P sum mean sup worst saddle Psi xstar proj find def iterate draw from \
                 convex unconstrained mu_x d_Y diam_X Phi_min E_A f ℓ Ψ LG";
    for word in words.split_whitespace() {
        assert_eq!(
            lhs(&format!("let {word} = 3\n{word}\n  - 1")),
            2.0,
            "{word}"
        );
        assert_eq!(
            lhs(&format!(
                "let {word} = 3\nassume {word} > 2 and L<-1 + {word}\n{word} * 2"
            )),
            6.0,
            "{word}"
        );
    }
    assert_eq!(
        lhs(
            "for d in (0, 1)\nfor ℓ in (0, 1)\nfor z2 in Y\nfor z in X\nd + ℓ + norm(z2) + norm(z)"
        ),
        1.75
    );
    assert_eq!(lhs("let y = 2\n8 / y*(4) + y*(3)"), 22.0);
}

#[test]
fn what_cannot_be_read_says_what_exists() {
    let doubling: String = (0..40)
        .map(|k| format!("def f{}(a) = f{k}(a) + f{k}(a)\n", k + 1))
        .collect();
    let chain: String = (0..150)
        .map(|k| format!("def f{}(a) = 1 + f{k}(a)\n", k + 1))
        .collect();
    let run =
        |steps: &str, line: &str| format!("iterate t in 1..{steps} from u = x\n{line}\nend\n");
    let faults = [
        ("G/nμ <= 1".into(), "`a/(b*c)` or `(a/b)*c`"),
        ("1/2L <= 1".into(), "two ways"),
        ("mu/2‖y‖² <= 1".into(), "two ways"),
        ("1/L(1 + κ) <= 1".into(), "two ways"),
        ("√2L <= 1".into(), "`√(a*b)` or `√a * b`"),
        ("L^2G <= 1".into(), "two ways"),
        ("E‖x‖‖x2‖ <= 1".into(), "two ways"),
        (
            "for eta in (0, 1)\neta(n) <= 1".into(),
            "an operator is missing",
        ),
        ("L 2 <= 1".into(), "an operator is missing"),
        ("norm(dx) <= 1".into(), "unknown name `dx`"),
        ("sup(F(x, y)) <= 1".into(), "max(v in X: …)"),
        ("sup_y(F(x, y)) <= 1".into(), "`Phi(x)`"),
        ("min_x(F(x, y)) <= 1".into(), "`Psi(y)`"),
        (
            "assume strongly monotone\n0 <= 1".into(),
            "at the points that matter",
        ),
        ("assume strongly convex\n0 <= 1".into(), "`mu_x > 0`"),
        ("assume X unconstrained\nG <= 1".into(), "there is no G"),
        (
            "assume Y unconstrained\ndiam_Y <= D_X".into(),
            "there is no diam_Y",
        ),
        (
            "assume X unconstrained\nmax(v in X: Phi(v)) <= 1".into(),
            "no certified extremum",
        ),
        (
            "assume mu = 0, Y unconstrained\nPhi(x) <= 1".into(),
            "needs mu > 0",
        ),
        (
            "assume mu_x = 0\nnorm(saddle) <= 1".into(),
            "needs mu_x > 0",
        ),
        ("let gap = 1\ngap(z) <= 1".into(), "a name of this claim"),
        ("draw xi\nF_S(x, y; xi) <= 1".into(), "`draw i in S`"),
        ("norm(z - x) <= 1".into(), "a pair belongs here"),
        (run("3", "u <- 2 * u") + "norm(u) <= 1", "as in `u[T]`"),
        (run("3", "u <- 2 * u") + "norm(u[4]) <= 1", "from 0 to 3"),
        (
            run("n", "u <- 2 * u") + "0 <= 1",
            "a whole number belongs here",
        ),
        (run("3", "v <- u") + "0 <= 1", "`v` is not iterated"),
        (
            "iterate t in 0..3 from u = x\nend\n0 <= 1".into(),
            "steps count from 1",
        ),
        (
            "iterate t in 1..3 from u = x\nu <- u".into(),
            "never closed",
        ),
        (
            "for T in 1..1000000\n".to_owned() + &run("T", "u <- 2 * u") + "0 <= 1",
            "limit of 1000 steps",
        ),
        (run("200", "draw xi") + "0 <= 1", "limit of 128 draws"),
        ("sum(t in 1..1000000: L) <= 1".into(), "the limit of"),
        (
            format!("def f0(a) = a\n{doubling}f40(L) <= 1"),
            "limit of 250000 parts",
        ),
        (
            format!("def f0(a) = a\n{chain}f150(L) <= 1"),
            "limit of 200 levels",
        ),
        ("def f(a) = f(a)\nf(L) <= 1".into(), "its own definition"),
        ("find C\nC^2 <= L".into(), "does not enter linearly"),
        ("find C\nmu <= C * L <= G".into(), "a second link"),
        ("find C\nassume C > 0\nmu <= C".into(), "in a hypothesis"),
    ];
    for (body, advice) in faults {
        let message = Claim::parse(&format!("claim a\n{body}"))
            .unwrap_err()
            .to_string();
        assert!(
            message.contains(advice) && !message.contains("`exp`"),
            "{message}"
        );
    }
}

#[test]
fn a_saved_case_brings_the_functions_of_its_file() {
    let text = "def twice(a) = 2 * half(4 * a)\nclaim a\n  twice(mu) <= L\ndef half(a) = a / 2\ndef unused(a) = a";
    let example = Check::new(&Claim::parse(text).unwrap()[0])
        .replay(&case())
        .unwrap();
    let saved = example.case.claim_text().unwrap();
    let again = Check::new(&Claim::parse(saved).unwrap()[0])
        .replay(&example.case)
        .unwrap();
    assert_eq!((again.verdict, again.lhs.lo()), (Verdict::Violated, 2.0));
    assert!(!saved.contains("unused"));
}

#[test]
fn a_counterexample_shows_its_hypotheses_its_names_and_its_iterates() {
    let claim = written(
        "assume norm(x) <= 1 \n let eta = 1 / (2 * L) \n iterate t in 1..2 from u = x
         let g = grad_x(u, y) \n u <- u - eta * g \n end \n norm(u[2]) <= 0",
    );
    let example = Check::new(&claim).replay(&case()).unwrap();
    let lines = [
        "‖x‖ ≤ 1 is met: 1/8 ≤ 1",
        "η = 1/2",
        "t  u       g",
        "0  1/8",
        "1  −3/16   5/8",
        "2  −11/32  5/16",
    ];
    assert!(example.text.contains(&lines.join("\n")), "{example}");
    assert!(
        example.latex.contains(r"\begin{array}{r|ll}"),
        "{}",
        example.latex
    );
}

#[test]
fn a_counterexample_says_if_it_rests_on_the_blockwise_constant_or_on_a_boundary() {
    let text = |body: &str| {
        Check::new(&written(body))
            .verify()
            .unwrap()
            .counterexample
            .unwrap()
            .text
    };
    let blockwise = text("assume X and Y unconstrained \n norm(V(z) - V(z2)) <= L * norm(z - z2)");
    assert!(
        blockwise.contains("With `ell`") && !blockwise.contains("boundary"),
        "{blockwise}"
    );
    let boundary =
        text("assume X unconstrained \n norm(grad_y(x, ystar(x))) <= L * norm(y - ystar(x))");
    assert!(boundary.contains("`assume Y unconstrained`"), "{boundary}");
}

#[test]
fn find_gives_the_sharp_constant_and_a_case_that_refutes_the_rest() {
    let claims = [
        (
            "‖prox(x) − prox_ν(x)‖² ≤ C·λνD_Y/(1 − λL)",
            "least",
            0.25,
            0.999,
            40_000,
        ),
        (
            "assume X unconstrained \n let g = ∇ₓF(x, y) \n F(x − g/L, y) ≤ F(x, y) − C‖g‖²/L",
            "greatest",
            0.5,
            1.001,
            4000,
        ),
    ];
    for (body, side, sharp, beyond, budget) in claims {
        let check = Check::new(&written(&format!("find C\n{body}"))).search(budget);
        let tightest = check.tighten().unwrap();
        let found = tightest.find.unwrap();
        assert!(
            found.side == side && (found.value / sharp - 1.0f64).abs() < 0.01,
            "{found:?}"
        );
        let fixed = written(&format!("let C = {}\n{body}", beyond * found.value));
        let example = Check::new(&fixed)
            .replay(&tightest.best.unwrap().case)
            .unwrap();
        assert_eq!(example.verdict, Verdict::Violated);
        assert!(
            check
                .verify()
                .unwrap_err()
                .to_string()
                .contains("`tighten`")
        );
    }
    let warnings = |body: &str| {
        Check::new(&written(body))
            .search(4000)
            .tighten()
            .unwrap()
            .warnings
    };
    assert!(
        warnings("Env(x) <= Phi(x) - lambda * (1 - lambda * L) / 4 * norm(grad_Env(x))^2")[0]
            .contains("`find C`")
    );
    assert!(warnings("norm(grad_x(x, y)) <= G").is_empty());
}
