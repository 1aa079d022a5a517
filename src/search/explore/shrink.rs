//! The one shrinker, for proptest, quickcheck, the search and loaded files.
//!
//! 1. Climb to widen the violation, and search afresh among small cases in case a plainer one exists.
//! 2. Remove dimensions, atoms, terms and samples, and simplify the sets.
//! 3. Change units to bring the numbers near 1.
//! 4. Freeze one number after another at the shortest fraction that the others can make up for.
//!
//! It stops after 600,000 evaluations, where a costly one counts as several, and after 80,000 on the long runs of a
//! text.
//!
//! The violation keeps a quarter of its widest margin, or 8% if that is less, through step 3, and half of that to
//! the end. Denominators are powers of two, so the float in the file is exactly the fraction on paper. They go up
//! to 2¹⁰, and to 2¹⁹ where the margin is thin.

use super::draft::Draft;
use super::fractions::to_fractions;
use super::search::{Until, search};
use super::shrinker::Shrinker;
use super::simplify::{complexity, simpler};
use super::sizes::Sizes;
use super::trial::{Found, Stream, Trial};
use super::tuning::shrink::{
    ALLOWANCE, ALLOWANCE_OF_LONG_RUNS, CLIMB, COST_IN_FULL, FEW_SAMPLES, PLAIN, PLAIN_IF_SAMPLED,
    SHORT_CLIMB,
};
use super::tuning::sizes::DIMENSION;
use minimax_check_eval::case::Case;
use std::sync::Arc;

/// Ever simpler cases that violate the claim, from the given one to the simplest found.
pub fn shrink(trial: &Trial, found: &Found) -> Vec<Case> {
    // Tables were shortened as they were made, and a symmetric problem is as small as it can be.
    let problem = &found.case.problem;
    let is_symmetric = trial.space.signature.needs.supremum
        && trial.space.is_family()
        && problem.x_set().dim().max(problem.y_set().dim()) > DIMENSION;
    if is_symmetric && found.evaluation.events.sampled || problem.objective().tables().is_some() {
        return vec![found.with_values()];
    }
    let mut on_link = trial.for_search(found.evaluation.effort);
    on_link.claim.only = Some(found.evaluation.worst().number);
    let mut path = simpler_cases(on_link.clone(), found);
    // A sketch does not see a violation that rests on rare datasets.
    if path.is_empty() && found.cost() <= COST_IN_FULL {
        on_link.options.sketch = false;
        path = simpler_cases(on_link, found);
    }
    [found]
        .into_iter()
        .chain(&path)
        .map(Found::with_values)
        .collect()
}

fn simpler_cases(on_link: Trial, found: &Found) -> Vec<Found> {
    let cost = on_link
        .attempt(found.case.clone())
        .map_or(1.0, |found| found.cost());
    let unit = (CLIMB / cost.sqrt().max(cost / 8.0)).max(SHORT_CLIMB) as usize;
    let is_long = on_link.space.longest_count().is_some() && cost > 4.0;
    let allowance = if is_long {
        ALLOWANCE_OF_LONG_RUNS
    } else {
        ALLOWANCE
    };
    let mut shrinker = Shrinker {
        rng: on_link.random(Stream::Shrink, u64::MAX),
        trial: Trial {
            allowance: Some(Arc::new(allowance.into())),
            ..on_link
        },
        unit,
    };
    let start = Draft::adopt(&shrinker.trial.space, &found.with_places());
    let start = start.and_then(|case| shrinker.trial.attempt(case));
    let Some(start) = start.filter(Found::is_violated) else {
        return Vec::new();
    };
    let mut path = run(&mut shrinker, start, found.evaluation.events.sampled);
    // What a sketch takes for a violation may be none, so the path ends at a case that is one in
    // full.
    let is_real = |found: &Found| {
        let in_full = || shrinker.trial.in_full(found);
        !found.evaluation.events.is_sketch() || in_full().is_some_and(|it| it.is_violated())
    };
    let steps_back = (1..=6).chain((3..16).map(|power| 1 << power));
    let mut ends = steps_back.filter_map(|back| path.len().checked_sub(back));
    let last = ends.find(|&index| is_real(&path[index]));
    path.truncate(last.map_or(0, |index| index + 1));
    path
}

fn run(shrinker: &mut Shrinker, start: Found, is_sampled: bool) -> Vec<Found> {
    let own = shrinker.widen(start, &[], shrinker.unit, f64::INFINITY, &|_| true);
    // A fresh search among small cases may find a far plainer violation than the one that was met
    // first.
    let mut small = shrinker.trial.clone();
    small.allowance = None;
    small.space.limits.n = small.space.limits.n.min(FEW_SAMPLES);
    let budget = (10.0 * CLIMB) as usize;
    let fresh = search(&small, Stream::Shrink, budget, Until::Spent).best;
    let fresh = fresh.filter(Found::is_violated);
    let widest = fresh.iter().map(Found::margin).fold(own.margin(), f64::max);
    let floor = if is_sampled && widest > PLAIN_IF_SAMPLED {
        PLAIN_IF_SAMPLED
    } else {
        (widest / 4.0).min(PLAIN)
    };
    let space = small.space;
    let plainest = [Some(own), fresh]
        .into_iter()
        .flatten()
        .filter(|found| found.margin() >= floor)
        .map(|found| simplify(shrinker, found, floor))
        .min_by_key(|path| path.last().map(|found| complexity(&space, &found.case)));
    let mut path = plainest.unwrap_or_default();
    let rounded = path.last().map(|last| to_fractions(shrinker, last, floor));
    path.extend(rounded);
    while let Some(last) = path.last()
        && let Some(next) = with_fewer_samples(shrinker, last, floor / 2.0)
    {
        path.push(next);
    }
    path
}

/// Short fractions often leave a violation that no longer needs all its samples or steps.
fn with_fewer_samples(shrinker: &Shrinker, found: &Found, floor: f64) -> Option<Found> {
    let space = &shrinker.trial.space;
    let total = |case: &Case| Sizes::of(space, case).0.iter().sum::<usize>();
    simpler(space, &found.case)
        .filter(|case| case.problem == found.case.problem && total(case) < total(&found.case))
        .take_while(|_| shrinker.trial.goes_on(0))
        .filter_map(|case| shrinker.trial.attempt(case))
        .find(|next| next.is_violated() && next.margin() >= floor)
}

/// Takes simpler cases for as long as one keeps the margin, as it is or after a climb.
fn simplify(shrinker: &mut Shrinker, start: Found, floor: f64) -> Vec<Found> {
    let space = shrinker.trial.space.clone();
    let mut path = vec![start];
    let mut left = 30 * shrinker.unit + 100;
    while shrinker.trial.goes_on(0) {
        let current = &path[path.len() - 1];
        let mut short = Vec::new();
        let mut next = None;
        let edits = simpler(&space, &current.case).take(left);
        for candidate in edits.filter_map(|case| shrinker.trial.attempt(case)) {
            left -= 1;
            if candidate.margin() >= floor && candidate.is_violated() {
                next = Some(candidate);
                break;
            }
            short.push(candidate);
        }
        // A case with nothing left on its left side is past repair.
        short.retain(|found| found.margin() > -0.999);
        let steps = shrinker.unit / 4;
        for candidate in short.into_iter().take(if next.is_none() { 24 } else { 0 }) {
            let Some(rest) = left.checked_sub(steps) else {
                break;
            };
            left = rest;
            let repaired = shrinker.widen(candidate, &[], steps, 2.0 * floor, &|_| true);
            if repaired.margin() >= floor
                && complexity(&space, &repaired.case) < complexity(&space, &current.case)
            {
                next = Some(repaired);
                break;
            }
        }
        let Some(next) = next else { break };
        path.push(next);
    }
    path
}
