//! The searches: for cases and counterexamples, and for the weights of a proof. None of it is trusted.

// The paper's letters: L, G, S, D_Y.
#![allow(non_snake_case)]

pub mod explore;
pub mod prove;
mod sdp;
pub mod steps;
mod worst;
