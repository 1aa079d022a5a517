//! PL populations: F = a(x) − Σ h(⟨u, x⟩ + yₖ + c). A turn of the whole Y changes no claim, so each h has a coordinate
//! of its own. The atoms differ in a, and in terms that are linear in y and have the mean 0.

use crate::explore::coordinates::{axis, make_axial};
use crate::explore::random::{Random, decades, normal, vector};
use crate::explore::splines;
use crate::explore::tuning::classes::{BALANCED, BEND, COUPLED, STAYS, UNUSED_AXIS};
use minimax_check_core::dense;
use minimax_check_core::enclosure::Side;
use minimax_check_core::minimax::{Class, Convexity};
use minimax_check_core::objective::{Atom, Data, Profile, Shape, Term};
use rand::RngExt;

pub(super) fn draw(data: &mut Data, class: Class, L: f64, rng: &mut Random) {
    if rng.random_bool(STAYS) {
        return;
    }
    let [dim_x, dim_y] = [data.x_set.dim(), data.y_set.dim()];
    let least = (data.mu / L).clamp(1e-6, 1.0);
    data.mu = 0.0;
    let mut walls = Vec::new();
    for k in (0..dim_y)
        .filter(|k| *k == 0 || !rng.random_bool(UNUSED_AXIS))
        .collect::<Vec<_>>()
    {
        let curvature = L * libm::pow(least, f64::from(k > 0) * rng.random::<f64>());
        let length =
            f64::from(rng.random_bool(COUPLED)) * decades(rng, BEND) / (curvature / L).sqrt();
        let (u, v) = (vector(rng, dim_x, length), axis(dim_y, k));
        let c = if rng.random() { 0.0 } else { normal(rng) };
        walls.push(match rng.random_bool(STAYS) {
            true => Term::new(curvature, Shape::HalfSquare, [&u, &v], [c, 0.0]),
            false => Term::new(
                1.0,
                splines::valley(rng, 1.0, curvature),
                [&u, &v],
                [c, 0.0],
            ),
        });
    }
    // That takes the curvature of the walls out of the xx block, as a bilinear coupling has none there.
    let is_curved = class.convexity() != Convexity::Any;
    let balance = if is_curved {
        1.25
    } else {
        f64::from(rng.random_bool(BALANCED))
    };
    for atom in &mut data.atoms {
        atom.penalties.clone_from(&walls);
        for wall in &walls {
            let most = wall
                .shape
                .spline()
                .map_or(wall.w, |it| dense::largest(&it.curvature));
            dense::add_outer(&mut atom.xx.entries, balance * most, &wall.u, &wall.u);
        }
    }
}

fn walls(atom: &Atom) -> Vec<Term> {
    let mut walls = Vec::<Term>::new();
    for mut term in atom
        .penalties
        .iter()
        .filter(|it| it.moves(Side::Y) && it.w != 0.0)
        .cloned()
    {
        make_axial(&mut term.v);
        term.w = term.w.abs();
        if let Profile::Named(shape) = &mut term.shape {
            *shape = Shape::HalfSquare;
        }
        walls.retain(|it| dense::dot(&it.v, &term.v) == 0.0);
        walls.push(term);
    }
    walls
}

/// Short weights and entries on one grid make that exact.
fn center_noise(atoms: &mut [Atom]) {
    let size = atoms
        .iter()
        .map(|it| dense::largest(&it.y))
        .fold(0.0, f64::max);
    let Some((last, others)) = atoms.split_last_mut().filter(|_| size > 0.0) else {
        return;
    };
    let rounded = |value: f64, size: f64, bits: i32| {
        let unit = libm::scalbn(1.0, libm::ilogb(size).max(-900) - bits);
        (value / unit).round() * unit
    };
    last.weight = rounded(last.weight, last.weight, 0);
    last.y.fill(0.0);
    for atom in others {
        atom.weight = rounded(atom.weight, atom.weight, 8);
        atom.y
            .iter_mut()
            .for_each(|it| *it = rounded(*it, size, 20));
        dense::axpy(&mut last.y, -atom.weight / last.weight, &atom.y);
    }
}

/// A problem with μ > 0 is PL if it is concave.
pub(super) fn conform(data: &mut Data) {
    data.is_concave = false;
    if data.mu > 0.0 {
        let penalties = data.atoms.iter_mut().flat_map(|it| &mut it.penalties);
        return penalties.for_each(splines::make_convex);
    }
    let walls = walls(&data.atoms[0]);
    for atom in &mut data.atoms {
        atom.xy.entries.fill(0.0);
        atom.couplings.retain(|it| !it.moves(Side::Y));
        atom.penalties.retain(|it| !it.moves(Side::Y));
        atom.penalties.extend_from_slice(&walls);
    }
    center_noise(&mut data.atoms);
}
