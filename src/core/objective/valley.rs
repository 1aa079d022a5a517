//! Populations that are PL by their form: F = a(x) − Σ w·h(⟨u,x⟩ + ⟨v,y⟩ + c) on a whole Y, with orthogonal v, and
//! with each h ≥ 0 having h′² ≥ 2m·h.
//!
//! Then Φ = a, the maximisers are where each h is 0, and ‖∇ᵧF‖² = Σ w²‖v‖²h′² ≥ 2·min(w‖v‖²m)·(Φ − F).
//!
//! For a spline h the least h′²/(2h) is taken at a knot or far out.

use super::atom::Atom;
use super::data::Data;
use super::kind::ObjectiveKind;
use super::profile::Profile;
use super::shape::Shape;
use super::term::Term;
use crate::enclosure::{Interval, Side, Vector, exact_dot};

#[derive(Clone, Debug)]
pub struct Valley {
    /// The μ of the PL inequality.
    pub modulus: f64,
    /// Each with the arguments at which its h is 0.
    walls: Vec<(Term, Interval)>,
}

/// The m of a shape, and its zeros.
///
/// On a piece of a spline h′² − 2c·h is constant, and h is monotone. So h′²/(2h) is least at a knot, or far out.
fn steepness(shape: &Profile) -> Option<(Interval, Interval)> {
    let Some(spline) = shape.spline() else {
        return (*shape == Shape::HalfSquare).then_some((Interval::ONE, Interval::ZERO));
    };
    let outer = spline.curvature[0].min(spline.curvature[spline.knots.len()]);
    let (mut least, mut zeros) = (Interval::from(outer), Interval::ZERO);
    for knot in spline.knots.iter().copied().map(Interval::from) {
        let (value, slope) = (spline.value(knot), spline.slope(knot));
        if value == Interval::ZERO && slope == Interval::ZERO {
            zeros = zeros.hull(knot);
        } else if (slope * knot).lo() > 0.0 && value.lo() > 0.0 {
            least = least.min(slope.square() / (2.0 * value));
        } else {
            return None;
        }
    }
    Some((least, zeros))
}

fn walls(atom: &Atom) -> impl Iterator<Item = &Term> {
    atom.penalties.iter().filter(|it| it.moves(Side::Y))
}

/// Whether the atoms share their terms in y, and all else in y has the mean 0.
fn has_form(data: &Data) -> bool {
    let first = &data.atoms[0];
    let cancels = |part: fn(&Atom) -> &[f64]| {
        (0..part(first).len()).all(|i| {
            let terms = data.atoms.iter();
            let total = terms.map(|it| Interval::from(it.weight) * part(it)[i]);
            total.sum::<Interval>() == Interval::ZERO
        })
    };
    let is_alike = |atom: &Atom| {
        walls(atom).eq(walls(first)) && !atom.couplings.iter().any(|it| it.moves(Side::Y))
    };
    data.atoms.iter().all(is_alike) && cancels(|it| &it.y) && cancels(|it| &it.xy.entries)
}

impl Valley {
    pub(super) fn of(data: &Data) -> Option<Self> {
        let is_plain = data.objective == ObjectiveKind::Family && data.mu == 0.0;
        (is_plain && data.y_set.is_whole() && has_form(data)).then_some(())?;
        let mut valley = Self {
            modulus: f64::INFINITY,
            walls: Vec::new(),
        };
        for term in walls(&data.atoms[0]) {
            let (m, zeros) = steepness(&term.shape)?;
            let modulus = (term.w * m * exact_dot(&term.v, &term.v)).lo();
            let mut earlier = valley.walls.iter();
            let is_apart = earlier.all(|it| exact_dot(&it.0.v, &term.v) == Interval::ZERO);
            (term.w > 0.0 && modulus > 0.0 && is_apart).then_some(())?;
            valley.modulus = valley.modulus.min(modulus);
            valley.walls.push((term.clone(), zeros));
        }
        valley.modulus.is_finite().then_some(valley)
    }

    /// The maximiser at x that is nearest to y.
    pub(crate) fn nearest(&self, x: &Vector, y: &Vector) -> Vector {
        let mut nearest = y.centered().widened(y.radius());
        for (term, zeros) in &self.walls {
            let [u, v] = [&term.u, &term.v].map(|it| Vector::new(it));
            let t = u.dot(x) + v.dot(y) + term.c;
            let excess = (t - zeros.hi()).max(0.0) + (t - zeros.lo()).min(0.0);
            nearest = nearest - excess / v.dot(&v) * v;
        }
        nearest.known_in(Side::Y)
    }

    pub(crate) fn has_many_maximizers(&self) -> bool {
        let is_wide = |it: &(Term, Interval)| it.1 != Interval::ZERO;
        self.walls.len() < self.walls[0].0.v.len() || self.walls.iter().any(is_wide)
    }
}
