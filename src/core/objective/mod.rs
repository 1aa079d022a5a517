//! Problems as plain data, the constants that follow from the data, and their evaluation.
//!
//! All else knows an objective through `Formula` alone.
//!
//! Couplings are linear in y, so f is μ-strongly concave if the penalties are concave. Where one is not so by itself,
//! their sum is checked along Y, as convexity is. The constants are rounded up.
//!
//! - **L** bounds the three Hessian blocks of each atom: the norm of the quadratic part, plus a bound for each other
//!   term over the range that its argument takes on X × Y. That range comes from the support functions of the sets.
//!   Signs count too: a block lies between the sums with every curvature at its least and at its greatest, so one of
//!   those has the largest norm. With one curved term, that is exact.
//! - **G** joins bounds on ‖∇ₓf‖ and ‖∇ᵧf‖ by Pythagoras. In one dimension each comes from the range of the derivative.
//!   For a quadratic on two segments it is the largest norm at a corner, which is exact.
//! - **ℓ** is found like L, from the whole Hessian. A coupling adds k(uvᵀ + vuᵀ) with its slope k in an interval, and a
//!   norm is convex in k, so both ends are tried. Where nothing better is known, ℓ = 2L.
//! - **σ²** is Σ pᵢpⱼ‖∇fᵢ − ∇fⱼ‖² over pairs of atoms, each bounded as G is, on the difference of the two. Past 16
//!   atoms it is the mean square distance from the first. It is never above G².
//! - **Convexity** is checked for each case. The xx block is at least the one with each curvature at its least. That is
//!   semidefinite if a Cholesky factorisation runs to its end after a shift that covers its rounding. A singular one is
//!   decided by elimination in exact fractions, up to 24 dimensions. A coordinate that a box holds still is left out.
//! - **With `sharp`,** a gradient is also bounded entry by entry. Up to dim X + dim Y = 6, L, ℓ, G, σ and concavity are
//!   taken on boxes that cover X × Y, of which the worst is halved up to 48 times. For quadratics, G and σ are taken at
//!   the corners.
//! - **A spectral norm** is exact for a matrix with one entry in each row and column. Any other is guessed, and
//!   confirmed by a Cholesky factorisation whose rounding is added.

mod analysis;
mod atom;
mod bounds;
mod cover;
mod data;
mod definite;
mod derived;
mod difference;
mod dual;
mod eigenvalue;
pub(crate) mod entropy;
mod family;
mod field;
mod formula;
mod function;
mod hessian;
mod hull;
mod jacobian;
mod kind;
mod matrix;
mod mixture;
mod monotone;
mod operator;
mod own;
mod problem;
mod profile;
mod quadratic;
mod scalar;
mod shape;
mod sparse;
mod spectral;
mod spline;
mod table;
mod tabulated;
mod term;
mod valley;

pub use atom::Atom;
pub use data::Data;
pub use definite::is_semidefinite;
pub use entropy::LEAST_WEIGHT;
pub(crate) use field::{Field, inner};
pub use formula::{Atoms, Bounds, Definition, Formula, Frame, Remainder, Ridges, Weighted};
pub use function::Function;
pub use kind::{ObjectiveKind, Typed};
pub use matrix::Matrix;
pub use mixture::Mixture;
pub use own::Objective;
pub(crate) use problem::Extent;
pub use problem::{Constants, Problem};
pub use profile::Profile;
pub use quadratic::Quadratic;
pub use scalar::Scalar;
pub use shape::Shape;
pub use spectral::interval_norm;
pub use spline::{Piece, Spline};
pub use table::{Row, Table};
pub use tabulated::{Tabulated, joint_smoothness};
pub use term::Term;
pub(crate) use valley::Valley;

#[cfg(test)]
mod tests;
