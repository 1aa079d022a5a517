//! Running a claim: its random cases and its search, the audit, the outcome, and the two test
//! drivers.
//!
//! From a claim to a verdict:
//!
//! 1. A text becomes a syntax tree and then a typed graph, one for each value of its whole numbers, with the steps and
//!    `def`s written out. It is typeset from the tree, once its names are resolved. A claim in Rust is a closure.
//!    Either runs once with no inputs. What it asks for, the class that it assumes, and whether it takes an expectation
//!    or a supremum decide how its cases are generated, how large they are and how many.
//! 2. Each case is drawn from a seed of its own, so a result depends neither on load nor on the number of threads.
//! 3. The claim computes enclosures. A missed goal, an unmet hypothesis or a bad input is noted beside them, so the
//!    claim itself has no error handling.
//! 4. The search looks for the largest lhs/rhs, and a violation is shrunk.
//! 5. The prover reads the same graph over symbols, and looks for an identity, or follows the steps of the claim's
//!    proof. For every T it reads a symbolic graph, in which no run is written out.

mod audit;
mod bracket;
mod check;
mod commands;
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
