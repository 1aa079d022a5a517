//! What each rule says, and where it applies.
//!
//! Between two sites d is the step, Δ the change along it, and the remainder is Δf − ⟨∇f, d⟩. These are the reasons.
//!
//! - **The bounds on the remainder** integrate Definition 2.1 along the segment, which lies in the set. Along y the
//!   upper one has the −μ of Assumption 2.1, and along x the lower one has the μₓ of a convex f. μ counts as 0 if the
//!   claim does not name it, and μₓ unless the proof needs it.
//! - **The Lipschitz bounds** are Definition 2.1. Through a corner of the grid they give all of it. The joint ones are
//!   the definition of ℓ, and a claim that names ℓ and not L has ℓ for L throughout.
//! - **Cocoercivity** is Baillon–Haddad for f − (a/2)‖·‖², on a set with an interior. It fails on a flat Y: take
//!   f = y₁y₂ on y₂ = 0. But every law holds for the part of ∇ᵧf that lies along Y. So no hypothesis is needed if ∇ᵧ occurs
//!   only inside `proj_Y`, or in inner products with differences of points of Y. The same goes for X.
//! - **The rise** of a value is the mean value theorem, and ab ≤ (θa² + b²/θ)/2. G and the radii are Assumption 2.1.
//! - **Optimality** is that of first order. For a prox, F(p, y) + ‖p − x‖²/(2λ) has a saddle point, and at μ = 0, y*(p)
//!   is its y.
//! - **A fresh sample** is unbiased where neither the point nor the other factor depends on it. Variances add, and one
//!   sample's second moment is at most G².
//!
//! If μ = L, then ‖Δ∇ᵧf‖ ≤ L‖d‖ and ⟨Δ∇ᵧf, d⟩ ≤ −L‖d‖² leave only Δ∇ᵧf = −Ld, which is built in.
//!
//! A test evaluates each law, as the prover builds it, on generated problems with every kind of set.

use super::expression::{
    Direction, Expression, Quantity, Terms, change, distance, gradient, point, slope, squared,
    step, value, vector,
};
use super::form::{Scalar, Site, Symbol, Vector};
use super::rule::{Fact, Law, Rule, Setting};
use super::scene::Origin;
use crate::algebra::Fraction;
use minimax_check_core::enclosure::Side::{self, X, Y};

/// The change of the gradient of f − (curvature/2)‖·‖².
fn shifted_change(side: Side, sites: [Site; 2], curvature: &Fraction) -> Terms<Direction> {
    change(side, sites) - curvature.clone() * step(side, sites).bracket()
}

impl Setting {
    /// None if the rule does not apply. Its sites, points and symbols are those of the scene.
    pub fn fact(&self, rule: Rule) -> Option<Fact> {
        let statement = self.statement(rule)?;
        Some(Fact {
            rule,
            form: statement.expand(&self.scene),
            statement,
            is_equation: match rule {
                Rule::UnbiasedValue { .. } | Rule::UnbiasedGradient { .. } => true,
                Rule::Mean { .. } | Rule::Stationary { .. } => true,
                Rule::Given { index } => self.givens[index].is_equation,
                _ => false,
            },
        })
    }

    fn statement(&self, rule: Rule) -> Option<Expression> {
        let scene = &self.scene;
        // Only where the function is a mean of fresh samples, on which the points do not depend.
        let population = |site| scene.is_fresh(site).then(|| scene.population(site));
        let error = |site| Some(gradient(site) - gradient(population(site)?));
        let variance = |site| Some(scene.samples(site) * error(site)?.square());
        Some(match rule {
            Rule::Between { from, to, .. } | Rule::Rise { from, to, .. }
                if from.function != to.function =>
            {
                return None;
            }
            Rule::Between { law, .. } if !self.has(law) => return None,
            Rule::Rise { .. } | Rule::UnbiasedValue { .. } if self.class.is_operator() => {
                return None;
            }
            Rule::Between { law, from, to } => match self
                .of_class(law, [from, to])
                .or_else(|| self.joint(law, [from, to]))
            {
                Some(statement) => statement,
                None => self.along(law, from.along(to)?, [from, to])?,
            },
            Rule::Rise { from, to, theta } => {
                let theta = &self.region.value(theta);
                let is_nonzero = self.region.nonzero(theta.top()).is_ok();
                (is_nonzero && self.region.is_nonnegative(theta)).then_some(())?;
                theta / 2 * squared(Scalar::G) + (theta * 2).recip() * distance([from, to])
                    - value(to)
                    + value(from)
            }
            Rule::Optimal { solution, against } => {
                let optimum = scene.optimum(solution).filter(|it| it.side == against.0)?;
                let step = point((optimum.side, optimum.point)) - point(against);
                vector(optimum.normal.clone()).dot(step)
            }
            Rule::Stationary { solution, against } => {
                let optimum = scene.optimum(solution)?;
                scene.whole[optimum.side as usize].then_some(())?;
                vector(optimum.normal.clone()).dot(vector(Vector::of(against)))
            }
            Rule::Gradient { at } => {
                squared(Scalar::G) - slope(X, at).square() - slope(Y, at).square()
            }
            Rule::Radius { point: it } => squared(Scalar::Radius(it.0)) - point(it).square(),
            Rule::Diameter { from, to } => {
                (from.0 == to.0).then_some(())?;
                squared(Scalar::Diameter(from.0)) - (point(from) - point(to)).square()
            }
            Rule::Given { index } => {
                let pieces = self.givens.get(index)?.pieces.iter().cloned();
                Terms(
                    pieces
                        .map(|(weight, it)| (weight, Quantity::Expanded(it)))
                        .collect(),
                )
            }
            Rule::Length { of } => {
                let Symbol::Length(index) = of else {
                    return None;
                };
                Terms::from(Quantity::Expanded(self.lengths[index].clone()))
                    - Quantity::Expanded(Vector::of(of).square()).into()
            }
            Rule::UnbiasedValue { at } => value(at) - value(population(at)?),
            Rule::UnbiasedGradient { at, against } => {
                let shared = scene.sources_of_symbol(against) & scene.own_source(at.function);
                (shared == 0).then_some(error(at)?.dot(vector(Vector::of(against))))?
            }
            Rule::Variance { at } => {
                squared(Scalar::G) - gradient(population(at)?).square() - variance(at)?
            }
            // σ says nothing of the variance within a dataset.
            Rule::Noise { at } if scene.functions[at.function].pool.is_some() => return None,
            Rule::Noise { at } => squared(Scalar::Sigma) - variance(at)?,
            Rule::Mean { of, against } => {
                let Some(Origin::Mean(random)) = scene.origin(of) else {
                    return None;
                };
                (scene.sources_of_symbol(against) == 0).then_some(())?;
                vector(random - &Vector::of(of)).dot(vector(Vector::of(against)))
            }
        })
    }

    fn joint(&self, law: Law, sites @ [from, to]: [Site; 2]) -> Option<Expression> {
        let tangent = |side, at| slope(side, at).dot(step(side, sites));
        let remainder = || value(to) - value(from) - tangent(X, from) - tangent(Y, from);
        Some(match (law, &self.ell) {
            (Law::JointLipschitz, Some(ell)) => {
                ell.pow(2) * distance(sites) - (gradient(to) - gradient(from)).square()
            }
            (Law::JointLower, Some(ell)) => remainder() + ell / 2 * distance(sites),
            (Law::JointUpper, Some(ell)) => ell / 2 * distance(sites) - remainder(),
            // As `Law::Interpolation`, with curvatures from −ℓ to ℓ.
            (Law::JointInterpolation, Some(ell)) if self.scene.whole == [true; 2] => {
                ell * 4 * self.joint(Law::JointLower, sites)?.bracket()
                    - shifted_change(X, sites, &-ell).square()
                    - shifted_change(Y, sites, &-ell).square()
            }
            (Law::Corner, _) => {
                let [[least, _], [_, greatest]] = &self.curvature;
                value(to)
                    - value(from)
                    - tangent(X, from)
                    - tangent(Y, to)
                    - least / 2 * step(X, sites).square()
                    + greatest / 2 * step(Y, sites).square()
            }
            _ => return None,
        })
    }

    fn along(&self, law: Law, side: Side, sites @ [from, to]: [Site; 2]) -> Option<Expression> {
        let tangent = || slope(side, from).dot(step(side, sites));
        let shifted = |curvature| shifted_change(side, sites, curvature);
        let lipschitz =
            |of| self.block(of, side).pow(2) * distance(sites) - change(of, sites).square();
        let [least, greatest] = &self.curvature[side as usize];
        Some(match law {
            Law::Lower => value(to) - value(from) - tangent() - least / 2 * distance(sites),
            Law::Upper => value(from) + tangent() - value(to) + greatest / 2 * distance(sites),
            Law::LipschitzX => lipschitz(X),
            Law::LipschitzY => lipschitz(Y),
            Law::Cocoercive => -shifted(least).dot(shifted(greatest)),
            // With curvatures from a to b on a whole space, f − (a/2)‖·‖² is convex and
            // (b − a)-smooth. So its remainder is at least the squared change of its gradient over
            // 2(b − a).
            Law::Interpolation if self.scene.whole[side as usize] => {
                (greatest - least) * 2 * self.along(Law::Lower, side, sites)?.bracket()
                    - shifted(least).square()
            }
            _ => return None,
        })
    }

    /// The sum of two facts in few words, if they bound the curvature along one step, each way.
    pub fn there_and_back(&self, there: &Fact, back: &Fact) -> Option<Expression> {
        let Rule::Between { law, from, to } = there.rule else {
            return None;
        };
        let side = from.along(to)?;
        let step = || step(side, [from, to]);
        let [least, greatest] = self.curvature[side as usize].clone();
        let between = |from, to| Rule::Between { law, from, to };
        let sum = match law {
            _ if back.rule != between(to, from) => return None,
            Law::Lower => change(side, [from, to]).dot(step()) - least * step().square(),
            Law::Upper => change(side, [to, from]).dot(step()) + greatest * step().square(),
            _ => return None,
        };
        (sum.expand(&self.scene) == there.form.clone() + back.form.clone()).then_some(sum)
    }
}
