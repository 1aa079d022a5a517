//! The steps of Appendix B that go from a net of X to all of it, for any s > 0.

use super::explicit;
use super::gaps::{gradient_gap, on_net, uniform};
use crate::claim::Claim;
use minimax_check_core::enclosure::{Interval, Vector};
use minimax_check_core::expect::Law;
use minimax_check_core::objective::Constants;
use minimax_check_eval::claim::Given;

pub(super) fn claims() -> Vec<Claim> {
    vec![exponential_moment(), union_bound(), bound_for_any_s()]
}

/// What the three steps share.
struct Net<'a, 'case> {
    given: &'a Given<'case>,
    points: Vec<Vector>,
    n: Interval,
    s: Interval,
    sigma: Interval,
    /// 2L(1+κ)υ, which the paper sets to ε/2.
    slack: Interval,
}

impl<'a, 'case> Net<'a, 'case> {
    fn new(given: &'a Given<'case>) -> Self {
        let Constants { L, G, D_X, .. } = given.constants();
        let n = given.sample_size("n");
        let upsilon = given.within("upsilon", D_X.sqrt() / 4.0, 2.0 * D_X.sqrt());
        let sigma = (2.0 * given.kappa() + 1.0) * G / n.sqrt();
        let s = given.positive("s", 1.0 / sigma);
        Self {
            given,
            points: given.net(upsilon),
            n,
            s,
            sigma,
            slack: 2.0 * L * (1.0 + given.kappa()) * upsilon,
        }
    }

    /// The law of the largest gap on some points.
    fn largest(&self, points: &[Vector]) -> Law<'a> {
        let F = self.given.population();
        self.given.law(self.n, |S| on_net(&F, S, points))
    }

    /// E sup g_S
    fn worst(&self) -> Interval {
        uniform(gradient_gap, self.given, self.n)
    }

    /// (1/s) log Σ E exp(s·g_S(x_k))
    fn union(&self) -> Interval {
        let log = |point| self.largest(point).log_mgf(self.s);
        let sum = self.points.chunks(1).map(log).reduce(Interval::log_add_exp);
        sum.unwrap_or(Interval::UNDEFINED) / self.s
    }
}

/// The second and third inequalities of (23), in logarithms. The first is (22). Attained by a net
/// of one point, where the gap does not depend on the dataset.
fn exponential_moment() -> Claim {
    Claim::new("net-exponential-moment", |given| {
        let net = Net::new(given);
        let largest = net.largest(&net.points);

        let moment = largest.log_mgf(net.s) / net.s;
        largest.mean().at_most(moment).and(moment.at_most(net.union()))
    })
    .describe("(23)", "E max g_S(x_k) ≤ (1/s)log E max exp(s·g_S(x_k)) ≤ (1/s)log Σ E exp(s·g_S(x_k)), for s > 0 and a υ-net x_k of X, with υ from √D_X/4 to 2√D_X")
}

/// (24)
fn union_bound() -> Claim {
    Claim::new("net-union-bound", |given| {
        let net = Net::new(given);

        net.worst().at_most(net.union() + net.slack)
    })
    .describe(
        "(24)",
        "E sup g_S ≤ (1/s)log Σ E exp(s·g_S(x_k)) + 2L(1+κ)υ, for s and the net as in (23)",
    )
}

/// (33), with the supremum that its left side is meant to have.
fn bound_for_any_s() -> Claim {
    Claim::new("net-bound", |given| {
        let net = Net::new(given);
        let Net { n, s, sigma, slack, .. } = net;

        let entropy = Interval::from(net.points.len() as f64).ln();
        let mean = explicit::mean_gap(given.constants(), given.kappa(), n);
        net.worst().at_most(entropy / s + s * sigma.square() / 2.0 + mean + slack)
    })
    .describe("(33)", "E sup g_S ≤ (log Q)/s + sσ²/2 + (1 + 2√2·κ)G/√n + 2L(1+κ)υ, for s and the net of Q points as in (23), and σ as in (32)")
}
