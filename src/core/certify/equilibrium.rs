//! The certificates of a saddle point of F itself, and of the least value of Φ.

use super::certificate::{OPTIMUM_GOAL, Optimum, certify_optimum, enclose};
use crate::enclosure::{Ball, Interval, Side, Vector};
use crate::objective::Mixture;

/// The accuracy goal of a saddle point, in units of (L√D + G)/min(μₓ, μ) summed over both sides.
const POINT_GOAL: f64 = 1e-8;

/// What is known of the saddle points of F, if its atoms are convex.
pub(crate) struct Equilibrium<'a> {
    mixture: &'a Mixture<'a>,
    /// Each player's candidate, against that of the other.
    optima: [Optimum<'a>; 2],
}

pub(crate) fn certify_equilibrium<'a>(
    mixture: &'a Mixture<'a>,
    points: [&'a [f64]; 2],
) -> Equilibrium<'a> {
    let optimum = |side: Side| {
        let [own, other] = [side, side.other()].map(|it| points[it as usize]);
        let other = mixture.problem.set(side.other()).anchored(other);
        certify_optimum(mixture, side, other, own)
    };
    Equilibrium {
        mixture,
        optima: Side::BOTH.map(optimum),
    }
}

impl Equilibrium<'_> {
    /// As for a prox, monotonicity gives μₓ′a² + μ′b² ≤ rₓ·a + r_y·b.
    fn radius(&self, side: Side) -> f64 {
        let other = &self.optima[side.other() as usize].player;
        self.optima[side as usize]
            .player
            .radius(other.gain(other.coercivity()))
    }

    pub fn point(&self) -> [Vector; 2] {
        Side::BOTH.map(|side| {
            let point = self.optima[side as usize].player.point;
            enclose(self.mixture, side, point, self.radius(side))
        })
    }

    /// Ψ(ŷ) ≤ min Φ ≤ Φ(x̂)
    pub fn value(&self) -> Interval {
        self.optima[0].value().hull(self.optima[1].value())
    }

    pub fn is_active(&self) -> [bool; 2] {
        self.optima.each_ref().map(Optimum::is_active)
    }

    pub fn point_meets_goal(&self) -> bool {
        let [x, y] = &self.optima;
        let modulus = x.player.modulus.min(y.player.modulus);
        let goal = POINT_GOAL * (x.scales().1 + y.scales().1) / modulus;
        x.player.is_within(self.radius(Side::X), goal)
            && y.player.is_within(self.radius(Side::Y), goal)
    }

    pub fn value_meets_goal(&self) -> bool {
        let size = |optimum: &Optimum| optimum.scales().0 * optimum.scales().1;
        let [x, y] = &self.optima;
        x.player.value_gap() + y.player.value_gap() <= 100.0 * OPTIMUM_GOAL * (size(x) + size(y))
    }
}

/// F(·, ŷ) around an exact point p̂ of X, with no convexity assumed. It lies below Φ.
pub(crate) struct Tangent<'a> {
    mixture: &'a Mixture<'a>,
    y: Ball<'a>,
    center: &'a [f64],
    /// From the centre to p̂.
    shift: f64,
    value: Interval,
    /// The r of (∗), for −∇ₓF.
    residual: Interval,
}

impl<'a> Tangent<'a> {
    pub fn new(mixture: &'a Mixture<'a>, center: &'a [f64], y: &'a [f64]) -> Self {
        let y = mixture.problem.y_set().anchored(y);
        let player = certify_optimum(mixture, Side::X, y, center).player;
        Self {
            mixture,
            y,
            center,
            shift: player.anchor.shift,
            value: mixture.value(player.ball(), y),
            residual: player.slack.residual.into(),
        }
    }

    /// A lower bound on Φ at the points of X within a radius of the centre. By Definition 2.1,
    /// F(q, ŷ) ≥ F(p̂, ŷ) − r·d − (L/2)d².
    pub fn floor(&self, radius: f64) -> f64 {
        let d = Interval::from(radius) + self.shift;
        let L = self.mixture.problem.L();
        let curved = self.value - self.residual * d - L * d.square() / 2.0;
        let plain = self.mixture.value(Ball::new(self.center, radius), self.y);
        f64::NEG_INFINITY.max(curved.lo()).max(plain.lo())
    }

    /// A distance from the centre beyond which Φ is above a level. With F(·, ŷ) a μₓ-strongly
    /// convex function plus a B-Lipschitz one, F(q, ŷ) ≥ F(p̂, ŷ) − (r + 2B)d + (μₓ/2)d².
    pub fn reach(&self, level: f64) -> Option<f64> {
        let problem = self.mixture.problem;
        let slope = self.residual + 2.0 * problem.nonconvexity()?;
        let rise = (level - self.value).max(0.0);
        let reach = 2.0 * slope / problem.mu_x() + (2.0 * rise / problem.mu_x()).sqrt();
        Some((reach + self.shift).hi()).filter(|reach| reach.is_finite())
    }
}
