//! The search for a proof. Nothing here is trusted: it only writes a certificate for the checker.

mod attempt;
mod cases;
mod equations;
mod guess;
mod sample;
mod sdp;
mod sharpen;
mod simplest;
mod support;
mod task;
mod units;
mod weights;

pub use cases::{Failure, certificate};
pub use simplest::fraction_for;
pub use task::{Budget, Watcher};

#[cfg(test)]
mod tests;
