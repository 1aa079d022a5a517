//! Covers of a set by small balls: a certified supremum by branch and bound, and υ-nets.

use crate::branch::Branch;
use crate::dense::{self, Coords};
use crate::enclosure::{Interval, Side, Vector, exact_norm};
use crate::set::Set;
use std::collections::BinaryHeap;

/// The accuracy goal of a supremum, relative to its size.
const GOAL: f64 = 0.01;
/// Up to this dimension every corner is tried.
const CORNERS: usize = 3;

/// What the width of a supremum is measured against. The first two goals are also met within 1e-4
/// of the spread of the values that were seen.
#[derive(Clone, Copy)]
pub enum Accuracy {
    /// Its own size.
    Relative,
    /// This width.
    Absolute(f64),
    /// This width alone, on a set so much too large that the spread says nothing.
    Strict(f64),
}

/// What a supremum may spend.
pub struct Budget {
    pub splits: usize,
    /// Whether it may climb over corners, which takes a value for each dimension.
    pub climbs: bool,
}

/// A box of ℝᵈ, as one interval for each coordinate.
type Cell = smallvec::SmallVec<[Interval; 3]>;

/// A point of the set, and a bound on its distance to all that the cell and the set share. None if
/// they share nothing.
///
/// With c the centre of the cell and p its projection, every q of the set has ‖q − p‖² ≤ ‖q − c‖² −
/// ‖c − p‖².
fn cover(set: &Set, cell: &Cell) -> Option<(Vector, f64)> {
    let center = Vector::ball(cell.iter().map(|side| side.mid()).collect(), 0.0);
    let max_norm = exact_norm(&cell.iter().map(|side| side.radius()).collect::<Coords>());
    let point = set.enclose_projection(&center);
    let gap = point.dist(&center);
    (gap.lo() <= max_norm.hi()).then(|| {
        let radius = if gap.lo() == 0.0 {
            max_norm
        } else {
            (max_norm.square() - gap.square()).max(0.0).sqrt()
        };
        (point, radius.hi())
    })
}

/// The value at a corner that is reached by moving each coordinate to its other end wherever that gains. The first few
/// moves were made on little evidence, and are tried again.
fn climb_corners(set: &Set, side: Side, function: impl Fn(&Vector) -> Interval) -> Interval {
    let at =
        |corner: &Coords| function(&set.enclose_projection(&Vector::new(corner)).known_in(side));
    let mut corner = Coords::from_iter(set.extents().map(Interval::hi));
    let mut best = at(&corner);
    for i in (0..set.dim()).chain(0..set.dim() / 8) {
        let (before, ends) = (corner[i], set.extent(i));
        corner[i] = if before == ends.hi() {
            ends.lo()
        } else {
            ends.hi()
        };
        match at(&corner) {
            value if !value.is_defined() => return value,
            value if value.lo() > best.lo() => best = value,
            _ => corner[i] = before,
        }
    }
    best
}

/// Encloses the supremum over a set of a function that encloses its values on a ball, and says whether
/// the goal was met.
///
/// It halves the cell with the greatest upper bound. Values at points give the lower end. The budget is asked for once
/// the function has run.
pub fn supremum(
    set: &Set,
    side: Side,
    budget: impl FnOnce() -> Budget,
    accuracy: Accuracy,
    function: impl Fn(&Vector) -> Interval,
) -> (Interval, bool) {
    // A cell is below the bound of the one that it came from too, even where the function gives none.
    let branch = |cell: Cell, known: f64| {
        let (point, radius) = cover(set, &cell)?;
        let ball = point.clone().widened(radius).known_in(side);
        Some(Branch {
            above: known.min(function(&ball).hi()),
            rank: 0,
            part: (cell, point.known_in(side)),
        })
    };
    let whole: Cell = set.extents().collect();
    // Centres of cells never reach the boundary, where a supremum often lies.
    let corners = (0..1 << set.dim().min(CORNERS)).map(|signs: usize| {
        let end = |(i, side): (usize, &Interval)| {
            if signs >> (i % CORNERS) & 1 == 0 {
                side.lo()
            } else {
                side.hi()
            }
        };
        let corner = Vector::ball(whole.iter().enumerate().map(end).collect(), 0.0);
        function(&set.enclose_projection(&corner).known_in(side))
    });
    let (mut best, mut least) = corners
        .map(|value| (value, value.hi()))
        .reduce(|a, b| (a.0.max(b.0), a.1.min(b.1)))
        .unwrap_or((Interval::UNDEFINED, 0.0));
    let Budget { splits, climbs } = budget();
    if climbs && set.dim() > CORNERS {
        best = best.max(climb_corners(set, side, &function));
    }
    let mut branches = BinaryHeap::from_iter(branch(whole, f64::INFINITY));
    for split in 0.. {
        let Some(Branch { above, part, .. }) = branches.pop() else {
            break;
        };
        let (mut cell, point) = part;
        let value = function(&point);
        best = best.max(value);
        least = least.min(value.hi());
        let of_spread = GOAL * GOAL * (best.lo() - least);
        let goal = match accuracy {
            // Bounds on underflow leave a width even where all is 0.
            Accuracy::Relative => (GOAL * best.lo().abs() + 1e-200).max(of_spread),
            Accuracy::Absolute(width) => width.max(of_spread),
            Accuracy::Strict(width) => width,
        };
        let met = above - best.lo() <= goal;
        if met || split == splits || !best.is_defined() {
            return (Interval::new(best.lo(), above), met);
        }
        let widest = dense::arg_max(&cell.iter().map(|side| side.radius()).collect::<Coords>());
        let side = cell[widest];
        for (lo, hi) in [(side.lo(), side.mid()), (side.mid(), side.hi())] {
            cell[widest] = Interval::new(lo, hi);
            branches.extend(branch(cell.clone(), above));
        }
    }
    (Interval::UNDEFINED, false)
}

/// Points of X such that every point of X is within `upsilon` of one. None if more than `limit`
/// cells are needed.
///
/// They are the projected centres of a grid of side 2υ/√d. Up to d = 4 there are at most (1 +
/// 2√D_X/υ)ᵈ.
pub fn net(set: &Set, upsilon: f64, limit: usize) -> Option<Vec<Vector>> {
    (!set.is_whole()).then_some(())?;
    let sides: Cell = set.extents().collect();
    let root = (set.dim() as f64).sqrt();
    for extra in 0..3 {
        let pieces = |side: &Interval| {
            ((side.radius() * root / upsilon).ceil().max(1.0) + f64::from(extra)) as usize
        };
        let count = sides
            .iter()
            .try_fold(1usize, |count, side| count.checked_mul(pieces(side)))
            .filter(|&n| n <= limit)?;
        let cell = |mut index: usize| {
            let slice = |side: &Interval| {
                let pieces = pieces(side);
                let width = side.hi() - side.lo();
                let cut = |k: usize| {
                    if k == pieces {
                        side.hi()
                    } else {
                        side.lo() + width * (k as f64 / pieces as f64)
                    }
                };
                let k = index % pieces;
                index /= pieces;
                Interval::from(cut(k)).hull(cut(k + 1).into())
            };
            sides.iter().map(slice).collect()
        };
        let covers: Vec<_> = (0..count)
            .filter_map(|index| cover(set, &cell(index)))
            .collect();
        // Rounding may leave a cell a hair too wide, and then the grid is made finer.
        if covers.iter().all(|(_, radius)| *radius <= upsilon) {
            let points = covers.into_iter().map(|(point, _)| point.known_in(Side::X));
            return Some(points.collect());
        }
    }
    None
}
