//! Φ, y*, ∇Φ, the prox and the Moreau envelope, as enclosures.

mod blank;
mod context;
mod resolution;
mod view;

pub(crate) use context::{Context, Halt, MAX_EFFORT, Marks, Step, Value};
pub(crate) use resolution::NARROW;
pub use view::View;
