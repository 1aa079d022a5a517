//! Exact rational functions of a claim's parameters, and their signs on the parameters' ranges.

mod divisors;
mod fraction;
mod polynomial;
mod region;
mod roots;
mod surds;
pub mod work;
mod written;

pub use fraction::Fraction;
pub(crate) use polynomial::PARAMETERS;
pub use polynomial::Polynomial;
pub use region::{Bound, Cut, Range, Region};
pub use surds::surds;

#[cfg(test)]
mod tests;
