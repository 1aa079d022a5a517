//! One's own claim, on one's own objective, under both drivers.

#![cfg(test)]
#![allow(non_snake_case)]

use minimax_check::{Check, Claim, Objective, Scalar, Set};

/// f = y·sin(x + ξ) − y²/2
struct Wave;

impl Objective for Wave {
    fn name(&self) -> &str {
        "wave"
    }
    fn x_set(&self) -> Set {
        Set::between(&[-2.0], &[2.0])
    }
    fn y_set(&self) -> Set {
        Set::ball(&[0.0], 1.0)
    }
    fn xi_set(&self) -> Set {
        Set::ball(&[0.0], 1.0)
    }
    fn L(&self) -> f64 {
        1.0
    }
    fn mu(&self) -> f64 {
        1.0
    }
    fn G(&self) -> f64 {
        2.0
    }
    fn f<T: Scalar>(&self, x: &[T], y: &[T], xi: &[T]) -> T {
        y[0] * (x[0] + xi[0]).sin() - y[0].square() / 2.0
    }
}

fn value_gap() -> Claim {
    Claim::new("value-gap", |given| {
        let (F, x, y) = (given.population(), given.x("x"), given.y("y"));
        (F.phi(&x) - F.value(&x, &y))
            .at_most(F.grad_y(&x, &y).norm().square() / (2.0 * given.constants().mu))
    })
}

#[test]
fn holds_under_both_drivers() {
    let check = Check::new(&value_gap()).objective(Wave);
    assert!(check.proptest().declared_constants);
    assert!(check.quickcheck().cases > 0);
}

#[test]
fn is_refuted_with_a_smaller_constant() {
    assert!(
        Check::new(&value_gap())
            .objective(Wave)
            .scale(0.9)
            .verify()
            .unwrap()
            .counterexample
            .is_some()
    );
}
