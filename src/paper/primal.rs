//! Lemmas 2.1 and A.2: the primal function Φ and its Moreau envelope.

use crate::claim::{Claim, Given};
use crate::enclosure::Interval;

pub(super) fn claims() -> Vec<Claim> {
    vec![
        maximizer_lipschitz(),
        danskin(),
        primal_smooth(),
        primal_weakly_convex(),
        prox_lipschitz(),
        envelope_gradient(),
        envelope_smooth(),
    ]
}

/// Lemma A.2. Attained by f = Lxy − μy²/2 on a wide Y.
fn maximizer_lipschitz() -> Claim {
    Claim::new("maximizer-lipschitz", |given| {
        let F = given.population();
        let x = given.x("x");
        let x2 = given.x("x2");

        F.y_star(&x)
            .dist(&F.y_star(&x2))
            .at_most(given.kappa() * x.dist(&x2))
    })
    .describe("Lemma A.2", "‖y*(x) − y*(x2)‖ ≤ κ‖x − x2‖")
}

/// Lemma A.2: ∇ₓF(x, y*(x)) is the gradient of Φ, since it leaves a remainder of second order.
///
/// Attained by f = Lx²/2 + Lxy − μy²/2 on a wide Y.
fn danskin() -> Claim {
    Claim::new("danskin", |given| {
        let F = given.population();
        let x = given.x("x");
        let x2 = given.x("x2");
        let slope = F.grad_x(&x, &F.y_star(&x));

        let remainder = -F.phi(&x) + F.phi(&x2) - slope.dot(&(&x2 - &x));
        remainder
            .abs()
            .at_most(given.constants().L * (1.0 + given.kappa()) / 2.0 * x2.dist(&x).square())
    })
    .describe(
        "Lemma A.2",
        "|Φ(x2) − Φ(x) − ⟨∇ₓF(x,y*(x)), x2 − x⟩| ≤ (L(1+κ)/2)‖x2 − x‖²",
    )
}

/// Lemma 2.1. Attained as `danskin` is.
fn primal_smooth() -> Claim {
    Claim::new("primal-smooth", |given| {
        let F = given.population();
        let x = given.x("x");
        let x2 = given.x("x2");

        F.grad_phi(&x)
            .dist(&F.grad_phi(&x2))
            .at_most(given.constants().L * (1.0 + given.kappa()) * x.dist(&x2))
    })
    .describe("Lemma 2.1", "‖∇Φ(x) − ∇Φ(x2)‖ ≤ L(1+κ)‖x − x2‖")
}

/// Lemma 2.1. Attained by f = −Lx²/2.
fn primal_weakly_convex() -> Claim {
    Claim::new("primal-weakly-convex", |given| {
        let F = given.population();
        let x = given.x("x");
        let x2 = given.x("x2");
        let t = given.within("t", 0.0, 1.0);

        let bulge = F.phi(&x.mix(t, &x2)) - t * F.phi(&x) - (1.0 - t) * F.phi(&x2);
        bulge.at_most(given.constants().L / 2.0 * t * (1.0 - t) * x.dist(&x2).square())
    })
    .describe(
        "Lemma 2.1",
        "Φ(tx + (1−t)x2) − tΦ(x) − (1−t)Φ(x2) ≤ (L/2)t(1−t)‖x − x2‖², for t in [0, 1]",
    )
}

/// The constant that (37) cites, with no regulariser. Attained by f = −Lx²/2 on a wide X.
fn prox_lipschitz() -> Claim {
    Claim::new("prox-lipschitz", |given| {
        let F = given.population();
        let x = given.anywhere("x");
        let x2 = given.anywhere("x2");
        let lambda = given.lambda();

        F.prox(lambda, &x)
            .dist(&F.prox(lambda, &x2))
            .at_most(x.dist(&x2) / (1.0 - lambda * given.constants().L))
    })
    .describe("(37)", "‖prox(x) − prox(x2)‖ ≤ ‖x − x2‖/(1−λL)")
}

/// The smoothness of the envelope, for which the paper prints no constant.
fn M(given: &Given, lambda: Interval) -> Interval {
    let L = given.constants().L;
    (1.0 / lambda).max(L / (1.0 - lambda * L))
}

/// (21): (x − p)/λ is the gradient of Φ^λ, since it leaves a remainder of second order.
///
/// Attained where the prox stands still, and by f = −Lx²/2.
fn envelope_gradient() -> Claim {
    Claim::new("envelope-gradient", |given| {
        let F = given.population();
        let x = given.anywhere("x");
        let x2 = given.anywhere("x2");
        let lambda = given.lambda();
        let slope = (&x - F.prox(lambda, &x)) / lambda;

        let remainder = -F.envelope(lambda, &x) + F.envelope(lambda, &x2) - slope.dot(&(&x2 - &x));
        remainder.abs().at_most(M(given, lambda) / 2.0 * x2.dist(&x).square())
    })
    .describe("(21)", "|Φ^λ(x2) − Φ^λ(x) − ⟨(x − prox(x))/λ, x2 − x⟩| ≤ (M/2)‖x2 − x‖², where M = max(1/λ, L/(1−λL))")
}

/// Lemma 2.1. Attained as `envelope-gradient` is.
fn envelope_smooth() -> Claim {
    Claim::new("envelope-smooth", |given| {
        let F = given.population();
        let x = given.anywhere("x");
        let x2 = given.anywhere("x2");
        let lambda = given.lambda();

        F.grad_envelope(lambda, &x)
            .dist(&F.grad_envelope(lambda, &x2))
            .at_most(M(given, lambda) * x.dist(&x2))
    })
    .describe(
        "Lemma 2.1",
        "‖∇Φ^λ(x) − ∇Φ^λ(x2)‖ ≤ M‖x − x2‖, where M = max(1/λ, L/(1−λL))",
    )
}
