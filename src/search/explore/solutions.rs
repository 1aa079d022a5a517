//! Problems that have a solution, and more than one.

use super::coordinates::{axis, select};
use super::random::Random;
use super::tuning::classes::{IDLE, UNMOVED};
use minimax_check_core::dense;
use minimax_check_core::enclosure::{Ball, Side};
use minimax_check_core::minimax::Structure;
use minimax_check_core::objective::{Data, Mixture, Problem, Shape, Term};
use minimax_check_core::set::{Form, Set};
use minimax_check_eval::claim::Signature;
use rand::RngExt;

/// Gives a player a coordinate on which nothing depends. A modulus stays with the others, as terms of their own.
fn add_idle_coordinate(data: &mut Data, side: Side) {
    let dims = [data.x_set.dim(), data.y_set.dim()];
    let modulus = std::mem::take(side.pair(&mut data.mu_x, &mut data.mu).0);
    for atom in data.atoms.iter_mut().filter(|_| modulus > 0.0) {
        let none = dense::zeros(dims[0]);
        let along = |k| {
            Term::new(
                modulus,
                Shape::HalfSquare,
                [&none, &axis(dims[1], k)],
                [0.0; 2],
            )
        };
        match side {
            Side::X => dense::add_diagonal(&mut atom.xx.entries, dims[0], modulus),
            Side::Y => atom.penalties.extend((0..dims[1]).map(along)),
        }
    }
    let kept = (0..dims[side as usize]).map(Some);
    select(data, side, &Vec::from_iter(kept.chain([None])));
}

pub(super) fn draw(data: &mut Data, signature: &Signature, most: [usize; 2], rng: &mut Random) {
    let Signature { class, needs, .. } = signature;
    let is_in_x = (needs.solutions || class.is_weak_minty()) && rng.random();
    let side = if is_in_x { Side::X } else { Side::Y };
    let is_valley =
        side == Side::Y && class.structure() == Structure::Lojasiewicz && data.mu == 0.0;
    let has_room = data.set(side).dim() < most[side as usize];
    if has_room && (is_valley || class.modulus(side).admits(0.0)) && rng.random_bool(IDLE) {
        add_idle_coordinate(data, side);
    }
    for side in Side::BOTH.into_iter().filter(|_| class.is_weak_minty()) {
        // A zero is known only within a box, which a flat set cannot hold.
        let set = side.pair(&mut data.x_set, &mut data.y_set).0;
        let is_flat =
            matches!(set.0, Form::Simplex { .. }) || set.extents().any(|it| it.lo() == it.hi());
        if is_flat {
            let radius = set.extents().map(|it| it.abs().hi()).fold(0.0, f64::max);
            *set = Set::ball(&set.center(), if radius > 0.0 { radius } else { 1.0 });
        }
    }
    // On a whole space a player's bilinear gradient must be 0, and the other has too few coordinates to make it so.
    let dims = [data.x_set.dim(), data.y_set.dim()];
    let longer = if dims[0] > dims[1] { Side::X } else { Side::Y };
    if class.is_bilinear() && dims[0] != dims[1] && data.set(longer).is_whole() {
        for atom in &mut data.atoms {
            longer.pair(&mut atom.x, &mut atom.y).0.fill(0.0);
        }
    }
    // The origin is then an exact zero of most terms, however singular the rest is.
    if rng.random_bool(UNMOVED) {
        for atom in &mut data.atoms {
            atom.x.fill(0.0);
            atom.y.fill(0.0);
            atom.terms_mut().for_each(|it| it.c = 0.0);
        }
    }
}

/// With the same linear terms added to each atom, so that V is 0 at a point, to rounding.
pub(super) fn plant(problem: &Problem, [x, y]: [&[f64]; 2]) -> Data {
    let mixture = Mixture::population(problem);
    let [in_x, in_y] =
        Side::BOTH.map(|side| mixture.gradient(side, Ball::exact(x), Ball::exact(y)));
    let mut data = problem.data().clone();
    let sign = if problem.is_operator() { 1.0 } else { -1.0 };
    for atom in &mut data.atoms {
        dense::axpy(&mut atom.x, -1.0, in_x.values());
        dense::axpy(&mut atom.y, sign, in_y.values());
    }
    data
}

/// With a share of each term.
pub(super) fn soften(problem: &Problem, share: f64) -> Data {
    let mut data = problem.data().clone();
    for atom in &mut data.atoms {
        atom.terms_mut().for_each(|it| it.w *= share);
        atom.penalties.retain(|it| it.w != 0.0);
    }
    data
}
