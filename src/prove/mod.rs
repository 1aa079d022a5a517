//! The search for a proof. Nothing here is trusted: it only writes a certificate for the checker.

mod attempt;
mod cases;
mod equations;
mod guess;
mod sample;
mod sdp;
mod sharpen;
mod simplest;
mod squares;
mod support;
mod task;
mod units;
mod weights;

pub(crate) use cases::{Failure, certificate};
pub(crate) use simplest::fraction_for;
pub(crate) use squares::squares;
pub(crate) use task::{Budget, Watcher};

#[cfg(test)]
mod tests;
