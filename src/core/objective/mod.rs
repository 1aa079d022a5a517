//! Problems as plain data, the constants that follow from the data, and their evaluation.
//!
//! All else knows an objective through `Formula` alone.

mod atom;
mod bounds;
mod cover;
mod data;
mod definite;
mod derived;
mod difference;
mod dual;
mod eigenvalue;
pub(crate) mod entropy;
mod family;
mod field;
mod formula;
mod function;
mod hessian;
mod hull;
mod jacobian;
mod kind;
mod matrix;
mod mixture;
mod monotone;
mod operator;
mod own;
mod problem;
mod profile;
mod quadratic;
mod scalar;
mod shape;
mod sparse;
mod spectral;
mod spline;
mod table;
mod tabulated;
mod term;
mod valley;

pub use atom::Atom;
pub use data::Data;
pub use definite::is_semidefinite;
pub use entropy::LEAST_WEIGHT;
pub(crate) use field::{Field, inner};
pub use formula::{Atoms, Bounds, Definition, Formula, Frame, Remainder, Ridges, Weighted};
pub use function::Function;
pub use kind::{ObjectiveKind, Typed};
pub use matrix::Matrix;
pub use mixture::Mixture;
pub use own::Objective;
pub(crate) use problem::Extent;
pub use problem::{Constants, Problem};
pub use profile::Profile;
pub use quadratic::Quadratic;
pub use scalar::{Real, Scalar};
pub use shape::Shape;
pub use spectral::{interval_norm, spectral_norm};
pub use spline::{Piece, Spline};
pub use table::{Row, Table};
pub use tabulated::{Tabulated, joint_smoothness};
pub use term::Term;
pub(crate) use valley::Valley;

#[cfg(test)]
mod tests;
