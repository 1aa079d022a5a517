//! What a claim asks for, which decides how its cases are made.

use minimax_check_core::enclosure::Side;
use minimax_check_core::minimax::{Class, Needs};

/// What sort of value an input is.
#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    Point(Side),
    /// Any vector of the dimension of X.
    Anywhere,
    Dataset,
    /// A dataset that differs from the named one in its first sample.
    Neighbour(String),
    /// A number between two ends, each of which may be allowed.
    Bounded([bool; 2]),
    /// A number with no upper end, and whether the lower one is allowed.
    Unbounded(bool),
    /// The n of an expectation.
    Size,
    /// The T of an algorithm.
    Draws,
    /// A whole number from one to another, or in a part of that which earlier ones leave.
    Count(i64, i64),
    Choice(&'static [&'static str]),
}

/// What one evaluation of a claim showed of it.
#[derive(Clone, Debug)]
pub struct Signature {
    pub inputs: Vec<(String, Kind)>,
    pub class: Class,
    pub needs: Needs,
    pub links: usize,
    pub has_trivial_bound: bool,
    /// The dimensions of X and Y, and the n, that its hypotheses choose.
    pub sizes: [Option<std::ops::RangeInclusive<usize>>; 3],
}

impl Kind {
    /// The player whose dimension the input has.
    pub fn side(&self) -> Option<Side> {
        match self {
            Self::Point(side) => Some(*side),
            Self::Anywhere => Some(Side::X),
            _ => None,
        }
    }

    /// Whether these odds stand for an end of the range that the input may equal.
    pub fn is_closed_end(&self, odds: f64) -> bool {
        match *self {
            Self::Bounded([from, to]) => (from && odds == 0.0) || (to && odds == f64::INFINITY),
            Self::Unbounded(from) => from && odds == 0.0,
            _ => false,
        }
    }

    pub fn is_dataset(&self) -> bool {
        matches!(self, Self::Dataset | Self::Neighbour(_))
    }
}
