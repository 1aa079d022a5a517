//! Problems as plain data, the constants that follow from the data, and their evaluation.

mod atom;
mod bounds;
mod dual;
mod mixture;
mod own;
mod problem;
mod quadratic;
mod shape;
mod spectral;

pub use atom::Atom;
pub(crate) use atom::{Matrix, Term};
pub use dual::Scalar;
pub(crate) use mixture::Mixture;
pub use own::Objective;
pub(crate) use own::Own;
pub(crate) use problem::Data;
pub use problem::{Constants, Problem};
pub(crate) use quadratic::Quadratic;
pub use shape::Shape;

#[cfg(test)]
mod tests;
