//! The inner solvers. They are not trusted: all that they give is a candidate, which `certify` then
//! judges.

mod assembled;
mod convex;
mod curvature;
mod equilibrium;
mod face;
mod first_order;
mod linear;
mod maximize;
mod newton;
mod optimality;
mod polytope;
mod prepared;
mod saddle;
mod settings;
mod slice;
mod solver;
mod sphere;

pub(crate) use assembled::{Assembled, Pair};
pub(crate) use curvature::is_nonconvex;
pub(crate) use equilibrium::equilibrium;
pub(crate) use linear::add_product;
pub(crate) use maximize::{maximize, minimize};
pub(crate) use saddle::saddle;
pub use settings::Method;
pub(crate) use settings::Settings;
pub use solver::{Solution, Solver};

#[cfg(test)]
mod tests;
