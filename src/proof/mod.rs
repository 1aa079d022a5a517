//! What a proof is, and its exact check. docs/proofs.md gives the method and its reasons.
//!
//! A claim is lifted to a form: a linear function of values of the objective and of inner products.
//! A proof writes that form as a sum of valid inequalities and of squares, with nonnegative
//! weights.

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
mod stop;

pub(crate) use certificate::{Argument, Certificate, Square, Weighted};
pub(crate) use check::{Checked, Identity, Part, check, graphs, links};
pub(crate) use facts::{Fact, JointLaw, Law, Rule};
pub(crate) use form::{Form, Key, Scalar, Site, Space, Sum, Symbol, Vector};
pub(crate) use layout::{L, MU, N, THETAS};
pub(crate) use names::Names;
pub(crate) use obligation::{Obligation, Situation};
pub(crate) use parameters::region;
pub(crate) use scene::Origin;
pub(crate) use stop::Stop;

#[cfg(test)]
mod tests;
