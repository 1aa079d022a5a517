//! Bringing the sizes of a case to what the hypotheses ask for, and to what can be afforded.

use super::random::Random;
use super::sizes::size;
use super::space::Space;
use minimax_check_eval::case::{Case, Entry, Input};
use minimax_check_eval::claim::Kind;
use rand::seq::SliceRandom;

/// Gives a dataset, or the size of one, so many samples. Its atoms keep their shares.
fn resize(entry: &mut Entry, n: usize) {
    let before = size(entry);
    match entry {
        Entry::Samples { first, rest } if before != n => {
            let (now, then) = (n as u64 - 1, (before as u64 - 1).max(1));
            for count in rest.iter_mut() {
                *count = (u64::from(*count) * now / then) as u32;
            }
            let commonest = (0..rest.len())
                .filter(|it| rest[*it] > 0)
                .max_by_key(|it| rest[*it]);
            rest[commonest.unwrap_or(*first)] += n as u32 - 1 - rest.iter().sum::<u32>();
        }
        Entry::Number(count) => *count = n as f64,
        _ => {}
    }
}

/// Gives every n the nearest value to what `change` makes of it that the hypotheses allow. A
/// neighbour keeps the shared samples of its dataset. None if it has no dataset.
pub(super) fn samples(
    space: &Space,
    inputs: &mut [Input],
    change: impl Fn(usize) -> usize,
) -> Option<()> {
    for (index, kind) in space.kinds().enumerate() {
        let (earlier, rest) = inputs.split_at_mut(index);
        match (kind, &mut rest[0].entry) {
            (Kind::Dataset | Kind::Size, entry) => {
                resize(entry, space.allowed_samples(change(size(entry))))
            }
            (Kind::Neighbour(of), Entry::Samples { rest, .. }) => {
                let original = &earlier.iter().find(|input| input.name == *of)?.entry;
                let Entry::Samples { rest: shared, .. } = original else {
                    return None;
                };
                rest.clone_from(shared);
            }
            _ => {}
        }
    }
    Some(())
}

/// Takes fewer steps or samples, in a random order, until the means over draws are small enough or
/// nothing helps.
pub(super) fn afford(space: &Space, mut case: Case, is_search: bool, rng: &mut Random) -> Case {
    let mut excess = space.excess(&case, is_search);
    while excess > 1.0 {
        let mut smaller = vec![case.clone()];
        samples(space, &mut smaller[0].inputs, |n| n.div_ceil(2));
        for (index, kind) in space.kinds().enumerate() {
            if let (&Kind::Count(least, _), Some(count)) = (kind, case.inputs[index].entry.number())
            {
                let mut fewer = case.clone();
                fewer.inputs[index].entry =
                    Entry::Place(least as f64 + (0.8 * (count - least as f64)).floor());
                smaller.push(fewer);
            }
        }
        smaller.shuffle(rng);
        let with_cost = |case| (space.excess(&case, is_search), case);
        let Some(cheaper) = smaller.into_iter().map(with_cost).find(|it| it.0 < excess) else {
            break;
        };
        (excess, case) = cheaper;
    }
    case
}
