//! The sizes past which input is refused. docs/case-files.md lists them.

use crate::error::{Result, require};

pub(crate) const DIMENSION: usize = 512;
/// Of a generated set, so that a problem with every term stays within [`ENTRIES`].
pub(crate) const GENERATED_DIMENSION: usize = 128;
pub(crate) const ATOMS: usize = 10_000;
/// Couplings, or penalties, of one atom.
pub(crate) const TERMS: usize = 2048;
/// Of one spline.
pub(crate) const KNOTS: usize = 256;
/// atoms × (dim X + dim Y)², the size of the dense form of a problem.
pub(crate) const ENTRIES: usize = 1 << 23;
pub(crate) const SAMPLES: usize = 1_000_000;
/// The T of an algorithm.
pub(crate) const DRAWS: usize = 1000;
/// The cells of the grid behind a net.
pub(crate) const NET: usize = 100_000;
pub(crate) const INPUTS: usize = 256;
pub(crate) const CASE_BYTES: usize = 32 << 20;
pub(crate) const TEXT_BYTES: usize = 1 << 20;
pub(crate) const PROOF_BYTES: usize = 2 << 20;
/// Of the check of one proof, in products of two terms of polynomials.
pub(crate) const PROOF_WORK: u64 = 40_000_000;
/// The ways to give an atom to each `draw` that no expectation takes the mean over.
pub(crate) const ASSIGNMENTS: usize = 100_000;
/// In one text of claims.
pub(crate) const CLAIMS: usize = 500;
/// Of one claim written as text: its operations, its comparisons, the names it defines, and how
/// deep it nests.
pub(crate) const OPERATIONS: usize = 1000;
pub(crate) const LINKS: usize = 32;
pub(crate) const NAMES: usize = 200;
pub(crate) const NESTING: usize = 64;
/// Of one claim once its iterations, sums and `def`s are written out: its steps, its draws, its
/// operations, the parts of expressions that were expanded, and how deep those nest.
pub(crate) const STEPS: usize = 500;
pub(crate) const TEXT_DRAWS: usize = 128;
pub(crate) const EXPANDED_OPERATIONS: usize = 20_000;
pub(crate) const EXPANSIONS: usize = 100_000;
pub(crate) const EXPANDED_NESTING: usize = 200;
/// Of `iterate` in `iterate`, and of `max` or `min` over a set in another.
pub(crate) const LOOPS: usize = 3;
/// The whole numbers of one claim, and the size of each.
pub(crate) const COUNTS: usize = 4;
pub(crate) const COUNT: i64 = 1_000_000;
/// The gradients of a small problem that the means over draws of one case may take.
pub(crate) const WORK: usize = 100_000_000;

/// Of the data of a model: its file, its rows, the columns that are used, and the numbers in those.
pub(crate) const DATA_BYTES: usize = 256 << 20;
pub(crate) const ROWS: usize = 500_000;
pub(crate) const COLUMNS: usize = 2048;
pub(crate) const CELLS: usize = 1 << 23;
/// Of one row of its file, and the lines that may stand above the header.
pub(crate) const ROW_BYTES: usize = 8 << 20;
pub(crate) const ROW_CELLS: usize = 250_000;
pub(crate) const TITLE_LINES: usize = 1000;
/// Of a model: its operations on numbers, and the terms of its derivatives for one row and for all.
pub(crate) const MODEL_OPERATIONS: usize = 50_000;
pub(crate) const DERIVATIVES: usize = 2_000_000;
pub(crate) const MODEL_WORK: usize = 2_000_000_000;

pub(crate) const MAGNITUDE: f64 = 1e100;

/// Refuses NaN and numbers above [`MAGNITUDE`].
pub(crate) fn check_numbers(field: &str, numbers: &[f64]) -> Result<()> {
    for number in numbers {
        require!(
            number.abs() <= MAGNITUDE,
            "`{field}` holds {number:?}, but a number must be at most 1e100 in size"
        );
    }
    Ok(())
}

/// Refuses a vector of the wrong size, or with a bad number.
pub(crate) fn check_vector(field: &str, numbers: &[f64], dim: usize, set: &str) -> Result<()> {
    require!(
        numbers.len() == dim,
        "`{field}` has {} entries, but `{set}` has dimension {dim}",
        numbers.len()
    );
    check_numbers(field, numbers)
}
