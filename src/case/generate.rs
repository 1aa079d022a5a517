//! Random problems. Each is built valid, part by part: nothing is generated and then rejected.

use super::{Random, Source, Space};
use crate::dense::{self, Coords};
use crate::enclosure::Side;
use crate::objective::{Atom, Data, Matrix, Problem, Shape, Term};
use crate::set::Set;
use nalgebra::DMatrix;
use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_distr::StandardNormal;
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Style {
    /// The whole range of dimensions, terms and scales: the random cases of a run.
    Wide,
    /// Where a search starts: low dimensions at unit scale.
    Start {
        /// One dimension, with every quadratic term present: for when a few terms are not enough.
        full: bool,
        /// Large κ and n: for a bound that is wrong in how it grows.
        far: bool,
    },
}

impl Style {
    /// The starts of one round of a search. Each kind has rounds to itself, so that it is not outbid by a kind that
    /// scores well sooner.
    pub fn start(round: usize) -> Self {
        Self::Start { full: round % 2 == 1, far: round % 4 >= 2 }
    }

    fn is_full(self) -> bool {
        matches!(self, Self::Start { full: true, .. })
    }

    pub(super) fn is_far(self) -> bool {
        matches!(self, Self::Start { far: true, .. })
    }
}

pub(super) fn normal(rng: &mut Random) -> f64 {
    rng.sample(StandardNormal)
}

/// 10^u for a uniform u.
pub(super) fn decades(rng: &mut Random, from: f64, to: f64) -> f64 {
    libm::exp10(rng.random_range(from..=to))
}

pub(super) fn sign(rng: &mut Random) -> f64 {
    if rng.random() { 1.0 } else { -1.0 }
}

/// A vector of about this length.
pub(super) fn vector(rng: &mut Random, dim: usize, length: f64) -> Coords {
    let size = length / (dim as f64).sqrt();
    (0..dim).map(|_| size * normal(rng)).collect()
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Part {
    Xx,
    Xy,
    X,
    Y,
    Coupling,
    Penalty,
}

pub(super) const PARTS: [Part; 6] = [Part::Xx, Part::Xy, Part::X, Part::Y, Part::Coupling, Part::Penalty];

/// The sizes at which a new part matters to a problem.
#[derive(Clone, Copy)]
pub(super) struct Units {
    pub dims: [usize; 2],
    pub reaches: [f64; 2],
    pub curvature: f64,
    pub gradient: f64,
}

impl Units {
    /// Draws one part of an atom. A matrix replaces the one before, and a term joins the others.
    pub fn draw(self, part: Part, atom: &mut Atom, rng: &mut Random) {
        let ([dim_x, dim_y], [reach_x, reach_y]) = (self.dims, self.reaches);
        let matrix = |rng: &mut Random, width: usize| {
            let size = self.curvature / (dim_x.max(width) as f64).sqrt();
            match rng.random_range(0..6) {
                0 => Matrix::from_fn(dim_x, width, |i, j| if i == j { self.curvature * sign(rng) } else { 0.0 }),
                // Few distinct values give tied columns, and so tied maximisers and kinks.
                1 => Matrix::from_fn(dim_x, width, |_, _| size * f64::from(rng.random_range(-1..=1))),
                _ => Matrix::from_fn(dim_x, width, |_, _| size * normal(rng)),
            }
        };
        let term = |rng: &mut Random, shape| {
            let (steepness, both) = (decades(rng, -0.3, 0.7), rng.random_bool(0.8));
            let offset = |rng: &mut Random| if rng.random_bool(0.6) { normal(rng) } else { 0.0 };
            let (u, v) = (vector(rng, dim_x, steepness / reach_x), vector(rng, dim_y, steepness / reach_y));
            let w = self.curvature * (reach_x.min(reach_y) / steepness).powi(2) * decades(rng, -0.7, 0.0);
            let u = if both || part == Part::Coupling { u } else { dense::zeros(dim_x) };
            Term { w, shape, u, v, c: offset(rng), e: offset(rng) }
        };
        match part {
            Part::Xx => atom.xx = matrix(rng, dim_x),
            Part::Xy => atom.xy = matrix(rng, dim_y),
            Part::X => atom.x = vector(rng, dim_x, self.gradient),
            Part::Y => atom.y = vector(rng, dim_y, self.gradient),
            Part::Coupling => {
                let shape = Shape::ALL[rng.random_range(0..Shape::ALL.len())];
                let coupling = term(rng, shape);
                atom.couplings.push(Term { w: coupling.w * sign(rng), ..coupling });
            }
            Part::Penalty => {
                let shape = if rng.random_bool(0.7) { Shape::Softplus } else { Shape::HalfSquare };
                atom.penalties.push(Term { e: 0.0, ..term(rng, shape) });
            }
        }
    }
}

fn set(rng: &mut Random, dim: usize, reach: f64, plain: bool) -> Set {
    let off_center = rng.random_bool(if plain { 0.15 } else { 0.5 });
    let center = if off_center { vector(rng, dim, reach / 2.0) } else { dense::zeros(dim) };
    match rng.random_range(0..if dim > 1 { 3 } else { 2 }) {
        0 => Set::ball(&center, reach),
        1 if dim == 1 && !off_center => Set::ball(&center, reach),
        1 => {
            let half = |rng: &mut Random| {
                reach / (dim as f64).sqrt() * if off_center { rng.random_range(0.2..1.5) } else { 1.0 }
            };
            let lower: Coords = center.iter().map(|center| center - half(rng)).collect();
            Set::between(&lower, &center.iter().map(|center| center + half(rng)).collect::<Coords>())
        }
        _ => Set::simplex(dim),
    }
}

/// Half-square penalties along a random orthonormal basis, which make the yy block dense with eigenvalues from μ to 1.
fn rotated_block(rng: &mut Random, dim_x: usize, dim_y: usize, mu: f64) -> Vec<Term> {
    let basis = DMatrix::from_fn(dim_y, dim_y - 1, |_, _| normal(rng)).qr().q();
    let least = if mu > 0.0 { mu } else { decades(rng, -6.0, -1.0) };
    let term = |(k, v): (usize, &[f64])| {
        let w = libm::pow(least, k as f64 / (dim_y - 1) as f64);
        Term { w, shape: Shape::HalfSquare, u: dense::zeros(dim_x), v: v.into(), c: 0.0, e: 0.0 }
    };
    basis.as_slice().chunks(dim_y).enumerate().map(term).collect()
}

impl Space {
    fn atom_count(&self, rng: &mut Random, style: Style) -> usize {
        match (self.signature.marks.atoms, style) {
            (true, Style::Wide) => *[1, 2, 2, 2, 2, 2, 3, 3, 3, 4].choose(rng).unwrap_or(&2).min(&self.max_atoms()),
            (true, _) => 2 + usize::from(rng.random_bool(0.15)),
            (false, Style::Wide) => rng.random_range(1..=3),
            (false, _) => 1,
        }
    }

    pub(super) fn problem(&self, rng: &mut Random, style: Style) -> Arc<Problem> {
        let (count, even) = (self.atom_count(rng, style), rng.random_bool(0.6));
        let weight = |rng: &mut Random| if even { 1.0 } else { f64::from(rng.random_range(1..=7)) };
        let mut data = match &self.source {
            Source::Fixed(problem) => return problem.clone(),
            Source::Own(own) => {
                let atoms = (0..count).map(|_| Atom::new(1.0).xi(&super::inputs::point(rng, &own.xi_set)));
                own.data(atoms.collect())
            }
            Source::Family => self.family(rng, style, count),
        };
        data.atoms.iter_mut().for_each(|atom| atom.weight = weight(rng));
        Arc::new(self.finish(data).expect("generated numbers are moderate, and every part has the size of its set"))
    }

    fn family(&self, rng: &mut Random, style: Style, count: usize) -> Data {
        let (marks, wide) = (self.signature.marks, style == Style::Wide);
        let rich = wide && rng.random_bool(0.62);
        let range = match (wide, rich) {
            (true, true) if rng.random_bool(0.5) => 4..=8,
            (true, true) => 1..=8,
            (true, false) => 1..=*[1, 1, 2, 3].choose(rng).unwrap_or(&1),
            (false, _) => 1..=1 + usize::from(!style.is_full() && rng.random_bool(0.2)),
        };
        let dims = [Side::X, Side::Y].map(|side| 1 + (rng.random_range(range.clone()) - 1) % self.max_dim(side));
        let rotated = rich && dims[1] > 1 && rng.random_bool(0.58);
        let mu = match (marks.strongly_concave, marks.merely_concave) {
            (false, true) => 0.0,
            (false, false) if rng.random_bool(0.42) => 0.0,
            _ if rotated => decades(rng, -6.0, -2.2),
            _ if style.is_far() => decades(rng, -3.0, -0.5),
            _ if !wide => decades(rng, -1.0, 0.3),
            _ if rng.random_bool(0.4) => [1.0, 2.0, 0.5, 0.25][rng.random_range(0..4)],
            _ => decades(rng, -6.0, 0.0),
        };

        // A wide Y keeps the maximiser inside it even when μ is small.
        let roomy = !rich && mu > 0.0 && rng.random_bool(0.3);
        let spread = if rng.random_bool(0.3) { 2.0 } else { 0.5 };
        let reaches = [decades(rng, -spread, spread), decades(rng, -spread, spread) / if roomy { mu } else { 1.0 }];
        let [x_set, y_set] = [0, 1].map(|side| set(rng, dims[side], reaches[side], !rich));
        let reaches = [x_set.reach().0, y_set.reach().0];

        let mut parts = PARTS.to_vec();
        if rich {
            parts.extend([Part::Coupling, Part::Penalty]);
            parts.retain(|part| {
                rng.random_bool(if matches!(part, Part::Coupling | Part::Penalty) { 0.35 } else { 0.85 })
            });
        } else if wide {
            parts.extend([Part::Xx, Part::Xy, Part::Y]);
            parts.shuffle(rng);
            parts.truncate(rng.random_range(1..=2));
        } else if style.is_full() {
            parts.truncate(4);
        } else {
            parts.retain(|part| {
                rng.random_bool(if matches!(part, Part::Coupling | Part::Penalty) { 0.06 } else { 0.55 })
            });
        }

        let steepness = if style.is_full() { decades(rng, 0.0, 2.0) } else { 1.0 };
        let mut atoms = vec![Atom::new(1.0); count];
        let varied = rng.random_range(0..parts.len().max(1));
        for (index, &part) in parts.iter().enumerate() {
            let size = if rng.random_bool(0.5) { 1.0 } else { decades(rng, -1.0, 0.3) };
            let gradient = size * if rng.random() { reaches[0] } else { reaches[1] };
            // Steep linear terms leave G to themselves, and the curvature is then free.
            let gradient = if style.is_full() { steepness * gradient } else { gradient };
            let units = Units { dims, reaches, curvature: size, gradient };
            // Atoms that share a part draw it from the same stream.
            let (shared, stream) = (index != varied && rng.random_bool(0.5), rng.clone());
            for atom in &mut atoms {
                if shared {
                    *rng = stream.clone();
                }
                units.draw(part, atom, rng);
            }
            // The plainest noise is a sign.
            if let ([first, second, ..], true) = (&mut atoms[..], !wide && !shared && rng.random_bool(0.4)) {
                match part {
                    Part::X => second.x = first.x.iter().map(|entry| -entry).collect(),
                    Part::Y => second.y = first.y.iter().map(|entry| -entry).collect(),
                    _ => {}
                }
            }
        }
        if style.is_full() && rng.random_bool(0.5) {
            // As nonconvex as L allows, which is the worst case of a prox.
            let L = atoms.iter().map(|atom| atom.xy.entries[0].abs()).fold(mu, f64::max) * decades(rng, 0.0, 0.5);
            atoms.iter_mut().for_each(|atom| atom.xx.entries[0] = -L);
        }
        if rotated {
            let block = rotated_block(rng, dims[0], dims[1], mu);
            for atom in &mut atoms {
                let factor = rng.random_range(0.8..1.0);
                atom.penalties.extend(block.iter().map(|term| Term { w: factor * term.w, ..term.clone() }));
            }
        }
        let mut data = Data { x_set, y_set, mu, min_L: None, atoms, own: None };
        if wide {
            let scale = |rng: &mut Random, chance| if rng.random_bool(chance) { decades(rng, -6.0, 6.0) } else { 1.0 };
            let (height, length) = (scale(rng, 0.5), scale(rng, 0.25));
            data.rescale([height, length, length]);
        }
        data
    }
}
