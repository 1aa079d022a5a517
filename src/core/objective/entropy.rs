//! The entropy H(y) = −Σ yᵢ log yᵢ on a simplex. Its slope has no bound at the edge, so a problem with it has no L or G.

use crate::dense::{self, Coords};
use crate::enclosure::{Ball, Estimate, Interval, Sum, norm_above};
use crate::set::{Anchor, Slack};

/// An entry of 0 in a candidate stands for a positive one up to this. The padding of an anchor's shift covers them all.
pub const LEAST_WEIGHT: f64 = 1e-300;

/// For the points of the simplex in a ball. Each term rises up to 1/e, where it is 1/e, and then falls.
pub(super) fn value(y: Ball) -> Estimate {
    let at = |t: f64| {
        if t == 0.0 {
            Interval::ZERO
        } else {
            -(t * Interval::from(t).ln())
        }
    };
    let peak = Interval::from(-1.0).exp();
    let term = |center: &f64| {
        let entry = Interval::around(*center, y.radius).max(0.0);
        let ends = at(entry.lo()).hull(at(entry.hi()));
        if entry.meet(peak).is_defined() {
            ends.hull(peak)
        } else {
            ends
        }
    };
    y.center
        .iter()
        .map(term)
        .fold(0.0.into(), |sum, it| sum + it)
}

/// Of one term. It is undefined unless the entry is positive.
pub(super) fn slope(entry: Interval) -> Interval {
    -(entry.ln() + 1.0)
}

/// That of the gradient of R + τH at the anchor p̂ of a candidate, from that of R.
///
/// All entries of p̂ are positive, so the residual is the gradient less any level. Where the candidate has 0, the entry of
/// p̂ is lowered from `LEAST_WEIGHT` until the gradient, at the middle of its enclosure, has risen to that level.
pub(crate) fn slack(point: &[f64], anchor: Anchor, rest: &Sum, tau: Interval) -> Slack {
    let greatest = dense::arg_max(point);
    let entry = |(i, own): (usize, Estimate)| {
        let shift = if i == greatest { anchor.shift } else { 0.0 };
        let weight = if point[i] == 0.0 {
            LEAST_WEIGHT
        } else {
            point[i]
        };
        own + tau * slope(Interval::around(weight, shift))
    };
    let gradient = Vec::from_iter(rest.entries().enumerate().map(entry));
    let level: f64 = gradient.iter().zip(point).map(|(g, p)| g.value * p).sum();
    let residual = |(g, p): (&Estimate, &f64)| {
        let above = *g + -level;
        // A lower entry also widens τ·log p̂ᵢ, by τ's relative width times the rise.
        let spread = above.value.abs() * (tau.hi() - tau.lo()) / tau.lo();
        above.error
            + if *p == 0.0 && above.value < 0.0 {
                spread
            } else {
                above.value.abs()
            }
    };
    let residual = norm_above(&Coords::from_iter(gradient.iter().zip(point).map(residual)));
    Slack {
        residual: f64::INFINITY.min(residual),
        curvature: 0.0,
    }
}
