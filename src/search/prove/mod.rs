//! The search for a proof. Nothing here is trusted: it only writes a certificate for the checker.

mod attempt;
mod barrier;
mod best;
mod candidates;
mod cases;
mod conditions;
mod derived;
mod face;
mod failure;
mod floats;
mod focus;
mod interpolate;
mod local;
mod migrate;
mod polynomials;
mod sample;
mod simplest;
mod support;
mod system;
mod task;
mod units;
mod unknowns;

pub use best::best;
pub use candidates::rules;
pub use cases::certificate;
pub use failure::{Failure, Shortfall};
pub use migrate::FirstFormat;
pub use simplest::fraction_for;
pub use task::Watcher;
pub use unknowns::{Wanted, formulas};

#[cfg(test)]
mod tests;
