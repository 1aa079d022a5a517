//! From the syntax tree of a claim to its typed graph, and to the notation of the paper.

mod advice;
mod binders;
mod builder;
mod calls;
mod comparisons;
mod compile;
mod exact;
mod formula;
pub mod graph;
mod implied;
mod instances;
mod iterate;
mod lexicon;
mod linear;
mod node;
mod phrase;
mod phrasing;
mod plan;
mod statements;
mod typeset;
mod typing;
mod unknown;
mod words;
mod written;

pub use builder::Count;
pub use compile::compile;
pub use exact::exactly;
pub use instances::Stage;
pub use phrase::{Binding, Phrase, Piece};
pub use typeset::Line;
pub use written::Written;
