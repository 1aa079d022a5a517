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

/// What stands in place of concavity in y. Of two that are assumed, the later one counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Structure {
    #[default]
    Concave,
    Nonconcave,
    /// Y is a whole space, and the population has ‖∇ᵧF‖² ≥ 2μ(Φ − F) with μ > 0.
    Lojasiewicz,
    /// V is any Lipschitz field.
    Operator,
}

impl Structure {
    pub(super) const NOT_CONCAVE: &str =
        "the claim needs atoms that are concave in y, and one is not certainly so";
}

/// What is assumed of the V of each atom of an operator. A later one implies the earlier.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Monotonicity {
    #[default]
    Any,
    Monotone,
    Cocoercive,
}

/// One thing that chooses which problems are generated.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Assumption {
    Convexity(Convexity),
    Modulus(Side, Modulus),
    Whole(Side),
    Structure(Structure),
    /// f is affine in x, and affine in y.
    Bilinear,
    Monotonicity(Monotonicity),
    /// A problem has it once `View::minty` finds its zero.
    WeakMinty,
}

impl Assumption {
    pub const CONVEX: Self = Self::Convexity(Convexity::Convex);
    pub const NOTHING: Self = Self::Monotonicity(Monotonicity::Any);

    /// Why a problem does not meet it, as one assumption of a class.
    pub fn obstacle(self, problem: &Problem, class: Class) -> Option<&'static str> {
        let (is_met, obstacle) = match self {
            Self::Convexity(Convexity::Any)
            | Self::Monotonicity(Monotonicity::Any)
            | Self::Structure(Structure::Operator)
            | Self::WeakMinty => (true, ""),
            Self::Convexity(Convexity::Coercive) => (
                problem.mu_x() > 0.0 && problem.nonconvexity().is_some(),
                "a minimum over a whole space needs `mu_x` > 0, and no term that outgrows it downward",
            ),
            Self::Convexity(Convexity::Convex) => (
                problem.is_convex(),
                "the claim needs atoms that are convex in x, with the modulus `mu_x`, and one is not certainly so",
            ),
            Self::Modulus(side, modulus) => (
                modulus.admits([problem.mu_x(), class.mu(problem)][side as usize]),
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
            Self::Structure(Structure::Concave) => (problem.is_concave(), Structure::NOT_CONCAVE),
            Self::Structure(Structure::Nonconcave) => (
                !problem.is_operator(),
                "the claim needs an objective, and this problem is an operator",
            ),
            Self::Structure(Structure::Lojasiewicz) => (
                problem.y_set().is_whole() && class.mu(problem) > 0.0,
                "the claim needs a whole Y and a population that is PL, and this one is not certainly so",
            ),
            Self::Bilinear => (
                matches!(problem.blocks(), [0.0, _, 0.0]) && problem.is_monotone(),
                "the claim needs atoms that are affine in x and in y, and one is not certainly so",
            ),
            Self::Monotonicity(Monotonicity::Monotone) => (
                problem.is_monotone(),
                "the claim needs atoms with a monotone V, and one is not certainly so",
            ),
            Self::Monotonicity(Monotonicity::Cocoercive) => (
                problem.cocoercivity().is_some(),
                "the claim needs atoms with a cocoercive V, and one is not certainly so",
            ),
        };
        (!is_met).then_some(obstacle)
    }
}

/// A class of problems. The default is all that meet Assumption 2.1: smooth, and concave in y, on
/// compact sets. Each method narrows it, or puts something else in place of concavity.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Class {
    convexity: Convexity,
    moduli: [Modulus; 2],
    whole: [bool; 2],
    structure: Structure,
    is_bilinear: bool,
    monotonicity: Monotonicity,
    is_weak_minty: bool,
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

    /// With atoms that are affine in x, and affine in y.
    pub fn bilinear(self) -> Self {
        self.and(Assumption::Bilinear)
    }

    /// With atoms that are smooth, and need not be concave.
    pub fn nonconcave(self) -> Self {
        self.and(Assumption::Structure(Structure::Nonconcave))
    }

    /// With the whole space for Y, and a population that has ‖∇ᵧF‖² ≥ 2μ(Φ − F) in place of concavity.
    pub fn pl(self) -> Self {
        self.and(Assumption::Structure(Structure::Lojasiewicz))
    }

    /// With any Lipschitz field V. Its parts stand for ∇ₓF and −∇ᵧF, and F has no value.
    pub fn operator(self) -> Self {
        self.and(Assumption::Structure(Structure::Operator))
    }

    /// The same with ⟨ΔV, Δz⟩ ≥ 0.
    pub fn monotone(self) -> Self {
        self.and(Assumption::Monotonicity(Monotonicity::Monotone))
    }

    /// The same with ⟨ΔV, Δz⟩ ≥ ‖ΔV‖²/ℓ.
    pub fn cocoercive(self) -> Self {
        self.and(Assumption::Monotonicity(Monotonicity::Cocoercive))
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
            Assumption::Structure(structure) => {
                self.structure = self.structure.max(structure);
                if structure == Structure::Lojasiewicz {
                    self = self.unconstrained_y().strongly_concave();
                }
            }
            Assumption::Bilinear => {
                self.is_bilinear = true;
                self = self.convex().merely_concave();
                self = self.and(Assumption::Modulus(Side::X, Modulus::Zero));
            }
            Assumption::Monotonicity(Monotonicity::Any) => {}
            Assumption::Monotonicity(more) => {
                self.monotonicity = self.monotonicity.max(more);
                self = self.operator();
            }
            Assumption::WeakMinty => {
                self.is_weak_minty = true;
                self = self.operator();
            }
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
        let first = [
            Assumption::Structure(self.structure),
            Assumption::Convexity(self.convexity),
            Assumption::Monotonicity(self.monotonicity),
        ];
        first
            .into_iter()
            .chain(self.is_bilinear.then_some(Assumption::Bilinear))
            .chain(self.is_weak_minty.then_some(Assumption::WeakMinty))
            .chain(Side::BOTH.into_iter().flat_map(of_side))
    }

    /// What μ is on a problem of the class. It is 0 if the problem has none.
    #[doc(hidden)]
    #[inline]
    pub fn mu(self, problem: &Problem) -> f64 {
        match self.structure {
            Structure::Lojasiewicz if problem.mu() == 0.0 || !problem.is_concave() => {
                problem.valley().map_or(0.0, |it| it.modulus)
            }
            _ => problem.mu(),
        }
    }

    /// The same for ℓ.
    #[doc(hidden)]
    pub fn ell(self, problem: &Problem) -> f64 {
        let is_cocoercive = self.monotonicity == Monotonicity::Cocoercive;
        let own = is_cocoercive.then(|| problem.cocoercivity()).flatten();
        own.unwrap_or_else(|| problem.ell())
    }

    #[doc(hidden)]
    #[inline]
    pub fn structure(self) -> Structure {
        self.structure
    }

    #[doc(hidden)]
    pub fn is_concave(self) -> bool {
        self.structure == Structure::Concave
    }

    #[doc(hidden)]
    pub fn is_operator(self) -> bool {
        self.structure == Structure::Operator
    }

    #[doc(hidden)]
    pub fn is_bilinear(self) -> bool {
        self.is_bilinear
    }

    #[doc(hidden)]
    pub fn monotonicity(self) -> Monotonicity {
        self.monotonicity
    }

    /// Whether V is, as an operator or as the field of an objective that is convex and concave.
    #[doc(hidden)]
    pub fn is_monotone(self) -> bool {
        self.monotonicity != Monotonicity::Any || (self.is_convex() && self.is_concave())
    }

    #[doc(hidden)]
    pub fn is_weak_minty(self) -> bool {
        self.is_weak_minty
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
