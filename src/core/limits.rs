//! The sizes past which input is refused. docs/case-files.md lists them.

use crate::error::{Result, require};

pub const DIMENSION: usize = 512;
/// Of a generated set, so that a problem with every term stays within `ENTRIES`.
pub const GENERATED_DIMENSION: usize = 128;
pub const ATOMS: usize = 10_000;
/// Couplings, or penalties, of one atom.
pub const TERMS: usize = 2048;
/// Of one spline.
pub const KNOTS: usize = 256;
/// Of the table of a function, and the dimension of its points.
pub const TABLE_ROWS: usize = 32;
/// The atoms and the terms of a problem with sharp constants.
pub const SHARP: usize = 128;
/// dim X + dim Y, where a solution that need not be unique is certified.
pub const SOLVED_DIMENSION: usize = 256;
/// atoms × (dim X + dim Y)², the size of the dense form of a problem.
pub(crate) const ENTRIES: usize = 1 << 23;
pub const SAMPLES: usize = 1_000_000;
/// The T of an algorithm.
pub const DRAWS: usize = 1000;
/// The cells of the grid behind a net.
pub const NET: usize = 100_000;
pub const INPUTS: usize = 256;
pub const CASE_BYTES: usize = 32 << 20;
pub const TEXT_BYTES: usize = 1 << 20;
pub const PROOF_BYTES: usize = 2 << 20;
/// Of the check of one proof, in products of two terms of polynomials.
pub const PROOF_WORK: u64 = 40_000_000;
/// The ways to give an atom to each `draw` that no expectation takes the mean over.
pub const ASSIGNMENTS: usize = 100_000;
/// In one text of claims.
pub const CLAIMS: usize = 500;
/// Of one claim written as text: its operations, its comparisons, the names it defines, and how
/// deep it nests.
pub const OPERATIONS: usize = 1000;
pub const LINKS: usize = 32;
pub const NAMES: usize = 200;
pub const NESTING: usize = 64;
/// Of one claim once its iterations, sums and `def`s are written out: its steps, its draws, its
/// operations, the parts of expressions that were expanded, and how deep those nest.
pub const STEPS: usize = DRAWS;
pub const TEXT_DRAWS: usize = 128;
/// The lines `for … in samples` of one claim, the points of a net in a text, and the steps of a proof.
pub const TEXT_SAMPLES: usize = 4;
pub const TEXT_NET: usize = 256;
pub const PROOF_STEPS: usize = 64;
/// Of a claim that uses a claim that uses another.
pub const PROOF_DEPTH: usize = 32;
/// Those of the `find`s of one claim.
pub const UNKNOWNS: usize = 4;
/// How far past its first value a whole number with no last one is tried.
pub const ONWARD: i64 = 39;
pub const EXPANDED_OPERATIONS: usize = 50_000;
pub const EXPANSIONS: usize = 250_000;
pub const EXPANDED_NESTING: usize = 200;
/// Of `iterate` in `iterate`, and of `max` or `min` over a set in another.
pub const LOOPS: usize = 3;
/// The whole numbers of one claim, and the size of each.
pub const COUNTS: usize = 4;
pub const COUNT: i64 = 1_000_000;
/// The gradients of a small problem that the means over draws of one case may take.
pub(crate) const WORK: usize = 100_000_000;
/// The precision of a run that floats leave undecided, and the work that all its tries may take.
pub const BITS: usize = 8192;
pub const PRECISE_WORK: usize = 50_000_000;
/// An evaluation that took more work than this is not tried again with finer suprema.
pub const REFINED_WORK: usize = 4_000_000;

/// Of the data of a model: its file, its rows, the columns that are used, and the numbers in those.
pub const DATA_BYTES: usize = 256 << 20;
pub const ROWS: usize = 500_000;
pub const COLUMNS: usize = 2048;
pub const CELLS: usize = 1 << 23;
/// Of one row of its file, and the lines that may stand above the header.
pub const ROW_BYTES: usize = 8 << 20;
pub const ROW_CELLS: usize = 250_000;
pub const TITLE_LINES: usize = 1000;
/// Of a model: its operations on numbers, and the terms of its derivatives for one row and for all.
pub const MODEL_OPERATIONS: usize = 50_000;
/// The rows of a model that gives each a weight, and the operations that it may have for each.
pub const WEIGHTS: usize = 100_000;
pub const OPERATIONS_OF_A_WEIGHT: usize = 16;
pub const DERIVATIVES: usize = 2_000_000;
pub const MODEL_WORK: usize = 2_000_000_000;

pub const MAGNITUDE: f64 = 1e100;

/// Refuses NaN and numbers above [`MAGNITUDE`].
pub fn check_numbers(field: &str, numbers: &[f64]) -> Result<()> {
    for number in numbers {
        require!(
            number.abs() <= MAGNITUDE,
            "`{field}` holds {number:?}, but a number must be at most 1e100 in size"
        );
    }
    Ok(())
}

/// Refuses a vector of the wrong size, or with a bad number.
pub fn check_vector(field: &str, numbers: &[f64], dim: usize, set: &str) -> Result<()> {
    require!(
        numbers.len() == dim,
        "`{field}` has {} entries, but `{set}` has dimension {dim}",
        numbers.len()
    );
    check_numbers(field, numbers)
}
