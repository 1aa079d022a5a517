//! The search for the largest certified lhs/rhs. It knows a claim only by evaluating it.
//!
//! The budget is spent in independent rounds. Each draws random starts, climbs a little from the
//! best of them, and keeps halving their number while the climbs get longer.

use super::climber::Climber;
use super::numbers::Freedom;
use super::problems::generate;
use super::random::{Random, Style};
use super::trial::{Found, Stream, Trial};
use super::tuning::search::*;
use crate::case::Case;
use crate::claim::Link;
use rayon::prelude::*;

/// What a climb raises.
#[derive(Clone, Copy)]
pub(super) struct Aim {
    pub link: usize,
    /// With Some(k), lhs − rhs is measured against the kth of the terms that the sides add up. A
    /// large term on both sides would else bring the ratio near 1 on any case.
    pub term: Option<usize>,
}

impl Aim {
    /// Above 1 exactly for a violation.
    fn of_link(self, link: &Link) -> f64 {
        let lhs = link.lhs.lo();
        let rhs = link.rhs.hi();
        let squeezed = |ratio: f64| {
            if ratio < 0.0 {
                -libm::log1p(-ratio)
            } else {
                ratio
            }
        };
        let term = self
            .term
            .and_then(|k| link.terms.get(k))
            .map(|term| term.abs().hi());
        match (term, link.ratio()) {
            (None, Some(ratio)) => squeezed(ratio),
            _ if lhs > rhs => 1.0 + link.margin(),
            (Some(size), _) if size > 0.0 => squeezed(1.0 + (lhs - rhs) / size),
            (None, None) if rhs < 0.0 => rhs / lhs,
            _ => -1000.0 - libm::log1p(rhs - lhs),
        }
    }

    pub fn score(self, found: &Found) -> f64 {
        let links = found
            .evaluation
            .links
            .iter()
            .filter(|link| link.number == self.link);
        links
            .map(|link| self.of_link(link))
            .fold(f64::NEG_INFINITY, f64::max)
    }
}

/// The best case that a search has met, and what it has spent.
#[derive(Default)]
pub(crate) struct Record {
    pub best: Option<Found>,
    pub evaluations: usize,
}

/// A violation comes first, then the ratio, and where there is none, the difference.
fn rank(found: &Found) -> (bool, Option<f64>, f64) {
    let worst = found.evaluation.worst();
    let ratio = if found.is_violated() {
        worst.ratio()
    } else {
        found.evaluation.max_ratio()
    };
    (
        found.is_violated(),
        ratio,
        (worst.lhs.lo() - worst.rhs.hi()).max(f64::NEG_INFINITY),
    )
}

impl Record {
    pub fn offer(&mut self, found: &Found) {
        if self
            .best
            .as_ref()
            .is_none_or(|best| rank(found) > rank(best))
        {
            self.best = Some(found.clone());
        }
    }

    fn merge(mut self, other: Self) -> Self {
        other.best.iter().for_each(|found| self.offer(found));
        Self {
            evaluations: self.evaluations + other.evaluations,
            ..self
        }
    }
}

fn climb(
    trial: &Trial,
    climber: &mut Climber,
    aim: Aim,
    evaluations: usize,
    rng: &mut Random,
    record: &mut Record,
) {
    let mut done = 0;
    for _ in 0..4 * evaluations {
        if done == evaluations || !trial.goes_on(0) {
            break;
        }
        let score = |found: &Found| {
            record.offer(found);
            aim.score(found)
        };
        done += usize::from(climber.step(trial, Freedom::All, rng, score).is_some());
    }
    record.evaluations += done;
    trial.goes_on(done);
}

/// One round, from random starts and from any that are given.
pub(crate) fn round(
    trial: &Trial,
    link: usize,
    index: usize,
    budget: usize,
    starts: Vec<Case>,
    rng: &mut Random,
) -> Record {
    let mut record = Record::default();
    let mut found = Vec::new();
    let style = |k: usize| {
        if (k + 1).is_multiple_of(WIDE_EVERY) {
            Style::Wide
        } else {
            Style::start(index)
        }
    };
    let random: Vec<_> = (0..budget.div_ceil(START_EVERY))
        .map(|k| generate(&trial.space, rng, style(k)))
        .collect();
    for case in starts
        .into_iter()
        .chain(random)
        .take_while(|_| trial.goes_on(1))
    {
        record.evaluations += 1;
        found.extend(trial.attempt(case).inspect(|found| record.offer(found)));
    }
    let terms = found
        .first()
        .and_then(|found| found.evaluation.links.iter().find(|it| it.number == link))
        .map_or(0, |link| link.terms.len());
    let aim = Aim {
        link,
        term: Some((index + index / 4) % (terms + 1)).filter(|k| *k < terms),
    };

    let mut climbers: Vec<_> = found
        .into_iter()
        .map(|found| (aim.score(&found), found))
        .map(|(score, at)| Climber::new(at, score))
        .collect();
    let mut width = (budget / PER_CLIMBER)
        .clamp(1, CLIMBERS)
        .next_power_of_two();
    for stages in (1..=width.ilog2() as usize + 1).rev() {
        climbers.sort_by(|a, b| b.score.total_cmp(&a.score));
        climbers.truncate(width);
        // The last climb, which is alone, gets two shares.
        let left = budget.saturating_sub(record.evaluations);
        let each = if stages == 1 {
            left
        } else {
            left / (stages + 1) / climbers.len().max(1)
        };
        climbers
            .iter_mut()
            .for_each(|climber| climb(trial, climber, aim, each, rng, &mut record));
        width /= 2;
    }
    record
}

/// Spends a budget of evaluations on all links. With `until_violated` it stops after the first
/// round that finds a violation.
pub(crate) fn search(trial: &Trial, stream: Stream, budget: usize, until_violated: bool) -> Record {
    let trial = &trial.at_effort(0);
    let links = trial.links();
    // Each link gets a round for each kind of start, if the budget allows.
    let each = budget
        .div_ceil(ROUND * links.len())
        .max((budget / (SHORT_ROUND * links.len())).clamp(1, 4));
    let rounds = (each * links.len()).min(budget);
    let run = |index: usize| {
        let share = budget / rounds + usize::from(index < budget % rounds);
        let rng = &mut trial.random(stream, index as u64);
        if trial.goes_on(0) {
            round(
                trial,
                links[index % links.len()],
                index / links.len(),
                share,
                Vec::new(),
                rng,
            )
        } else {
            Record::default()
        }
    };
    if !until_violated {
        return (0..rounds)
            .into_par_iter()
            .map(run)
            .reduce(Record::default, Record::merge);
    }
    let mut record = Record::default();
    for index in 0..rounds {
        record = record.merge(run(index));
        if record.best.as_ref().is_some_and(Found::is_violated) || !trial.goes_on(0) {
            break;
        }
    }
    record
}
