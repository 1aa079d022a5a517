//! The open parts of a branch and bound.

use std::cmp::Ordering;

/// A heap gives the one with the greatest bound first and, among equals, that of the least `rank`.
pub struct Branch<T> {
    pub above: f64,
    pub rank: usize,
    pub part: T,
}

impl<T> Ord for Branch<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        let by_rank = other.rank.cmp(&self.rank);
        self.above.total_cmp(&other.above).then(by_rank)
    }
}

impl<T> PartialOrd for Branch<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<T> PartialEq for Branch<T> {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl<T> Eq for Branch<T> {}
