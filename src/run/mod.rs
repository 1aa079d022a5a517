//! Running a claim: its random cases and its search, the audit, the outcome, and the two test
//! drivers.

mod audit;
mod bracket;
mod check;
mod conclude;
#[cfg(any(feature = "proptest", feature = "quickcheck"))]
mod drivers;
mod example;
mod failure;
mod find;
mod finder;
mod model;
mod outcome;
mod proof;
mod proof_file;
mod prove;
mod remarks;
mod saved_steps;
mod sharper;
mod step;
mod steps;
mod stepwise;
mod summary;
mod tally;
mod tighten;
mod unreached;
mod vacuity;
mod warnings;
mod weakened;

pub use check::Check;
pub use example::Example;
pub use model::Model;
pub use outcome::Outcome;
pub use proof::{Proof, Proved, Shortfall};
pub use step::Step;
pub use summary::{Summary, Threshold, Tightest, Weakened};

#[cfg(test)]
mod tests;
