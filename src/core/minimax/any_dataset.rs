//! What holds for every dataset at once. These ranges bound the tails of an expectation, and the
//! error of sampling.

use crate::dense;
use crate::enclosure::{Interval, Side, Vector};
use crate::objective::Mixture;

/// A mean of atoms lies between the least and the greatest of them.
pub(super) fn value(mixture: &Mixture, x: &Vector, y: &Vector) -> Interval {
    let of = |index| atom(mixture, index).value(x.as_ball(), y.as_ball());
    (1..mixture.problem.atoms().len())
        .map(of)
        .fold(of(0), Interval::hull)
}

/// ‖∇f‖ ≤ G, and the regulariser adds −νy.
pub(super) fn gradient(mixture: &Mixture, side: Side) -> Vector {
    let problem = mixture.problem;
    let mut bound = problem.constants().G;
    if side == Side::Y {
        bound = bound + mixture.nu * problem.extent(side).max_norm;
    }
    Vector::ball(dense::zeros(problem.set(side).dim()), bound.hi())
}

/// The same at a point. With no G, a mean of atoms is as near the first as the farthest is.
pub(super) fn gradient_at(mixture: &Mixture, side: Side, x: &Vector, y: &Vector) -> Vector {
    if mixture.problem.constants().G.is_defined() {
        return gradient(mixture, side);
    }
    let of = |index| atom(mixture, index).gradient_at(side, x, y);
    let first = of(0).centered();
    let distances = (0..mixture.problem.atoms().len()).map(|index| of(index).dist(&first));
    let farthest = distances.fold(Interval::ZERO, Interval::max);
    first.widened(farthest.hi())
}

fn atom<'a>(mixture: &Mixture<'a>, index: usize) -> Mixture<'a> {
    let mut atom = Mixture::atom(mixture.problem, index);
    atom.nu = mixture.nu;
    atom
}
