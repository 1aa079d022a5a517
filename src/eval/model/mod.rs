//! An objective that is written as text: its tape of operations, its derivatives, and its certified
//! constants.
//!
//! On one row, f is a function φ of a few *features* tⱼ: affine forms such as ⟨x, a⟩, and inner products of two affine
//! vectors, such as ‖y‖² or ⟨x, a + y⟩. The range of each, and the length of its gradient, come from the support
//! functions and norms of the sets, so nothing is lost to the dimension. Then
//!
//! ```text
//! ∇f = Σ φⱼ∇tⱼ,     ∇²f = Σ φⱼₖ∇tⱼ∇tₖᵀ + Σ φⱼ∇²tⱼ,
//! ```
//!
//! where interval arithmetic encloses the derivatives of φ on a box of the features. That also shows each term to be
//! defined and twice differentiable there.
//!
//! Every term of ∇²f is c·abᵀ, and adds at most |c|‖a‖‖b‖ on the coordinates of a and b, where a square keeps its sign.
//! Up to 64 dimensions, the terms with fixed a and b are also written out, and bounded as a spectral norm.
//!
//! Where a function is taken of a term that is curved in the features, as in a GAN, the eigenvalues of the xx and yy
//! blocks are also carried through f, by ∇²g(t) = g′∇²t + g″∇t∇tᵀ and the product rule. On a whole space a range may
//! have no end. With more than 512 weights, a row's terms are bounded for `y[row]` from 0 to 1, and the other terms
//! once.
//!
//! From 4096 rows on, rows that are alike are first bounded together, with intervals for cells, and with the range and
//! the lengths of each affine feature taken row by row. A group whose bound is above that of the highest rows is taken
//! apart.
//!
//! The box with the highest bound, over all rows, is halved until that bound is within 1% of its value at the middle of
//! some box, or a budget is spent. The features are treated as independent, which can only raise a bound.
//!
//! A gradient is one pass backward over the formula, in floats that carry a bound on their error.
//!
//! For σ, the terms of f that are the same in all rows are dropped, and the rest is expanded about the centre of X × Y.

mod blocks;
mod builder;
mod columns;
mod compile;
mod compiled;
mod composed;
mod constants;
mod deviation;
mod expansion;
mod expression;
mod features;
mod groups;
mod identities;
mod jet;
mod machine;
mod refusal;
mod second;
mod sweep;
mod tape;
mod weights;

pub(crate) use columns::Header;
pub use compile::Declarable;
pub(crate) use compile::Program;
pub(crate) use compiled::{Compiled, row_atom};
pub use compiled::{breach, model_of, row_number};
