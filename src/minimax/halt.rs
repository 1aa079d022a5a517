//! Whether an evaluation still goes on.

use crate::error::Error;
use std::borrow::Cow;
use std::cell::RefCell;

/// Why an evaluation has no verdict.
#[derive(Clone, Debug)]
pub(crate) enum Halt {
    Skip(Cow<'static, str>),
    Error(Error),
}

/// The first reason to halt. Bad input outranks an unmet hypothesis.
#[derive(Default)]
pub(crate) struct Status(RefCell<Option<Halt>>);

impl Status {
    #[inline]
    pub fn is_halted(&self) -> bool {
        self.0.borrow().is_some()
    }

    pub(super) fn skip(&self, reason: Cow<'static, str>) {
        self.0.borrow_mut().get_or_insert(Halt::Skip(reason));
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
