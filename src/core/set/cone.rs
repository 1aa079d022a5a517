//! How far a vector is from the normal cone at a point. Every certificate rests on this one bound.

use super::form::{Form, Set};
use crate::dense::{self, Coords};
use crate::enclosure::{Ball, Estimate, Sum, UNIT, compensated_sum, norm_above, pad};
use crate::limits;

/// An exact point p̂ of the set, near a float point p. Floats seldom lie on a sphere or a simplex
/// themselves.
#[derive(Clone, Copy)]
pub struct Anchor {
    /// A bound on ‖p̂ − p‖. It is infinite if p is no candidate at all.
    pub shift: f64,
    /// Whether p̂ is on the boundary of the set (for a simplex, within its plane).
    pub active: bool,
}

/// For a vector g and every q of the set, ⟨g, q − p̂⟩ ≤ residual·‖q − p̂‖ − (curvature/2)‖q − p̂‖².
#[derive(Clone, Copy)]
pub(crate) struct Slack {
    pub residual: f64,
    pub curvature: f64,
}

/// How near the sphere a point is taken to lie on it. Either choice gives a valid certificate.
#[inline]
pub fn sphere_margin(center: &[f64], radius: f64) -> f64 {
    16.0 * UNIT * (radius + dense::norm(center))
}

#[inline]
fn offset(point: &[f64], center: &[f64]) -> Coords {
    let mut offset = dense::zeros(point.len());
    for (s, (p, c)) in offset.iter_mut().zip(point.iter().zip(center)) {
        *s = p - c;
    }
    offset
}

/// A bound on the distance of a sum of nonnegative numbers from 1.
#[inline]
fn excess(point: &[f64]) -> f64 {
    if point.len() > limits::DIMENSION {
        return pad(compensated_sum(point.iter().copied().chain([-1.0]))
            .abs()
            .hi());
    }
    let total = dense::sum_pairs(point, point, |p, _| p);
    pad((total - 1.0).abs() + dense::sum_depth(point.len()) as f64 * UNIT * total)
}

impl Set {
    /// In a box p̂ = p. In a simplex the greatest coordinate of p absorbs the error of the sum.
    /// Near a sphere p̂ = c + R·s/‖s‖, where s is p − c as computed.
    #[inline]
    #[doc(hidden)]
    pub fn anchor(&self, point: &[f64]) -> Anchor {
        let (shift, active) = match &self.0 {
            Form::Box { lower, upper } => {
                let mut inside = true;
                let mut active = false;
                for (p, (l, u)) in point.iter().zip(lower.iter().zip(upper)) {
                    inside &= l <= p && p <= u;
                    active |= l == p || p == u;
                }
                (if inside { 0.0 } else { f64::INFINITY }, active)
            }
            Form::Simplex { .. } => {
                let excess = excess(point);
                let inside =
                    point.iter().all(|&p| p >= 0.0) && excess <= point[dense::arg_max(point)];
                let shift = if inside { excess } else { f64::INFINITY };
                (shift, point.contains(&0.0))
            }
            Form::Ball { center, radius } => {
                let s = offset(point, center);
                let squares = Estimate::dot(&s, Ball::exact(&s));
                let length = squares.value.sqrt();
                // |√a − √b| ≤ |a − b|/√b. The root and the subtraction p − c each round once more.
                let error = pad(squares.error / length + 2.0 * UNIT * length);
                if length < 1e-100 {
                    (norm_above(&s), false) // p̂ is the centre
                } else if radius - length > error + sphere_margin(center, *radius) {
                    (0.0, false)
                } else {
                    (pad((length - radius).abs() + error), true)
                }
            }
        };
        Anchor {
            shift: if shift.is_nan() { f64::INFINITY } else { shift },
            active,
        }
    }

    /// The ball around a float point that holds its p̂.
    #[inline]
    pub(crate) fn anchored<'a>(&self, point: &'a [f64]) -> Ball<'a> {
        Ball::new(point, self.anchor(point).shift)
    }

    /// Splits every g of `ascent` into a normal vector at p̂ and a residual.
    ///
    /// A normal n of a box or simplex has ⟨n, q − p̂⟩ ≤ 0. On a sphere n = t(p̂ − c), and ‖q − c‖ ≤
    /// R gives ⟨n, q − p̂⟩ ≤ −(t/2)‖q − p̂‖².
    #[inline]
    pub(crate) fn slack(&self, point: &[f64], anchor: Anchor, ascent: &Sum) -> Slack {
        if !(ascent.is_finite() && anchor.shift.is_finite()) {
            return Slack {
                residual: f64::INFINITY,
                curvature: 0.0,
            };
        }
        let mut rest = dense::zeros(point.len());
        let mut curvature = 0.0;
        let entries = rest.iter_mut().zip(ascent.entries()).zip(point);
        match &self.0 {
            Form::Box { lower, upper } => {
                for (((rest, g), p), (l, u)) in entries.zip(lower.iter().zip(upper)) {
                    let up = if p == u { 0.0 } else { g.value + g.error };
                    let down = if p == l { 0.0 } else { g.error - g.value };
                    *rest = up.max(down);
                }
            }
            Form::Simplex { .. } => {
                // n = τ·1 − s, with s ≥ 0 only where p is 0. At a vertex τ is that entry of g
                // itself.
                let support = || {
                    ascent
                        .entries()
                        .zip(point)
                        .filter(|(_, p)| **p > 0.0)
                        .map(|(g, _)| g)
                };
                let count = support().count();
                let total = support().fold(0.0, |total, g| total + g.value);
                let vertex = if count == 1 { support().next() } else { None };
                let level = vertex.unwrap_or((total / count as f64).into());
                for ((rest, g), &p) in entries {
                    let above = g + -level;
                    *rest = match (p > 0.0, vertex) {
                        (false, _) => (above.value + above.error).max(0.0),
                        (true, None) => above.value.abs() + above.error,
                        (true, Some(_)) => 0.0,
                    };
                }
            }
            Form::Ball { center, radius } => {
                let s = offset(point, center);
                let squares = dense::dot(&s, &s);
                let push = if anchor.active {
                    (dense::dot(ascent.values(), &s) / squares).max(0.0)
                } else {
                    0.0
                };
                for (((rest, g), _), s) in entries.zip(&s) {
                    let normal = push * s;
                    *rest = (g.value - normal).abs() + g.error + UNIT * normal.abs();
                }
                if push > 0.0 {
                    curvature = (push * (squares.sqrt() / radius)).min(1e300);
                }
            }
        }
        Slack {
            residual: norm_above(&rest),
            curvature,
        }
    }
}
