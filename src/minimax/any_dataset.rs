//! What holds for every dataset at once. These ranges bound the tails of an expectation, and the
//! error of sampling.

use crate::dense;
use crate::enclosure::{Interval, Side, Vector};
use crate::objective::Mixture;

pub(super) fn point(mixture: &Mixture, side: Side) -> Vector {
    mixture.problem.set(side).hull().known_in(side)
}

/// A mean of atoms lies between the least and the greatest of them.
pub(super) fn value(mixture: &Mixture, x: &Vector, y: &Vector) -> Interval {
    let atom = |index| {
        let mut atom = Mixture::atom(mixture.problem, index);
        atom.nu = mixture.nu;
        atom.value(x.as_ball(), y.as_ball())
    };
    (1..mixture.problem.atoms().len())
        .map(atom)
        .fold(atom(0), Interval::hull)
}

/// ‖∇f‖ ≤ G, and the regulariser adds −νy.
pub(super) fn gradient(mixture: &Mixture, side: Side) -> Vector {
    let problem = mixture.problem;
    let added = if side == Side::Y {
        mixture.nu * problem.extent(side).max_norm
    } else {
        Interval::ZERO
    };
    Vector::ball(
        dense::zeros(problem.set(side).dim()),
        (problem.constants().G + added).hi(),
    )
}
