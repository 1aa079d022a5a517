//! What a solver is given, and what it gives back. Nothing that it gives is believed without a
//! certificate.

use crate::certify::Sought;
use crate::dense::{self, Coords};
use crate::enclosure::{Side, UNIT};
use crate::objective::{Mixture, Problem, Quadratic};
use crate::precise::{Game, Precise};

/// The iterates of a solver: a start going in, a candidate coming out.
pub struct Pair {
    pub z: Coords,
    pub y: Coords,
}

/// The derived one would copy entry by entry.
impl Clone for Pair {
    #[inline]
    fn clone(&self) -> Self {
        Self {
            z: dense::copy(&self.z),
            y: dense::copy(&self.y),
        }
    }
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
pub struct Assembled<'a> {
    pub mixture: &'a Mixture<'a>,
    pub quadratic: &'a Quadratic,
}

impl Assembled<'_> {
    /// A residual in y that is rounding noise near (x, y).
    pub fn noise_in_y(self, x: &[f64], y: &[f64]) -> f64 {
        let extent = self.mixture.problem.extent_near(Side::Y, x, y);
        UNIT * (extent.gradient_scale + self.mixture.nu.hi() * extent.max_norm)
    }
}

/// A variational inequality.
pub struct Question<'a> {
    pub mixture: &'a Mixture<'a>,
    pub sought: Sought,
    /// A point p and a step η, if its field is V(z) + (z − p)/η.
    pub pull: Option<(&'a [f64], f64)>,
}

/// A solver. Each method starts from the point that it is given, leaves its answer there, and says how
/// many steps that took.
pub trait Candidates: Sync {
    /// For y*(x).
    fn maximize(&self, objective: Assembled, x: &[f64], y: &mut Coords) -> usize;

    /// For x*(y).
    fn minimize(&self, objective: Assembled, y: &[f64], x: &mut Coords) -> usize;

    /// For the prox of x, and the y that goes with it.
    fn prox(&self, objective: Assembled, lambda: f64, x: &[f64], pair: &mut Pair) -> usize;

    /// For the saddle point of F. It may stop once `is_done`.
    fn saddle(
        &self,
        objective: Assembled,
        pair: &mut Pair,
        is_done: &dyn Fn(&Pair) -> bool,
    ) -> usize;

    /// For a solution near the point, which is x followed by y. It gives its work in place of its steps.
    fn equilibrate(&self, question: &Question, point: &mut Coords) -> usize;

    /// For the solution of a game, to the precision of its numbers. A step is one residual. None if that is
    /// undefined.
    fn refine(&self, game: &Game, point: &mut Vec<Precise>) -> Option<usize>;
}
