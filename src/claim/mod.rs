//! What a claim asks for, its relation, and the verdict on one case.

mod class;
mod definition;
mod evaluate;
mod given;
mod lists;
mod parameters;
mod relation;
mod signature;
mod text;

pub use definition::Claim;
pub(crate) use evaluate::{Evaluation, Options};
pub use given::Given;
pub(crate) use relation::Link;
pub use relation::{Relation, Verdict};
pub(crate) use signature::{Kind, Signature};
pub(crate) use text::{Details, Iterates, Phrase, Piece, Shown, Written, enclosed, exactly, graph};

#[cfg(test)]
mod tests;
