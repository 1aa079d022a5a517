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

pub use bound::UNIT;
pub(crate) use bound::norm_above;
pub use bound::pad;
pub use elementary::log_mean_exp;
pub use elementary::sigmoid;
pub(crate) use elementary::softplus;
pub use estimate::Estimate;
pub use estimate::Sum;
pub use interval::Interval;
pub use joint::Joint;
pub use vector::Ball;
pub use vector::Side;
pub use vector::Vector;
pub(crate) use vector::exact_dot;
pub use vector::exact_norm;

#[cfg(test)]
mod tests;
