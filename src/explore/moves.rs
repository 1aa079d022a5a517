//! One move of a search. None knows anything of the claim.

use super::draft::Draft;
use super::numbers::{Freedom, move_numbers};
use super::random::Random;
use super::space::Space;
use super::structure::restructure;
use super::tuning::moves::{NUMBERS_TOO, STRUCTURAL};
use crate::case::Case;
use rand::RngExt;

/// A case near this one. `earlier` has the numbers of a case that the search has since improved on.
pub(super) fn perturb(
    space: &Space,
    case: &Case,
    freedom: Freedom,
    earlier: &[f64],
    rng: &mut Random,
) -> Option<Case> {
    let mut draft = Draft::new(space, case);
    if matches!(freedom, Freedom::All) && rng.random_bool(STRUCTURAL) {
        restructure(&mut draft, rng);
        if rng.random_bool(NUMBERS_TOO) {
            move_numbers(draft.slots(), &case.problem, freedom, &[], rng);
        }
        if !draft.is_affordable() && Draft::new(space, case).is_affordable() {
            return None;
        }
    } else {
        move_numbers(draft.slots(), &case.problem, freedom, earlier, rng);
    }
    draft
        .build()
        .filter(|next| next.inputs != case.inputs || next.problem != case.problem)
}
