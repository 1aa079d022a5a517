//! Every real number of a case, in one list, so that a search or a shrinker can move any of them.

use super::splines;
use minimax_check_core::enclosure::Side;
use minimax_check_core::objective::{Data, Problem, Spline, Term};
use minimax_check_core::set::{Form, Set};

/// The part of a case that a number belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Field {
    Mu,
    MuX,
    MinL,
    Set(Side),
    Xx,
    Xy,
    Linear(Side),
    /// The w of a term.
    Amplitude,
    /// Its u or v.
    Direction(Side),
    /// Its c or e, and the numbers of a spline.
    Offset,
    /// Those of a spline in one player alone, and its direction.
    Knot(Side),
    Curvature(Side),
    Axis,
    Sample,
    Weight,
    Point(Side),
    /// The input at this index.
    Parameter(usize),
}

pub(crate) struct Slot<'a> {
    pub field: Field,
    pub number: &'a mut f64,
}

impl Field {
    /// The powers of the units of f, of x and of y with which a number changes.
    fn dimension(self) -> [i32; 3] {
        let along = |side: Side, power: i32, of_f: i32| match side {
            Side::X => [of_f, power, 0],
            Side::Y => [of_f, 0, power],
        };
        match self {
            Self::Xx | Self::MuX | Self::MinL => [1, -2, 0],
            Self::Xy => [1, -1, -1],
            Self::Mu => [1, 0, -2],
            Self::Linear(side) => along(side, -1, 1),
            Self::Amplitude => [1, 0, 0],
            Self::Direction(side) => along(side, -1, 0),
            Self::Curvature(side) => along(side, -2, 1),
            Self::Set(side) | Self::Point(side) | Self::Knot(side) => along(side, 1, 0),
            Self::Axis | Self::Offset | Self::Sample | Self::Weight | Self::Parameter(_) => [0; 3],
        }
    }

    /// The field that stands for all lengths of one player, if this is one of them.
    pub(super) fn with_its_set(self) -> Self {
        match self {
            Self::Point(side) | Self::Knot(side) => Self::Set(side),
            _ => self,
        }
    }

    /// Whether two numbers may be compared, as they are in L and G, which measure x and y in one
    /// unit.
    pub(super) fn is_like(self, other: Self) -> bool {
        let merged = |[f, x, y]: [i32; 3]| (f, x + y);
        let [a, b] = [self, other].map(Self::dimension).map(merged);
        self == other || (a == b && a != (0, 0))
    }

    /// The size at which a number starts to decide a constant, or to reach the edge of its set.
    pub(super) fn unit(self, problem: &Problem) -> f64 {
        let L = problem.curvature();
        let G = || problem.constants().G.hi();
        let max_norm = |side| match problem.extent(side).max_norm {
            0.0 => 1.0,
            size => size,
        };
        match self {
            Self::Mu | Self::MuX | Self::MinL | Self::Xx | Self::Xy | Self::Curvature(_) => L,
            Self::Linear(side) if G() == 0.0 || problem.is_unbounded() => L * max_norm(side),
            Self::Linear(_) => G(),
            Self::Amplitude => L * max_norm(Side::X).min(max_norm(Side::Y)).powi(2),
            Self::Direction(side) => 1.0 / max_norm(side),
            Self::Set(side) | Self::Point(side) | Self::Knot(side) => max_norm(side),
            Self::Sample => problem
                .objective()
                .definition()
                .map_or(1.0, |definition| definition.xi_set.max_norm()),
            Self::Axis | Self::Offset | Self::Weight | Self::Parameter(_) => 1.0,
        }
    }
}

pub(super) fn push<'a>(
    slots: &mut Vec<Slot<'a>>,
    field: Field,
    numbers: impl IntoIterator<Item = &'a mut f64>,
) {
    slots.extend(numbers.into_iter().map(|number| Slot { field, number }));
}

fn push_set<'a>(slots: &mut Vec<Slot<'a>>, side: Side, set: &'a mut Set) {
    if set.is_whole() {
        return;
    }
    match &mut set.0 {
        Form::Ball { center, radius } => {
            push(slots, Field::Set(side), center.iter_mut().chain([radius]))
        }
        Form::Box { lower, upper } => push(slots, Field::Set(side), lower.iter_mut().chain(upper)),
        Form::Simplex { .. } => {}
    }
}

fn push_term<'a>(slots: &mut Vec<Slot<'a>>, term: &'a mut Term, is_coupling: bool) {
    let player = splines::player(term, is_coupling);
    if let Some(Spline { knots, curvature }) = term.shape.spline_mut() {
        let field = |of: fn(Side) -> Field| player.map_or(Field::Offset, of);
        push(slots, field(Field::Knot), knots);
        push(slots, field(Field::Curvature), curvature);
    }
    if let Some(side) = player {
        let (axis, _) = side.pair(&mut term.u, &mut term.v);
        if axis[..] != [1.0] {
            push(slots, Field::Axis, axis);
        }
        if term.c != 0.0 {
            push(slots, Field::Knot(side), [&mut term.c]);
        }
        return;
    }
    push(slots, Field::Amplitude, [&mut term.w]);
    push(slots, Field::Direction(Side::X), &mut term.u);
    push(slots, Field::Direction(Side::Y), &mut term.v);
    push(slots, Field::Offset, [&mut term.c]);
    push(slots, Field::Offset, is_coupling.then_some(&mut term.e));
}

/// Lists the numbers of a problem. Of `xx` only the upper triangle is listed.
pub(super) fn list<'a>(data: &'a mut Data, slots: &mut Vec<Slot<'a>>) {
    let has_samples = data.objective.definition().is_some();
    if !has_samples {
        push(slots, Field::Mu, [&mut data.mu]);
        if data.mu_x != 0.0 {
            push(slots, Field::MuX, [&mut data.mu_x]);
        }
        push(slots, Field::MinL, &mut data.min_L);
        push_set(slots, Side::X, &mut data.x_set);
        push_set(slots, Side::Y, &mut data.y_set);
    }
    for atom in &mut data.atoms {
        push(slots, Field::Weight, [&mut atom.weight]);
        if has_samples {
            push(slots, Field::Sample, &mut atom.xi);
            continue;
        }
        let d = atom.x.len();
        if let Some(matrix) = &mut atom.matrix {
            let dim = matrix.width;
            let field = |index: usize| match (index / dim < d, index % dim < d) {
                (true, true) => Field::Xx,
                (false, false) => Field::Curvature(Side::Y),
                _ => Field::Xy,
            };
            for (index, entry) in matrix.entries.iter_mut().enumerate() {
                push(slots, field(index), [entry]);
            }
        }
        let rows = atom.xx.entries.chunks_mut(atom.xx.width.max(1)).enumerate();
        push(slots, Field::Xx, rows.flat_map(|(i, row)| &mut row[i..]));
        push(slots, Field::Xy, &mut atom.xy.entries);
        push(slots, Field::Linear(Side::X), &mut atom.x);
        push(slots, Field::Linear(Side::Y), &mut atom.y);
        for term in &mut atom.couplings {
            push_term(slots, term, true);
        }
        for term in &mut atom.penalties {
            push_term(slots, term, false);
        }
    }
}

/// The same problem in other units: f, x and y are multiplied by the three factors. A simplex has
/// one size only, so with one the lengths stay. Returns the factors that were applied.
pub(super) fn rescale(data: &mut Data, mut factors: [f64; 3]) -> [f64; 3] {
    let is_simplex = |set: &Set| matches!(set.0, Form::Simplex { .. });
    if is_simplex(&data.x_set) || is_simplex(&data.y_set) {
        factors = [factors[0], 1.0, 1.0];
    }
    if factors != [1.0; 3] {
        let powers = factors.map(|factor| [1.0 / (factor * factor), 1.0 / factor, 1.0, factor]);
        let mut slots = Vec::with_capacity(256);
        list(data, &mut slots);
        for Slot { field, number } in slots {
            let [f, x, y] = field.dimension().map(|power| (power + 2) as usize);
            *number *= powers[0][f] * powers[1][x] * powers[2][y];
        }
    }
    factors
}
