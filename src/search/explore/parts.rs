//! The parts of an atom of the built-in family, each of which is drawn, shared or removed as a
//! whole.

use super::random::{Random, decades, normal, pick, sign, vector};
use super::splines;
use super::tuning::terms;
use minimax_check_core::dense;
use minimax_check_core::objective::{Atom, Matrix, Profile, Shape, Term};
use rand::RngExt;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Part {
    Xx,
    /// Or the matrix of an operator.
    Xy,
    X,
    Y,
    Coupling,
    Penalty,
}

pub(super) const PARTS: [Part; 6] = [
    Part::Xx,
    Part::Xy,
    Part::X,
    Part::Y,
    Part::Coupling,
    Part::Penalty,
];

/// The sizes at which a new part matters to a problem.
#[derive(Clone, Copy)]
pub(super) struct Units {
    pub dims: [usize; 2],
    pub max_norms: [f64; 2],
    pub curvature: f64,
    pub gradient: f64,
}

pub(super) fn has(part: Part, atom: &Atom) -> bool {
    match part {
        Part::Xx => dense::largest(&atom.xx.entries) > 0.0,
        Part::Xy => {
            let matrix = atom.matrix.as_deref().unwrap_or(&atom.xy);
            dense::largest(&matrix.entries) > 0.0
        }
        Part::X => dense::largest(&atom.x) > 0.0,
        Part::Y => dense::largest(&atom.y) > 0.0,
        Part::Coupling => !atom.couplings.is_empty(),
        Part::Penalty => !atom.penalties.is_empty(),
    }
}

pub(super) fn same(part: Part, atom: &Atom, other: &Atom) -> bool {
    match part {
        Part::Xx => atom.xx == other.xx,
        Part::Xy => atom.xy == other.xy && atom.matrix == other.matrix,
        Part::X => atom.x == other.x,
        Part::Y => atom.y == other.y,
        Part::Coupling => atom.couplings == other.couplings,
        Part::Penalty => atom.penalties == other.penalties,
    }
}

/// Gives an atom one part of another.
pub(super) fn share(part: Part, atom: &mut Atom, model: &Atom) {
    match part {
        Part::Xx => atom.xx = model.xx.clone(),
        Part::Xy => (atom.xy, atom.matrix) = (model.xy.clone(), model.matrix.clone()),
        Part::X => atom.x = model.x.clone(),
        Part::Y => atom.y = model.y.clone(),
        Part::Coupling => atom.couplings = model.couplings.clone(),
        Part::Penalty => atom.penalties = model.penalties.clone(),
    }
}

impl Units {
    /// Draws one part of an atom. A matrix replaces the one before, and a term joins the others.
    pub fn draw(self, part: Part, atom: &mut Atom, rng: &mut Random) {
        let [dim_x, dim_y] = self.dims;
        match part {
            Part::Xx => atom.xx = self.matrix(dim_x, rng),
            Part::Xy => atom.xy = self.matrix(dim_y, rng),
            Part::X => atom.x = vector(rng, dim_x, self.gradient),
            Part::Y => atom.y = vector(rng, dim_y, self.gradient),
            Part::Coupling => {
                let shape = Shape::ALL[rng.random_range(0..Shape::ALL.len())];
                let mut coupling = self.term(part, shape, rng);
                coupling.w *= sign(rng);
                atom.couplings.push(coupling);
            }
            Part::Penalty => {
                let shape = if rng.random_bool(terms::SOFTPLUS) {
                    Shape::Softplus
                } else {
                    Shape::HalfSquare
                };
                let penalty = self.term(part, shape, rng);
                atom.penalties.push(Term { e: 0.0, ..penalty });
            }
        }
    }

    fn matrix(self, width: usize, rng: &mut Random) -> Matrix {
        let height = self.dims[0];
        let size = self.curvature / (height.max(width) as f64).sqrt();
        let entries = pick(rng, &ENTRIES);
        Matrix::from_fn(height, width, |i, j| match entries {
            Entries::Diagonal if i == j => self.curvature * sign(rng),
            Entries::Diagonal => 0.0,
            Entries::Signs => size * f64::from(rng.random_range(-1..=1)),
            Entries::Normal => size * normal(rng),
        })
    }

    fn term(self, part: Part, shape: Shape, rng: &mut Random) -> Term {
        let [dim_x, dim_y] = self.dims;
        let [max_norm_x, max_norm_y] = self.max_norms;
        let shape: Profile = if rng.random_bool(terms::SPLINE) {
            splines::random(rng, 1.0, if part == Part::Coupling { -1.0 } else { 0.0 }).into()
        } else {
            shape.into()
        };
        let steepness = decades(rng, terms::STEEPNESS);
        let has_x = rng.random_bool(terms::PENALTY_IN_X) || part == Part::Coupling;
        let u = vector(rng, dim_x, steepness / max_norm_x);
        let v = vector(rng, dim_y, steepness / max_norm_y);
        let w = self.curvature
            * (max_norm_x.min(max_norm_y) / steepness).powi(2)
            * decades(rng, terms::AMPLITUDE);
        let offset = |()| match rng.random_bool(terms::OFFSET) {
            true => normal(rng),
            false => 0.0,
        };
        let u = if has_x { u } else { dense::zeros(dim_x) };
        Term::new(w, shape, [&u, &v], [(); 2].map(offset))
    }
}

/// What a random matrix holds.
#[derive(Clone, Copy)]
enum Entries {
    Diagonal,
    /// Few distinct values give tied columns, and so tied maximisers and kinks.
    Signs,
    Normal,
}

const ENTRIES: [(u32, Entries); 3] = [
    (1, Entries::Diagonal),
    (1, Entries::Signs),
    (4, Entries::Normal),
];
