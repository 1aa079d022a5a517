//! Appendix F: the stability of SGDA, and Corollaries 4.1 and 4.2.

use super::explicit;
use super::gaps::{at_output, envelope_gap, gradient_gap, trivial_envelope_gap};
use super::printed::printed;
use crate::claim::Claim;
use minimax_check_core::enclosure::{Interval, Vector};
use minimax_check_core::expect::{Runs, Sgda};
use minimax_check_core::objective::Constants;
use minimax_check_eval::claim::Given;

pub(super) fn claims() -> Vec<Claim> {
    vec![
        moments(),
        Claim::new("sgda-first-moment-ncsc", |given| {
            let (runs, epsilon) = corollary_f_1(given);
            runs.primal_stability(1).at_most(epsilon).trivially_at_most(trivial_change(given, &runs))
        })
        .describe("(108)", "E‖∇f(z,y*(z);ξ) − ∇f(z′,y*(z′);ξ)‖ ≤ ε₁, where ε₁ = (2G/n)(1 + 1/q)(24κq)^(1/(q+1))·T^(q/(q+1)) and q = cL(r+1), with steps (c/t, cr²/t) for r from 1 to κ"),
        // A first moment, of order 1/n, stands in for a root second moment, of order 1/√n.
        printed!(second_moment_ncsc(), "sgda-stability-ncsc-printed", "sgda-generalization-ncsc"),
        Claim::new("sgda-generalization-ncsc", |given| {
            let (runs, epsilon) = corollary_f_1(given);
            let bound = |delta: Interval| (1.0 + given.kappa()) * (4.0 * delta + given.constants().G / runs.n().sqrt());
            let trivial = bound(trivial_change(given, &runs)).min(2.0 * given.constants().G);
            at_output(gradient_gap, given, &runs).at_most(bound(epsilon)).trivially_at_most(trivial)
        })
        .describe("Cor. 4.1, (104)", "E‖∇Φ(z) − ∇Φ_S(z)‖ ≤ (1+κ)(4ε₁ + G/√n), for ε₁ as in (108)"),
        Claim::new("sgda-first-moment-ncc", |given| {
            let (runs, epsilon) = corollary_f_2(given);
            runs.argument_stability(1).at_most(epsilon)
        })
        .describe("(113)", "E‖z − z′‖ ≤ ε₂, where ε₂ = (2/n)(1 + 1/p)(cG)^(1/(p+1))·(T√(D_X + D_Y))^(p/(p+1)) and p = cL, with steps of at most c/t in a constant ratio"),
        printed!(second_moment_ncc(), "sgda-stability-ncc-printed", "sgda-generalization-ncc"),
        Claim::new("sgda-generalization-ncc", |given| {
            let (runs, epsilon) = corollary_f_2(given);
            let bound = explicit::theorem_4_2(given.constants(), runs.n(), epsilon);
            at_output(envelope_gap, given, &runs)
                .at_most(bound)
                .trivially_at_most(trivial_envelope_gap(given.constants()))
        })
        .describe("Cor. 4.2", "E‖∇Φ^λ(z) − ∇Φ_S^λ(z)‖ ≤ B(ε₂), for B as in Theorem 4.2, ε₂ as in (113), and steps in a constant ratio"),
    ]
}

fn second_moment_ncsc() -> Claim {
    Claim::new("sgda-stability-ncsc-printed", |given| {
        let (runs, epsilon) = corollary_f_1(given);
        runs.primal_stability(2).at_most(epsilon)
    })
    .describe("Cor. F.1", "δ ≤ ε₁, for δ of Def. 4.1 and ε₁ as in (108)")
}

fn second_moment_ncc() -> Claim {
    Claim::new("sgda-stability-ncc-printed", |given| {
        let (runs, epsilon) = corollary_f_2(given);
        runs.argument_stability(2).at_most(epsilon)
    })
    .describe("Cor. F.2", "δ ≤ ε₂, for δ of Def. 4.2 and ε₂ as in (113)")
}

/// SGDA with any steps `alpha` and `beta`, which are constant or divided by t.
fn any_sgda(given: &Given) -> Sgda {
    let typical = 1.0 / given.constants().L;
    let alpha = given.positive("alpha", typical);
    let beta = given.positive("beta", typical);
    match given.choice("steps", &["constant", "decaying"]) {
        "constant" => Sgda::constant(alpha, beta),
        _ => Sgda::decaying(alpha, beta),
    }
}

/// The runs of an algorithm from any start (x, y), with any T and n.
fn runs_of<'a>(given: &'a Given, algorithm: Sgda) -> Runs<'a> {
    let (x, y) = (given.x("x"), given.y("y"));
    given.runs(algorithm, &x, &y, given.draws("T"), given.sample_size("n"))
}

/// The pair (x, y) in coordinates where the norm is N = √(‖x‖² + (α/β)‖y‖²).
fn weighted(x: &Vector, y: &Vector, (alpha, beta): (Interval, Interval)) -> Vector {
    x.join(&((alpha / beta).sqrt() * y))
}

/// The factor by which one step can expand N, as in `sgda-expansion`.
fn eta(L: Interval, (alpha, beta): (Interval, Interval)) -> Interval {
    let smooth = L * alpha.max(beta) + (1.0 + alpha * beta * L.square()).sqrt();
    let concave = (1.0 + alpha * L).max(beta * L - 1.0) + L * (alpha * beta).sqrt();
    smooth.min(concave)
}

/// T steps of (16) on neighbouring datasets. Approached by f = ξx with small steps.
fn moments() -> Claim {
    Claim::new("sgda-moments", |given| {
        let Constants { L, G, .. } = given.constants();
        let sgda = any_sgda(given);
        let runs = runs_of(given, sgda);

        let mut m = Interval::from(0.0);
        let mut s = Interval::from(0.0);
        for t in 1..=runs.draws().lo() as usize {
            let (alpha, beta) = sgda.steps(t);
            let eta = eta(L, (alpha, beta));
            let b = 2.0 * G * alpha.max((alpha * beta).sqrt());
            s = eta.square() * s + (2.0 * eta * b * m + b.square()) / runs.n();
            m = eta * m + b / runs.n();
        }
        let moment = |power| runs.moment(power, |x, y| weighted(x, y, sgda.steps(1)));
        moment(1).at_most(m).and(moment(2).at_most(s))
    })
    .describe(
        "for (16)",
        "E N_T ≤ m_T; E N_T² ≤ s_T, where each step takes m to ηm + b/n and s to η²s + (2ηbm + b²)/n, \
         with b = 2G·max(α, √(αβ)) and β/α constant",
    )
}

/// SGDA with the steps (c/t, cr²/t) of Corollary F.1, and q = cL(r + 1).
///
/// The paper has r < κ, which leaves no r at κ = 1. The limit r = κ is included: a violation there
/// would persist for a slightly larger L.
pub(super) fn steps_f_1<'a>(given: &'a Given) -> (Runs<'a>, Interval) {
    let L = given.constants().L;
    let kappa = given.kappa();
    let c = given.positive("c", 1.0 / L);
    let r = given.within("r", 1.0, kappa);
    let sgda = Sgda::decaying(c, c * r.square());
    (runs_of(given, sgda), c * L * (r + 1.0))
}

/// Those runs, and the right side ε₁ of (108).
fn corollary_f_1<'a>(given: &'a Given) -> (Runs<'a>, Interval) {
    let G = given.constants().G;
    let kappa = given.kappa();
    let (runs, q) = steps_f_1(given);
    let growth = (24.0 * kappa * q).pow(1.0 / (q + 1.0)) * runs.draws().pow(q / (q + 1.0));
    let epsilon = 2.0 * G / runs.n() * (1.0 + 1.0 / q) * growth;
    (runs, epsilon)
}

/// SGDA with steps (α/t, β/t) of at most c/t, and c.
pub(super) fn steps_f_2<'a>(given: &'a Given) -> (Runs<'a>, Interval) {
    let c = given.positive("c", 1.0 / given.constants().L);
    let sgda = Sgda::decaying(given.within("alpha", 0.0, c), given.within("beta", 0.0, c));
    (runs_of(given, sgda), c)
}

/// Those runs, and the right side ε₂ of (113).
///
/// Its first term (G/L)(cG)^(−p/(p+1)) is written (cG)^(1/(p+1))/p, which is the same and is
/// defined at G = 0.
fn corollary_f_2<'a>(given: &'a Given) -> (Runs<'a>, Interval) {
    let Constants { L, G, D_X, D_Y, .. } = given.constants();
    let (runs, c) = steps_f_2(given);

    let p = c * L;
    let growth =
        (c * G).pow(1.0 / (p + 1.0)) * (runs.draws() * (D_X + D_Y).sqrt()).pow(p / (p + 1.0));
    let epsilon = 2.0 / runs.n() * (1.0 + 1.0 / p) * growth;
    (runs, epsilon)
}

/// A gradient changes by 2G at most, and only if the differing sample is drawn.
pub(super) fn trivial_change(given: &Given, runs: &Runs) -> Interval {
    2.0 * given.constants().G * (runs.draws() / runs.n()).min(1.0)
}
