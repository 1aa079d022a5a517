//! The search for a proof. Nothing here is trusted: it only writes a certificate for the checker.
//!
//! 1. **A few inequalities.** At each of some samples of the parameters, a small semidefinite program says whether
//!    weights exist. A cost on them picks a few inequalities that are enough at all samples.
//! 2. **The face.** The values must cancel, which gives linear equations for the weights. Where the claim is sharp
//!    the weights have no margin, and the remaining matrix has a kernel: the worst case, which moves with the
//!    parameters. It is interpolated as a rational function, and gives more equations. All are solved exactly.
//! 3. **A sharper bound.** The same steps with the least multiple of the bound often fix all weights. That bound is
//!    reported.
//! 4. **Polynomials.** The region is mapped to a box, and the weights that are still free are quotients of
//!    polynomials on it. One semidefinite program has all their coefficients, for rising degrees. It asks for the
//!    conditions at some points, and each point at which its answer fails joins those. As many coefficients as can
//!    are made 0, and the others short fractions.
//! 5. **Squares.** They are completed exactly. Where a sign fails, that point is a sample of the next attempt, or
//!    the range is split. An end with a pole gets a case of its own.
//!
//! In a step of an induction, the invariant first gets the weight at which it cancels, and the points that then
//! drop out are left out. Where two maximisers are in sight, the sums of inequalities that make Φ smooth and y*
//! Lipschitz are tried as units: with short steps in x, floats cannot tell which of their parts are needed. The
//! proof has the parts.
//!
//! To ask that each Bernstein coefficient of the matrix be semidefinite would spare the points of step 4. But it
//! fails wherever a kernel moves, as for ‖g − μx‖².
//!
//! The solver is a dense primal-dual method, since the other ones in Rust need a system BLAS. The polynomials are
//! our own too: of the crates with a greatest common divisor in several variables, none has both a permissive
//! licence and a stable compiler.

mod attempt;
mod barrier;
mod best;
mod candidates;
mod cases;
mod conditions;
mod derived;
mod face;
mod failure;
mod floats;
mod focus;
mod interpolate;
mod local;
mod migrate;
mod polynomials;
mod sample;
mod simplest;
mod support;
mod system;
mod task;
mod units;
mod unknowns;

pub use best::best;
pub use candidates::rules;
pub use cases::certificate;
pub use failure::{Failure, Shortfall};
pub use migrate::FirstFormat;
pub use simplest::fraction_for;
pub use task::Watcher;
pub use unknowns::{Wanted, formulas};

#[cfg(test)]
mod tests;
