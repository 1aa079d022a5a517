//! How one step of a proof came out.

use super::example::Example;
use super::outcome::Outcome;

/// A `have` of a proof in steps. It is a claim too, whose id is that of
/// its claim, a dot and its name. `Display` prints its line.
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct Step {
    /// Its name.
    pub name: String,
    /// Proved, or else refuted, held or undecided by its tests.
    pub outcome: Outcome,
    /// Its relation, in the notation of the paper.
    pub relation: String,
    /// What it follows by: the claims, the rules and the steps that were used, or those that it names.
    pub by: String,
    /// Why it is not proved, marked in its line.
    pub reason: Option<String>,
    /// The random cases on which it was tested.
    pub cases: usize,
    /// The shrunk counterexample, if it is refuted.
    pub counterexample: Option<Example>,
}

impl std::fmt::Display for Step {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let comma = if self.by.is_empty() { "" } else { ", by " };
        write!(f, "{}: {}{comma}{}", self.name, self.relation, self.by)
    }
}
