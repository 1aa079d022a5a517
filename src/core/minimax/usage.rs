//! What an evaluation used and met on the way to its two sides.

/// What an evaluation used and met.
#[derive(Clone, Copy, Debug, Default)]
pub struct Usage {
    pub missed_goal: bool,
    /// A supremum missed its goal, and more effort would narrow it.
    pub refinable: bool,
    pub sampled: bool,
    /// An expectation was only sketched, so the sides are no enclosures.
    pub sketched: bool,
    /// Nor are they if a long run was followed in floats.
    pub in_floats: bool,
    /// A solution or a given point was on the boundary of X, of Y.
    pub active: [bool; 2],
    pub strongly_concave: bool,
    pub merely_concave: bool,
    /// The atoms are convex in x. The claim may also name μₓ, and assume it positive or 0.
    pub convex: bool,
    pub names_mu_x: bool,
    pub strongly_convex: bool,
    pub merely_convex: bool,
    /// X, Y is assumed to be the whole space.
    pub whole: [bool; 2],
    /// The claim takes a minimum of F over X, a maximum of an F with no regulariser over Y.
    pub optimum: [bool; 2],
    /// It names ℓ; a diameter; the least value of Φ; σ.
    pub names_ell: bool,
    pub names_diameter: [bool; 2],
    pub least_value: bool,
    pub variance: bool,
    /// It repeats steps, so that errors must be carried with care.
    pub iterates: bool,
    /// It takes means over draws, or a supremum over datasets, that it writes out itself.
    pub words: bool,
    /// The claim tells atoms apart.
    pub atoms: bool,
    pub expectation: bool,
    /// An expectation is over a replaced sample too.
    pub neighbours: bool,
    /// The claim runs an algorithm, and takes the law of its output or its stability.
    pub law_of_runs: bool,
    pub stability: bool,
    /// It takes one over X or Y; one over Y.
    pub supremum: bool,
    pub supremum_in_y: bool,
    pub prox: bool,
}

impl Usage {
    /// Adds what the uses imply together, in whichever order they came.
    pub fn completed(mut self) -> Self {
        self.strongly_concave |= self.whole[1] && self.optimum[1];
        self.strongly_convex |=
            self.whole[0] && self.convex && (self.optimum[0] || self.least_value);
        self.supremum |= self.least_value && !self.convex;
        self
    }

    /// Whether the sides only guide a search.
    pub fn is_sketch(self) -> bool {
        self.sketched || self.in_floats
    }

    /// Whether Φ has to grow without bound, for its least value to exist.
    pub fn is_coercive(self) -> bool {
        self.whole[0] && self.least_value
    }

    /// Whether an overlap can only come from rounding, and from solves that met their goals.
    pub fn is_accurate(self) -> bool {
        !self.missed_goal && !self.sampled
    }
}
