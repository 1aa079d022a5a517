//! The inner solvers, which are not trusted, and the certificates that bound their error, which are.

mod certificate;
mod face;
mod first_order;
mod newton;
mod polytope;
mod saddle;
mod slice;
mod solver;
mod sphere;
mod supremum;

pub(crate) use certificate::{Maximum, Saddle, certify_maximum, certify_saddle};
pub use solver::{Method, Solution, Solver};
pub(crate) use supremum::{net, supremum};

use crate::dense::Coords;
use crate::enclosure::{Side, UNIT};
use crate::objective::{Mixture, Quadratic};
use newton::Goal;
use slice::Slice;
use std::cell::Cell;

/// How to solve. The default is Newton's method, down to the noise of f64.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Settings {
    pub method: Method,
    /// The radius at which a solver may stop.
    pub accuracy: f64,
    pub steps: Option<usize>,
}

/// The gradients and factorisations that one solve may still compute.
struct Fuel(Cell<usize>);

impl Fuel {
    #[inline]
    fn burn(&self) -> bool {
        let left = self.0.get();
        self.0.set(left.saturating_sub(1));
        left > 0
    }
}

/// The iterates of a solver: a start going in, a candidate coming out.
#[derive(Clone)]
pub(crate) struct Pair {
    pub z: Coords,
    pub y: Coords,
}

/// A mixture in the form that the solvers read.
#[derive(Clone, Copy)]
pub(crate) struct Folded<'a> {
    pub mixture: &'a Mixture<'a>,
    pub quadratic: &'a Quadratic,
}

impl Pair {
    pub fn centered(problem: &crate::Problem) -> Self {
        Self { z: problem.x_set().center(), y: problem.y_set().center() }
    }
}

impl Folded<'_> {
    fn fuel(self, settings: Settings) -> Fuel {
        let problem = self.mixture.problem;
        let dim = problem.x_set().dim().max(problem.y_set().dim());
        let steps = if settings.method == Method::Newton { 20_000.min(1_000_000 / dim) } else { 200_000 };
        Fuel(Cell::new(settings.steps.unwrap_or(steps)))
    }

    /// A residual in y that is rounding noise.
    fn noise_in_y(self) -> f64 {
        let extent = self.mixture.problem.extent(Side::Y);
        UNIT * (extent.force + self.mixture.nu.hi() * extent.reach)
    }

    /// Moves `y` towards a maximiser of F(x, ·).
    pub fn maximize(self, x: &[f64], y: &mut [f64], settings: Settings) {
        let (problem, modulus) = (self.mixture.problem, self.mixture.modulus());
        let goal = Goal {
            set: problem.y_set(),
            diameter: problem.extent(Side::Y).diameter,
            modulus,
            noise: self.noise_in_y(),
            residual: settings.accuracy * modulus / 2.0,
            fuel: &self.fuel(settings),
        };
        let mut slice = Slice::in_y(self, x);
        let smoothness = problem.constants().L.hi() + self.mixture.nu.hi();
        match settings.method {
            Method::Newton => {
                if y.len() < first_order::SPECTRAL_FROM || !first_order::spectral(&mut slice, goal, smoothness, y) {
                    newton::minimize(&mut slice, goal, y, false);
                }
            }
            plain => first_order::descend(&mut slice, goal, smoothness, plain == Method::Accelerated, y),
        }
    }

    /// Whether F curves downward in some direction of X, at the centre of X × Y.
    pub fn is_nonconvex(self) -> bool {
        let Pair { z, y } = Pair::centered(self.mixture.problem);
        let margin = 1e-9 * self.mixture.problem.constants().L.hi();
        let mut slice = Slice::in_x(self, self.quadratic.parts().xx, &y);
        face::curves_down(&mut slice, self.mixture.problem.x_set(), &z, margin)
    }
}

#[cfg(test)]
mod tests;
