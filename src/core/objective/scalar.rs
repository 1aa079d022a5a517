//! The numbers that an objective is evaluated on.

use crate::enclosure::{self, Interval};
use std::iter::Sum;
use std::ops::{Add, Div, Mul, Neg, Sub};

pub(super) mod sealed {
    pub trait Sealed {}
}

/// A real number that an [`Objective`](super::Objective) can be evaluated on: a float, an interval,
/// or either with derivatives.
///
/// A float goes on the right of an operator: `x * 0.5`. There is no comparison, since f must be
/// smooth.
pub trait Scalar:
    sealed::Sealed
    + Copy
    + From<f64>
    + Sum
    + Neg<Output = Self>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Add<f64, Output = Self>
    + Sub<f64, Output = Self>
    + Mul<f64, Output = Self>
    + Div<f64, Output = Self>
{
    /// t²
    fn square(self) -> Self;
    /// √t
    fn sqrt(self) -> Self;
    /// eᵗ
    fn exp(self) -> Self;
    /// The natural logarithm.
    fn ln(self) -> Self;
    /// sin t
    fn sin(self) -> Self;
    /// cos t
    fn cos(self) -> Self;
    /// tanh t
    fn tanh(self) -> Self;
    /// 1/(1 + e⁻ᵗ)
    fn sigmoid(self) -> Self;
    /// ln(1 + eᵗ)
    fn softplus(self) -> Self;

    /// The inner product of two slices.
    fn dot(a: &[Self], b: &[Self]) -> Self {
        a.iter().zip(b).map(|(&a, &b)| a * b).sum()
    }
}

macro_rules! scalar {
    ($number:ty: $($method:ident = $function:expr),*) => {
        impl sealed::Sealed for $number {}
        impl Scalar for $number {
            $(#[inline]
            fn $method(self) -> Self {
                $function(self)
            })*
        }
    };
}
scalar!(f64: square = |t| t * t, sqrt = libm::sqrt, exp = libm::exp, ln = libm::log, sin = libm::sin, cos = libm::cos,
    tanh = libm::tanh, sigmoid = enclosure::sigmoid, softplus = enclosure::softplus);
scalar!(Interval: square = Interval::square, sqrt = Interval::sqrt, exp = Interval::exp, ln = Interval::ln,
    sin = Interval::sin, cos = Interval::cos, tanh = Interval::tanh, sigmoid = Interval::sigmoid,
    softplus = Interval::softplus);

/// The rest of what a `Function` is made of.
pub trait Real: Scalar {
    fn of(value: Interval) -> Self;
    fn power(self, exponent: Interval) -> Self;
    /// σ(t)σ(−t)
    fn bell(self) -> Self;
    fn size(self) -> Self;
    fn parity(self) -> Self;

    /// The same number, which is known to be no larger than this.
    fn within(self, _bound: f64) -> Self {
        self
    }
}

impl Real for f64 {
    fn of(value: Interval) -> Self {
        value.mid()
    }

    /// A solver may step a rounding error past the end of the domain.
    fn power(self, exponent: Interval) -> Self {
        let exponent = exponent.mid();
        let is_whole = exponent.fract() == 0.0;
        libm::pow(if is_whole { self } else { self.max(0.0) }, exponent)
    }

    fn bell(self) -> Self {
        let small = enclosure::sigmoid(-self.abs());
        small * (1.0 - small)
    }

    fn size(self) -> Self {
        self.abs()
    }

    fn parity(self) -> Self {
        1.0 - 2.0 * self.round().rem_euclid(2.0)
    }
}

impl Real for Interval {
    fn of(value: Interval) -> Self {
        value
    }

    fn power(self, exponent: Interval) -> Self {
        self.pow(exponent)
    }

    fn bell(self) -> Self {
        Interval::bell(self)
    }

    fn size(self) -> Self {
        self.abs()
    }

    fn within(self, bound: f64) -> Self {
        self.meet(Self::around(0.0, bound))
    }

    /// That of the whole numbers in it.
    fn parity(self) -> Self {
        match self.lo().ceil() == self.hi().floor() {
            true => self.lo().ceil().parity().into(),
            false => Self::new(-1.0, 1.0),
        }
    }
}
