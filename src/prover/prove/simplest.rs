//! The fraction that a float most likely stands for.

use super::floats::approximate;
use minimax_check_lang::syntax::literal;
use minimax_check_proof::algebra::Fraction;
use num_rational::BigRational;
use num_traits::{One, Signed, ToPrimitive};

/// The largest q and b of a number (a + b·root)/q that is recognised.
const SHORT: i32 = 100;
/// How likely it may be that any float is as near to a number as short.
const CHANCE: f64 = 0.05;

/// The fraction with the least denominator between two positive numbers.
fn simplest(low: &BigRational, high: &BigRational) -> BigRational {
    if low.ceil() <= *high {
        return low.ceil();
    }
    let whole = low.floor();
    simplest(&(high - &whole).recip(), &(low - &whole).recip()).recip() + whole
}

pub(super) fn between(low: f64, high: f64) -> Option<BigRational> {
    (low <= high).then_some(())?;
    if high < 0.0 {
        return between(-high, -low).map(|it| -it);
    }
    let [low, high] = [
        BigRational::from_float(low)?,
        BigRational::from_float(high)?,
    ];
    Some(if !low.is_positive() {
        BigRational::default()
    } else if high < BigRational::one() {
        simplest(&high.recip(), &low.recip()).recip()
    } else {
        simplest(&low, &high)
    })
}

/// The number a/q or (a + b·root)/q within a relative tolerance, if it is too short to be so near by
/// chance.
pub(super) fn recognise(value: f64, tolerance: f64, roots: &[Fraction]) -> Option<Fraction> {
    let error = tolerance * value.abs();
    let fraction = between(value - error, value + error)?;
    let mut length = (fraction.numer() * fraction.denom()).abs().to_f64()?;
    let mut best = Fraction::from(&fraction);
    for root in roots {
        let float = approximate(root, &[]);
        for (q, b) in (1..=SHORT).flat_map(|q| (-SHORT..=SHORT).map(move |b| (q, b))) {
            let a = value * f64::from(q) - f64::from(b) * float;
            let own = f64::from(4 * q * q * b.abs()) * value.abs().max(1.0);
            if b != 0 && own < length && (a - a.round()).abs() <= error * f64::from(q) {
                length = own;
                best = (root * b + a.round() as i32) / q;
            }
        }
    }
    (length * tolerance < CHANCE).then_some(best)
}

/// A short decimal that rounds to this positive float, or else the simplest fraction that does.
pub fn fraction_for(value: f64) -> Option<BigRational> {
    let short = format!("{value:.14e}");
    if short.parse() == Ok(value) {
        return literal(&short);
    }
    let exact = BigRational::from_float(value)?;
    let halfway = |other: f64| {
        Some((BigRational::from_float(other)? + &exact) / BigRational::from_integer(2.into()))
    };
    Some(simplest(
        &halfway(value.next_down())?,
        &halfway(value.next_up())?,
    ))
}
