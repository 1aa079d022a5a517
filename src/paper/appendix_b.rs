//! Appendix B: the proof of Theorem 3.1, step by step.

use super::explicit;
use super::gaps::{gradient_gap, on_net, uniform};
use super::printed::printed;
use super::typed::typed;
use crate::claim::Claim;
use minimax_check_core::objective::Constants;

pub(super) fn claims() -> Vec<Claim> {
    vec![
        net_reduction(),
        typed("gradient-gap-split"),
        printed!("expected-gap-step-printed", "expected-gap-step"),
        typed("expected-gap-step"),
        typed("quadratic-growth"),
        typed("replace-one-value"),
        typed("replace-one-maximizer"),
        typed("excess-value"),
        typed("expected-maximizer-gap"),
        typed("expected-gradient-gap"),
        typed("gradient-differences"),
        typed("gradient-gap-subgaussian"),
        uniform_convergence(),
    ]
}

/// (22), for every dataset.
fn net_reduction() -> Claim {
    Claim::new("net-reduction", |given| {
        let Constants { L, D_X, .. } = given.constants();
        let F = given.population();
        let S = given.dataset("S");
        let upsilon = given.within("upsilon", D_X.sqrt() / 8.0, 2.0 * D_X.sqrt());

        let largest = on_net(&F, &S, &given.net(upsilon));
        let everywhere = given.sup(|x| gradient_gap(&F, &S, x));
        everywhere.at_most(largest + 2.0 * L * (1.0 + given.kappa()) * upsilon)
    })
    .describe(
        "(22)",
        "sup g_S ≤ max g_S(x_k) + 2L(1+κ)υ, for a υ-net x_k of X and g_S = ‖∇Φ_S − ∇Φ‖",
    )
}

/// Theorem 3.1 in the explicit form (34), with the best net.
fn uniform_convergence() -> Claim {
    Claim::new("uniform-convergence-ncsc", |given| {
        let n = given.sample_size("n");
        let worst = uniform(gradient_gap, given, n);
        worst.at_most(explicit::theorem_3_1(given.constants(), given.dim(), n))
    })
    .describe(
        "Theorem 3.1, (34)",
        "E sup ‖∇Φ_S − ∇Φ‖ ≤ 2L(1+κ)υ + (2κ+1)G√(2 log Q/n) + (1 + 2√2·κ)G/√n, for the best υ, with Q = (1 + 2√D_X/υ)^d, or 1 at υ = √D_X",
    )
}
