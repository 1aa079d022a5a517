//! The functions of one number, each with its two derivatives. The built-in family, models and
//! objectives in Rust all take them from here.

use super::scalar::Real;
use crate::enclosure::{Estimate, Interval, sigmoid};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Function {
    Square,
    HalfSquare,
    Reciprocal,
    Sqrt,
    Power(Interval),
    Exp,
    Log,
    /// t·log t
    TimesLog,
    Sin,
    Cos,
    Tanh,
    Sigmoid,
    Softplus,
    /// Only of what depends on neither player.
    Abs,
    /// (−1)ᵏ, of a whole number that depends on neither player.
    Parity,
}

/// Just above 4/(3√3), the greatest value of |tanh″|.
const TANH_CURVATURE: f64 = 0.769_800_358_92;

impl Function {
    pub const NAMED: [(&str, Self); 9] = [
        ("exp", Self::Exp),
        ("log", Self::Log),
        ("sqrt", Self::Sqrt),
        ("sin", Self::Sin),
        ("cos", Self::Cos),
        ("tanh", Self::Tanh),
        ("sigmoid", Self::Sigmoid),
        ("softplus", Self::Softplus),
        ("abs", Self::Abs),
    ];

    /// The value, or None unless it is certainly defined and finite on all of an interval. A root of
    /// an interval alone would pass over its negative part.
    pub fn checked(self, t: Interval) -> Option<Interval> {
        self.defined(t).filter(|value| value.is_finite())
    }

    /// The same, but it may be unbounded.
    pub fn defined(self, t: Interval) -> Option<Interval> {
        let is_whole = |it: Interval| it.lo() == it.hi() && it.lo().fract() == 0.0;
        let is_in_domain = match self.exponent() {
            Some(p) => is_whole(p) || t.lo() >= 0.0,
            None => self != Self::Parity || is_whole(t),
        };
        Some(self.value(t)).filter(|value| is_in_domain && value.is_defined())
    }

    /// The p of a function that is tᵖ.
    pub fn exponent(self) -> Option<Interval> {
        match self {
            Self::Square => Some(2.0.into()),
            Self::Reciprocal => Some((-1.0).into()),
            Self::Sqrt => Some(0.5.into()),
            Self::Power(p) => Some(p),
            _ => None,
        }
    }

    #[inline]
    pub fn value<T: Real>(self, t: T) -> T {
        match self {
            Self::Square => t.square(),
            Self::HalfSquare => t.square() * 0.5,
            Self::Reciprocal => T::from(1.0) / t,
            Self::Sqrt => t.sqrt(),
            Self::Power(p) => t.power(p),
            Self::Exp => t.exp(),
            Self::Log => t.ln(),
            Self::TimesLog => t * t.ln(),
            Self::Sin => t.sin(),
            Self::Cos => t.cos(),
            Self::Tanh => t.tanh(),
            Self::Sigmoid => t.sigmoid(),
            Self::Softplus => t.softplus(),
            Self::Abs => t.size(),
            Self::Parity => t.parity(),
        }
    }

    #[inline]
    pub fn slope<T: Real>(self, t: T) -> T {
        match self {
            Self::Square => t * 2.0,
            Self::HalfSquare => t,
            Self::Reciprocal => T::from(-1.0) / t.square(),
            Self::Sqrt => T::from(0.5) / t.sqrt(),
            Self::Power(p) => T::of(p) * t.power(p - 1.0),
            Self::Exp => t.exp(),
            Self::Log => T::from(1.0) / t,
            Self::TimesLog => t.ln() + 1.0,
            Self::Sin => t.cos(),
            Self::Cos => -t.sin(),
            Self::Tanh => (t * 2.0).bell() * 4.0,
            Self::Sigmoid => t.bell(),
            Self::Softplus => t.sigmoid(),
            Self::Abs | Self::Parity => f64::NAN.into(),
        }
    }

    #[inline]
    pub fn second_derivative<T: Real>(self, t: T) -> T {
        match self {
            Self::Square => 2.0.into(),
            Self::HalfSquare => 1.0.into(),
            Self::Reciprocal => T::from(2.0) / (t * t.square()),
            Self::Sqrt => T::from(-0.25) / (t * t.sqrt()),
            Self::Power(p) => T::of(p * (p - 1.0)) * t.power(p - 2.0),
            Self::Exp => t.exp(),
            Self::Log => T::from(-1.0) / t.square(),
            Self::TimesLog => T::from(1.0) / t,
            Self::Sin => -t.sin(),
            Self::Cos => -t.cos(),
            Self::Tanh => (t.tanh() * -2.0 * self.slope(t)).within(TANH_CURVATURE),
            Self::Sigmoid => -t.bell() * (t * 0.5).tanh(),
            Self::Softplus => t.bell(),
            Self::Abs | Self::Parity => f64::NAN.into(),
        }
    }

    /// The value in the fast arithmetic of the certificates. The commonest need no interval function.
    #[inline(always)]
    pub fn estimate_value(self, t: Estimate) -> Estimate {
        match self {
            Self::HalfSquare => t * t * 0.5,
            Self::Softplus => t.softplus(),
            Self::Sigmoid => t.sigmoid(),
            _ => self.value(Interval::from(t)).into(),
        }
    }

    #[inline(always)]
    pub fn estimate_slope(self, t: Estimate) -> Estimate {
        match self {
            Self::HalfSquare => t,
            Self::Softplus => t.sigmoid(),
            _ => self.slope(Interval::from(t)).into(),
        }
    }

    /// Both derivatives for the solvers, from one exponential where that gives both.
    #[inline]
    pub fn derivatives(self, t: f64) -> (f64, f64) {
        match self {
            Self::Tanh => {
                let small = sigmoid(-2.0 * t.abs());
                let slope = 4.0 * small * (1.0 - small);
                (slope, -2.0 * slope * (1.0 - 2.0 * small).copysign(t))
            }
            Self::Softplus => {
                let small = sigmoid(-t.abs());
                let slope = if t >= 0.0 { 1.0 - small } else { small };
                (slope, small * (1.0 - small))
            }
            _ => (self.slope(t), self.second_derivative(t)),
        }
    }
}
