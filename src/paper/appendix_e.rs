//! Appendix E: the proof of Theorem 4.2, step by step. Throughout, λ = 1/(2L), so Definition 2.2
//! defines the regularised prox only for ν < L. At the output z, v = prox_ν(z) is the paper's w̃_S,
//! and w = prox_S,ν(z) is its w_S.

use super::appendix_d::any_algorithm;
use super::appendix_e_bounds::AppendixE;
use super::explicit;
use super::gaps::trivial_envelope_gap;
use super::printed::printed;
use crate::claim::{Claim, Given, Relation};
use crate::enclosure::{Interval, Vector};
use crate::expect::Runs;
use crate::minimax::View;
use crate::objective::Constants;

pub(super) fn claims() -> Vec<Claim> {
    vec![
        // Past ν = L, where Definition 2.2 defines no prox, the right side is negative.
        printed!(
            "prox-stability-printed", "prox-stability-population",
            "Lemma E.1",
            "‖prox_ν(x) − prox_ν(x2)‖ ≤ (2L/(L−ν))‖x − x2‖, for λ = 1/(2L) and every ν > 0",
            |given| prox_stability(given, given.nu())
        ).misreading(),
        Claim::new("prox-stability-population", |given| prox_stability(given, nu(given)))
            .describe("Lemma E.1", "‖prox_ν(x) − prox_ν(x2)‖ ≤ (2L/(L−ν))‖x − x2‖, for λ = 1/(2L) and ν < L"),
        prox_stability_empirical(),
        maximizer_value_step(),
        value_gap_population(),
        value_gap_empirical(),
        Claim::new("prox-growth", |given| prox_growth(given, |L, nu| (L - nu) / 2.0)).describe(
            "(98)",
            "((L−ν)/2)‖w − v‖² ≤ Φ_ν(w) − Φ_S,ν(w) + Φ_S,ν(v) − Φ_ν(v), where λ = 1/(2L), ν < L, v = prox_ν(x) and w = prox_S,ν(x)",
        ),
        // Both prox objectives are L-strongly convex, and the two inequalities add up.
        Claim::new("prox-growth-sharp", |given| prox_growth(given, |L, _| L)).describe(
            "(98)",
            "L‖w − v‖² ≤ Φ_ν(w) − Φ_S,ν(w) + Φ_S,ν(v) − Φ_ν(v), where λ = 1/(2L), ν < L, v = prox_ν(x) and w = prox_S,ν(x)",
        ),
        // The factor 2L of (96) is lost.
        printed!(
            "envelope-gap-printed", "envelope-gap",
            "(103)",
            "E‖∇Φ^λ(z) − ∇Φ_S^λ(z)‖ ≤ 2√(νD_Y/(L−ν)) + E‖prox_ν(z) − prox_S,ν(z)‖, for the output z, λ = 1/(2L) and ν < L",
            |given| envelope_gap(given, 1.0.into())
        ),
        Claim::new("envelope-gap", |given| envelope_gap(given, 2.0 * given.constants().L)).describe(
            "(103)",
            "E‖∇Φ^λ(z) − ∇Φ_S^λ(z)‖ ≤ 2L(2√(νD_Y/(L−ν)) + E‖prox_ν(z) − prox_S,ν(z)‖), for the output z, λ = 1/(2L) and ν < L",
        ),
        stability_generalization(),
    ]
}

pub(super) fn nu(given: &Given) -> Interval {
    given.between("nu", 0.0, given.constants().L)
}

pub(super) fn prox(F: &View, x: &Vector) -> Vector {
    F.prox(0.5 / F.constants().L, x)
}

/// The generalisation error E‖∇Φ^λ(z) − ∇Φ_S^λ(z)‖ at the output z.
pub(super) fn gap(given: &Given, runs: &Runs) -> Interval {
    let F = given.population();
    runs.law(|S, z| super::gaps::envelope_gap(&F, S, z)).mean()
}

/// The first bound of (69), with any two points as the outputs. Approached by f = −Lx²/2 as ν → 0.
fn prox_stability(given: &Given, nu: Interval) -> Relation {
    let L = given.constants().L;
    let hat = given.population().regularized(nu);
    let x = given.x("x");
    let x2 = given.x("x2");

    prox(&hat, &x)
        .dist(&prox(&hat, &x2))
        .at_most(2.0 * L / (L - nu) * x.dist(&x2))
}

/// The second bound of (69), with any two points as the outputs.
fn prox_stability_empirical() -> Claim {
    Claim::new("prox-stability-empirical", |given| {
        let x = given.x("x");
        let x2 = given.x("x2");
        let S = given.dataset("S");
        let nu = nu(given);
        let S2 = given.neighbour("S2", &S);

        let moved = prox(&S.regularized(nu), &x).dist(&prox(&S2.regularized(nu), &x2));
        moved.at_most(AppendixE::new(given.constants(), S.n(), nu).lemma_e_1(x.dist(&x2)))
    })
    .describe(
        "Lemma E.1",
        "‖prox_S,ν(x) − prox_S2,ν(x2)‖ ≤ (2L‖x − x2‖ + 2G/n + 2L(G + ν√D_Y)/(nν))/(L−ν), for λ = 1/(2L) and ν < L",
    )
}

/// Both links of (85), at any point. Attained by f = ξy with n = 1 on a wide Y.
fn maximizer_value_step() -> Claim {
    Claim::new("maximizer-value-step", |given| {
        let G = given.constants().G;
        let F = given.population();
        let x = given.x("x");
        let S = given.dataset("S");
        let nu = nu(given);
        let y = F.regularized(nu).y_star(&x);
        let y_S = S.regularized(nu).y_star(&x);

        let middle = G * y_S.dist(&y);
        let noise = S.grad_y(&x, &y).dist(&F.grad_y(&x, &y));
        (S.value(&x, &y_S) - S.value(&x, &y))
            .at_most(middle)
            .and(middle.at_most(G / nu * noise))
    })
    .describe(
        "(85)",
        "F_S(x,y*_S,ν) − F_S(x,y*_ν) ≤ G‖y*_S,ν − y*_ν‖ ≤ (G/ν)‖∇ᵧF_S(x,y*_ν) − ∇ᵧF(x,y*_ν)‖",
    )
}

/// How much lower `fitted` is than `other` at its own proximal point.
fn value_gap(fitted: &View, other: &View, z: &Vector) -> Interval {
    let w = prox(fitted, z);
    other.phi(&w) - fitted.phi(&w)
}

/// Lemma E.2, with the least δ of Definition 4.2.
fn value_gap_population() -> Claim {
    Claim::new("value-gap-population", |given| {
        let runs = any_algorithm(given);
        let nu = nu(given);
        let hat = given.population().regularized(nu);

        let gap = runs.law(|S, z| value_gap(&hat, &S.regularized(nu), z)).mean();
        gap.at_most(AppendixE::new(given.constants(), runs.n(), nu).lemma_e_2(runs.argument_stability(2)))
    })
    .describe(
        "Lemma E.2",
        "E[Φ_S,ν(v) − Φ_ν(v)] ≤ the right side of (81), where λ = 1/(2L), ν < L, v = prox_ν(z) at the output z",
    )
}

/// Lemma E.3, with the least δ of Definition 4.2.
fn value_gap_empirical() -> Claim {
    Claim::new("value-gap-empirical", |given| {
        let runs = any_algorithm(given);
        let nu = nu(given);
        let hat = given.population().regularized(nu);

        let gap = runs.law(|S, z| value_gap(&S.regularized(nu), &hat, z)).mean();
        gap.at_most(AppendixE::new(given.constants(), runs.n(), nu).lemma_e_3(runs.argument_stability(2)))
    })
    .describe(
        "Lemma E.3",
        "E[Φ_ν(w) − Φ_S,ν(w)] ≤ the right side of (88), where λ = 1/(2L), ν < L, w = prox_S,ν(z) at the output z",
    )
}

/// The first two inequalities of (98), for every dataset and output. The sharp form is attained by
/// f = −Lx²/2 + ξx.
fn prox_growth(given: &Given, modulus: fn(Interval, Interval) -> Interval) -> Relation {
    let x = given.x("x");
    let nu = nu(given);
    let F = given.population().regularized(nu);
    let S = given.dataset("S").regularized(nu);

    let growth = modulus(given.constants().L, nu) * prox(&S, &x).dist(&prox(&F, &x)).square();
    growth.at_most(value_gap(&S, &F, &x) + value_gap(&F, &S, &x))
}

/// The first inequality of (103), with a factor on its right side. Approached with 2L as Y shrinks.
fn envelope_gap(given: &Given, factor: Interval) -> Relation {
    let Constants { L, D_Y, .. } = given.constants();
    let runs = any_algorithm(given);
    let nu = nu(given);
    let hat = given.population().regularized(nu);

    let moved = runs
        .law(|S, z| prox(&hat, z).dist(&prox(&S.regularized(nu), z)))
        .mean();
    gap(given, &runs).at_most(factor * (2.0 * (nu * D_Y / (L - nu)).sqrt() + moved))
}

/// Theorem 4.2 in explicit form, with the least δ of Definition 4.2 and the best ν.
fn stability_generalization() -> Claim {
    Claim::new("stability-generalization-ncc", |given| {
        let runs = any_algorithm(given);

        gap(given, &runs).at_most(explicit::theorem_4_2(given.constants(), runs.n(), runs.argument_stability(2))).trivially_at_most(trivial_envelope_gap(given.constants()))
})
.describe("Theorem 4.2",
        "E‖∇Φ^λ(z) − ∇Φ_S^λ(z)‖ ≤ B(δ), where B(δ) = 2L(2√(νD_Y/(L−ν)) + √(2R/(L−ν))) at the best ν, R is the sum of (81) and (88), \
         and δ is that of Def. 4.2",
    )
}
