//! Carrying the error of an iterate through a gradient.
//!
//! Entry by entry, an error grows with the dimension at each step. So the gradient is also taken at
//! an exact point of the sets beside the centre, and the constants say how far it can move from
//! there.
//!
//! The narrower of the two enclosures is kept, so an error grows by about 1 + ηℓ for each gradient, whatever the
//! dimension. A pair has one more radius, for both parts together.

use crate::enclosure::{Ball, Interval, Joint, Side, Vector};
use crate::objective::Mixture;

/// An exact point of X × Y beside the centres of an iterate.
struct Anchored<'a> {
    mixture: &'a Mixture<'a>,
    /// Each holds its part of that point.
    balls: [Ball<'a>; 2],
    /// From that point to the iterate: in each part, and in both.
    distances: [Interval; 2],
    distance: Interval,
}

impl<'a> Anchored<'a> {
    /// `radius` bounds the error of both parts together. None if there is no error to carry, or no
    /// such point.
    fn new(mixture: &'a Mixture<'a>, parts: [&'a Vector; 2], radius: f64) -> Option<Self> {
        let centers = parts.map(Vector::center);
        let balls = Side::BOTH.map(|it| mixture.problem.set(it).anchored(centers[it as usize]));
        let distance = Interval::from(radius) + balls[0].radius + balls[1].radius;
        (radius > 0.0 && distance.is_finite()).then(|| Self {
            mixture,
            balls,
            distances: [0, 1].map(|k| Interval::from(parts[k].radius()) + balls[k].radius),
            distance,
        })
    }

    fn gradient(&self, side: Side) -> Vector {
        let [x, y] = self.balls;
        self.mixture.gradient(side, x, y).into_vector()
    }

    /// How far the whole gradient can move.
    fn moved(&self) -> Interval {
        self.distance * self.mixture.problem.ell() + self.mixture.nu * self.distances[1]
    }

    /// How far one part of it can.
    fn moved_in_part(&self) -> Interval {
        let L = self.mixture.problem.L() + self.mixture.nu;
        self.moved()
            .min(L * (self.distances[0] + self.distances[1]))
    }
}

/// The narrower of `plain` and the carried enclosure of ∇ₓF or ∇ᵧF.
pub(super) fn partial(mixture: &Mixture, side: Side, parts: [&Vector; 2], plain: Vector) -> Vector {
    let radius = Joint::new(parts.map(Vector::clone)).radius();
    let carry = |it: Anchored| it.gradient(side).widened(it.moved_in_part().hi());
    match Anchored::new(mixture, parts, radius).map(carry) {
        Some(carried) if carried.radius() < plain.radius() => carried,
        _ => plain,
    }
}

/// The same for both, with their errors bounded together.
pub(super) fn both(mixture: &Mixture, point: &Joint, plain: [Vector; 2]) -> Joint {
    let Some(anchored) = Anchored::new(mixture, point.parts.each_ref(), point.radius()) else {
        return Joint::new(plain);
    };
    let image = Side::BOTH.map(|side| anchored.gradient(side));
    let each = [0, 1].map(|k| {
        let apart = plain[k].dist(&image[k].centered());
        anchored.moved_in_part().hi().min(apart.hi())
    });
    Joint::carried(image, each, anchored.moved().hi())
}
