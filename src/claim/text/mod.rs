//! Claims written as text: from the syntax tree to a typed graph, and the graph's value on a case.
//!
//! The graph is evaluated by the calls that a claim in Rust makes, so there is no second evaluator.
//! docs/language.md is the reference.

mod advice;
mod combination;
mod exact;
pub(crate) mod graph;
mod interpret;
mod linear;
mod statements;
mod typeset;
mod typing;
mod value;
mod words;
mod written;

pub(crate) use written::{Written, compile};

#[cfg(test)]
mod oracle;
#[cfg(test)]
mod tests;
