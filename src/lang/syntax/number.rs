//! Numbers as they are written, read exactly.

use num_rational::BigRational;
use num_traits::{ToPrimitive, Zero};

/// The largest power of ten that a literal may name, in either direction.
const EXPONENT: u32 = 1000;

/// A decimal with no exponent.
pub fn decimal(text: &str) -> Option<BigRational> {
    let (whole, places) = text.trim().split_once('.').unwrap_or((text.trim(), ""));
    let valid = text.len() <= 400
        && !text.contains(['/', '_'])
        && places.bytes().all(|digit| digit.is_ascii_digit());
    valid.then(|| {
        format!("{whole}{places}/1{}", "0".repeat(places.len()))
            .parse()
            .ok()
    })?
}

/// A literal such as 1.5e-3, or 3⁄2 with a fraction slash. None if it is malformed, or above the
/// range of f64.
pub fn literal(text: &str) -> Option<BigRational> {
    if let Some((top, bottom)) = text.split_once('⁄') {
        return Some(literal(top)? / literal(bottom).filter(|bottom| !bottom.is_zero())?);
    }
    let (digits, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let exponent = exponent
        .parse::<i32>()
        .ok()
        .filter(|exponent| exponent.unsigned_abs() <= EXPONENT)?;
    let value = decimal(digits)? * BigRational::from_integer(10.into()).pow(exponent);
    value.to_f64().is_some_and(f64::is_finite).then_some(value)
}
