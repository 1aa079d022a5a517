//! The steps by which Appendix F splits two runs of SGDA at a time t₀.

use super::appendix_f::{steps_f_1, steps_f_2, trivial_change};
use crate::claim::Claim;
use minimax_check_core::enclosure::Interval;
use minimax_check_core::expect::Runs;
use minimax_check_core::objective::Constants;
use minimax_check_eval::claim::Given;

/// The time t₀ at which the runs are split: any from 1 to T.
fn split_time(given: &Given, runs: &Runs) -> Interval {
    given.within("t0", 1.0, runs.draws())
}

/// The whole steps up to t₀, and E[Δ_T] given that the differing sample is drawn in none of them.
/// That is the event Δ_t₀ = 0 as the bound t₀/n counts it.
fn distance_after(given: &Given, runs: &Runs) -> (Interval, Interval) {
    let steps = split_time(given, runs).mid().floor();
    let distance = runs.moment_after(steps as u32, 1, |x, y| x.join(y));
    (steps.into(), distance)
}

pub(super) fn claims() -> Vec<Claim> {
    vec![split_ncsc(), growth_ncsc(), split_ncc(), growth_ncc()]
}

/// (105), from its first line to its last, with the supremum over datasets on both sides.
fn split_ncsc() -> Claim {
    Claim::new("sgda-split-ncsc", |given| {
        let Constants { L, G, .. } = given.constants();
        let (runs, _) = steps_f_1(given);
        let (t0, distance) = distance_after(given, &runs);

        runs.primal_stability(1).at_most(4.0 * given.kappa() * L * distance + 2.0 * G * t0 / runs.n())
    })
    .describe("(105)", "E‖∇f(z,y*(z);ξ) − ∇f(z′,y*(z′);ξ)‖ ≤ 4κL·E[Δ_T | the differing sample is not drawn up to t0] + 2G·t0/n, each side at its worst datasets, for t0 from 1 to T and steps as in (108)")
}

/// (106)
fn growth_ncsc() -> Claim {
    Claim::new("sgda-growth-ncsc", |given| {
        let (runs, q) = steps_f_1(given);
        let t0 = split_time(given, &runs);

        let bound = given.constants().G / runs.n() * (48.0 * given.kappa() * (runs.draws() / t0).pow(q) + 2.0 * t0);
        runs.primal_stability(1).at_most(bound).trivially_at_most(trivial_change(given, &runs))
    })
    .describe("(106)", "E‖∇f(z,y*(z);ξ) − ∇f(z′,y*(z′);ξ)‖ ≤ (48κG/n)(T/t0)^q + 2G·t0/n, for t0 from 1 to T, and q and steps as in (108)")
}

/// 2√(D_X + D_Y)·t₀/n
fn early_draws(given: &Given, runs: &Runs, t0: Interval) -> Interval {
    let Constants { D_X, D_Y, .. } = given.constants();
    2.0 * (D_X + D_Y).sqrt() * t0 / runs.n()
}

/// (110), from its first line to its last, with the supremum over datasets on both sides.
fn split_ncc() -> Claim {
    Claim::new("sgda-split-ncc", |given| {
        let (runs, _) = steps_f_2(given);
        let (t0, distance) = distance_after(given, &runs);

        runs.argument_stability(1).at_most(distance + early_draws(given, &runs, t0))
    })
    .describe("(110)", "E‖z − z′‖ ≤ E[Δ_T | the differing sample is not drawn up to t0] + 2√(D_X + D_Y)·t0/n, each side at its worst datasets, for t0 from 1 to T and steps as in (113)")
}

/// (111)
fn growth_ncc() -> Claim {
    Claim::new("sgda-growth-ncc", |given| {
        let Constants { L, G, .. } = given.constants();
        let (runs, c) = steps_f_2(given);
        let t0 = split_time(given, &runs);

        let late = 2.0 * G / (runs.n() * L) * (runs.draws() / t0).pow(c * L);
        runs.argument_stability(1).at_most(late + early_draws(given, &runs, t0))
    })
    .describe("(111)", "E‖z − z′‖ ≤ (2G/(nL))(T/t0)^(cL) + 2√(D_X + D_Y)·t0/n, for t0 from 1 to T and steps as in (113)")
}
