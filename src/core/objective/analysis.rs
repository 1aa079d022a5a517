//! What a problem derives from each of its atoms.

use super::atom::Atom;
use super::bounds::AtomNorms;
use super::cover;
use super::data::Data;
use super::formula::{Bounds, Frame};
use super::quadratic::Quadratic;
use crate::enclosure::Interval;
use crate::error::{Result, require};
use crate::set::Set;
use std::sync::OnceLock;

/// That of an atom of the built-in family. An edit of a problem shares those that it leaves alone.
pub(super) struct Analysis {
    pub bounds: Bounds,
    pub quadratic: Quadratic,
    /// It costs more than most evaluations, so it waits for a claim that names G.
    sharp_gradient: OnceLock<Interval>,
}

impl Analysis {
    pub fn new(bounds: Bounds, quadratic: Quadratic) -> Self {
        Self {
            bounds,
            quadratic,
            sharp_gradient: OnceLock::new(),
        }
    }

    /// The bound on the gradient of its atom, over small boxes.
    pub fn sharp_gradient(&self, atom: &Atom, frame: Frame) -> Interval {
        *self.sharp_gradient.get_or_init(|| {
            let (quadratic, errors) = Quadratic::of(atom, frame.mu, frame.mu_x);
            let norms = AtomNorms::new(atom, &quadratic, errors);
            cover::greatest_norm(frame, &[atom], |it| norms.on(it).gradient().0)
        })
    }
}

/// The bounds of an atom. Its gradient on a whole space is sized at the origin.
pub(super) fn analyze(data: &Data, index: usize) -> Result<(Bounds, Option<Quadratic>)> {
    let (atom, frame) = (&data.atoms[index], data.frame());
    let (mut bounds, quadratic) = data.objective.analyze(atom, frame);
    if frame.is_unbounded() {
        require!(
            bounds.curvature.is_finite(),
            "atoms[{index}]: no L holds on the whole space: a coupling with `u` and `v` needs a bounded Y and, on a whole X, a bounded slope"
        );
        let [x_set, y_set] = &[frame.x_set, frame.y_set].map(|set| match set.is_whole() {
            true => Set::ball(&set.center(), 0.0),
            false => set.clone(),
        });
        let origin = Frame {
            x_set,
            y_set,
            ..frame
        };
        let (at_origin, _) = data.objective.analyze(atom, origin);
        (bounds.gradient, bounds.terms) = (at_origin.gradient, at_origin.terms);
    }
    Ok((bounds, quadratic))
}
