//! Literals, and arithmetic on them, as exact fractions.

use crate::enclosure::Interval;
use crate::syntax::Operator;
use num_rational::BigRational;
use num_traits::{One, Signed, ToPrimitive, Zero};
use std::hash::{Hash, Hasher};

/// A result with more bits than this in its fraction is left to intervals, so that no text can
/// exhaust the memory.
const BITS: u64 = 8192;

/// A literal, with the floats on either side of it.
#[derive(Clone, Debug)]
pub(crate) struct Literal {
    pub exact: BigRational,
    pub enclosure: Interval,
}

impl From<BigRational> for Literal {
    fn from(exact: BigRational) -> Self {
        Self {
            enclosure: Interval::around_fraction(&exact),
            exact,
        }
    }
}

// Fractions are kept in lowest terms, so this spares the continued fraction by which they compare
// themselves.
impl PartialEq for Literal {
    fn eq(&self, other: &Self) -> bool {
        self.exact.numer() == other.exact.numer() && self.exact.denom() == other.exact.denom()
    }
}

impl Eq for Literal {}

impl Hash for Literal {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.exact.numer(), self.exact.denom()).hash(state);
    }
}

fn bits(value: &BigRational) -> u64 {
    value.numer().bits().max(value.denom().bits())
}

pub(super) fn is_short(value: &BigRational) -> bool {
    bits(value) <= BITS
}

/// None if the result is undefined, irrational or too long.
pub(super) fn operate(operator: Operator, a: &BigRational, b: &BigRational) -> Option<BigRational> {
    let result = match operator {
        Operator::Add => a + b,
        Operator::Subtract => a - b,
        Operator::Multiply => a * b,
        Operator::Divide => (!b.is_zero()).then(|| a / b)?,
        Operator::Power => power(a, b)?,
    };
    Some(result).filter(is_short)
}

fn power(base: &BigRational, exponent: &BigRational) -> Option<BigRational> {
    let root = root(base, exponent.denom().to_u32()?)?;
    let times = exponent.numer().to_i32()?;
    let is_defined = times >= 0 || !root.is_zero();
    (is_defined && bits(&root) * u64::from(times.unsigned_abs()) <= 2 * BITS)
        .then(|| root.pow(times))
}

/// The root of this degree, if it is a fraction. As for intervals, a negative number has none.
pub(super) fn root(value: &BigRational, degree: u32) -> Option<BigRational> {
    if degree == 1 || value.is_zero() || value.is_one() {
        return Some(value.clone());
    }
    if value.is_negative() || u64::from(degree) > bits(value) {
        return None;
    }
    let [top, bottom] = [value.numer(), value.denom()].map(|whole| whole.nth_root(degree));
    (top.pow(degree) == *value.numer() && bottom.pow(degree) == *value.denom())
        .then(|| BigRational::new(top, bottom))
}
