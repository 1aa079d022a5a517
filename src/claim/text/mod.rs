//! Claims written as text: from the syntax tree to a typed graph, and the graph's value on a case.
//!
//! The graph is evaluated by the calls that a claim in Rust makes, so there is no second evaluator.
//! docs/language.md is the reference.

mod advice;
mod binders;
mod builder;
mod calls;
mod combination;
mod comparisons;
mod compile;
mod cost;
mod details;
mod exact;
pub(crate) mod graph;
mod implied;
mod instances;
mod interpret;
mod iterate;
mod lexicon;
mod linear;
mod node;
mod phrase;
mod phrasing;
mod plan;
mod relation;
mod repeat;
mod sides;
mod statements;
mod typeset;
mod typing;
mod unknown;
mod value;
mod words;
mod written;

pub(crate) use compile::compile;
pub(crate) use details::{Details, Iterates, Shown};
pub(crate) use exact::exactly;
pub(crate) use phrase::{Phrase, Piece};
pub(crate) use value::enclosed;
pub(crate) use written::Written;

#[cfg(test)]
mod oracle;
#[cfg(test)]
mod tests;
