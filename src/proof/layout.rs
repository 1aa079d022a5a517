//! The places in a region of the parameters that every claim has.

/// It is ℓ for a claim that names ℓ and not L, since all that holds with L holds with ℓ.
pub(crate) const L: usize = 0;
pub(crate) const MU: usize = 1;
pub(crate) const N: usize = 2;
/// The further parameters that stand in for sums and products of norms.
pub(crate) const THETAS: std::ops::Range<usize> = 3..9;
