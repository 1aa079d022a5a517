//! L and G of one atom, from its coefficients and the sets.

use super::atom::Atom;
use super::formula::Frame;
use super::hessian::{RankOne, quick_signed_norm};
use super::quadratic::{Parts, Quadratic};
use super::spectral::spectral_norm;
use super::term::Term;
use crate::dense;
use crate::enclosure::{Above, Interval, Side, exact_norm};
use smallvec::SmallVec;

/// What is known of ∇ₓf or ∇ᵧf: a bound on its norm, and the range of each entry, where signs may cancel. Those are
/// taken in one dimension, and for sharp constants.
struct Gradient {
    norm: Above,
    ranges: SmallVec<[Interval; 4]>,
}

impl Gradient {
    fn new(norm: Above) -> Self {
        Self {
            norm,
            ranges: SmallVec::new(),
        }
    }

    /// Adds factor·direction.
    #[inline]
    fn add(&mut self, factor: Interval, direction: &[f64], length: Above) {
        self.norm += Above::size(factor) * length;
        for (range, entry) in self.ranges.iter_mut().zip(direction) {
            *range = *range + factor * *entry;
        }
    }

    fn bound(&self) -> f64 {
        let by_entries = match self.ranges[..] {
            [] => return self.norm.0,
            [only] => only.abs(),
            _ => {
                let mut squares = Above(0.0);
                for &range in &self.ranges {
                    squares += Above::size(range) * Above::size(range);
                }
                Interval::from(squares).sqrt()
            }
        };
        by_entries.min(self.norm).hi()
    }
}

/// A term that is not part of the quadratic, with the range of its argument on the sets.
struct Placed<'a> {
    term: &'a Term,
    t: Interval,
    /// The range of the factor ⟨v, y⟩ + e of a coupling.
    linear: Option<Interval>,
    slope: Interval,
    lengths: [Above; 2],
}

/// An atom, with all that its bounds take from it on any sets.
pub(super) struct AtomNorms<'a> {
    atom: &'a Atom,
    parts: Parts<&'a [f64]>,
    errors: Parts<f64>,
    /// Bounds on the norms of the xx, xy and yy blocks of the quadratic part.
    norms: [Above; 3],
    /// The same on its terms that are linear in x and in y, without their errors.
    linear: [Above; 2],
    /// ‖u‖ and ‖v‖ of each coupling, and then of each curved penalty.
    lengths: SmallVec<[[Above; 2]; 4]>,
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
            Above(spectral_norm(entries, width)) + Above(error)
        };
        let length = |entries: &[f64]| Above(exact_norm(entries).hi());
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
            linear: [parts.x, parts.y].map(length),
            lengths: terms.map(|it| [length(&it.u), length(&it.v)]).collect(),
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
            let size = Above::size(curvature);
            xx += size * (length_u * length_u);
            if linear.is_some() {
                xy += Above::size(slope) * length_u * length_v;
            } else {
                xy += size * length_u * length_v;
                yy += size * (length_v * length_v);
                in_yy.push((bend, &term.v[..]));
            }
            if linear.is_none() || term.moves(Side::X) {
                in_xx.push((curvature, &term.u[..]));
            }
        }
        let mut blocks = [
            (xx, parts.xx, errors.xx, &in_xx),
            (yy, parts.yy, errors.yy, &in_yy),
        ];
        if xx.0 < yy.0 {
            blocks.swap(0, 1);
        }
        // Terms may cancel, which only the largest block needs to know.
        let mut largest = Interval::from(xy);
        for (bound, block, error, terms) in blocks {
            let mut bound = Interval::from(bound);
            if !terms.is_empty() && bound.hi() > largest.hi() {
                bound = bound.min(quick_signed_norm(block, error, terms));
            }
            largest = largest.max(bound);
        }
        largest
    }

    /// The bound on the gradient, and those on the terms of its two parts.
    pub fn gradient(&self) -> (Interval, [Interval; 2]) {
        let &AtomNorms {
            atom,
            parts,
            errors,
            norms: [xx, xy, yy],
            linear,
            ..
        } = self.own;
        let frame @ Frame { x_set, y_set, .. } = self.frame;
        let (dim_x, dim_y) = (x_set.dim(), y_set.dim());
        let [max_norm_x, max_norm_y] = [x_set, y_set].map(|it| Above(it.max_norm()));
        let rounding = |by_x: f64, by_y: f64, alone: f64| {
            if by_x + by_y + alone == 0.0 {
                return Interval::ZERO;
            }
            let size = Above(by_x) * max_norm_x + Above(by_y) * max_norm_y + Above(alone);
            Interval::around(0.0, size.0)
        };
        let roundings = [
            rounding(errors.xx, errors.xy, errors.x),
            rounding(errors.xy, errors.yy, errors.y),
        ];
        let ranged = |dim: usize| 0..if dim == 1 || frame.is_sharp { dim } else { 0 };
        let mut in_x =
            Gradient::new(xx * max_norm_x + xy * max_norm_y + linear[0] + Above(errors.x));
        for i in ranged(dim_x) {
            let by_x = x_set.support(&parts.xx[i * dim_x..][..dim_x]);
            let by_y = y_set.support(&parts.xy[i * dim_y..][..dim_y]);
            in_x.ranges.push(by_x + by_y + parts.x[i] + roundings[0]);
        }
        let mut in_y =
            Gradient::new(xy * max_norm_x + yy * max_norm_y + linear[1] + Above(errors.y));
        for j in ranged(dim_y) {
            let mut column = dense::zeros(dim_x);
            for (entry, row) in column.iter_mut().zip(parts.xy.chunks(dim_y)) {
                *entry = row[j];
            }
            let by_y = y_set.support(&parts.yy[j * dim_y..][..dim_y]);
            in_y.ranges
                .push(x_set.support(&column) - by_y + parts.y[j] + roundings[1]);
        }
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
        let blocks = [in_x.bound(), in_y.bound()];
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
        (gradient, [in_x.norm.into(), in_y.norm.into()])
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
