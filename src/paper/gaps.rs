//! The two gaps that the theorems bound.

use minimax_check_core::enclosure::{Interval, Vector};
use minimax_check_core::minimax::View;
use minimax_check_eval::claim::Given;

/// One of the two, from the population, a dataset and a point.
pub(super) type Gap = fn(&View, &View, &Vector) -> Interval;

/// E sup gap, over datasets of n samples and all of X.
pub(super) fn uniform(gap: Gap, given: &Given, n: impl Into<Interval>) -> Interval {
    let F = given.population();
    given.law(n, |S| given.sup(|x| gap(&F, S, x))).mean()
}

/// g_S(x) = ‖∇Φ_S(x) − ∇Φ(x)‖
pub(super) fn gradient_gap(F: &View, S: &View, x: &Vector) -> Interval {
    S.grad_phi(x).dist(&F.grad_phi(x))
}

/// ‖∇Φ_S^λ(x) − ∇Φ^λ(x)‖ at λ = 1/(2L). By (21) x cancels, which keeps the enclosure narrow on a
/// ball.
pub(super) fn envelope_gap(F: &View, S: &View, x: &Vector) -> Interval {
    let lambda = 0.5 / F.constants().L;
    S.prox(lambda, x).dist(&F.prox(lambda, x)) / lambda
}
