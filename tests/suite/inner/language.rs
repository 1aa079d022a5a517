use minimax_check::{Atom, Case, Check, Claim, Interval, Problem, Set, Verdict};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

/// f = xy + ξy − y²/4 with ξ = ±1/4 on [−1, 1]², so L = 1 and μ = 1/2.
fn case() -> Case {
    let segment = Set::ball(&[0.0], 1.0);
    let problem = Problem::new(
        segment.clone(),
        segment,
        0.5,
        [0.25, -0.25].map(|xi| Atom::new(1.0).xy([[1.0]]).y(&[xi])),
    );
    let case = Case::new(problem.unwrap())
        .list("x", &[0.125])
        .list("x2", &[1.0])
        .list("y", &[0.5])
        .list("S", &[0.0, 0.0]);
    case.list("S2", &[0.0, 1.0])
        .number("lambda", 0.5)
        .number("nu", 0.5)
        .number("t", 0.1)
}

fn replay(body: &str) -> minimax_check::Example {
    let claims =
        Claim::parse(&format!("claim a\n{body}")).unwrap_or_else(|error| panic!("{error}"));
    Check::new(&claims[0]).replay(&case()).unwrap()
}

#[test]
fn expressions_have_their_values() {
    let values = [
        ("1 + 2 * 3 ^ 2 - 4 / 8", 18.5),
        ("-2^2 + 2^-1 + 2^3^2", 508.5),
        (
            "min(3, max(1, 2), 5) + abs(-1) + sqrt(4) + exp(0) + log(1)",
            6.0,
        ),
        ("L + mu + kappa + D_X + D_Y + lambda + nu + n", 8.5),
        ("F(x, y) + F_S(x, y) + F_S2_nu(x, y)", 0.0625),
        ("dot(grad_x(x, y), x2) + dot(grad_y_nu(x, y), y)", 0.3125),
        ("Phi(x) + norm(ystar_S(x)) + norm(grad_Phi(x))", 1.015625),
        ("norm(prox(x)) + Env(x) + norm(grad_Env(x))", 0.1953125),
        ("norm(proj_X(3 * x2 - x / 2)) + norm(proj_Y(-y))", 1.5),
        ("E(norm(ystar_S(x) - ystar(x))^2)", 0.125),
        ("E(norm(ystar_S(x) - ystar_S2(x)))", 0.25),
        ("norm(E(ystar_S(x)))", 0.25),
        ("E((Phi_S(x) - E(Phi_S(x)))^2) * 1024", 3.0),
        ("norm(ystar_S(prox_S(x)))", 0.375),
        ("Φ^λ(x) + norm(∇Φ^λ(x))", 0.1328125),
        ("‖y‖²^0.5 + 2^3² + 4^3⁄2", 520.5),
        ("||mu| - |L|| + |||x|| - ||x2||| + |mu - |L||", 1.875),
        ("1e-300 * 1e300 + (1e17 + 5) - 1e17", 6.0),
        (
            "log(exp(1000) * 2 + exp(1000) * 2) - log(4) + log(exp(-1000)) + log(1 + exp(900))",
            900.0,
        ),
        ("log(E(exp(4000 * norm(ystar_S(x))))) + log(4)", 3000.0),
        (
            "log(E(exp(4000 * norm(ystar_S2(x) - ystar_S(x))))) + log(2)",
            2000.0,
        ),
    ];
    for (expression, value) in values {
        let lhs = replay(&format!("{expression} <= 1000")).lhs;
        assert!(
            lhs.lo() <= value && value <= lhs.hi() && lhs.radius() < 1e-9,
            "{expression}: {lhs:?}"
        );
    }
}

#[test]
fn a_literal_is_the_decimal_as_written() {
    assert_eq!(replay("0.1 + 0.2 <= 0.3").verdict, Verdict::Tight);
    assert_eq!(replay("0.25 <= 2.5e-1").verdict, Verdict::Holds);
    let verdicts = [
        ("0.5 <= (0.30000000000000001 - 0.3) * 1e17", Verdict::Holds),
        (
            "1 <= 100000000000000003 - 100000000000000001",
            Verdict::Holds,
        ),
        ("0.1 <= 0.09999999999999999999", Verdict::Violated),
        ("1e-400 <= 0", Verdict::Violated),
        ("0.30000000000000001 * mu <= 0.3 * mu", Verdict::Violated),
        ("(1e17 + L) - 1e17 <= 0", Verdict::Violated),
        ("L + 1e-30 <= L", Verdict::Violated),
        ("exp(1000 * L) <= exp(999 * L)", Verdict::Violated),
        ("assume 0.1 + 0.2 = 0.3\n1 <= 0", Verdict::Violated),
        (
            "assume 0.1 = 0.10000000000000000001\n1 <= 0",
            Verdict::Skipped,
        ),
        ("assume mu > 1e-400\n1 <= 0", Verdict::Violated),
        ("1 / (0.1 - 1/10) <= 1", Verdict::Undecided),
    ];
    for (text, verdict) in verdicts {
        assert_eq!(replay(text).verdict, verdict, "{text}");
    }
}

#[test]
fn a_line_that_starts_with_a_minus_is_read_as_it_is_laid_out() {
    let sides = [
        ("  assume mu > 0\n  -L\n    - mu <= 0", -1.5),
        ("  assume mu > 0\n  -L <= 0", -1.0),
        ("  let a = L\n    - mu\n  -a <= 0", -0.5),
        ("  let a = L\n  - mu\n    -a <= 0", -1.5),
        ("let v = x\n  - x2\n-norm(v) <= 0", -0.875),
        ("assume L\n  - mu >= 0\n-L <= 0", -1.0),
        ("-L\n- mu\n- mu <= 0", -2.0),
    ];
    let level = Claim::parse("claim a\nlet v = x\n- x2\n-norm(v) <= 0");
    assert!(
        level
            .unwrap_err()
            .to_string()
            .contains("Indent a line that carries on")
    );
    for (text, lhs) in sides {
        let example = replay(text);
        assert_eq!(
            (example.lhs, example.verdict),
            (lhs.into(), Verdict::Holds),
            "{text}"
        );
    }
}

#[test]
fn a_range_or_a_domain_counts_though_nothing_uses_it() {
    // The case has no input `u` or `x3`, as one that an earlier release saved for such a claim has
    // none.
    let verdicts = [
        ("for u in (1, L)\n1 <= 0", Verdict::Skipped),
        (
            "for u in (0, L)\nfor v in X\nlet a = Phi(x3)\n1 <= 0",
            Verdict::Violated,
        ),
        ("for t in (1/2, 1)\n1 <= 0", Verdict::Skipped),
        ("let a = Phi(x + x2)\n1 <= 0", Verdict::Skipped),
        ("let a = log(mu - L)\n1 <= 0", Verdict::Undecided),
        ("let a = log(mu - L)\n0 <= 1", Verdict::Holds),
    ];
    for (text, verdict) in verdicts {
        assert_eq!(replay(text).verdict, verdict, "{text}");
    }
    let verify = |body| {
        Check::new(&Claim::parse(&format!("claim a\n{body}")).unwrap()[0])
            .search(500)
            .verify()
            .unwrap()
    };
    for body in [
        "for t in (1, L)\nL >= 1",
        "let s = ystar(x)\nmu >= 4e-324",
        "let k = kappa\nmu >= 4e-324",
    ] {
        let summary = verify(body);
        assert!(
            summary.counterexample.is_none() && summary.holds > 100,
            "{summary:?}"
        );
    }
    assert!(
        verify("assume mu = 0\nlet k = kappa\n1 <= 0")
            .doubt
            .unwrap()
            .contains(":3:9")
    );
}

#[test]
fn a_wide_overlap_is_undecided_and_a_narrow_one_tight() {
    let drift = (0..30)
        .map(|k| format!("let v{} = 3 * v{k} - 2 * v{k}\n", k + 1))
        .collect::<String>();
    let verdicts = [
        ("sqrt(1e34 + 1e18) - 1e17 <= 0", Verdict::Undecided),
        ("abs((1e17 + L) - 1e17) <= 0", Verdict::Undecided),
        (
            &format!("let v0 = x / 3\n{drift}norm(v30) <= 0.001"),
            Verdict::Undecided,
        ),
        ("sqrt(2)^2 - 2 <= 0", Verdict::Tight),
        ("abs(L / 3 * 3 - L) <= 0", Verdict::Tight),
        (
            "norm(x - lambda * grad_Env(x) - prox(x)) <= 0",
            Verdict::Tight,
        ),
        ("abs(E(F_S(x, y)) - F(x, y)) <= 0", Verdict::Tight),
    ];
    for (text, verdict) in verdicts {
        assert_eq!(replay(text).verdict, verdict, "{text}");
    }
}

#[test]
fn text_as_people_type_it_means_the_same() {
    let plain = replay(
        "let d = norm(grad_Phi(x) - grad_Phi_nu(x2))\n d^2 - abs(dot(x, x2)) <= mu * kappa * lambda * sqrt(nu) - Phi(x)",
    );
    let typed = [
        "let d = ‖∇Φ(x) − ∇Φ_ν(x₂)‖\nd² − |⟨x, x2⟩| ≤ μ·κ·λ·√ν − Φ(x)",
        "\tlet d = ||grad_Phi(x) -\r\n grad_Phi_nu(x2)||  # a comment <= \r\n\r\n µ*kappa*lambda*nu**0.5\r\n - Phi(x)\r\n >= d**2\r\n - abs(dot(x,\r\nx2))",
        "let d = 0\n - norm(grad_Phi(x)\n - grad_Phi_nu(x2))\n-abs(dot(x, x2)) + d^2 <=\nmu × kappa\u{a0}* lambda * sqrt(nu) – Phi(x)",
    ];
    for text in typed {
        let example = replay(text);
        assert!(
            (example.lhs - plain.lhs).abs().hi() < 1e-12
                && (example.rhs - plain.rhs).abs().hi() < 1e-12,
            "{text}"
        );
    }
    let folder = tempfile::tempdir().unwrap();
    let text = "\u{feff}claim a\r\n μ ≤ L\r\n";
    std::fs::write(
        folder.path().join("a.txt"),
        text.encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect::<Vec<_>>(),
    )
    .unwrap();
    assert_eq!(
        Claim::read(folder.path().join("a.txt")).unwrap()[0].statement(),
        "μ ≤ L"
    );
}

#[test]
fn hypotheses_and_domains_skip_and_the_undefined_never_passes() {
    let verdicts = [
        ("assume mu = 0\n0 <= 1", Verdict::Skipped),
        ("assume mu > 0, n = 2 and kappa < 3\n0 <= 1", Verdict::Holds),
        ("assume kappa < 2\n0 <= 1", Verdict::Skipped),
        ("Phi(x + x2) <= 100", Verdict::Skipped),
        ("norm(prox(x + x2)) <= 100", Verdict::Holds),
        ("assume lambda = 2\nnorm(prox(x)) <= 100", Verdict::Skipped),
        ("for t in (1/2, 1]\nt <= 100", Verdict::Skipped),
        ("1 / (L - 1) <= 100", Verdict::Undecided),
        ("0 * sqrt(-L) <= 100", Verdict::Undecided),
        ("min(0, log(0)) <= 100", Verdict::Undecided),
        ("1 <= 2 <= 1.5", Verdict::Violated),
    ];
    for (text, verdict) in verdicts {
        assert_eq!(replay(text).verdict, verdict, "{text}");
    }
    assert_eq!(
        replay("sqrt(0.1 - 1/10) <= 1").lhs.lo(),
        Interval::ZERO.lo()
    );
}

#[test]
fn a_convex_combination_is_inside_its_set() {
    let skipped = |argument: &str| {
        let claims = Claim::parse(&format!(
            "claim a\nfor t in [0, 1]\nPhi({argument}) <= Phi(x) + G * 4 * sqrt(D_X)"
        ))
        .unwrap();
        Check::new(&claims[0])
            .cases(100)
            .search(0)
            .verify()
            .unwrap()
            .skipped
    };
    for argument in [
        "t * x + (1 - t) * x2",
        "x + t * (x2 - x)",
        "(x + x2 + prox(x)) / 3",
        "0.3 * x + x2 * 0.7",
    ] {
        assert_eq!(skipped(argument), 0, "{argument}");
    }
    for argument in ["x + t * (x - x2)", "t * x + t * x2"] {
        assert!(skipped(argument) > 10, "{argument}");
    }
}

#[test]
fn an_error_marks_its_place_and_says_what_to_do() {
    let deep = format!("{}1 <= 2", "(".repeat(5000));
    let long = (0..2000).map(|k| format!("{k} + ")).collect::<String>();
    let faults = [
        ("norm(prx(x)) <= 1", ":2:6", "did you mean `prox`?"),
        ("lamda <= 1", ":2:1", "did you mean `lambda`?"),
        ("lambdaL <= 1", ":2:1", "write `lambda * L`"),
        ("norm(x1) <= 1", ":2:6", "`x`, `x2` and `x3`"),
        ("mu <= L and 0 <= G", ":2:9", "a line of its own"),
        ("eta <= 1", ":2:1", "for eta in"),
        (
            "prox(x) <= 1",
            ":2:1",
            "a vector stands where a number belongs",
        ),
        (
            "F(y, x) <= 1",
            ":2:3",
            "a point of Y stands where one of X belongs",
        ),
        (
            "norm(x - y) <= 1",
            ":2:10",
            "a point of Y stands where one of X belongs",
        ),
        ("mu <= L 2", ":2:7", "`2 * L`"),
        ("norm(x <= 1", ":2:8", "`)` is missing"),
        ("Phi(x, y) <= 1", ":2:1", "takes one argument"),
        ("mu < L", ":2:4", "`<=` or `>=`"),
        ("mu <= L\nlet a = G", ":3:1", "above the relation"),
        ("F(x, y; xi) <= 1", ":2:9", "`draw xi`"),
        ("draw xi\nxi <= 1", ":3:1", "follows a `;`"),
        ("draw xi\nPhi(x; xi) <= 1", ":3:8", "`grad_y` take one"),
        ("for p in R\n0 <= 1", ":2:10", "`R^d`"),
        ("let L = 1\nmu <= L", ":2:5", "cannot be defined"),
        ("assume mu = 0\nkappa <= 1", ":3:1", "no case meets"),
        ("mu <= 1e999", ":2:7", "1e308"),
        (
            "mu <= L\nclaim ../b\nmu <= L",
            ":3:7",
            "cannot name a claim",
        ),
        ("mu <= L\nclaim A\nmu <= L", ":3:7", "already a claim"),
        ("let a = 1", ":1:1", "has no relation"),
        (&deep, ":2:", "limit of 64"),
        (&(long + "0 <= 1"), ":2:", "limit of 1000"),
        (
            "n^1/2 <= n",
            ":2:2",
            "`a^(1/2)` for the root, or `(a^1) / 2`",
        ),
        ("n^-1/4 <= n", ":2:2", "`a^(-1/4)`"),
        ("L² ³ <= 1", ":2:4", "`a^23` or `(a^2)^3`"),
        ("min(1,000, n) <= 1", ":2:5", "two ways"),
        (
            "for s in (-1, 2)\nfor t in (-1, 2)\nassume 0 < s, t < 1\ns * t <= 1",
            ":4:12",
            "two ways",
        ),
        (
            "assume mu > 0\n-G\n- L <= 0",
            ":3:1",
            "`-G`, or carry on as `assume mu > 0 -G`",
        ),
        ("let a = L\n- mu\n-a <= 0", ":3:1", "two ways"),
        ("0 <= L\n-mu <= 0", ":3:1", "`0 <= L -mu <= 0`"),
        ("||x - x2 <= 1", ":2:10", "`‖` is missing"),
        ("mu <= L(kappa)", ":2:7", "`2 * L`"),
    ];
    for (body, place, advice) in faults {
        let message = Claim::parse(&format!("claim a\n{body}"))
            .unwrap_err()
            .to_string();
        assert!(
            message.contains(place)
                && message.contains(advice)
                && message.contains('^')
                && message.len() < 1500,
            "{message}"
        );
    }
    let claims = Claim::parse("claim a\n  assume G >= 0\n  assume mu > 2 * L\n  mu <= L").unwrap();
    let doubt = Check::new(&claims[0])
        .search(50)
        .verify()
        .unwrap()
        .doubt
        .unwrap();
    assert!(
        doubt.contains("no case meets this hypothesis") && doubt.contains(":3:10"),
        "{doubt}"
    );
}

const WORDS: &[&str] = &[
    "claim b\n",
    "\nlet a = ",
    "\nfor t in ",
    "\nassume ",
    "a",
    "t",
    "x",
    "y",
    "n",
    "L",
    "mu",
    "2",
    "0.5",
    "inf",
    "(",
    ")",
    "(",
    ")",
    "[",
    "]",
    ",",
    "+",
    "-",
    "*",
    "/",
    "^",
    "<=",
    "<=",
    "=",
    "‖",
    "|",
    "²",
    "√",
    "\n",
    " ",
    "#",
    "E(",
    "norm(",
    "dot(",
    "Phi_S(",
    "prox_nu(",
    "ystar_S2(",
    "F(",
    "min(",
    "X",
    "\ndef g(a) = ",
    "g(",
    "\niterate t in 1..",
    " from u = ",
    "\nu <- ",
    "\nend\n",
    "\ndraw i in S\n",
    "\ndraw xi\n",
    "\nfind C\n",
    "\nfor T in 0..2\n",
    "C",
    "T",
    "u[",
    "z",
    ".x",
    "..",
    ":",
    ";",
    "i",
    "xi",
    "V(",
    "E_A(",
    "P(",
    "worst(",
    "sum(t in ",
    "max(v in Y: ",
    "y*",
    "E",
    "ηL",
    " unconstrained",
    "convex",
    ", where ",
    ", for ",
];

/// Whole claims, each with one place for a number. Splicing them reaches the graph and the case,
/// which single words seldom do.
const FRAMES: &[&str] = &[
    "@ <= @",
    "def g(a, b) = a * @ + b\ng(@, L) = @",
    "find C\n@ <= C * @",
    "for T in 0..2\niterate t in 1..T from u = (x, y), s = @\ndraw i in S\nu <- proj(u - V_S2(u; i) * @)\ns <- s + @\nend\nE_A(s[T] + norm(u[T])) <= @",
    "draw xi\nassume convex and @ > 0\nF(x, y; xi) * @ <= @",
];
const NUMBERS: &[&str] = &[
    "(@ + @)",
    "E(@)",
    "E_A(@)",
    "P(@ >= @)",
    "worst(@)",
    "sum(k in 1..2: k * @)",
    "mean(k in 0..1: @)",
    "min(v in X: Phi(v) * @)",
    "exp(@)",
    "2μ",
    "Phi_S(x)",
    "norm(ystar_S2(x))",
    "gap(x, y)",
    "Phi_min",
    "norm(E(V_S(x, y)))",
    "sigma",
    "ell",
    "t",
    "T",
    "C",
    "n",
    "F(x, y; xi)",
    "F_S(x, y; i)",
    "norm(u)",
    "g(L, 1)",
];

/// A number on the three datasets of two samples, whose mean ξ̄ is 1/4, 0 and −1/4. The case holds
/// the first.
type OnDatasets = [f64; 3];

/// Expressions with their values, from closed forms: at x = 1/8, y*_S = 2(x + ξ̄), Φ_S = (x + ξ̄)²,
/// and with λ = 1/2 the prox is (x − ξ̄)/2.
fn expression() -> impl Strategy<Value = (String, OnDatasets)> {
    let on = |value: fn(f64) -> f64| [0.25, 0.0, -0.25].map(value);
    let leaves = vec![
        ("norm(ystar_S(x))", on(|mean| (0.25 + 2.0 * mean).abs())),
        ("Phi_S(x)", on(|mean| (0.125 + mean).powi(2))),
        ("Env_S(x)", on(|mean| (0.125 + mean).powi(2) / 2.0)),
        ("norm(prox_S(x))", on(|mean| (0.125 - mean).abs() / 2.0)),
        (
            "norm(ystar_S(x) - E(ystar_S2(x)) / 2)",
            on(|mean| (0.125 + 2.0 * mean).abs()),
        ),
        ("Phi((x + 0 * x2 + x) / 2)", [1.0 / 64.0; 3]),
        ("n / kappa", [1.0; 3]),
    ];
    let leaf = prop::sample::select(leaves).prop_map(|(text, values)| (text.to_owned(), values));
    leaf.prop_recursive(3, 6, 2, |inner| {
        (0..6, inner.clone(), inner).prop_map(|(form, (a, left), (b, right))| {
            let each =
                |operation: fn(f64, f64) -> f64| [0, 1, 2].map(|k| operation(left[k], right[k]));
            match form {
                0 => (
                    format!("E({a})"),
                    [(left[0] + 2.0 * left[1] + left[2]) / 4.0; 3],
                ),
                1 => (format!("exp(-({a})) + {b}"), each(|a, b| (-a).exp() + b)),
                2 => (
                    format!("log(1 + ({a}) * ({b}))"),
                    each(|a, b| (a * b).ln_1p()),
                ),
                3 => (
                    format!("({a})^min({b}, 2)"),
                    each(|a, b| a.powf(b.min(2.0))),
                ),
                4 => (format!("({a}) / ({b})"), each(|a, b| a / b)),
                _ => (format!("max({a}, {b})"), each(f64::max)),
            }
        })
    })
}

proptest! {
    #![proptest_config(Config { cases: 1500, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn no_text_makes_the_parser_panic(words in prop::collection::vec(prop::sample::select(WORDS), 0..14), noise in "\\PC{0,12}|(?s:.){0,6}") {
        for text in [format!("claim a\n{}", words.concat()), format!("claim a\nL{noise}<= 1"), noise] {
            prop_assert!(Claim::parse(&text).map_or_else(|error| !error.to_string().is_empty(), |claims| !claims.is_empty()));
        }
    }

    #[test]
fn no_claim_that_is_read_panics_on_a_case_or_reads_back_as_another(frame in prop::sample::select(FRAMES), parts in prop::collection::vec(prop::sample::select(NUMBERS), 0..7)) {
    let body = parts.iter().fold(frame.to_owned(), |text, part| text.replacen('@', part, 1)).replace('@', "L");
    if let Ok(claims) = Claim::parse(&format!("claim a\n{body}")) {
        let again = Claim::parse(&format!("claim a\n{}", claims[0].reading())).unwrap();
        let case = case().number("T", 2.0).number("C", 1.0);
        let options = minimax_check_eval::claim::Options { effort: Some(0), ..Default::default() };
        let [one, other] = [&claims[0], &again[0]].map(|it| format!("{:?}", it.property().evaluate(&case, options).map(|it| it.verdict)));
        prop_assert_eq!(one, other);
        minimax_check_eval::interpret::details(claims[0].property().written().unwrap(), &case, 1, None);
    }
}

#[test] fn nested_expectations_have_their_closed_forms((side, values) in expression()) {
        let lhs = replay(&format!("{side} <= 0")).lhs;
        prop_assert!((lhs - values[0]).abs().hi() <= 1e-6 * values[0], "{side} is {}, not {lhs:?}", values[0]);
    }
}
