//! Adversarial training of a classifier with one hidden unit, and the stability of an algorithm of
//! one's own on it.
//!
//! `cargo run --example adversarial_training`

#![allow(non_snake_case)]

use minimax_check::{
    Algorithm, Check, Claim, Error, Interval, Objective, Scalar, Set, Vector, View,
};

/// The model is h(u) = x₂·tanh(x₁u), and ξ is an input a with a soft label b. The adversary adds y
/// to the input, at the price 3y²/2, which makes the logistic loss strongly concave in y.
struct AdversarialTraining;

impl Objective for AdversarialTraining {
    fn name(&self) -> &str {
        "adversarial-training"
    }

    fn x_set(&self) -> Set {
        Set::between(&[-1.0; 2], &[1.0; 2])
    }

    fn y_set(&self) -> Set {
        Set::ball(&[0.0], 0.25)
    }

    fn xi_set(&self) -> Set {
        Set::between(&[-1.0; 2], &[1.0; 2])
    }

    /// The loss bends by at most 1/4 + 0.77 in y, which the price turns into the range 3 ± 1.02.
    /// The other two blocks are below 2.7.
    fn L(&self) -> f64 {
        4.02
    }

    fn mu(&self) -> f64 {
        1.98
    }

    /// ‖∇ₓf‖ ≤ 1.61 and |∇ᵧf| ≤ 1.75.
    fn G(&self) -> f64 {
        2.4
    }

    fn f<T: Scalar>(&self, x: &[T], y: &[T], xi: &[T]) -> T {
        let prediction = x[1] * (x[0] * (xi[0] + y[0])).tanh();
        (-xi[1] * prediction).softplus() - y[0].square() * 1.5
    }
}

/// Attacks each sample exactly, and then takes a gradient step on the model.
struct AttackThenDescend {
    step: Interval,
}

impl Algorithm for AttackThenDescend {
    fn run(&self, samples: &[&View], mut x: Vector, mut y: Vector) -> (Vector, Vector) {
        for f in samples {
            y = f.y_star(&x);
            x = f.project_x(&(&x - self.step * f.grad_x(&x, &y)));
        }
        (x, y)
    }
}

fn main() -> Result<(), Error> {
    let stable = Claim::new("attack-then-descend-is-stable", |given| {
        let (G, smoothness) = (
            given.constants().G,
            given.constants().L * (1.0 + given.kappa()),
        );
        let (step, T, n) = (
            given.between("step", 0.0, 1.0 / smoothness),
            given.draws("T"),
            given.sample_size("n"),
        );
        let runs = given.runs(
            AttackThenDescend { step },
            &given.x("x"),
            &given.y("y"),
            T,
            n,
        );

        runs.argument_stability(1)
            .at_most(2.0 * G / (n * smoothness) * ((1.0 + step * smoothness).pow(T) - 1.0))
    });
    let summary = Check::new(&stable)
        .objective(AdversarialTraining)
        .search(500)
        .verify()?;
    assert!(
        summary.declared_constants && summary.counterexample.is_none() && summary.doubt.is_none()
    );
    println!(
        "{} held on {} cases, with declared constants",
        stable.id(),
        summary.cases
    );
    println!(
        "the search reached {:.3} of the bound",
        summary.search_ratio.unwrap_or(f64::NAN)
    );
    Ok(())
}

#[test]
fn runs() {
    main().unwrap();
}
