//! The rules of a proof, and what they may speak of.

use super::expression::Expression;
use super::form::{Form, Site, Symbol};
use super::layout::MU;
use super::scene::Scene;
use crate::algebra::{Fraction, Region};
use minimax_check_core::enclosure::Side;
use minimax_check_core::minimax::Class;
use minimax_check_lang::syntax::Span;
use serde::{Deserialize, Serialize};

/// A point, by its place in the scene's list for its player.
pub type Point = (Side, usize);

/// What holds between two sites of one function. The first six need sites that differ in one
/// player's point only.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Law {
    /// The function lies above its tangent plus the least curvature.
    Lower,
    /// It lies below its tangent plus the greatest curvature.
    Upper,
    /// All that the two bounds on the curvature say. It needs a whole space.
    Interpolation,
    /// Baillon–Haddad. It needs a set with an interior.
    Cocoercive,
    /// ∇ₓf is L-Lipschitz.
    LipschitzX,
    LipschitzY,
    /// The whole gradient is ℓ-Lipschitz.
    JointLipschitz,
    /// The function lies within (ℓ/2)‖d‖² of its tangent.
    JointLower,
    JointUpper,
    /// All that those say. It needs two whole spaces.
    JointInterpolation,
    /// The lower bound in x from the first and the upper bound in y from the second, which meet at
    /// the corner between them.
    Corner,
    /// The second has a maximiser for its y.
    Greatest,
    /// The gradient in y at the first bounds the rise to the second.
    Lojasiewicz,
    /// The rise to a maximiser bounds the change of the gradient in x. It needs a whole X.
    Drift,
    /// The laws of an operator. For the last, the first site is the zero.
    Monotone,
    CocoerciveField,
    WeakMinty,
}

/// In a file each site, point, symbol and parameter is a name.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "rule", rename_all = "kebab-case", deny_unknown_fields)]
pub enum Rule<S = Site, P = Point, V = Symbol, T = usize> {
    Between {
        law: Law,
        from: S,
        to: S,
    },
    /// The value is G-Lipschitz, with this parameter for the θ of ab ≤ (θa² + b²/θ)/2.
    Rise {
        from: S,
        to: S,
        theta: T,
    },
    /// A solution or a projection, against a point of its set.
    Optimal {
        solution: V,
        against: P,
    },
    /// On a whole space a solution's gradient is 0, and so orthogonal to any symbol.
    Stationary {
        solution: V,
        against: V,
    },
    Gradient {
        at: S,
    },
    Radius {
        point: P,
    },
    Diameter {
        from: P,
        to: P,
    },
    /// One of the setting's givens.
    Given {
        index: usize,
    },
    /// A length is at most the norm that it stands for.
    Length {
        of: V,
    },
    /// A fresh sample's value is unbiased.
    UnbiasedValue {
        at: S,
    },
    /// Its gradient's error is orthogonal to a symbol that does not depend on it.
    UnbiasedGradient {
        at: S,
        against: V,
    },
    Variance {
        at: S,
    },
    /// The same against σ.
    Noise {
        at: S,
    },
    /// A vector less its mean is orthogonal to a symbol that is not random.
    Mean {
        of: V,
        against: V,
    },
}

impl<S, P, V, T> Rule<S, P, V, T> {
    /// With other names for what it speaks of.
    pub fn renamed<S2, P2, V2, T2>(
        self,
        site: impl Fn(S) -> Option<S2>,
        point: impl Fn(P) -> Option<P2>,
        symbol: impl Fn(V) -> Option<V2>,
        parameter: impl Fn(T) -> Option<T2>,
    ) -> Option<Rule<S2, P2, V2, T2>> {
        Some(match self {
            Self::Between { law, from, to } => Rule::Between {
                law,
                from: site(from)?,
                to: site(to)?,
            },
            Self::Rise { from, to, theta } => Rule::Rise {
                from: site(from)?,
                to: site(to)?,
                theta: parameter(theta)?,
            },
            Self::Optimal { solution, against } => Rule::Optimal {
                solution: symbol(solution)?,
                against: point(against)?,
            },
            Self::Stationary { solution, against } => Rule::Stationary {
                solution: symbol(solution)?,
                against: symbol(against)?,
            },
            Self::Gradient { at } => Rule::Gradient { at: site(at)? },
            Self::Radius { point: it } => Rule::Radius { point: point(it)? },
            Self::Diameter { from, to } => Rule::Diameter {
                from: point(from)?,
                to: point(to)?,
            },
            Self::Given { index } => Rule::Given { index },
            Self::Length { of } => Rule::Length { of: symbol(of)? },
            Self::UnbiasedValue { at } => Rule::UnbiasedValue { at: site(at)? },
            Self::UnbiasedGradient { at, against } => Rule::UnbiasedGradient {
                at: site(at)?,
                against: symbol(against)?,
            },
            Self::Variance { at } => Rule::Variance { at: site(at)? },
            Self::Noise { at } => Rule::Noise { at: site(at)? },
            Self::Mean { of, against } => Rule::Mean {
                of: symbol(of)?,
                against: symbol(against)?,
            },
        })
    }
}

/// Something nonnegative, or 0.
#[derive(Clone, Debug)]
pub struct Fact {
    pub rule: Rule,
    pub statement: Expression,
    /// The statement, multiplied out.
    pub form: Form,
    /// Whether it is 0, so that its weight may have either sign.
    pub is_equation: bool,
}

#[derive(Clone, Debug)]
pub struct Given {
    pub form: Form,
    /// The same as a reader would write it.
    pub pieces: Vec<(Fraction, Form)>,
    pub is_equation: bool,
    pub ground: Ground,
}

/// Why a form is given.
#[derive(Clone, Copy, Debug)]
pub enum Ground {
    Hypothesis(Span),
    Invariant,
    /// What always holds of a sum over steps.
    Average,
    /// The cited theorem.
    Hessian,
    /// An iterated number, or each term of a sum over steps, is at least 0 by its form.
    Sign,
    /// What makes a vector the tangent residual.
    Residual,
    /// Under PL, of the nearest maximiser.
    Growth,
    /// Φ is at least its least value.
    Least,
    /// The case that an `abs`, `min` or `max` is in, which is counted from the first.
    Branch(usize, Span),
    /// An extremum of the scene, against one of its candidates.
    Extremum(usize),
}

impl Given {
    pub(crate) fn new(pieces: Vec<(Fraction, Form)>, ground: Ground) -> Self {
        Self {
            form: pieces.iter().map(|(weight, form)| weight * form).sum(),
            pieces,
            is_equation: false,
            ground,
        }
    }

    pub fn branch(&self) -> Option<usize> {
        match self.ground {
            Ground::Branch(index, _) => Some(index),
            _ => None,
        }
    }
}

/// All that a proof may take for granted.
#[derive(Clone, Debug)]
pub struct Setting {
    pub region: Region,
    pub scene: Scene,
    /// For each player, the least and the greatest. μ counts as 0 if the claim does not name it.
    pub curvature: [[Fraction; 2]; 2],
    /// ℓ, if the claim names it.
    pub ell: Option<Fraction>,
    pub class: Class,
    /// The bounds on the xx, xy and yy blocks. Each is L unless the claim says more.
    pub blocks: [Fraction; 3],
    /// ρ, if the claim names it.
    pub rho: Option<Fraction>,
    pub givens: Vec<Given>,
    /// The square of each [`Symbol::Length`].
    pub lengths: Vec<Form>,
}

impl Setting {
    /// The Lipschitz constant of one player's gradient, along a player's move.
    pub fn block(&self, of: Side, along: Side) -> &Fraction {
        &self.blocks[of as usize + along as usize]
    }

    pub fn mu(&self) -> Fraction {
        self.region.value(MU)
    }
}
