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
mod own;
mod problem;
mod profile;
mod quadratic;
mod shape;
mod spectral;
mod spline;
mod term;

pub use atom::Atom;
pub use data::Data;
pub use definite::is_semidefinite;
pub use dual::Scalar;
pub use formula::Bounds;
pub use formula::Definition;
pub use formula::Formula;
pub use formula::Frame;
pub use formula::Remainder;
pub use formula::Ridges;
pub use formula::Weighted;
pub use kind::ObjectiveKind;
pub use kind::Typed;
pub use matrix::Matrix;
pub use mixture::Mixture;
pub use own::Objective;
pub(crate) use problem::Extent;
pub use problem::{Constants, Problem};
pub use profile::Profile;
pub use quadratic::Quadratic;
pub use shape::Shape;
pub use spectral::spectral_norm;
pub use spline::Piece;
pub use spline::Spline;
pub use term::Term;

#[cfg(test)]
mod tests;
