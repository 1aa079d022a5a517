//! The inner solvers. They are not trusted: all that they give is a candidate, which `certify` then
//! judges.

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
