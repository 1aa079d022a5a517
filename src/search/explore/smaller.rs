//! Whether the ratio really rises with a size. The best case may be large by chance, so it is cut down
//! to a quarter of the limit, and the search goes on from there.

use super::aim::Aim;
use super::draft::Draft;
use super::fit;
use super::record::Record;
use super::round::Round;
use super::sizes::Sizes;
use super::space::Space;
use super::trial::{Stream, Trial};
use super::tuning::search::ROUND;
use minimax_check_core::enclosure::Side;
use minimax_check_eval::case::Case;
use minimax_check_eval::claim::Kind;

/// The budget of one climb.
const ROUNDS: usize = 4;

/// The case within the limits of a space, with at most so many draws.
fn cut_down(space: &Space, case: &Case, draws: usize) -> Option<Case> {
    let mut draft = Draft::new(space, case);
    for index in draft.places(|kind| *kind == Kind::Draws) {
        draft.set_number(index, draft.number(index).min(draws as f64));
    }
    if space.is_family() {
        for side in Side::BOTH {
            for coordinate in (space.max_dim(side)..case.problem.set(side).dim()).rev() {
                draft.drop_coordinate(side, coordinate);
            }
        }
    }
    let mut case = draft.build()?;
    fit::samples(space, &mut case.inputs, |n| n.min(space.limits.n))?;
    Some(case)
}

/// Adds what is found below a quarter of the limit of one size.
pub fn search_smaller(trial: &Trial, size: usize, record: &mut Record) {
    let Some(best) = record.promising().or(record.best.as_ref()).cloned() else {
        return;
    };
    let mut smaller = trial.for_search(0);
    let quarter = Sizes::limits(&trial.space).0[size] / 4;
    let limits = &mut smaller.space.limits;
    match Sizes::NAMES[size] {
        "dim" => limits.dim = quarter,
        "n" => limits.n = quarter,
        "T" => limits.steps = Some(quarter),
        _ => return,
    }
    let aim = Aim::new(best.evaluation.worst().number, false);
    // A run of one step is the cheapest to climb on, and a long run keeps its length.
    let short = smaller.space.max_draws(best.case.problem.atoms().len());
    let own = Sizes::of(&trial.space, &best.case).0[3];
    let own = own.min(smaller.space.limits.steps.unwrap_or(own));
    for draws in [1].into_iter().chain((own > 1).then_some(own)) {
        smaller.space.long_draws = (draws > short).then_some(draws);
        let start = cut_down(&smaller.space, &best.case, draws);
        let rng = trial.random(Stream::Shrink, size as u64);
        let mut round = Round::new(&smaller, rng, ROUNDS * ROUND, true);
        let starts = Vec::from_iter(start.and_then(|case| round.evaluate(case)));
        let entrants = round.entrants(&starts, aim, 1);
        round.race(entrants);
        record.take_best(&trial.space, round.record);
        if record.is_violated() || record.reach.rising().all(|it| it.0 != size) {
            break;
        }
    }
}
