//! From text to a syntax tree, and the messages about text that is wrong. It knows no name of the
//! language.

mod cursor;
mod diagnostic;
mod expression;
mod lines;
mod number;
mod print;
mod statement;
mod token;
mod tree;

pub(crate) use diagnostic::{Document, Fault, Parsed, Span, fault, missing_operator};
pub(crate) use lines::{Block, Reading, blocks};
pub(crate) use number::{decimal, literal};
pub(crate) use print::{juxtaposed, lettered, lowered, raised};
pub(crate) use statement::{formula, statement, title};
pub(crate) use token::{is_declaration, span_of};
pub(crate) use tree::{Comparison, Comparisons, Domain, Expr, Form, Name, Operator, Statement};
