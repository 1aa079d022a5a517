//! Monotone, cocoercive and weak Minty fields, from their Jacobians. With d = z − z′ there is a mean Jacobian J
//! for which V(z) − V(z′) = Jd, so each class is a quadratic form that must be semidefinite.
//!
//! That is checked exactly, at the corners of the Jacobian's range. ℓ and ρ are nearly the least that pass.

use super::atom::Atom;
use super::definite::{is_semidefinite_within, seems_semidefinite};
use super::field::Field;
use super::formula::Frame;
use super::jacobian::Entries;
use crate::enclosure::Interval;
use std::iter::zip;

/// A constant is sought up to so many doublings of its unit, and then to so many bits.
const DOUBLINGS: i32 = 30;
const BITS: u32 = 30;
/// What is added to such a guess, as a share of it, until it is certain.
const SLACKS: [f64; 3] = [0.0, 1.0 / 1_048_576.0, 0.125];

fn square(dim: usize, entry: impl Fn(usize, usize) -> Interval) -> Entries {
    (0..dim * dim).map(|it| entry(it / dim, it % dim)).collect()
}

/// The form ⟨Jd, d⟩.
fn symmetric(J: &Entries) -> Entries {
    let dim = J.len().isqrt();
    square(dim, |i, j| (J[i * dim + j] + J[j * dim + i]) * 0.5)
}

/// The form ⟨Ad, Bd⟩.
fn product(A: &Entries, B: &Entries) -> Entries {
    let dim = A.len().isqrt();
    let entry = |i, j| (0..dim).map(|k| A[k * dim + i] * B[k * dim + j]).sum();
    symmetric(&square(dim, entry))
}

fn combined(factor: f64, A: &Entries, B: &Entries) -> Entries {
    zip(A, B).map(|(a, b)| factor * *a + *b).collect()
}

/// The least t from `least` on, to some bits, for which t·A + B seems to be semidefinite.
fn threshold([A, B]: &[Entries; 2], least: f64, unit: f64) -> Option<f64> {
    let seems = |t: f64| seems_semidefinite(&combined(t, A, B));
    if seems(least) {
        return Some(least);
    }
    let powers = (0..DOUBLINGS).map(|it| libm::scalbn(1.0, libm::ilogb(unit) + it));
    let mut above = powers.filter(|it| *it > least).find(|it| seems(*it))?;
    let mut below = 0.0;
    for _ in 0..BITS {
        match (below + above) / 2.0 {
            middle if middle > least && seems(middle) => above = middle,
            middle => below = middle,
        }
    }
    Some(above)
}

/// Nearly the least t from `least` on for which each t·A + B is certainly semidefinite. A short fraction is met
/// exactly.
fn least_factor(pencils: &[[Entries; 2]], least: f64, unit: f64) -> Option<f64> {
    let guess = pencils
        .iter()
        .try_fold(least, |least, it| threshold(it, least, unit))?;
    let is_certain = |t: &f64| {
        pencils
            .iter()
            .all(|[A, B]| is_semidefinite_within(&combined(*t, A, B)))
    };
    SLACKS
        .iter()
        .map(|it| guess + it * guess.max(unit))
        .find(is_certain)
}

/// Of an operator's atom: its matrix is monotone, and each term is the gradient of a convex function.
pub(super) fn is_monotone(atom: &Atom) -> bool {
    let entries = atom.matrix.iter().flat_map(|it| &it.entries);
    let matrix = entries.copied().map(Interval::from).collect();
    atom.is_plainly_concave() && is_semidefinite_within(&symmetric(&matrix))
}

/// An ℓ from `least` on with ℓ⟨Jd, d⟩ ≥ ‖Jd‖² for each atom. That is ‖2J − ℓ‖ ≤ ℓ, which is convex in J.
pub(super) fn cocoercivity(atoms: &[Atom], frame: Frame, least: f64) -> Option<f64> {
    let mut pencils = Vec::new();
    for atom in atoms {
        for J in Field::of_atom(frame, atom).jacobians().corners() {
            let negated = product(&J, &J).into_iter().map(|it| -it);
            pencils.push([symmetric(&J), negated.collect()]);
        }
    }
    least_factor(&pencils, least, least)
}

impl Field<'_> {
    /// A ρ with ⟨V(z), z − s⟩ ≥ −ρ‖V(z)‖² on X × Y, for a zero s in a box.
    ///
    /// For any A, ‖Jd‖² ≥ 2⟨Ad, Jd⟩ − ‖Ad‖², which is affine in J. It is an equation for a linear field.
    pub(crate) fn minty_constant(&self, zero: &[Interval], ell: f64) -> Option<f64> {
        let corners = Vec::from_iter(self.secants(zero).corners());
        let mean = |place: usize| {
            let total: f64 = corners.iter().map(|it| it[place].mid()).sum();
            Interval::from(total / corners.len() as f64)
        };
        let A = Entries::from_iter((0..corners[0].len()).map(mean));
        let negated = Entries::from_iter(A.iter().map(|it| -*it));
        let pencil = |J: &Entries| [product(&A, &combined(2.0, J, &negated)), symmetric(J)];
        let pencils = Vec::from_iter(corners.iter().map(pencil));
        least_factor(&pencils, 0.0, 0.25 / ell)
    }
}
