//! What a proof is, and its exact check. docs/proofs.md gives the method and its reasons.
//!
//! A claim is lifted to a form: a linear function of values of the objective and of inner products.
//! A proof writes that form as a sum of valid inequalities and of squares, with nonnegative
//! weights.

// The paper's letters: L, G, S, D_Y.
#![allow(non_snake_case)]

pub mod algebra;
mod certificate;
mod check;
mod names;
mod rules;
mod sharper;
mod squares;
mod translate;

pub use certificate::{Argument, Certificate, Square, Weighted};
pub use check::{Checked, Identity, Part, check, graphs, links};
pub use names::Names;
pub use rules::expression::{Direction, Expression, Quantity, Terms};
pub use rules::facts::{Fact, JointLaw, Law, Rule};
pub use rules::form::{Form, Key, Scalar, Site, Space, Sum, Symbol, Vector};
pub use rules::layout::{L, MU, N, THETAS};
pub use rules::scene::{Objective, Origin, Role, Scene};
pub use squares::squares;
pub use translate::obligation::{Obligation, Situation};
pub use translate::parameters::{may_be_wider, region};
pub use translate::stop::Stop;
