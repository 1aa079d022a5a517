//! Expectations over datasets, and over an algorithm's draws: exact within a budget of work, and
//! sampled past it.

mod algorithm;
mod counts;
mod coupling;
mod draws;
mod law;
mod neighbours;
mod outcomes;
mod outputs;
mod runs;
mod sketch;
mod words;

pub use algorithm::{Algorithm, Sgda};
pub(crate) use counts::multisets;
pub(crate) use draws::{Datasets, Run, SKETCH_WORDS, most_words, over_draws};
pub use law::Law;
pub(crate) use neighbours::{can_visit_neighbours, neighbouring_pairs, worst};
pub(crate) use outcomes::{Outcomes, over_datasets};
pub use runs::Runs;
pub(crate) use words::{Letter, Pool, Words};

#[cfg(test)]
mod tests;
