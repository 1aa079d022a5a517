//! The Hessian of an atom over X × Y, as a fixed matrix plus terms of rank one whose factors stay in
//! intervals. Its norm and its convexity follow from the ends of those.

use super::atom::Atom;
use super::cover;
use super::definite::is_semidefinite_along;
use super::formula::Frame;
use super::quadratic::Quadratic;
use super::spectral::{interval_norm, spectral_norm};
use super::term::Term;
use crate::dense::{self, Coords, Square};
use crate::enclosure::{Interval, Side, UNIT, exact_norm, norm_above, pad};
use crate::error::Result;

/// The couplings whose two slopes are both tried. Any further one adds its whole spread.
const ENUMERATED: usize = 2;

/// c·aaᵀ, for a c that stays in an interval.
pub(super) type RankOne<'a> = (Interval, &'a [f64]);

/// The ranges of the factors of u in the gradient of a term, and of uuᵀ in its Hessian.
struct InX {
    slope: Interval,
    curvature: Interval,
}

fn coupling_in_x(term: &Term, frame: Frame) -> InX {
    let t = term.range_in_x(frame.x_set);
    let linear = term.range_in_y(frame.y_set);
    InX {
        slope: term.w * term.shape.slope(t) * linear,
        curvature: term.w * term.shape.second_derivative(t) * linear,
    }
}

fn penalty_in_x(term: &Term, frame: Frame) -> InX {
    let t = term.range_in_both(frame.x_set, frame.y_set);
    InX {
        slope: -term.w * term.shape.slope(t),
        curvature: -(term.w * term.shape.second_derivative(t)),
    }
}

/// A bound on the norm of a symmetric block plus terms c·aaᵀ, in which signs and directions count.
///
/// The sum lies between those with every c at its least and at its greatest, so one of the two has
/// the largest norm. With one such term they are both attained, and the bound is exact.
pub(super) fn signed_norm(
    block: &[impl Copy + Into<Interval>],
    error: f64,
    terms: &[RankOne],
) -> Interval {
    let dim = block.len().isqrt();
    let extreme = |end: fn(Interval) -> f64| {
        let entry = |(index, &entry): (usize, _)| {
            let (i, j) = (index / dim, index % dim);
            let present = terms
                .iter()
                .filter(|(c, a)| (a[i] != 0.0 && a[j] != 0.0) || !c.is_finite());
            let added = present.map(|(c, a)| Interval::from(end(*c)) * a[i] * a[j]);
            Into::<Interval>::into(entry) + added.sum::<Interval>()
        };
        interval_norm(block.iter().enumerate().map(entry), dim) + error
    };
    if terms.iter().all(|(c, _)| c.lo() == c.hi()) {
        return extreme(Interval::lo);
    }
    extreme(Interval::lo).max(extreme(Interval::hi))
}

/// The same for a block of floats, in plain arithmetic. An entry is a sum of products that rounded
/// twice, so the error is at most (terms + 2)·UNIT times the sum of the Frobenius norms.
pub(super) fn quick_signed_norm(block: &[f64], error: f64, terms: &[RankOne]) -> Interval {
    let dim = block.len().isqrt();
    // Short numbers on an axis or a line give an exact bound, which is worth the time.
    if dim <= 2 || terms.iter().all(|(_, a)| dense::is_axial(*a)) {
        return signed_norm(block, error, terms);
    }
    let extreme = |end: fn(Interval) -> f64| {
        let mut entries = Square::from_slice(block);
        let mut sizes = norm_above(block);
        for (c, a) in terms {
            dense::add_outer(&mut entries, end(*c), a, a);
            sizes += end(*c).abs() * norm_above(a) * norm_above(a);
        }
        Interval::from(spectral_norm(&entries, dim))
            + (pad((terms.len() + 2) as f64 * UNIT * sizes) + 1e-220)
            + error
    };
    extreme(Interval::lo).max(extreme(Interval::hi))
}

/// A bound on the norm of the whole Hessian.
///
/// A coupling adds k(uvᵀ + vuᵀ) too, for a slope k in an interval. The norm is convex in k, so its
/// greatest value is at an end.
pub(super) fn joint_curvature(atom: &Atom, frame: Frame) -> Interval {
    let (quadratic, errors) = Quadratic::of(atom, frame.mu, frame.mu_x);
    let parts = quadratic.parts();
    let [dim_x, dim_y] = [parts.x.len(), parts.y.len()];
    let dim = dim_x + dim_y;
    let joined = |u: &[f64], v: &[f64]| u.iter().chain(v).copied().collect::<Coords>();
    let couplings = || atom.couplings.iter().filter(|term| term.moves(Side::X));
    let mut terms = Vec::new();
    for term in couplings() {
        let along = joined(&term.u, &dense::zeros(dim_y));
        terms.push((coupling_in_x(term, frame).curvature, along));
    }
    for term in atom.curved_penalties() {
        let along = joined(&term.u, &term.v);
        terms.push((penalty_in_x(term, frame).curvature, along));
    }
    let terms: Vec<RankOne> = terms.iter().map(|(c, a)| (*c, &a[..])).collect();
    let slope = |term: &Term| term.w * term.shape.slope(term.range_in_x(frame.x_set));
    let mixed: Vec<_> = couplings()
        .filter(|term| term.moves(Side::Y))
        .map(|term| (slope(term), term))
        .collect();
    let spread = mixed
        .iter()
        .skip(ENUMERATED)
        .map(|(k, term)| k.radius() * exact_norm(&term.u) * exact_norm(&term.v));
    let error = spread.sum::<Interval>() + errors.xx + errors.xy + errors.yy;
    let norm = |ends: usize| {
        let off_diagonal = |i: usize, j: usize| {
            let added = mixed.iter().enumerate().map(|(index, (k, term))| {
                let k = match index < ENUMERATED {
                    true => [k.lo(), k.hi()][ends >> index & 1],
                    false => k.mid(),
                };
                Interval::from(k) * term.u[i] * term.v[j]
            });
            parts.xy[i * dim_y + j] + added.sum::<Interval>()
        };
        let entry = |index: usize| {
            let (i, j) = (index / dim, index % dim);
            match (i.checked_sub(dim_x), j.checked_sub(dim_x)) {
                (None, None) => parts.xx[i * dim_x + j].into(),
                (None, Some(j)) => off_diagonal(i, j),
                (Some(i), None) => off_diagonal(j, i),
                (Some(i), Some(j)) => (-parts.yy[i * dim_y + j]).into(),
            }
        };
        let block: Vec<Interval> = (0..dim * dim).map(entry).collect();
        signed_norm(&block, error.hi(), &terms)
    };
    (0..1 << mixed.len().min(ENUMERATED))
        .map(norm)
        .fold(Interval::ZERO, Interval::max)
}

/// The xx block is at least that with each curvature at its least. If that is not semidefinite, the
/// terms that curve downward and have a bounded slope are set apart.
pub(super) fn nonconvexity(atom: &Atom, frame: Frame) -> Option<f64> {
    let couplings = atom
        .couplings
        .iter()
        .map(|it| (it, coupling_in_x(it, frame)));
    let penalties = atom
        .penalties
        .iter()
        .map(|it| (it, penalty_in_x(it, frame)));
    let terms: Vec<_> = couplings
        .chain(penalties)
        .filter(|(term, _)| term.moves(Side::X))
        .collect();
    let is_convex_without = |is_apart: &dyn Fn(&InX) -> bool| {
        let kept = terms.iter().filter(|(_, in_x)| !is_apart(in_x));
        let least: Vec<_> = kept
            .map(|(term, in_x)| (in_x.curvature.lo(), &term.u[..]))
            .collect();
        is_semidefinite_along(frame.x_set, &atom.xx.entries, &least)
    };
    if is_convex_without(&|_| false) {
        return Some(0.0);
    }
    let is_apart = |in_x: &InX| in_x.curvature.lo() < 0.0 && in_x.slope.is_finite();
    let slopes = terms
        .iter()
        .filter(|(_, in_x)| is_apart(in_x))
        .map(|(term, in_x)| in_x.slope.abs() * exact_norm(&term.u));
    let bound = slopes.sum::<Interval>().hi();
    (bound > 0.0 && bound.is_finite() && is_convex_without(&is_apart)).then_some(bound)
}

/// Refuses an atom whose penalties are not certainly concave along Y. Their yy block is at most that with each
/// curvature at its greatest.
pub(super) fn check_concave(atom: &Atom, frame: Frame) -> Result<()> {
    let mut penalties = atom.penalties.iter().enumerate();
    let Some((index, error)) = penalties.find_map(|(k, it)| Some((k, it.check_convex().err()?)))
    else {
        return Ok(());
    };
    let zero = dense::zeros(atom.y.len().pow(2));
    let doubt = |cell: Frame| {
        let least = |term| -penalty_in_x(term, cell).curvature.hi();
        let terms = Vec::from_iter(atom.penalties.iter().map(|it| (least(it), &it.v[..])));
        f64::from(!is_semidefinite_along(frame.y_set, &zero, &terms)).into()
    };
    match cover::greatest(frame, &[atom], doubt).hi() {
        0.0 => Ok(()),
        _ => Err(error.within(format_args!("penalties[{index}]"))),
    }
}
