//! Half of an interval, for the bounds on norms, whose lower ends nobody needs.

use super::interval::Interval;
use super::round::{add_up, mul_up};
use std::ops::{Add, AddAssign, Mul};

/// A float that is at least some number which is not negative. It is NaN if that is undefined.
#[derive(Clone, Copy)]
pub(crate) struct Above(pub f64);

impl Above {
    /// That of the absolute value.
    #[inline]
    pub fn size(number: Interval) -> Self {
        Self(number.hi().max(-number.lo()))
    }
}

impl From<Above> for Interval {
    #[inline]
    fn from(bound: Above) -> Self {
        Self::new(0.0, bound.0)
    }
}

impl Add for Above {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self(add_up(self.0, other.0))
    }
}

impl AddAssign for Above {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Mul for Above {
    type Output = Self;
    #[inline]
    fn mul(self, other: Self) -> Self {
        Self(mul_up(self.0, other.0))
    }
}
