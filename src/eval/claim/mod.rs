//! A claim, and its verdict on one case.

mod evaluate;
mod migrate;
mod property;

pub use crate::given::{Given, Kind, Signature};
pub use evaluate::{Evaluation, Options};
pub use property::{Property, file_stem};
