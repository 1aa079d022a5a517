//! The closed convex sets X and Y: a ball, a box, a simplex or a whole space.

mod cone;
mod form;
mod project;
mod tangent;

pub use cone::sphere_margin;
pub(crate) use cone::{Anchor, Slack};
pub use form::{Form, Set};

#[cfg(test)]
mod tests;
