//! An ordinary proptest on generated cases. Run it with `cargo test --example own_property`.

#![cfg(test)]
use minimax_check::Verdict;
use minimax_check::generate::{self, Class};
use proptest::test_runner::{Config, RngSeed};

proptest::proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(0), ..Config::default() })]
    #[test]
    fn the_maximizer_is_lipschitz(case in generate::cases(Class::default().strongly_concave())) {
        let verdict = case.with(|given| {
            let (f, x, x2) = (given.population(), given.x("x"), given.x("x2"));
            let kappa = given.constants().L / given.constants().mu;
            given.verdict(f.y_star(&x).dist(&f.y_star(&x2)).at_most(kappa * x.dist(&x2)))
        })?;
        proptest::prop_assume!(verdict != Verdict::Undecided);
        proptest::prop_assert_ne!(verdict, Verdict::Violated);
    }
}
