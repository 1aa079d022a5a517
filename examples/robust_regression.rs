//! Distributionally robust regression: an adversary reweights three groups, and pays for leaving
//! equal weights.
//!
//! `cargo run --example robust_regression`

#![allow(non_snake_case)]

use minimax_check::{Check, Claim, Error, Objective, Scalar, Set, paper};

/// x is a slope and an intercept, y has the weights, and ξ holds one observation (a, b) from each
/// group. The loss ln(1 + r²)/2 of a residual r is robust to outliers, and not convex.
struct RobustRegression;

impl Objective for RobustRegression {
    fn name(&self) -> &str {
        "robust-regression"
    }

    fn x_set(&self) -> Set {
        Set::ball(&[0.0; 2], 1.0)
    }

    fn y_set(&self) -> Set {
        Set::simplex(3)
    }

    fn xi_set(&self) -> Set {
        Set::between(&[-1.0; 6], &[1.0; 6])
    }

    /// The loss bends by at most 1, and ‖(a, 1)‖² ≤ 2. The xy block is at most √(3/2).
    fn L(&self) -> f64 {
        2.0
    }

    fn mu(&self) -> f64 {
        0.5
    }

    /// ‖∇ₓf‖ ≤ 0.71, and each loss is at most 0.97, so ‖∇ᵧf‖ ≤ 0.97·√3 + 0.41.
    fn G(&self) -> f64 {
        2.25
    }

    fn f<T: Scalar>(&self, x: &[T], y: &[T], xi: &[T]) -> T {
        let group = |(&weight, observation): (&T, &[T])| {
            let residual = x[0] * observation[0] + x[1] - observation[1];
            weight * (residual.square() + 1.0).ln() / 2.0
                - (weight - 1.0 / 3.0).square() * self.mu() / 2.0
        };
        y.iter().zip(xi.chunks(2)).map(group).sum()
    }
}

fn main() -> Result<(), Error> {
    // A lemma of the paper holds here, as it must, and with room to spare.
    let lemma = paper::claim("maximizer-stability")?;
    let tightest = Check::new(&lemma)
        .objective(RobustRegression)
        .search(3000)
        .tighten()?;
    println!(
        "{} reaches {:.3} of its bound",
        lemma.id(),
        tightest.ratio.unwrap_or(f64::NAN)
    );
    assert!(tightest.ratio.is_some_and(|ratio| ratio <= 1.0));

    // The robust risk is not convex.
    let convex = Claim::new("robust-risk-is-convex", |given| {
        let (F, x, x2) = (given.population(), given.x("x"), given.x("x2"));
        F.grad_phi(&x)
            .dot(&(&x2 - &x))
            .at_most(F.phi(&x2) - F.phi(&x))
    });
    let summary = Check::new(&convex).objective(RobustRegression).verify()?;
    println!(
        "\n{} is refuted:\n{}",
        convex.id(),
        summary.counterexample.expect("the loss is not convex")
    );
    Ok(())
}

#[test]
fn runs() {
    main().unwrap();
}
