//! That a box holds a solution of a variational inequality, which may be one of many. Near a solution there need be
//! none, so no small residual shows that.
//!
//! With a multiplier for each ball and simplex, the inequality is on a box: each entry of its field is 0, or pushes
//! its coordinate against a bound. Some entries are so throughout. For the others Krawczyk's test (1969) finds a zero.

use crate::elimination::pivots;
use crate::enclosure::{Interval, Side};
use crate::objective::{Field, Problem};
use crate::set::Form;
use crate::{dense, limits};
use std::iter::zip;
use std::ops::Range;

/// Pivots below this share of the largest entry are taken for rounding.
const NEGLIGIBLE: f64 = 1e-12;

/// What is sought.
#[derive(Clone, Copy, PartialEq)]
pub enum Sought {
    /// Of the inequality in y, with x held still.
    Response,
    Solution,
    /// Of V, whatever the sets.
    Zero,
}

/// The constraint c(z) ≥ 0 of a ball, or c(z) = 0 of a simplex. Its scale gives its multiplier the size of a length.
struct Constraint<'a> {
    form: &'a Form,
    places: Range<usize>,
    scale: f64,
}

impl Constraint<'_> {
    /// An entry of −∇c.
    fn normal(&self, cell: &[Interval], place: usize) -> Interval {
        match self.form {
            Form::Ball { center, .. } => {
                self.scale * (cell[place] - center[place - self.places.start])
            }
            _ => self.scale.into(),
        }
    }

    fn value(&self, cell: &[Interval]) -> Interval {
        let own = cell[self.places.clone()].iter().copied();
        self.scale
            * match self.form {
                Form::Ball { center, radius } => {
                    let squares = zip(own, center).map(|(it, center)| (it - *center).square());
                    (Interval::from(*radius).square() - squares.sum::<Interval>()) * 0.5
                }
                _ => 1.0 - own.sum::<Interval>(),
            }
    }
}

/// Its coordinates are x, y and the multipliers.
struct System<'a> {
    field: &'a Field<'a>,
    constraints: Vec<Constraint<'a>>,
    center: Vec<Interval>,
    /// Of each coordinate, or None if it is held still.
    bounds: Vec<Option<Interval>>,
}

pub(crate) struct Solution {
    /// x and y.
    pub cell: Vec<Interval>,
    /// Whether it seems to be one of many. That decides nothing.
    pub has_neighbours: bool,
}

/// `center` is the candidate. For a response its x may be wide, and then each x in it has one in the box.
pub(crate) fn certify_solution(
    problem: &Problem,
    field: &Field,
    sought: Sought,
    center: Vec<Interval>,
) -> Option<Solution> {
    let dim = center.len();
    (dim <= limits::SOLVED_DIMENSION).then_some(())?;
    let system = System::new(problem, field, sought, center);
    let mut cell = system.center.clone();
    let mut equations = Vec::new();
    loop {
        let field = system.at(&cell);
        let is_open = |it: &usize| !equations.contains(it) && !system.is_met(*it, &cell, &field);
        let open = Vec::from_iter((0..cell.len()).filter(is_open));
        if open.is_empty() {
            break;
        }
        equations.extend(open);
        cell = system.around_zero(&equations)?;
    }
    let is_inside = |(it, bounds): (&Interval, &Option<Interval>)| {
        it.is_finite() && bounds.is_none_or(|bounds| bounds.hull(*it) == bounds)
    };
    zip(&cell, &system.bounds).all(is_inside).then_some(())?;
    let free = system.free();
    Some(Solution {
        has_neighbours: system.pivots(&free, &free).len() < free.len(),
        cell: cell[..dim].into(),
    })
}

impl<'a> System<'a> {
    fn new(problem: &'a Problem, field: &'a Field, sought: Sought, center: Vec<Interval>) -> Self {
        let [line, ray] = [f64::NEG_INFINITY, 0.0].map(|it| Interval::new(it, f64::INFINITY));
        let unit = libm::scalbn(1.0, libm::ilogb(problem.L().hi()));
        let (mut bounds, mut constraints) = (Vec::new(), Vec::new());
        for side in Side::BOTH {
            let set = problem.set(side);
            let places = bounds.len()..bounds.len() + set.dim();
            let (each, scale) = match (sought, set.sides(), &set.0) {
                (Sought::Response, ..) if side == Side::X => (None, None),
                (Sought::Zero, ..) => (Some(line), None),
                (_, Some(sides), _) => {
                    bounds.extend(sides.into_iter().map(Some));
                    continue;
                }
                (.., Form::Ball { radius, .. }) => (Some(line), Some(unit / radius)),
                _ => (Some(ray), Some(unit)),
            };
            bounds.resize(places.end, each);
            constraints.extend(scale.map(|scale| Constraint {
                form: &set.0,
                places,
                scale,
            }));
        }
        let at_center = field.at(&center);
        let mut center = center;
        for constraint in &constraints {
            let normal = |place: usize| constraint.normal(&center, place).mid();
            let own = Vec::from_iter(center[constraint.places.clone()].iter().map(|it| it.mid()));
            let (multiplier, range) = if let Form::Ball { radius, .. } = constraint.form {
                let places = constraint.places.clone();
                let push: f64 = places.map(|it| -at_center[it].mid() * normal(it)).sum();
                let is_active = constraint.value(&center).lo() <= NEGLIGIBLE * unit * radius;
                (f64::from(is_active) * (push / unit / unit).max(0.0), ray)
            } else {
                let largest = constraint.places.start + dense::arg_max(&own);
                (-at_center[largest].mid() / unit, line)
            };
            center.push(multiplier.into());
            bounds.push(Some(range));
        }
        Self {
            field,
            constraints,
            center,
            bounds,
        }
    }

    /// Each constraint, with the place of its multiplier.
    fn multiplied(&self) -> impl Iterator<Item = (usize, &Constraint<'a>)> {
        (self.dim()..).zip(&self.constraints)
    }

    /// That of x and y.
    fn dim(&self) -> usize {
        self.center.len() - self.constraints.len()
    }

    fn at(&self, cell: &[Interval]) -> Vec<Interval> {
        let mut field = self.field.at(&cell[..self.dim()]);
        for (multiplier, constraint) in self.multiplied() {
            for place in constraint.places.clone() {
                field[place] = field[place] + cell[multiplier] * constraint.normal(cell, place);
            }
            field.push(constraint.value(cell));
        }
        field
    }

    fn jacobian(&self, cell: &[Interval]) -> Vec<Vec<Interval>> {
        let own = self.field.jacobian_on(&cell[..self.dim()]).hull();
        let mut rows = Vec::from_iter(own.chunks(self.dim()).map(Vec::from));
        rows.resize(cell.len(), Vec::new());
        for row in &mut rows {
            row.resize(cell.len(), Interval::ZERO);
        }
        for (multiplier, constraint) in self.multiplied() {
            for place in constraint.places.clone() {
                rows[place][multiplier] = constraint.normal(cell, place);
                rows[multiplier][place] = -constraint.normal(cell, place);
                if let Form::Ball { .. } = constraint.form {
                    rows[place][place] = rows[place][place] + cell[multiplier] * constraint.scale;
                }
            }
        }
        rows
    }

    /// Whether an entry of the field is 0 on all of a box, or pushes against the bound at which its coordinate is.
    fn is_met(&self, place: usize, cell: &[Interval], field: &[Interval]) -> bool {
        let is_at = |end: f64| cell[place] == end.into();
        self.bounds[place].is_none_or(|bounds| {
            (field[place].lo() >= 0.0 || is_at(bounds.hi()))
                && (field[place].hi() <= 0.0 || is_at(bounds.lo()))
        })
    }

    /// The coordinates that can move both ways.
    fn free(&self) -> Vec<usize> {
        let is_free = |&place: &usize| {
            let center = self.center[place];
            self.bounds[place].is_some_and(|it| it.lo() < center.lo() && center.hi() < it.hi())
        };
        (0..self.center.len()).filter(is_free).collect()
    }

    /// Some of the columns, each with its row of the inverse.
    fn pivots(&self, rows: &[usize], columns: &[usize]) -> Vec<(usize, Vec<f64>)> {
        let jacobian = &self.jacobian(&self.center);
        let row = |&i: &usize| columns.iter().map(move |j| jacobian[i][*j].mid());
        let block = Vec::from_iter(rows.iter().flat_map(row));
        let found = pivots(&block, columns.len(), NEGLIGIBLE).into_iter();
        found.map(|it| (columns[it.column], it.inverse)).collect()
    }

    /// A box with a point at which some entries are 0.
    ///
    /// As many coordinates move by up to r. If ‖I − C·J‖ ≤ 1/2 on the box and ‖C·V‖ ≤ r/2 at its centre, in the
    /// maximum norm, then z − C·V(z) maps the box into itself and C is invertible. So the fixed point is a zero.
    fn around_zero(&self, equations: &[usize]) -> Option<Vec<Interval>> {
        let pivots = self.pivots(equations, &self.free());
        (pivots.len() == equations.len()).then_some(())?;
        let applied = |inverse: &[f64], entry: &dyn Fn(usize) -> Interval| -> Interval {
            zip(inverse, equations).map(|(it, i)| *it * entry(*i)).sum()
        };
        let field = self.at(&self.center);
        let steps = pivots.iter().map(|it| applied(&it.1, &|i| field[i]).abs());
        let radius = (2.0 * steps.fold(Interval::ZERO, Interval::max)).hi();
        let mut cell = self.center.clone();
        for (place, _) in &pivots {
            cell[*place] = cell[*place] + Interval::around(0.0, radius);
        }
        let jacobian = self.jacobian(&cell);
        let contracts = |(own, inverse): &(usize, Vec<f64>)| {
            let entry = |j: usize| f64::from(j == *own) - applied(inverse, &|i| jacobian[i][j]);
            let sum: Interval = pivots.iter().map(|it| entry(it.0).abs()).sum();
            sum.hi() <= 0.5
        };
        (radius.is_finite() && pivots.iter().all(contracts)).then_some(cell)
    }
}
