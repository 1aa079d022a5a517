//! Appendix G: sampling-determined algorithms, and Corollaries 4.3 and 4.4. T counts uniform index
//! draws.

use super::appendix_d::any_algorithm;
use super::explicit;
use super::gaps::{at_output, envelope_gap, gradient_gap};
use crate::claim::Claim;

pub(super) fn claims() -> Vec<Claim> {
    vec![
        gradient_stability(),
        argument_stability(),
        generalization_ncsc(),
        generalization_ncsc_sharp(),
        generalization_ncc(),
    ]
}

/// The δ that Appendix G cites. Approached when one long step sends x to either end of X, where f =
/// Lx²/2.
fn gradient_stability() -> Claim {
    Claim::new("sampling-gradient-stability", |given| {
        let runs = any_algorithm(given);

        runs.primal_stability(2)
            .at_most(2.0 * given.constants().G * (runs.draws() / runs.n()).sqrt())
    })
    .describe("App. G", "δ ≤ 2G√(T/n), for δ of Def. 4.1")
}

/// (114), end to end. Attained by one long step on f = ξx.
fn argument_stability() -> Claim {
    Claim::new("sampling-argument-stability", |given| {
        let runs = any_algorithm(given);

        runs.argument_stability(2)
            .square()
            .at_most(4.0 * given.constants().D_X * runs.draws() / runs.n())
    })
    .describe("(114)", "δ² ≤ 4D_X·T/n, for δ of Def. 4.2")
}

/// Corollary 4.3 in explicit form.
fn generalization_ncsc() -> Claim {
    Claim::new("sampling-generalization-ncsc", |given| {
        let G = given.constants().G;
        let runs = any_algorithm(given);

        at_output(gradient_gap, given, &runs).at_most(
            (1.0 + given.kappa()) * G * (8.0 * runs.draws().sqrt() + 1.0) / runs.n().sqrt(),
        )
    })
    .describe("Cor. 4.3", "E‖∇Φ(z) − ∇Φ_S(z)‖ ≤ (1+κ)G(8√T + 1)/√n")
}

/// Corollary 4.3 with T/n for √(T/n): the samples that are never drawn are independent of the
/// output.
fn generalization_ncsc_sharp() -> Claim {
    Claim::new("sampling-generalization-ncsc-sharp", |given| {
        let G = given.constants().G;
        let runs = any_algorithm(given);

        at_output(gradient_gap, given, &runs).at_most(
            (1.0 + given.kappa()) * (2.0 * G * runs.draws() / runs.n() + G / runs.n().sqrt()),
        )
    })
    .describe("Cor. 4.3", "E‖∇Φ(z) − ∇Φ_S(z)‖ ≤ (1+κ)(2GT/n + G/√n)")
}

/// Corollary 4.4 in explicit form. It gets below 2G only on a small X, where 4L√D_X is a trivial
/// bound too. To pass both, n would have to be in the millions.
fn generalization_ncc() -> Claim {
    Claim::new("sampling-generalization-ncc", |given| {
        let runs = any_algorithm(given);
        let delta = 2.0 * (given.constants().D_X * runs.draws() / runs.n()).sqrt();

        at_output(envelope_gap, given, &runs)
            .at_most(explicit::theorem_4_2(given.constants(), runs.n(), delta))
            .trivially_at_most(2.0 * given.constants().G)
    })
    .describe(
        "Cor. 4.4",
        "E‖∇Φ^λ(z) − ∇Φ_S^λ(z)‖ ≤ B(2√(D_X·T/n)), for B as in Theorem 4.2",
    )
}
