//! Worst cases from a semidefinite program. It is the dual of the prover's: where no weights exist, its solution
//! is a table of points, values and gradients that violates the claim.
//!
//! The objective is f = p(x) + b⟨x, y⟩ − q(y). For p and q, a table is all that there is to know, by the theorem of
//! Taylor, Hendrickx and Glineur (2017) on smooth convex interpolation. Nothing here is trusted: the result is a case,
//! whose tables are checked exactly, and on which the claim is evaluated as on any other.

mod form;
mod lift;
mod parameters;
mod program;
mod quest;
mod realize;
mod scene;
mod task;

pub(crate) use quest::Quest;
