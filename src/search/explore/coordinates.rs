//! Choosing, dropping and adding the coordinates of one side.

use minimax_check_core::dense::{self, Coords};
use minimax_check_core::enclosure::Side;
use minimax_check_core::objective::{Atom, Data, Matrix};
use minimax_check_core::set::{Form, Set};

/// Some old entries of a list, and for each None a new one.
pub(super) fn picked(list: &[f64], coordinates: &[Option<usize>], new: f64) -> Coords {
    Coords::from_iter(coordinates.iter().map(|old| old.map_or(new, |i| list[i])))
}

pub(super) fn axis(dim: usize, place: usize) -> Coords {
    (0..dim).map(|it| f64::from(it == place)).collect()
}

/// Keeps the largest entry alone.
pub(super) fn make_axial(direction: &mut [f64]) {
    let kept = dense::arg_max(&Coords::from_iter(direction.iter().map(|it| it.abs())));
    direction[..kept].fill(0.0);
    direction[kept + 1..].fill(0.0);
}

/// The least box around a set.
pub(super) fn boxed(set: &Set) -> Set {
    let (lower, upper): (Vec<_>, Vec<_>) = set.extents().map(|it| (it.lo(), it.hi())).unzip();
    Set::between(&lower, &upper)
}

/// Rebuilds one side from a list of old coordinates. A new one, given as None, appears in no term.
pub(super) fn select(data: &mut Data, side: Side, coordinates: &[Option<usize>]) {
    let pick = |list: &[f64], new: f64| picked(list, coordinates, new);
    let dim = coordinates.len();
    // That of a whole space is infinite, so it stays one.
    let max_norm = data.set(side).max_norm();
    *data.set_mut(side) = match &data.set(side).0 {
        Form::Ball { center, radius } => Set::ball(&pick(center, 0.0), *radius),
        Form::Box { lower, upper } => Set::between(&pick(lower, -max_norm), &pick(upper, max_norm)),
        Form::Simplex { .. } => Set::simplex(dim),
    };
    for atom in &mut data.atoms {
        let Atom { xx, xy, .. } = atom;
        let at = |matrix: &Matrix, i: Option<usize>, j: Option<usize>| {
            i.zip(j).map_or(0.0, |(i, j)| matrix.at(i, j))
        };
        if side == Side::X {
            *xx = Matrix::from_fn(dim, dim, |i, j| at(xx, coordinates[i], coordinates[j]));
            *xy = Matrix::from_fn(dim, xy.width, |i, j| at(xy, coordinates[i], Some(j)));
        } else {
            *xy = Matrix::from_fn(xy.height, dim, |i, j| at(xy, Some(i), coordinates[j]));
        }
        if let Some(matrix) = &mut atom.matrix {
            let [d, d_Y] = [atom.x.len(), atom.y.len()];
            let (own, other) = side.pair(0..d, d..d + d_Y);
            let own = Vec::from_iter(coordinates.iter().map(|it| it.map(|i| own.start + i)));
            let places: [_; 2] = side.pair(own, other.map(Some).collect()).into();
            let places = places.concat();
            **matrix = Matrix::from_fn(places.len(), places.len(), |i, j| {
                at(matrix, places[i], places[j])
            });
        }
        let (linear, _) = side.pair(&mut atom.x, &mut atom.y);
        *linear = pick(linear, 0.0);
        for term in atom.terms_mut() {
            let (direction, _) = side.pair(&mut term.u, &mut term.v);
            *direction = pick(direction, 0.0);
        }
    }
}
