//! Appendix B: the proof of Theorem 3.1, step by step.

use super::explicit;
use super::gaps::gradient_gap;
use super::printed::printed;
use crate::claim::{Claim, Given};
use crate::enclosure::{Interval, Vector};
use crate::minimax::View;
use crate::objective::Constants;

pub(super) fn claims() -> Vec<Claim> {
    vec![
        net_reduction(),
        gradient_gap_split(),
        expected_gap_step_printed(),
        expected_gap_step(),
        quadratic_growth(),
        replace_one_value(),
        replace_one_maximizer(),
        excess_value(),
        expected_maximizer_gap(),
        expected_gradient_gap(),
        gradient_differences(),
        gradient_gap_subgaussian(),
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

        let on_net = given
            .net(upsilon)
            .iter()
            .map(|x| gradient_gap(&F, &S, x))
            .fold(0.0.into(), Interval::max);
        given
            .sup(|x| gradient_gap(&F, &S, x))
            .at_most(on_net + 2.0 * L * (1.0 + given.kappa()) * upsilon)
    })
    .describe(
        "(22)",
        "sup g_S ≤ max g_S(x_k) + 2L(1+κ)υ, for a υ-net x_k of X and g_S = ‖∇Φ_S − ∇Φ‖",
    )
}

/// The first two steps of (25), and (64). Attained by f = ξx + Lxy + ξy − μy²/2.
fn gradient_gap_split() -> Claim {
    Claim::new("gradient-gap-split", |given| {
        let F = given.population();
        let x = given.x("x");
        let S = given.dataset("S");
        let y = F.y_star(&x);

        let noise = S.grad_x(&x, &y).dist(&F.grad_x(&x, &y));
        gradient_gap(&F, &S, &x).at_most(noise + given.constants().L * y.dist(&S.y_star(&x)))
    })
    .describe(
        "(25), (64)",
        "‖∇Φ_S(x) − ∇Φ(x)‖ ≤ ‖∇ₓF_S(x,y*) − ∇ₓF(x,y*)‖ + L‖y* − y*_S‖",
    )
}

/// E g_S(x)
fn mean_gap(given: &Given, x: &Vector, n: Interval) -> Interval {
    let F = given.population();
    given.law(n, |S| gradient_gap(&F, S, x)).mean()
}

/// E‖y*(x) − y*_S(x)‖
fn mean_maximizer_gap(given: &Given, x: &Vector, n: Interval) -> Interval {
    let y = given.population().y_star(x);
    given.law(n, |S| y.dist(&S.y_star(x))).mean()
}

/// (27), whose right side has lost its expectation. It fails on a dataset that happens to match the
/// population.
fn expected_gap_step_printed() -> Claim {
    printed!(
        "expected-gap-step-printed",
        "expected-gap-step",
        "(27)",
        "E‖∇Φ_S(x) − ∇Φ(x)‖ ≤ G/√n + L‖y* − y*_S‖, for a given S on the right",
        |given| {
            let Constants { L, G, .. } = given.constants();
            let F = given.population();
            let x = given.x("x");
            let S = given.dataset("S");

            mean_gap(given, &x, S.n())
                .at_most(G / S.n().sqrt() + L * F.y_star(&x).dist(&S.y_star(&x)))
        }
    )
}

/// (27), with the expectation.
fn expected_gap_step() -> Claim {
    Claim::new("expected-gap-step", |given| {
        let Constants { L, G, .. } = given.constants();
        let x = given.x("x");
        let n = given.sample_size("n");

        mean_gap(given, &x, n).at_most(G / n.sqrt() + L * mean_maximizer_gap(given, &x, n))
    })
    .describe("(27)", "E‖∇Φ_S(x) − ∇Φ(x)‖ ≤ G/√n + L·E‖y* − y*_S‖")
}

/// What replacing one sample does to the maximiser: n, ‖y*_S2 − y*_S‖, and the value of F_S that is
/// lost.
fn replace_one(given: &Given) -> (Interval, Interval, Interval) {
    let x = given.x("x");
    let S = given.dataset("S");
    let y = S.y_star(&x);
    let y2 = given.neighbour("S2", &S).y_star(&x);
    (S.n(), y2.dist(&y), S.value(&x, &y) - S.value(&x, &y2))
}

/// (28). Attained by any quadratic whose maximiser is inside Y.
fn quadratic_growth() -> Claim {
    Claim::new("quadratic-growth", |given| {
        let (_, moved, lost) = replace_one(given);

        (given.constants().mu / 2.0 * moved.square()).at_most(lost)
    })
    .describe("(28)", "(μ/2)‖y*_S2 − y*_S‖² ≤ F_S(x,y*_S) − F_S(x,y*_S2)")
}

/// The display after (28). Approached by f = ξy − μy²/2 with n = 2 on a small Y.
fn replace_one_value() -> Claim {
    Claim::new("replace-one-value", |given| {
        let (n, moved, lost) = replace_one(given);

        lost.at_most(2.0 * given.constants().G / n * moved)
    })
    .describe(
        "after (28)",
        "F_S(x,y*_S) − F_S(x,y*_S2) ≤ (2G/n)‖y*_S2 − y*_S‖",
    )
}

/// The conclusion from (28). Lemma D.2 halves it.
fn replace_one_maximizer() -> Claim {
    Claim::new("replace-one-maximizer", |given| {
        let Constants { G, mu, .. } = given.constants();
        let (n, moved, _) = replace_one(given);

        moved.at_most(4.0 * G / (mu * n))
    })
    .describe("after (28)", "‖y*_S2 − y*_S‖ ≤ 4G/(μn)")
}

/// (29)
fn excess_value() -> Claim {
    Claim::new("excess-value", |given| {
        let Constants { G, mu, .. } = given.constants();
        let F = given.population();
        let x = given.x("x");
        let n = given.sample_size("n");
        let shortfall = |best: Interval, S: &View| best - F.value(&x, &S.y_star(&x));

        let phi = F.phi(&x);
        let excess = given.law(n, |S| shortfall(phi, S)).mean();
        let optimism = given.law(n, |S| shortfall(S.phi(&x), S)).mean();
        excess
            .at_most(optimism)
            .and(optimism.at_most(4.0 * G.square() / (mu * n)))
    })
    .describe(
        "(29)",
        "E[F(x,y*) − F(x,y*_S)] ≤ E[F_S(x,y*_S) − F(x,y*_S)] ≤ 4G²/(μn)",
    )
}

/// The display before (30). By Lemma D.1 the √8 could be 1.
fn expected_maximizer_gap() -> Claim {
    Claim::new("expected-maximizer-gap", |given| {
        let Constants { G, mu, .. } = given.constants();
        let x = given.x("x");
        let n = given.sample_size("n");

        mean_maximizer_gap(given, &x, n).at_most((8.0 / n).sqrt() * G / mu)
    })
    .describe("before (30)", "E‖y* − y*_S‖ ≤ √8·G/(μ√n)")
}

/// (30)
fn expected_gradient_gap() -> Claim {
    Claim::new("expected-gradient-gap", |given| {
        let x = given.x("x");
        let n = given.sample_size("n");

        mean_gap(given, &x, n).at_most(explicit::mean_gap(given.constants(), given.kappa(), n))
    })
    .describe("(30)", "E‖∇Φ_S(x) − ∇Φ(x)‖ ≤ (1 + 2√2·κ)G/√n")
}

/// (31)
fn gradient_differences() -> Claim {
    Claim::new("gradient-differences", |given| {
        let x = given.x("x");
        let S = given.dataset("S");
        let S2 = given.neighbour("S2", &S);

        S.grad_phi(&x)
            .dist(&S2.grad_phi(&x))
            .at_most((4.0 * given.kappa() + 2.0) * given.constants().G / S.n())
    })
    .describe("(31)", "‖∇Φ_S(x) − ∇Φ_S2(x)‖ ≤ (4κ+2)G/n")
}

/// (32), with a link for each sign of s.
fn gradient_gap_subgaussian() -> Claim {
    Claim::new("gradient-gap-subgaussian", |given| {
let F = given.population();
let x = given.x("x");
let n = given.sample_size("n");
        let sigma = (2.0 * given.kappa() + 1.0) * given.constants().G / n.sqrt();
        let s = given.positive("s", 1.0 / sigma);

        let g = given.law(n, |S| gradient_gap(&F, S, &x));
        let link = |s: Interval| (g.log_mgf(s) - s * g.mean()).at_most((s * sigma).square() / 2.0);
        link(s).and(link(-s))
    })
    .describe(
        "(32)",
        "log E exp(s(g_S − E g_S)) ≤ s²σ²/2; log E exp(−s(g_S − E g_S)) ≤ s²σ²/2, where σ = (2κ+1)G/√n and g_S = ‖∇Φ_S(x) − ∇Φ(x)‖",
    )
}

/// Theorem 3.1 in the explicit form (34), with the best net.
fn uniform_convergence() -> Claim {
    Claim::new("uniform-convergence-ncsc", |given| {
let F = given.population();
let n = given.sample_size("n");

        let worst = given.law(n, |S| given.sup(|x| gradient_gap(&F, S, x))).mean();
        worst.at_most(explicit::theorem_3_1(given.constants(), given.dim(), n))
    })
    .describe(
        "Theorem 3.1, (34)",
        "E sup ‖∇Φ_S − ∇Φ‖ ≤ 2L(1+κ)υ + (2κ+1)G√(2 log Q/n) + (1 + 2√2·κ)G/√n, for the best υ, with Q = (1 + 2√D_X/υ)^d, or 1 at υ = √D_X",
    )
}
