//! Appendix D: the maximiser on a dataset, and Theorem 4.1.

use super::gaps::{at_output, gradient_gap};
use super::typed::typed;
use crate::claim::Claim;
use minimax_check_core::enclosure::{Interval, Vector};
use minimax_check_core::expect::{Runs, Sgda};
use minimax_check_core::minimax::View;
use minimax_check_eval::claim::Given;

pub(super) fn claims() -> Vec<Claim> {
    vec![
        typed("maximizer-stability-steps"),
        gradient_generalization(),
        stability_generalization(),
    ]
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
    let (x, y) = (given.x("x"), given.y("y"));
    given.runs(algorithm, &x, &y, given.draws("T"), given.sample_size("n"))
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

        let gap = at_output(gradient_gap, given, &runs);
        let factor = 1.0 + given.kappa();
        gap.at_most(factor * stability_bound(given, &runs, runs.primal_stability(2)))
    })
    .describe(
        "Theorem 4.1",
        "E‖∇Φ(z) − ∇Φ_S(z)‖ ≤ (1+κ)(4δ + G/√n), for the output z and δ of Def. 4.1",
    )
}
