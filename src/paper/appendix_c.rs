//! Appendix C: the proof of Theorem 3.2, step by step.

use super::explicit;
use super::gaps::{envelope_gap, trivial_envelope_gap, uniform};
use super::printed::printed;
use super::typed::typed;
use crate::claim::Claim;

pub(super) fn claims() -> Vec<Claim> {
    vec![
        typed("regularized-value-gap"),
        typed("regularized-prox-lipschitz"),
        typed("prox-gap-split"),
        typed("saddle-concentration"),
        typed("saddle-stability"),
        typed("prox-gap-subgaussian"),
        printed!("denominator-step-printed", "uniform-convergence-ncc"),
        uniform_convergence(),
    ]
}

/// Theorem 3.2 in the explicit form (43), with the denominator kept, and with the best net and
/// regulariser.
fn uniform_convergence() -> Claim {
    Claim::new("uniform-convergence-ncc", |given| {
        let n = given.sample_size("n");
        let worst = uniform(envelope_gap, given, n);
        worst
            .at_most(explicit::theorem_3_2(given.constants(), given.dim(), n))
            .trivially_at_most(trivial_envelope_gap(given.constants()))
    })
    .describe(
        "Theorem 3.2, (43)",
        "E sup ‖∇Φ_S^λ − ∇Φ^λ‖ ≤ 4L√(νD_Y/(L−ν)) + 8L²υ/(L−ν) + 2L(√(2 log Q) + 2^(5/4))√(V/n), for λ = 1/(2L) and the best υ and ν, with Q as in Theorem 3.1 and V as in (40)",
    )
}
