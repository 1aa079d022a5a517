//! L and G of one atom, from its coefficients and the sets.

use super::atom::Atom;
use super::formula::Frame;
use super::hessian::{RankOne, quick_signed_norm};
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
    ranges: SmallVec<[Interval; 4]>,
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

/// A term that is not part of the quadratic, with the range of its argument on the sets.
struct Placed<'a> {
    term: &'a Term,
    t: Interval,
    /// The range of the factor ⟨v, y⟩ + e of a coupling.
    linear: Option<Interval>,
    slope: Interval,
    lengths: [Interval; 2],
}

/// An atom, with all that its bounds take from it on any sets.
pub(super) struct AtomNorms<'a> {
    atom: &'a Atom,
    parts: Parts<&'a [f64]>,
    errors: Parts<f64>,
    /// Bounds on the norms of the xx, xy and yy blocks of the quadratic part.
    norms: [Interval; 3],
    /// ‖u‖ and ‖v‖ of each coupling, and then of each curved penalty.
    lengths: SmallVec<[[Interval; 2]; 4]>,
}

/// The same on two sets.
pub(super) struct OnSets<'a> {
    own: &'a AtomNorms<'a>,
    frame: Frame<'a>,
    terms: SmallVec<[Placed<'a>; 4]>,
}

impl<'a> AtomNorms<'a> {
    pub fn new(atom: &'a Atom, quadratic: &'a Quadratic, errors: Parts<f64>) -> Self {
        let parts = quadratic.parts();
        let norm = |entries: &[f64], width: usize, error: f64| {
            Interval::from(spectral_norm(entries, width)) + error
        };
        let terms = atom.couplings.iter().chain(atom.curved_penalties());
        Self {
            atom,
            parts,
            errors,
            norms: [
                norm(parts.xx, parts.x.len(), errors.xx),
                norm(parts.xy, parts.y.len(), errors.xy),
                norm(parts.yy, parts.y.len(), errors.yy),
            ],
            lengths: terms
                .map(|it| [exact_norm(&it.u), exact_norm(&it.v)])
                .collect(),
        }
    }

    pub fn on(&'a self, frame: Frame<'a>) -> OnSets<'a> {
        let Frame { x_set, y_set, .. } = frame;
        let mut terms = SmallVec::new();
        for term @ Term { w, shape, .. } in &self.atom.couplings {
            let t = term.range_in_x(x_set);
            terms.push(Placed {
                term,
                t,
                linear: Some(term.range_in_y(y_set)),
                slope: *w * shape.slope(t),
                lengths: self.lengths[terms.len()],
            });
        }
        for term @ Term { w, shape, .. } in self.atom.curved_penalties() {
            let t = term.range_in_both(x_set, y_set);
            terms.push(Placed {
                term,
                t,
                linear: None,
                slope: -*w * shape.slope(t),
                lengths: self.lengths[terms.len()],
            });
        }
        OnSets {
            own: self,
            frame,
            terms,
        }
    }
}

impl OnSets<'_> {
    /// The bound on each block of the Hessian.
    pub fn curvature(&self) -> Interval {
        let AtomNorms {
            parts,
            errors,
            norms,
            ..
        } = self.own;
        let [mut xx, mut xy, mut yy] = *norms;
        // What the terms add to the xx block, and to the yy block with its sign turned.
        let [mut in_xx, mut in_yy] = [(); 2].map(|()| SmallVec::<[RankOne; 4]>::new());
        for &Placed {
            term,
            t,
            linear,
            slope,
            lengths: [length_u, length_v],
        } in &self.terms
        {
            let bend = term.w * term.shape.second_derivative(t);
            let curvature = linear.map_or(-bend, |it| bend * it);
            xx = xx + curvature.abs() * length_u.square();
            if linear.is_some() {
                xy = xy + slope.abs() * length_u * length_v;
            } else {
                xy = xy + curvature.abs() * length_u * length_v;
                yy = yy + curvature.abs() * length_v.square();
                in_yy.push((bend, &term.v[..]));
            }
            if linear.is_none() || term.moves(Side::X) {
                in_xx.push((curvature, &term.u[..]));
            }
        }
        let mut blocks = [
            (&mut xx, parts.xx, errors.xx, &in_xx),
            (&mut yy, parts.yy, errors.yy, &in_yy),
        ];
        if blocks[0].0.hi() < blocks[1].0.hi() {
            blocks.swap(0, 1);
        }
        // Terms may cancel, which only the largest block needs to know.
        let mut largest = xy.hi();
        for (bound, block, error, terms) in blocks {
            if !terms.is_empty() && bound.hi() > largest {
                *bound = bound.min(quick_signed_norm(block, error, terms));
            }
            largest = largest.max(bound.hi());
        }
        xx.max(xy).max(yy)
    }

    /// The bound on the gradient, and those on the terms of its two parts.
    pub fn gradient(&self) -> (Interval, [Interval; 2]) {
        let &AtomNorms {
            atom,
            parts,
            errors,
            norms: [xx, xy, yy],
            ..
        } = self.own;
        let frame @ Frame { x_set, y_set, .. } = self.frame;
        let (dim_x, dim_y) = (x_set.dim(), y_set.dim());
        let [max_norm_x, max_norm_y] = [x_set, y_set].map(|it| Interval::new(0.0, it.max_norm().0));
        let rounding = |by_x: f64, by_y: f64, alone: f64| match by_x + by_y + alone {
            0.0 => Interval::ZERO,
            _ => Interval::around(0.0, (by_x * max_norm_x + by_y * max_norm_y + alone).hi()),
        };
        let roundings = [
            rounding(errors.xx, errors.xy, errors.x),
            rounding(errors.xy, errors.yy, errors.y),
        ];
        let ranged = |dim: usize| 0..if dim == 1 || frame.is_sharp { dim } else { 0 };
        let entry_in_x = |i: usize| {
            x_set.support(&parts.xx[i * dim_x..][..dim_x])
                + y_set.support(&parts.xy[i * dim_y..][..dim_y])
                + parts.x[i]
                + roundings[0]
        };
        let entry_in_y = |j: usize| {
            let column = Coords::from_iter(parts.xy.iter().copied().skip(j).step_by(dim_y));
            x_set.support(&column) - y_set.support(&parts.yy[j * dim_y..][..dim_y])
                + parts.y[j]
                + roundings[1]
        };
        let mut in_x = Gradient {
            norm: xx * max_norm_x + xy * max_norm_y + exact_norm(parts.x) + errors.x,
            ranges: ranged(dim_x).map(entry_in_x).collect(),
        };
        let mut in_y = Gradient {
            norm: xy * max_norm_x + yy * max_norm_y + exact_norm(parts.y) + errors.y,
            ranges: ranged(dim_y).map(entry_in_y).collect(),
        };
        for &Placed {
            term,
            t,
            linear,
            slope,
            lengths,
        } in &self.terms
        {
            let [along_u, along_v] =
                linear.map_or([slope; 2], |it| [slope * it, term.w * term.shape.value(t)]);
            in_x.add(along_u, &term.u, lengths[0]);
            in_y.add(along_v, &term.v, lengths[1]);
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
            gradient = gradient.min(at_corners(parts, frame) + (roundings[0] + roundings[1]));
        }
        (gradient, [in_x.norm, in_y.norm])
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
