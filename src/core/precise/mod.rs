//! Enclosures to any precision, for the runs whose enclosures in floats grow too wide.
//!
//! Their ends are whole multiples of 2^(−b). b starts at 128 and 2 more for each step, and doubles until the case is
//! decided. Sines, exponentials and logarithms are series with a bound on their rest, so libm has no part in it. y*, x*
//! and the saddle point are refined by Newton's method, and certified by strong monotonicity. Sides that agree to
//! 2^(−1100) are tight. A case refutes nothing if a value in it turns out to be undefined. Hypotheses are compared in
//! floats alone.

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
