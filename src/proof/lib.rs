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
mod facts;
mod form;
mod goal;
mod layout;
mod lift;
mod names;
mod number;
mod obligation;
mod parameters;
mod quantities;
mod scene;
mod sharper;
mod squares;
mod stop;

pub use certificate::Argument;
pub use certificate::Certificate;
pub use certificate::Square;
pub use certificate::Weighted;
pub use check::Checked;
pub use check::Identity;
pub use check::Part;
pub use check::check;
pub use check::graphs;
pub use check::links;
pub use facts::Fact;
pub use facts::JointLaw;
pub use facts::Law;
pub use facts::Rule;
pub use form::Form;
pub use form::Key;
pub use form::Scalar;
pub use form::Site;
pub use form::Space;
pub use form::Sum;
pub use form::Symbol;
pub use form::Vector;
pub use layout::L;
pub use layout::MU;
pub use layout::N;
pub use layout::THETAS;
pub use names::Names;
pub use obligation::Obligation;
pub use obligation::Situation;
pub use parameters::region;
pub use scene::Origin;
pub use scene::{Objective, Role, Scene};
pub use squares::squares;
pub use stop::Stop;
