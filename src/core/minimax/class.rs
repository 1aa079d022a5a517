//! The classes of problems. A new assumption is a variant here, with its test.

use crate::enclosure::Side;
use crate::objective::Problem;

/// What is assumed of μ, or of μₓ.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Modulus {
    #[default]
    Any,
    Zero,
    Positive,
    /// Both of those were assumed.
    Neither,
}

impl Modulus {
    pub fn admits(self, value: f64) -> bool {
        match self {
            Self::Any => true,
            Self::Zero => value == 0.0,
            Self::Positive => value > 0.0,
            Self::Neither => false,
        }
    }

    fn and(self, other: Self) -> Self {
        match (self, other) {
            (Self::Any, only) | (only, Self::Any) => only,
            _ if self == other => self,
            _ => Self::Neither,
        }
    }
}

/// What is assumed of the atoms as functions of x. A later one implies the earlier.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub enum Convexity {
    #[default]
    Any,
    /// Convex but for a term of bounded slope, so that with μₓ > 0 a least value exists.
    Coercive,
    Convex,
}

/// One thing that chooses which problems are generated.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Assumption {
    Convexity(Convexity),
    Modulus(Side, Modulus),
    Whole(Side),
}

impl Assumption {
    pub const CONVEX: Self = Self::Convexity(Convexity::Convex);

    /// Why a problem does not meet it.
    pub fn obstacle(self, problem: &Problem) -> Option<&'static str> {
        let (is_met, obstacle) = match self {
            Self::Convexity(Convexity::Any) => (true, ""),
            Self::Convexity(Convexity::Coercive) => (
                problem.mu_x() > 0.0 && problem.nonconvexity().is_some(),
                "a minimum over a whole space needs `mu_x` > 0, and no term that outgrows it downward",
            ),
            Self::Convexity(Convexity::Convex) => (
                problem.is_convex(),
                "the claim needs atoms that are convex in x, with the modulus `mu_x`, and one is not certainly so",
            ),
            Self::Modulus(side, modulus) => (
                modulus.admits([problem.mu_x(), problem.mu()][side as usize]),
                match (side, modulus) {
                    (Side::X, Modulus::Zero) => "`mu_x` is positive, but the claim assumes μₓ = 0",
                    (Side::X, _) => "`mu_x` is 0, but the claim needs μₓ > 0",
                    (Side::Y, Modulus::Zero) => "`mu` is positive, but the claim assumes μ = 0",
                    (Side::Y, _) => "`mu` is 0, but the claim needs μ > 0",
                },
            ),
            Self::Whole(side) => (
                problem.set(side).is_whole(),
                [
                    "the claim assumes that X is the whole space",
                    "the claim assumes that Y is the whole space",
                ][side as usize],
            ),
        };
        (!is_met).then_some(obstacle)
    }
}

/// A class of problems. The default is all that meet Assumption 2.1: smooth, and concave in y, on
/// compact sets. Each method narrows it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Class {
    convexity: Convexity,
    moduli: [Modulus; 2],
    whole: [bool; 2],
}

impl Class {
    /// With μ > 0.
    pub fn strongly_concave(self) -> Self {
        self.and(Assumption::Modulus(Side::Y, Modulus::Positive))
    }

    /// With μ = 0.
    pub fn merely_concave(self) -> Self {
        self.and(Assumption::Modulus(Side::Y, Modulus::Zero))
    }

    /// With atoms that are convex in x.
    pub fn convex(self) -> Self {
        self.and(Assumption::CONVEX)
    }

    /// The same with μₓ > 0.
    pub fn strongly_convex(self) -> Self {
        self.and(Assumption::Modulus(Side::X, Modulus::Positive))
            .convex()
    }

    /// With the whole space for X.
    pub fn unconstrained_x(self) -> Self {
        self.and(Assumption::Whole(Side::X))
    }

    /// With the whole space for Y.
    pub fn unconstrained_y(self) -> Self {
        self.and(Assumption::Whole(Side::Y))
    }

    #[doc(hidden)]
    pub fn and(mut self, assumption: Assumption) -> Self {
        match assumption {
            Assumption::Convexity(more) if more > self.convexity => self.convexity = more,
            Assumption::Convexity(_) => {}
            Assumption::Modulus(side, more) => {
                self.moduli[side as usize] = self.modulus(side).and(more)
            }
            Assumption::Whole(side) => self.whole[side as usize] = true,
        }
        self
    }

    #[doc(hidden)]
    pub fn assumptions(self) -> impl Iterator<Item = Assumption> {
        let of_side = move |side| {
            let whole = self.is_whole(side).then_some(Assumption::Whole(side));
            whole
                .into_iter()
                .chain([Assumption::Modulus(side, self.modulus(side))])
        };
        let convexity = [Assumption::Convexity(self.convexity)];
        convexity
            .into_iter()
            .chain(Side::BOTH.into_iter().flat_map(of_side))
    }

    #[doc(hidden)]
    pub fn convexity(self) -> Convexity {
        self.convexity
    }

    #[doc(hidden)]
    pub fn is_convex(self) -> bool {
        self.convexity == Convexity::Convex
    }

    #[doc(hidden)]
    pub fn is_strongly_convex(self) -> bool {
        self.is_convex() && self.modulus(Side::X) == Modulus::Positive
    }

    #[doc(hidden)]
    pub fn modulus(self, side: Side) -> Modulus {
        self.moduli[side as usize]
    }

    #[doc(hidden)]
    pub fn is_whole(self, side: Side) -> bool {
        self.whole[side as usize]
    }
}
