use super::cases;
use minimax_check::{Atom, Check, Claim, Interval, Problem, Set, Verdict, paper};
use minimax_check_eval::case::{Case, Entry};
use minimax_check_eval::claim::*;
use minimax_check_solve::Settings;

#[test]
fn the_four_verdicts_follow_from_the_enclosures_alone() {
    let verdict =
        |lhs: Interval, rhs: Interval, accurate| lhs.at_most(rhs).links[0].verdict(accurate);
    let one = Interval::ONE;
    let wide = Interval::new(0.5, 1.5);
    assert_eq!(verdict(one, one, false), Verdict::Holds);
    assert_eq!(verdict(1f64.next_up().into(), one, true), Verdict::Violated);
    let narrow = Interval::around(1.0, 1e-12);
    assert_eq!(
        (verdict(narrow, one, true), verdict(narrow, one, false)),
        (Verdict::Tight, Verdict::Undecided)
    );
    assert_eq!(verdict(wide, one, true), Verdict::Undecided);
    for unknown in [Interval::UNDEFINED, Interval::new(0.0, f64::INFINITY)] {
        assert_eq!(
            (verdict(unknown, one, true), verdict(one, unknown, true)),
            (Verdict::Undecided, Verdict::Undecided)
        );
    }
    assert_eq!(one.at_most(Interval::new(0.0, 2.0)).links[0].ratio(), None);
}

#[test]
fn a_solver_cut_short_gives_undecided_and_never_violated() {
    for id in [
        "danskin",
        "prox-lipschitz",
        "regularization-gap-sharp",
        "maximizer-stability-sharp",
    ] {
        let claim = paper::claim(id).unwrap();
        let mut undecided = 0;
        for (case, steps) in cases(id, 300).zip([0, 1, 2].into_iter().cycle()) {
            let options = Options {
                solver: Box::leak(Box::new(Settings {
                    steps: Some(steps),
                    ..Settings::default()
                })),
                ..Options::default()
            };
            let verdict = claim.property().evaluate(&case, options).unwrap().verdict;
            assert_ne!(verdict, Verdict::Violated, "{}", case.to_json());
            undecided += usize::from(verdict == Verdict::Undecided);
        }
        assert!(undecided > 30, "{id}: {undecided}");
    }
}

/// The goal of a maximiser grows as 1/μ, and would pass the size of Y.
#[test]
fn an_enclosure_as_wide_as_its_set_is_never_tight() {
    let segment = Set::ball(&[0.0], 1.0);
    let problem = Problem::new(
        segment.clone(),
        segment,
        1e-18,
        [1.0, -1.0].map(|xi| Atom::new(1.0).y(&[xi])),
    )
    .unwrap();
    let case = Case::new(problem)
        .list("x", &[0.0])
        .list("S", &[0.0, 1.0])
        .list("S2", &[1.0, 1.0]);
    let example = Check::new(&paper::claim("maximizer-stability").unwrap())
        .scale(1e-30)
        .replay(&case)
        .unwrap();
    assert_eq!(example.verdict, Verdict::Undecided);
}

/// f, `min_L` and ν times a power of two, and λ divided by it.
fn rescaled(case: &Case, factor: f64) -> Case {
    let mut file = serde_json::to_value(case).unwrap();
    fn scale(value: &mut serde_json::Value, factor: f64, active: bool) {
        match value {
            serde_json::Value::Object(fields) => fields.iter_mut().for_each(|(name, value)| {
                scale(
                    value,
                    factor,
                    ["mu", "min_L", "xx", "xy", "x", "y", "w"].contains(&name.as_str()),
                );
            }),
            serde_json::Value::Array(items) => items
                .iter_mut()
                .for_each(|item| scale(item, factor, active)),
            number if active => *number = (number.as_f64().unwrap() * factor).into(),
            _ => {}
        }
    }
    scale(&mut file["problem"], factor, false);
    let mut case = Case::parse(file.to_string().as_bytes()).unwrap();
    for input in &mut case.inputs {
        match (input.name.as_str(), &mut input.entry) {
            ("nu", Entry::Number(nu)) => *nu *= factor,
            ("lambda", Entry::Number(lambda)) => *lambda /= factor,
            _ => {}
        }
    }
    case
}

#[test]
fn verdicts_do_not_depend_on_the_scale_of_f() {
    let [(_, pointwise), ..] = paper::parts();
    for (claim, scale) in pointwise
        .iter()
        .flat_map(|claim| [(claim, 1.0), (claim, 0.01)])
    {
        let evaluate = |case: &Case| {
            claim
                .property()
                .evaluate(
                    case,
                    Options {
                        scale,
                        ..Options::default()
                    },
                )
                .unwrap()
        };
        for case in cases(claim.id(), 60) {
            let case = evaluate(&case).with_values(&case);
            for factor in [2f64.powi(20), 2f64.powi(-20)] {
                assert_eq!(
                    evaluate(&rescaled(&case, factor)).verdict,
                    evaluate(&case).verdict,
                    "{} {}",
                    claim.id(),
                    case.to_json()
                );
            }
        }
    }
}

#[test]
fn a_bad_input_is_an_error_and_a_missed_hypothesis_a_skip() {
    let segment = Set::ball(&[0.0], 1.0);
    let problem = Problem::new(
        segment.clone(),
        segment,
        0.0,
        [Atom::new(1.0).xy([[1.0]]), Atom::new(1.0)],
    )
    .unwrap();
    let case = Case::new(problem)
        .list("x", &[0.5])
        .list("S", &[0.0, 0.0])
        .list("S2", &[0.0, 1.0])
        .number("lambda", 0.5)
        .number("nu", 0.25);
    let replay = |id: &str, case: Case| Check::new(&paper::claim(id).unwrap()).replay(&case);
    let faults = [
        (
            "regularization-gap",
            case.clone().number("lambda", 1.0),
            "`lambda` is 1.0, but it must be above 0 and below 1/L",
        ),
        (
            "regularization-gap",
            case.clone().number("nu", -1.0),
            "`nu` is -1.0",
        ),
        (
            "regularization-gap",
            case.clone().list("x", &[f64::NAN]),
            "`x` holds NaN",
        ),
        (
            "regularization-gap",
            case.clone().number("x", 0.5),
            "must be a list",
        ),
        ("prox-lipschitz", case.clone(), "`x2` is missing"),
        (
            "saddle-stability",
            case.clone().list("x", &[1.5]),
            "outside `x_set`",
        ),
        (
            "saddle-stability",
            case.clone().list("S", &[0.0, 2.0]),
            "`S` holds 2",
        ),
        (
            "saddle-stability",
            case.clone().list("S2", &[1.0, 1.0]),
            "in 2 samples",
        ),
        (
            "saddle-stability",
            case.clone().list("S2", &[1.0]),
            "`S2` has 1 samples",
        ),
    ];
    for (id, case, cause) in faults {
        let message = replay(id, case).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
    assert_eq!(
        replay("regularization-gap", case.clone().list("x", &[7.0]))
            .unwrap()
            .verdict,
        Verdict::Holds
    );
    assert_eq!(
        replay("regularization-gap", case.clone().number("nu", 2.0))
            .unwrap()
            .verdict,
        Verdict::Skipped
    );
    assert_eq!(
        replay("maximizer-stability", case).unwrap().verdict,
        Verdict::Skipped
    );
}

#[test]
fn a_claim_that_cannot_run_says_why() {
    let swapped = Claim::new("swapped", |given| {
        given.population().phi(&given.y("y")).at_most(1.0)
    });
    assert!(
        Check::new(&swapped)
            .budgets()
            .unwrap_err()
            .to_string()
            .contains("where one of X belongs")
    );
    let beyond = paper::claim("danskin").unwrap().link(2);
    assert!(
        Check::new(&beyond)
            .verify()
            .unwrap_err()
            .to_string()
            .contains("there is no link 2")
    );
    assert!(
        paper::claim("dansking")
            .unwrap_err()
            .to_string()
            .contains("did you mean `danskin`?")
    );
}

#[test]
fn an_id_cannot_steer_a_path() {
    let stem = |id: &str| Claim::new(id, |_| Interval::ZERO.at_most(1.0)).file_stem();
    assert_eq!(stem("lemma_3.1-sharp"), "lemma_3.1-sharp");
    for id in ["../up", "/root", "a\\b", "..", ""] {
        assert!(
            !stem(id).contains(['/', '\\']) && !stem(id).starts_with('.') && !stem(id).is_empty()
        );
    }
    assert_ne!(stem("a/b"), stem("a:b"));
}
