//! Finding cases: the generator, the search and the shrinker. None of it is trusted, and none of it
//! knows any one claim.

mod aim;
mod class;
mod climber;
mod coordinates;
mod draft;
mod family;
mod fit;
mod fractions;
mod inputs;
mod long_runs;
mod moves;
mod niche;
mod numbers;
mod parts;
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
mod space;
mod splines;
mod starts;
mod structure;
mod trial;
mod tuning;
mod vacuity;

pub(crate) use reach::{Covered, Reach};
pub(crate) use record::Record;
pub(crate) use rows::{Points, likeliest_rows};
pub(crate) use search::{Until, round, search};
pub(crate) use shrink::shrink;
pub(crate) use sizes::Sizes;
pub(crate) use smaller::search_smaller;
pub(crate) use space::{Limits, Source};
pub(crate) use trial::{Found, Stream, Trial, Watcher};
pub(crate) use tuning::budgets::{PROVED_DIVISOR, TIGHTEN_FACTOR};
pub(crate) use vacuity::Conflict;

#[cfg(test)]
pub(crate) mod tests;
