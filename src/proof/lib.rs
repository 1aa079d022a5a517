//! What a proof is, and its exact check. docs/proofs.md is its manual.
//!
//! A claim is lifted to a form: a linear function of values of the objective and of inner products.
//! A proof writes that form as a sum of valid inequalities and of squares, with nonnegative
//! weights.

// The paper's letters: L, G, S, D_Y.
#![allow(non_snake_case)]

pub mod algebra;
mod certificate;
mod check;
mod names;
mod read;
mod rules;
mod sharper;
mod spell;
mod squares;
pub mod steps;
mod translate;

pub use certificate::{Argument, Certificate, Division, Link, Reading, Square};
pub use check::{Checked, Part, check, lifted};
pub use names::Names;
pub use read::{Reader, number};
pub use rules::expression::{Direction, Expression, Quantity, Terms};
pub use rules::form::{Form, Key, Scalar, Site, Space, Sum, Symbol, Vector};
pub use rules::layout::{L, MU, THETAS};
pub use rules::rule::{Fact, Ground, Law, Point, Rule, Setting};
pub use rules::scene::{Objective, Origin, Role, Scene, Unknown};
pub use spell::Identity;
pub use squares::{Summand, squares};
pub use translate::obligation::{Obligation, Situation};
pub use translate::parameters::{has_roots, may_be_wider, parameter, region, stand_ins, value_of};
pub use translate::stop::Stop;
