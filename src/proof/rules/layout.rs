//! The places in a region of the parameters that every claim has.

/// It is ℓ for a claim that names ℓ and not L, since all that holds with L holds with ℓ.
pub const L: usize = 0;
pub const MU: usize = 1;
/// After n come those that stand in for sums and products of norms.
pub const THETAS: std::ops::Range<usize> = 3..9;
