//! Φ, y*, ∇Φ, the prox and the Moreau envelope, as enclosures.

mod any_dataset;
mod context;
mod halt;
mod inner;
mod resolution;
mod trace;
mod usage;
mod view;

pub(crate) use context::{Context, MAX_EFFORT, Mode};
pub(crate) use halt::{Halt, Nearness, shortfall};
pub(crate) use resolution::NARROW;
pub(crate) use trace::{Step, Value};
pub(crate) use usage::Usage;
pub use view::View;
