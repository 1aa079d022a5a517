//! The steps inside Lemmas E.2 and E.3, and (99). The letters are those of appendix_e.rs, and ŷ is
//! the maximiser of the regularised problem.

use super::appendix_d::any_algorithm;
use super::appendix_e::{nu, prox};
use super::appendix_e_bounds::AppendixE;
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
        value_stability_empirical(),
        value_generalization_empirical(),
        gradient_stability_empirical(),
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
    let runs = any_algorithm(given);
    let nu = nu(given);
    let hat = given.population().regularized(nu);
    let bound = bound(
        &AppendixE::new(given.constants(), runs.n(), nu),
        runs.argument_stability(2),
    );

    Relation::all(given.atoms().map(|f| {
        let at_output = |z: &Vector, _: &Vector| {
            let (v, y) = composed(&hat, &hat, z);
            feature(&f, &v, &y)
        };
        runs.moment(power, at_output).at_most(bound)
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
        let runs = any_algorithm(given);
        let nu = nu(given);
        let F = given.population();
        let hat = F.regularized(nu);

        let optimism = runs.law(|S, z| {
            let (v, y) = composed(&hat, &hat, z);
            S.value(&v, &y) - F.value(&v, &y)
        });
        let bounds = AppendixE::new(given.constants(), runs.n(), nu);
        optimism
            .mean()
            .at_most(bounds.value_stability(runs.argument_stability(2)))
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
        let runs = any_algorithm(given);
        let nu = nu(given);
        let hat = given.population().regularized(nu);

        let gain = runs.law(|S, z| {
            let (v, y) = composed(&hat, &hat, z);
            S.value(&v, &S.regularized(nu).y_star(&v)) - S.value(&v, &y)
        });
        let bounds = AppendixE::new(given.constants(), runs.n(), nu);
        gain.mean().at_most(bounds.maximizer_value(bounds.gradient_stability(runs.argument_stability(2))))
    })
    .describe("(87)", "E[F_S(v,y*_S,ν(v)) − F_S(v,y*_ν(v))] ≤ the right side of (87), where ν, v and δ are as in (83)")
}

/// Any two outputs x and x2 on neighbouring datasets: the bounds, ‖x − x2‖, and for each the pair
/// that [`composed`] gives with the maximiser of its own dataset or of the population.
fn neighbours(given: &Given, of_population: bool) -> (AppendixE, Interval, [(Vector, Vector); 2]) {
    let x = given.x("x");
    let x2 = given.x("x2");
    let S = given.dataset("S");
    let nu = nu(given);
    let S2 = given.neighbour("S2", &S);
    let hat = given.population().regularized(nu);

    let pairs = [(&S, &x), (&S2, &x2)].map(|(S, z)| {
        let fitted = S.regularized(nu);
        composed(&fitted, if of_population { &hat } else { &fitted }, z)
    });
    (
        AppendixE::new(given.constants(), S.n(), nu),
        x.dist(&x2),
        pairs,
    )
}

/// (90) before its expectation, with any two points as the outputs. It has D_Y for √D_Y as printed,
/// and holds so too, since the regulariser cancels between the two datasets.
fn value_stability_empirical() -> Claim {
    Claim::new("value-stability-empirical", |given| {
        let (bounds, distance, [(w, y), (w2, y2)]) = neighbours(given, false);
        let bound = bounds.empirical_value_stability_as_printed(distance);

        Relation::all(given.atoms().map(|f| (f.value(&w, &y) - f.value(&w2, &y2)).at_most(bound)))
    })
    .describe("(90)", "f(w,y*_S,ν(w);ξ) − f(w2,y*_S2,ν(w2);ξ) ≤ the right side of (90) at δ = ‖x − x2‖, where ν < L, w = prox_S,ν(x) and w2 = prox_S2,ν(x2)")
}

/// (91)
fn value_generalization_empirical() -> Claim {
    Claim::new("value-generalization-empirical", |given| {
        let runs = any_algorithm(given);
        let nu = nu(given);
        let F = given.population();

        let optimism = runs.law(|S, z| {
            let fitted = S.regularized(nu);
            let (w, y) = composed(&fitted, &fitted, z);
            F.value(&w, &y) - S.value(&w, &y)
        });
        let bounds = AppendixE::new(given.constants(), runs.n(), nu);
        optimism.mean().at_most(bounds.empirical_value_stability(runs.argument_stability(2)))
    })
    .describe("(91)", "E[F(w,y*_S,ν(w)) − F_S(w,y*_S,ν(w))] ≤ the right side of (91), where ν < L, w = prox_S,ν(z) at the output z, and δ is that of Def. 4.2")
}

/// (92) before its expectation, with any two points as the outputs.
fn gradient_stability_empirical() -> Claim {
    Claim::new("gradient-stability-empirical", |given| {
        let (bounds, distance, [(w, y), (w2, y2)]) = neighbours(given, true);
        let bound = bounds.empirical_gradient_stability(distance).square();

        Relation::all(given.atoms().map(|f| f.grad_y(&w, &y).dist(&f.grad_y(&w2, &y2)).square().at_most(bound)))
    })
    .describe("(92)", "‖∇ᵧf(w,y*_ν(w);ξ) − ∇ᵧf(w2,y*_ν(w2);ξ)‖² ≤ the right side of (92) at δ = ‖x − x2‖, where ν, w and w2 are as in (90)")
}

/// (93), from its first line to its last. It prints −J₁ where J₁ is needed, and the size covers
/// both.
fn maximizer_value_empirical() -> Claim {
    Claim::new("maximizer-value-empirical", |given| {
        let runs = any_algorithm(given);
        let nu = nu(given);
        let F = given.population();
        let hat = F.regularized(nu);

        let loss = runs.law(|S, z| {
            let fitted = S.regularized(nu);
            let (w, y) = composed(&fitted, &fitted, z);
            F.value(&w, &hat.y_star(&w)) - F.value(&w, &y)
        });
        let bounds = AppendixE::new(given.constants(), runs.n(), nu);
        loss.mean().abs().at_most(bounds.maximizer_value(bounds.empirical_gradient_stability(runs.argument_stability(2))))
    })
    .describe("(93)", "|E[F(w,y*_ν(w)) − F(w,y*_S,ν(w))]| ≤ the right side of (93), where ν, w and δ are as in (91)")
}

/// (99), through the end of (98) to its last line without an O(·). The second link is approached as
/// D_Y grows.
fn prox_distance() -> Claim {
    Claim::new("prox-distance", |given| {
        let L = given.constants().L;
        let runs = any_algorithm(given);
        let nu = given.between("nu", 0.0, L / 2.0);
        let hat = given.population().regularized(nu);
        let bounds = AppendixE::new(given.constants(), runs.n(), nu);
        let delta = runs.argument_stability(2);

        let squared = runs.law(|S, z| prox(&S.regularized(nu), z).dist(&prox(&hat, z)).square());
        let lemmas = bounds.lemma_e_2(delta) + bounds.lemma_e_3(delta);
        ((L - nu) / 2.0 * squared.mean())
            .at_most(lemmas)
            .and(lemmas.at_most(bounds.simplified(delta)))
    })
    .describe(
        "(99)",
        "((L−ν)/2)E‖w − v‖² ≤ the sum of (81) and (88) ≤ the right side of (99), for ν < L/2",
    )
}
