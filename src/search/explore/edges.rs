//! Starts that no function on the whole space matches: on a set with no interior, or with curved regions that
//! meet only outside it.

use super::random::{Random, decades, sign};
use super::space::Space;
use super::splines::add_along;
use super::tuning::starts::{FAN_DEPTH, FAN_HEIGHT, SPLINE_IN_Y};
use minimax_check_core::enclosure::Side;
use minimax_check_core::objective::{Atom, Data, Shape, Spline};
use minimax_check_core::set::Set;
use rand::RngExt;
use std::f64::consts::{FRAC_PI_4, PI};

/// The players whose sets may have an edge in the plane.
pub(super) fn players(space: &Space) -> Vec<Side> {
    let has_edge = |it: &Side| !space.signature.class.is_whole(*it) && space.max_dim(*it) > 1;
    Side::BOTH.into_iter().filter(has_edge).collect()
}

/// None if there is no such player.
pub(super) fn draw(space: &Space, is_flat: bool, mu: f64, rng: &mut Random) -> Option<Data> {
    let side = match players(space)[..] {
        [] => return None,
        [only] => only,
        _ => Side::BOTH[usize::from(rng.random_bool(SPLINE_IN_Y))],
    };
    let height = if is_flat {
        0.0
    } else {
        decades(rng, FAN_HEIGHT)
    };
    let own = Set::between(&[-1.0, 0.0], &[1.0, height]);
    let sets: [Set; 2] = side.pair(own, Set::ball(&[0.0], 1.0)).into();
    let atom = Atom::zero(sets[0].dim(), sets[1].dim());
    let atom = match is_flat {
        true => saddle(atom, side, rng),
        false => fan(atom, side, space.signature.class.is_convex(), rng),
    };
    Some(Data::new(sets, mu, vec![atom]))
}

/// The curvatures are 1 and −1. The first coordinate is nearer to the direction of the one that is allowed.
fn saddle(atom: Atom, side: Side, rng: &mut Random) -> Atom {
    let (sin, cos) = libm::sincos(sign(rng) * 0.999 * FRAC_PI_4 * rng.random::<f64>().sqrt());
    match side {
        Side::X => {
            let [along, across] = [cos * cos - sin * sin, 2.0 * sin * cos];
            atom.xx([[along, across], [across, -along]])
        }
        Side::Y => atom
            .penalty(1.0, Shape::HalfSquare, &[0.0], &[cos, sin], 0.0)
            .penalty(-1.0, Shape::HalfSquare, &[0.0], &[-sin, cos], 0.0),
    }
}

/// Two lines meet below the box. There is curvature to the right of one, and to the left of the other.
fn fan(mut atom: Atom, side: Side, is_convex: bool, rng: &mut Random) -> Atom {
    let mut curvature = 1.0;
    if side == Side::X && !is_convex {
        let most = sign(rng);
        atom = atom.xx([[-most, 0.0], [0.0, -most]]);
        curvature = 2.0 * most;
    }
    let apex = [rng.random_range(-0.8..0.8), -decades(rng, FAN_DEPTH)];
    let mut angles = [(); 2].map(|()| rng.random_range(0.0..PI));
    angles.sort_by(f64::total_cmp);
    for (angle, outward) in angles.into_iter().zip([1.0, -1.0]) {
        let (sin, cos) = libm::sincos(angle);
        let normal = [outward * sin, -outward * cos];
        let spline = Spline {
            knots: [normal[0] * apex[0] + normal[1] * apex[1]][..].into(),
            curvature: [0.0, curvature][..].into(),
        };
        add_along(&mut atom, side, &normal, 1, spline);
    }
    atom
}
