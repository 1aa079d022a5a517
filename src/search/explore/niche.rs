//! The ways in which cases are unlike. Easy cases reach a ratio of 1 soon and stop there, so a
//! search keeps the best of each kind, and lets it climb within that kind.

use super::parts::{PARTS, has, same};
use super::sizes::Sizes;
use super::space::Space;
use super::trial::Found;
use minimax_check_core::enclosure::Side;
use minimax_check_core::set::Form;
use minimax_check_eval::case::Entry;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Trait {
    /// Of each side, and whether its set is round.
    Dimensions,
    /// On which sets a solution or a point lies on the boundary.
    Active,
    /// The parts that the atoms have, and those in which they differ.
    Parts,
    Noise,
    Atoms,
    /// The decade of κ, of n, and of the odds of the input at this index.
    Condition,
    Samples,
    Place(usize),
}

/// One value of one trait.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Niche(Trait, i32);

fn bits(flags: impl IntoIterator<Item = bool>) -> i32 {
    flags
        .into_iter()
        .fold(0, |bits, flag| 2 * bits + i32::from(flag))
}

fn decade(value: f64, most: f64) -> i32 {
    libm::log10(value).clamp(-most, most).floor() as i32
}

impl Trait {
    fn of(self, space: &Space, found: &Found) -> i32 {
        let problem = &found.case.problem;
        let atoms = problem.atoms();
        match self {
            Self::Dimensions => bits(Side::BOTH.into_iter().flat_map(|side| {
                let set = problem.set(side);
                [
                    set.dim() > 1,
                    set.dim() > 1 && matches!(set.0, Form::Ball { .. }),
                ]
            })),
            Self::Active => bits(found.evaluation.events.active),
            Self::Parts => bits(PARTS.map(|part| atoms.iter().any(|atom| has(part, atom)))),
            Self::Noise => {
                bits(PARTS.map(|part| atoms.iter().any(|atom| !same(part, atom, &atoms[0]))))
            }
            Self::Atoms => atoms.len().min(3) as i32 + atoms.len().ilog2() as i32,
            Self::Condition => decade(problem.curvature() / problem.mu(), 3.0),
            Self::Samples => decade(Sizes::of(space, &found.case).0[2] as f64, 3.0),
            Self::Place(index) => match found.case.inputs[index].entry {
                Entry::Place(odds) => decade(odds, 2.0),
                _ => 0,
            },
        }
    }
}

impl Niche {
    /// A case lies in one niche for each trait.
    pub fn all(space: &Space, found: &Found) -> impl Iterator<Item = Self> {
        use Trait::{Active, Atoms, Condition, Dimensions, Noise, Parts, Place, Samples};
        let places = (0..found.case.inputs.len())
            .filter(|&i| matches!(found.case.inputs[i].entry, Entry::Place(_)));
        let traits = [Dimensions, Active, Parts, Noise, Atoms, Condition, Samples]
            .into_iter()
            .chain(places.map(Place));
        traits.map(|it| Self(it, it.of(space, found)))
    }

    /// The parts in which the atoms differ, or for a claim that cannot tell atoms apart, those that
    /// they have.
    pub fn of_parts(space: &Space, found: &Found) -> Self {
        let it = if space.signature.needs.atoms {
            Trait::Noise
        } else {
            Trait::Parts
        };
        Self(it, it.of(space, found))
    }

    /// Whether this niche of parts has all those of another, so that a climber could drop the rest.
    pub fn includes(self, other: Self) -> bool {
        self.1 & other.1 == other.1
    }

    /// The niche of a case for the same trait.
    pub fn of(self, space: &Space, found: &Found) -> Self {
        Self(self.0, self.0.of(space, found))
    }

    pub fn holds(self, space: &Space, found: &Found) -> bool {
        self.0.of(space, found) == self.1
    }
}
