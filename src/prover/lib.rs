//! The searches for a proof: for the weights of a certificate, and for the rules that give a step. None of it is trusted.

// The paper's letters: L, G, S, D_Y.
#![allow(non_snake_case)]

pub mod prove;
pub mod sdp;
pub mod steps;
