//! How large a case is, and how large those of a run were.

use super::space::Space;
use minimax_check_core::enclosure::Side;
use minimax_check_eval::case::{Case, Entry};
use minimax_check_eval::claim::Kind;

/// The samples of a dataset, or the value of a count.
pub(super) fn size(entry: &Entry) -> usize {
    match entry {
        Entry::List(samples) => samples.len(),
        Entry::Samples { rest, .. } => 1 + rest.iter().sum::<u32>() as usize,
        Entry::Number(count) => *count as usize,
        Entry::Place(_) | Entry::Word(_) => 0,
    }
}

/// The larger dimension, the atoms, n and T. A claim without one of the last two has 0 there.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sizes(pub [usize; 4]);

impl Sizes {
    pub const NAMES: [&str; 4] = ["dim", "atoms", "n", "T"];

    pub fn of(space: &Space, case: &Case) -> Self {
        let [mut n, mut steps] = [0; 2];
        for (kind, input) in space.kinds().zip(&case.inputs) {
            match kind {
                Kind::Dataset | Kind::Size => n = n.max(size(&input.entry)),
                Kind::Draws => steps = steps.max(size(&input.entry)),
                Kind::Count(..) if space.signature.needs.iterates => {
                    steps = steps.max(input.entry.number().unwrap_or(0.0) as usize)
                }
                _ => {}
            }
        }
        let dim = case.problem.x_set().dim().max(case.problem.y_set().dim());
        Self([dim, case.problem.atoms().len(), n, steps])
    }

    /// The largest that a search may reach.
    pub(super) fn limits(space: &Space) -> Self {
        // A claim with a range of its own says nothing beyond it.
        let draws = match space.has_draws() {
            true => space.longest_draws().unwrap_or(space.max_draws(2)),
            false => usize::MAX,
        };
        let dim = space.max_dim(Side::Y);
        Self([dim, space.max_atoms(), space.limits.n, draws])
    }

    pub fn max(self, other: Self) -> Self {
        Self(std::array::from_fn(|k| self.0[k].max(other.0[k])))
    }
}
