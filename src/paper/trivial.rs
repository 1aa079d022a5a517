//! Bounds that some left sides plainly meet. A test of such a claim tells something only where its own bound
//! is lower.

use minimax_check_core::enclosure::Interval;
use minimax_check_core::objective::Constants;
use minimax_check_eval::claim::Given;

/// An envelope has a gradient of norm G at most, and two proximal points lie in X.
pub(super) fn envelope_gap(given: &Given) -> Interval {
    let Constants { L, G, D_X, .. } = given.constants();
    (2.0 * G).min(4.0 * L * D_X.sqrt())
}

/// A gradient changes by 2G at most, and only if the differing sample is drawn.
pub(super) fn gradient_change(given: &Given) -> Interval {
    2.0 * given.constants().G * (given.draws("T") / given.sample_size("n")).min(1.0)
}

/// 2G, or Theorem 4.1 with that change for δ.
pub(super) fn gradient_gap(given: &Given) -> Interval {
    let G = given.constants().G;
    let noise = G / given.sample_size("n").sqrt();
    ((1.0 + given.kappa()) * (4.0 * gradient_change(given) + noise)).min(2.0 * G)
}
