//! Property-based checks of the inequalities in *Generalization Bounds of
//! Nonconvex-(Strongly)-Concave Stochastic Minimax Optimization*, and of one's own.
//!
//! Every quantity is an [`Interval`] or a [`Vector`] that encloses its true value, so no tolerance
//! decides a [`Verdict`]. A [`Claim`] asks what it is [`Given`] for inputs and states a
//! [`Relation`]. A [`Check`] runs it on generated problems, searches for its worst case, and
//! shrinks a violation to an [`Example`] in short fractions.
//!
//! ```
//! use minimax_check::{Check, Claim};
//!
//! let claim = Claim::new("prox-is-nonexpansive", |given| {
//!     let (F, x, x2, lambda) = (given.population(), given.x("x"), given.x("x2"), given.lambda());
//!     F.prox(lambda, &x).dist(&F.prox(lambda, &x2)).at_most(x.dist(&x2))
//! });
//! let counterexample = Check::new(&claim).verify()?.counterexample.expect("it is false for a nonconvex Φ");
//! assert_eq!(counterexample.case.problem().x_set().dim(), 1);
//! # Ok::<(), minimax_check::Error>(())
//! ```
//!
//! | to | start at |
//! |---|---|
//! | run the paper's claims | [`paper`] |
//! | prove a claim | [`Check::prove`], [`Proof`] |
//! | test anything on generated problems | [`generate`] |
//! | write a claim | [`Claim`], [`Given`], [`View`] |
//! | take expectations, or measure stability | [`Law`], [`Runs`], [`Algorithm`] |
//! | bring a problem or an objective | [`Problem`], [`Objective`], [`Case`] |
//! | bring a loss and its data | [`Model`], [`Table`] |
//! | compare solvers | [`Solver`] |

// The paper's letters: L, G, S, D_Y.
#![allow(non_snake_case)]
#![warn(missing_docs)]

// `cli` names the rest as any other crate would.
#[cfg(feature = "cli")]
extern crate self as minimax_check;

mod claim;
#[cfg(feature = "cli")]
pub mod cli;
pub mod generate;
mod library;
pub mod paper;
mod render;
mod run;

pub use claim::Claim;
pub use minimax_check_core::enclosure::{Interval, Vector};
pub use minimax_check_core::error::Error;
pub use minimax_check_core::expect::{Algorithm, Law, Runs, Sgda};
pub use minimax_check_core::minimax::View;
pub use minimax_check_core::objective::{Atom, Constants, Objective, Problem, Scalar, Shape};
pub use minimax_check_core::relation::{Relation, Verdict};
pub use minimax_check_core::set::Set;
pub use minimax_check_eval::case::{Case, RowsRead, Table};
pub use minimax_check_eval::claim::Given;
pub use minimax_check_solve::{Method, Solution, Solver};
pub use paper::rates::Rate;
#[cfg(feature = "report")]
pub use paper::report::write_report;
pub use run::{
    Check, Example, Model, Outcome, Proof, Proved, Shortfall, Step, Summary, Threshold, Tightest,
    Weakened,
};

/// Runs the Rust blocks of the docs.
#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct Docs;
