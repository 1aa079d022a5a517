//! The search for a derivation of each step of a proof. Nothing here is trusted: it only calls the rules.
//!
//! It replaces each term that stands in the way by a bound on it, and squares, takes logarithms, completes a square or
//! opens a binder where that fails.

mod arithmetic;
mod binders;
mod facts;
mod follow;
mod line;
mod premises;
mod reshape;
mod shape;
mod solver;

pub use follow::{Why, follow};
pub use line::{Sources, Used};
