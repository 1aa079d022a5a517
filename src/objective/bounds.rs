//! L and G of one atom, from its coefficients and the sets.

use super::atom::Atom;
use super::formula::Bounds;
use super::quadratic::{Parts, Quadratic};
use super::spectral::spectral_norm;
use super::term::Term;
use crate::dense::Square;
use crate::enclosure::{Interval, exact_norm};
use crate::set::Set;

/// What is known of ∇ₓf or ∇ᵧf: a bound on its norm and, in one dimension, its range, where signs
/// may cancel.
struct Gradient {
    norm: Interval,
    range: Option<Interval>,
}

impl Gradient {
    /// Adds factor·direction.
    fn add(&mut self, factor: Interval, direction: &[f64], length: Interval) {
        self.norm = self.norm + factor.abs() * length;
        self.range = self.range.map(|range| range + factor * direction[0]);
    }

    fn bound(&self) -> Interval {
        self.range
            .map_or(self.norm, |range| range.abs().min(self.norm))
    }
}

pub(super) fn bounds(
    atom: &Atom,
    quadratic: &Quadratic,
    errors: Parts<f64>,
    x_set: &Set,
    y_set: &Set,
) -> Bounds {
    let dim_x = x_set.dim();
    let dim_y = y_set.dim();
    let parts = quadratic.parts();
    let max_norm_x = x_set.max_norm().0;
    let max_norm_y = y_set.max_norm().0;
    let norm = |entries: &[f64], width: usize, error: f64| {
        Interval::from(spectral_norm(entries, width)) + error
    };
    let mut xx = norm(parts.xx, dim_x, errors.xx);
    let mut xy = norm(parts.xy, dim_y, errors.xy);
    let mut yy = norm(parts.yy, dim_y, errors.yy);

    let rounding = |by_x: f64, by_y: f64, alone: f64| {
        Interval::around(
            0.0,
            (Interval::from(by_x) * max_norm_x + Interval::from(by_y) * max_norm_y + alone).hi(),
        )
    };
    let mut in_x = Gradient {
        norm: xx * max_norm_x + xy * max_norm_y + exact_norm(parts.x) + errors.x,
        range: (dim_x == 1).then(|| {
            x_set.support(parts.xx)
                + y_set.support(parts.xy)
                + parts.x[0]
                + rounding(errors.xx, errors.xy, errors.x)
        }),
    };
    let mut in_y = Gradient {
        norm: xy * max_norm_x + yy * max_norm_y + exact_norm(parts.y) + errors.y,
        range: (dim_y == 1).then(|| {
            x_set.support(parts.xy) - y_set.support(parts.yy)
                + parts.y[0]
                + rounding(errors.xy, errors.yy, errors.y)
        }),
    };

    for Term {
        w,
        shape,
        u,
        v,
        c,
        e,
    } in &atom.couplings
    {
        let t = x_set.support(u) + *c;
        let linear = y_set.support(v) + *e;
        let length_u = exact_norm(u);
        let length_v = exact_norm(v);
        let slope = *w * shape.slope(t);
        xx = xx + (*w * shape.second_derivative(t) * linear).abs() * length_u.square();
        xy = xy + slope.abs() * length_u * length_v;
        in_x.add(slope * linear, u, length_u);
        in_y.add(*w * shape.value(t), v, length_v);
    }
    for Term {
        w, shape, u, v, c, ..
    } in atom.curved_penalties()
    {
        let t = x_set.support(u) + y_set.support(v) + *c;
        let length_u = exact_norm(u);
        let length_v = exact_norm(v);
        let slope = *w * shape.slope(t);
        let second_derivative = *w * shape.second_derivative(t);
        xx = xx + second_derivative * length_u.square();
        xy = xy + second_derivative * length_u * length_v;
        yy = yy + second_derivative * length_v.square();
        in_x.add(-slope, u, length_u);
        in_y.add(-slope, v, length_v);
    }
    if atom.has_spline() {
        let [in_xx, in_yy] = curved_terms(atom, x_set, y_set);
        xx = xx.min(signed_norm(parts.xx, errors.xx, &in_xx));
        yy = yy.min(signed_norm(parts.yy, errors.yy, &in_yy));
    }
    let blocks = [in_x.bound().hi(), in_y.bound().hi()];
    let gradient = if blocks.contains(&0.0) {
        Interval::from(blocks[0] + blocks[1])
    } else {
        exact_norm(&blocks)
    };
    Bounds {
        curvature: xx.max(xy).max(yy),
        gradient,
        terms: [in_x.norm, in_y.norm],
    }
}

/// c·aaᵀ, for a c that stays in an interval.
type RankOne<'a> = (Interval, &'a [f64]);

/// What the terms outside the quadratic part add to the xx block, and to the yy block with its sign
/// turned.
fn curved_terms<'a>(atom: &'a Atom, x_set: &Set, y_set: &Set) -> [Vec<RankOne<'a>>; 2] {
    let mut in_xx = Vec::new();
    let mut in_yy = Vec::new();
    for Term {
        w,
        shape,
        u,
        v,
        c,
        e,
    } in &atom.couplings
    {
        in_xx.push((
            *w * shape.second_derivative(x_set.support(u) + *c) * (y_set.support(v) + *e),
            &u[..],
        ));
    }
    for Term {
        w, shape, u, v, c, ..
    } in atom.curved_penalties()
    {
        let curvature = *w * shape.second_derivative(x_set.support(u) + y_set.support(v) + *c);
        in_xx.push((-curvature, &u[..]));
        in_yy.push((curvature, &v[..]));
    }
    [in_xx, in_yy]
}

/// A bound on the norm of a symmetric block plus terms c·aaᵀ, in which signs and directions count.
///
/// The sum lies between those with every c at its least and at its greatest, so one of the two has
/// the largest norm. With one spline they are both attained, and the bound is exact.
fn signed_norm(block: &[f64], error: f64, terms: &[RankOne]) -> Interval {
    let dim = block.len().isqrt();
    let extreme = |end: fn(Interval) -> f64| {
        let entry = |(index, &entry): (usize, &f64)| {
            let added = terms
                .iter()
                .map(|(c, a)| Interval::from(end(*c)) * a[index / dim] * a[index % dim]);
            entry + added.sum::<Interval>()
        };
        let entries: Vec<_> = block.iter().enumerate().map(entry).collect();
        let centers: Square = entries.iter().map(|entry| entry.mid()).collect();
        let radii: Square = entries.iter().map(|entry| entry.radius()).collect();
        spectral_norm(&centers, dim) + exact_norm(&radii) + error
    };
    extreme(Interval::lo).max(extreme(Interval::hi))
}
