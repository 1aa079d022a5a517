//! The moves that change the structure of a case: its inputs and their sizes, its atoms, its terms
//! and its sets.

use super::draft::Draft;
use super::inputs::{self, count, point};
use super::parts::{PARTS, Part, Units};
use super::random::{Random, Style, decades, normal, pick, sign, vector};
use super::slots::Field;
use super::splines;
use super::tuning::moves::*;
use minimax_check_core::dense::{self, Coords};
use minimax_check_core::enclosure::Side;
use minimax_check_core::objective::Atom;
use minimax_check_core::set::Set;
use minimax_check_eval::case::Entry;
use minimax_check_eval::claim::Kind;
use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom};

pub(super) fn restructure(draft: &mut Draft, rng: &mut Random) {
    if draft.atoms_vary()
        && draft.data().atoms.iter().any(Atom::has_spline)
        && rng.random_bool(OF_SPLINE)
    {
        change_spline(draft, rng);
    } else if !draft.inputs.is_empty() && (!draft.atoms_vary() || rng.random_bool(OF_INPUT)) {
        let counted = draft.places(|kind| {
            kind.is_dataset() || matches!(kind, Kind::Size | Kind::Draws | Kind::Count(..))
        });
        let index = match counted.choose(rng) {
            Some(&index) if rng.random_bool(OF_COUNT) => index,
            _ => rng.random_range(0..draft.inputs.len()),
        };
        change_input(draft, index, rng);
    } else if draft.space.is_family() && rng.random_bool(OF_FAMILY) {
        change_family(draft, rng);
    } else if draft.atoms_vary() {
        change_atoms(draft, rng);
    }
}

#[derive(Clone, Copy)]
enum InputMove {
    OneMoreOfEach,
    OneMoreOrFewer,
    /// Some samples of one atom become samples of another.
    Relabel,
    /// The sample in which neighbours differ becomes another.
    ReplaceFirst,
    ScaleSize,
    StepSize,
    Redraw,
}

const DATASET_MOVES: &[(u32, InputMove)] = &[
    (3, InputMove::ScaleSize),
    (1, InputMove::OneMoreOfEach),
    (1, InputMove::OneMoreOrFewer),
    (2, InputMove::Relabel),
    (1, InputMove::ReplaceFirst),
];
const SIZE_MOVES: &[(u32, InputMove)] = &[
    (3, InputMove::ScaleSize),
    (3, InputMove::StepSize),
    (2, InputMove::Redraw),
];

fn change_input(draft: &mut Draft, index: usize, rng: &mut Random) {
    let space = draft.space;
    let kind = &space.signature.inputs[index].1;
    let atoms = draft.data().atoms.len();
    let most = space.max_samples(atoms);
    let factor = COUNT_FACTORS[rng.random_range(0..COUNT_FACTORS.len())];
    if let Kind::Count(least, most) = *kind {
        let now = draft.number(index);
        let choices = [
            (2, now + 1.0),
            (2, now - 1.0),
            (3, now * factor),
            (1, most as f64),
        ];
        let next = pick(rng, &choices);
        return draft.set_count(index, next.min(*space.counts(least, most).end() as f64));
    }
    let from = rng.random_range(0..atoms);
    let to = rng.random_range(0..atoms);
    let moves = match kind {
        Kind::Dataset => DATASET_MOVES,
        Kind::Size | Kind::Draws => SIZE_MOVES,
        _ => &[(8, InputMove::Redraw)],
    };
    let counts = draft.counts(index);
    match pick(rng, moves) {
        InputMove::OneMoreOfEach => {
            for count in counts {
                *count += 1;
            }
        }
        InputMove::OneMoreOrFewer if rng.random() => counts[to] += 1,
        InputMove::OneMoreOrFewer => counts[to] = counts[to].saturating_sub(1),
        InputMove::Relabel => {
            let moved = match rng.random() {
                true => counts[from],
                false => (count(rng, counts[from].max(1) as usize) as u32).min(counts[from]),
            };
            counts[from] -= moved;
            counts[to] += moved;
        }
        InputMove::ReplaceFirst if rng.random() => {
            if let Entry::Samples { first, .. } = &mut draft.inputs[index].entry {
                *first = to;
            }
        }
        InputMove::ScaleSize => draft.scale_size(index, factor),
        InputMove::StepSize => draft.set_number(index, (draft.number(index) + sign(rng)).max(1.0)),
        InputMove::Redraw if *kind == Kind::Draws => {
            draft.set_number(index, count(rng, space.max_draws(atoms)) as f64)
        }
        InputMove::Redraw | InputMove::ReplaceFirst => {
            let style = if rng.random() {
                Style::PLAIN
            } else {
                Style::Wide
            };
            let earlier = &draft.inputs[..index];
            let entry = inputs::entry(space, rng, style, &draft.base, kind, earlier, most);
            draft.inputs[index].entry = entry;
        }
    }
}

/// Drops an atom, or makes one that is the mean of two, or a mirror image of one in some of its
/// parts.
fn change_atoms(draft: &mut Draft, rng: &mut Random) {
    let space = draft.space;
    let count = draft.data().atoms.len();
    let one = rng.random_range(0..count);
    let other = rng.random_range(0..count);
    if one != other && rng.random() {
        return draft.drop_atom(one, other);
    }
    let data = draft.data_mut();
    let mut atom = data.atoms[one].clone();
    let toward = &data.atoms[other];
    let is_mean = one != other && rng.random();
    let parts = [
        (&mut atom.x, &toward.x),
        (&mut atom.y, &toward.y),
        (&mut atom.xy.entries, &toward.xy.entries),
        (&mut atom.xx.entries, &toward.xx.entries),
    ];
    for (part, toward) in parts {
        let flip = sign(rng);
        for (entry, toward) in part.iter_mut().zip(toward) {
            *entry = if is_mean {
                (*entry + toward) / 2.0
            } else {
                flip * *entry
            };
        }
    }
    if let Some(definition) = data.objective.definition() {
        atom.xi = point(rng, &definition.xi_set);
    }
    if one != other && !is_mean {
        data.atoms[other] = atom;
    } else if count < space.max_atoms() && space.signature.needs.atoms {
        data.atoms.push(atom);
        let takes_all = rng.random();
        draft.each_dataset(|_, rest| {
            let from = if takes_all { 0..count } else { one..one + 1 };
            let taken = rest[from].iter_mut().map(std::mem::take).sum();
            rest.push(taken);
        });
    }
}

#[derive(Clone, Copy)]
enum FamilyMove {
    DrawPart,
    AddSpline,
    ClearPart,
    DropCoordinate,
    AddCoordinate,
    MakeBox,
    MakeBall,
    MakeSimplex,
    ToggleMu,
    ToggleMinL,
    ChangeUnits,
    /// It also stands in for a move that does not apply.
    MovePoints,
}

const FAMILY_MOVES: [(u32, FamilyMove); 12] = [
    (1, FamilyMove::AddSpline),
    (4, FamilyMove::DrawPart),
    (4, FamilyMove::ClearPart),
    (1, FamilyMove::DropCoordinate),
    (1, FamilyMove::AddCoordinate),
    (1, FamilyMove::MakeBox),
    (1, FamilyMove::MakeBall),
    (1, FamilyMove::MakeSimplex),
    (1, FamilyMove::ToggleMu),
    (1, FamilyMove::ToggleMinL),
    (3, FamilyMove::ChangeUnits),
    (1, FamilyMove::MovePoints),
];

fn change_family(draft: &mut Draft, rng: &mut Random) {
    let base = draft.base.clone();
    let side = if rng.random() { Side::X } else { Side::Y };
    let dim = base.set(side).dim();
    let max_norm = Field::Set(side).unit(&base);
    let L = base.L().hi();
    let part = PARTS[rng.random_range(0..PARTS.len())];
    let size = decades(rng, PART_SIZE);
    let is_one = rng.random_bool(ONE_ATOM);
    let only = is_one.then(|| rng.random_range(0..base.atoms().len()));
    match pick(rng, &FAMILY_MOVES) {
        FamilyMove::DrawPart => draw_part(draft, part, only, size, side, rng),
        FamilyMove::AddSpline => add_spline(draft, side, rng),
        FamilyMove::ClearPart => draft.clear(part, only),
        FamilyMove::DropCoordinate if dim > 1 => {
            draft.drop_coordinate(side, rng.random_range(0..dim))
        }
        FamilyMove::AddCoordinate
            if dim < draft.space.max_dim(side).min(MOST_DIMENSIONS)
                && rng.random_bool(NEW_DIMENSION) =>
        {
            draft.select(side, &(0..dim).map(Some).chain([None]).collect::<Vec<_>>());
        }
        FamilyMove::MakeBox => draft.make_box(side),
        FamilyMove::MakeBall if rng.random() => draft.make_ball(side, max_norm),
        FamilyMove::MakeBall => draft.make_ball(side, max_norm * decades(rng, BALL_SIZE)),
        FamilyMove::MakeSimplex if dim > 1 => *draft.data_mut().set_mut(side) = Set::simplex(dim),
        FamilyMove::ToggleMu if side == Side::X && draft.space.signature.needs.names_mu_x => {
            draft.data_mut().mu_x = if base.mu_x() > 0.0 { 0.0 } else { size * L }
        }
        FamilyMove::ToggleMu => draft.data_mut().mu = if base.mu() > 0.0 { 0.0 } else { size * L },
        FamilyMove::ToggleMinL => {
            draft.data_mut().min_L = base.data().min_L.is_none().then_some(L * (1.0 + size))
        }
        FamilyMove::ChangeUnits => {
            let k = decades(rng, UNITS);
            let factors = [[1.0, k, 1.0], [1.0, 1.0, k], [k, 1.0, k]];
            draft.rescale(factors[rng.random_range(0..3)]);
        }
        _ => move_points(draft, side, size, rng),
    }
}

/// Draws one part afresh, the same in all atoms or in one `only`, at this share of the size at
/// which it matters.
fn draw_part(
    draft: &mut Draft,
    part: Part,
    only: Option<usize>,
    size: f64,
    side: Side,
    rng: &mut Random,
) {
    let base = draft.base.clone();
    let units = Units {
        dims: [base.x_set().dim(), base.y_set().dim()],
        max_norms: Side::BOTH.map(|side| Field::Set(side).unit(&base)),
        curvature: size * base.L().hi(),
        gradient: size * Field::Linear(side).unit(&base),
    };
    let stream = rng.clone();
    let chosen = only.map_or(0..base.atoms().len(), |it| it..it + 1);
    for atom in &mut draft.atoms_mut()[chosen] {
        *rng = stream.clone();
        if atom.terms().count() < MOST_TERMS {
            units.draw(part, atom, rng);
        }
    }
}

/// All points of one side move as one, or towards the first.
fn move_points(draft: &mut Draft, side: Side, size: f64, rng: &mut Random) {
    let shift = Field::Set(side).unit(&draft.base) * size * normal(rng);
    let as_one = rng.random();
    let mut first = None::<Coords>;
    for point in draft.points(side) {
        let first = first.get_or_insert_with(|| point.clone());
        for (entry, first) in point.iter_mut().zip(first) {
            *entry = if as_one {
                *entry + shift
            } else {
                *first + size * (*entry - *first)
            };
        }
    }
}

/// Gives every atom the same spline in one player, as curved as L allows or less.
fn add_spline(draft: &mut Draft, side: Side, rng: &mut Random) {
    let base = draft.base.clone();
    let [dim, other_dim] = [side, side.other()].map(|it| base.set(it).dim());
    let width = Field::Set(side).unit(&base) * decades(rng, PART_SIZE);
    let mut spline = splines::random(rng, width, if side == Side::X { -1.0 } else { 0.0 });
    let curvature = base.L().hi() * decades(rng, PART_SIZE);
    for c in &mut spline.curvature {
        *c *= curvature;
    }
    let direction = if dim == 1 {
        Coords::from_elem(1.0, 1)
    } else {
        vector(rng, dim, 1.0)
    };
    for atom in draft.atoms_mut() {
        if atom.terms().count() < MOST_TERMS {
            splines::add_along(atom, side, &direction, other_dim, spline.clone());
        }
    }
}

/// Edits one spline, in all the terms that have it, near where the points of the case put its
/// argument.
fn change_spline(draft: &mut Draft, rng: &mut Random) {
    let base = draft.base.clone();
    let terms = base.atoms().iter().flat_map(Atom::terms);
    let Some(term) = terms.filter(|it| it.shape.spline().is_some()).choose(rng) else {
        return;
    };
    let mut places = Vec::new();
    for side in Side::BOTH {
        for point in draft.points(side) {
            places.push(dense::dot(term.direction(side), point) + term.c);
        }
    }
    let mut penalties = base.atoms().iter().flat_map(|atom| &atom.penalties);
    let class = draft.space.signature.class;
    let is_convex =
        (class.is_concave() || class.is_monotone()) && penalties.any(|it| it.shape == term.shape);
    draft.edit_spline(&term.shape, |it| splines::edit(it, &places, is_convex, rng));
}
