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
mod proof;
mod statement;
mod token;
mod tree;

pub(crate) use diagnostic::{Document, missing_operator};
pub use diagnostic::{Fault, Parsed, Span, fault};
pub(crate) use lines::{Block, Reading, blocks};
pub use model::{ModelStatement, ModelText};
pub(crate) use names::{Lexicon, given_names};
pub use number::{decimal, literal};
pub(crate) use print::SUBSCRIPTS;
pub use print::{as_shown, juxtaposed, lettered, lowered, raised};
pub(crate) use proof::proof_lines;
pub use statement::formula;
pub(crate) use statement::{lines, statements, title};
pub use token::MINUS;
pub(crate) use token::{SUPERSCRIPTS, Token, span_of, spelling};
pub use tree::{Comparison, Expr, Find, Form, LIST, Name, Operator, RANGE};
pub(crate) use tree::{Comparisons, Definition, Domain, Iteration, Over, Premise};
pub(crate) use tree::{ProofLine, Statement};
