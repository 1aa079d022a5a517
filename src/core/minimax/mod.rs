//! Φ, y*, ∇Φ, the prox, the Moreau envelope, Ψ and the saddle point, as enclosures.

mod any_dataset;
mod candidates;
mod carry;
mod class;
mod context;
mod convex;
mod halt;
mod inner;
mod nonconcave;
mod pairs;
mod resolution;
mod resolvent;
mod solutions;
mod trace;
mod usage;
mod view;

pub use candidates::{Assembled, Candidates, Pair, Question};
pub use class::{Assumption, Class, Convexity, Modulus, Monotonicity, Structure};
pub use context::{Context, MAX_EFFORT, Mode};
pub use halt::{Halt, Nearness, shortfall};
pub use resolution::NARROW;
pub use trace::{Step, Value};
pub use usage::{Events, Needs};
pub use view::View;
