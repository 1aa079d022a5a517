//! The search for the largest certified lhs/rhs. It knows a claim only by evaluating it.
//!
//! The budget is spent in rounds. Most start afresh, each on a theme of its own. The others go on
//! from an archive, which holds the best case so far of each niche.

use super::aim::Aim;
use super::long_runs;
use super::niche::Niche;
use super::random::{Random, Style, Theme};
use super::record::Record;
use super::round::{Entrant, Round};
use super::trial::{Found, Stream, Trial};
use super::tuning::search::*;
use minimax_check_eval::case::Case;
use minimax_check_eval::parallel;
use rand::RngExt;
use std::collections::{BTreeMap, BTreeSet};

/// When a search may end before its budget is spent.
#[derive(Clone, Copy, PartialEq)]
pub enum Until {
    Spent,
    Violated,
    /// Also after its first part, if no ratio is near 1 by then.
    ViolatedOrFar,
}

type Archive = BTreeMap<(Aim, Niche), Entrant>;

fn themes(trial: &Trial) -> &'static [Theme] {
    use Theme::{Full, ManyAtoms, Noise, Plane, Sparse, Spline};
    if trial.space.signature.needs.atoms {
        &[Noise, Full, Plane, Sparse, Noise, ManyAtoms, Spline]
    } else {
        &[Sparse, Spline, Full, Plane, Spline, Noise, Spline]
    }
}

/// The aim of the fresh round of this number.
pub(super) fn aim(trial: &Trial, link: usize, number: usize, starts: &[Found]) -> Aim {
    let links = starts.iter().flat_map(|found| &found.evaluation.links);
    let terms = links.filter(|it| it.number == link);
    let terms = terms.map(|link| link.terms.len()).max().unwrap_or(0);
    Aim {
        link,
        term: Some((number + number / 4) % (terms + 1)).filter(|k| *k < terms),
        must_bite: trial.space.signature.has_trivial_bound && number % 3 != 2,
    }
}

fn fresh(round: &mut Round, link: usize, number: usize, given: Vec<Case>) {
    let themes = themes(round.trial);
    // There is an odd number of themes, so each comes both near and far.
    let style = Style::Start {
        theme: themes[number % themes.len()],
        far: number % 2 == 1,
    };
    let starts = round.starts(given, style, STARTS);
    let aim = aim(round.trial, link, number, &starts);
    let entrants = round.entrants(&starts, aim, round.width(&starts));
    round.race(entrants);
}

/// Every other time the best of the archive is among those taken up again.
fn revisit(round: &mut Round, link: usize, number: usize, archive: &Archive) {
    let mut elites = Vec::from_iter(archive.values().filter(|it| it.aim.link == link));
    elites.sort_by(|a, b| b.climber.score.total_cmp(&a.climber.score));
    if number.is_multiple_of(2) {
        elites.retain(|elite| elite.aim.term.is_none() || round.rng.random());
        return round.race(elites.into_iter().take(1).cloned().collect());
    }
    let mut entrants = Vec::new();
    while entrants.len() < REVISITED && !elites.is_empty() {
        let [one, other] = [(); 2].map(|()| round.rng.random_range(0..elites.len()));
        entrants.push(elites.remove(one.min(other)).clone());
    }
    round.race(entrants);
}

/// The parts with which a case has come near 1. A climber that has them would only find it again.
fn crowded(trial: &Trial, archive: &Archive, link: usize) -> BTreeSet<Niche> {
    archive
        .values()
        .filter(|elite| elite.aim.link == link && elite.aim.term.is_none())
        .filter(|elite| elite.climber.score >= CROWDED)
        .map(|elite| Niche::of_parts(&trial.space, &elite.climber.at))
        .collect()
}

fn file(archive: &mut Archive, finishers: Vec<Entrant>) {
    for entrant in finishers {
        let key = (entrant.aim, entrant.niche);
        let known = archive.get(&key).map(|known| known.climber.score);
        if known.is_none_or(|known| entrant.climber.score > known) {
            archive.insert(key, entrant);
        }
    }
}

/// One round on one link, from random starts and from those that are given.
pub fn round(trial: &Trial, link: usize, budget: usize, starts: Vec<Case>, rng: Random) -> Record {
    let mut round = Round::new(trial, rng, budget, true);
    fresh(&mut round, link, 0, starts);
    round.record
}

/// Spends a budget on all links, from a case and from random starts.
pub fn climb(trial: &Trial, start: &Case, budget: usize) -> Record {
    let trial = &trial.for_search(0);
    let links = trial.links();
    let mut record = Record::default();
    for &link in &links {
        let rng = trial.random(Stream::Search, link as u64);
        let mut round = Round::new(trial, rng, budget.div_ceil(links.len()), false);
        fresh(&mut round, link, 0, vec![start.clone()]);
        record.merge(round.record);
    }
    if let Some(sketch) = record.promising().cloned() {
        record.confirm(trial, &sketch);
    }
    record
}

/// Spends a budget of evaluations on all links. The result does not depend on the number of
/// threads.
pub fn search(trial: &Trial, stream: Stream, budget: usize, until: Until) -> Record {
    let trial = &trial.for_search(0);
    let links = trial.links();
    let longest = match budget >= FEWEST_ROUNDS * ROUND {
        true => trial.space.longest_draws(),
        false => None,
    };
    let long = longest.map_or(0, |_| (LONG_RUNS * budget as f64) as usize);
    // The last evaluation is kept for the best sketch.
    let short = budget - long - usize::from(budget > 1);
    let each = short
        .div_ceil(ROUND * links.len())
        .max((short / (SHORT_ROUND * links.len())).clamp(1, FEWEST_ROUNDS));
    let rounds = (each * links.len()).min(short);
    let stops = until != Until::Spent;

    let has_ended = |record: &Record| stops && record.is_violated();
    let mut record = Record::default();
    let mut archive = Archive::new();
    for first in (0..rounds).step_by(WAVE) {
        let is_far = matches!(record.largest_ratio(), Some(0.0..NEAR));
        let gives_up = until == Until::ViolatedOrFar && first * FIRST_PART >= rounds && is_far;
        if gives_up || has_ended(&record) || !trial.goes_on(0) {
            break;
        }
        let run = |index: usize| {
            let link = links[index % links.len()];
            let turn = index / links.len();
            let rng = trial.random(stream, index as u64);
            let mut round = Round::new(trial, rng, short / rounds, stops);
            let is_known = archive.keys().any(|(aim, _)| aim.link == link);
            if is_known && (turn + 1).is_multiple_of(REVISIT_EVERY) {
                let number = (each - 1 - turn) / REVISIT_EVERY;
                revisit(&mut round, link, number, &archive);
            } else {
                if stops && round.rng.random_bool(AVOID) {
                    round.avoided = crowded(trial, &archive, link);
                }
                let number = turn - turn.saturating_sub(WAVE - 1) / REVISIT_EVERY;
                fresh(&mut round, link, number, Vec::new());
            }
            trial.goes_on(short / rounds);
            (round.record, round.finishers)
        };
        let wave = parallel::map(WAVE.min(rounds - first), |index| run(first + index));
        for (found, finishers) in wave {
            record.merge(found);
            file(&mut archive, finishers);
        }
    }
    for &link in &links {
        let Some(longest) = longest else { break };
        if has_ended(&record) {
            break;
        }
        let aim = Aim::new(link, trial.space.signature.has_trivial_bound);
        let rng = trial.random(stream, (rounds + link) as u64);
        let share = long / links.len();
        record.merge(long_runs::search(trial, aim, longest, rng, share, stops));
        trial.goes_on(share);
    }
    let goes_on = |it: &Record| !has_ended(it) && it.evaluations < budget && trial.goes_on(0);
    if goes_on(&record)
        && let Some(sketch) = record.promising().cloned()
    {
        record.confirm(trial, &sketch);
    }
    if stops
        && goes_on(&record)
        && let Some(sketch) = record.beyond_reach()
    {
        record.confirm(trial, &sketch);
    }
    record
}
