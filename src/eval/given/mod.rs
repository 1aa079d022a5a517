//! What a claim may ask of a case.

mod class;
mod inputs;
mod lists;
mod parameters;
mod precision;
mod signature;
mod solver;

pub use inputs::Given;
pub(crate) use inputs::PlacedNumber;
pub(crate) use precision::Precision;
pub use signature::{Kind, Signature};
pub(crate) use solver::{SOLVER, plain_mode};
