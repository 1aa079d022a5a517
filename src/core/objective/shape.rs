//! The functions that a term of the built-in family may have.

use super::function::Function;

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

    #[inline(always)]
    pub(super) fn function(self) -> Function {
        match self {
            Self::Sin => Function::Sin,
            Self::Tanh => Function::Tanh,
            Self::Softplus => Function::Softplus,
            Self::HalfSquare => Function::HalfSquare,
        }
    }
}
