//! The maximum over a box of an F that need not be concave, but is a sum of functions of single coordinates of y.
//!
//! Each is greatest at an end, or where its slope is 0 and it is not strictly convex. Halving and Newton's method in
//! intervals leave narrow cells that hold all those places.

use crate::dense;
use crate::enclosure::{Interval, Vector};
use crate::objective::{Atom, Profile, Shape, inner};
use std::collections::VecDeque;

/// A cell is narrow at this share of its side of the box.
const NARROWEST: f64 = 1e-13;
/// The peaks that may be the highest count as one within this share.
const ONE_PEAK: f64 = 1e-7;

/// t ↦ linear·t + quadratic·t²/2 − Σ w·shape(v·t + c)
struct Line<'a> {
    linear: Interval,
    quadratic: Interval,
    /// w, the shape, v and c.
    terms: Vec<(Interval, &'a Profile, f64, Interval)>,
}

/// A cell, and all the values on it.
#[derive(Clone, Copy)]
struct Peak {
    cell: Interval,
    value: Interval,
    /// Whether those are all the same.
    is_level: bool,
}

impl<'a> Line<'a> {
    /// None if a penalty ties this coordinate to another.
    fn new(
        atoms: &[(Interval, &'a Atom)],
        ridge: Interval,
        x: &[Interval],
        j: usize,
    ) -> Option<Self> {
        let mut line = Self {
            linear: Interval::ZERO,
            quadratic: -ridge,
            terms: Vec::new(),
        };
        for &(weight, atom) in atoms {
            let column = Vec::from_iter(atom.xy.rows().map(|row| row[j]));
            let couplings = atom.couplings.iter();
            let held = couplings.map(|it| it.w * it.shape.value(inner(&it.u, x) + it.c) * it.v[j]);
            let linear = inner(&column, x) + atom.y[j] + held.sum::<Interval>();
            line.linear = line.linear + weight * linear;
            for term in atom.penalties.iter().filter(|it| it.v[j] != 0.0) {
                dense::is_axial(&term.v).then_some(())?;
                let (w, v, c) = (weight * term.w, term.v[j], inner(&term.u, x) + term.c);
                if term.shape == Shape::HalfSquare {
                    line.linear = line.linear - w * v * c;
                    line.quadratic = line.quadratic - w * v * v;
                } else {
                    line.terms.push((w, &term.shape, v, c));
                }
            }
        }
        Some(line)
    }

    /// Σ w·vᵏ·shape⁽ᵏ⁾
    fn bends(&self, t: Interval, order: usize) -> Interval {
        let term = |&(w, shape, v, c): &(Interval, &Profile, f64, Interval)| match order {
            0 => w * shape.value(v * t + c),
            1 => w * shape.slope(v * t + c) * v,
            _ => w * shape.second_derivative(v * t + c) * v * v,
        };
        self.terms.iter().map(term).sum()
    }

    fn slope(&self, t: Interval) -> Interval {
        self.linear + self.quadratic * t - self.bends(t, 1)
    }

    fn peak(&self, cell: Interval) -> Peak {
        let (middle, slope) = (Interval::from(cell.mid()), self.slope(cell));
        let value = (self.linear + self.quadratic * middle * 0.5) * middle - self.bends(middle, 0);
        Peak {
            cell,
            value: value + slope * (cell - middle),
            is_level: cell == middle || slope == Interval::ZERO,
        }
    }

    /// It looks at so many cells at most, and counts them down.
    fn peaks(&self, side: Interval, cells: &mut usize) -> Vec<Peak> {
        let mut peaks = Vec::from([side.lo(), side.hi()].map(|it| self.peak(it.into())));
        let mut open = VecDeque::from([side]);
        while let Some(cell) = open.pop_front() {
            *cells = cells.saturating_sub(1);
            let middle = Interval::from(cell.mid());
            let (at_middle, curvature) = (self.slope(middle), self.quadratic - self.bends(cell, 2));
            let slope = self
                .slope(cell)
                .meet(at_middle + curvature * (cell - middle));
            let is_narrow = cell.radius() <= NARROWEST * side.radius();
            if slope.abs().lo() > 0.0 || (curvature.lo() > 0.0 && !is_narrow) {
                continue;
            }
            let newton = middle - at_middle / curvature;
            if newton.hi() < cell.lo() || newton.lo() > cell.hi() {
                continue;
            }
            if is_narrow || *cells == 0 || slope == Interval::ZERO || !slope.is_finite() {
                peaks.push(self.peak(cell));
            } else if !newton.is_defined() {
                open.extend([cell.lo(), cell.hi()].map(|end| middle.hull(end.into())));
            } else if cell.meet(newton).radius() < 0.75 * cell.radius() {
                open.push_back(cell.meet(newton));
            } else {
                peaks.push(self.peak(cell.meet(newton)));
            }
        }
        peaks
    }
}

/// A point of the box, and what is known of F(x, ·) there.
pub(crate) struct Summit {
    pub point: Vector,
    /// Φ is at most this much above the value at some point of that ball, which lies in the box.
    pub gap: f64,
    /// Whether that ball holds a maximiser, and whether there are certainly others.
    pub is_maximizer: bool,
    pub has_neighbours: bool,
    pub cells: usize,
}

/// Of tied maximisers it takes one near the start. `ridge` is the coefficient of −‖y‖²/2, and each coordinate may look
/// at `budget` cells. None unless F is separable.
pub(crate) fn certify_summit(
    atoms: &[(Interval, &Atom)],
    ridge: Interval,
    sides: &[Interval],
    [x, start]: [&Vector; 2],
    budget: usize,
) -> Option<Summit> {
    let x = x.entries();
    let (mut places, mut gap) = (Vec::new(), Interval::ZERO);
    let (mut is_maximizer, mut has_neighbours, mut cells) = (true, false, 0);
    for (j, (&side, &start)) in sides.iter().zip(start.center()).enumerate() {
        let mut left = budget;
        let mut peaks = Line::new(atoms, ridge, &x, j)?.peaks(side, &mut left);
        cells += budget - left;
        peaks.iter().all(|it| it.value.is_finite()).then_some(())?;
        let best = *peaks
            .iter()
            .max_by(|a, b| a.value.lo().total_cmp(&b.value.lo()))?;
        peaks.retain(|it| it.value.hi() >= best.value.lo());
        let hull = peaks.iter().map(|it| it.cell).reduce(Interval::hull)?;
        let highest = peaks.iter().map(|it| it.value).reduce(Interval::max)?;
        let tied = peaks
            .iter()
            .filter(|it| it.is_level && it.value.lo() >= highest.hi());
        let nearest = tied.map(|it| start.clamp(it.cell.lo(), it.cell.hi()));
        match nearest.min_by(|a, b| (a - start).abs().total_cmp(&(b - start).abs())) {
            Some(place) => {
                has_neighbours |= hull.radius() > ONE_PEAK * side.radius();
                places.push(place.into());
            }
            None if hull.radius() <= ONE_PEAK * side.radius() => places.push(hull),
            None => {
                is_maximizer = false;
                gap = gap + (highest - best.value);
                places.push(best.cell.mid().into());
            }
        }
    }
    Some(Summit {
        point: Vector::enclosing(&places),
        gap: gap.hi(),
        is_maximizer,
        has_neighbours,
        cells,
    })
}
