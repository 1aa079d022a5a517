//! Lemma 3.1 and Appendix C: the proof of Theorem 3.2, step by step.

use super::explicit;
use super::gaps::{envelope_gap, trivial_envelope_gap};
use super::printed::printed;
use crate::claim::{Claim, Given};
use crate::enclosure::Interval;
use crate::minimax::View;
use crate::objective::Constants;

pub(super) fn lemma() -> Vec<Claim> {
    vec![regularization_gap(), regularization_gap_sharp()]
}

pub(super) fn claims() -> Vec<Claim> {
    vec![
        regularized_value_gap(),
        regularized_prox_lipschitz(),
        prox_gap_split(),
        saddle_concentration(),
        saddle_stability(),
        prox_gap_subgaussian(),
        denominator_step_printed(),
        uniform_convergence(),
    ]
}

/// λ and ν with λ < 1/(L + ν), and the denominator 1 − λ(L + ν).
fn parameters(given: &Given) -> (Interval, Interval, Interval) {
    let L = given.constants().L;
    let lambda = given.lambda();
    let nu = given.between("nu", 0.0, 1.0 / lambda - L);
    (lambda, nu, 1.0 - lambda * (L + nu))
}

/// ‖p − p̂‖²
fn squared_gap(given: &Given, lambda: Interval, nu: Interval) -> Interval {
    let F = given.population();
    let x = given.anywhere("x");
    F.prox(lambda, &x)
        .dist(&F.regularized(nu).prox(lambda, &x))
        .square()
}

/// Lemma 3.1. Its ratio tends to 1/4, on the instance of `regularization-gap-sharp` as ν → 0.
fn regularization_gap() -> Claim {
    Claim::new("regularization-gap", |given| {
        let (lambda, nu, denominator) = parameters(given);

        squared_gap(given, lambda, nu).at_most(nu * given.constants().D_Y * lambda / denominator)
    })
    .describe(
        "Lemma 3.1",
        "‖prox(x) − prox_ν(x)‖² ≤ νD_Y·λ/(1−λ(L+ν)), for λ < 1/(L+ν)",
    )
}

/// Lemma 3.1 with the best constant, and no limit on ν.
///
/// Attained by f = −Lx²/2 + bxy on |y| ≤ R, with b² = ν(1/λ − L), at x = λbR.
fn regularization_gap_sharp() -> Claim {
    Claim::new("regularization-gap-sharp", |given| {
        let Constants { L, D_Y, .. } = given.constants();
        let lambda = given.lambda();
        let nu = given.nu();

        squared_gap(given, lambda, nu).at_most(nu * D_Y * lambda / (4.0 * (1.0 - lambda * L)))
    })
    .describe("Lemma 3.1", "‖prox(x) − prox_ν(x)‖² ≤ νD_Y·λ/(4(1−λL))")
}

/// (36), from its second line to its last.
fn regularized_value_gap() -> Claim {
    Claim::new("regularized-value-gap", |given| {
        let F = given.population();
        let x = given.anywhere("x");
        let lambda = given.lambda();
        let nu = given.nu();
        let p = F.prox(lambda, &x);
        let hat = F.regularized(nu);

        let gap = hat.phi(&p) + p.dist(&x).square() / (2.0 * lambda) - hat.envelope(lambda, &x);
        gap.at_most(nu * given.constants().D_Y / 2.0)
    })
    .describe(
        "(36)",
        "ψ(prox(x)) − ψ(prox_ν(x)) ≤ νD_Y/2, where ψ(z) = Φ_ν(z) + ‖z − x‖²/(2λ)",
    )
}

/// The constant that (37) cites. Approached by f = −Lx²/2 as ν → 0.
fn regularized_prox_lipschitz() -> Claim {
    Claim::new("regularized-prox-lipschitz", |given| {
        let x = given.anywhere("x");
        let x2 = given.anywhere("x2");
        let (lambda, nu, denominator) = parameters(given);
        let hat = given.population().regularized(nu);

        hat.prox(lambda, &x)
            .dist(&hat.prox(lambda, &x2))
            .at_most(x.dist(&x2) / denominator)
    })
    .describe(
        "(37)",
        "‖prox_ν(x) − prox_ν(x2)‖ ≤ ‖x − x2‖/(1−λ(L+ν)), for λ < 1/(L+ν)",
    )
}

/// The second inequality of (37), and (97). Approached as Y shrinks.
fn prox_gap_split() -> Claim {
    Claim::new("prox-gap-split", |given| {
        let F = given.population();
        let x = given.anywhere("x");
        let S = given.dataset("S");
        let (lambda, nu, denominator) = parameters(given);
        let gap = |F: &View, S: &View| F.prox(lambda, &x).dist(&S.prox(lambda, &x));

        let bias = 2.0 * (lambda * nu * given.constants().D_Y / denominator).sqrt();
        gap(&F, &S).at_most(bias + gap(&F.regularized(nu), &S.regularized(nu)))
    })
    .describe(
        "(37), (97)",
        "‖prox(x) − prox_S(x)‖ ≤ 2√(λνD_Y/(1−λ(L+ν))) + ‖prox_ν(x) − prox_S,ν(x)‖, for λ < 1/(L+ν)",
    )
}

/// The result that the paper cites from Zhang et al., and (40), which follows from it.
fn saddle_concentration() -> Claim {
    Claim::new("saddle-concentration", |given| {
let x = given.x("x");
let n = given.sample_size("n");
let (lambda, nu, _) = parameters(given);
let m = 1.0 / lambda - given.constants().L;
let V = explicit::V(given.constants(), lambda, nu);
        let saddle = |F: &View| {
let hat = F.regularized(nu);
let root = (nu / m).sqrt();
            let z = hat.prox(lambda, &x);
            (root * hat.y_star(&z), z)
        };
        let (y, z) = saddle(&given.population());

        let both = given.law(n, |S| {
            let (y_S, z_S) = saddle(S);
            m / 2.0 * (z_S.dist(&z).square() + y_S.dist(&y).square())
        });
        let primal = given.law(n, |S| S.regularized(nu).prox(lambda, &x).dist(&z).square());
        let root_8 = Interval::from(8.0).sqrt();
        both.mean().at_most(root_8 * m * V / n).and(primal.mean().at_most(2.0 * root_8 * V / n))
    })
    .describe(
        "(40)",
        "(m/2)E‖z_S − z‖² + (ν/2)E‖y_S − y‖² ≤ 2√2·mV/n; E‖z_S − z‖² ≤ 4√2·V/n, where λ < 1/(L+ν), (z,y) is the saddle point of (38), \
         m = 1/λ − L and V = (G + 2√D_X/λ)²/m² + (G + ν√D_Y)²/(νm)",
    )
}

/// The display before (41), cited from Zhang et al.
fn saddle_stability() -> Claim {
    Claim::new("saddle-stability", |given| {
        let x = given.x("x");
        let S = given.dataset("S");
        let (lambda, nu, _) = parameters(given);
        let S2 = given.neighbour("S2", &S);

        let moved = S
            .regularized(nu)
            .prox(lambda, &x)
            .dist(&S2.regularized(nu).prox(lambda, &x));
        moved.at_most(2.0 / S.n() * explicit::V(given.constants(), lambda, nu).sqrt())
    })
    .describe(
        "before (41)",
        "‖prox_S,ν(x) − prox_S2,ν(x)‖ ≤ (2/n)√V, for λ < 1/(L+ν) and V as in (40)",
    )
}

/// (41), in logarithms.
fn prox_gap_subgaussian() -> Claim {
    Claim::new("prox-gap-subgaussian", |given| {
        let x = given.x("x");
        let n = given.sample_size("n");
        let (lambda, nu, _) = parameters(given);
        let variance = explicit::V(given.constants(), lambda, nu) / n;
        let s = given.positive("s", 1.0 / variance.sqrt());
        let z = given.population().regularized(nu).prox(lambda, &x);

        let gap = given.law(n, |S| S.regularized(nu).prox(lambda, &x).dist(&z));
        gap.log_mgf(s).at_most(s.square() * variance / 2.0 + s * (Interval::from(32.0).sqrt() * variance).sqrt())
    })
    .describe(
        "(41)",
        "log E exp(s‖prox_S,ν(x) − prox_ν(x)‖) ≤ s²V/(2n) + s√(4√2·V/n), for s > 0, λ < 1/(L+ν) and V as in (40)",
    )
}

/// The second inequality of (43) drops ν from a denominator, which makes the bound smaller.
/// `regularization-gap-sharp` and `prox-lipschitz` are what it takes to reach the smaller bound all
/// the same.
fn denominator_step_printed() -> Claim {
    printed!(
        "denominator-step-printed",
        "uniform-convergence-ncc",
        "(43)",
        "B(1−λ(L+ν)) ≤ B(1−λL), where λ < 1/(L+ν) and B(a) = 2√(νD_Y/(λa)) + 2υ/(λa)",
        |given| {
            let Constants { L, D_X, D_Y, .. } = given.constants();
            let (lambda, nu, denominator) = parameters(given);
            let upsilon = given.positive("upsilon", D_X.sqrt());
            let B =
                |a: Interval| 2.0 * (nu * D_Y / (lambda * a)).sqrt() + 2.0 * upsilon / (lambda * a);

            B(denominator).at_most(B(1.0 - lambda * L))
        }
    )
}

/// Theorem 3.2 in the explicit form (43), with the denominator kept, and with the best net and
/// regulariser.
fn uniform_convergence() -> Claim {
    Claim::new("uniform-convergence-ncc", |given| {
let F = given.population();
let n = given.sample_size("n");

        let worst = given.law(n, |S| given.sup(|x| envelope_gap(&F, S, x))).mean();
        worst.at_most(explicit::theorem_3_2(given.constants(), given.dim(), n)).trivially_at_most(trivial_envelope_gap(given.constants()))
    })
    .describe(
        "Theorem 3.2, (43)",
        "E sup ‖∇Φ_S^λ − ∇Φ^λ‖ ≤ 4L√(νD_Y/(L−ν)) + 8L²υ/(L−ν) + 2L(√(2 log Q) + 2^(5/4))√(V/n), for λ = 1/(2L) and the best υ and ν, with Q as in Theorem 3.1 and V as in (40)",
    )
}
