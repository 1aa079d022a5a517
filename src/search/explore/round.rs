//! One round of a search: unlike starts, short climbs from the best of each kind, and ever longer
//! ones from half as many.

use super::aim::Aim;
use super::climber::Climber;
use super::niche::Niche;
use super::numbers::Freedom;
use super::polish::polish;
use super::problems::generate;
use super::random::{Random, Style};
use super::record::Record;
use super::trial::{Found, Trial};
use super::tuning::search::*;
use minimax_check_eval::case::Case;
use rand::RngExt;
use rand::seq::SliceRandom;
use std::collections::BTreeSet;

/// A climber, what it raises, and the niche that it stays in while it has rivals.
#[derive(Clone)]
pub(super) struct Entrant {
    pub climber: Climber,
    pub aim: Aim,
    pub niche: Niche,
}

pub(super) struct Round<'a> {
    /// It sketches large expectations.
    pub trial: &'a Trial,
    pub rng: Random,
    pub record: Record,
    /// Where each climb ended.
    pub finishers: Vec<Entrant>,
    /// The evaluations that may still be made. A costly one counts as several.
    pub left: f64,
    /// Niches of parts to stay out of. If there are any, no climber leaves its own.
    pub avoided: BTreeSet<Niche>,
    until_violated: bool,
    /// A sketched violation is evaluated in full if its ratio is above this.
    credible: f64,
}

impl<'a> Round<'a> {
    pub fn new(trial: &'a Trial, rng: Random, budget: usize, until_violated: bool) -> Self {
        Self {
            trial,
            rng,
            record: Record::default(),
            finishers: Vec::new(),
            left: budget as f64,
            avoided: BTreeSet::new(),
            until_violated,
            credible: f64::NEG_INFINITY,
        }
    }

    /// Whether to go on with a step that may spend the budget down to `floor`.
    fn goes_on(&self, floor: f64) -> bool {
        self.left >= floor + 1.0
            && !(self.until_violated && self.record.is_violated())
            && self.trial.goes_on(0)
    }

    /// None if the claim refuses an input, as it may after an edit.
    pub fn evaluate(&mut self, case: Case) -> Option<Found> {
        self.left -= self.trial.space.cost_of_deriving(&case.problem);
        let found = self.trial.evaluate(case).ok();
        self.left -= found.as_ref().map_or(1.0, Found::cost);
        let found = found?;
        self.record.offer(&self.trial.space, &found);
        let ratio = found.evaluation.worst().ratio();
        let ratio = ratio.unwrap_or(1.0 + found.margin());
        let is_suspect = found.evaluation.events.is_sketch() && found.is_violated();
        if is_suspect && ratio > self.credible && self.left >= 1.0 {
            self.credible = if self.record.is_violated() {
                f64::INFINITY
            } else {
                MISLED * ratio
            };
            self.left -= 1.0;
            self.record.confirm(self.trial, &found);
        }
        Some(found)
    }

    /// Evaluates the given cases, and then random ones for a share of the budget.
    pub fn starts(&mut self, given: Vec<Case>, style: Style, share: f64) -> Vec<Found> {
        let mut starts = Vec::new();
        for case in given {
            if self.goes_on(0.0) {
                starts.extend(self.evaluate(case));
            }
        }
        let floor = (self.left * (1.0 - share) - 1.0).max(0.0);
        for count in 1usize.. {
            if !self.goes_on(floor) {
                break;
            }
            let is_wide = count.is_multiple_of(WIDE_EVERY) && self.trial.space.long_draws.is_none();
            let style = if is_wide { Style::Wide } else { style };
            let case = generate(&self.trial.space, &mut self.rng, style);
            starts.extend(self.evaluate(case));
        }
        starts
    }

    /// The best start of each niche: the best of those first, and then a random choice of the
    /// others.
    pub fn entrants(&mut self, starts: &[Found], aim: Aim, count: usize) -> Vec<Entrant> {
        let scores: Vec<_> = starts.iter().map(|found| aim.score(found)).collect();
        let mut order: Vec<_> = (0..starts.len()).collect();
        order.sort_by(|&a, &b| scores[b].total_cmp(&scores[a]));
        let space = &self.trial.space;
        let parts = |index: usize| Niche::of_parts(space, &starts[index]);
        let is_open = |index: &usize| !self.avoided.iter().any(|it| parts(*index).includes(*it));
        if order.iter().any(is_open) {
            order.retain(is_open);
        } else {
            self.avoided.clear();
        }
        let mut taken = BTreeSet::new();
        let mut elites = Vec::new();
        for index in order {
            // A start stands for one niche only, so that the next best can stand for its others.
            let mut open = Vec::from_iter(Niche::all(space, &starts[index]));
            open.retain(|it| !taken.contains(it));
            open.shuffle(&mut self.rng);
            if let Some(&niche) = open.first() {
                taken.insert(niche);
                let is_free = self.avoided.is_empty();
                elites.push((index, if is_free { niche } else { parts(index) }));
            }
        }
        let best = count.div_ceil(2).min(elites.len());
        elites[best..].shuffle(&mut self.rng);
        let entrant = |(index, niche): (usize, Niche)| Entrant {
            climber: Climber::new(starts[index].clone(), scores[index]),
            aim,
            niche,
        };
        elites.into_iter().take(count).map(entrant).collect()
    }

    /// How many climbers the rest of the budget can feed, if an evaluation costs what these did.
    pub fn width(&self, starts: &[Found]) -> usize {
        let cost = starts.iter().map(Found::cost).sum::<f64>() / starts.len().max(1) as f64;
        ((self.left / PER_CLIMBER / cost.max(1.0).sqrt()) as usize)
            .clamp(1, CLIMBERS)
            .next_power_of_two()
    }

    /// Spends the rest of the budget.
    pub fn race(&mut self, mut entrants: Vec<Entrant>) {
        while !entrants.is_empty() {
            // The last climb, which is alone, gets two shares.
            let stages = entrants.len().next_power_of_two().ilog2() + 1;
            let share = if stages == 1 {
                self.left
            } else {
                self.left / f64::from(stages + 1)
            };
            let each = share / entrants.len() as f64;
            let is_confined = stages > 1 || !self.avoided.is_empty();
            for entrant in &mut entrants {
                if !is_confined {
                    self.finishers.push(entrant.clone());
                }
                self.improve(entrant, each, is_confined);
                entrant.niche = entrant.niche.of(&self.trial.space, &entrant.climber.at);
            }
            let count = entrants.len() / 2;
            let dropped = keep_best(&mut entrants, count);
            self.finishers.extend(dropped);
        }
    }

    /// `is_confined` keeps the climber in its niche.
    pub fn improve(&mut self, entrant: &mut Entrant, budget: f64, is_confined: bool) {
        let floor = (self.left - budget).max(0.0);
        let space = &self.trial.space;
        if budget >= POLISH_FROM * entrant.climber.at.cost() {
            self.climb(entrant, floor + 0.75 * budget, is_confined);
            let start = entrant.climber.clone();
            let mut rng = Random::new(self.rng.random());
            polish(space, &start.at.case, start.score, &mut rng, |case| {
                self.goes_on(floor + 0.2 * budget)
                    .then(|| self.step(entrant, case, is_confined))
            });
        }
        self.climb(entrant, floor, is_confined);
    }

    fn climb(&mut self, entrant: &mut Entrant, floor: f64, is_confined: bool) {
        while self.goes_on(floor) {
            let space = &self.trial.space;
            let case = entrant.climber.propose(space, Freedom::All, &mut self.rng);
            self.step(entrant, case, is_confined);
        }
    }

    /// Offers a climber a case, and gives its score. A move that made no case still costs a little.
    fn step(&mut self, entrant: &mut Entrant, case: Option<Case>, is_confined: bool) -> f64 {
        let space = &self.trial.space;
        self.left -= if case.is_none() { 0.25 } else { 0.0 };
        let Some(found) = case.and_then(|case| self.evaluate(case)) else {
            return f64::NEG_INFINITY;
        };
        let score = entrant.aim.score(&found);
        // One that has yet to meet the hypotheses may go anywhere to meet them.
        let is_settled = entrant.climber.at.evaluation.reason.is_none()
            && entrant.niche.holds(space, &entrant.climber.at);
        if is_confined && is_settled && !entrant.niche.holds(space, &found) {
            return f64::NEG_INFINITY;
        }
        entrant.climber.offer(space, found, score);
        score
    }
}

/// Keeps so many entrants, of which those near a score of 1 make up half at most, and returns the
/// others.
pub(super) fn keep_best(entrants: &mut Vec<Entrant>, count: usize) -> Vec<Entrant> {
    entrants.sort_by(|a, b| b.climber.score.total_cmp(&a.climber.score));
    let is_crowded = |entrant: &&Entrant| entrant.climber.score >= CROWDED;
    let crowded = entrants.iter().take_while(is_crowded).count();
    let places = count.div_ceil(2).min(crowded);
    entrants[places..].rotate_left(crowded - places);
    entrants.split_off(count.min(entrants.len()))
}
