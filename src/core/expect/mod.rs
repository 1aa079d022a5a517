//! Expectations over datasets, and over an algorithm's draws: exact within a budget of work, and
//! sampled past it.
//!
//! The distribution has finite support, and F_S depends on a dataset only through its counts. An expectation is a sum
//! over count vectors, with probabilities in interval arithmetic. An algorithm's output depends only on the T atoms
//! that it draws, so its expectations add a sum over words of T atoms.
//!
//! The range of a quantity is found by evaluating it once on enclosures that hold for every dataset: y* anywhere in Y,
//! a gradient of norm up to G, and so on. A sampled lower end needs only the low end of that range: the quantity is cut
//! off at a level that other draws chose, which can only lower its mean.
//!
//! The words of a run are treated alike, for a claim in text and for `Runs`. Where there are too many, the likeliest
//! are summed and the rest bounded, if those carry little: with n ≫ T, nearly every word draws the sample that differs
//! twice at most. `worst` visits up to 5000 pairs of datasets. Past that its lower end is from those whose shared
//! samples are all alike, and its upper end is the range. A mean over neighbours visits all those of each dataset, up
//! to 20 million pairs in all. Past that, and on a model's table, it draws one neighbour for each dataset, and is
//! sampled.
//!
//! A stability constant δ is a supremum over neighbouring datasets. It is exact while all can be summed. Beyond that,
//! each pair of datasets gets 1024 coupled runs and a confidence bound. For a long run there is an exact lower end too:
//! with all shared samples alike, the words that draw the differing sample once or twice are summed, and the others,
//! which add nothing negative, are left out. If there are too many pairs for that, the upper end is the range, since a
//! maximum over some pairs is no upper bound. T/n times the range would be one, but that is the argument of (114), and
//! no claim is enclosed by means of itself.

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
pub use draws::{Datasets, SKETCH_WORDS, most_words, over_draws};
pub use law::Law;
pub use neighbours::{can_visit_neighbours, neighbouring_pairs, worst};
pub use outcomes::{Outcomes, over_datasets};
pub use outputs::Outputs;
pub use runs::Runs;
pub use words::{Letter, Pool, Words};
