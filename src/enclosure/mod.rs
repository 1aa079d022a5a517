//! Numbers and vectors known only up to an error that is accounted for.
//!
//! [`Interval`] and [`Vector`] round outward and keep exact results exact. [`Estimate`] and [`Sum`]
//! give up exactness for speed, and serve the certificates.

mod bound;
mod elementary;
mod estimate;
mod interval;
mod joint;
mod round;
mod vector;

pub(crate) use bound::{UNIT, norm_above, pad};
pub(crate) use elementary::{log_mean_exp, sigmoid, softplus};
pub(crate) use estimate::{Estimate, Sum};
pub use interval::Interval;
pub(crate) use joint::Joint;
pub use vector::Vector;
pub(crate) use vector::{Ball, Side, exact_dot, exact_norm};

#[cfg(test)]
mod tests;
