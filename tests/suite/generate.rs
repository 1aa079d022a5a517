//! The public generators, in tests that have no `Claim` of their own.

use crate::written;
use minimax_check::generate::{self, Cases, Class, Domain, Generated};
use minimax_check::{Case, Problem, Verdict};
use proptest::prelude::{Strategy, TestCaseError};
use proptest::test_runner::{Config, RngSeed, TestError, TestRunner};
use quickcheck::{Arbitrary, Gen};
use std::collections::BTreeSet;

fn shrunk<S: Strategy>(strategy: S, seed: u64, fails: impl Fn(&S::Value) -> bool) -> S::Value {
    let config = Config {
        rng_seed: RngSeed::Fixed(seed),
        failure_persistence: None,
        ..Config::default()
    };
    let outcome = TestRunner::new(config).run(&strategy, |value| match fails(&value) {
        true => Err(TestCaseError::fail("fails")),
        false => Ok(()),
    });
    match outcome {
        Err(TestError::Fail(_, value)) => value,
        other => panic!("{other:?}"),
    }
}

fn is_expansive(case: &Case) -> bool {
    let verdict = case.with(|given| {
        let (F, x, x2) = (given.population(), given.x("x"), given.x("x2"));
        let moved = F.y_star(&x).dist(&F.y_star(&x2));
        given.verdict(moved.at_most(x.dist(&x2)))
    });
    verdict.unwrap() == Verdict::Violated
}

fn assert_small(case: &Case) {
    let problem = case.problem();
    let sizes = [problem.x_set().dim(), problem.y_set().dim()];
    assert!(sizes[0] == 1 && sizes[1] <= 2, "{case:?}");
    assert_eq!(problem.atoms().len(), 1, "{case:?}");
    assert!(is_expansive(case), "{case:?}");
    let text = case.to_json();
    let mut numerals = text.split(|it: char| !it.is_ascii_digit() && it != '.');
    assert!(numerals.all(|it| it.len() <= 12), "{case:?}");
    assert_eq!(Case::parse(format!("{case:?}").as_bytes()).unwrap(), *case);
}

#[test]
fn problems_are_in_their_class_and_follow_their_seed() {
    let any = Class::default();
    type Test = fn(&Problem) -> bool;
    let classes: [(Class, Test); 6] = [
        (any.strongly_concave(), |it| it.mu() > 0.0),
        (any.merely_concave(), |it| it.mu() == 0.0),
        (any.convex(), Problem::is_convex),
        (any.strongly_convex(), |it| {
            it.is_convex() && it.mu_x() > 0.0
        }),
        (any.unconstrained_x(), |it| it.x_set().is_whole()),
        (any.strongly_concave().unconstrained_y(), |it| {
            it.y_set().is_whole() && it.mu() > 0.0
        }),
    ];
    for (class, is_in) in classes {
        let mut seen = BTreeSet::new();
        for seed in 0..32 {
            let problem = generate::problems(class).seeded(seed).unwrap();
            assert!(is_in(&problem), "{class:?}: {problem:?}");
            assert_eq!(problem, generate::problems(class).seeded(seed).unwrap());
            assert!(is_in(
                generate::cases(class).seeded(seed).unwrap().problem()
            ));
            seen.insert(format!("{problem:?}"));
        }
        assert!(seen.len() > 28);
        assert!(is_in(&shrunk(generate::problems(class), 0, |_| true)));
    }
}

#[test]
fn the_default_class_has_both_kinds_of_concavity() {
    let problems = generate::problems(Class::default());
    let kinds = (0..32).map(|seed| problems.seeded(seed).unwrap().mu() > 0.0);
    assert_eq!(kinds.collect::<BTreeSet<_>>().len(), 2);
}

#[test]
fn an_empty_class_is_an_error() {
    let empty = Class::default().strongly_concave().merely_concave();
    assert!(generate::problems(empty).seeded(0).is_err());
}

#[test]
fn the_cases_of_a_claim_meet_its_hypotheses() {
    let claim = written("for t in (0, 1)\nassume norm(x) <= norm(x2)\nt * norm(x) <= norm(x2)");
    for seed in 0..32 {
        let case = generate::cases_of(&claim).seeded(seed).unwrap();
        assert!(case.has("t"));
        let norms = case.with(|given| ["x", "x2"].map(|name| given.x(name).norm()));
        let [first, second] = norms.unwrap();
        assert!(first.lo() <= second.hi());
    }
}

#[test]
fn a_narrow_hypothesis_is_met_too() {
    let claim = written("assume 100 < kappa < 101\nmu <= L");
    for seed in 0..8 {
        let case = generate::cases_of(&claim).seeded(seed).unwrap();
        let kappa = case.with(|given| given.kappa()).unwrap();
        assert!(100.0 < kappa.lo() && kappa.hi() < 101.0);
    }
}

#[test]
fn proptest_shrinks_a_failure_of_any_test() {
    for seed in 0..4 {
        assert_small(&shrunk(StronglyConcave::cases(), seed, is_expansive));
    }
}

#[test]
fn a_strategy_beside_it_is_shrunk_too() {
    let both = (StronglyConcave::cases(), 0..1000);
    let (case, number) = shrunk(both, 0, |(_, number)| *number >= 10);
    assert_eq!((case.problem().x_set().dim(), number), (1, 10));
}

#[derive(Clone)]
struct StronglyConcave;

impl Domain for StronglyConcave {
    fn cases() -> Cases {
        generate::cases(Class::default().strongly_concave())
    }
}

#[test]
fn quickcheck_shrinks_a_failure_of_any_test() {
    let mut generator = Gen::from_size_and_seed(100, 0);
    let fails = |drawn: &Generated<StronglyConcave>| is_expansive(&drawn.case());
    let first = (0..256)
        .map(|_| Generated::arbitrary(&mut generator))
        .find(fails);
    let steps = std::iter::successors(first, |drawn| drawn.shrink().find(fails));
    assert_small(&steps.last().unwrap().case());
}
