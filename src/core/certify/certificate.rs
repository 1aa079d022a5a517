//! One player's candidate, and bounds on its error, rounding included.

use crate::dense;
use crate::enclosure::{Ball, Interval, Side, Vector, pad};
use crate::objective::{Mixture, entropy};
use crate::set::{Anchor, Slack};

/// The accuracy goal of a maximiser, in units of (L√D_Y + G)/μ, and of Φ, in units of (L√D_Y +
/// G)√D_Y. Those of a minimiser and of Ψ have X in place of Y.
pub(super) const OPTIMUM_GOAL: f64 = 1e-10;
/// No goal is above this share of the diameter of the set, however small μ or 1/λ − L is.
const DIAMETER_GOAL: f64 = 1e-3;

/// One player's candidate, and what the gradient there says.
pub(super) struct Player<'a> {
    pub point: &'a [f64],
    pub anchor: Anchor,
    pub slack: Slack,
    /// A lower bound on the modulus of strong convexity or concavity.
    pub modulus: f64,
    pub diameter: f64,
}

impl Player<'_> {
    pub fn ball(&self) -> Ball<'_> {
        Ball::new(self.point, self.anchor.shift)
    }

    pub fn is_within(&self, radius: f64, goal: f64) -> bool {
        self.diameter == 0.0 || radius <= goal.min(DIAMETER_GOAL * self.diameter)
    }

    /// The coefficient of d² once monotonicity of the gradient is added to the slack.
    pub fn coercivity(&self) -> f64 {
        self.modulus + self.slack.curvature / 2.0
    }

    /// The greatest value of r·d − coefficient·d² for d up to the diameter.
    pub fn gain(&self, coefficient: f64) -> f64 {
        let r = self.slack.residual;
        pad((r * self.diameter).min(r * pad(r / coefficient) / 4.0))
    }

    /// How far the best value over the set can be from the value at the candidate.
    pub fn value_gap(&self) -> f64 {
        self.gain((self.modulus + self.slack.curvature) / 2.0)
    }

    /// A bound on the distance from the float point to the solution, given stiffness·d² ≤ r·d +
    /// `gap`.
    pub fn radius(&self, gap: f64) -> f64 {
        let spread = if gap == 0.0 {
            0.0
        } else {
            pad(gap / self.coercivity()).sqrt()
        };
        let distance = self.slack.residual / self.coercivity() + spread;
        pad(distance.min(self.diameter) + self.anchor.shift)
    }
}

#[inline]
pub(super) fn enclose(mixture: &Mixture, side: Side, point: &[f64], radius: f64) -> Vector {
    let ball = Vector::ball(dense::copy(point), radius);
    mixture
        .problem
        .set(side)
        .at_worst_whole(ball)
        .known_in(side)
}

/// What is known of the best that one player can do, for every point of a ball in the other's set.
pub struct Optimum<'a> {
    mixture: &'a Mixture<'a>,
    side: Side,
    other: Ball<'a>,
    pub(super) player: Player<'a>,
}

/// For the minimum over X, the atoms must be convex.
#[inline]
pub(crate) fn certify_optimum<'a>(
    mixture: &'a Mixture<'a>,
    side: Side,
    other: Ball<'a>,
    point: &'a [f64],
) -> Optimum<'a> {
    let problem = mixture.problem;
    let set = problem.set(side);
    let anchor = set.anchor(point);
    let (x, y) = side.pair(Ball::new(point, anchor.shift), other);
    let mut gradient = mixture.smooth_gradient(side, x, y);
    let mut modulus = mixture.modulus();
    if side == Side::X {
        gradient.negate();
        modulus = problem.mu_x();
    }
    let player = Player {
        point,
        anchor,
        slack: match problem.entropy() {
            Some(tau) if side == Side::Y => entropy::slack(point, anchor, &gradient, tau),
            _ => set.slack(point, anchor, &gradient),
        },
        modulus,
        diameter: problem.extent(side).diameter,
    };
    Optimum {
        mixture,
        side,
        other,
        player,
    }
}

#[inline]
pub fn certify_maximum<'a>(mixture: &'a Mixture<'a>, x: Ball<'a>, y: &'a [f64]) -> Optimum<'a> {
    certify_optimum(mixture, Side::Y, x, y)
}

impl Optimum<'_> {
    /// Strong concavity and the optimality of y* give μd² ≤ ⟨g, y* − ŷ⟩ ≤ r·d − (t/2)d².
    #[inline]
    pub fn point(&self) -> Vector {
        let radius = self.player.radius(0.0);
        enclose(self.mixture, self.side, self.player.point, radius)
    }

    /// Concavity gives F(x, ŷ) ≤ Φ(x) ≤ F(x, ŷ) + ⟨g, y* − ŷ⟩ − (μ/2)d².
    pub fn value(&self) -> Interval {
        let (x, y) = self.side.pair(self.player.ball(), self.other);
        let gap = Interval::new(0.0, self.player.value_gap());
        self.mixture.value(x, y) + if self.side == Side::Y { gap } else { -gap }
    }

    pub fn is_active(&self) -> bool {
        self.player.anchor.active
    }

    /// √D_Y and L√D_Y + G, of the regularised problem if it is one.
    #[inline]
    pub(super) fn scales(&self) -> (f64, f64) {
        let problem = self.mixture.problem;
        let [own, other] = [self.player.point, self.other.center];
        let max_norm = problem.extent_near(self.side, own, other).max_norm;
        let L = problem.curvature() + self.mixture.nu.lo();
        (max_norm, L * max_norm + problem.gradient_scale(own, other))
    }

    #[inline]
    pub fn point_meets_goal(&self) -> bool {
        let goal = OPTIMUM_GOAL * self.scales().1 / self.player.modulus;
        self.player.is_within(self.player.radius(0.0), goal)
    }

    pub fn value_meets_goal(&self) -> bool {
        let (max_norm, gradient_scale) = self.scales();
        self.player.diameter == 0.0
            || self.player.value_gap() <= OPTIMUM_GOAL * gradient_scale * max_norm
    }
}
