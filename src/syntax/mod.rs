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

pub(crate) use diagnostic::{Document, Fault, Parsed, Span, fault, missing_operator};
pub(crate) use lines::{Block, Reading, blocks};
pub(crate) use model::{ModelStatement, ModelText};
pub(crate) use names::{Lexicon, given_names};
pub(crate) use number::{decimal, literal};
pub(crate) use print::{juxtaposed, lettered, lowered, raised};
pub(crate) use statement::{formula, lines, statements, title};
pub(crate) use token::{Token, span_of, spelling};
pub(crate) use tree::{
    Comparison, Comparisons, Definition, Domain, Expr, Form, Iteration, LIST, Name, Operator, Over,
    Premise, RANGE, Statement,
};
