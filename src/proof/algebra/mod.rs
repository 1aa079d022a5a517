//! Exact rational functions of a claim's parameters, and their signs on the parameters' ranges.

mod divisors;
mod fraction;
mod polynomial;
mod region;
pub mod work;
mod written;

pub use divisors::factors;
pub use fraction::Fraction;
pub use polynomial::Polynomial;
pub(crate) use polynomial::VARIABLES;
pub use region::{Cut, Range, Region};
pub use written::Style;

#[cfg(test)]
mod tests;
