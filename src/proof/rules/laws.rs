//! What each rule says is nonnegative. docs/proofs.md gives their reasons.

use super::expression::{Direction, Expression, Quantity, Terms};
use super::facts::{Assumed, JointLaw, Law, Rule};
use super::form::{Form, Scalar, Site, Symbol, Vector};
use super::layout::L;
use super::scene::Origin;
use crate::algebra::Fraction;
use minimax_check_core::enclosure::Side::{self, X, Y};

fn value(site: Site) -> Expression {
    Quantity::Value(site).into()
}

fn squared(constant: Scalar) -> Expression {
    Quantity::Constant(constant).into()
}

fn point(side: Side, index: usize) -> Terms<Direction> {
    Direction::Point(side, index).into()
}

fn slope(side: Side, site: Site) -> Terms<Direction> {
    Direction::Slope(side, site).into()
}

fn gradient(site: Site) -> Terms<Direction> {
    Direction::Gradient(site).into()
}

fn step(side: Side, [from, to]: [Site; 2]) -> Terms<Direction> {
    point(side, to.points[side as usize]) - point(side, from.points[side as usize])
}

fn change(side: Side, [from, to]: [Site; 2]) -> Terms<Direction> {
    slope(side, to) - slope(side, from)
}

/// The change of the gradient of f − (curvature/2)‖·‖².
fn shifted_change(side: Side, sites: [Site; 2], curvature: &Fraction) -> Terms<Direction> {
    change(side, sites) - curvature.clone() * step(side, sites).bracket()
}

/// The sum of a bound on the curvature from one site to another, and of the same bound back.
pub(crate) fn there_and_back(
    law: Law,
    side: Side,
    [from, to]: [Site; 2],
    [least, greatest]: &[Fraction; 2],
) -> Expression {
    let step = || step(side, [from, to]);
    match law {
        Law::Lower => change(side, [from, to]).dot(step()) - least.clone() * step().square(),
        _ => change(side, [to, from]).dot(step()) + greatest.clone() * step().square(),
    }
}

impl Assumed<'_> {
    /// That of one of [`Self::rules`].
    pub(crate) fn statement(&self, rule: Rule) -> Expression {
        let scene = self.scene;
        let error = |site| gradient(site) - gradient(scene.population(site));
        let signed = |form: Form, is_negated| {
            Quantity::Expanded(if is_negated { -form } else { form }).into()
        };
        match rule {
            Rule::Optimal(index, other) => {
                let optimum = &scene.optima[index];
                let normal = Terms::from(Direction::Expanded(optimum.normal.clone()));
                normal.dot(point(optimum.side, optimum.point) - point(optimum.side, other))
            }
            Rule::Pair(law, side, sites) => self.pair(law, side, sites),
            Rule::Joint(law, sites) => self.joint(law, sites),
            Rule::Diameter(side, [a, b]) => {
                squared(Scalar::Diameter(side)) - (point(side, a) - point(side, b)).square()
            }
            Rule::Radius(side, a) => squared(Scalar::Radius(side)) - point(side, a).square(),
            Rule::Gradient(site) => {
                squared(Scalar::G) - slope(X, site).square() - slope(Y, site).square()
            }
            Rule::Noise(site) => {
                squared(Scalar::Sigma) - scene.samples(site) * error(site).square()
            }
            Rule::Variance(site) => {
                squared(Scalar::G)
                    - gradient(scene.population(site)).square()
                    - scene.samples(site) * error(site).square()
            }
            Rule::UnbiasedValue(site, is_negated) => {
                let bias = value(site) - value(scene.population(site));
                signed(bias.expand(scene), is_negated)
            }
            Rule::UnbiasedGradient(site, other, is_negated) => {
                let product = error(site).dot(Direction::Expanded(Vector::of(other)).into());
                signed(product.expand(scene), is_negated)
            }
            Rule::Mean(index, other, is_negated) => {
                let unknown = &scene.unknowns[index];
                let Origin::Mean(vector) = &unknown.origin else {
                    unreachable!("not a mean")
                };
                let deviation = vector - &Vector::of(Symbol::Unknown(unknown.side, index));
                signed(deviation.dot(&Vector::of(other)), is_negated)
            }
            Rule::Assumed(..) | Rule::Chosen(_) => unreachable!("the claim gives its form"),
        }
    }

    fn joint(&self, law: JointLaw, sites @ [from, to]: [Site; 2]) -> Expression {
        let tangent = |side, at| slope(side, at).dot(step(side, sites));
        let length = |side| step(side, sites).square();
        let distance = || (length(X) + length(Y)).bracket();
        let remainder = || value(to) - value(from) - tangent(X, from) - tangent(Y, from);
        let ell = &self.ell.clone().unwrap_or_default();
        match law {
            JointLaw::Lipschitz => {
                ell.pow(2) * distance() - (gradient(to) - gradient(from)).square()
            }
            JointLaw::Lower => remainder() + ell / 2 * distance(),
            JointLaw::Upper => ell / 2 * distance() - remainder(),
            // As `Law::Interpolation`, with curvatures from −ℓ to ℓ.
            JointLaw::Interpolation => {
                ell * 4 * self.joint(JointLaw::Lower, sites).bracket()
                    - shifted_change(X, sites, &-ell).square()
                    - shifted_change(Y, sites, &-ell).square()
            }
            JointLaw::Corner => {
                let [[least, _], [_, greatest]] = &self.curvature;
                value(to) - value(from) - tangent(X, from) - tangent(Y, to) - least / 2 * length(X)
                    + greatest / 2 * length(Y)
            }
        }
    }

    fn pair(&self, law: Law, side: Side, sites @ [from, to]: [Site; 2]) -> Expression {
        let tangent = || slope(side, from).dot(step(side, sites));
        let distance = || step(side, sites).square();
        let shifted = |curvature| shifted_change(side, sites, curvature);
        let [least, greatest] = &self.curvature[side as usize];
        match law {
            Law::Lower => value(to) - value(from) - tangent() - least / 2 * distance(),
            Law::Upper => value(from) + tangent() - value(to) + greatest / 2 * distance(),
            Law::Lipschitz(of) => {
                self.region.value(L).pow(2) * distance() - change(of, sites).square()
            }
            Law::Cocoercive => -shifted(least).dot(shifted(greatest)),
            // With curvatures from a to b on a whole space, f − (a/2)‖·‖² is convex and
            // (b − a)-smooth. So its remainder is at least the squared change of its gradient over
            // 2(b − a).
            Law::Interpolation => {
                (greatest - least) * 2 * self.pair(Law::Lower, side, sites).bracket()
                    - shifted(least).square()
            }
            Law::Rise(index) => {
                let theta = &self.region.value(index);
                theta / 2 * squared(Scalar::G) + (theta * 2).recip() * distance() - value(to)
                    + value(from)
            }
        }
    }
}
