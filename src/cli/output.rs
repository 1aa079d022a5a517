//! What a command gives back.

use minimax_check::{Claim, Example, Model, Outcome, Rate};

pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

/// How a command came out. The later outweighs the earlier.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    #[default]
    Expected,
    Undecided,
    Unexpected,
}

impl From<Outcome> for Status {
    fn from(outcome: Outcome) -> Self {
        match outcome {
            Outcome::Undecided => Self::Undecided,
            _ if outcome.is_unexpected() => Self::Unexpected,
            _ => Self::Expected,
        }
    }
}

/// What a command has to say.
#[derive(Default)]
pub struct Output {
    pub text: String,
    pub json: serde_json::Value,
    pub status: Status,
    /// What went wrong after the results were in. They are printed all the same.
    pub errors: Vec<String>,
    /// For standard error.
    pub warnings: Vec<String>,
    /// Those of the results, each with its case.
    pub claims: Vec<(Claim, Option<Example>)>,
    /// Those that were measured.
    pub rates: Vec<Rate>,
    /// That of a saved case.
    pub model: Option<Model>,
}

impl Output {
    pub fn new(text: String, json: serde_json::Value) -> Self {
        Self {
            text,
            json,
            ..Self::default()
        }
    }
}
