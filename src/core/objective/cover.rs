//! Sharper constants. Terms that reach their bounds at different places add up to less than those bounds. So X × Y
//! is covered by boxes, and a constant is the greatest of its bounds on them.

use super::atom::Atom;
use super::formula::Frame;
use crate::branch::Branch;
use crate::dense::{self, Coords};
use crate::enclosure::{Interval, Side};
use crate::set::Set;
use std::collections::BinaryHeap;

// The constants of a stored case depend on these three.
/// Of X × Y. A larger one is not divided.
const DIMENSION: usize = 6;
const SPLITS: usize = 48;
/// A bound within this share of that at a point is good enough.
const GOAL: f64 = 1e-3;

/// The two corners of a box, with the coordinates of x before those of y.
type Cell = [Coords; 2];

/// Something that depends on a point through some atoms, with a bound on it over any two sets.
struct Cover<'a> {
    frame: Frame<'a>,
    bound: &'a dyn Fn(Frame) -> Interval,
    whole: Cell,
    /// The coordinates that the atoms have, but for those of a whole space.
    divided: Vec<usize>,
}

impl<'a> Cover<'a> {
    /// None where the sets are not divided.
    fn new(
        frame: Frame<'a>,
        atoms: &[&Atom],
        bound: &'a dyn Fn(Frame) -> Interval,
    ) -> Option<Self> {
        let sets = [frame.x_set, frame.y_set];
        (frame.is_sharp && sets[0].dim() + sets[1].dim() <= DIMENSION).then_some(())?;
        let is_divided = |side: Side| {
            let set = sets[side as usize];
            (0..set.dim())
                .map(move |i| !set.is_whole() && atoms.iter().any(|it| it.depends_on(side, i)))
        };
        let divided = Side::BOTH.into_iter().flat_map(is_divided).enumerate();
        let sides = || sets.iter().flat_map(|it| it.extents());
        Some(Self {
            frame,
            bound,
            whole: [Interval::lo, Interval::hi].map(|end| sides().map(end).collect()),
            divided: divided.filter(|it| it.1).map(|it| it.0).collect(),
        })
    }

    fn on(&self, [lower, upper]: &Cell) -> Interval {
        let [lower, upper] = [lower, upper].map(|it| it.split_at(self.frame.x_set.dim()));
        let x_set = &Set::between(lower.0, upper.0);
        let y_set = &Set::between(lower.1, upper.1);
        (self.bound)(Frame {
            x_set,
            y_set,
            ..self.frame
        })
    }

    /// On the part of a cell at which each divided coordinate has one value.
    fn at(&self, cell: &Cell, value: impl Fn(usize) -> f64) -> Interval {
        let mut part = cell.clone();
        for &i in &self.divided {
            (part[0][i], part[1][i]) = (value(i), value(i));
        }
        self.on(&part)
    }

    /// It halves the cell with the greatest bound. A half is below the bound of its cell too, even where it has none of
    /// its own.
    fn by_halving(&self, above: f64) -> f64 {
        let part = self.whole.clone();
        let mut branches = BinaryHeap::from([Branch {
            above,
            rank: 0,
            part,
        }]);
        for rank in (0..SPLITS).rev() {
            let Branch { above, part, .. } = branches.pop().expect("a split leaves two parts");
            let middle = |i: usize| (part[0][i] + part[1][i]) / 2.0;
            if self.divided.is_empty() || above <= (1.0 + GOAL) * self.at(&part, middle).hi() {
                return above;
            }
            let widths = Coords::from_iter(self.divided.iter().map(|&i| part[1][i] - part[0][i]));
            let widest = self.divided[dense::arg_max(&widths)];
            for end in 0..2 {
                let mut half = part.clone();
                half[end][widest] = middle(widest);
                branches.push(Branch {
                    above: above.min(self.on(&half).hi()),
                    rank,
                    part: half,
                });
            }
        }
        branches.pop().map_or(above, |it| it.above)
    }

    fn by_corners(&self) -> f64 {
        let corner = |ends: usize| {
            let end = |i: usize| ends >> self.divided.partition_point(|it| *it < i) & 1;
            self.at(&self.whole, |i| self.whole[end(i)][i])
        };
        let values = (0..1 << self.divided.len()).map(corner);
        values.fold(Interval::ZERO, Interval::max).hi()
    }
}

/// The greatest value on X × Y of something that is not negative.
pub(super) fn greatest(
    frame: Frame,
    atoms: &[&Atom],
    bound: impl Fn(Frame) -> Interval,
) -> Interval {
    let whole = bound(frame);
    match Cover::new(frame, atoms, &bound).filter(|_| whole.is_finite()) {
        Some(cover) => Interval::new(0.0, cover.by_halving(whole.hi())),
        None => whole,
    }
}

/// The same for a norm of gradients, or its square. For quadratics that is convex, and so greatest at a corner.
pub(super) fn greatest_norm(
    frame: Frame,
    atoms: &[&Atom],
    bound: impl Fn(Frame) -> Interval,
) -> Interval {
    match Cover::new(frame, atoms, &bound).filter(|_| atoms.iter().all(|it| it.is_all_quadratic()))
    {
        Some(cover) => {
            let whole = bound(frame);
            match whole.is_finite() {
                true => Interval::new(0.0, whole.hi().min(cover.by_corners())),
                false => whole,
            }
        }
        None => greatest(frame, atoms, &bound),
    }
}
