//! Expectations over datasets, and over an algorithm's draws: exact within a budget of work, and
//! sampled past it.

mod algorithm;
mod counts;
mod coupling;
mod law;
mod outputs;
mod runs;
mod sketch;

pub use algorithm::{Algorithm, Sgda};
pub(crate) use counts::multisets;
pub use law::Law;
pub(crate) use law::over_datasets;
pub use runs::Runs;

#[cfg(test)]
mod tests;
