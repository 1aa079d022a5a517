//! L and G of one atom, from its coefficients and the sets.

use super::atom::Atom;
use super::formula::{Bounds, Frame};
use super::hessian::{InX, penalty_in_x, quick_signed_norm};
use super::quadratic::{Parts, Quadratic};
use super::spectral::spectral_norm;
use super::term::Term;
use crate::dense::Coords;
use crate::enclosure::{Interval, Side, exact_norm};
use smallvec::SmallVec;

/// What is known of ∇ₓf or ∇ᵧf: a bound on its norm, and the range of each entry, where signs may cancel. Those are
/// taken in one dimension, and for sharp constants.
struct Gradient {
    norm: Interval,
    ranges: SmallVec<[Interval; 2]>,
}

impl Gradient {
    /// Adds factor·direction.
    fn add(&mut self, factor: Interval, direction: &[f64], length: Interval) {
        self.norm = self.norm + factor.abs() * length;
        for (range, entry) in self.ranges.iter_mut().zip(direction) {
            *range = *range + factor * *entry;
        }
    }

    fn bound(&self) -> Interval {
        let by_entries = match self.ranges[..] {
            [] => return self.norm,
            [only] => only.abs(),
            _ => self
                .ranges
                .iter()
                .map(|it| it.square())
                .sum::<Interval>()
                .sqrt(),
        };
        by_entries.min(self.norm)
    }
}

pub(super) fn bounds(
    atom: &Atom,
    quadratic: &Quadratic,
    errors: Parts<f64>,
    frame: Frame,
) -> Bounds {
    let Frame { x_set, y_set, .. } = frame;
    let dim_x = x_set.dim();
    let dim_y = y_set.dim();
    let parts = quadratic.parts();
    let max_norm_x = Interval::new(0.0, x_set.max_norm().0);
    let max_norm_y = Interval::new(0.0, y_set.max_norm().0);
    let norm = |entries: &[f64], width: usize, error: f64| {
        Interval::from(spectral_norm(entries, width)) + error
    };
    let mut xx = norm(parts.xx, dim_x, errors.xx);
    let mut xy = norm(parts.xy, dim_y, errors.xy);
    let mut yy = norm(parts.yy, dim_y, errors.yy);

    let rounding = |by_x: f64, by_y: f64, alone: f64| {
        Interval::around(0.0, (by_x * max_norm_x + by_y * max_norm_y + alone).hi())
    };
    let ranged = |dim: usize| 0..if dim == 1 || frame.is_sharp { dim } else { 0 };
    let entry_in_x = |i: usize| {
        x_set.support(&parts.xx[i * dim_x..][..dim_x])
            + y_set.support(&parts.xy[i * dim_y..][..dim_y])
            + parts.x[i]
            + rounding(errors.xx, errors.xy, errors.x)
    };
    let entry_in_y = |j: usize| {
        let column = Coords::from_iter(parts.xy.iter().copied().skip(j).step_by(dim_y));
        x_set.support(&column) - y_set.support(&parts.yy[j * dim_y..][..dim_y])
            + parts.y[j]
            + rounding(errors.xy, errors.yy, errors.y)
    };
    let mut in_x = Gradient {
        norm: xx * max_norm_x + xy * max_norm_y + exact_norm(parts.x) + errors.x,
        ranges: ranged(dim_x).map(entry_in_x).collect(),
    };
    let mut in_y = Gradient {
        norm: xy * max_norm_x + yy * max_norm_y + exact_norm(parts.y) + errors.y,
        ranges: ranged(dim_y).map(entry_in_y).collect(),
    };

    // What the terms outside the quadratic part add to the xx block, and to the yy block with its
    // sign turned.
    let (mut in_xx, mut in_yy) = (Vec::new(), Vec::new());
    for term @ Term { w, shape, u, v, .. } in &atom.couplings {
        let t = x_set.support(u) + term.c;
        let linear = y_set.support(v) + term.e;
        let [length_u, length_v] = [u, v].map(|it| exact_norm(it));
        let slope = *w * shape.slope(t);
        let curvature = *w * shape.second_derivative(t) * linear;
        xx = xx + curvature.abs() * length_u.square();
        xy = xy + slope.abs() * length_u * length_v;
        in_x.add(slope * linear, u, length_u);
        in_y.add(*w * shape.value(t), v, length_v);
        if term.moves(Side::X) {
            in_xx.push((curvature, &u[..]));
        }
    }
    for term @ Term { u, v, .. } in atom.curved_penalties() {
        let InX { slope, curvature } = penalty_in_x(term, frame);
        let [length_u, length_v] = [u, v].map(|it| exact_norm(it));
        xx = xx + curvature.abs() * length_u.square();
        xy = xy + curvature.abs() * length_u * length_v;
        yy = yy + curvature.abs() * length_v.square();
        in_x.add(slope, u, length_u);
        in_y.add(slope, v, length_v);
        in_xx.push((curvature, &u[..]));
        in_yy.push((-curvature, &v[..]));
    }
    let mut blocks = [
        (&mut xx, parts.xx, errors.xx, in_xx),
        (&mut yy, parts.yy, errors.yy, in_yy),
    ];
    if blocks[0].0.hi() < blocks[1].0.hi() {
        blocks.swap(0, 1);
    }
    // Terms may cancel, which only the largest block needs to know.
    let mut largest = xy.hi();
    for (bound, block, error, terms) in blocks {
        if !terms.is_empty() && bound.hi() > largest {
            *bound = bound.min(quick_signed_norm(block, error, &terms));
        }
        largest = largest.max(bound.hi());
    }
    let blocks = [in_x.bound().hi(), in_y.bound().hi()];
    let mut gradient = if blocks.contains(&0.0) || blocks.contains(&f64::INFINITY) {
        Interval::new(0.0, blocks[0] + blocks[1])
    } else {
        exact_norm(&blocks)
    };
    if dim_x + dim_y == 2
        && atom.is_all_quadratic()
        && parts.xy[0] != 0.0
        && gradient.hi() < 1e100
        && !frame.is_unbounded()
    {
        let errors =
            rounding(errors.xx, errors.xy, errors.x) + rounding(errors.xy, errors.yy, errors.y);
        gradient = gradient.min(at_corners(parts, frame) + errors);
    }
    Bounds {
        curvature: xx.max(xy).max(yy),
        gradient,
        terms: [in_x.norm, in_y.norm],
    }
}

/// The greatest norm of the gradient of a quadratic on two segments. It is convex, so that is at a
/// corner.
fn at_corners(parts: Parts<&[f64]>, frame: Frame) -> Interval {
    let [xs, ys] = [frame.x_set, frame.y_set].map(|set| set.extent(0));
    let mut most = Interval::ZERO;
    for x in [xs.lo(), xs.hi()].map(Interval::from) {
        for y in [ys.lo(), ys.hi()].map(Interval::from) {
            let in_x = x * parts.xx[0] + y * parts.xy[0] + parts.x[0];
            let in_y = x * parts.xy[0] - y * parts.yy[0] + parts.y[0];
            most = most.max(in_x.square() + in_y.square());
        }
    }
    most.sqrt()
}
