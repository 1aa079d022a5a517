//! The certificate of a prox and of the envelope.

use super::certificate::{Player, certify_maximum, enclose};
use crate::enclosure::{Ball, Estimate, Interval, Side, Vector, pad};
use crate::objective::Mixture;

/// The accuracy goal of a prox, in units of √((G + √D_X/λ)(√D_X + √D_Y)/(1/λ − L)).
const PROX_GOAL: f64 = 1e-5;

/// What is known of the saddle point of H(z, y) = F(z, y) + ‖z − x‖²/(2λ), for every x of a ball.
pub struct Prox<'a> {
    mixture: &'a Mixture<'a>,
    lambda: Interval,
    x: Ball<'a>,
    z: Player<'a>,
    y: Player<'a>,
}

/// λ must be certainly between 0 and 1/L.
pub fn certify_prox<'a>(
    mixture: &'a Mixture<'a>,
    lambda: Interval,
    x: Ball<'a>,
    (at_z, at_y): (&'a [f64], &'a [f64]),
) -> Prox<'a> {
    let problem = mixture.problem;
    let inverse = 1.0 / lambda;
    let anchor = problem.x_set().anchor(at_z);
    let z = Ball::new(at_z, anchor.shift);
    let y = certify_maximum(mixture, z, at_y).player;

    let mut descent = mixture.gradient(Side::X, z, y.ball());
    for (i, (&from, &to)) in z.center.iter().zip(x.center).enumerate() {
        descent.add_entry(i, (Estimate::new(from, z.radius) + -to) * inverse);
    }
    descent.negate();
    let mut slack = problem.x_set().slack(at_z, anchor, &descent);
    slack.residual = pad(slack.residual + x.radius * inverse.hi());
    let z = Player {
        point: at_z,
        anchor,
        slack,
        modulus: (inverse - problem.L()).lo().max(0.0),
        diameter: problem.extent(Side::X).diameter,
    };
    Prox {
        mixture,
        lambda,
        x,
        z,
        y,
    }
}

impl Prox<'_> {
    /// With a and b the distances to the saddle point, monotonicity gives m′a² + μ′b² ≤ r_z·a +
    /// r_y·b.
    fn radius(&self) -> f64 {
        self.z.radius(self.y.gain(self.y.coercivity()))
    }

    pub fn point(&self) -> Vector {
        enclose(self.mixture, Side::X, self.z.point, self.radius())
    }

    /// min over z of H(z, ŷ) ≤ Φ^λ(x) ≤ max over y of H(ẑ, y), and each is within a gap of H(ẑ, ŷ).
    pub fn value(&self) -> Interval {
        let [z, x] =
            [self.z.ball(), self.x].map(|ball| Vector::ball(ball.center.into(), ball.radius));
        let at_candidate = self.mixture.value(self.z.ball(), self.y.ball())
            + z.dist(&x).square() / (2.0 * self.lambda);
        at_candidate + Interval::new(-self.z.value_gap(), self.y.value_gap())
    }

    pub fn is_active(&self) -> [bool; 2] {
        [self.z.anchor.active, self.y.anchor.active]
    }

    pub fn meets_goal(&self) -> bool {
        let problem = self.mixture.problem;
        let [z, y] = [self.z.point, self.y.point];
        let max_norm_x = problem.extent_near(Side::X, z, self.x.center).max_norm;
        let max_norm_y = problem.extent_near(Side::Y, z, y).max_norm;
        let gradient_scale = problem.gradient_scale(z, y) + max_norm_x / self.lambda.hi();
        let goal =
            PROX_GOAL * (gradient_scale / self.z.modulus).sqrt() * (max_norm_x + max_norm_y).sqrt();
        self.z.is_within(self.radius(), goal)
    }
}
