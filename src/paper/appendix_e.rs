//! Appendix E: the proof of Theorem 4.2, step by step. Throughout, λ = 1/(2L), so Definition 2.2
//! defines the regularised prox only for ν < L. At the output z, v = prox_ν(z) is the paper's w̃_S,
//! and w = prox_S,ν(z) is its w_S.

use super::appendix_d::any_algorithm;
use super::appendix_e_bounds::AppendixE;
use super::explicit;
use super::gaps::{self, at_output, trivial_envelope_gap};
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

/// What the steps of this appendix share.
pub(super) struct Setting<'a> {
    pub runs: Runs<'a>,
    pub nu: Interval,
    /// The population, and the same regularised.
    pub F: View<'a>,
    pub hat: View<'a>,
    pub bounds: AppendixE,
}

impl<'a> Setting<'a> {
    /// Any algorithm, and any ν below L.
    pub fn new(given: &'a Given) -> Self {
        Self::with_nu_below(given.constants().L, given)
    }

    pub fn with_nu_below(most: Interval, given: &'a Given) -> Self {
        let runs = any_algorithm(given);
        let nu = given.between("nu", 0.0, most);
        Self {
            bounds: AppendixE::new(given.constants(), runs.n(), nu),
            runs,
            nu,
            F: given.population(),
            hat: given.population().regularized(nu),
        }
    }

    /// The mean of a function of the dataset, the same regularised, and the output z.
    pub fn mean(&self, function: impl Fn(&View, &View, &Vector) -> Interval) -> Interval {
        let value = |S: &View, z: &Vector| function(S, &S.regularized(self.nu), z);
        self.runs.law(value).mean()
    }

    /// The least δ of Definition 4.2.
    pub fn delta(&self) -> Interval {
        self.runs.argument_stability(2)
    }
}

pub(super) fn prox(F: &View, x: &Vector) -> Vector {
    F.prox(0.5 / F.constants().L, x)
}

/// How much lower `fitted` is than `other` at its own proximal point.
fn value_gap(fitted: &View, other: &View, z: &Vector) -> Interval {
    let w = prox(fitted, z);
    other.phi(&w) - fitted.phi(&w)
}

/// Lemma E.2, with the least δ of Definition 4.2.
fn value_gap_population() -> Claim {
    Claim::new("value-gap-population", |given| {
        let it = Setting::new(given);
        let gap = it.mean(|_, fitted, z| value_gap(&it.hat, fitted, z));
        gap.at_most(it.bounds.lemma_e_2(it.delta()))
    })
    .describe(
        "Lemma E.2",
        "E[Φ_S,ν(v) − Φ_ν(v)] ≤ the right side of (81), where λ = 1/(2L), ν < L, v = prox_ν(z) at the output z",
    )
}

/// Lemma E.3, with the least δ of Definition 4.2.
fn value_gap_empirical() -> Claim {
    Claim::new("value-gap-empirical", |given| {
        let it = Setting::new(given);
        let gap = it.mean(|_, fitted, z| value_gap(fitted, &it.hat, z));
        gap.at_most(it.bounds.lemma_e_3(it.delta()))
    })
    .describe(
        "Lemma E.3",
        "E[Φ_ν(w) − Φ_S,ν(w)] ≤ the right side of (88), where λ = 1/(2L), ν < L, w = prox_S,ν(z) at the output z",
    )
}

/// The first inequality of (103), with a factor on its right side. Approached with 2L as Y shrinks.
fn envelope_gap(given: &Given, factor: Interval) -> Relation {
    let Constants { L, D_Y, .. } = given.constants();
    let it = Setting::new(given);
    let moved = it.mean(|_, fitted, z| prox(&it.hat, z).dist(&prox(fitted, z)));
    let bias = 2.0 * (it.nu * D_Y / (L - it.nu)).sqrt();
    at_output(gaps::envelope_gap, given, &it.runs).at_most(factor * (bias + moved))
}

/// Theorem 4.2 in explicit form, with the least δ of Definition 4.2 and the best ν.
fn stability_generalization() -> Claim {
    Claim::new("stability-generalization-ncc", |given| {
        let runs = any_algorithm(given);
        let gap = at_output(gaps::envelope_gap, given, &runs);
        let bound = explicit::theorem_4_2(given.constants(), runs.n(), runs.argument_stability(2));

        gap.at_most(bound)
            .trivially_at_most(trivial_envelope_gap(given.constants()))
    })
    .describe(
        "Theorem 4.2",
        "E‖∇Φ^λ(z) − ∇Φ_S^λ(z)‖ ≤ B(δ), where B(δ) = 2L(2√(νD_Y/(L−ν)) + √(2R/(L−ν))) at the best ν, R is the sum of (81) and (88), \
         and δ is that of Def. 4.2",
    )
}
