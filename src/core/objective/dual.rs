//! The numbers that an own objective is written over, and forward automatic differentiation on
//! them.

use crate::enclosure::{self, Interval};
use std::iter::Sum;
use std::ops::{Add, Div, Mul, Neg, Sub};

mod sealed {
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

/// A number and its derivative in one direction.
#[derive(Clone, Copy)]
pub(super) struct Dual<T> {
    pub value: T,
    pub slope: T,
}

impl<T: Scalar> Dual<T> {
    /// A variable that moves with the direction, or stands still.
    pub fn seed(value: T, moves: bool) -> Self {
        Self {
            value,
            slope: f64::from(moves).into(),
        }
    }

    #[inline]
    fn chain(self, value: T, derivative: T) -> Self {
        Self {
            value,
            slope: self.slope * derivative,
        }
    }
}

impl<T: Scalar> From<f64> for Dual<T> {
    fn from(value: f64) -> Self {
        Self::seed(value.into(), false)
    }
}

impl<T: Scalar> Neg for Dual<T> {
    type Output = Self;
    fn neg(self) -> Self {
        Self {
            value: -self.value,
            slope: -self.slope,
        }
    }
}

macro_rules! operator {
    ($operator:ident $method:ident, |$a:ident, $b:ident| $slope:expr, with a float $float:expr) => {
        impl<T: Scalar> $operator for Dual<T> {
            type Output = Self;
            #[inline]
            fn $method(self, $b: Self) -> Self {
                let $a = self;
                Self {
                    value: $a.value.$method($b.value),
                    slope: $slope,
                }
            }
        }
        impl<T: Scalar> $operator<f64> for Dual<T> {
            type Output = Self;
            #[inline]
            fn $method(self, $b: f64) -> Self {
                let $a = self;
                Self {
                    value: $a.value.$method($b),
                    slope: $float,
                }
            }
        }
    };
}
operator!(Add add, |a, b| a.slope + b.slope, with a float a.slope);
operator!(Sub sub, |a, b| a.slope - b.slope, with a float a.slope);
operator!(Mul mul, |a, b| a.slope * b.value + a.value * b.slope, with a float a.slope * b);
operator!(Div div, |a, b| (a.slope - a.value / b.value * b.slope) / b.value, with a float a.slope / b);

impl<T: Scalar> Sum for Dual<T> {
    fn sum<I: Iterator<Item = Self>>(terms: I) -> Self {
        terms.fold(0.0.into(), |sum, term| sum + term)
    }
}

impl<T> sealed::Sealed for Dual<T> {}

impl<T: Scalar> Scalar for Dual<T> {
    fn square(self) -> Self {
        self.chain(self.value.square(), self.value * 2.0)
    }

    fn sqrt(self) -> Self {
        let root = self.value.sqrt();
        self.chain(root, T::from(0.5) / root)
    }

    fn exp(self) -> Self {
        let power = self.value.exp();
        self.chain(power, power)
    }

    fn ln(self) -> Self {
        self.chain(self.value.ln(), T::from(1.0) / self.value)
    }

    fn sin(self) -> Self {
        self.chain(self.value.sin(), self.value.cos())
    }

    fn cos(self) -> Self {
        self.chain(self.value.cos(), -self.value.sin())
    }

    fn tanh(self) -> Self {
        let tanh = self.value.tanh();
        self.chain(tanh, -tanh.square() + 1.0)
    }

    fn sigmoid(self) -> Self {
        let sigmoid = self.value.sigmoid();
        self.chain(sigmoid, sigmoid * (-sigmoid + 1.0))
    }

    fn softplus(self) -> Self {
        self.chain(self.value.softplus(), self.value.sigmoid())
    }
}
