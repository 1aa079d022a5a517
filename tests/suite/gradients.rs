//! ∇Φ and ∇Φ^λ against central differences of Φ and Φ^λ. A remainder bound alone is blunt at large
//! κ.

use minimax_check::{Check, Claim, Given, Interval, Relation, Vector};

/// The central difference over a short piece of the segment from x to x2 agrees with the gradient
/// at its middle, up to how much the slope changes along that piece. That change is measured, and
/// does not grow with κ.
fn central(
    given: &Given,
    value: impl Fn(&Vector) -> Interval,
    gradient: impl Fn(&Vector) -> Vector,
) -> Relation {
    let x = given.x("x");
    let x2 = given.x("x2");
    let [before, middle, after] = [0.499, 0.5, 0.501].map(|t| x2.mix(t, &x));
    let step = &after - &before;
    let slope = |at: &Vector| gradient(at).dot(&step);
    let change = (slope(&after) - slope(&middle)).abs() + (slope(&before) - slope(&middle)).abs();
    (value(&after) - value(&before) - slope(&middle))
        .abs()
        .at_most(change + 1e-6 * slope(&middle).abs())
}

fn assert_agrees(claim: fn(&Given, f64) -> Relation) {
    let run = |factor: f64| {
        Check::new(&Claim::new("central", move |given| claim(given, factor)))
            .cases(1000)
            .search(0)
            .verify()
            .unwrap()
    };
    let right = run(1.0);
    assert!(
        right.violated == 0 && right.undecided <= 1 && right.holds > 500,
        "{right:?}"
    );
    assert!(run(1.02).violated > 300);
}

#[test]
fn the_gradient_of_phi_matches_central_differences() {
    assert_agrees(|given, factor| {
        let F = given.population();
        central(given, |x| F.phi(x), |x| factor * F.grad_phi(x))
    });
}

#[test]
fn the_gradient_of_the_envelope_matches_central_differences() {
    assert_agrees(|given, factor| {
        let F = given.population();
        let lambda = given.within(
            "lambda",
            0.1 / given.constants().L,
            0.99 / given.constants().L,
        );
        central(
            given,
            |x| F.envelope(lambda, x),
            |x| factor * F.grad_envelope(lambda, x),
        )
    });
}
