//! The search for a derivation of each step of a proof. Nothing here is trusted: it only calls the rules.

mod arithmetic;
mod binders;
mod facts;
mod follow;
mod line;
mod premises;
mod reshape;
mod shape;
mod solver;

pub use follow::{Followed, Why, follow};
pub use line::{Sources, Used};
