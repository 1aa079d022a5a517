//! What an evaluation assumed, asked for and met on the way to its two sides.

use super::class::{Assumption, Class, Convexity, Modulus};
use crate::enclosure::Side;

#[derive(Clone, Copy, Debug, Default)]
pub struct Usage {
    pub class: Class,
    pub needs: Needs,
    pub events: Events,
}

/// What a claim asks for. It decides how large its cases are, and what a reader is shown of them.
#[derive(Clone, Copy, Debug, Default)]
pub struct Needs {
    /// It takes a minimum of F over X, a maximum of an F with no regulariser over Y.
    pub optimum: [bool; 2],
    /// It names μₓ; ℓ; a diameter; the least value of Φ; σ.
    pub names_mu_x: bool,
    pub names_ell: bool,
    pub names_diameter: [bool; 2],
    pub least_value: bool,
    pub variance: bool,
    /// It repeats steps, so that errors must be carried with care.
    pub iterates: bool,
    /// It takes means over draws, or a supremum over datasets, that it writes out itself.
    pub words: bool,
    /// It tells atoms apart.
    pub atoms: bool,
    pub expectation: bool,
    /// An expectation is over a replaced sample too.
    pub neighbours: bool,
    /// It runs an algorithm, and takes the law of its output or its stability.
    pub law_of_runs: bool,
    pub stability: bool,
    /// It takes one over X or Y; one over Y.
    pub supremum: bool,
    pub supremum_in_y: bool,
    pub prox: bool,
    /// It ranges over maximisers; over solutions or saddle points.
    pub maximizers: bool,
    pub solutions: bool,
    /// It must know on which faces of their sets its points lie.
    pub faces: bool,
    pub names_blocks: bool,
}

/// What happened on one case.
#[derive(Clone, Copy, Debug, Default)]
pub struct Events {
    pub missed_goal: bool,
    /// A supremum missed its goal, and more effort would narrow it.
    pub refinable: bool,
    pub sampled: bool,
    /// An expectation was only sketched, so the sides are no enclosures.
    pub sketched: bool,
    /// Nor are they if a long run was followed in floats.
    pub in_floats: bool,
    /// A root was taken of a number that may be negative, and so it may have no value.
    pub doubtful_root: bool,
    /// A maximiser or a solution was one of many.
    pub many_solutions: bool,
    /// A solution or a given point was on the boundary of X, of Y.
    pub active: [bool; 2],
}

impl Usage {
    /// Adds what the uses imply together, in whichever order they came: an optimum over a whole space
    /// must exist.
    pub fn completed(mut self) -> Self {
        let Self { class, needs, .. } = &mut self;
        let takes_optimum = [
            needs.least_value || (class.is_convex() && needs.optimum[0]),
            needs.optimum[1],
        ];
        for side in Side::BOTH {
            if class.is_whole(side) && takes_optimum[side as usize] {
                *class = class.and(Assumption::Modulus(side, Modulus::Positive));
            }
        }
        if class.is_whole(Side::X) && needs.least_value {
            *class = class.and(Assumption::Convexity(Convexity::Coercive));
        }
        needs.supremum |= needs.least_value && !class.is_monotone();
        self
    }
}

impl Events {
    /// Whether the sides only guide a search.
    pub fn is_sketch(self) -> bool {
        self.sketched || self.in_floats
    }

    /// Whether an overlap can only come from rounding, and from solves that met their goals.
    pub fn is_accurate(self) -> bool {
        !self.missed_goal && !self.sampled
    }
}
