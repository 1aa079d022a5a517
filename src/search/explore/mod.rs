//! Finding cases: the generator, the search and the shrinker. None of it is trusted, and none of it
//! knows any one claim.

mod aim;
mod class;
mod classes;
mod climber;
mod coordinates;
mod draft;
mod edges;
mod family;
mod fit;
mod fractions;
mod further;
mod inputs;
mod larger;
mod long_runs;
mod moves;
mod niche;
mod numbers;
mod parts;
mod plainer;
mod polish;
mod problems;
mod random;
mod reach;
mod record;
mod round;
mod rows;
mod search;
mod shrink;
mod shrinker;
mod simplify;
mod sizes;
mod slots;
mod smaller;
mod solutions;
mod space;
mod splines;
mod starts;
mod structure;
mod symmetric;
mod trial;
mod tuning;
mod vacuity;

pub use further::{search_further, search_tables};
pub use larger::search_larger;
pub use reach::{Covered, Reach};
pub use record::Record;
pub use rows::{Points, likeliest_rows};
pub use search::{Until, climb, round, search};
pub use shrink::shrink;
pub use sizes::Sizes;
pub use smaller::search_smaller;
pub use space::{Limits, Source};
pub use trial::{Found, Stream, Trial, Watcher};
pub use tuning::budgets::{PROVED_DIVISOR, STEP_DIVISOR, TIGHTEN_FACTOR};
pub use vacuity::Conflict;

#[cfg(test)]
mod tests;
