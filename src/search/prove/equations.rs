//! Linear equations between weights, solved exactly.

use minimax_check_proof::Sum;
use minimax_check_proof::algebra::Fraction;

/// A constant, under None, plus multiples of weights.
pub(super) type Affine = Sum<Option<usize>>;

/// Each weight in terms of those that are still free. A free one stands for itself.
#[derive(Clone)]
pub(super) struct Solution(pub Vec<Affine>);

impl Solution {
    pub fn free(count: usize) -> Self {
        Self((0..count).map(|index| Affine::of(Some(index))).collect())
    }

    pub fn is_free(&self, index: usize) -> bool {
        self.0[index].single() == Some(Some(index))
    }

    pub fn freedom(&self) -> Vec<usize> {
        (0..self.0.len())
            .filter(|index| self.is_free(*index))
            .collect()
    }

    /// The weight, if it is known.
    pub fn value(&self, index: usize) -> Option<Fraction> {
        let weight = &self.0[index];
        weight
            .terms()
            .all(|term| term.0.is_none())
            .then(|| weight.get(None).cloned().unwrap_or_default())
    }

    /// With some more that are to be 0. None if they contradict each other.
    pub fn with<'a>(&self, zeros: impl IntoIterator<Item = &'a Affine>) -> Option<Self> {
        let mut solution = self.clone();
        for zero in zeros {
            let term = |(key, factor): (Option<usize>, &Fraction)| match key {
                Some(index) => factor * &solution.0[index],
                None => factor * &Affine::of(None),
            };
            let zero: Affine = zero.terms().map(term).sum();
            if zero.is_zero() {
                continue;
            }
            zero.is_defined().then_some(())?;
            let weights = zero.terms().filter(|term| term.0.is_some());
            let (pivot, factor) = weights.min_by_key(|term| term.1.size())?;
            let zero = &factor.recip() * &zero;
            for weight in &mut solution.0 {
                if let Some(factor) = weight.get(pivot) {
                    *weight = &*weight - &(factor * &zero);
                }
            }
        }
        Some(solution)
    }
}
