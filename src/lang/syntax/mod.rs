//! From text to a syntax tree, and the messages about text that is wrong. It learns which names
//! exist from a `Lexicon`, and does not know what they mean.

mod clauses;
mod cursor;
mod diagnostic;
mod domain;
mod expression;
mod lines;
mod model;
mod names;
mod number;
mod parser;
mod primary;
mod print;
mod statement;
mod token;
mod tree;

pub use diagnostic::Fault;
pub use diagnostic::Parsed;
pub use diagnostic::Span;
pub use diagnostic::fault;
pub(crate) use diagnostic::{Document, missing_operator};
pub(crate) use lines::{Block, Reading, blocks};
pub use model::ModelStatement;
pub use model::ModelText;
pub(crate) use names::{Lexicon, given_names};
pub use number::decimal;
pub use number::literal;
pub use print::juxtaposed;
pub use print::lettered;
pub use print::lowered;
pub use print::raised;
pub use statement::formula;
pub(crate) use statement::{lines, statements, title};
pub(crate) use token::{Token, span_of, spelling};
pub use tree::Comparison;
pub use tree::Expr;
pub use tree::Form;
pub use tree::LIST;
pub use tree::Name;
pub use tree::Operator;
pub use tree::RANGE;
pub(crate) use tree::{Comparisons, Definition, Domain, Iteration, Over, Premise, Statement};
