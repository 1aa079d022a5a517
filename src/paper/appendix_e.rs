//! Appendix E: the proof of Theorem 4.2, step by step. Throughout, λ = 1/(2L), so Definition 2.2
//! defines the regularised prox only for ν < L. At the output z, v = prox_ν(z) is the paper's w̃_S,
//! and w = prox_S,ν(z) is its w_S.

use super::appendix_d::any_algorithm;
use super::appendix_e_bounds::AppendixE;
use super::explicit;
use super::gaps::trivial_envelope_gap;
use super::printed::printed;
use super::typed::typed;
use crate::claim::Claim;
use minimax_check_core::enclosure::{Interval, Vector};
use minimax_check_core::expect::Runs;
use minimax_check_core::minimax::View;
use minimax_check_core::objective::Constants;
use minimax_check_core::relation::Relation;
use minimax_check_eval::claim::Given;

pub(super) fn claims() -> Vec<Claim> {
    vec![
        printed!("prox-stability-printed", "prox-stability-population").misreading(),
        typed("prox-stability-population"),
        typed("prox-stability-empirical"),
        typed("maximizer-value-step"),
        value_gap_population(),
        value_gap_empirical(),
        typed("prox-growth"),
        typed("prox-growth-sharp"),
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
