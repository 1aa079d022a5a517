//! Fields that need be no gradient. The quadratic parts of an objective go into the matrix, and its terms become
//! those of the field. So every start and every move of the built-in family serves here too.

use crate::explore::random::{Random, decades, normal, vector};
use crate::explore::splines;
use crate::explore::tuning::classes::{BEND, CURVED, LEAST_DAMPING, OPERATOR_TERMS, STAYS};
use minimax_check_core::dense;
use minimax_check_core::enclosure::Side;
use minimax_check_core::minimax::{Class, Monotonicity};
use minimax_check_core::objective::{Atom, Data, Matrix, ObjectiveKind, Shape, Term};
use rand::RngExt;

/// A rotation, plus a symmetric part that is as large, small, or 0.
fn matrix(dim: usize, L: f64, class: Class, rng: &mut Random) -> Matrix {
    let is_damped = class.monotonicity() == Monotonicity::Cocoercive || !rng.random_bool(STAYS);
    let damping = f64::from(is_damped) * L * decades(rng, BEND);
    let turn = f64::from(!rng.random_bool(STAYS)) * L / (dim as f64 / 2.0).sqrt();
    let any = Matrix::from_fn(dim, dim, |_, _| normal(rng));
    let alike = rng.random::<bool>().then(|| normal(rng));
    Matrix::from_fn(dim, dim, |i, j| {
        let symmetric = alike.map_or(any.at(i.min(j), i.max(j)), |it| it * f64::from(i == j));
        let is_kept = i == j || class.monotonicity() == Monotonicity::Any;
        turn * (any.at(i, j) - any.at(j, i)) / 2.0 + f64::from(is_kept) * damping * symmetric
    })
}

/// Along a direction that has both players, as a rule.
fn term(data: &Data, class: Class, L: f64, length: f64, rng: &mut Random) -> Term {
    let [u, v] = [&data.x_set, &data.y_set].map(|set| vector(rng, set.dim(), 0.7 / length));
    let w = L * length * length;
    let shape = match rng.random_range(0..4) {
        0 => Shape::ALL[rng.random_range(0..Shape::ALL.len())].into(),
        _ if class.is_weak_minty() && rng.random() => splines::valley(rng, 0.5, 1.0).into(),
        _ if class.monotonicity() == Monotonicity::Any => splines::random(rng, 0.5, -1.0).into(),
        _ => splines::random(rng, 0.5, 0.0).into(),
    };
    Term {
        shape,
        ..Term::new(w, Shape::HalfSquare, [&u, &v], [0.0; 2])
    }
}

pub(super) fn draw(data: &mut Data, class: Class, L: f64, lengths: [f64; 2], rng: &mut Random) {
    if rng.random_bool(STAYS) {
        return;
    }
    let dim = data.x_set.dim() + data.y_set.dim();
    let (is_shared, kept) = (rng.random::<bool>(), f64::from(rng.random_bool(0.4)));
    let mut added = matrix(dim, L, class, rng);
    let length = lengths[0].min(lengths[1]);
    let term = rng
        .random_bool(CURVED)
        .then(|| term(data, class, L, length, rng));
    for atom in &mut data.atoms {
        let own = atom.matrix.iter_mut().flat_map(|it| &mut it.entries);
        own.zip(&added.entries)
            .for_each(|(own, added)| *own = kept * *own + added);
        atom.penalties.extend(term.clone());
        if !is_shared {
            added = matrix(dim, L, class, rng);
        }
    }
}

/// Moves all of an objective's atom into the parts that an operator has.
fn fold(atom: &mut Atom, [mu_x, mu]: [f64; 2]) {
    let (d, dim) = (atom.x.len(), atom.x.len() + atom.y.len());
    let own = atom.matrix.take();
    let matrix = Matrix::from_fn(dim, dim, |i, j| {
        let added = match (i < d, j < d) {
            (true, true) => atom.xx.at(i, j) + mu_x * f64::from(i == j),
            (true, false) => atom.xy.at(i, j - d),
            (false, true) => -atom.xy.at(j, i - d),
            (false, false) => mu * f64::from(i == j),
        };
        own.as_ref().map_or(0.0, |it| it.at(i, j)) + added + 0.0
    });
    atom.matrix = Some(matrix.into());
    atom.xx.entries.fill(0.0);
    atom.xy.entries.fill(0.0);
    for mut term in std::mem::take(&mut atom.couplings) {
        term.v.fill(0.0);
        term.e = 0.0;
        atom.penalties.push(term);
    }
    atom.penalties
        .retain(|it| it.moves(Side::X) || it.moves(Side::Y));
    atom.penalties
        .drain(..atom.penalties.len().saturating_sub(OPERATOR_TERMS));
}

/// The matrix is skew but for a diagonal that is at least 0. A cocoercive one is damped wherever it turns or bends.
fn make_monotone(atom: &mut Atom, is_cocoercive: bool) {
    atom.penalties.iter_mut().for_each(splines::make_convex);
    let Some(own) = &mut atom.matrix else { return };
    let directions = Vec::from_iter(atom.penalties.iter().map(|it| [&it.u[..], &it.v].concat()));
    let bends = atom.penalties.iter().zip(&directions).map(|(term, it)| {
        let curvature = term
            .shape
            .spline()
            .map_or(1.0, |it| dense::largest(&it.curvature));
        term.w * curvature * dense::dot(it, it)
    });
    let size = bends.fold(dense::largest(&own.entries), f64::max);
    let least = libm::scalbn(LEAST_DAMPING, libm::ilogb(size).max(-900));
    let is_oblique = |i: usize| {
        let bends = |it: &Vec<f64>| it[i] != 0.0 && it.iter().filter(|it| **it != 0.0).count() > 1;
        (0..own.width).any(|j| j != i && own.at(i.min(j), i.max(j)) != 0.0)
            || directions.iter().any(bends)
    };
    **own = Matrix::from_fn(own.width, own.width, |i, j| {
        match own.at(i.min(j), i.max(j)) {
            0.0 if i == j && is_cocoercive && is_oblique(i) => least,
            entry if i == j => entry.abs(),
            entry if i > j => 0.0 - entry,
            entry => entry,
        }
    });
}

/// On a whole space σ is finite only if the atoms differ in their constant parts alone.
pub(super) fn conform(data: &mut Data, monotonicity: Monotonicity, has_variance: bool) {
    let moduli = [std::mem::take(&mut data.mu_x), std::mem::take(&mut data.mu)];
    (data.objective, data.is_sharp) = (ObjectiveKind::Operator, false);
    for atom in &mut data.atoms {
        fold(atom, moduli);
        if monotonicity != Monotonicity::Any {
            make_monotone(atom, monotonicity == Monotonicity::Cocoercive);
        }
    }
    if has_variance && data.frame().is_unbounded() {
        let first = data.atoms[0].clone();
        for atom in &mut data.atoms {
            (atom.matrix, atom.penalties) = (first.matrix.clone(), first.penalties.clone());
        }
    }
}
