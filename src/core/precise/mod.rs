//! Enclosures to any precision, for the runs whose enclosures in floats grow too wide.

mod elementary;
mod number;
mod objective;
mod project;
mod solution;

pub use elementary::LARGEST;
pub use number::Precise;
pub use objective::PreciseObjective;
pub use project::project;
pub use solution::Game;

#[cfg(test)]
mod tests;
