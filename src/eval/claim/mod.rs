//! What a claim asks for, and its verdict on one case.

mod class;
mod evaluate;
mod given;
mod lists;
mod migrate;
mod parameters;
mod property;
mod signature;
mod solver;

pub use evaluate::{Evaluation, Options};
pub use given::Given;
pub use property::Property;
pub use signature::{Kind, Signature};
pub(crate) use solver::plain_mode;
