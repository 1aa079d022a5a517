//! What a solver is given, and what it gives back.

use crate::dense::Coords;
use crate::enclosure::{Side, UNIT};
use crate::objective::{Mixture, Problem, Quadratic};

/// The iterates of a solver: a start going in, a candidate coming out.
#[derive(Clone)]
pub(crate) struct Pair {
    pub z: Coords,
    pub y: Coords,
}

impl Pair {
    pub fn centered(problem: &Problem) -> Self {
        Self {
            z: problem.x_set().center(),
            y: problem.y_set().center(),
        }
    }

    pub fn points(&self) -> (&[f64], &[f64]) {
        (&self.z, &self.y)
    }
}

/// A mixture in the form that the solvers read.
#[derive(Clone, Copy)]
pub(crate) struct Assembled<'a> {
    pub mixture: &'a Mixture<'a>,
    pub quadratic: &'a Quadratic,
}

impl Assembled<'_> {
    /// A residual in y that is rounding noise near (x, y).
    pub(super) fn noise_in_y(self, x: &[f64], y: &[f64]) -> f64 {
        let extent = self.mixture.problem.extent_near(Side::Y, x, y);
        UNIT * (extent.gradient_scale + self.mixture.nu.hi() * extent.max_norm)
    }
}
