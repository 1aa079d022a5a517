//! Random problems of the built-in family. Each is built valid, part by part: nothing is generated
//! and then rejected.

use super::parts::{PARTS, Part, Units};
use super::random::{Random, Style, decades, normal, vector};
use super::slots::rescale;
use super::space::Space;
use super::tuning::Decades;
use super::tuning::problems::*;
use minimax_check_core::dense::{self, Coords};
use minimax_check_core::enclosure::Side;
use minimax_check_core::minimax::Modulus;
use minimax_check_core::objective::{Atom, Data, Matrix, Shape, Term};
use minimax_check_core::set::Set;
use minimax_check_eval::claim::Signature;
use nalgebra::DMatrix;
use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

/// A problem with this many atoms, all of weight 1.
pub(super) fn draw(space: &Space, rng: &mut Random, style: Style, count: usize) -> Data {
    let is_rich = style == Style::Wide && rng.random_bool(RICH);
    let dims = dimensions(space, rng, style, is_rich);
    let is_rotated = is_rich && dims[1] > 1 && rng.random_bool(ROTATED);
    let mu = concavity(space, rng, style, is_rotated);
    let [x_set, y_set] = sets(rng, dims, mu, is_rich);
    let parts = parts(rng, style, is_rich);
    let mut atoms = vec![Atom::new(1.0); count];
    fill(&mut atoms, &parts, [&x_set, &y_set], style, rng);

    if style.is_full() && rng.random_bool(MOST_NONCONVEX) {
        // As nonconvex as L allows, which is the worst case of a prox.
        let couplings = atoms.iter().map(|atom| atom.xy.entries[0].abs());
        let L = couplings.fold(mu, f64::max) * decades(rng, NONCONVEXITY);
        for atom in &mut atoms {
            atom.xx.entries[0] = -L;
        }
    }
    if is_rotated {
        let block = rotated_block(rng, dims[0], dims[1], mu);
        for atom in &mut atoms {
            let factor = rng.random_range(0.8..1.0);
            atom.penalties.extend(block.iter().map(|term| Term {
                w: factor * term.w,
                ..term.clone()
            }));
        }
    }
    if is_rich && space.signature.class.is_convex() {
        for atom in &mut atoms {
            balance_penalties(atom, dims[0]);
        }
    }
    let mut data = Data::new([x_set, y_set], mu, atoms);
    data.mu_x = convexity(space, rng, style);
    if style == Style::Wide {
        let mut unit = |chance| match rng.random_bool(chance) {
            true => decades(rng, UNITS),
            false => 1.0,
        };
        let scale = unit(OTHER_SCALE);
        // The points of a whole space are drawn at one size.
        let class = space.signature.class;
        let is_bounded = !class.is_whole(Side::X) && !class.is_whole(Side::Y);
        let length = if is_bounded { unit(OTHER_LENGTH) } else { 1.0 };
        rescale(&mut data, [scale, length, length]);
    }
    data
}

fn dimensions(space: &Space, rng: &mut Random, style: Style, is_rich: bool) -> [usize; 2] {
    let most = space.limits.dim;
    let range = match style {
        Style::Wide if is_rich && rng.random_bool(HIGH_DIMENSIONAL) => most.div_ceil(2)..=most,
        Style::Wide if is_rich => 1..=most,
        Style::Wide => 1..=*SPARSE_DIMENSIONS.choose(rng).unwrap_or(&1),
        Style::Start { .. } => {
            1..=1 + usize::from(!style.is_full() && rng.random_bool(PLANE_AT_START))
        }
    };
    Side::BOTH.map(|side| {
        let least = space.min_dim(side);
        least + (rng.random_range(range.clone()) - 1) % (space.max_dim(side) + 1 - least)
    })
}

/// Whether to give a modulus the value 0.
pub(super) fn vanishes(modulus: Modulus, rng: &mut Random) -> bool {
    modulus == Modulus::Zero || (modulus == Modulus::Any && rng.random_bool(MERELY_CONCAVE))
}

/// μₓ, for a problem whose L is near 1. It is 0 unless the claim has a use for it.
pub(super) fn convexity(space: &Space, rng: &mut Random, style: Style) -> f64 {
    let Signature { class, needs, .. } = &space.signature;
    let modulus = class.modulus(Side::X);
    if (!needs.names_mu_x && modulus.admits(0.0)) || vanishes(modulus, rng) {
        0.0
    } else if class.is_convex() {
        positive(rng, style, MU_X)
    } else {
        decades(rng, MU_X_COERCIVE)
    }
}

/// μ, for a problem whose L is near 1.
fn concavity(space: &Space, rng: &mut Random, style: Style, is_rotated: bool) -> f64 {
    if vanishes(space.signature.class.modulus(Side::Y), rng) {
        0.0
    } else if is_rotated {
        decades(rng, MU_ROTATED)
    } else {
        positive(rng, style, MU)
    }
}

/// A modulus that is not 0.
fn positive(rng: &mut Random, style: Style, wide: Decades) -> f64 {
    match style {
        Style::Start { far, .. } => decades(rng, if far { MU_FAR } else { MU_AT_START }),
        Style::Wide if rng.random_bool(ROUND_MU) => [1.0, 2.0, 0.5, 0.25][rng.random_range(0..4)],
        Style::Wide => decades(rng, wide),
    }
}

fn sets(rng: &mut Random, dims: [usize; 2], mu: f64, is_rich: bool) -> [Set; 2] {
    let has_wide_y = !is_rich && mu > 0.0 && rng.random_bool(WIDE_Y);
    let size = if rng.random_bool(UNLIKE_SETS) {
        UNLIKE_SET_SIZE
    } else {
        SET_SIZE
    };
    let max_norms = [
        decades(rng, size),
        decades(rng, size) / if has_wide_y { mu } else { 1.0 },
    ];
    [0, 1].map(|side| set(rng, dims[side], max_norms[side], is_rich))
}

fn set(rng: &mut Random, dim: usize, max_norm: f64, is_rich: bool) -> Set {
    let off_center = rng.random_bool(OFF_CENTER[usize::from(is_rich)]);
    let center = if off_center {
        vector(rng, dim, max_norm / 2.0)
    } else {
        dense::zeros(dim)
    };
    match rng.random_range(0..if dim > 1 { 3 } else { 2 }) {
        0 => Set::ball(&center, max_norm),
        1 if dim == 1 && !off_center => Set::ball(&center, max_norm),
        1 => {
            let half = max_norm / (dim as f64).sqrt();
            let mut reach = || match off_center {
                true => half * rng.random_range(0.2..1.5),
                false => half,
            };
            let lower: Coords = center.iter().map(|center| center - reach()).collect();
            let upper: Coords = center.iter().map(|center| center + reach()).collect();
            Set::between(&lower, &upper)
        }
        _ => Set::simplex(dim),
    }
}

/// The parts that the atoms will have. One that is listed twice is drawn twice.
fn parts(rng: &mut Random, style: Style, is_rich: bool) -> Vec<Part> {
    let mut parts = PARTS.to_vec();
    let mut thin = |parts: &mut Vec<Part>| {
        let chances = |part: &Part| match part {
            Part::Coupling | Part::Penalty => CURVED_PART,
            _ => QUADRATIC_PART,
        };
        parts.retain(|part| rng.random_bool(chances(part)[usize::from(is_rich)]));
    };
    match style {
        Style::Wide if is_rich => {
            parts.extend([Part::Coupling, Part::Penalty]);
            thin(&mut parts);
        }
        Style::Wide => {
            parts.extend([Part::Xx, Part::Xy, Part::Y]);
            parts.shuffle(rng);
            parts.truncate(rng.random_range(1..=2));
        }
        _ if style.is_full() => parts.truncate(4),
        Style::Start { .. } => thin(&mut parts),
    }
    parts
}

/// Draws the parts. At least one of them differs between the atoms.
fn fill(atoms: &mut [Atom], parts: &[Part], sets: [&Set; 2], style: Style, rng: &mut Random) {
    let dims = sets.map(Set::dim);
    let max_norms = sets.map(|set| set.max_norm());
    // Steep linear terms leave G to themselves, and the curvature is then free.
    let steepness = if style.is_full() {
        decades(rng, STEEPNESS)
    } else {
        1.0
    };
    let varied = rng.random_range(0..parts.len().max(1));
    for (index, &part) in parts.iter().enumerate() {
        let curvature = if rng.random_bool(UNIT_PART) {
            1.0
        } else {
            decades(rng, PART_SIZE)
        };
        let length = max_norms[if rng.random() { 0 } else { 1 }];
        let gradient = steepness * (curvature * length);
        let units = Units {
            dims,
            max_norms,
            curvature,
            gradient,
        };
        // Atoms that share a part draw it from the same stream.
        let is_shared = index != varied && rng.random_bool(SHARED_PART);
        let stream = rng.clone();
        for atom in &mut *atoms {
            if is_shared {
                *rng = stream.clone();
            }
            units.draw(part, atom, rng);
        }
        // The plainest noise is a sign.
        let is_opposite = style != Style::Wide && !is_shared && rng.random_bool(OPPOSITE_ATOMS);
        match (&mut *atoms, part) {
            ([first, second, ..], Part::X) if is_opposite => {
                second.x = first.x.iter().map(|entry| -entry).collect()
            }
            ([first, second, ..], Part::Y) if is_opposite => {
                second.y = first.y.iter().map(|entry| -entry).collect()
            }
            _ => {}
        }
    }
}

/// Adds to an atom as much curvature in x as its penalties take away, so that a convex one can keep
/// them.
fn balance_penalties(atom: &mut Atom, dim_x: usize) {
    if !atom.penalties.iter().any(|term| term.moves(Side::X)) {
        return;
    }
    if atom.xx.entries.is_empty() {
        atom.xx = Matrix::from_fn(dim_x, dim_x, |_, _| 0.0);
    }
    let mut size = dense::norm(&atom.xx.entries);
    for term in atom.terms() {
        size += term.w.abs() * dense::dot(&term.u, &term.u);
    }
    dense::add_diagonal(&mut atom.xx.entries, dim_x, size);
}

/// Half-square penalties along a random orthonormal basis, which make the yy block dense with
/// eigenvalues from μ to 1.
fn rotated_block(rng: &mut Random, dim_x: usize, dim_y: usize, mu: f64) -> Vec<Term> {
    let basis = DMatrix::from_fn(dim_y, dim_y - 1, |_, _| normal(rng))
        .qr()
        .q();
    let least = if mu > 0.0 {
        mu
    } else {
        decades(rng, LEAST_EIGENVALUE)
    };
    let term = |(k, v): (usize, &[f64])| {
        let w = libm::pow(least, k as f64 / (dim_y - 1) as f64);
        Term::new(w, Shape::HalfSquare, [&dense::zeros(dim_x), v], [0.0; 2])
    };
    Vec::from_iter(basis.as_slice().chunks(dim_y).enumerate().map(term))
}
