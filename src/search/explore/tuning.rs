//! The numbers that tune the generator, the search and the shrinker. None of them can change the
//! verdict on a case.
//!
//! A pair (a, b) of decades stands for 10^u with u uniform from a to b, and a lone f64 is a chance
//! unless it says otherwise. The weights of the moves stand in their tables, in numbers.rs and
//! structure.rs.

pub(super) type Decades = (f64, f64);

/// How large generated cases get.
pub(super) mod sizes {
    /// The defaults of `--max-dim`, `--max-n` and `--max-steps`.
    pub const DIMENSION: usize = 8;
    pub const SAMPLES: usize = 100_000;
    pub const STEPS: usize = 512;
    /// The default for the law of an output, which past the table of words takes thousands of runs.
    pub const LAW_STEPS: usize = 64;
    /// A text whose runs have more steps than this is searched on long runs too.
    pub const SHORT_RUN: usize = 16;
    /// Of X and of Y, under a supremum.
    pub const SUPREMUM_DIMENSIONS: [usize; 2] = [2, 3];
    /// The atoms of a random case, and of one with an expectation or a supremum.
    pub const ATOMS: usize = 4;
    pub const COSTLY_ATOMS: usize = 3;
    /// The atoms of a search, unless there is a supremum or an algorithm.
    pub const SEARCH_ATOMS: usize = 16;
    /// Where the ratio still rises with one of the two.
    pub const FAR_DIMENSION: usize = 64;
    pub const FAR_ATOMS: usize = 64;
    /// Most random datasets are no larger.
    pub const USUAL_SAMPLES: usize = 256;
    /// The T of a random case, and the words of T atoms that an algorithm is run on there.
    pub const DRAWS: i32 = 5;
    pub const WORDS: f64 = 32.0;
    /// The outcomes of one expectation in a random case: of a supremum, of a prox, and of anything
    /// else.
    pub const OUTCOMES: [f64; 3] = [17.0, 100.0, 260.0];
    /// Those of the means over a claim's own draws: in a random case, and in a search.
    pub const OUTCOMES_OF_DRAWS: [f64; 2] = [260.0, 600.0];
    /// A given problem is tried at n = 2 if that has no more outcomes than this.
    pub const OUTCOMES_OF_PAIRS: f64 = 6000.0;
    /// In a search, with more than two generated atoms. A sketch of those is too noisy to climb on.
    pub const SEARCH_OUTCOMES: f64 = 144.0;
}

/// The random cases of a run, and the evaluations of its search.
pub(super) mod budgets {
    pub const POINTWISE_CASES: usize = 1024;
    pub const EXPECTATION_CASES: usize = 128;
    pub const SUPREMUM_CASES: usize = 32;
    pub const SEARCH: usize = 80_000;
    /// An evaluation counts once for each so many gradients' worth of work, and at least once.
    pub const WORK: f64 = 40.0;
    /// Deriving the constants counts once more for each so many entries of the atoms, and so many times for each
    /// quadratic atom, and each other, if they are sharp.
    pub const DERIVED_ENTRIES: usize = 5000;
    pub const SHARP_ATOM: [f64; 2] = [2.0, 12.0];
    /// A random case may spend the first over a uniform number on a higher precision, up to the second. So
    /// most get little, and a few enough for a long run on a large problem.
    pub const PRECISE_WORK: [f64; 2] = [1500.0, 1e6];
    /// A given problem has less search for each time that it holds this many numbers, down to a
    /// floor.
    pub const GIVEN_SIZE: usize = 1024;
    pub const GIVEN_DIVISOR: usize = 20;
    /// A model has fewer random cases for each so many operations over all its rows, but no fewer than
    /// this.
    pub const MODEL_OPERATIONS: usize = 100_000;
    pub const FEWEST_CASES: usize = 32;
    /// `tighten` has this many times the search of `verify`.
    pub const TIGHTEN_FACTOR: usize = 8;
    /// The search cannot refute a proved claim. It only checks the prover and measures the ratio,
    /// on this many times fewer evaluations.
    pub const PROVED_DIVISOR: usize = 4;
    /// A proved step of a proof has this many times fewer random cases than a claim, and no search.
    pub const STEP_DIVISOR: usize = 32;
}

/// Random problems. A rich one has most terms, and a sparse one has one or two.
pub(super) mod problems {
    use crate::explore::tuning::Decades;

    pub const ATOM_COUNTS: [usize; 10] = [1, 2, 2, 2, 2, 2, 3, 3, 3, 4];
    /// A problem with more terms never has sharp constants.
    pub const SHARP_TERMS: usize = 16;
    pub const THIRD_ATOM_AT_START: f64 = 0.15;
    pub const EQUAL_WEIGHTS: f64 = 0.6;
    pub const RICH: f64 = 0.62;
    /// A rich problem has 4 dimensions or more.
    pub const HIGH_DIMENSIONAL: f64 = 0.5;
    pub const SPARSE_DIMENSIONS: [usize; 4] = [1, 1, 2, 3];
    pub const PLANE_AT_START: f64 = 0.2;
    /// A rich problem has a dense and ill-conditioned yy block.
    pub const ROTATED: f64 = 0.58;
    pub const MERELY_CONCAVE: f64 = 0.42;
    pub const ROUND_MU: f64 = 0.4;
    pub const MU: Decades = (-6.0, 0.0);
    pub const MU_X: Decades = (-4.0, 0.0);
    /// Where it only has to make Φ grow.
    pub const MU_X_COERCIVE: Decades = (-1.5, 0.0);
    pub const MU_ROTATED: Decades = (-6.0, -2.2);
    pub const MU_AT_START: Decades = (-1.0, 0.3);
    pub const MU_FAR: Decades = (-3.0, -0.5);
    /// The least eigenvalue of a rotated block at μ = 0.
    pub const LEAST_EIGENVALUE: Decades = (-6.0, -1.0);
    /// Y is 1/μ times as wide, which keeps the maximiser inside it.
    pub const WIDE_Y: f64 = 0.3;
    pub const UNLIKE_SETS: f64 = 0.3;
    pub const SET_SIZE: Decades = (-0.5, 0.5);
    pub const UNLIKE_SET_SIZE: Decades = (-2.0, 2.0);
    /// Each of these pairs is for a problem that is not rich, and for one that is.
    pub const OFF_CENTER: [f64; 2] = [0.15, 0.5];
    pub const QUADRATIC_PART: [f64; 2] = [0.55, 0.85];
    pub const CURVED_PART: [f64; 2] = [0.06, 0.35];
    pub const UNIT_PART: f64 = 0.5;
    pub const PART_SIZE: Decades = (-1.0, 0.3);
    pub const SHARED_PART: f64 = 0.5;
    pub const OPPOSITE_ATOMS: f64 = 0.4;
    /// Of the linear terms of a start with every quadratic part.
    pub const STEEPNESS: Decades = (0.0, 2.0);
    pub const MOST_NONCONVEX: f64 = 0.5;
    pub const NONCONVEXITY: Decades = (0.0, 0.5);
    pub const OTHER_SCALE: f64 = 0.5;
    pub const OTHER_LENGTH: f64 = 0.25;
    pub const UNITS: Decades = (-6.0, 6.0);
}

/// Problems of the classes beside that of Assumption 2.1.
pub(super) mod classes {
    use crate::explore::tuning::Decades;

    /// A problem, or a part of it, stays in the smaller class.
    pub const STAYS: f64 = 0.15;
    /// A bilinear problem gets a coupling if it has none, and a wall of a valley moves with x.
    pub const COUPLED: f64 = 0.8;
    /// The size of a new part, against L or against its set.
    pub const BEND: Decades = (-1.5, 0.2);
    /// The penalties that are there get their signs anew.
    pub const TURNED: f64 = 0.5;
    /// A coordinate of y has no wall.
    pub const UNUSED_AXIS: f64 = 0.2;
    pub const BALANCED: f64 = 0.5;
    /// An operator gets a term that is not linear.
    pub const CURVED: f64 = 0.5;
    pub const OPERATOR_TERMS: usize = 4;
    /// Against the largest entry of a cocoercive matrix.
    pub const LEAST_DAMPING: f64 = 0.125;
    /// A coordinate is added on which nothing depends.
    pub const IDLE: f64 = 0.4;
    /// The linear terms are taken away, or are chosen to put a zero of V at a random point.
    pub const UNMOVED: f64 = 0.2;
    pub const PLANTED: f64 = 0.4;
    /// The terms of a field are scaled by these in turn, until its zero is a weak Minty solution.
    pub const SOFTENING: [f64; 4] = [0.25, 0.25, 0.0625, 0.0];
}

/// The starts of a search that are built for one kind of worst case.
pub(super) mod starts {
    use crate::explore::tuning::Decades;

    pub const MU: Decades = (-1.5, 0.0);
    pub const MU_FAR: Decades = (-5.0, -1.0);
    pub const SET_SIZE: Decades = (-2.5, 1.0);
    /// A segment or a box has a corner at 0.
    pub const ONE_SIDED: f64 = 0.2;
    /// The share of their set in which the points and the knots lie.
    pub const FOCUS: Decades = (-2.0, 0.0);
    pub const AT_CENTER: f64 = 0.4;
    pub const COUPLING: Decades = (-2.0, 0.0);
    pub const NOISE: Decades = (-1.0, 1.5);
    /// The weight of the common atom against a rare one.
    pub const RARITY: Decades = (0.3, 2.0);
    /// A start about one player has a term in the other.
    pub const OTHER_SIDE: f64 = 0.3;
    /// A long run starts on a crest in x, from which two runs drift apart.
    pub const ON_CREST: f64 = 0.5;
    pub const SPLINE_IN_Y: f64 = 0.6;
    pub const SPLINE_IN_PLANE: f64 = 0.15;
    /// The height of the box of a fan against its half width, and how far below it the edges meet.
    pub const FAN_HEIGHT: Decades = (-1.5, 0.0);
    pub const FAN_DEPTH: Decades = (-2.0, -0.7);
    /// A quadratic has each of its parts, of this size, on boxes with these half widths.
    pub const HAS_PART: f64 = 0.7;
    pub const QUADRATIC_PART: Decades = (-0.3, 0.0);
    pub const QUADRATIC_SIZE: Decades = (-1.5, 0.0);
    /// A game has no curvature but its moduli, and its sets are this small against G/L.
    pub const BILINEAR: f64 = 0.6;
    pub const GAME_SIZE: Decades = (-2.5, 0.0);
    /// The half width of the coordinate by which each atom of a symmetric problem multiplies its own.
    pub const THIN: f64 = 1.0 / 64.0;
}

/// Random couplings and penalties.
pub(super) mod terms {
    use crate::explore::tuning::Decades;

    pub const STEEPNESS: Decades = (-0.3, 0.7);
    pub const AMPLITUDE: Decades = (-0.7, 0.0);
    pub const PENALTY_IN_X: f64 = 0.8;
    pub const OFFSET: f64 = 0.6;
    pub const SOFTPLUS: f64 = 0.7;
    pub const SPLINE: f64 = 0.25;
    /// The knots of a new spline, and of any.
    pub const NEW_KNOTS: usize = 5;
    pub const KNOTS: usize = 12;
    /// A piece of a new spline has any curvature, and not the least or the greatest.
    pub const MIDDLE_CURVATURE: f64 = 0.1;
    /// The width of a new piece, against the distance between two places that matter.
    pub const PIECE_WIDTH: Decades = (-2.0, 0.0);
}

/// Random inputs.
pub(super) mod inputs {
    use crate::explore::tuning::Decades;

    pub const LARGEST_COUNT: f64 = 0.05;
    pub const FEW_SAMPLES_AT_START: f64 = 0.7;
    pub const FEW_SAMPLES: usize = 4;
    /// A random dataset without an expectation has any size up to the limit.
    pub const ANY_SIZE: f64 = 0.1;
    /// A number lies at the upper end of its range, where a search starts at the ends.
    pub const AT_END: f64 = 0.75;
    pub const AT_CORNER: f64 = 0.7;
    pub const NEAR_LAST_POINT: f64 = 0.35;
    /// Distances, in units of the size of the set.
    pub const NEAR: Decades = (-9.0, -0.5);
    pub const NEAR_AT_START: Decades = (-2.0, -0.5);
    pub const OUTSIDE: Decades = (-1.0, 1.5);
    /// The length of a point of a whole space.
    pub const IN_WHOLE_SPACE: Decades = (-1.0, 1.0);
    /// A whole number is as likely as any other, and not as often small as large.
    pub const EVEN_COUNT: f64 = 0.5;
    pub const PAST_BOUNDARY: Decades = (0.0, 1.5);
    pub const INWARD: Decades = (-6.0, 0.0);
    /// The odds of a place in a range.
    pub const MIDDLE: Decades = (-1.5, 1.5);
    /// A long run starts unbounded parameters here, and keeps them below. After long steps it ends
    /// as a short run does.
    pub const IN_LONG_RUNS: Decades = (-1.5, -0.5);
    pub const LOW: Decades = (-6.0, 0.0);
    pub const HIGH: Decades = (-0.5, 2.0);
    pub const HIGH_UNBOUNDED: Decades = (0.0, 3.0);
    /// Odds beyond these are kept only as far out as the claim can still be decided.
    pub const USUAL_ODDS: std::ops::RangeInclusive<f64> = 1e-6..=1e3;
    /// The greatest odds, and the inverse of the least.
    pub const FARTHEST: f64 = 1e300;
}

pub(super) mod moves {
    use crate::explore::tuning::Decades;

    pub const STRUCTURAL: f64 = 0.16;
    pub const NUMBERS_TOO: f64 = 0.3;
    pub const CARRY_ON: f64 = 0.05;
    pub const GROWTH: [f64; 6] = [2.0, 4.0, 4.0, 16.0, 0.5, 0.25];
    /// Equal numbers of one field, as those that atoms share, stay equal.
    pub const KEEP_TWINS: f64 = 0.7;
    /// The factor of a move is a power of two, which keeps short numbers short.
    pub const EXACT_FACTOR: f64 = 0.06;
    pub const OF_SPLINE: f64 = 0.45;
    /// A move sets any one number, even a 0.
    pub const ANY_NUMBER: f64 = 0.14;
    /// The logarithm of the factor of a move, and the chance and the share of a fine one.
    pub const STEP: Decades = (-2.3, 0.5);
    pub const FINE: f64 = 0.08;
    pub const FINE_STEP: f64 = 0.02;
    /// No scaling takes a number out of this range.
    pub const MAGNITUDES: std::ops::Range<f64> = 1e-40..1e40;
    pub const POINTS_FOLLOW_SET: f64 = 0.75;
    /// The ratios at which two numbers count as tied.
    pub const TIED: std::ops::Range<f64> = 0.8..1.25;
    pub const EXTRAPOLATION: Decades = (-0.7, 0.7);
    pub const NEW_SIZE: Decades = (-1.5, 0.5);
    pub const OF_INPUT: f64 = 0.5;
    pub const OF_COUNT: f64 = 0.6;
    pub const OF_FAMILY: f64 = 0.75;
    pub const COUNT_FACTORS: [f64; 5] = [0.5, 0.8, 1.25, 2.0, 4.0];
    pub const PART_SIZE: Decades = (-1.5, 0.3);
    pub const ONE_ATOM: f64 = 0.4;
    pub const MOST_TERMS: usize = 3;
    pub const MOST_DIMENSIONS: usize = 3;
    pub const NEW_DIMENSION: f64 = 0.3;
    pub const BALL_SIZE: Decades = (-2.0, 2.0);
    pub const UNITS: Decades = (-0.7, 0.7);
}

pub mod search {
    /// The budget of each round on a further kind of case, and that of the long runs of a text.
    pub const FURTHER_ROUND: usize = 16_000;
    pub const FURTHER_LONG_RUNS: usize = 90_000;
    /// The atoms of symmetric problems, their n, and the ratio of a sketch that is worth a full evaluation.
    pub const SYMMETRIC_ATOMS: [usize; 7] = [4, 12, 24, 32, 40, 48, 63];
    pub const SYMMETRIC_SAMPLES: usize = 1024;
    pub const CLEARLY_ABOVE: f64 = 1.15;
    /// The rounds past the usual limit of a size, and the budget of each.
    pub const LARGER_ROUNDS: usize = 4;
    pub const LARGER_ROUND: usize = 20_000;
    /// The evaluations of one round, where the budget allows, and the fewest rounds for each link.
    pub const ROUND: usize = 4000;
    pub const FEWEST_ROUNDS: usize = 6;
    pub const SHORT_ROUND: usize = 500;
    /// The rounds that run side by side. Each such wave sees what those before it found.
    pub const WAVE: usize = 4;
    /// One round in this many goes on from the archive, with so many climbers.
    pub const REVISIT_EVERY: usize = 3;
    pub const REVISITED: usize = 4;
    /// The default budget is cut to one part in this many if no ratio has come as near as that.
    pub const FIRST_PART: usize = 3;
    pub const NEAR: f64 = 0.2;
    /// The share of a round that goes to random starts, of which one in so many is as wide as a
    /// random case.
    pub const STARTS: f64 = 0.12;
    pub const WIDE_EVERY: usize = 12;
    /// A round has a climber for each so many evaluations, up to a limit.
    pub const PER_CLIMBER: f64 = 200.0;
    pub const CLIMBERS: usize = 16;
    /// A climber above this score may be on an easy case that can never pass 1. They get half the
    /// places at most.
    pub const CROWDED: f64 = 0.97;
    /// A fresh round that looks for a violation does without the parts of such cases.
    pub const AVOID: f64 = 0.75;
    /// A climb of this many evaluations spends half on learning how its numbers must move together.
    pub const POLISH_FROM: f64 = 400.0;
    pub const POLISHED_NUMBERS: usize = 24;
    pub const POLISH_STEP: crate::explore::tuning::Decades = (-1.5, -0.2);
    /// The cases left behind that a climber remembers.
    pub const TRAIL: usize = 8;
    /// After a sketched violation that was none, the next must be this much larger to be evaluated
    /// in full.
    pub const MISLED: f64 = 1.15;
    /// The share of the budget for long runs of an algorithm, whose T grows by this factor so many
    /// times.
    pub const LONG_RUNS: f64 = 0.6;
    pub const RUNG: usize = 4;
    pub const RUNGS: u32 = 2;
    /// The share of such a rung that goes to random starts, and the ratio below which it gives up.
    pub const LONG_STARTS: f64 = 0.4;
    pub const HOPELESS: f64 = 0.003;
    /// The ratio still rises if near the largest size it is this many times that at a quarter of
    /// it.
    pub const RISING: f64 = 1.1;
    /// A climb fits a case to the few outcomes of a sketch, whose ratio is then too high by about this.
    pub const FITTED: f64 = 1.25;
    /// A later case is kept as the best only if its ratio is higher by this share. The last digits
    /// are won by ever more extreme numbers, which no reader wants.
    pub const BETTER: f64 = 1e-5;
}

pub mod shrink {
    /// Those of one side that are each kept alone, and each dropped.
    pub const COORDINATES: usize = 8;
    /// A violation by this share of the larger side is plain to see. A smaller one may shrink to a
    /// quarter.
    pub const PLAIN: f64 = 0.08;
    /// The same where the violation must also outweigh the error of sampling.
    pub const PLAIN_IF_SAMPLED: f64 = 0.9;
    /// The most evaluations, of which a costly one counts as several.
    pub const ALLOWANCE: usize = 600_000;
    /// The same for the long runs of a text, whose steps cost more than their gradients.
    pub const ALLOWANCE_OF_LONG_RUNS: usize = 80_000;
    /// Fractions p/q are tried with |p| and q up to 2^BITS, and then up to 2^MOST_BITS for a thin
    /// margin.
    pub const BITS: i32 = 10;
    pub const MOST_BITS: i32 = 19;
    /// The evaluations of one long climb, and the fewest however much each costs.
    pub const CLIMB: f64 = 1100.0;
    pub const SHORT_CLIMB: f64 = 8.0;
    /// The largest n of the fresh search for a plainer case.
    pub const FEW_SAMPLES: usize = 48;
    /// A case that costs more evaluations than this is shrunk on sketches or not at all.
    pub const COST_IN_FULL: f64 = 4000.0;
}
