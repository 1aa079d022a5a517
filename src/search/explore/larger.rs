//! Past the usual limit of a size with which the ratio still rises. The best case is carried on, beside fresh
//! starts of that size.

use super::aim::Aim;
use super::fit;
use super::random::{Style, Theme};
use super::record::Record;
use super::round::Round;
use super::sizes::Sizes;
use super::trial::{Stream, Trial};
use super::tuning::search::{LARGER_ROUND, LARGER_ROUNDS, STARTS};
use super::tuning::sizes::FAR_ATOMS;
use minimax_check_eval::parallel;

/// Adds what is found up to the far limits.
pub fn search_larger(trial: &Trial, record: &mut Record) {
    let mut sizes = Vec::from_iter(record.reach.rising().map(|it| it.0));
    // The dimension and the atoms go up together.
    sizes.dedup_by(|later, earlier| {
        [Sizes::NAMES[*earlier], Sizes::NAMES[*later]] == ["dim", "atoms"]
    });
    for size in sizes {
        if !record.is_violated() {
            beyond(trial, size, record);
        }
    }
}

fn beyond(trial: &Trial, size: usize, record: &mut Record) {
    let best = record.promising().or(record.best.as_ref());
    let Some(best) = best.filter(|_| trial.space.is_family()).cloned() else {
        return;
    };
    let mut larger = trial.for_search(0);
    let limits = &mut larger.space.limits;
    let has_atoms = trial.space.signature.needs.atoms;
    let (theme, far) = match Sizes::NAMES[size] {
        "n" => {
            limits.n = limits.far.n;
            (Theme::Noise, true)
        }
        "dim" | "atoms" => {
            (limits.dim, limits.atoms) = (limits.far.dim, FAR_ATOMS);
            (
                if has_atoms {
                    Theme::ManyAtoms
                } else {
                    Theme::Sparse
                },
                false,
            )
        }
        _ => return,
    };
    let space = &larger.space;
    if Sizes::limits(space).0 == Sizes::limits(&trial.space).0 {
        return;
    }
    let mut carried = best.case.clone();
    if far {
        let most = space.max_samples(carried.problem.atoms().len());
        fit::samples(space, &mut carried.inputs, |_| most);
    }
    let aim = Aim::new(best.evaluation.worst().number, false);
    let run = |index: usize| {
        let rng = trial.random(Stream::Larger, (size * LARGER_ROUNDS + index) as u64);
        let mut round = Round::new(&larger, rng, LARGER_ROUND, true);
        let starts = round.starts(vec![carried.clone()], Style::Start { theme, far }, STARTS);
        let entrants = round.entrants(&starts, aim, round.width(&starts));
        round.race(entrants);
        round.record
    };
    for other in parallel::map(LARGER_ROUNDS, run) {
        record.take_best(&trial.space, other);
    }
}
