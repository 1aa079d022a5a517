//! Forward differentiation of an objective that is written in Rust.

use super::function::Function;
use super::scalar::{Real, Scalar, sealed};
use crate::enclosure::Interval;
use std::iter::Sum;
use std::ops::{Add, Div, Mul, Neg, Sub};

/// A number and its derivative in one direction.
#[derive(Clone, Copy)]
pub(super) struct Dual<T> {
    pub value: T,
    pub slope: T,
}

impl<T: Real> Dual<T> {
    #[inline]
    fn new(value: T, slope: T) -> Self {
        Self { value, slope }
    }

    /// A variable that moves with the direction, or stands still.
    pub fn seed(value: T, moves: bool) -> Self {
        Self::new(value, f64::from(moves).into())
    }

    #[inline]
    fn apply(self, function: Function) -> Self {
        let t = self.value;
        Self::new(function.value(t), self.slope * function.slope(t))
    }
}

impl<T: Real> From<f64> for Dual<T> {
    fn from(value: f64) -> Self {
        Self::seed(value.into(), false)
    }
}

impl<T: Real> Neg for Dual<T> {
    type Output = Self;
    fn neg(self) -> Self {
        Self::new(-self.value, -self.slope)
    }
}

macro_rules! operator {
    ($operator:ident $method:ident, |$a:ident, $b:ident| $slope:expr, with a float $float:expr) => {
        impl<T: Real> $operator for Dual<T> {
            type Output = Self;
            #[inline]
            fn $method(self, $b: Self) -> Self {
                let $a = self;
                Self::new($a.value.$method($b.value), $slope)
            }
        }
        impl<T: Real> $operator<f64> for Dual<T> {
            type Output = Self;
            #[inline]
            fn $method(self, $b: f64) -> Self {
                let $a = self;
                Self::new($a.value.$method($b), $float)
            }
        }
    };
}
operator!(Add add, |a, b| a.slope + b.slope, with a float a.slope);
operator!(Sub sub, |a, b| a.slope - b.slope, with a float a.slope);
operator!(Mul mul, |a, b| a.slope * b.value + a.value * b.slope, with a float a.slope * b);
operator!(Div div, |a, b| (a.slope - a.value / b.value * b.slope) / b.value, with a float a.slope / b);

impl<T: Real> Sum for Dual<T> {
    fn sum<I: Iterator<Item = Self>>(terms: I) -> Self {
        terms.fold(0.0.into(), |sum, term| sum + term)
    }
}

impl<T> sealed::Sealed for Dual<T> {}

macro_rules! applied {
    ($($method:ident = $function:ident),*) => {$(
        fn $method(self) -> Self {
            self.apply(Function::$function)
        }
    )*};
}

impl<T: Real> Scalar for Dual<T> {
    applied!(
        square = Square,
        sqrt = Sqrt,
        exp = Exp,
        ln = Log,
        sin = Sin,
        cos = Cos
    );
    applied!(tanh = Tanh, sigmoid = Sigmoid, softplus = Softplus);
}

impl<T: Real> Real for Dual<T> {
    applied!(size = Abs, parity = Parity);

    fn of(value: Interval) -> Self {
        Self::seed(T::of(value), false)
    }

    fn power(self, exponent: Interval) -> Self {
        self.apply(Function::Power(exponent))
    }

    fn bell(self) -> Self {
        let slope = Function::Sigmoid.second_derivative(self.value);
        Self::new(self.value.bell(), self.slope * slope)
    }
}
