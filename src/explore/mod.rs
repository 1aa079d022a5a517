//! Finding cases: the generator, the search and the shrinker. None of it is trusted, and none of it
//! knows any one claim.

mod climber;
mod draft;
mod family;
mod fractions;
mod inputs;
mod moves;
mod numbers;
mod parts;
mod problems;
mod random;
mod search;
mod shrink;
mod shrinker;
mod simplify;
mod slots;
mod space;
mod structure;
mod trial;
mod tuning;

pub(crate) use search::{round, search};
pub(crate) use shrink::shrink;
pub(crate) use space::Source;
pub(crate) use trial::{Found, Stream, Trial, Watcher};
pub(crate) use tuning::budgets::TIGHTEN_FACTOR;

#[cfg(test)]
pub(crate) mod tests;
