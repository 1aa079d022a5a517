//! Running claims: random cases, the search, the shrinker, the proptest and quickcheck drivers, rates and the report.

mod audit;
mod check;
mod drivers;
mod example;
mod rates;
mod report;
mod search;
mod shrink;
mod summary;
mod tidy;
mod trial;

pub use check::Check;
pub use example::Example;
pub use rates::Rate;
pub use report::write_report;
pub use summary::{Summary, Tightest};

#[cfg(test)]
mod tests;
