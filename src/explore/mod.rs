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
mod record;
mod round;
mod search;
mod shrink;
mod shrinker;
mod simplify;
mod sizes;
mod slots;
mod space;
mod splines;
mod starts;
mod structure;
mod trial;
mod tuning;

pub(crate) use record::Reach;
pub(crate) use search::{Until, round, search};
pub(crate) use shrink::shrink;
pub(crate) use sizes::Sizes;
pub(crate) use space::{Limits, Source};
pub(crate) use trial::{Found, Stream, Trial, Watcher};
pub(crate) use tuning::budgets::{PROVED_DIVISOR, TIGHTEN_FACTOR};

#[cfg(test)]
pub(crate) mod tests;
