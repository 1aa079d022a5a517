//! Φ, y*, ∇Φ, the prox and the Moreau envelope, as enclosures.

mod blank;
mod context;
mod halt;
mod inner;
mod marks;
mod resolution;
mod trace;
mod view;

pub(crate) use context::{Context, MAX_EFFORT, Mode};
pub(crate) use halt::Halt;
pub(crate) use marks::Marks;
pub(crate) use resolution::NARROW;
pub(crate) use trace::{Step, Value};
pub use view::View;
