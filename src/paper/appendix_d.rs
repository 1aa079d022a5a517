//! Appendix D: the maximiser on a dataset, and Theorem 4.1.

use super::gaps::gradient_gap;
use crate::claim::{Claim, Given};
use crate::enclosure::{Interval, Vector};
use crate::expect::{Runs, Sgda};
use crate::minimax::View;
use crate::objective::Constants;

pub(super) fn lemmas() -> Vec<Claim> {
    vec![
        maximizer_concentration(),
        maximizer_stability(),
        maximizer_stability_sharp(),
    ]
}

pub(super) fn claims() -> Vec<Claim> {
    vec![
        maximizer_stability_steps(),
        gradient_generalization(),
        stability_generalization(),
    ]
}

/// Lemma D.1, (48). Attained by f = ξy − μy²/2 on a wide Y.
fn maximizer_concentration() -> Claim {
    Claim::new("maximizer-concentration", |given| {
        let F = given.population();
        let x = given.x("x");
        let S = given.dataset("S");
        let y = F.y_star(&x);

        y.dist(&S.y_star(&x))
            .at_most(S.grad_y(&x, &y).dist(&F.grad_y(&x, &y)) / given.constants().mu)
    })
    .describe(
        "Lemma D.1",
        "‖y*(x) − y*_S(x)‖ ≤ ‖∇ᵧF_S(x,y*) − ∇ᵧF(x,y*)‖/μ",
    )
}

/// Lemma D.2, (55): replacing one sample moves the maximiser by at most 2G/(nμ).
///
/// Attained up to n/(n+1) by f = ξy − μy²/2 on |y| ≤ a/(nμ), with ξ = ±a swapped and the other
/// samples summing to 0.
fn maximizer_stability() -> Claim {
    Claim::new("maximizer-stability", |given| {
        let Constants { G, mu, .. } = given.constants();
        let x = given.x("x");
        let S = given.dataset("S");
        let S2 = given.neighbour("S2", &S);

        S.y_star(&x)
            .dist(&S2.y_star(&x))
            .at_most(2.0 * G / (S.n() * mu))
    })
    .describe("Lemma D.2", "‖y*_S(x) − y*_S2(x)‖ ≤ 2G/(nμ)")
}

/// Lemma D.2 with the best constant, which its instance attains for every n.
fn maximizer_stability_sharp() -> Claim {
    Claim::new("maximizer-stability-sharp", |given| {
        let Constants { G, mu, .. } = given.constants();
        let x = given.x("x");
        let S = given.dataset("S");
        let S2 = given.neighbour("S2", &S);

        S.y_star(&x)
            .dist(&S2.y_star(&x))
            .at_most(2.0 * G / ((S.n() + 1.0) * mu))
    })
    .describe("Lemma D.2", "‖y*_S(x) − y*_S2(x)‖ ≤ 2G/((n+1)μ)")
}

/// Both links of (55). The first is attained on a wide Y, and the second approached on a small one.
fn maximizer_stability_steps() -> Claim {
    Claim::new("maximizer-stability-steps", |given| {
        let Constants { G, mu, .. } = given.constants();
        let x = given.x("x");
        let S = given.dataset("S");
        let S2 = given.neighbour("S2", &S);
        let y2 = S2.y_star(&x);

        let middle = S.grad_y(&x, &y2).dist(&S2.grad_y(&x, &y2)) / mu;
        S.y_star(&x)
            .dist(&y2)
            .at_most(middle)
            .and(middle.at_most(2.0 * G / (S.n() * mu)))
    })
    .describe(
        "(55)",
        "‖y*_S − y*_S2‖ ≤ ‖∇ᵧF_S(x,y*_S2) − ∇ᵧF_S2(x,y*_S2)‖/μ ≤ 2G/(nμ)",
    )
}

/// SGDA with any steps `alpha` and `beta`, which are constant or divided by t.
pub(super) fn any_sgda(given: &Given) -> Sgda {
    let typical = 1.0 / given.constants().L;
    let alpha = given.positive("alpha", typical);
    let beta = given.positive("beta", typical);
    match given.choice("steps", &["constant", "decaying"]) {
        "constant" => Sgda::constant(alpha, beta),
        _ => Sgda::decaying(alpha, beta),
    }
}

/// The runs of an algorithm from any start (x, y), with any T and n.
pub(super) fn runs_of<'a>(given: &'a Given, algorithm: Sgda) -> Runs<'a> {
    given.runs(
        algorithm,
        &given.x("x"),
        &given.y("y"),
        given.draws("T"),
        given.sample_size("n"),
    )
}

/// The runs of any of the three algorithms that the paper names.
pub(super) fn any_algorithm<'a>(given: &'a Given) -> Runs<'a> {
    let algorithm = match given.choice("algorithm", &["sgda", "extragradient", "adaptive"]) {
        "sgda" => any_sgda(given),
        "extragradient" => any_sgda(given).extragradient(),
        _ => any_sgda(given).adaptive(),
    };
    runs_of(given, algorithm)
}

/// The generalisation error E‖∇Φ(z) − ∇Φ_S(z)‖ at the output z.
pub(super) fn gap(given: &Given, runs: &Runs) -> Interval {
    let F = given.population();
    runs.law(|S, z| gradient_gap(&F, S, z)).mean()
}

/// 4δ + G/√n
pub(super) fn stability_bound(given: &Given, runs: &Runs, delta: Interval) -> Interval {
    4.0 * delta + given.constants().G / runs.n().sqrt()
}

/// (65), and the same for ∇ᵧ as (66) uses it. Approached by f = ξx or ξy with n = 1 and a tiny
/// step.
fn gradient_generalization() -> Claim {
    Claim::new("gradient-generalization", |given| {
let F = given.population();
let runs = any_algorithm(given);
        let bound = stability_bound(given, &runs, runs.primal_stability(2));
        let link = |gradient: fn(&View, &Vector, &Vector) -> Vector| {
            let noise = runs.law(|S, z| {
                let y = F.y_star(z);
                gradient(&F, z, &y).dist(&gradient(S, z, &y))
            });
            noise.mean().at_most(bound)
        };

        link(|F, x, y| F.grad_x(x, y)).and(link(|F, x, y| F.grad_y(x, y)))
    })
    .describe("(65), (66)", "E‖∇ₓF − ∇ₓF_S‖ ≤ 4δ + G/√n; E‖∇ᵧF − ∇ᵧF_S‖ ≤ 4δ + G/√n, for gradients at (z, y*(z)), the output z and δ of Def. 4.1")
}

/// Theorem 4.1, which is Theorem D.1, with the least δ of Definition 4.1.
fn stability_generalization() -> Claim {
    Claim::new("stability-generalization-ncsc", |given| {
        let runs = any_algorithm(given);

        gap(given, &runs).at_most(
            (1.0 + given.kappa()) * stability_bound(given, &runs, runs.primal_stability(2)),
        )
    })
    .describe(
        "Theorem 4.1",
        "E‖∇Φ(z) − ∇Φ_S(z)‖ ≤ (1+κ)(4δ + G/√n), for the output z and δ of Def. 4.1",
    )
}
