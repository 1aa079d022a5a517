//! One claim on one case: the case and its file, models and their data, and the verdict.

// The paper's letters: L, G, S, D_Y.
#![allow(non_snake_case)]

pub mod case;
pub mod claim;
mod given;
pub mod interpret;
pub mod model;
pub mod parallel;
