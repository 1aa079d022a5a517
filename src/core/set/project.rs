//! Projection: in plain f64 for the solvers, and enclosed for claims.

use super::form::{Form, Set};
use crate::dense::{self, Coords};
use crate::enclosure::{Ball, Interval, Side, Sum, Vector, pad};
use crate::error::{Result, require};
use crate::limits;

impl Set {
    /// Moves a point to the nearest point of the set, in plain f64, as a solver needs it.
    ///
    /// A point of another dimension is filled with NaN.
    #[inline]
    pub fn project(&self, point: &mut [f64]) {
        if point.len() != self.dim() {
            return point.fill(f64::NAN);
        }
        match &self.0 {
            Form::Ball { center, radius } => {
                let mut distance = dense::distance(point, center);
                if !(1e-140..1e140).contains(&distance) {
                    distance = point
                        .iter()
                        .zip(center)
                        .fold(0.0, |sum, (p, c)| libm::hypot(sum, p - c));
                }
                if distance > *radius {
                    for (p, c) in point.iter_mut().zip(center) {
                        *p = c + (*p - c) / distance * radius;
                    }
                }
            }
            Form::Box { lower, upper } => {
                for (p, (l, u)) in point.iter_mut().zip(lower.iter().zip(upper)) {
                    *p = p.max(*l).min(*u);
                }
            }
            Form::Simplex { .. } => project_onto_simplex(point),
        }
    }

    /// The point of the set that some numbers stand for: their exact projection.
    #[inline]
    #[doc(hidden)]
    pub fn point(&self, field: &str, numbers: &[f64], side: Side) -> Result<Vector> {
        limits::check_vector(field, numbers, self.dim(), side.field())?;
        if self.anchor(numbers).shift == 0.0 {
            return Ok(Vector::new(numbers).known_in(side));
        }
        let point = self.enclose_projection(&Vector::new(numbers));
        let outside = point.center() != numbers && self.visibly_excludes(numbers);
        require!(
            !outside,
            "`{field}` is {numbers:?}, which is outside `{}`",
            side.field()
        );
        Ok(point.known_in(side))
    }

    /// Whether a float point lies outside by more than typing six digits explains. This decides
    /// which input is refused, and no verdict: a point that is accepted stands for its exact
    /// projection.
    pub(crate) fn visibly_excludes(&self, point: &[f64]) -> bool {
        let mut nearest = Coords::from_slice(point);
        self.project(&mut nearest);
        nearest[..] != *point && dense::distance(&nearest, point) > 1e-5 * self.max_norm()
    }

    /// Projects a point unless it is already in the set to rounding, so that short numbers stay
    /// short.
    #[doc(hidden)]
    pub fn pull_in(&self, point: &mut [f64]) {
        let settled = matches!(self.0, Form::Simplex { .. }) && self.anchor(point).shift <= 1e-14;
        if !settled {
            self.project(point);
        }
    }

    /// Encloses the exact projection of every point of a ball.
    #[doc(hidden)]
    pub fn enclose_projection(&self, point: &Vector) -> Vector {
        if !point.is_finite() {
            return Vector::undefined(self.dim());
        }
        if self.holds(point) {
            return Vector::ball(dense::copy(point.center()), point.radius());
        }
        let mut nearest = Coords::from_slice(point.center());
        self.project(&mut nearest);
        let radius = match &self.0 {
            Form::Box { lower, upper } => {
                let clamped = |(i, &p): (usize, &f64)| {
                    let entry = Interval::around(p, point.radius());
                    entry.hi() <= lower[i] || entry.lo() >= upper[i] || lower[i] == upper[i]
                };
                if point.center().iter().enumerate().all(clamped) {
                    0.0
                } else {
                    point.radius()
                }
            }
            _ => {
                // The projection maximises the 1-strongly concave −‖· − point‖²/2, so its
                // certificate applies.
                let anchor = self.anchor(&nearest);
                let distance = |inside: f64, outside: f64| {
                    let mut ascent = Sum::zero(self.dim());
                    ascent.add_ball(1.0.into(), Ball::new(point.center(), inside));
                    ascent.add_ball((-1.0).into(), Ball::new(&nearest, anchor.shift));
                    let slack = self.slack(&nearest, anchor, &ascent);
                    pad(anchor.shift + (slack.residual + outside) / (1.0 + slack.curvature / 2.0))
                };
                // The normal cone at a vertex may swallow the point's whole ball.
                let swallowed =
                    matches!(self.0, Form::Simplex { .. }) && anchor.active && point.radius() > 0.0;
                let plain = distance(0.0, point.radius());
                match swallowed {
                    true => plain.min(distance(point.radius(), 0.0)),
                    false => plain,
                }
            }
        };
        self.at_worst_whole(Vector::ball(nearest, radius))
    }

    /// An enclosure of a point of the set, or the whole set where that says more.
    #[inline]
    pub(crate) fn at_worst_whole(&self, point: Vector) -> Vector {
        let spread = match &self.0 {
            Form::Ball { radius, .. } => *radius,
            Form::Box { lower, upper } => (upper[0] - lower[0]) / 2.0,
            Form::Simplex { .. } => 1.0,
        };
        if point.radius() <= spread || point.radius() <= self.hull().radius() {
            return point;
        }
        self.hull()
    }
}

/// Michelot's method: drop the coordinates below the threshold that the rest imply, until none is
/// dropped.
fn project_onto_simplex(point: &mut [f64]) {
    // A common shift changes nothing, and this one keeps the 1 from being lost beside huge entries.
    let top = point[dense::arg_max(point)];
    for p in point.iter_mut() {
        *p -= top;
    }
    let mut threshold = -1.0;
    let mut support = usize::MAX;
    loop {
        let mut sum = 0.0;
        let mut count = 0;
        for &p in point.iter() {
            sum += if p > threshold { p } else { 0.0 };
            count += usize::from(p > threshold);
        }
        if count >= support || count == 0 {
            break;
        }
        threshold = (sum - 1.0) / count as f64;
        support = count;
    }
    for p in point.iter_mut() {
        *p = if *p <= threshold { 0.0 } else { *p - threshold };
    }
}
