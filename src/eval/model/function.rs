//! The functions of one number, each with its two derivatives.

use minimax_check_core::enclosure::{Interval, sigmoid};
use minimax_check_core::objective::Scalar;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Function {
    Square,
    Reciprocal,
    Sqrt,
    Power(Interval),
    Exp,
    Log,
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

pub(super) trait Real: Scalar {
    fn of(value: Interval) -> Self;
    fn power(self, exponent: Interval) -> Self;
    /// σ(t)σ(−t)
    fn bell(self) -> Self;
    fn size(self) -> Self;
    fn parity(self) -> Self;
}

impl Real for f64 {
    fn of(value: Interval) -> Self {
        value.mid()
    }

    /// A solver may step a rounding error past the end of the domain.
    fn power(self, exponent: Interval) -> Self {
        let exponent = exponent.mid();
        libm::pow(
            if exponent.fract() == 0.0 {
                self
            } else {
                self.max(0.0)
            },
            exponent,
        )
    }

    fn bell(self) -> Self {
        let small = sigmoid(-self.abs());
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

    /// That of the whole numbers in it.
    fn parity(self) -> Self {
        match self.lo().ceil() == self.hi().floor() {
            true => self.lo().ceil().parity().into(),
            false => Self::new(-1.0, 1.0),
        }
    }
}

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
        let is_whole = |it: Interval| it.lo() == it.hi() && it.lo().fract() == 0.0;
        let is_in_domain = match self.exponent() {
            Some(p) => is_whole(p) || t.lo() >= 0.0,
            None => self != Self::Parity || is_whole(t),
        };
        Some(self.value(t)).filter(|value| is_in_domain && value.is_finite())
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
            Self::Reciprocal => T::from(1.0) / t,
            Self::Sqrt => t.sqrt(),
            Self::Power(p) => t.power(p),
            Self::Exp => t.exp(),
            Self::Log => t.ln(),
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
            Self::Reciprocal => T::from(-1.0) / t.square(),
            Self::Sqrt => T::from(0.5) / t.sqrt(),
            Self::Power(p) => T::of(p) * t.power(p - 1.0),
            Self::Exp => t.exp(),
            Self::Log => T::from(1.0) / t,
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
            Self::Reciprocal => T::from(2.0) / (t * t.square()),
            Self::Sqrt => T::from(-0.25) / (t * t.sqrt()),
            Self::Power(p) => T::of(p * (p - 1.0)) * t.power(p - 2.0),
            Self::Exp => t.exp(),
            Self::Log => T::from(-1.0) / t.square(),
            Self::Sin => -t.sin(),
            Self::Cos => -t.cos(),
            Self::Tanh => (t * 2.0).bell() * t.tanh() * -8.0,
            Self::Sigmoid => -t.bell() * (t * 0.5).tanh(),
            Self::Softplus => t.bell(),
            Self::Abs | Self::Parity => f64::NAN.into(),
        }
    }
}
