//! Finding cases: the generator, the search and the shrinker. None of it is trusted, and none of it
//! knows any one claim.
//!
//! - **Rounds.** The budget is spent in rounds of up to 4000 evaluations, for each link. A round draws small cases
//!   on one theme (few terms, all terms, a spline, a plane, one kind of noise, many atoms), near or far in κ and n.
//!   It climbs from up to 16, and halves their number as the climbs get longer.
//! - **Moves.** A move scales numbers, repeats recent progress, changes the structure, or carries a case on to a
//!   larger n or κ with each field at some power of the factor. A long climb also runs CMA-ES, which follows
//!   ridges.
//! - **Niches.** Easy cases reach a ratio of 1 and stop there. So a climber stays among cases of its own dimension,
//!   active face, parts, atoms or regime while it has rivals, and every third round goes on from an archive of the
//!   best of each. Once a case is near 1, most fresh rounds do without the parts that it has.
//! - **The score** is the certified lhs.lo/rhs.hi, so rounding noise over a right side near 0 gains nothing. Where
//!   rhs is not certainly positive it is lhs − rhs, or the mirrored ratio if both sides are negative. For a claim
//!   written as text, some rounds measure lhs − rhs against one term of the sides, since a large term on both sides
//!   hides the ratio.
//! - **Hypotheses.** A case that misses one scores by how many it passed and how near it came. A bound above a
//!   trivial one is climbed in the same way, until it is below.
//! - **Sketches.** A large expectation is estimated from a few fixed datasets while climbing. That is no enclosure,
//!   so a case is evaluated in full before it is reported.
//! - **Sizes.** Where the ratio seems to rise with a size, the best case is cut down to a quarter of the limit and
//!   climbed. If it still does, the case is carried past the limit, beside fresh starts such as one linear atom on
//!   each axis.
//! - **Long runs** of an algorithm are searched at T/16, and the best are carried on to T/4 and T. The enclosures
//!   of an `iterate` are cut back to 1e-6 of their size while climbing, so that the search follows the run in
//!   floats. That is a sketch too.
//! - **Further kinds** are searched only for a claim that is neither proved nor refuted by then. They are flat
//!   sets; curved regions that meet only outside a set, and quadratics, both with sharp constants; games and long
//!   runs at the ends of their ranges; and, under a mean of a supremum, one atom on each of up to 63 axes.
//! - **Tables** come last, for a text that does not tell atoms apart. The claim is read over the inner products of
//!   up to 16 unknown vectors, for f = p(x) + b⟨x, y⟩ − q(y), with one point at most on a face of its set. For
//!   fixed parameters, a few semidefinite programs give the worst tables of p and q, and a pattern search moves the
//!   parameters. A violation is then moved to where it has most room, pressed into few dimensions, and rounded. It
//!   needs no other shrinking.
//!
//! Certificates take an eighth of its time, so the search does not screen in plain floats.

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
