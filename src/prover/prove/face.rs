//! Facial reduction. Where a bound is sharp, the weights have no margin: some are 0, and the matrix has
//! a kernel, which is the worst case. No rounding would hit such weights. So the kernel is found as a
//! rational function of the parameters, and gives exact equations.

use super::interpolate::{Datum, interpolate};
use super::local::{Local, NOISE};
use super::system::System;
use super::task::{Rng, Task};
use crate::sdp::Iterate;
use minimax_check_proof::{Symbol, Vector};
use nalgebra::DMatrix;
use rand::RngExt;

/// A slack is 0 if its multiplier is this many times as large.
const COMPLEMENTARY: f64 = 1e2;
/// The error of a kernel, at best.
const ERROR: f64 = 2e-7;
const ROUGHEST: f64 = 2e-3;
const DOUBTS: [f64; 2] = [1.0, 200.0];
/// The points that are looked at first, and the most that turn out to have another face.
const PROBES: usize = 3;
const MISSES: usize = 60;

/// What has no margin at one point.
struct Face {
    point: Vec<f64>,
    /// Places among the system's signed weights.
    zeros: Vec<usize>,
    /// A block, and a symbol of it whose row is 0.
    bare: Vec<(usize, usize)>,
    /// For each block a basis of the kernel, as rows, and the scale of each symbol.
    kernels: Vec<(DMatrix<f64>, Vec<f64>)>,
    error: f64,
}

impl Face {
    fn new(point: &[f64], local: &Local, at: &Iterate) -> Self {
        let is_zero = |k: &usize| at.dual.numbers[*k] > COMPLEMENTARY * at.slack.numbers[*k];
        let mut face = Self {
            point: point.into(),
            zeros: (0..local.rows.len()).filter(is_zero).collect(),
            bare: Vec::new(),
            kernels: Vec::new(),
            error: ERROR,
        };
        for (block, (dual, slack)) in at.dual.matrices.iter().zip(&at.slack.matrices).enumerate() {
            let bare = (0..slack.nrows()).filter(|it| slack[(*it, *it)] < 1e-8);
            face.bare.extend(bare.map(|it| (block, it)));
            let eigen = dual.clone().symmetric_eigen();
            let mut kernel = Vec::new();
            for (k, vector) in eigen.eigenvectors.column_iter().enumerate() {
                match eigen.eigenvalues[k] {
                    it if it > COMPLEMENTARY * (slack * vector).dot(&vector) => kernel.push(k),
                    it => face.error = face.error.max(30.0 * it),
                }
            }
            let basis = eigen.eigenvectors.select_columns(&kernel).transpose();
            face.kernels
                .push((basis, local.scales[block].as_slice().into()));
        }
        face
    }

    fn ranks(&self) -> Vec<usize> {
        self.kernels.iter().map(|it| it.0.nrows()).collect()
    }

    fn depth(&self) -> usize {
        self.zeros.len() + self.ranks().iter().sum::<usize>()
    }

    /// For each vector of a block's kernel, a symbol that is to be its own.
    fn pivots(&self, block: usize) -> Vec<usize> {
        let mut rest = self.kernels[block].0.clone();
        let mut pivots = Vec::new();
        for _ in 0..rest.nrows() {
            let (r, c) = rest.iamax_full();
            rest -= rest.column(c) * rest.row(r) / rest[(r, c)];
            pivots.push(c);
        }
        pivots
    }

    /// One entry of the vector that has 1 at its own pivot, and 0 at the others.
    fn entry(
        &self,
        block: usize,
        pivots: &[usize],
        [row, column]: [usize; 2],
        doubt: f64,
    ) -> Option<Datum> {
        let (basis, scales) = &self.kernels[block];
        let inverse = basis.select_columns(pivots).try_inverse()?;
        let scale = scales[column] / scales[pivots[row]];
        let value = inverse.row(row).tr_dot(&basis.column(column));
        Some(Datum {
            point: self.point.clone(),
            value: scale * value,
            error: scale
                * (doubt * self.error).min(ROUGHEST)
                * inverse.amax()
                * value.abs().max(1.0),
        })
    }
}

/// The faces of one system, at as many points as are needed.
struct Faces<'a> {
    task: &'a Task<'a>,
    system: &'a System,
    /// A place among the signed weights, which is to be least.
    least: Option<usize>,
    parameters: Vec<usize>,
    /// All are like the first.
    found: Vec<Face>,
    misses: usize,
}

impl Faces<'_> {
    /// None if there is a margin. The error says that there are no weights here.
    fn at(&self, point: &[f64]) -> Result<Option<Face>, ()> {
        let local = Local::new(self.system, point).balanced();
        let (margin, at) = local.margin(1e-4);
        match self.least {
            _ if margin.is_nan() || margin < -NOISE || !self.task.goes_on() => Err(()),
            _ if margin < NOISE => Ok(Some(Face::new(point, &local, &at))),
            least => Ok(least.map(|row| Face::new(point, &local, &local.least(row, &at)))),
        }
    }

    fn alike(&self, point: &[f64]) -> Option<Face> {
        let face = self.at(point).ok()??;
        (face.ranks() == self.found[0].ranks()).then_some(face)
    }

    fn find(&mut self, count: usize, rng: &mut Rng) -> Option<()> {
        while self.found.len() < count {
            let point = self.task.point(&self.task.odds(&self.parameters, 2.0, rng));
            match self.alike(&point) {
                Some(face) => self.found.push(face),
                None if self.misses < MISSES => self.misses += 1,
                None => return None,
            }
        }
        Some(())
    }

    /// The errors are taken to be `doubt` times their estimates.
    fn kernel(&mut self, doubt: f64, rng: &mut Rng) -> Option<Vec<(Symbol, Vector)>> {
        // A small step in each variable shows which entries depend on it.
        let mut beside = Vec::new();
        for &parameter in &self.parameters {
            let mut point = self.found[0].point.clone();
            point[parameter] *= 1.0 + 0.01 * rng.random_range(1.0..2.0);
            beside.push((parameter, self.alike(&point)));
        }
        let roots = &self.task.roots;
        let mut kernel = Vec::new();
        for (block, symbols) in self.system.blocks().iter().enumerate() {
            let pivots = &self.found[0].pivots(block);
            for (row, pivot) in pivots.iter().enumerate() {
                let mut vector = Vector::of(symbols[*pivot]);
                for column in (0..symbols.len()).filter(|it| !pivots.contains(it)) {
                    let entry = |face: &Face| face.entry(block, pivots, [row, column], doubt);
                    let first = entry(&self.found[0])?;
                    if first.value.abs() <= first.error {
                        continue;
                    }
                    let is_same = |it: Datum| (it.value - first.value).abs() <= 0.1 * first.error;
                    let moves = beside
                        .iter()
                        .filter(|it| !it.1.as_ref().and_then(entry).is_some_and(is_same));
                    let variables = Vec::from_iter(moves.map(|it| it.0));
                    let value = interpolate(&variables, roots, |count| {
                        self.find(count, rng)?;
                        self.found.iter().map(entry).collect()
                    })?;
                    vector = vector + value * Vector::of(symbols[column]);
                }
                kernel.push((symbols[*pivot], vector));
            }
        }
        Some(kernel)
    }
}

/// Why a system has no weights.
pub(super) enum Setback {
    /// There are none at this point.
    At(Vec<f64>),
    /// None were found.
    Unknown,
}

impl Task<'_> {
    /// The same system with exact equations in place of all that has no margin. One weight may be asked
    /// to be least.
    pub fn reduce(
        &self,
        mut system: System,
        least: Option<usize>,
        rng: &mut Rng,
    ) -> Result<System, Setback> {
        while !system.freedom().is_empty() {
            let point = self.point(&self.odds(&self.parameters, 1.0, rng));
            let dependent = Local::new(&system, &point).balanced().dependent();
            for (symbols, dependent) in system.blocks().iter().zip(dependent) {
                for index in dependent {
                    system.leave_out(symbols[index]);
                }
            }
            let signed = system.signed();
            let is_open = |it: &usize| system.weights[*it].terms().any(|term| term.0.is_some());
            let least = least.filter(is_open);
            let mut faces = Faces {
                task: self,
                system: &system,
                least: signed.iter().position(|it| Some(*it) == least),
                parameters: self.parameters_of(system.coefficients()),
                found: Vec::new(),
                misses: 0,
            };
            for _ in 0..PROBES.min(1 + 2 * faces.parameters.len()) {
                let point = self.point(&self.odds(&faces.parameters, 1.2, rng));
                let face = faces.at(&point).map_err(|()| Setback::At(point))?;
                faces.found.extend(face);
            }
            faces.found.sort_by_key(|it| std::cmp::Reverse(it.depth()));
            faces.found.truncate(1);
            let Some(face) = faces.found.first() else {
                break;
            };
            let blocks = system.blocks();
            let bare = face.bare.iter().map(|&(block, it)| [blocks[block][it]; 2]);
            let mut zeros = Vec::from_iter(bare.map(|key| system.entries[&key].clone()));
            zeros.extend(
                face.zeros
                    .iter()
                    .map(|it| system.weights[signed[*it]].clone()),
            );
            let narrower = match zeros.is_empty() {
                false => system.with(zeros),
                true => {
                    let kernel = DOUBTS
                        .iter()
                        .find_map(|it| faces.kernel(*it, rng))
                        .filter(|it| !it.is_empty());
                    kernel.and_then(|it| system.with_kernel(&it))
                }
            };
            system = narrower.ok_or(Setback::Unknown)?;
        }
        Ok(system)
    }
}
