//! The kinds of case that cost too much to try on every claim. They are searched once the usual ones have refuted
//! nothing, and no proof was found.

use super::aim::Aim;
use super::random::{Style, Theme};
use super::record::Record;
use super::round::Round;
use super::trial::{Found, Stream, Trial};
use super::tuning::search::{FURTHER_LONG_RUNS, FURTHER_ROUND, STARTS};
use super::{edges, long_runs, search, symmetric};
use crate::worst;
use minimax_check_core::enclosure::Side;
use minimax_check_eval::parallel;

/// What the starts of one round have in common.
#[derive(Clone, Copy)]
struct Plan {
    theme: Theme,
    is_sharp: bool,
    far: bool,
}

fn plans(trial: &Trial) -> Vec<Plan> {
    use Theme::{Fan, Flat, Game, Noise, Plane, Quadratic, Spline};
    let space = &trial.space;
    let needs = space.signature.needs;
    let mut plans = Vec::new();
    let mut add = |themes: &[Theme], is_sharp, far| {
        plans.extend(themes.iter().map(|&theme| Plan {
            theme,
            is_sharp,
            far,
        }));
    };
    if !edges::players(space).is_empty() {
        add(&[Flat], false, false);
        add(&[Fan, Fan, Fan], true, false);
    }
    if !Side::BOTH
        .iter()
        .all(|it| space.signature.class.is_whole(*it))
    {
        add(&[Quadratic, Quadratic, Quadratic, Plane], true, false);
    }
    add(&[Game, Spline, Plane], false, false);
    add(
        &[Game, if needs.atoms { Noise } else { Spline }],
        false,
        true,
    );
    plans
}

/// Adds what is found on sets with an edge, with sharp constants, at the ends of ranges, on long runs and on
/// symmetric problems.
pub fn search_further(trial: &Trial, record: &mut Record, until_violated: bool) {
    let goes_on = |it: &Record| !(until_violated && it.is_violated()) && trial.goes_on(0);
    if !trial.space.is_family() {
        return;
    }
    let trial = &trial.for_search(0);
    let (plans, links) = (plans(trial), trial.links());
    // The steps of a run cost more than the gradients that they count as.
    let is_costly = trial.space.longest_count().is_some() || trial.space.signature.needs.words;
    let budget = FURTHER_ROUND / (links.len().isqrt() * (1 + usize::from(is_costly)));
    let run = |index: usize| {
        let Plan {
            theme,
            is_sharp,
            far,
        } = plans[index % plans.len()];
        let mut own = trial.clone();
        (own.space.is_sharp, own.space.is_at_ends) = (is_sharp, true);
        let rng = trial.random(Stream::Further, index as u64);
        let mut round = Round::new(&own, rng, budget, until_violated);
        let starts = round.starts(Vec::new(), Style::Start { theme, far }, 2.0 * STARTS);
        let aim = search::aim(trial, links[index / plans.len()], index, &starts);
        let entrants = round.entrants(&starts, aim, round.width(&starts));
        round.race(entrants);
        round.record
    };
    if goes_on(record) {
        for other in parallel::map(plans.len() * links.len(), run) {
            record.take_best(&trial.space, other);
        }
    }
    if let Some(longest) = trial.space.longest_count().filter(|_| goes_on(record)) {
        let run = |index: usize| {
            let link = links[index];
            let rng = trial.random(Stream::Further, u64::MAX - link as u64);
            let budget = FURTHER_LONG_RUNS / links.len();
            long_runs::search(
                trial,
                Aim::new(link, false),
                longest,
                rng,
                budget,
                until_violated,
            )
        };
        for other in parallel::map(links.len(), run) {
            record.take_best(&trial.space, other);
        }
    }
    if let Some(sketch) = record
        .promising()
        .filter(|it| it.is_violated() && goes_on(record))
        .cloned()
    {
        record.confirm(trial, &sketch);
    }
    let needs = trial.space.signature.needs;
    if needs.supremum && needs.expectation && goes_on(record) {
        symmetric::search(trial, record);
    }
}

/// Adds the worst case that is given by tables. No other search can go on from it, so it comes last.
pub fn search_tables(trial: &Trial, record: &mut Record, until_violated: bool) {
    let signature = &trial.space.signature;
    let Some(written) = trial.claim.written() else {
        return;
    };
    if !trial.space.is_family() || signature.needs.atoms || (until_violated && record.is_violated())
    {
        return;
    }
    let hint = record
        .promising()
        .or(record.best.as_ref())
        .map(Found::with_places);
    let quest = worst::Quest {
        claim: &trial.claim,
        written,
        signature,
        options: trial.options,
        links: &trial.links(),
        most_steps: trial.space.limits.steps,
        most_dim: trial.space.limits.far.dim,
        hint: hint.as_ref(),
        until_violated,
        watcher: &|| trial.goes_on(0),
    };
    if let Some(found) = quest.run().and_then(|case| trial.attempt(case)) {
        record.keep(&found);
    }
}
