//! Exact rational functions of a claim's parameters, and their signs on the parameters' ranges.

mod divisors;
mod fraction;
mod polynomial;
mod region;
pub(crate) mod work;
mod written;

pub(crate) use divisors::factors;
pub(crate) use fraction::Fraction;
pub(crate) use polynomial::{Polynomial, VARIABLES};
pub(crate) use region::{Cut, Range, Region};
pub(crate) use written::Style;

#[cfg(test)]
mod tests;
