//! Bringing a problem into the class that a claim assumes, after it was drawn or edited.
//!
//! Nothing here is trusted: each evaluation checks the class again, and skips a case outside it.

use super::classes;
use minimax_check_core::dense;
use minimax_check_core::enclosure::Side;
use minimax_check_core::minimax::{Convexity, Structure};
use minimax_check_core::objective::{Atom, Data, Frame, Profile, Shape, Term};
use minimax_check_core::set::Set;
use minimax_check_eval::claim::Signature;
use nalgebra::DMatrix;

/// Added to the eigenvalues of a block that was made convex, as a share of the largest, so that
/// rounding leaves it so.
const MARGIN: f64 = 1e-9;

/// None if no mending would do.
pub(super) fn conform(data: &mut Data, signature: &Signature) -> Option<()> {
    let Signature { class, needs, .. } = signature;
    for (side, modulus) in [(Side::X, data.mu_x), (Side::Y, data.mu)] {
        let dim = data.set(side).dim();
        let sizes = &signature.sizes[side as usize];
        let has_size = sizes.as_ref().is_none_or(|it| it.contains(&dim));
        // A PL population need have no modulus.
        let is_free = side == Side::Y && class.structure() == Structure::Lojasiewicz;
        if !has_size || !(is_free || class.modulus(side).admits(modulus)) {
            return None;
        }
        if class.is_whole(side) {
            *data.set_mut(side) = Set::whole(dim);
        }
    }
    if !class.is_concave() || class.is_bilinear() {
        for atom in &mut data.atoms {
            atom.complete(data.x_set.dim(), data.y_set.dim()).ok()?;
        }
        classes::conform(data, signature);
    }
    let is_unbounded = data.frame().is_unbounded();
    let curves_upward = class.convexity() != Convexity::Any;
    if class.is_operator() || (!is_unbounded && !curves_upward) {
        return Some(());
    }
    let mut atoms = std::mem::take(&mut data.atoms);
    let frame = data.frame();
    let is_in_class = |atom: &Atom| {
        let nonconvexity = || data.objective.nonconvexity(atom, frame);
        !curves_upward || nonconvexity().is_some_and(|it| it == 0.0 || !class.is_convex())
    };
    for atom in &mut atoms {
        atom.complete(frame.x_set.dim(), frame.y_set.dim()).ok()?;
        for term in &mut atom.couplings {
            bound_curvature(term, frame);
        }
        if !is_in_class(atom) {
            convexify_terms(atom, frame, !class.is_convex());
        }
        if !is_in_class(atom) {
            convexify_block(atom);
        }
    }
    if needs.variance && is_unbounded {
        let (first, others) = atoms.split_first_mut()?;
        for atom in others {
            share_what_grows(atom, first, frame);
            if !is_in_class(atom) {
                *atom = Atom {
                    weight: atom.weight,
                    x: atom.x.clone(),
                    y: atom.y.clone(),
                    ..first.clone()
                };
            }
        }
    }
    data.atoms = atoms;
    Some(())
}

fn has_bounded_slope(term: &Term) -> bool {
    matches!(
        term.shape,
        Profile::Named(Shape::Sin | Shape::Tanh | Shape::Softplus)
    )
}

/// A coupling with both players in it has an L only on a bounded Y, and with a bounded slope.
fn bound_curvature(term: &mut Term, frame: Frame) {
    let is_unbounded =
        frame.y_set.is_whole() || (frame.x_set.is_whole() && !has_bounded_slope(term));
    if is_unbounded && term.moves(Side::X) && term.moves(Side::Y) {
        term.v.fill(0.0);
        term.e = if term.e == 0.0 { 1.0 } else { term.e };
    }
}

/// A coupling gets a convex shape and a factor that is never negative, and a penalty loses its x.
fn convexify_terms(atom: &mut Atom, frame: Frame, keeps_bounded: bool) {
    let is_mended = |term: &&mut Term| !(keeps_bounded && has_bounded_slope(term));
    let in_x = atom.couplings.iter_mut().filter(|term| term.moves(Side::X));
    for term in in_x.filter(is_mended) {
        match &mut term.shape {
            Profile::Spline(spline) => {
                for c in &mut spline.curvature {
                    *c = c.max(0.0);
                }
            }
            Profile::Named(shape) if !shape.is_convex() => *shape = Shape::Softplus,
            Profile::Named(_) => {}
        }
        term.w = term.w.abs();
        term.e = term.e.abs().max(-frame.y_set.support(&term.v).lo());
    }
    for term in atom.penalties.iter_mut().filter(is_mended) {
        term.u.fill(0.0);
    }
}

/// Each negative eigenvalue of the xx block changes its sign.
fn convexify_block(atom: &mut Atom) {
    let dim = atom.xx.width;
    let entries = &mut atom.xx.entries;
    if (0..dim * dim).all(|index| index.is_multiple_of(dim + 1) || entries[index] == 0.0) {
        *entries = entries.iter().map(|entry| entry.abs()).collect();
        return;
    }
    let size = dense::largest(entries);
    // Eigenvalue routines underflow on entries that are far below the largest.
    let scaled = entries
        .iter()
        .map(|entry| entry / size)
        .map(|it| if it.abs() < 1e-30 { 0.0 } else { it });
    let mut eigen = DMatrix::from_iterator(dim, dim, scaled).symmetric_eigen();
    eigen
        .eigenvalues
        .apply(|value| *value = value.abs() + MARGIN);
    let block = eigen.recompose();
    for (index, entry) in entries.iter_mut().enumerate() {
        let (i, j) = (index / dim, index % dim);
        *entry = size * block[(i.max(j), i.min(j))];
    }
}

/// On a whole space σ is finite only if the atoms differ in terms whose gradients are bounded.
fn share_what_grows(atom: &mut Atom, model: &Atom, frame: Frame) {
    atom.xy = model.xy.clone();
    if frame.x_set.is_whole() {
        atom.xx = model.xx.clone();
    }
    let share = |own: &mut Vec<Term>, model: &[Term], grows: fn(&Term) -> bool| {
        own.retain(|term| !grows(term));
        own.extend(model.iter().filter(|term| grows(term)).cloned());
    };
    let is_steep = |term: &Term| !has_bounded_slope(term);
    let coupling_grows =
        |it: &Term| !has_bounded_slope(it) || (it.moves(Side::Y) && it.shape == Shape::Softplus);
    share(&mut atom.couplings, &model.couplings, coupling_grows);
    share(&mut atom.penalties, &model.penalties, is_steep);
}
