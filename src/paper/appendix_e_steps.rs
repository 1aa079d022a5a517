//! The steps inside Lemmas E.2 and E.3, and (99). The letters are those of appendix_e.rs, and ŷ is
//! the maximiser of the regularised problem.

use super::appendix_e::{Setting, prox};
use super::appendix_e_bounds::AppendixE;
use super::typed::typed;
use crate::claim::Claim;
use minimax_check_core::enclosure::{Interval, Vector};
use minimax_check_core::minimax::View;
use minimax_check_core::relation::Relation;
use minimax_check_eval::claim::Given;

pub(super) fn claims() -> Vec<Claim> {
    vec![
        value_stability_population(),
        value_generalization_population(),
        gradient_stability_population(),
        maximizer_value_population(),
        typed("value-stability-empirical"),
        value_generalization_empirical(),
        typed("gradient-stability-empirical"),
        maximizer_value_empirical(),
        prox_distance(),
    ]
}

/// The prox of one regularised objective, and the maximiser there of another, or of the same.
fn composed(fitted: &View, maximized: &View, z: &Vector) -> (Vector, Vector) {
    let w = prox(fitted, z);
    let y = maximized.y_star(&w);
    (w, y)
}

/// A moment of the change in something that each atom makes of (v, ŷ(v)), against its bound in δ.
fn stability(
    given: &Given,
    power: u32,
    feature: fn(&View, &Vector, &Vector) -> Vector,
    bound: fn(&AppendixE, Interval) -> Interval,
) -> Relation {
    let it = Setting::new(given);
    let bound = bound(&it.bounds, it.delta());
    Relation::all(given.atoms().map(|f| {
        let at_output = |z: &Vector, _: &Vector| {
            let (v, y) = composed(&it.hat, &it.hat, z);
            feature(&f, &v, &y)
        };
        it.runs.moment(power, at_output).at_most(bound)
    }))
}

/// (83), from its first line to its last, with the size of the change for the change itself.
fn value_stability_population() -> Claim {
    Claim::new("value-stability-population", |given| {
        stability(given, 1, |f, v, y| Vector::enclosing(&[f.value(v, y)]), AppendixE::value_stability)
    })
    .describe("(83)", "E|f(v,y*_ν(v);ξ) − f(v′,y*_ν(v′);ξ)| ≤ 2GL(L+2ν)δ/(ν(L−ν)), where ν < L, v = prox_ν(z) at the output z, and δ is that of Def. 4.2")
}

/// (84)
fn value_generalization_population() -> Claim {
    Claim::new("value-generalization-population", |given| {
        let it = Setting::new(given);
        let optimism = it.mean(|S, _, z| {
            let (v, y) = composed(&it.hat, &it.hat, z);
            S.value(&v, &y) - it.F.value(&v, &y)
        });
        optimism.at_most(it.bounds.value_stability(it.delta()))
    })
    .describe(
        "(84)",
        "E[F_S(v,y*_ν(v)) − F(v,y*_ν(v))] ≤ 2GL(L+2ν)δ/(ν(L−ν)), where ν, v and δ are as in (83)",
    )
}

/// (86), from its first line to its last.
fn gradient_stability_population() -> Claim {
    Claim::new("gradient-stability-population", |given| {
        stability(given, 2, |f, v, y| f.grad_y(v, y), |bounds, delta| bounds.gradient_stability(delta).square())
    })
    .describe("(86)", "E‖∇ᵧf(v,y*_ν(v);ξ) − ∇ᵧf(v′,y*_ν(v′);ξ)‖² ≤ 8L⁴(L+2ν)²δ²/(ν²(L−ν)²), where ν, v and δ are as in (83)")
}

/// (87), from its first line to its last. Attained by f = ξy with n = 1 on a wide Y.
fn maximizer_value_population() -> Claim {
    Claim::new("maximizer-value-population", |given| {
        let it = Setting::new(given);
        let gain = it.mean(|S, fitted, z| {
            let (v, y) = composed(&it.hat, &it.hat, z);
            S.value(&v, &fitted.y_star(&v)) - S.value(&v, &y)
        });
        let stability = it.bounds.gradient_stability(it.delta());
        gain.at_most(it.bounds.maximizer_value(stability))
    })
    .describe("(87)", "E[F_S(v,y*_S,ν(v)) − F_S(v,y*_ν(v))] ≤ the right side of (87), where ν, v and δ are as in (83)")
}

/// (91)
fn value_generalization_empirical() -> Claim {
    Claim::new("value-generalization-empirical", |given| {
        let it = Setting::new(given);
        let optimism = it.mean(|S, fitted, z| {
            let (w, y) = composed(fitted, fitted, z);
            it.F.value(&w, &y) - S.value(&w, &y)
        });
        optimism.at_most(it.bounds.empirical_value_stability(it.delta()))
    })
    .describe("(91)", "E[F(w,y*_S,ν(w)) − F_S(w,y*_S,ν(w))] ≤ the right side of (91), where ν < L, w = prox_S,ν(z) at the output z, and δ is that of Def. 4.2")
}

/// (93), from its first line to its last. It prints −J₁ where J₁ is needed, and the size covers
/// both.
fn maximizer_value_empirical() -> Claim {
    Claim::new("maximizer-value-empirical", |given| {
        let it = Setting::new(given);
        let loss = it.mean(|_, fitted, z| {
            let (w, y) = composed(fitted, fitted, z);
            it.F.value(&w, &it.hat.y_star(&w)) - it.F.value(&w, &y)
        });
        let stability = it.bounds.empirical_gradient_stability(it.delta());
        loss.abs().at_most(it.bounds.maximizer_value(stability))
    })
    .describe("(93)", "|E[F(w,y*_ν(w)) − F(w,y*_S,ν(w))]| ≤ the right side of (93), where ν, w and δ are as in (91)")
}

/// (99), through the end of (98) to its last line without an O(·). The second link is approached as
/// D_Y grows.
fn prox_distance() -> Claim {
    Claim::new("prox-distance", |given| {
        let L = given.constants().L;
        let it = Setting::with_nu_below(L / 2.0, given);
        let delta = it.delta();
        let squared = it.mean(|_, fitted, z| prox(fitted, z).dist(&prox(&it.hat, z)).square());
        let lemmas = it.bounds.lemma_e_2(delta) + it.bounds.lemma_e_3(delta);
        let first = ((L - it.nu) / 2.0 * squared).at_most(lemmas);
        first.and(lemmas.at_most(it.bounds.simplified(delta)))
    })
    .describe(
        "(99)",
        "((L−ν)/2)E‖w − v‖² ≤ the sum of (81) and (88) ≤ the right side of (99), for ν < L/2",
    )
}
