//! The minimax primitives: sets, objectives, and enclosures of Φ, y*, the prox and expectations.
//!
//! It has no solver and no search. Whatever a [`minimax::Candidates`] proposes is judged by a
//! certificate. docs/trust.md gives the arguments.

// The paper's letters: L, G, S, D_Y.
#![allow(non_snake_case)]

pub mod branch;
pub mod certify;
pub mod dense;
pub mod elimination;
pub mod enclosure;
pub mod error;
pub mod expect;
pub mod limits;
pub mod minimax;
pub mod objective;
pub mod precise;
pub mod relation;
pub mod set;
