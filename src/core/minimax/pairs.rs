//! What takes a pair (x, y) as one point: the field V, the mixed part of its change, and the projection onto X × Y.

use super::carry;
use super::view::View;
use crate::enclosure::{Interval, Joint, Side, Vector};

/// Those of a segment along which a mean is taken.
const PIECES: u32 = 32;

impl View<'_> {
    /// Whether errors are worth carrying with care. The others are wide by design.
    fn carries(&self) -> bool {
        let context = self.context;
        context.usage().needs.iterates && !context.mode.is_blurred && !self.is_any_dataset()
    }

    /// V = (∇ₓF, −∇ᵧF)
    #[doc(hidden)]
    pub fn field(&self, point: &Joint) -> Joint {
        let [x, y] = &point.parts;
        let gradient = if self.carries() && self.admits(x, y) {
            let plain = |side| self.mixture.gradient_at(side, x, y);
            self.context.spend(self.mixture.size());
            let gradient = carry::both(&self.mixture, point, Side::BOTH.map(plain));
            for (side, part) in Side::BOTH.into_iter().zip(&gradient.parts) {
                self.resolved(part.clone(), self.gradient_size(side));
            }
            gradient
        } else {
            Joint::new(Side::BOTH.map(|side| self.partial(side, x, y)))
        };
        gradient.reflected()
    }

    /// For x, the mean of ∇ₓF(·, y) − ∇ₓF(·, y′) on the segment from x′ to x, and for y likewise.
    ///
    /// That difference is 2L-Lipschitz, so the midpoints of m pieces miss its mean by L‖x − x′‖/(2m) at most.
    #[doc(hidden)]
    pub fn mixed(&self, first: &Joint, second: &Joint) -> Joint {
        Joint::new(Side::BOTH.map(|side| {
            let [own, others] =
                [side, side.other()].map(|it| [first, second].map(|pair| &pair.parts[it as usize]));
            let change = |piece: u32| {
                let point = own[0].mix((f64::from(piece) + 0.5) / f64::from(PIECES), own[1]);
                let [a, b] = others.map(|other| {
                    let (x, y) = side.pair(&point, other);
                    self.partial(side, x, y)
                });
                a - b
            };
            let sum = (1..PIECES).fold(change(0), |sum, it| sum + change(it));
            let error = self.context.finite("L", self.context.problem.L()) * own[0].dist(own[1])
                / f64::from(2 * PIECES);
            (sum / Interval::from(f64::from(PIECES))).widened(error.hi())
        }))
    }

    /// Notes the faces that a vector of the normal cone shows.
    pub(super) fn mark_faces(&self, point: &mut Joint, normal: &Joint) {
        for side in Side::BOTH {
            let set = self.context.problem.set(side);
            point.parts[side as usize].face = set.face_by_normal(&normal.parts[side as usize]);
        }
    }

    /// A projection moves no two points apart.
    #[doc(hidden)]
    pub fn project_pair(&self, point: &Joint) -> Joint {
        let plain = Side::BOTH.map(|side| self.project(side, &point.parts[side as usize]));
        if !self.carries() || !plain.iter().all(Vector::is_finite) {
            return Joint::new(plain);
        }
        let image = Side::BOTH.map(|side| {
            let center = point.parts[side as usize].centered();
            let set = self.context.problem.set(side);
            let mut image = set.enclose_projection(&center).known_in(side);
            image.face = plain[side as usize].face;
            image
        });
        let each = [0, 1].map(|k| plain[k].dist(&image[k].centered()).hi());
        Joint::carried(image, each, point.radius())
    }
}
