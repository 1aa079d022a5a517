//! The parts of a claim's ranges in which no case was decided.

use minimax_check_eval::claim::Kind;
use minimax_check_lang::syntax::lettered;
use minimax_check_search::explore::{Covered, Reach, Trial};

/// An open end is approached until nothing can be decided. That is worth a word only if it leaves this
/// share of a range or, with no upper end, values below so many times the typical one.
const SHARE: f64 = 0.05;
const FAR: f64 = 1e6;

pub(super) fn unreached(trial: &Trial, reach: &Reach) -> Vec<String> {
    let inputs = trial.space.signature.inputs.iter().zip(&reach.inputs);
    let sentences = inputs.filter_map(|((name, kind), covered)| match *kind {
        Kind::Count(least, most) => whole_number(&lettered(name), [least, most], covered),
        Kind::Bounded(_) => bounded(&lettered(name), covered),
        Kind::Unbounded(_) => unbounded(&lettered(name), covered),
        _ => None,
    });
    sentences.collect()
}

fn whole_number(name: &str, [least, most]: [i64; 2], covered: &Covered) -> Option<String> {
    let [first, last] = covered.decided?.map(|it| it.value as i64);
    let parts = [[least, first - 1], [last + 1, most]];
    let missing = parts.into_iter().filter(|[from, to]| from <= to);
    let missing = Vec::from_iter(missing.map(|[from, to]| format!("{from}..{to}")));
    let [decided, open] = covered.at_top;
    if !missing.is_empty() {
        Some(format!(
            "No case with {name} in {} was decided, so that part of the range was not reached, and the claim may fail there.",
            missing.join(" or ")
        ))
    } else if open > decided {
        Some(format!(
            "Only {decided} of the {} cases with {name} in {}..{most} were decided. The enclosures of the others grew too wide, so that part of the range was hardly reached.",
            decided + open,
            Covered::top(least, most)
        ))
    } else {
        None
    }
}

fn bounded(name: &str, covered: &Covered) -> Option<String> {
    let [decided, open] =
        [covered.decided?, covered.open?].map(|ends| ends.map(|it| 1.0 - 1.0 / (1.0 + it.place)));
    let parts = [
        ("lower", decided[0], decided[0] - open[0]),
        ("upper", 1.0 - decided[1], open[1] - decided[1]),
    ];
    let missing = parts.into_iter().filter(|it| it.2 > SHARE);
    let missing =
        Vec::from_iter(missing.map(|(end, share, _)| format!("the {end} {:.0}%", 100.0 * share)));
    (!missing.is_empty()).then(|| {
        format!(
            "No case with {name} in {} of its range was decided, so that part was not reached, and the claim may fail there.",
            missing.join(" or ")
        )
    })
}

fn unbounded(name: &str, covered: &Covered) -> Option<String> {
    let [decided, open] = [covered.decided?[1], covered.open?[1]];
    (decided.place < FAR.min(open.place / 2.0)).then(|| {
        format!(
            "No case with {name} far above its typical size was decided (the farthest had {name} = {:.3e}), so that part of the range was not reached, and the claim may fail there.",
            decided.value
        )
    })
}
