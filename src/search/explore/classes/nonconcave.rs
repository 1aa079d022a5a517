//! Penalties of either sign. For a maximum over Y each has one coordinate of y, and Y is a box.

use crate::explore::coordinates::{axis, boxed, make_axial};
use crate::explore::random::{Random, decades, normal, sign};
use crate::explore::splines;
use crate::explore::tuning::classes::{BEND, STAYS, TURNED};
use minimax_check_core::dense;
use minimax_check_core::objective::{Atom, Data, Shape, Spline, Term};
use minimax_check_core::set::Form;
use rand::RngExt;

/// Its curvature now runs from minus its greatest up to that.
fn stretch(spline: &mut Spline) {
    let most = dense::largest(&spline.curvature);
    for c in &mut spline.curvature {
        *c = 2.0 * *c - most;
    }
}

/// One that curves upward somewhere along a coordinate of y.
fn bend(data: &Data, L: f64, length: f64, rng: &mut Random) -> Term {
    let dim = data.y_set.dim();
    let (none, mut along) = (
        dense::zeros(data.x_set.dim()),
        axis(dim, rng.random_range(0..dim)),
    );
    let curvature = L * if rng.random() {
        1.0
    } else {
        decades(rng, BEND)
    };
    match rng.random_range(0..3) {
        0 => Term::new(-curvature, Shape::HalfSquare, [&none, &along], [0.0; 2]),
        1 => {
            let mut spline = splines::random(rng, length / 2.0, -1.0);
            spline.curvature.iter_mut().for_each(|c| *c *= curvature);
            Term::new(1.0, spline, [&none, &along], [0.0; 2])
        }
        _ => {
            let wave = length * decades(rng, BEND);
            along.iter_mut().for_each(|it| *it /= wave);
            let shape = [Shape::Sin, Shape::Tanh][rng.random_range(0..2)];
            let w = sign(rng) * curvature * wave * wave;
            Term::new(w, shape, [&none, &along], [normal(rng), 0.0])
        }
    }
}

pub(super) fn draw(data: &mut Data, L: f64, lengths: [f64; 2], rng: &mut Random) {
    if rng.random_bool(STAYS) {
        return;
    }
    data.mu = 0.0;
    let has_penalties = data.atoms.iter().any(|it| !it.penalties.is_empty());
    if has_penalties && rng.random_bool(TURNED) {
        for term in data.atoms.iter_mut().flat_map(|it| &mut it.penalties) {
            match term.shape.spline_mut() {
                Some(spline) => stretch(spline),
                None => term.w *= sign(rng),
            }
        }
        return;
    }
    let term = bend(data, L, lengths[1], rng);
    for atom in &mut data.atoms {
        atom.penalties.push(term.clone());
    }
}

pub(super) fn conform(data: &mut Data, takes_maximum: bool) {
    data.is_concave = false;
    if !takes_maximum || data.atoms.iter().all(Atom::is_plainly_concave) {
        return;
    }
    if !matches!(&data.y_set.0, Form::Ball { center, .. } if center[..] == [0.0]) {
        data.y_set = boxed(&data.y_set);
    }
    for term in data.atoms.iter_mut().flat_map(|it| &mut it.penalties) {
        make_axial(&mut term.v);
    }
}
