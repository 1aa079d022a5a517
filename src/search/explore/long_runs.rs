//! The search among long runs of an algorithm. They cost too much to climb on from scratch, so the
//! best of each kind at one T is carried on to the next.

use super::aim::Aim;
use super::draft::Draft;
use super::random::{Random, Style, Theme};
use super::record::Record;
use super::round::Round;
use super::trial::Trial;
use super::tuning::search::{CLIMBERS, HOPELESS, LONG_STARTS, RUNG, RUNGS};
use minimax_check_eval::case::Case;
use minimax_check_eval::claim::Kind;

pub fn search(
    trial: &Trial,
    aim: Aim,
    longest: usize,
    mut rng: Random,
    budget: usize,
    until_violated: bool,
) -> Record {
    let mut record = Record::default();
    let mut carried = Vec::<Case>::new();
    for rung in 0..=RUNGS {
        let draws = longest.div_ceil(RUNG.pow(RUNGS - rung));
        let mut trial = trial.clone();
        trial.space.long_draws = Some(draws);
        let is_counted = !trial.space.has_draws();
        if is_counted {
            trial.space.limits.steps = Some(draws);
            trial.space.is_at_ends = true;
        }
        let lengthen = |case: &Case| {
            let mut draft = Draft::new(&trial.space, case);
            for index in draft.places(|kind| *kind == Kind::Draws) {
                draft.set_number(index, draws as f64);
            }
            for index in draft.places(|kind| is_counted && matches!(kind, Kind::Count(..))) {
                draft.set_count(index, (draft.number(index) * RUNG as f64).min(draws as f64));
            }
            draft.build()
        };
        let mut round = Round::new(&trial, rng, budget / (RUNGS as usize + 1), until_violated);
        let style = Style::Start {
            theme: Theme::Noise,
            far: true,
        };
        // A bound may bite only from this T on, far from the cases that were best before.
        let starts_afresh = rung == 0 || (aim.must_bite && record.reach.biting == 0);
        let share = if starts_afresh { LONG_STARTS } else { 0.0 };
        let mut starts = round.starts(carried.iter().filter_map(lengthen).collect(), style, share);
        // What grows slowly shows only in a long run.
        for theme in [Theme::Game, Theme::Spline]
            .into_iter()
            .filter(|_| is_counted)
        {
            let style = Style::Start { theme, far: true };
            starts.extend(round.starts(Vec::new(), style, LONG_STARTS / 2.0));
        }
        // Where even the best start is this far, the upper ends that long runs lack are in the way.
        let best = round.record.largest_ratio();
        if !aim.must_bite && best.is_some_and(|ratio| ratio < HOPELESS) {
            record.merge(round.record);
            break;
        }
        let entrants = round.entrants(&starts, aim, CLIMBERS >> (2 * rung));
        round.race(entrants);
        let best_first = round.finishers.into_iter().rev();
        carried = best_first.map(|it| it.climber.at.case).collect();
        rng = round.rng;
        record.merge(round.record);
        if until_violated && record.is_violated() {
            break;
        }
    }
    record
}
