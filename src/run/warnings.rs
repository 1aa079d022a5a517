//! The reasons to trust less that a claim held.

use super::summary::Summary;
use super::tally::Tally;
use super::unreached::unreached;
use minimax_check_core::limits;
use minimax_check_search::explore::{Reach, Sizes, Trial};

pub(super) fn warnings(
    trial: &Trial,
    summary: &Summary,
    tally: &Tally,
    reach: &Reach,
    needs_interior: bool,
) -> Vec<String> {
    let flat = needs_interior.then(|| {
        "A proof was found only for sets with an interior. On a flat Y or X, such as a simplex, the claim may fail for \
         an objective that is concave or convex only on that set, though the search found none."
            .into()
    });
    let blunt = (summary.biting == Some(0.0) && summary.proof.is_none())
        .then(|| "On no case was the bound below a trivial one, so at these sizes the claim could not have failed.".into());
    let mut all = Vec::new();
    if summary.proof.is_none() {
        all.extend(reach.rising().map(rising));
        all.extend(unreached(trial, reach));
    }
    let others = [skipped(summary, reach), tight(tally), blunt, flat];
    all.extend(others.into_iter().flatten());
    all
}

fn rising((size, largest): (usize, usize)) -> String {
    let size = Sizes::NAMES[size];
    let flag = match size {
        "n" if largest < limits::SAMPLES => " `--max-n` goes further.",
        "T" => " `--max-steps` goes further.",
        "dim" => " `--max-dim` goes further.",
        _ => "",
    };
    format!(
        "The ratio still rises at the largest size tried, {size} = {largest}, so the claim may fail beyond it.{flag}"
    )
}

fn skipped(summary: &Summary, reach: &Reach) -> Option<String> {
    let Summary { cases, skipped, .. } = *summary;
    (skipped > cases).then(|| {
        format!(
            "Most random cases were skipped: {skipped} of {} missed a hypothesis. The search tried {} that met them all.",
            skipped + cases,
            reach.cases - cases
        )
    })
}

fn tight(tally: &Tally) -> Option<String> {
    let tight = tally.had_room.iter().filter(|(_, had)| !**had);
    let tight = Vec::from_iter(tight.map(|(link, _)| link.to_string()));
    let subject = match tight.len() {
        0 => return None,
        all if all == tally.had_room.len() => "Every case was".into(),
        1 => format!("On every case link {} was", tight[0]),
        _ => format!("On every case links {} were", tight.join(", ")),
    };
    Some(format!(
        "{subject} tight: the two sides were equal as far as could be told, as those of an identity are, so a \
             violation smaller than their enclosures would not have been seen."
    ))
}
