//! The inequalities that a proof may use, and the symbols that they are written in.

mod classes;
pub(crate) mod expression;
mod flat;
pub(crate) mod form;
mod hessian;
mod laws;
pub(crate) mod layout;
pub(crate) mod rule;
pub(crate) mod scene;
