//! Elementary functions of intervals, on the `libm` crate, which gives the same bits on every
//! platform.

use super::bound::UNIT;
use super::estimate::Estimate;
use super::interval::Interval;
use super::round::{add_down, add_up};
use std::f64::consts::PI;

/// The relative error allowed to a value computed here: 8 units in the last place at least. `libm`
/// is assumed to err by at most 3, and no formula below adds up to more than 8.
const LIBM_ERROR: f64 = 8.0 * f64::EPSILON;

/// 1/(1 + e⁻ᵗ)
#[inline]
pub fn sigmoid(t: f64) -> f64 {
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

/// The same for a function that is exact at the one point `known`.
#[inline]
fn computed_at(function: impl Fn(f64) -> f64, t: f64, known: Option<f64>) -> (f64, f64) {
    let value = function(t);
    match Some(t) == known {
        true => (value, value),
        false => computed(value),
    }
}

impl Estimate {
    /// With one evaluation where the error is small: within 1e-3 of t, the slope σ is at most 1, and at
    /// most 1.01·softplus(t).
    #[inline]
    pub fn softplus(self) -> Self {
        if self.error < 1e-3 && self.value.abs() < 600.0 {
            let value = softplus(self.value);
            return Self::new(value, LIBM_ERROR * value)
                .widened(self.error * (1.01 * value).min(1.0));
        }
        Interval::from(self).softplus().into()
    }

    /// With one exponential where the error is small: within 1e-3 of t, σ′ is at most 1.01·σ(−|t|).
    #[inline]
    pub fn sigmoid(self) -> Self {
        if self.error < 1e-3 && self.value.abs() < 600.0 {
            let small = sigmoid(-self.value.abs());
            let value = if self.value >= 0.0 {
                1.0 - small
            } else {
                small
            };
            return Self::new(value, UNIT * value)
                .widened(small * (LIBM_ERROR + 1.01 * self.error));
        }
        Interval::from(self).sigmoid().into()
    }
}

impl Interval {
    /// The image under an increasing function, which is exact at the one point `known`.
    #[inline]
    fn increasing(
        self,
        function: impl Fn(f64) -> f64,
        known: Option<f64>,
        least: f64,
        most: f64,
    ) -> Self {
        if !self.is_defined() {
            return self;
        }
        let at = |t| computed_at(&function, t, known);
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

    /// The power. A whole exponent takes any base. Under a positive exponent the base is its
    /// nonnegative part, as for [`sqrt`](Self::sqrt); under any other it must be positive.
    pub fn pow(self, exponent: impl Into<Self>) -> Self {
        let exponent = exponent.into();
        let exact = exponent.lo() == exponent.hi();
        if !self.is_defined() {
            self
        } else if exact
            && exponent.lo().fract() == 0.0
            && exponent.lo().abs() <= f64::from(u32::MAX)
        {
            let power = self.whole_power(exponent.lo().abs() as u32);
            if exponent.lo() < 0.0 {
                1.0 / power
            } else {
                power
            }
        } else if exact && exponent.lo() == 0.5 {
            self.sqrt()
        } else if self.lo() <= 0.0 && self.hi() >= 0.0 && exponent.lo() > 0.0 {
            // An exponent that may be a whole number keeps the negative part, with either sign.
            let whole = exponent.lo().ceil() <= exponent.hi();
            let size = if whole { self.abs().hi() } else { self.hi() };
            let most = if size == 0.0 {
                0.0
            } else {
                Self::from(size).pow(exponent).hi()
            };
            Self::new(if whole && self.lo() < 0.0 { -most } else { 0.0 }, most)
        } else {
            (exponent * self.ln()).exp()
        }
    }

    fn whole_power(self, exponent: u32) -> Self {
        match exponent {
            0 => Self::ONE,
            // An odd power rises, so across 0 each end comes from its own end of the base.
            _ if exponent % 2 == 1 && self.lo() < 0.0 && self.hi() > 0.0 => {
                Self::new(self.lo(), 0.0)
                    .whole_power(exponent)
                    .hull(Self::new(0.0, self.hi()).whole_power(exponent))
            }
            _ if exponent % 2 == 1 => self * self.whole_power(exponent - 1),
            _ => self.whole_power(exponent / 2).square(),
        }
    }

    pub(crate) fn tanh(self) -> Self {
        self.increasing(libm::tanh, Some(0.0), -1.0, 1.0)
    }

    #[inline]
    #[doc(hidden)]
    pub fn sigmoid(self) -> Self {
        self.increasing(sigmoid, Some(0.0), 0.0, 1.0)
    }

    pub(crate) fn softplus(self) -> Self {
        self.increasing(softplus, None, 0.0, f64::INFINITY)
    }

    /// σ(t)σ(−t), the derivative of the sigmoid. It falls as |t| grows, and is s(1 − s) for s =
    /// σ(−|t|) ≤ ½.
    #[doc(hidden)]
    pub fn bell(self) -> Self {
        let s = (-self.abs()).sigmoid().min(0.5);
        let at = |s: f64| s * (1.0 - Self::from(s));
        Self::new(at(s.lo()).lo(), at(s.hi()).hi())
    }

    pub(crate) fn sin(self) -> Self {
        self.wave(libm::sin, 0.5)
    }

    pub(crate) fn cos(self) -> Self {
        self.wave(libm::cos, 0.0)
    }

    /// Sine or cosine, which is 1 at (`crest` + k)π for an even k, −1 for an odd k, and monotone in
    /// between.
    fn wave(self, function: fn(f64) -> f64, crest: f64) -> Self {
        let whole = Self::new(-1.0, 1.0);
        if !self.is_finite() {
            return if self.is_defined() { whole } else { self };
        }
        let at = |t: f64| {
            let (lo, hi) = computed_at(function, t, Some(0.0));
            Self::new(lo, hi)
        };
        // Both are 1-Lipschitz, which for a narrow interval says all there is, at the cost of one
        // call.
        let near = (at(self.mid()) + Self::around(0.0, self.radius())).meet(whole);
        let turns = self / Self::new(PI, PI.next_up()) - crest;
        if self.radius() <= 1e-8 || turns.abs().hi() > 1e15 {
            return near;
        }
        let ends = at(self.lo()).hull(at(self.hi()));
        let extremes = (turns.lo().ceil() as i64..=turns.hi().floor() as i64).take(2);
        extremes
            .fold(ends, |range, k| {
                range.hull(if k % 2 == 0 { Self::ONE } else { -Self::ONE })
            })
            .meet(near)
    }

    /// eᵗ − 1
    fn exp_m1(self) -> Self {
        self.increasing(libm::expm1, Some(0.0), -1.0, f64::INFINITY)
    }

    /// ln(1 + t). It is undefined unless the whole interval is above −1.
    #[doc(hidden)]
    pub fn ln_1p(self) -> Self {
        if self.lo() > -1.0 {
            self.increasing(libm::log1p, Some(0.0), f64::NEG_INFINITY, f64::INFINITY)
        } else {
            Self::UNDEFINED
        }
    }

    /// ln(eᵃ + eᵇ)
    #[doc(hidden)]
    pub fn log_add_exp(self, other: Self) -> Self {
        self.max(other) + (-(self - other).abs()).softplus()
    }
}

/// ln Σ p·eᵗ over outcomes (p, t) whose chances sum to 1, with no overflow and no loss where the t
/// are small.
///
/// It rises with each t, so each end comes from that end of the t. With the greatest of them taken
/// out, the sum is Σ p·eˢ = 1 + Σ p·(eˢ − 1) for some s ≤ 0. The first form is narrow when it is
/// far below 1, and the second when near.
pub fn log_mean_exp(outcomes: &[(Interval, Interval)]) -> Interval {
    let at = |end: fn(Interval) -> f64| {
        let possible = outcomes.iter().filter(|(chance, _)| end(*chance) > 0.0);
        let shift = possible
            .map(|(_, t)| end(*t).min(f64::MAX))
            .fold(f64::MIN, f64::max);
        let mean = |function: fn(Interval) -> Interval| {
            let term = |&(chance, t): &(Interval, Interval)| {
                // An infinite end stays one.
                chance * function(Interval::new(end(t).min(f64::MAX), end(t).max(f64::MIN)) - shift)
            };
            end(outcomes.iter().map(term).sum())
        };
        [
            Interval::from(mean(Interval::exp)).ln(),
            Interval::from(mean(Interval::exp_m1)).ln_1p(),
        ]
        .map(|log| end(log + shift))
    };
    if outcomes
        .iter()
        .any(|(chance, t)| !chance.is_defined() || !t.is_defined())
    {
        return Interval::UNDEFINED;
    }
    // `max` and `min` pass over a form that is NaN.
    let ([a, b], [c, d]) = (at(Interval::lo), at(Interval::hi));
    Interval::new(f64::NEG_INFINITY.max(a).max(b), f64::INFINITY.min(c).min(d))
}
