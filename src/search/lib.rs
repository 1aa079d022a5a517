//! The searches for cases and counterexamples. None of it is trusted.

// The paper's letters: L, G, S, D_Y.
#![allow(non_snake_case)]

pub mod explore;
mod worst;
