//! Starts for a search, each with a few terms of the kinds that worst cases are made of, and L near
//! 1.

use super::coordinates::select;
use super::edges;
use super::family::convexity;
use super::random::{Random, Style, Theme, decades, normal, pick, sign, vector};
use super::space::Space;
use super::splines;
use super::tuning::starts::*;
use minimax_check_core::dense::{self, Coords};
use minimax_check_core::enclosure::Side;
use minimax_check_core::objective::{Atom, Data, Matrix, Shape};
use minimax_check_core::set::Set;
use rand::RngExt;

/// A problem, and for each player the share of its set in which the points are to lie.
pub(super) struct Start {
    pub data: Data,
    pub focus: [f64; 2],
}

impl Start {
    /// The points of each player lie anywhere, or else at the centre.
    fn maybe_centered(data: Data, rng: &mut Random) -> Self {
        let focus = [(); 2].map(|()| f64::from(!rng.random_bool(AT_CENTER)));
        Self { data, focus }
    }
}

/// None for a theme that the generator of random problems serves.
pub(super) fn draw(space: &Space, theme: Theme, far: bool, rng: &mut Random) -> Option<Start> {
    let needs = space.signature.needs;
    let is_merely_concave = super::family::vanishes(space.signature.class.modulus(Side::Y), rng);
    let mu = if is_merely_concave {
        0.0
    } else {
        // A long run is far enough out with a large n, and needs T ≫ κ.
        let is_far = far && space.long_draws.is_none();
        decades(rng, if is_far { MU_FAR } else { MU })
    };
    let side = if rng.random_bool(SPLINE_IN_Y) {
        Side::Y
    } else {
        Side::X
    };
    let mut start = match theme {
        Theme::Sparse | Theme::Full => return None,
        Theme::Spline => with_spline(space, side, mu, rng),
        Theme::Plane => in_plane(space, side, mu, rng),
        Theme::Noise => on_segments(mu, rng),
        Theme::ManyAtoms => many_atoms(space, side, mu, rng),
        Theme::Flat | Theme::Fan => {
            let data = edges::draw(space, theme == Theme::Flat, mu, rng)?;
            Start {
                data,
                focus: [1.0; 2],
            }
        }
        Theme::Quadratic => quadratic(space, side, mu, rng),
        Theme::Game => game(mu, needs.atoms, rng),
    };
    start.data.mu_x = convexity(space, rng, Style::Start { theme, far });
    for side in Side::BOTH {
        let dim = start.data.set(side).dim();
        let added = std::iter::repeat_n(None, space.min_dim(side).saturating_sub(dim));
        let coordinates = Vec::from_iter((0..dim).map(Some).chain(added));
        select(&mut start.data, side, &coordinates);
    }
    if [Theme::ManyAtoms, Theme::Quadratic, Theme::Game].contains(&theme) {
        return Some(start);
    }
    if space.long_draws.is_some() && rng.random_bool(ON_CREST) {
        let dim = start.data.x_set.dim();
        start.data.atoms[0].xx = Matrix::from_fn(dim, dim, |i, j| if i == j { -1.0 } else { 0.0 });
        start.focus = [0.0; 2];
    }
    if needs.atoms {
        add_noise(&mut start.data, rng);
    }
    Some(start)
}

fn set(dim: usize, size: f64, rng: &mut Random) -> Set {
    let corner = Coords::from_elem(size, dim);
    if rng.random_bool(ONE_SIDED) {
        Set::between(&dense::zeros(dim), &corner)
    } else if dim == 1 || rng.random() {
        Set::ball(&dense::zeros(dim), size)
    } else {
        Set::between(&Coords::from_elem(-size, dim), &corner)
    }
}

/// One atom with no terms yet, and `dim` dimensions on one side.
fn empty(side: Side, dim: usize, sizes: [f64; 2], mu: f64, rng: &mut Random) -> Data {
    let dims: [usize; 2] = side.pair(dim, 1).into();
    let sets = [0, 1].map(|k| set(dims[k], sizes[k], rng));
    Data::new(sets, mu, vec![Atom::zero(dims[0], dims[1])])
}

fn linear(atom: &mut Atom, side: Side) -> &mut Coords {
    side.pair(&mut atom.x, &mut atom.y).0
}

fn unit_vector(dim: usize, rng: &mut Random) -> Coords {
    let direction = vector(rng, dim, 1.0);
    let length = dense::norm(&direction);
    let entry = |entry| if dim == 1 { 1.0 } else { entry / length };
    direction.into_iter().map(entry).collect()
}

/// Gives the xx block the greatest curvature of either sign, and the xy block any, each with this
/// chance.
fn add_blocks(atom: &mut Atom, chance: f64, rng: &mut Random) {
    let Matrix { height, width, .. } = atom.xy;
    if rng.random_bool(chance) {
        let mut sign = || pick(rng, &[(2, -1.0), (1, 1.0)]);
        atom.xx = Matrix::from_fn(height, height, |i, j| if i == j { sign() } else { 0.0 });
    }
    if rng.random_bool(chance) {
        let size = if rng.random() {
            1.0
        } else {
            decades(rng, COUPLING)
        };
        let entries = unit_vector(height * width, rng);
        atom.xy = Matrix::from_fn(height, width, |i, j| size * entries[i * width + j]);
    }
}

fn on_segments(mu: f64, rng: &mut Random) -> Start {
    let sizes = [(); 2].map(|()| decades(rng, SET_SIZE));
    let mut data = empty(Side::X, 1, sizes, mu, rng);
    add_blocks(&mut data.atoms[0], 0.6, rng);
    Start::maybe_centered(data, rng)
}

fn quadratic(space: &Space, side: Side, mu: f64, rng: &mut Random) -> Start {
    let dim = rng.random_range(1..=2).min(space.max_dim(side));
    let dims: [usize; 2] = side.pair(dim, 1).into();
    let sets = dims.map(|dim| {
        let size = if rng.random() {
            1.0
        } else {
            decades(rng, QUADRATIC_SIZE)
        };
        Set::between(&vec![-size; dim], &vec![size; dim])
    });
    let mut part = |dim: usize| {
        let size = f64::from(rng.random_bool(HAS_PART)) * sign(rng) * decades(rng, QUADRATIC_PART);
        Coords::from_iter(unit_vector(dim, rng).iter().map(|it| size * it + 0.0))
    };
    let zero = Atom::zero(dims[0], dims[1]);
    let mut atom = zero.clone().x(&part(dims[0])).y(&part(dims[1]));
    atom.xy.entries = part(dims[0] * dims[1]);
    atom.xx.entries = part(dims[0] * dims[0]);
    let direction = part(dims[1]);
    if dense::largest(&direction) > 0.0 {
        atom = atom.penalty(1.0, Shape::HalfSquare, &zero.x, &direction, 0.0);
    }
    let atoms = [atom]
        .into_iter()
        .chain(space.signature.needs.atoms.then_some(zero));
    Start {
        data: Data::new(sets, mu, atoms.collect()),
        focus: [1.0; 2],
    }
}

/// The coupling is as strong as L allows. Two rare atoms push against each other, from the common one's equilibrium.
fn game(mu: f64, has_noise: bool, rng: &mut Random) -> Start {
    let mut common = Atom::zero(1, 1).xy([[1.0]]);
    if !rng.random_bool(BILINEAR) {
        common = common.xx([[sign(rng) * decades(rng, COUPLING)]]);
    }
    let size = decades(rng, GAME_SIZE);
    let mut data = Data::new([(); 2].map(|()| Set::ball(&[0.0], size)), mu, Vec::new());
    data.atoms.push(common.clone());
    if !has_noise {
        return Start {
            data,
            focus: [decades(rng, FOCUS); 2],
        };
    }
    let side = Side::BOTH[rng.random_range(0..2)];
    let mut rare = if rng.random() {
        common
    } else {
        Atom::zero(1, 1)
    };
    for push in [1.0, -1.0] {
        linear(&mut rare, side)[0] = push;
        data.atoms.push(rare.clone());
    }
    Start {
        data,
        focus: [0.0; 2],
    }
}

fn with_spline(space: &Space, side: Side, mu: f64, rng: &mut Random) -> Start {
    let dim = (1 + usize::from(rng.random_bool(SPLINE_IN_PLANE))).min(space.max_dim(side));
    let mut data = empty(side, dim, [1.0; 2], mu, rng);
    let focus = decades(rng, FOCUS);
    let atom = &mut data.atoms[0];
    add_blocks(atom, OTHER_SIDE / 2.0, rng);
    for axis in 0..dim {
        let direction: Coords = (0..dim).map(|i| f64::from(i == axis)).collect();
        let spline = splines::random(rng, focus / 2.0, if side == Side::X { -1.0 } else { 0.0 });
        splines::add_along(atom, side, &direction, 1, spline);
    }
    if rng.random() {
        *linear(atom, side) = vector(rng, dim, focus / 2.0);
    }
    Start {
        data,
        focus: [focus; 2],
    }
}

fn in_plane(space: &Space, side: Side, mu: f64, rng: &mut Random) -> Start {
    let dim = pick(rng, &[(4, 2), (1, 3)]).min(space.max_dim(side));
    let mut data = empty(side, dim, [1.0; 2], mu, rng);
    let focus = if rng.random() {
        1.0
    } else {
        decades(rng, FOCUS)
    };
    let mut atom = data.atoms.remove(0);
    let chance = if side == Side::X { 0.6 } else { OTHER_SIDE };
    add_blocks(&mut atom, chance, rng);
    if side == Side::Y && rng.random_bool(0.7) {
        let along_axis = rng.random_bool(0.3);
        let direction = if along_axis {
            (0..dim).map(|i| f64::from(i == 0)).collect()
        } else {
            unit_vector(dim, rng)
        };
        atom = atom.penalty(1.0, Shape::HalfSquare, &[0.0], &direction, 0.0);
    }
    if rng.random_bool(0.7) {
        let length = focus * decades(rng, (-1.0, 0.5));
        *linear(&mut atom, side) = vector(rng, dim, length);
    }
    data.atoms.push(atom);
    Start {
        data,
        focus: [focus; 2],
    }
}

/// What the atoms of a start differ in.
#[derive(Clone, Copy)]
enum Noise {
    Linear(Side),
    BothLinear,
    Xx,
    Xy,
    /// The direction of the penalties.
    Yy,
    /// A constant, which no gradient sees.
    Level,
}

const NOISES: [(u32, Noise); 7] = [
    (5, Noise::Linear(Side::X)),
    (5, Noise::Linear(Side::Y)),
    (2, Noise::BothLinear),
    (1, Noise::Xx),
    (1, Noise::Xy),
    (1, Noise::Yy),
    (1, Noise::Level),
];

/// Makes two or three atoms of the one, with multiples of one noise. One of them may be rare.
fn add_noise(data: &mut Data, rng: &mut Random) {
    let common = decades(rng, RARITY).round();
    let multiples: &[(f64, f64)] = match rng.random_range(0..8) {
        0..3 => &[(1.0, 1.0), (1.0, -1.0)],
        3..5 => &[(1.0, 0.0), (1.0, 1.0), (1.0, -1.0)],
        5 => &[(1.0, 0.0), (1.0, 1.0)],
        6 => &[(common, 0.0), (1.0, 1.0)],
        _ => &[(common, 1.0 / common), (1.0, -1.0)],
    };
    let noise = pick(rng, &NOISES);
    let size = sign(rng) * decades(rng, NOISE);
    let directions = [&data.x_set, &data.y_set].map(|set| unit_vector(set.dim(), rng));
    let [dim_x, dim_y] = [&directions[0], &directions[1]].map(|direction| direction.len());
    let [u, v] = &directions;
    let [no_x, no_y] = &[dim_x, dim_y].map(dense::zeros);
    let base = data.atoms.remove(0);
    for &(weight, multiple) in multiples {
        let mut atom = base.clone();
        atom.weight = weight;
        let amount = multiple * size;
        match noise {
            Noise::Linear(side) => dense::axpy(linear(&mut atom, side), amount, side.pair(u, v).0),
            Noise::BothLinear => {
                dense::axpy(&mut atom.x, amount, u);
                dense::axpy(&mut atom.y, amount, v);
            }
            Noise::Xx => dense::add_diagonal(&mut atom.xx.entries, dim_x, multiple),
            Noise::Xy => dense::add_outer(&mut atom.xy.entries, multiple, v, u),
            Noise::Yy => {
                atom.penalties.clear();
                atom = atom.penalty(1.0, Shape::HalfSquare, no_x, &vector(rng, dim_y, 1.0), 0.0);
            }
            Noise::Level => atom = atom.coupling(amount, Shape::HalfSquare, no_x, 1.0, no_y, 1.0),
        }
        data.atoms.push(atom);
    }
}

/// Linear terms of one length: along the axes and against them, or in random directions.
fn many_atoms(space: &Space, side: Side, mu: f64, rng: &mut Random) -> Start {
    let count = rng.random_range(3..=space.max_atoms());
    let on_axes = rng.random() && count.div_ceil(2) <= space.max_dim(side);
    let dim = if on_axes {
        count.div_ceil(2)
    } else {
        rng.random_range(1..=space.max_dim(side).min(count))
    };
    let sizes = [(); 2].map(|()| decades(rng, SET_SIZE));
    let mut data = empty(side, dim, sizes, mu, rng);
    add_blocks(&mut data.atoms[0], OTHER_SIDE, rng);
    let atom = |k: usize| {
        let mut atom = data.atoms[0].clone();
        let along = |i: usize| if i == k / 2 { [1.0, -1.0][k % 2] } else { 0.0 };
        *linear(&mut atom, side) = match dim {
            _ if on_axes => (0..dim).map(along).collect(),
            1 => Coords::from_elem(normal(rng), 1),
            _ => unit_vector(dim, rng),
        };
        atom
    };
    data.atoms = (0..count).map(atom).collect();
    Start::maybe_centered(data, rng)
}
