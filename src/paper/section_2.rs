//! The remarks and tools of Section 2 and Appendix A.

use super::gaps::gradient_gap;
use super::printed::printed;
use super::typed::typed;
use crate::claim::Claim;
use minimax_check_core::enclosure::Interval;

pub(super) fn claims() -> Vec<Claim> {
    vec![
        printed!("joint-weak-convexity-printed", "joint-weak-convexity").misreading(),
        typed("joint-weak-convexity"),
        printed!("near-stationarity-printed", "near-stationarity").misreading(),
        typed("near-stationarity"),
        typed("error-decomposition"),
        typed("gradient-mapping"),
        mcdiarmid(),
    ]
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
