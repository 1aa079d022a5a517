//! Random splines, and the edits of their pieces. A worst case mostly jumps between the least and
//! the greatest curvature that is allowed, so these do too.

use super::random::{Random, decades, normal, pick};
use super::tuning::terms::{KNOTS, MIDDLE_CURVATURE, NEW_KNOTS, PIECE_WIDTH};
use minimax_check_core::dense::{self, Coords};
use minimax_check_core::enclosure::Side;
use minimax_check_core::objective::{Atom, Profile, Shape, Spline, Term};
use rand::RngExt;
use rand::seq::IndexedRandom;

/// Knots at about `width` from 0, and curvatures that take turns between `least` and 1.
pub(super) fn random(rng: &mut Random, width: f64, least: f64) -> Spline {
    let count = rng
        .random_range(1..=NEW_KNOTS)
        .min(rng.random_range(1..=NEW_KNOTS));
    let knots = (0..count).map(|_| width * normal(rng)).collect();
    let first = rng.random_range(0..2);
    let curvature = |k: usize| {
        if rng.random_bool(MIDDLE_CURVATURE) {
            rng.random_range(least..1.0)
        } else {
            [least, 1.0][(first + k) % 2]
        }
    };
    let mut spline = Spline {
        knots,
        curvature: (0..=count).map(curvature).collect(),
    };
    mend(&mut spline);
    spline
}

/// One that falls towards 0 from both sides, but need not be convex. Its curvature is at most `most` in size, and it
/// may be level around 0.
pub(super) fn valley(rng: &mut Random, width: f64, most: f64) -> Spline {
    let is_level = rng.random_bool(MIDDLE_CURVATURE);
    // From 0 outward: the knots, and the curvature before each and after the last.
    let mut half = || {
        let mut lengths = [(); 3].map(|()| width * decades(rng, (-0.7, 0.3)));
        lengths[0] *= f64::from(is_level);
        let (fall, kept) = (
            most * rng.random_range(0.2..1.0),
            decades(rng, (-1.2, -0.1)),
        );
        lengths[2] = lengths[1] * most * (1.0 - kept) / fall;
        let ends = [lengths[0], lengths[0] + lengths[1], lengths.iter().sum()];
        let skipped = usize::from(!is_level);
        match rng.random_bool(0.7) {
            true => (
                ends[skipped..].to_vec(),
                [0.0, most, -fall, most][skipped..].to_vec(),
            ),
            false => (ends[skipped..1].to_vec(), [0.0, most][skipped..].to_vec()),
        }
    };
    let [(below, left), (above, right)] = [half(), half()];
    Spline {
        knots: Coords::from_iter(below.iter().rev().map(|it| -it).chain(above)),
        curvature: Coords::from_iter(left[1..].iter().rev().chain(&right).copied()),
    }
}

/// Of a penalty.
pub(super) fn make_convex(term: &mut Term) {
    term.w = term.w.abs();
    match &mut term.shape {
        Profile::Spline(spline) => spline.curvature.iter_mut().for_each(|c| *c = c.abs()),
        Profile::Named(shape) if !shape.is_convex() => *shape = Shape::Softplus,
        Profile::Named(_) => {}
    }
}

/// Puts the knots in order after an edit. A piece of no width goes.
pub(super) fn mend(spline: &mut Spline) {
    spline.knots.sort_by(f64::total_cmp);
    while let Some(index) = spline.knots.windows(2).position(|pair| pair[0] == pair[1]) {
        spline.knots.remove(index);
        spline.curvature.remove(index + 1);
    }
}

/// Adds h(⟨direction, x⟩) to f, or subtracts h(⟨direction, y⟩).
pub(super) fn add_along(
    atom: &mut Atom,
    side: Side,
    direction: &[f64],
    other_dim: usize,
    spline: Spline,
) {
    let none = dense::zeros(other_dim);
    let (terms, directions, e) = match side {
        Side::X => (&mut atom.couplings, [direction, &none], 1.0),
        Side::Y => (&mut atom.penalties, [&none, direction], 0.0),
    };
    terms.push(Term::new(1.0, spline, directions, [0.0, e]));
}

/// The player of a term that [`add_along`] could have made. Its knots are then lengths of that
/// player, and its curvatures compare with L.
pub(super) fn player(term: &Term, is_coupling: bool) -> Option<Side> {
    let side = if is_coupling { Side::X } else { Side::Y };
    let is_plain = term.w == 1.0 && term.e == f64::from(is_coupling) && !term.moves(side.other());
    (is_plain && term.shape.spline().is_some()).then_some(side)
}

/// Removes a knot, and the piece above it or the one below.
pub(super) fn remove_knot(spline: &mut Spline, index: usize, above: bool) {
    spline.knots.remove(index);
    spline.curvature.remove(index + usize::from(above));
}

#[derive(Clone, Copy)]
enum Edit {
    /// A new knot, on one side of which the curvature goes to its other extreme.
    Split,
    /// A narrow piece of the other extreme.
    Insert,
    Flip,
    RemoveKnot,
    RemovePiece,
    /// A piece moves, and keeps its width, so that the slope beyond it stays.
    Slide,
}

const EDITS: [(u32, Edit); 6] = [
    (2, Edit::Split),
    (4, Edit::Insert),
    (2, Edit::Flip),
    (1, Edit::RemoveKnot),
    (1, Edit::RemovePiece),
    (3, Edit::Slide),
];

/// Edits a spline near some `places` that matter. Its curvature stays at 0 or more if it is
/// `convex`.
pub(super) fn edit(spline: &mut Spline, places: &[f64], convex: bool, rng: &mut Random) {
    let places = [places, &spline.knots, &[0.0]].concat();
    let [a, b] = [(); 2].map(|()| places.choose(rng).copied().unwrap_or(0.0));
    let span = if a == b {
        dense::largest(&places)
    } else {
        b - a
    };
    let at = a + span * rng.random_range(-1.0..2.0);
    let piece = spline.knots.partition_point(|knot| *knot < at);
    let most = dense::largest(&spline.curvature);
    let least = if convex || rng.random_bool(0.25) {
        0.0
    } else {
        -most
    };
    let own = spline.curvature[piece];
    let is_high = own > (least + most) / 2.0;
    let flipped = if is_high { least } else { most };
    let count = spline.knots.len();
    match pick(rng, &EDITS) {
        Edit::Split if count < KNOTS => {
            spline.knots.insert(piece, at);
            spline
                .curvature
                .insert(piece + rng.random_range(0..2), flipped);
        }
        Edit::Insert if count + 1 < KNOTS => {
            let end = at + span.abs() * decades(rng, PIECE_WIDTH);
            spline.knots.insert_from_slice(piece, &[at, end]);
            spline.curvature.insert_from_slice(piece, &[own, flipped]);
        }
        Edit::RemoveKnot if count > 0 => {
            remove_knot(spline, rng.random_range(0..count), rng.random())
        }
        Edit::RemovePiece if count > 1 => {
            let index = rng.random_range(0..count - 1);
            remove_knot(spline, index, true);
            remove_knot(spline, index, true);
        }
        Edit::Slide if count > 1 => {
            let index = rng.random_range(0..count - 1);
            let shift = span * decades(rng, PIECE_WIDTH) * normal(rng);
            spline.knots[index] += shift;
            spline.knots[index + 1] += shift;
        }
        _ => spline.curvature[piece] = flipped,
    }
}
