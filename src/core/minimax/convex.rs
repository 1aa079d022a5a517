//! What minimises over X: Ψ, x*, the gap, the saddle point and the least value of Φ.

use super::class::{Assumption, Convexity, Modulus};
use super::context::Context;
use super::trace::Value;
use super::view::View;
use crate::certify::Accuracy;
use crate::enclosure::{Interval, Side, Vector};
use crate::set::Set;

/// The least value of a nonconvex Φ meets its goal within this share of the size of a value.
const LEAST_VALUE_GOAL: f64 = 1e-8;

impl Context<'_> {
    /// Assumes that the atoms are convex in x, and says whether they are.
    pub fn convex(&self) -> bool {
        self.require(Assumption::CONVEX)
    }

    /// The same with μₓ > 0.
    pub fn strongly_convex(&self) -> bool {
        let is_positive = self.require(Assumption::Modulus(Side::X, Modulus::Positive));
        self.convex() && is_positive
    }
}

impl View<'_> {
    /// Whether Φ and F(·, y) grow far out in X, if they have to.
    fn grows(&self) -> bool {
        !self.context.problem.x_set().is_whole()
            || self
                .context
                .require(Assumption::Convexity(Convexity::Coercive))
    }

    /// Ψ(y), the minimum of F(·, y) over X. The claim is then checked with convex atoms only, and on
    /// a whole space with μₓ > 0.
    pub fn psi(&self, y: &Vector) -> Interval {
        self.context.usage_mut().needs.optimum[0] = true;
        let exists = self.context.convex() && self.grows();
        let value = self.best_value(Side::X, y, self.context.admits(Side::Y, y) && exists);
        self.note("Ψ", "", y, || Value::Number(value));
        value
    }

    /// The minimiser x*(y) of F(·, y). The claim is then checked with μₓ > 0 only.
    pub fn x_star(&self, y: &Vector) -> Vector {
        let is_unique = self.context.strongly_convex();
        let point = self.best_response(Side::X, y, self.context.admits(Side::Y, y) && is_unique);
        self.note("x*", "", y, || Value::Vector(point.clone()));
        point
    }

    /// The duality gap Φ(x) − Ψ(y).
    pub fn gap(&self, x: &Vector, y: &Vector) -> Interval {
        self.phi(x) - self.psi(y)
    }

    /// The saddle point (x, y). The claim is then checked with μₓ > 0 and, unless this is
    /// regularised, with μ > 0 only.
    pub fn saddle(&self) -> (Vector, Vector) {
        let is_unique = self.has_one_maximizer() & self.context.strongly_convex();
        let [x, y] = match is_unique && !self.context.is_halted() {
            false => Side::BOTH.map(|side| self.undefined(side)),
            true if self.is_any_dataset() => Side::BOTH.map(|side| self.anywhere(side)),
            true => {
                let [x, y] = self.equilibrium(|it| it.point(), |it| it.point_meets_goal());
                [
                    self.resolved_point(Side::X, x),
                    self.resolved_point(Side::Y, y),
                ]
            }
        };
        let joined = || Value::Vector(x.join(&y));
        self.note("saddle", "", &Vector::new(&[]), joined);
        (x, y)
    }

    /// The least value of Φ on X.
    ///
    /// For convex atoms it is the value of a saddle point. For others it comes from branch and bound,
    /// so generated problems then have at most two dimensions in x.
    pub fn phi_min(&self) -> Interval {
        self.context.usage_mut().needs.least_value = true;
        let value = match self.has_maximum() && self.grows() && !self.context.is_halted() {
            false => Interval::UNDEFINED,
            true if self.is_any_dataset() => {
                self.best_value(Side::Y, &self.anywhere(Side::X), true)
            }
            true if self.context.problem.is_convex() && self.is_regular() => {
                self.resolved_value(self.equilibrium(|it| it.value(), |it| it.value_meets_goal()))
            }
            true => self.least_by_cells(),
        };
        self.note("Φ_min", "", &Vector::new(&[]), || Value::Number(value));
        value
    }

    fn least_by_cells(&self) -> Interval {
        let above = |x: &Vector| match self.is_regular() {
            true => self.optimum(Side::Y, x, |it| it.value(), |_| true).hi(),
            false => self.summit_value(x).hi(),
        };
        let mut set = self.context.problem.x_set().clone();
        let width = LEAST_VALUE_GOAL * self.value_size();
        let mut accuracy = Accuracy::Absolute(width);
        if set.is_whole() {
            accuracy = Accuracy::Strict(width);
            let origin = Vector::new(&set.center());
            let level = above(&origin);
            let Some(reach) = self.tangent(origin.center(), |it| it.reach(level)) else {
                return Interval::UNDEFINED;
            };
            set = Set::between(&vec![-reach; set.dim()], &vec![reach; set.dim()]);
        }
        let negated = |x: &Vector| {
            let floor = self.tangent(x.center(), |it| it.floor(x.radius()));
            -Interval::new(floor, f64::INFINITY.min(above(x)))
        };
        -self.context.supremum_over(&set, Side::X, accuracy, negated)
    }
}
