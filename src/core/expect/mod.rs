//! Expectations over datasets, and over an algorithm's draws: exact within a budget of work, and
//! sampled past it.

mod algorithm;
pub mod counts;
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
pub use counts::multisets;
pub use draws::{Datasets, Run, SKETCH_WORDS, most_words, over_draws};
pub use law::Law;
pub use neighbours::{can_visit_neighbours, neighbouring_pairs, worst};
pub use outcomes::{Outcomes, over_datasets};
pub use outputs::Outputs;
pub use runs::Runs;
pub use words::{Letter, Pool, Words};
