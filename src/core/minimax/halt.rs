//! Why an evaluation does not go on.

use crate::enclosure::Interval;
use crate::error::Error;
use std::borrow::Cow;

/// How near a skipped case came to meeting the hypotheses, for a search to climb on.
#[derive(Clone, Copy, Debug, Default)]
pub struct Nearness {
    /// The conditions that it met first.
    pub passed: u32,
    /// By how much it missed the next, from 0 up.
    pub shortfall: f64,
}

/// By how much a ≤ b fails: the logarithm of the ratio, or more where the signs allow none.
pub fn shortfall(a: Interval, b: Interval) -> f64 {
    let ratio = a.hi() / b.lo();
    if ratio > 0.0 && ratio.is_finite() {
        libm::log(ratio).abs()
    } else {
        2000.0 + libm::log(a.hi() - b.lo()).max(-1000.0)
    }
}

/// Why an evaluation has no verdict.
#[derive(Clone, Debug)]
pub enum Halt {
    Skip(Cow<'static, str>, Nearness),
    Error(Error),
}
