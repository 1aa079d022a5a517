//! The fraction that a float most likely stands for.

use minimax_check_lang::syntax::literal;
use num_rational::BigRational;
use num_traits::One;

/// The fraction with the least denominator between two positive numbers.
fn simplest(low: &BigRational, high: &BigRational) -> BigRational {
    if low.ceil() <= *high {
        return low.ceil();
    }
    let whole = low.floor();
    simplest(&(high - &whole).recip(), &(low - &whole).recip()).recip() + whole
}

pub(super) fn between(low: f64, high: f64) -> Option<BigRational> {
    (0.0 < low && low <= high).then_some(())?;
    let low = BigRational::from_float(low)?;
    let high = BigRational::from_float(high)?;
    let one = BigRational::one();
    Some(if high < one {
        simplest(&high.recip(), &low.recip()).recip()
    } else {
        simplest(&low, &high)
    })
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
