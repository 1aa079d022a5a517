//! The steps of a shrinker for any test, which says only whether a case fails.

use super::draft::Draft;
use super::fractions::{length, neighbours};
use super::simplify::{complexity, simpler};
use super::trial::{Found, Trial};
use super::tuning::shrink::BITS;
use minimax_check_eval::case::Case;

/// Numbers are rounded to so many bits.
const LENGTHS: [i32; 4] = [1, 2, 4, BITS];

/// The cases one edit away that are plainer, the largest gains first. No chain of them is endless.
pub fn plainer(trial: &Trial, found: &Found) -> Vec<Case> {
    let space = &trial.space;
    let size = |case: &Case| {
        let bits = Draft::new(space, case).numbers().into_iter().map(length);
        (complexity(space, case), bits.sum::<i32>())
    };
    let draft = |case: &Case| Draft::adopt(space, case);
    let (Some(placed), Some(valued)) = (
        draft(&found.evaluation.with_places(&found.case)),
        draft(&found.evaluation.with_values(&found.case)),
    ) else {
        return Vec::new();
    };
    let numbers = Draft::new(space, &valued).numbers();
    let rounded = |slots: &[usize], bits: i32, end: usize| {
        let mut draft = Draft::new(space, &valued);
        for &slot in slots.iter().filter(|&&it| length(numbers[it]) > bits) {
            draft.fix(slot, *neighbours(numbers[slot], bits).get(end)?);
        }
        draft.build()
    };
    let all: Vec<usize> = (0..numbers.len()).collect();
    let long = all.chunks(1).filter(|slot| length(numbers[slot[0]]) > 1);
    let shorter = [&all[..]].into_iter().chain(long).flat_map(|slots| {
        let choices = LENGTHS.into_iter().flat_map(|bits| [(bits, 0), (bits, 1)]);
        choices.filter_map(|(bits, end)| rounded(slots, bits, end))
    });
    let before = size(&valued);
    let mut cases: Vec<_> = simpler(space, &placed).collect();
    // Rounding is worth its tries only once little is left to round.
    if numbers.iter().filter(|it| **it != 0.0).count() <= 64 {
        cases.extend(shorter.filter(|case| size(case) < before));
    }
    cases
}
