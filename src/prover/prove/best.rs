//! The greatest or the least value of an unknown that passes a test, by bisection among short fractions.

use super::simplest::{between, fraction_for};
use minimax_check_lang::text::graph::{Best, Sought};
use num_rational::BigRational;
use num_traits::ToPrimitive;

/// The width of the last bracket, against the distance of its value from 0 or from the easy end.
const WIDTH: f64 = 3e-3;
/// How often a value is moved towards an end, and by what factor.
const LEAPS: usize = 10;
const LEAP: f64 = 4.0;
const HALVINGS: usize = 32;
/// The bits of the numerator and the denominator of a short value.
const SHORT: u64 = 8;

/// A short fraction around the middle.
fn middle(a: f64, b: f64) -> Option<BigRational> {
    let [low, high] = [a.min(b), a.max(b)];
    between(low + 0.25 * (high - low), high - 0.25 * (high - low))
}

/// It need not pass between that value and the easy end, and may pass beyond. So only the value is vouched for.
pub fn best<T>(range: &Best, mut test: impl FnMut(&BigRational) -> Option<T>) -> Option<T> {
    let from = range.from.to_f64()?;
    let to = range
        .to
        .as_ref()
        .map_or(Some(f64::INFINITY), ToPrimitive::to_f64)?;
    let is_greatest = range.sought == Sought::Greatest;
    let [easy, hard] = if is_greatest { [from, to] } else { [to, from] };
    let ends = [Some(&range.from), range.to.as_ref()];
    let mut at_end = |end: usize| ends[end].filter(|_| range.closed[end]).and_then(&mut test);
    if let Some(result) = at_end(usize::from(is_greatest)) {
        return Some(result);
    }
    // One leap from a value towards an end.
    let towards = |value: f64, end: f64| match end.is_finite() {
        true => middle(end, end + 2.0 * (value - end) / LEAP),
        false => middle(value, from + 2.0 * LEAP * (value - from)),
    };
    let mut failed = hard;
    let mut value = middle(from, if to.is_finite() { to } else { from + 2.0 })?;
    let mut passed = None;
    for _ in 0..LEAPS {
        let float = value.to_f64()?;
        match test(&value) {
            Some(result) => passed = Some((float, result)),
            None => failed = float,
        }
        value = match (&passed, failed.is_finite()) {
            (None, _) => towards(float, easy)?,
            (Some(_), false) => towards(float, hard)?,
            (Some(_), true) => break,
        };
    }
    let Some(mut passed) = passed else {
        let end = usize::from(!is_greatest);
        return ends[end].filter(|_| range.closed[end]).and_then(test);
    };
    let mut failures = 0;
    for _ in 0..HALVINGS {
        let size = passed.0.abs().min((passed.0 - easy).abs());
        if failed.is_infinite() || (failed - passed.0).abs() <= WIDTH * size {
            break;
        }
        // A short value that the next test does not better is often the sharp one. One test just beyond it
        // then spares many that fail.
        let is_short = |it: BigRational| (it.numer() * it.denom()).bits() <= SHORT;
        let is_likely = failures == 1 && fraction_for(passed.0.abs()).is_some_and(is_short);
        let beyond = passed.0 + (failed - passed.0).signum() * WIDTH * size;
        let value = middle(
            passed.0,
            if is_likely && size > 0.0 {
                beyond
            } else {
                failed
            },
        )?;
        let float = value.to_f64()?;
        match test(&value) {
            Some(result) => (passed, failures) = ((float, result), 0),
            None => (failed, failures) = (float, failures + 1),
        }
    }
    Some(passed.1)
}
