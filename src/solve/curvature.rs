//! Whether a problem is nonconvex, for the figures on what the cases covered.

use crate::convex::Convex;
use crate::face::Face;
use crate::slice::Slice;
use minimax_check_core::dense::{self, Square};
use minimax_check_core::minimax::{Assembled, Pair};
use minimax_check_core::objective::{Mixture, Problem};

/// Whether F curves downward in some direction that stays in X, at the centre of X × Y.
pub fn is_nonconvex(problem: &Problem) -> bool {
    let mixture = Mixture::population(problem);
    let quadratic = mixture.assemble();
    let Pair { z, y } = Pair::centered(problem);
    let assembled = Assembled {
        mixture: &mixture,
        quadratic: &quadratic,
    };
    let mut slice = Slice::in_x(assembled, quadratic.parts().xx, &y);
    slice.gradient(&z, &mut dense::zeros(z.len()));

    let mut face = Face::new(z.len());
    face.around(problem.x_set(), &z);
    let margin = 1e-9 * problem.curvature();
    !face.factorize(slice.hessian(&z, &mut Square::new()), z.len(), margin, 0.0)
}
