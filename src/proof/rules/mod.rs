//! The inequalities that a proof may use, and the symbols that they are written in.

pub(crate) mod expression;
pub(crate) mod facts;
pub(crate) mod form;
pub(crate) mod laws;
pub(crate) mod layout;
pub(crate) mod scene;
