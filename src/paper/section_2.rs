//! The remarks and tools of Section 2 and Appendix A.

use super::gaps::gradient_gap;
use super::printed::printed;
use crate::claim::{Claim, Given, Relation};
use crate::enclosure::Interval;

pub(super) fn claims() -> Vec<Claim> {
    vec![
        // The paper defines weak convexity on X only, and there the remark is true. Jointly,
        // f = −(x + y)²/2 has L = 1 and curvature −2.
        printed!(
            "joint-weak-convexity-printed",
            "joint-weak-convexity",
            "after Def. 2.1",
            "f(tu + (1−t)v) − tf(u) − (1−t)f(v) ≤ (L/2)t(1−t)‖u − v‖², for u = (x,y) and v = (x2,y2)",
            |given| weakly_convex(given, 1.0)
        )
        .misreading(),
        Claim::new("joint-weak-convexity", |given| weakly_convex(given, 2.0)).describe(
            "after Def. 2.1",
            "f(tu + (1−t)v) − tf(u) − (1−t)f(v) ≤ Lt(1−t)‖u − v‖², for u = (x,y) and v = (x2,y2)",
        ),
        near_stationarity_printed(),
        near_stationarity(),
        error_decomposition(),
        gradient_mapping(),
        mcdiarmid(),
    ]
}

/// Each atom is (factor·L)-weakly convex in (x, y).
fn weakly_convex(given: &Given, factor: f64) -> Relation {
    let x = given.x("x");
    let x2 = given.x("x2");
    let y = given.y("y");
    let y2 = given.y("y2");
    let t = given.within("t", 0.0, 1.0);
    let bound = factor * given.constants().L / 2.0
        * t
        * (1.0 - t)
        * (x.dist(&x2).square() + y.dist(&y2).square());

    Relation::all(given.atoms().map(|f| {
        let bulge = f.value(&x.mix(t, &x2), &y.mix(t, &y2))
            - t * f.value(&x, &y)
            - (1.0 - t) * f.value(&x2, &y2);
        bulge.at_most(bound)
    }))
}

/// (21), with ∇Φ for what the paper defines as the Fréchet subdifferential of Φ on X. It fails
/// wherever X holds the prox back.
fn near_stationarity_printed() -> Claim {
    printed!(
        "near-stationarity-printed",
        "near-stationarity",
        "(21)",
        "‖∇Φ(prox(x))‖ ≤ ‖∇Φ^λ(x)‖",
        |given| {
            let F = given.population();
            let x = given.anywhere("x");
            let lambda = given.lambda();

            F.grad_phi(&F.prox(lambda, &x))
                .norm()
                .at_most(F.grad_envelope(lambda, &x).norm())
        }
    )
    .misreading()
}

/// (21) as the paper defines it: ∇Φ^λ(x) is a subgradient at p of Φ restricted to X. Attained by f
/// = −Lx²/2.
fn near_stationarity() -> Claim {
    Claim::new("near-stationarity", |given| {
        let F = given.population();
        let x = given.anywhere("x");
        let x2 = given.x("x2");
        let lambda = given.lambda();
        let p = F.prox(lambda, &x);

        let excess = F.phi(&p) + F.grad_envelope(lambda, &x).dot(&(&x2 - &p)) - F.phi(&x2);
        excess.at_most(given.constants().L / 2.0 * x2.dist(&p).square())
    })
    .describe(
        "(21)",
        "Φ(p) + ⟨∇Φ^λ(x), x2 − p⟩ − Φ(x2) ≤ (L/2)‖x2 − p‖², for p = prox(x) and x2 in X",
    )
}

/// (3), for every dataset and output. Attained with no noise.
fn error_decomposition() -> Claim {
    Claim::new("error-decomposition", |given| {
        let F = given.population();
        let x = given.x("x");
        let S = given.dataset("S");

        F.grad_phi(&x)
            .norm()
            .at_most(S.grad_phi(&x).norm() + gradient_gap(&F, &S, &x))
    })
    .describe("(3)", "‖∇Φ(x)‖ ≤ ‖∇Φ_S(x)‖ + ‖∇Φ_S(x) − ∇Φ(x)‖")
}

/// (5). Attained wherever the projection does nothing.
fn gradient_mapping() -> Claim {
    Claim::new("gradient-mapping", |given| {
        let F = given.population();
        let x = given.x("x");
        let S = given.dataset("S");

        F.gradient_mapping(&x)
            .dist(&S.gradient_mapping(&x))
            .at_most(gradient_gap(&F, &S, &x))
    })
    .describe(
        "(5)",
        "‖𝒢(x) − 𝒢_S(x)‖ ≤ ‖∇Φ(x) − ∇Φ_S(x)‖, where 𝒢 is the gradient mapping",
    )
}

/// Lemma A.1 on the function that Appendix B applies it to, with the exact tail and the least valid
/// c.
fn mcdiarmid() -> Claim {
    Claim::new("mcdiarmid", |given| {
        let F = given.population();
        let x = given.x("x");
        let n = given.sample_size("n");
        let g = given.law(n, |S| gradient_gap(&F, S, &x));
        let c = g.bounded_difference();
        let t = given.positive("t", (c * n.sqrt() / 2.0).max(1e-6 * given.constants().G));

        // The bound rises with c from 0 at c = 0, where the formula itself would divide by 0.
        let bound = |c: f64| if c == 0.0 { 0.0.into() } else { 2.0 * (-2.0 * (t / c).square() / n).exp() };
        g.tail(t).at_most(Interval::new(bound(c.lo()).lo(), bound(c.hi()).hi()))
    })
    .describe(
        "Lemma A.1",
        "P(|g_S − E g_S| ≥ t) ≤ 2exp(−2t²/(nc²)), where g_S = ‖∇Φ_S(x) − ∇Φ(x)‖ and one sample changes it by at most c",
    )
}
