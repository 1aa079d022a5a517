//! Choosing, dropping and adding the coordinates of one side.

use minimax_check_core::dense::Coords;
use minimax_check_core::enclosure::Side;
use minimax_check_core::objective::{Atom, Data, Matrix};
use minimax_check_core::set::{Form, Set};

/// Some old entries of a list, and for each None a new one.
pub(super) fn picked(list: &[f64], coordinates: &[Option<usize>], new: f64) -> Coords {
    coordinates
        .iter()
        .map(|old| old.map_or(new, |i| list[i]))
        .collect()
}

/// Rebuilds one side from a list of old coordinates. A new one, given as None, appears in no term.
pub(super) fn select(data: &mut Data, side: Side, coordinates: &[Option<usize>]) {
    let pick = |list: &[f64], new: f64| picked(list, coordinates, new);
    let dim = coordinates.len();
    // That of a whole space is infinite, so it stays one.
    let max_norm = data.set(side).max_norm().0;
    *data.set_mut(side) = match &data.set(side).0 {
        Form::Ball { center, radius } => Set::ball(&pick(center, 0.0), *radius),
        Form::Box { lower, upper } => Set::between(&pick(lower, -max_norm), &pick(upper, max_norm)),
        Form::Simplex { .. } => Set::simplex(dim),
    };
    for Atom {
        xx,
        xy,
        x,
        y,
        couplings,
        penalties,
        ..
    } in &mut data.atoms
    {
        let at = |matrix: &Matrix, i: Option<usize>, j: Option<usize>| {
            i.zip(j).map_or(0.0, |(i, j)| matrix.at(i, j))
        };
        if side == Side::X {
            *xx = Matrix::from_fn(dim, dim, |i, j| at(xx, coordinates[i], coordinates[j]));
            *xy = Matrix::from_fn(dim, xy.width, |i, j| at(xy, coordinates[i], Some(j)));
        } else {
            *xy = Matrix::from_fn(xy.height, dim, |i, j| at(xy, Some(i), coordinates[j]));
        }
        let directions = couplings.iter_mut().chain(penalties).map(|term| {
            if side == Side::X {
                &mut term.u
            } else {
                &mut term.v
            }
        });
        directions
            .chain([if side == Side::X { x } else { y }])
            .for_each(|list| *list = pick(list, 0.0));
    }
}
