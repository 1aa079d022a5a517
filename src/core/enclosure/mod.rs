//! Numbers and vectors known only up to an error that is accounted for.
//!
//! [`Interval`] and [`Vector`] round outward and keep exact results exact. [`Estimate`] and [`Sum`]
//! give up exactness for speed, and serve the certificates.

mod above;
mod bound;
mod elementary;
mod estimate;
mod interval;
mod joint;
mod round;
mod vector;

pub(crate) use above::Above;
pub(crate) use bound::norm_above;
pub use bound::{UNIT, pad};
pub(crate) use elementary::softplus;
pub use elementary::{log_mean_exp, sigmoid};
pub use estimate::{Estimate, Sum};
pub use interval::Interval;
pub use joint::Joint;
pub use vector::{Ball, Face, Side, Vector, exact_norm};
pub(crate) use vector::{compensated_sum, exact_dot};

#[cfg(test)]
mod tests;
