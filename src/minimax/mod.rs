//! Φ, y*, ∇Φ, the prox, the Moreau envelope, Ψ and the saddle point, as enclosures.

mod any_dataset;
mod carry;
mod context;
mod convex;
mod halt;
mod inner;
mod pairs;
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
