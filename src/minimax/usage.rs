//! What an evaluation used and met on the way to its two sides.

/// What an evaluation used and met.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Usage {
    pub missed_goal: bool,
    /// A supremum missed its goal, and more effort would narrow it.
    pub refinable: bool,
    pub sampled: bool,
    /// An expectation was only sketched, so the sides are no enclosures.
    pub sketched: bool,
    /// A solution or a given point was on the boundary of X, of Y.
    pub active: [bool; 2],
    pub strongly_concave: bool,
    pub merely_concave: bool,
    /// The claim tells atoms apart.
    pub atoms: bool,
    pub expectation: bool,
    /// An expectation is over a replaced sample too.
    pub neighbours: bool,
    /// The claim runs an algorithm, and takes the law of its output or its stability.
    pub law_of_runs: bool,
    pub stability: bool,
    pub supremum: bool,
    pub prox: bool,
}

impl Usage {
    /// Whether an overlap can only come from rounding, and from solves that met their goals.
    pub fn is_accurate(self) -> bool {
        !self.missed_goal && !self.sampled
    }
}
