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
pub use draws::Datasets;
pub use draws::Run;
pub use draws::SKETCH_WORDS;
pub use draws::most_words;
pub use draws::over_draws;
pub use law::Law;
pub use neighbours::can_visit_neighbours;
pub use neighbours::neighbouring_pairs;
pub use neighbours::worst;
pub use outcomes::Outcomes;
pub use outcomes::over_datasets;
pub use runs::Runs;
pub use words::Letter;
pub use words::Pool;
pub use words::Words;
