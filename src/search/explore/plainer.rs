//! The steps of a shrinker for any test, which says only whether a case fails.

use super::draft::Draft;
use super::simplify::{complexity, simpler};
use super::trial::{Found, Trial};
use minimax_check_eval::case::Case;

/// The significant bits that a number is rounded to.
const BITS: [i32; 4] = [1, 2, 4, 8];
/// The powers of two by which a unit changes.
const UNITS: [i32; 6] = [-16, 16, -4, 4, -1, 1];
/// Rounding is worth its tries only once no more numbers than this are left.
const FEW: usize = 64;

/// The bits that it takes to write a number out.
fn length(value: f64) -> u32 {
    if !value.is_normal() {
        return 0;
    }
    let fraction = f64::MANTISSA_DIGITS - 1;
    fraction.saturating_sub(value.to_bits().trailing_zeros()) + libm::ilogb(value).unsigned_abs()
}

/// Numbers near this one, or nearer to 1, that may be shorter.
fn shorter(value: f64) -> impl Iterator<Item = f64> {
    let power = libm::ilogb(value);
    let rounded = BITS.into_iter().flat_map(move |bits| {
        let unit = libm::scalbn(1.0, power + 1 - bits);
        [f64::floor, f64::ceil].map(|round| round(value / unit) * unit)
    });
    let smaller_powers = [0, power / 2, power - power.signum()];
    let moved = smaller_powers.map(|it| libm::scalbn(1.0, it).copysign(value));
    let all = moved.into_iter().chain(rounded);
    all.filter(move |it| length(*it) < length(value))
}

impl Trial {
    /// The cases one edit away that may be plainer, the largest gains first.
    pub fn edits(&self, found: &Found) -> Vec<Case> {
        let Found { case, evaluation } = found;
        let forms = [evaluation.with_places(case), evaluation.with_values(case)];
        let [Some(placed), Some(valued)] = forms.map(|it| Draft::adopt(&self.space, &it)) else {
            return Vec::new();
        };
        let mut cases = Vec::from_iter(simpler(&self.space, &placed));
        let numbers = Draft::new(&self.space, &valued).numbers();
        let slots = Vec::from_iter((0..numbers.len()).filter(|it| numbers[*it].is_normal()));
        if slots.len() > FEW {
            return cases;
        }
        for (unit, power) in (0..3).flat_map(|unit| UNITS.map(|power| (unit, power))) {
            let mut factors = [1.0; 3];
            factors[unit] = libm::scalbn(1.0, power);
            cases.extend(Draft::edit(&self.space, &placed, |it| it.rescale(factors)));
        }
        for slot in slots {
            for value in shorter(numbers[slot]) {
                cases.extend(Draft::edit(&self.space, &valued, |it| it.fix(slot, value)));
            }
        }
        cases
    }

    /// An edit, if it meets the hypotheses and is plainer. So no chain of them is endless.
    pub fn plainer(&self, edit: Case, than: &Found) -> Option<Found> {
        let size = |found: &Found| {
            let case = found.with_values();
            let numbers = Draft::new(&self.space, &case).numbers();
            let bits: u32 = numbers.into_iter().map(length).sum();
            (complexity(&self.space, &case), bits)
        };
        self.attempt(edit).filter(|it| size(it) < size(than))
    }
}
