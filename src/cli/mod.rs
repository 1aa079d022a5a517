//! The program `minimax-check`, for those who install it or call it from another language.
//! docs/command-line.md has its commands. It uses the rest of this crate's public API alone.

mod args;
mod claims;
mod dispatch;
mod eval;
mod hypotheses;
mod output;
mod prove;
mod rates;
mod replay;
mod report;
mod sample_size;
mod session;
mod shell;
mod steps;
mod table;
mod tighten;
mod verify;

pub use dispatch::Answer;
pub use session::Session;
pub use shell::main;
