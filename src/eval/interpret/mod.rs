//! The value of a claim's graph on one case. It is evaluated by the calls that a claim in Rust makes. Only a
//! run that grows too wide for floats is evaluated again, by `sharpened`.

mod algorithm;
mod combination;
mod cost;
mod details;
mod interpreter;
mod nets;
mod precise;
mod relation;
mod repeat;
mod sharpened;
mod sides;
mod value;
mod written;

pub use details::{Details, Iterates, Shown};
pub use value::enclosed;
pub(crate) use written::steps;
pub use written::{details, outcomes, relation};
