//! The language of claims and models: from text to a typed graph, and back to the notation of the paper.
//! docs/language.md is the reference.

// The paper's letters: L, G, S, D_Y.
#![allow(non_snake_case)]

pub mod syntax;
pub mod text;
