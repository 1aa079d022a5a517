//! Intervals and their arithmetic.

use super::round::{add_down, add_up, div_up, mul_down, mul_up, product_bounds, sqrt_bounds};
use num_rational::BigRational;
use num_traits::ToPrimitive;
use std::cmp::Ordering;
use std::ops::{Add, Div, Mul, Neg, Sub};

/// A real number, known to lie between two floats.
///
/// Arithmetic rounds outward, and only when it must: `mu / mu` is exactly 1. An operation with no
/// meaning, such as a division by an interval around 0, gives an undefined interval. That spreads
/// to all that is computed from it, and never passes a check.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
#[serde(into = "[f64; 2]")]
pub struct Interval {
    lo: f64,
    hi: f64,
}

impl Interval {
    #[doc(hidden)]
    pub const ZERO: Self = Self { lo: 0.0, hi: 0.0 };
    #[doc(hidden)]
    pub const ONE: Self = Self { lo: 1.0, hi: 1.0 };
    #[doc(hidden)]
    pub const UNDEFINED: Self = Self {
        lo: f64::NAN,
        hi: f64::NAN,
    };

    /// The numbers from `lo` to `hi`. It is undefined unless a real number lies between them.
    #[inline]
    pub fn new(lo: f64, hi: f64) -> Self {
        if lo <= hi && lo < f64::INFINITY && hi > f64::NEG_INFINITY {
            // Adding 0 turns −0 into 0.
            Self {
                lo: lo + 0.0,
                hi: hi + 0.0,
            }
        } else {
            Self::UNDEFINED
        }
    }

    #[inline]
    #[doc(hidden)]
    pub fn around(center: f64, radius: f64) -> Self {
        Self::new(add_down(center, -radius), add_up(center, radius))
    }

    /// The floats on either side of a fraction. The conversion is only a guess, which exact
    /// comparisons confirm.
    #[doc(hidden)]
    pub fn around_fraction(exact: &BigRational) -> Self {
        let guess = exact.to_f64().unwrap_or(0.0).clamp(f64::MIN, f64::MAX);
        let order = |end: f64| BigRational::from_float(end).map(|end| end.cmp(exact));
        let mut lo = guess;
        while order(lo) == Some(Ordering::Greater) {
            lo = lo.next_down();
        }
        let mut hi = guess;
        while order(hi) == Some(Ordering::Less) {
            hi = hi.next_up();
        }
        Self::new(lo, hi)
    }

    /// The lower end, or NaN if the interval is undefined.
    #[inline]
    pub fn lo(self) -> f64 {
        self.lo
    }

    /// The upper end, or NaN if the interval is undefined.
    #[inline]
    pub fn hi(self) -> f64 {
        self.hi
    }

    /// A float near the middle.
    #[inline]
    pub fn mid(self) -> f64 {
        if self.lo == self.hi {
            self.lo
        } else {
            self.lo / 2.0 + self.hi / 2.0
        }
    }

    /// A bound on the distance from [`mid`](Self::mid) to either end.
    #[inline]
    #[doc(hidden)]
    pub fn radius(self) -> f64 {
        let mid = self.mid();
        add_up(self.hi, -mid).max(add_up(mid, -self.lo))
    }

    /// Encloses the distance between any two numbers of the interval.
    pub(crate) fn width(self) -> Self {
        Self::new(0.0, add_up(self.hi, -self.lo))
    }

    #[inline]
    #[doc(hidden)]
    pub fn is_defined(self) -> bool {
        !self.lo.is_nan()
    }

    #[doc(hidden)]
    pub fn is_finite(self) -> bool {
        self.lo.is_finite() && self.hi.is_finite()
    }

    #[inline]
    fn combine(self, other: Self, lo: fn(f64, f64) -> f64, hi: fn(f64, f64) -> f64) -> Self {
        if self.is_defined() && other.is_defined() {
            Self::new(lo(self.lo, other.lo), hi(self.hi, other.hi))
        } else {
            Self::UNDEFINED
        }
    }

    /// The smaller of two numbers.
    pub fn min(self, other: impl Into<Self>) -> Self {
        self.combine(other.into(), f64::min, f64::min)
    }

    /// The larger of two numbers.
    pub fn max(self, other: impl Into<Self>) -> Self {
        self.combine(other.into(), f64::max, f64::max)
    }

    /// Encloses either number.
    #[doc(hidden)]
    pub fn hull(self, other: Self) -> Self {
        self.combine(other, f64::min, f64::max)
    }

    /// What two enclosures of one number say together.
    #[doc(hidden)]
    pub fn meet(self, other: Self) -> Self {
        self.combine(other, f64::max, f64::min)
    }

    /// The absolute value.
    #[inline]
    pub fn abs(self) -> Self {
        if self.lo < 0.0 {
            Self::new((-self.hi).max(0.0), self.hi.max(-self.lo))
        } else {
            self
        }
    }

    /// The square, which unlike `a * a` is never negative.
    #[inline]
    pub fn square(self) -> Self {
        let size = self.abs();
        size * size
    }

    /// The square root of the nonnegative part. It is undefined if there is none.
    #[inline]
    pub fn sqrt(self) -> Self {
        if self.hi >= 0.0 {
            Self::new(sqrt_bounds(self.lo.max(0.0)).0, sqrt_bounds(self.hi).1)
        } else {
            Self::UNDEFINED
        }
    }
}

impl From<f64> for Interval {
    #[inline]
    fn from(value: f64) -> Self {
        Self::new(value, value)
    }
}

impl From<Interval> for [f64; 2] {
    fn from(interval: Interval) -> Self {
        [interval.lo, interval.hi]
    }
}

impl Neg for Interval {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self {
            lo: 0.0 - self.hi,
            hi: 0.0 - self.lo,
        }
    }
}

impl Add for Interval {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(add_down(self.lo, other.lo), add_up(self.hi, other.hi))
    }
}

impl Sub for Interval {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl Mul for Interval {
    type Output = Self;
    #[inline]
    fn mul(self, other: Self) -> Self {
        if self.lo == self.hi && other.lo == other.hi {
            let (lo, hi) = product_bounds(self.lo, other.lo);
            return Self::new(lo, hi);
        }
        let (a, b) = if self.lo >= 0.0 {
            (self, other)
        } else if self.hi <= 0.0 {
            (-self, -other)
        } else if self.is_defined() && other.is_defined() {
            let lo = mul_down(self.lo, other.hi).min(mul_down(self.hi, other.lo));
            return Self::new(lo, mul_up(self.lo, other.lo).max(mul_up(self.hi, other.hi)));
        } else {
            return Self::UNDEFINED;
        };
        let lo = mul_down(if b.lo >= 0.0 { a.lo } else { a.hi }, b.lo);
        Self::new(lo, mul_up(if b.hi >= 0.0 { a.hi } else { a.lo }, b.hi))
    }
}

impl Div for Interval {
    type Output = Self;
    #[inline]
    fn div(self, other: Self) -> Self {
        let (a, b) = if other.lo > 0.0 {
            (self, other)
        } else if other.hi < 0.0 {
            (-self, -other)
        } else {
            return Self::UNDEFINED;
        };
        let lo = -div_up(-a.lo, if a.lo >= 0.0 { b.hi } else { b.lo });
        Self::new(lo, div_up(a.hi, if a.hi >= 0.0 { b.lo } else { b.hi }))
    }
}

macro_rules! with_floats {
    ($($operator:ident $method:ident),*) => {$(
        impl $operator<f64> for Interval {
            type Output = Interval;
            #[inline]
            fn $method(self, other: f64) -> Interval {
                self.$method(Interval::from(other))
            }
        }
        impl $operator<Interval> for f64 {
            type Output = Interval;
            #[inline]
            fn $method(self, other: Interval) -> Interval {
                Interval::from(self).$method(other)
            }
        }
    )*};
}
with_floats!(Add add, Sub sub, Div div);

impl Mul<f64> for Interval {
    type Output = Self;
    #[inline]
    fn mul(self, factor: f64) -> Self {
        if !factor.is_finite() {
            return Self::UNDEFINED;
        }
        let (least, most) = match factor < 0.0 {
            true => (self.hi, self.lo),
            false => (self.lo, self.hi),
        };
        Self::new(mul_down(least, factor), mul_up(most, factor))
    }
}

impl Mul<Interval> for f64 {
    type Output = Interval;
    #[inline]
    fn mul(self, other: Interval) -> Interval {
        other * self
    }
}

impl std::iter::Sum for Interval {
    fn sum<I: Iterator<Item = Self>>(terms: I) -> Self {
        terms.fold(Self::ZERO, Add::add)
    }
}
