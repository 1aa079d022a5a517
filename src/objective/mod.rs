//! Problems as plain data, the constants that follow from the data, and their evaluation.
//!
//! All else knows an objective through `Formula` alone.

mod atom;
mod bounds;
mod data;
mod definite;
mod derived;
mod difference;
mod dual;
mod eigenvalue;
mod family;
mod formula;
mod hessian;
mod kind;
mod matrix;
mod mixture;
mod model;
mod own;
mod problem;
mod profile;
mod quadratic;
mod shape;
mod spectral;
mod spline;
mod term;

pub use atom::Atom;
pub(crate) use data::Data;
pub use dual::Scalar;
pub(crate) use formula::{Frame, Ridges};
pub(crate) use kind::ObjectiveKind;
pub(crate) use matrix::Matrix;
pub(crate) use mixture::Mixture;
pub(crate) use model::{Compiled, Declarable, Header, Program, row_atom, row_number};
pub use own::Objective;
pub(crate) use problem::Extent;
pub use problem::{Constants, Problem};
pub(crate) use profile::Profile;
pub(crate) use quadratic::Quadratic;
pub use shape::Shape;
pub(crate) use spline::{Piece, Spline};
pub(crate) use term::Term;

#[cfg(test)]
mod tests;
