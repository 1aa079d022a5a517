//! The resolvent of V, and the tangent residual.
//!
//! u − p + η·V(u) is strongly monotone, so its distance from the normal cone bounds the error of a resolvent u.

use super::candidates::Question;
use super::resolution::NARROW;
use super::trace::Value;
use super::view::View;
use crate::certify::Sought;
use crate::dense::Coords;
use crate::enclosure::{Ball, Estimate, Interval, Joint, Side, Sum, Vector};

impl View<'_> {
    /// The u with u = proj(p − η·V(u)). Unless the class `is_monotone`, that needs ηℓ < 1.
    ///
    /// u ↦ u − p + η·V(u) is m-strongly monotone, with m = 1 or 1 − ηℓ. So a point at which it is within r of the
    /// normal cone is within r/m of u, and u moves by at most 1/m times as far as p.
    #[doc(hidden)]
    pub fn resolvent(&self, p: &Joint, eta: Interval, is_monotone: bool) -> Joint {
        let context = self.context;
        let problem = context.problem;
        let modulus = 1.0 - f64::from(!is_monotone) * eta * problem.ell();
        if !(eta.lo() > 0.0 && modulus.lo() > 0.0) {
            context.skip("a resolvent needs η > 0, and ηℓ < 1 unless V is monotone");
            return self.undefined_pair();
        }
        if !(context.fits(Side::X, &p.parts[0]) & context.fits(Side::Y, &p.parts[1])) {
            return self.undefined_pair();
        }
        if self.is_any_dataset() {
            return Joint::new(Side::BOTH.map(|side| self.anywhere(side)));
        }
        let center = Coords::from_iter(p.parts.iter().flat_map(Vector::center).copied());
        let question = Question {
            mixture: &self.mixture,
            sought: Sought::Solution,
            pull: Some((&center, eta.mid())),
        };
        let mut candidate = center.clone();
        let work = context.mode.solver.equilibrate(&question, &mut candidate);
        context.spend(work + 4 * self.mixture.size());

        let points: [&[f64]; 2] = candidate.split_at(problem.x_set().dim()).into();
        let [x, y] = Side::BOTH.map(|side| problem.set(side).anchored(points[side as usize]));
        let ascents = Side::BOTH.map(|side| {
            let (own, sign) = side.pair((x, -1.0), (y, 1.0)).0;
            let gradient = self.mixture.gradient(side, x, y);
            let mut ascent = Sum::zero(own.center.len());
            ascent.add_ball(1.0.into(), Ball::exact(p.parts[side as usize].center()));
            ascent.add_ball((-1.0).into(), own);
            for (place, entry) in gradient.entries().enumerate() {
                ascent.add_entry(place, Estimate::from(sign * eta) * entry);
            }
            ascent
        });
        let residuals = Side::BOTH.map(|side| {
            let (set, point) = (problem.set(side), points[side as usize]);
            let slack = set.slack(point, set.anchor(point), &ascents[side as usize]);
            Interval::new(0.0, slack.residual)
        });
        let own = (residuals[0] + residuals[1]) / modulus;
        let distance = (own + p.radius() / modulus).hi();
        let size = context.natural_size(Side::X) + context.natural_size(Side::Y);
        let is_met = own.hi() <= NARROW * size || context.is_coarse();
        context.usage_mut().events.missed_goal |= !is_met;

        let image = [x, y].map(|it| Vector::new(it.center).widened(it.radius));
        let mut u = Joint::carried(image, [distance; 2], distance);
        for side in Side::BOTH {
            let part = u.parts[side as usize].clone().known_in(side);
            self.resolved_point(side, part.clone());
            u.parts[side as usize] = part;
        }
        if context.mode.is_blurred {
            u = Joint::new(
                Side::BOTH.map(|it| self.resolved_point(it, u.parts[it as usize].clone())),
            );
        }
        if context.usage().needs.faces {
            let normal = p.plus(-1.0, &u).plus(-1.0, &self.field(&u).times(eta));
            self.mark_faces(&mut u, &normal);
        }
        let [at, image] = [p, &u].map(|it| move || it.parts[0].join(&it.parts[1]));
        self.note("resolvent", "", &at(), || Value::Vector(image()));
        u
    }

    /// The least ‖V(p) + n‖ over the normal cone of X × Y at p.
    #[doc(hidden)]
    pub fn residual(&self, p: &Joint) -> Interval {
        self.context.usage_mut().needs.faces = true;
        let field = self.field(p);
        let squares = Side::BOTH.map(|side| {
            let [point, part] = [p, &field].map(|it| &it.parts[side as usize]);
            match point.is_finite() && part.is_finite() {
                true => self
                    .context
                    .problem
                    .set(side)
                    .tangent_length(point, &-part)
                    .square(),
                false => Interval::UNDEFINED,
            }
        });
        (squares[0] + squares[1]).sqrt()
    }
}
