//! Whether an evaluation still goes on.

use crate::enclosure::Interval;
use crate::error::Error;
use std::borrow::Cow;
use std::cell::RefCell;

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

/// The first reason to halt. Bad input outranks an unmet hypothesis.
#[derive(Default)]
pub struct Status(RefCell<Option<Halt>>);

impl Status {
    #[inline]
    pub fn is_halted(&self) -> bool {
        self.0.borrow().is_some()
    }

    pub(super) fn skip(&self, reason: Cow<'static, str>, nearness: Nearness) {
        self.0
            .borrow_mut()
            .get_or_insert(Halt::Skip(reason, nearness));
    }

    pub(super) fn fail(&self, error: Error) {
        let mut halt = self.0.borrow_mut();
        if !matches!(*halt, Some(Halt::Error(_))) {
            *halt = Some(Halt::Error(error));
        }
    }

    pub fn take(&self) -> Option<Halt> {
        self.0.take()
    }
}
