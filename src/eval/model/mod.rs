//! An objective that is written as text: its tape of operations, its derivatives, and its certified
//! constants. docs/trust.md has the arguments.

mod blocks;
mod builder;
mod columns;
mod compile;
mod compiled;
mod composed;
mod constants;
mod deviation;
mod expansion;
mod expression;
mod features;
mod groups;
mod identities;
mod jet;
mod machine;
mod refusal;
mod second;
mod sweep;
mod tape;
mod weights;

pub(crate) use columns::Header;
pub use compile::Declarable;
pub(crate) use compile::Program;
pub(crate) use compiled::{Compiled, row_atom};
pub use compiled::{model_of, row_number};
