//! The value of a claim's graph on one case. It is evaluated by the calls that a claim in Rust makes, so
//! there is no second evaluator.

mod algorithm;
mod combination;
mod cost;
mod details;
mod interpreter;
mod nets;
mod relation;
mod repeat;
mod sides;
mod value;
mod written;

pub use details::{Details, Iterates, Shown};
pub use value::enclosed;
pub use written::{details, outcomes, relation};
