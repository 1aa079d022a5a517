//! Bounds on the error of a candidate, rounding included. docs/trust.md has the proofs in full.
//!
//! Both rest on [`Slack`]: at an exact point p̂ of the set, a gradient g has ⟨g, q − p̂⟩ ≤ r·d −
//! (t/2)d² for every q of the set, where d = ‖q − p̂‖.

use crate::enclosure::{Ball, Estimate, Interval, Side, Vector, pad};
use crate::objective::Mixture;
use crate::set::{Anchor, Slack};

/// The accuracy goal of a maximiser, in units of (L√D_Y + G)/μ, and of Φ, in units of (L√D_Y +
/// G)√D_Y.
const MAXIMUM_GOAL: f64 = 1e-10;
/// The accuracy goal of a prox, in units of √((G + √D_X/λ)(√D_X + √D_Y)/(1/λ − L)).
const SADDLE_GOAL: f64 = 1e-5;
/// Neither goal is above this share of the diameter of the set, however small μ or 1/λ − L is.
const DIAMETER_GOAL: f64 = 1e-3;

/// One player's candidate, and what the gradient there says.
struct Player<'a> {
    point: &'a [f64],
    anchor: Anchor,
    slack: Slack,
    /// A lower bound on the modulus of strong convexity or concavity.
    modulus: f64,
    diameter: f64,
}

impl Player<'_> {
    fn ball(&self) -> Ball<'_> {
        Ball {
            center: self.point,
            radius: self.anchor.shift,
        }
    }

    fn is_within(&self, radius: f64, goal: f64) -> bool {
        self.diameter == 0.0 || radius <= goal.min(DIAMETER_GOAL * self.diameter)
    }

    /// The coefficient of d² once monotonicity of the gradient is added to the slack.
    fn coercivity(&self) -> f64 {
        self.modulus + self.slack.curvature / 2.0
    }

    /// The greatest value of r·d − coefficient·d² for d up to the diameter.
    fn gain(&self, coefficient: f64) -> f64 {
        let r = self.slack.residual;
        pad((r * self.diameter).min(r * pad(r / coefficient) / 4.0))
    }

    /// How far the best value over the set can be from the value at the candidate.
    fn value_gap(&self) -> f64 {
        self.gain((self.modulus + self.slack.curvature) / 2.0)
    }

    /// A bound on the distance from the float point to the solution, given stiffness·d² ≤ r·d +
    /// `gap`.
    fn radius(&self, gap: f64) -> f64 {
        let spread = if gap == 0.0 {
            0.0
        } else {
            pad(gap / self.coercivity()).sqrt()
        };
        pad(
            (self.slack.residual / self.coercivity() + spread).min(self.diameter)
                + self.anchor.shift,
        )
    }
}

fn enclose(mixture: &Mixture, side: Side, point: &[f64], radius: f64) -> Vector {
    mixture
        .problem
        .set(side)
        .at_worst_whole(Vector::ball(point.into(), radius))
        .known_in(side)
}

/// What is known of max over y of F(x, y), for every x of a ball that is in X.
pub(crate) struct Maximum<'a> {
    mixture: &'a Mixture<'a>,
    x: Ball<'a>,
    y: Player<'a>,
}

#[inline]
pub(crate) fn certify_maximum<'a>(
    mixture: &'a Mixture<'a>,
    x: Ball<'a>,
    y: &'a [f64],
) -> Maximum<'a> {
    let set = mixture.problem.y_set();
    let diameter = mixture.problem.extent(Side::Y).diameter;
    let anchor = set.anchor(y);
    let ascent = mixture.gradient(
        Side::Y,
        x,
        Ball {
            center: y,
            radius: anchor.shift,
        },
    );
    let slack = set.slack(y, anchor, &ascent);
    Maximum {
        mixture,
        x,
        y: Player {
            point: y,
            anchor,
            slack,
            modulus: mixture.modulus(),
            diameter,
        },
    }
}

impl Maximum<'_> {
    /// Strong concavity and the optimality of y* give μd² ≤ ⟨g, y* − ŷ⟩ ≤ r·d − (t/2)d².
    #[inline]
    pub fn point(&self) -> Vector {
        enclose(self.mixture, Side::Y, self.y.point, self.y.radius(0.0))
    }

    /// Concavity gives F(x, ŷ) ≤ Φ(x) ≤ F(x, ŷ) + ⟨g, y* − ŷ⟩ − (μ/2)d².
    pub fn value(&self) -> Interval {
        self.mixture.value(self.x, self.y.ball()) + Interval::new(0.0, self.y.value_gap())
    }

    pub fn is_active(&self) -> bool {
        self.y.anchor.active
    }

    /// L√D_Y + G, of the regularised problem if it is one.
    fn gradient_scale(&self) -> f64 {
        let constants = self.mixture.problem.constants();
        let max_norm = self.mixture.problem.extent(Side::Y).max_norm;
        (constants.L.hi() + self.mixture.nu.lo()) * max_norm + constants.G.hi()
    }

    #[inline]
    pub fn point_meets_goal(&self) -> bool {
        self.y.is_within(
            self.y.radius(0.0),
            MAXIMUM_GOAL * self.gradient_scale() / self.y.modulus,
        )
    }

    pub fn value_meets_goal(&self) -> bool {
        let max_norm = self.mixture.problem.extent(Side::Y).max_norm;
        self.y.diameter == 0.0
            || self.y.value_gap() <= MAXIMUM_GOAL * self.gradient_scale() * max_norm
    }
}

/// What is known of the saddle point of H(z, y) = F(z, y) + ‖z − x‖²/(2λ), for every x of a ball.
pub(crate) struct Saddle<'a> {
    mixture: &'a Mixture<'a>,
    lambda: Interval,
    x: Ball<'a>,
    z: Player<'a>,
    y: Player<'a>,
}

/// λ must be certainly between 0 and 1/L.
pub(crate) fn certify_saddle<'a>(
    mixture: &'a Mixture<'a>,
    lambda: Interval,
    x: Ball<'a>,
    (at_z, at_y): (&'a [f64], &'a [f64]),
) -> Saddle<'a> {
    let problem = mixture.problem;
    let inverse = 1.0 / lambda;
    let anchor = problem.x_set().anchor(at_z);
    let z = Ball {
        center: at_z,
        radius: anchor.shift,
    };
    let y = certify_maximum(mixture, z, at_y).y;

    let mut descent = mixture.gradient(Side::X, z, y.ball());
    for (i, (&from, &to)) in z.center.iter().zip(x.center).enumerate() {
        descent.add_entry(
            i,
            (Estimate {
                value: from,
                error: z.radius,
            } + -to)
                * inverse,
        );
    }
    descent.negate();
    let mut slack = problem.x_set().slack(at_z, anchor, &descent);
    slack.residual = pad(slack.residual + x.radius * inverse.hi());
    let modulus = (inverse - problem.constants().L).lo().max(0.0);
    let diameter = problem.extent(Side::X).diameter;
    Saddle {
        mixture,
        lambda,
        x,
        z: Player {
            point: at_z,
            anchor,
            slack,
            modulus,
            diameter,
        },
        y,
    }
}

impl Saddle<'_> {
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
        let max_norm_x = problem.extent(Side::X).max_norm;
        let max_norm_y = problem.extent(Side::Y).max_norm;
        let gradient_scale = problem.constants().G.hi() + max_norm_x / self.lambda.hi();
        self.z.is_within(
            self.radius(),
            SADDLE_GOAL
                * (gradient_scale / self.z.modulus).sqrt()
                * (max_norm_x + max_norm_y).sqrt(),
        )
    }
}
