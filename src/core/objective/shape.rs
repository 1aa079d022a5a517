//! The functions of one variable that have a name. A new one is added here, and nowhere else.

use crate::enclosure::{Estimate, Interval, sigmoid};

/// The function of one variable in a coupling or a penalty.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Shape {
    /// sin t. For couplings only.
    Sin,
    /// tanh t. For couplings only.
    Tanh,
    /// ln(1 + eᵗ)
    Softplus,
    /// t²/2
    HalfSquare,
}

/// Just above 4/(3√3), the greatest value of |tanh″|.
const TANH_CURVATURE: f64 = 0.769_800_358_92;

impl Shape {
    #[doc(hidden)]
    pub const ALL: [Self; 4] = [Self::Sin, Self::Tanh, Self::Softplus, Self::HalfSquare];

    /// The name in a case file and in a printed formula.
    #[doc(hidden)]
    pub fn name(self) -> &'static str {
        match self {
            Self::Sin => "sin",
            Self::Tanh => "tanh",
            Self::Softplus => "softplus",
            Self::HalfSquare => "half-square",
        }
    }

    #[doc(hidden)]
    pub fn is_convex(self) -> bool {
        matches!(self, Self::Softplus | Self::HalfSquare)
    }

    #[inline]
    pub(crate) fn value(self, t: Interval) -> Interval {
        match self {
            Self::Sin => t.sin(),
            Self::Tanh => t.tanh(),
            Self::Softplus => t.softplus(),
            Self::HalfSquare => t.square() * 0.5,
        }
    }

    #[inline]
    pub(crate) fn slope(self, t: Interval) -> Interval {
        match self {
            Self::Sin => t.cos(),
            Self::Tanh => 4.0 * (t + t).bell(),
            Self::Softplus => t.sigmoid(),
            Self::HalfSquare => t,
        }
    }

    pub(crate) fn second_derivative(self, t: Interval) -> Interval {
        match self {
            Self::Sin => -t.sin(),
            Self::Tanh => {
                (-2.0 * t.tanh() * self.slope(t)).meet(Interval::around(0.0, TANH_CURVATURE))
            }
            Self::Softplus => t.bell(),
            Self::HalfSquare => Interval::ONE,
        }
    }

    /// The value in the fast arithmetic of the certificates. The commonest need no interval
    /// function.
    #[inline(always)]
    pub(crate) fn estimate_value(self, t: Estimate) -> Estimate {
        match self {
            Self::HalfSquare => t * t * 0.5,
            Self::Softplus => t.softplus(),
            _ => self.value(t.into()).into(),
        }
    }

    #[inline(always)]
    pub(crate) fn estimate_slope(self, t: Estimate) -> Estimate {
        match self {
            Self::HalfSquare => t,
            Self::Softplus => t.sigmoid(),
            _ => self.slope(t.into()).into(),
        }
    }

    /// The value in plain f64, for the solvers.
    #[inline]
    pub(crate) fn at(self, t: f64) -> f64 {
        match self {
            Self::Sin => libm::sin(t),
            Self::Tanh => libm::tanh(t),
            Self::Softplus => crate::enclosure::softplus(t),
            Self::HalfSquare => t * t / 2.0,
        }
    }

    /// The first and second derivative in plain f64, for the solvers.
    #[inline]
    pub(crate) fn derivatives(self, t: f64) -> (f64, f64) {
        match self {
            Self::Sin => {
                let (sin, cos) = libm::sincos(t);
                (cos, -sin)
            }
            Self::Tanh => {
                let small = sigmoid(-2.0 * t.abs());
                let slope = 4.0 * small * (1.0 - small);
                (slope, -2.0 * slope * (1.0 - 2.0 * small).copysign(t))
            }
            Self::Softplus => {
                let small = sigmoid(-t.abs());
                (
                    if t >= 0.0 { 1.0 - small } else { small },
                    small * (1.0 - small),
                )
            }
            Self::HalfSquare => (t, 1.0),
        }
    }
}
