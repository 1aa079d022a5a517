//! The inequalities of *Generalization Bounds of Nonconvex-(Strongly)-Concave Stochastic Minimax
//! Optimization*.
//!
//! An id that ends in `-printed` is expected to be refuted. Five are steps that are false as
//! printed, and three are [misreadings](crate::Claim::is_misreading) that the paper's own
//! definitions rule out. An id that ends in `-sharp` is stronger than what the paper states.

// Notation: p = prox(x), a subscript ν marks the regularised problem, S2 is S with one sample
// replaced, and g_S(x) = ‖∇Φ_S(x) − ∇Φ(x)‖. The claims are text, in src/library.

mod catalogue;
mod descent;
mod dimension;
mod explicit;
mod gaps;
mod measured;
mod on_data;
mod printed;
pub(crate) mod rates;
#[cfg(feature = "report")]
pub(crate) mod report;
mod saved;
mod studies;
#[cfg(feature = "report")]
mod table_1;
mod trivial;
mod worst_gap;

pub use catalogue::{claim, claims, lemmas, parts};
pub use explicit::sample_size;
pub use measured::{Measured, Slack, check_theorem};
pub use rates::Stationarity;

#[cfg(test)]
mod tests;
