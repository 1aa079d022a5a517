//! The instances of the solver benchmarks. The comparison with other solvers includes this file
//! too.

use minimax_check::{Atom, Problem, Set, Shape};
use nalgebra::{DMatrix, DVector};
use rand::{RngExt, SeedableRng};
use rand_distr::StandardNormal;
use rand_pcg::Pcg64Mcg;

pub const SETS: [&str; 3] = ["ball", "box", "simplex"];

pub fn set(name: &str, dim: usize) -> Set {
    match name {
        "ball" => Set::ball(&vec![0.0; dim], 1.0),
        "box" => Set::between(&vec![-1.0; dim], &vec![1.0; dim]),
        _ => Set::simplex(dim),
    }
}

fn gaussian(rng: &mut Pcg64Mcg, rows: usize, columns: usize) -> DMatrix<f64> {
    DMatrix::from_fn(rows, columns, |_, _| rng.sample(StandardNormal))
}

fn rows(matrix: &DMatrix<f64>) -> Vec<Vec<f64>> {
    matrix
        .row_iter()
        .map(|row| row.iter().copied().collect())
        .collect()
}

fn points(rng: &mut Pcg64Mcg, dim: usize, count: usize) -> Vec<Vec<f64>> {
    (0..count)
        .map(|_| (0..dim).map(|_| rng.random_range(-1.0..1.0)).collect())
        .collect()
}

/// max over y of xᵀBy + ⟨b, y⟩ − ½yᵀHy − Σ softplus(⟨v, y⟩ + c), at several x.
#[allow(
    dead_code,
    reason = "other solvers read the matrices, and ours the problem"
)]
pub struct Maximization {
    pub problem: Problem,
    pub xs: Vec<Vec<f64>>,
    pub hessian: DMatrix<f64>,
    pub coupling: DMatrix<f64>,
    pub linear: DVector<f64>,
    pub softplus: Vec<(DVector<f64>, f64)>,
}

/// H is dense and rotated, with eigenvalues from 1/κ to 1 in geometric steps. Most solutions lie on
/// the boundary.
///
/// With an even seed the linear part is random, and pushes so hard that the constraints hide much
/// of κ. With an odd one it is H times a point not far outside the set, and all of κ is felt.
pub fn maximization(
    set_name: &str,
    dim: usize,
    kappa: f64,
    softplus: bool,
    seed: u64,
) -> Maximization {
    let rng = &mut Pcg64Mcg::seed_from_u64(seed);
    let basis = gaussian(rng, dim, dim).qr().q();
    let mu = 1.0 / kappa;
    let root = (dim as f64).sqrt();
    let size = match set_name {
        "ball" => 1.0 / root,
        "box" => 0.6,
        _ => 0.7 / dim as f64,
    };
    let mut coupling = gaussian(rng, 2, dim) * size;
    let mut linear = (gaussian(rng, dim, 1) * size).column(0).into_owned();
    let mut atom = Atom::new(1.0);
    let mut hessian = DMatrix::identity(dim, dim) * mu;
    for (k, direction) in basis.column_iter().enumerate().take(dim - 1) {
        let weight = mu.powf(k as f64 / (dim - 1) as f64) - mu;
        atom = atom.penalty(
            weight,
            Shape::HalfSquare,
            &[0.0; 2],
            direction.as_slice(),
            0.0,
        );
        hessian += weight * direction * direction.transpose();
    }
    if seed % 2 == 1 {
        let center = DVector::from_element(
            dim,
            if set_name == "simplex" {
                1.0 / dim as f64
            } else {
                0.0
            },
        );
        coupling = 2.0 * coupling * &hessian;
        linear = &hessian * (center + 2.0 * linear);
    }
    atom = atom.xy(rows(&coupling)).y(linear.as_slice());
    let mut term = |_| {
        (
            (gaussian(rng, dim, 1) / root).column(0).into_owned(),
            rng.random_range(-1.0..1.0),
        )
    };
    let softplus: Vec<_> = (0..if softplus { 3 } else { 0 }).map(&mut term).collect();
    for (direction, offset) in &softplus {
        atom = atom.penalty(
            1.0,
            Shape::Softplus,
            &[0.0; 2],
            direction.as_slice(),
            *offset,
        );
    }
    let problem =
        Problem::new(set("box", 2), set(set_name, dim), mu, [atom]).expect("the instance is valid");
    Maximization {
        problem,
        xs: points(rng, 2, 16),
        hessian,
        coupling,
        linear,
        softplus,
    }
}

/// A prox at unit scale: the problem, λ and x.
///
/// Both dimensions run from 1 to 8 over all nine pairs of sets, and λL up to 0.9, or 0.99 for every
/// tenth seed. Half are linear in y, and a third have entries from {−1, 0, 1} in the xy block,
/// which gives ties. Half have x so near 0 that the prox tends to lie at a kink of Φ.
#[allow(dead_code, reason = "no other solver computes a prox")]
pub fn prox(mu: f64, seed: u64) -> (Problem, f64, Vec<f64>) {
    let rng = &mut Pcg64Mcg::seed_from_u64(seed);
    let [dim_x, dim_y] = [(); 2].map(|()| rng.random_range(1..=8));
    let scale = 1.0 / (dim_x.max(dim_y) as f64).sqrt();
    let xx = gaussian(rng, dim_x, dim_x) * (scale / 2.0);
    let mut xy = gaussian(rng, dim_x, dim_y) * scale;
    if rng.random_bool(1.0 / 3.0) {
        xy.apply(|entry| *entry = scale * f64::from(rng.random_range(-1..=1)));
    }
    let mut atom = Atom::new(1.0)
        .xx(rows(&(&xx + xx.transpose())))
        .xy(rows(&xy));
    let mut vector = |dim| (gaussian(rng, dim, 1) * scale).as_slice().to_vec();
    let [u, v, u2, v2] = [dim_x, dim_y, dim_x, dim_y].map(&mut vector);
    if rng.random() {
        atom = atom.coupling(0.5, Shape::Sin, &u, 0.3, &v, 0.0);
    }
    if rng.random() {
        atom = atom.penalty(1.0, Shape::Softplus, &u2, &v2, 0.0);
    }
    let [x_set, y_set] = [dim_x, dim_y].map(|dim| set(SETS[rng.random_range(0..3)], dim));
    let problem = Problem::new(x_set, y_set, mu, [atom]).expect("the instance is valid");
    let lambda = if seed % 10 == 9 {
        0.99
    } else {
        rng.random_range(0.05..=0.9)
    } / problem.constants().L.hi();
    let mut x = points(rng, dim_x, 1).remove(0);
    if rng.random() {
        x.iter_mut()
            .for_each(|entry| *entry *= lambda * scale / 2.0);
    }
    (problem, lambda, x)
}
