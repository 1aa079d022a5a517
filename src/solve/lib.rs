//! The inner solvers. They are not trusted: all that they give is a candidate, which `certify` then
//! judges.
//!
//! The default is projected Newton. Its subproblem is solved by the method of Moré and Sorensen on a ball, and by block
//! pivoting with an active-set fallback on a box or simplex. From dimension 20 it first tries Barzilai–Borwein steps. A
//! prox is Newton's method on the dual, with Newton's method inside, no finer than the accuracy needs.

// The paper's letters: L, G, S, D_Y.
#![allow(non_snake_case)]

mod candidates;
mod convex;
mod curvature;
mod face;
mod first_order;
mod inequality;
mod linear;
mod logits;
mod maximize;
mod newton;
mod optimality;
mod polytope;
mod prepared;
mod refine;
mod saddle;
mod settings;
mod slice;
mod solver;
mod sphere;
mod weights;

pub use curvature::is_nonconvex;
pub use linear::add_product;
pub use settings::{Method, Settings};
pub use solver::{Solution, Solver};
