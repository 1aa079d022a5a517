//! One move of a search. None knows anything of the claim.

use super::draft::Draft;
use super::numbers::{Freedom, move_numbers};
use super::random::{Random, pick};
use super::slots::{Field, Slot};
use super::space::Space;
use super::structure::restructure;
use super::tuning::inputs::IN_LONG_RUNS;
use super::tuning::moves::{CARRY_ON, GROWTH, NUMBERS_TOO, STRUCTURAL};
use minimax_check_eval::case::{Case, Entry};
use minimax_check_eval::claim::Kind;
use rand::RngExt;
use std::collections::BTreeMap;

/// A case near this one. `earlier` has the numbers of a case that the search has since improved on.
pub(super) fn perturb(
    space: &Space,
    case: &Case,
    freedom: Freedom,
    earlier: &[f64],
    rng: &mut Random,
) -> Option<Case> {
    let mut draft = Draft::new(space, case);
    let is_free = matches!(freedom, Freedom::All);
    if is_free && rng.random_bool(CARRY_ON) {
        carry_on(&mut draft, rng);
    } else if is_free && rng.random_bool(STRUCTURAL) {
        restructure(&mut draft, rng);
        if rng.random_bool(NUMBERS_TOO) {
            move_numbers(draft.slots(), &case.problem, freedom, &[], rng);
        }
    } else {
        move_numbers(draft.slots(), &case.problem, freedom, earlier, rng);
    }
    if space.long_draws.is_some() {
        keep_steps_short(&mut draft);
    }
    if is_free && !draft.is_affordable() && Draft::new(space, case).is_affordable() {
        return None;
    }
    let is_affordable = |next: &Case| space.excess(next, true) <= space.excess(case, true).max(1.0);
    draft
        .build()
        .filter(|next| next.inputs != case.inputs || next.problem != case.problem)
        .filter(is_affordable)
}

fn keep_steps_short(draft: &mut Draft) {
    for index in draft.places(|kind| matches!(kind, Kind::Unbounded(_))) {
        if let Entry::Place(odds) = &mut draft.inputs[index].entry {
            *odds = odds.min(libm::exp10(IN_LONG_RUNS.1));
        }
    }
}

/// Carries a case on to another n or κ. A worst case keeps its form as they grow, with its sets and
/// terms at some small power of the factor, so each field is given one.
fn carry_on(draft: &mut Draft, rng: &mut Random) {
    let factor = GROWTH[rng.random_range(0..GROWTH.len())];
    let counted = draft.places(|kind| matches!(kind, Kind::Dataset | Kind::Size));
    let mut powers = BTreeMap::new();
    if counted.is_empty() || rng.random_bool(0.3) {
        powers.insert(Field::Mu, -1.0);
    }
    if powers.is_empty() || rng.random_bool(0.3) {
        for index in counted {
            draft.scale_size(index, factor);
        }
    }
    for Slot { field, number } in draft.slots() {
        let group = field.with_its_set();
        let stays = if let Field::Set(_) = group { 3 } else { 24 };
        let choices = [(stays, 0.0), (3, -1.0), (3, -0.5), (1, 0.5), (1, 1.0)];
        let power = *powers.entry(group).or_insert_with(|| pick(rng, &choices));
        *number *= libm::pow(factor, power);
    }
}
