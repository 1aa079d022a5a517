//! Floats that carry a running bound on their error: the fast arithmetic of the certificates.
//!
//! One rounding to nearest errs by at most [`UNIT`] times its result, plus 2⁻¹⁰⁷⁵ if it underflows.
//! The bounds are themselves computed in f64, which [`pad`] accounts for.

use super::bound::{UNIT, norm_above, pad};
use super::interval::Interval;
use super::vector::{Ball, Vector};
use crate::dense::{self, Coords};
use crate::limits;
use std::ops::{Add, Mul, Neg};

/// Covers the terms of the error of an inner product that underflow before an entry of a problem
/// multiplies them.
const DOT_UNDERFLOW: f64 = 1e-218;
const _: () =
    assert!(limits::WEIGHTS as f64 * limits::MAGNITUDE * f64::MIN_POSITIVE * UNIT <= DOT_UNDERFLOW);

/// A number within `error` of `value`.
#[derive(Clone, Copy, Debug)]
pub struct Estimate {
    pub value: f64,
    pub error: f64,
}

impl Estimate {
    #[inline]
    pub fn new(value: f64, error: f64) -> Self {
        Self { value, error }
    }

    /// The result of one rounding that did not underflow.
    #[inline]
    pub fn rounded(value: f64) -> Self {
        Self::new(value, UNIT * value.abs())
    }

    #[inline]
    pub(crate) fn widened(self, by: f64) -> Self {
        Self::new(self.value, pad(self.error + by))
    }

    /// ‖p‖² for every p of the ball.
    #[inline]
    pub fn squared_norm(ball: Ball) -> Self {
        let squares = Self::dot(ball.center, Ball::exact(ball.center));
        let spread = ball.radius * (2.0 * pad(squares.value + squares.error).sqrt() + ball.radius);
        squares.widened(spread)
    }

    /// ⟨a, p⟩ for every p of the ball.
    #[inline(always)]
    pub fn dot(a: &[f64], ball: Ball) -> Self {
        let rounding = (dense::sum_depth(a.len()) + 1) as f64 * UNIT;
        let error = dense::sum_pairs(a, ball.center, |a, p| {
            a.abs() * (rounding * p.abs() + ball.radius)
        });

        Self::new(dense::dot(a, ball.center), pad(error) + DOT_UNDERFLOW)
    }
}

impl From<f64> for Estimate {
    #[inline]
    fn from(value: f64) -> Self {
        Self { value, error: 0.0 }
    }
}

impl From<Interval> for Estimate {
    #[inline]
    fn from(interval: Interval) -> Self {
        let value = interval.mid();
        let error = (interval.hi() - value).max(value - interval.lo());
        Self::new(value, pad(error))
    }
}

impl From<Estimate> for Interval {
    #[inline]
    fn from(estimate: Estimate) -> Self {
        Self::around(estimate.value, estimate.error)
    }
}

impl Neg for Estimate {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self::new(-self.value, self.error)
    }
}

impl<T: Into<Estimate>> Add<T> for Estimate {
    type Output = Self;
    #[inline]
    fn add(self, other: T) -> Self {
        let other = other.into();
        let value = self.value + other.value;
        Self::rounded(value).widened(self.error + other.error)
    }
}

impl<T: Into<Estimate>> Mul<T> for Estimate {
    type Output = Self;
    #[inline]
    fn mul(self, other: T) -> Self {
        let other = other.into();
        let value = self.value * other.value;
        let carried =
            self.value.abs() * other.error + self.error * (other.value.abs() + other.error);
        Self::rounded(value).widened(carried)
    }
}

/// A vector that is being summed, with an error for each entry.
pub struct Sum {
    values: Coords,
    /// Not yet padded.
    errors: Coords,
}

impl Sum {
    #[inline]
    pub fn zero(dim: usize) -> Self {
        Self {
            values: dense::zeros(dim),
            errors: dense::zeros(dim),
        }
    }

    /// Adds scale·direction.
    #[inline]
    pub fn add_scaled(&mut self, scale: Estimate, direction: &[f64]) {
        let carried = pad(scale.error + UNIT * scale.value.abs());
        for ((value, error), entry) in self.values.iter_mut().zip(&mut self.errors).zip(direction) {
            *value += scale.value * entry;
            *error += carried * entry.abs() + UNIT * value.abs();
        }
    }

    /// Adds scale·p, for every p of the ball.
    #[inline]
    pub fn add_ball(&mut self, scale: Estimate, ball: Ball) {
        self.add_scaled(scale, ball.center);
        let spread = (scale.value.abs() + scale.error) * ball.radius;
        for error in self.errors.iter_mut() {
            *error += spread;
        }
    }

    #[inline]
    pub fn add_entry(&mut self, index: usize, term: Estimate) {
        self.values[index] += term.value;
        self.errors[index] += term.error + UNIT * self.values[index].abs();
    }

    #[inline]
    pub fn negate(&mut self) {
        for value in self.values.iter_mut() {
            *value = -*value;
        }
    }

    #[inline]
    pub fn values(&self) -> &[f64] {
        &self.values
    }

    #[inline]
    pub fn entries(&self) -> impl Iterator<Item = Estimate> {
        let entries = self.values.iter().zip(&self.errors);
        entries.map(|(&value, &error)| Estimate::new(value, pad(error)))
    }

    /// Whether no entry overflowed or is undefined.
    #[inline]
    pub fn is_finite(&self) -> bool {
        let size = |value: f64, error: f64| value.abs() + error;
        dense::sum_pairs(&self.values, &self.errors, size).is_finite()
    }

    pub fn into_vector(self) -> Vector {
        Vector::ball(self.values, norm_above(&self.errors))
    }
}
