//! Elementary functions of intervals, on the `libm` crate, which gives the same bits on every platform.

use super::round::{add_down, add_up};
use super::{Estimate, Interval, UNIT, pad};

/// The relative error allowed to a value computed here: 8 units in the last place at least. `libm` is assumed
/// to err by at most 3, and no formula below adds up to more than 8.
const LIBM_ERROR: f64 = 8.0 * f64::EPSILON;

/// 1/(1 + e⁻ᵗ)
#[inline]
pub(crate) fn sigmoid(t: f64) -> f64 {
    let small = libm::exp(-t.abs());
    (if t >= 0.0 { 1.0 } else { small }) / (1.0 + small)
}

/// ln(1 + eᵗ), as a sum of two nonnegative parts, neither of which overflows.
#[inline]
pub(crate) fn softplus(t: f64) -> f64 {
    t.max(0.0) + libm::log1p(libm::exp(-t.abs()))
}

/// The numbers that a computed `value` may stand for. The absolute part covers underflow.
#[inline]
fn computed(value: f64) -> (f64, f64) {
    let finite = value.clamp(f64::MIN, f64::MAX);
    let error = finite.abs() * LIBM_ERROR + f64::MIN_POSITIVE;
    (add_down(finite, -error), add_up(finite, error))
}

impl Estimate {
    /// With one exponential where the error is small: within 1e-3 of t, σ′ is at most 1.01·σ(−|t|).
    #[inline]
    pub fn sigmoid(self) -> Self {
        if self.error < 1e-3 && self.value.abs() < 600.0 {
            let small = sigmoid(-self.value.abs());
            let value = if self.value >= 0.0 { 1.0 - small } else { small };
            return Self { value, error: pad(small * (LIBM_ERROR + 1.01 * self.error) + UNIT * value) };
        }
        Interval::from(self).sigmoid().into()
    }
}

impl Interval {
    /// The image under an increasing function, which is exact at the one point `known`.
    #[inline]
    fn increasing(self, function: impl Fn(f64) -> f64, known: Option<f64>, least: f64, most: f64) -> Self {
        if !self.is_defined() {
            return self;
        }
        let at = |t| if Some(t) == known { (function(t), function(t)) } else { computed(function(t)) };
        Self::new(at(self.lo()).0.max(least), at(self.hi()).1.min(most))
    }

    /// The exponential.
    pub fn exp(self) -> Self {
        self.increasing(libm::exp, Some(0.0), 0.0, f64::INFINITY)
    }

    /// The natural logarithm. It is undefined unless the whole interval is positive.
    pub fn ln(self) -> Self {
        if self.lo() > 0.0 {
            self.increasing(libm::log, Some(1.0), f64::NEG_INFINITY, f64::INFINITY)
        } else {
            Self::UNDEFINED
        }
    }

    /// The power. A whole exponent takes any base. Under a positive exponent the base is its nonnegative part, as
    /// for [`sqrt`](Self::sqrt); under any other it must be positive.
    pub fn pow(self, exponent: impl Into<Self>) -> Self {
        let exponent = exponent.into();
        let exact = exponent.lo() == exponent.hi();
        if !self.is_defined() {
            self
        } else if exact && exponent.lo().fract() == 0.0 && exponent.lo().abs() <= f64::from(u32::MAX) {
            let power = self.whole_power(exponent.lo().abs() as u32);
            if exponent.lo() < 0.0 { 1.0 / power } else { power }
        } else if exact && exponent.lo() == 0.5 {
            self.sqrt()
        } else if self.lo() <= 0.0 && self.hi() >= 0.0 && exponent.lo() > 0.0 {
            // An exponent that may be a whole number keeps the negative part, with either sign.
            let whole = exponent.lo().ceil() <= exponent.hi();
            let size = if whole { self.abs().hi() } else { self.hi() };
            let most = if size == 0.0 { 0.0 } else { Self::from(size).pow(exponent).hi() };
            Self::new(if whole && self.lo() < 0.0 { -most } else { 0.0 }, most)
        } else {
            (exponent * self.ln()).exp()
        }
    }

    fn whole_power(self, exponent: u32) -> Self {
        match exponent {
            0 => Self::ONE,
            _ if exponent % 2 == 1 => self * self.whole_power(exponent - 1),
            _ => self.whole_power(exponent / 2).square(),
        }
    }

    pub(crate) fn tanh(self) -> Self {
        self.increasing(libm::tanh, Some(0.0), -1.0, 1.0)
    }

    #[inline]
    pub(crate) fn sigmoid(self) -> Self {
        self.increasing(sigmoid, Some(0.0), 0.0, 1.0)
    }

    pub(crate) fn softplus(self) -> Self {
        self.increasing(softplus, None, 0.0, f64::INFINITY)
    }

    /// σ(t)σ(−t), the derivative of the sigmoid. It falls as |t| grows, and is s(1 − s) for s = σ(−|t|) ≤ ½.
    pub(crate) fn bell(self) -> Self {
        let s = (-self.abs()).sigmoid().min(0.5);
        let at = |s: f64| s * (1.0 - Self::from(s));
        Self::new(at(s.lo()).lo(), at(s.hi()).hi())
    }

    pub(crate) fn sin(self) -> Self {
        self.wave(libm::sin)
    }

    pub(crate) fn cos(self) -> Self {
        self.wave(libm::cos)
    }

    /// Sine and cosine are 1-Lipschitz, and at most 1 in size.
    fn wave(self, function: fn(f64) -> f64) -> Self {
        let whole = Self::new(-1.0, 1.0);
        if self.is_defined() && !self.is_finite() {
            return whole;
        }
        let (lo, hi) = if self.mid() == 0.0 { (function(0.0), function(0.0)) } else { computed(function(self.mid())) };
        (Self::new(lo, hi) + Self::around(0.0, self.radius())).meet(whole)
    }
}
