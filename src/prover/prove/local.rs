//! A system at one value of the parameters, in floats.

use super::barrier::Barrier;
use super::floats::approximate;
use super::system::{Affine, System};
use crate::sdp::{
    Block, Combination, Iterate, Program, Row, Sparse, inverse_factor, least_eigenvalue,
};
use nalgebra::{DMatrix, DVector};

/// How large a free weight may be, once all is scaled to about 1.
const LARGEST: f64 = 1e3;
const BALANCINGS: usize = 4;
/// A margin or a shortfall below this is taken to be 0.
pub(super) const NOISE: f64 = 1e-7;

/// The rows and the blocks are linear in a vector that starts with 1, and goes on with the free
/// weights, each in its unit.
#[derive(Clone)]
pub(super) struct Local {
    /// One for each of the system's signed weights.
    pub rows: Vec<DVector<f64>>,
    pub blocks: Vec<Vec<DMatrix<f64>>>,
    pub units: DVector<f64>,
    /// What each symbol of each block was multiplied by.
    pub scales: Vec<DVector<f64>>,
}

fn sparse(matrix: &DMatrix<f64>) -> Sparse {
    let size = matrix.nrows();
    let entries = matrix.iter().enumerate().filter(|it| *it.1 != 0.0);
    entries.map(|(k, it)| (k % size, k / size, *it)).collect()
}

fn combined(matrices: &[DMatrix<f64>], values: &DVector<f64>) -> DMatrix<f64> {
    matrices
        .iter()
        .zip(values)
        .map(|(it, value)| it * *value)
        .sum()
}

impl Local {
    pub fn new(system: &System, point: &[f64]) -> Self {
        let keys = Vec::from_iter(
            [None]
                .into_iter()
                .chain(system.freedom().into_iter().map(Some)),
        );
        let entry = |affine: Option<&Affine>, key| {
            affine
                .and_then(|it| it.get(key))
                .map_or(0.0, |it| approximate(it, point))
        };
        let row = |index: usize| {
            DVector::from_fn(keys.len(), |k, _| entry(system.weights.get(index), keys[k]))
        };
        let mut local = Self {
            rows: system.signed().into_iter().map(row).collect(),
            blocks: Vec::new(),
            units: DVector::from_element(keys.len(), 1.0),
            scales: Vec::new(),
        };
        for symbols in system.blocks() {
            let size = symbols.len();
            let mut matrices = vec![DMatrix::zeros(size, size); keys.len()];
            for (r, c) in (0..size).flat_map(|r| (r..size).map(move |c| (r, c))) {
                let affine = system.entries.get(&[symbols[r], symbols[c]]);
                for (matrix, key) in matrices.iter_mut().zip(&keys) {
                    matrix[(r, c)] = entry(affine, *key);
                    matrix[(c, r)] = matrix[(r, c)];
                }
            }
            local.blocks.push(matrices);
            local.scales.push(DVector::from_element(size, 1.0));
        }
        local
    }

    /// With the largest entry of each weight, each symbol and each row near 1.
    pub fn balanced(mut self) -> Self {
        let or_one = |it: f64| if it > 0.0 { it } else { 1.0 };
        for _ in 0..BALANCINGS {
            let largest = |k: usize| self.blocks.iter().map(move |it| it[k].amax());
            let sizes = DVector::from_fn(self.units.len(), |k, _| {
                or_one(largest(k).fold(0.0, f64::max))
            });
            self.rescale(&sizes.map(f64::recip));
            for (matrices, scales) in self.blocks.iter_mut().zip(&mut self.scales) {
                let largest = |r| {
                    matrices
                        .iter()
                        .map(|it| it.row(r).amax())
                        .fold(0.0, f64::max)
                };
                let factors =
                    DVector::from_fn(scales.len(), |r, _| or_one(largest(r)).sqrt().recip());
                for matrix in matrices {
                    matrix.component_mul_assign(&(&factors * factors.transpose()));
                }
                scales.component_mul_assign(&factors);
            }
        }
        for row in &mut self.rows {
            *row /= or_one(row.amax());
        }
        self
    }

    /// For each block, the symbols whose rows are the same combination of others whatever the weights,
    /// as where only differences of points matter.
    pub fn dependent(&self) -> Vec<Vec<usize>> {
        let of_block = |matrices: &Vec<DMatrix<f64>>| {
            let size = matrices[0].nrows();
            let mut rest = DMatrix::from_fn(size * matrices.len(), size, |r, c| {
                matrices[r / size][(r % size, c)]
            });
            let mut left = Vec::from_iter(0..size);
            while rest.amax() > 1e-10 {
                let (r, c) = rest.iamax_full();
                rest -= rest.column(c) * rest.row(r) / rest[(r, c)];
                left.retain(|it| *it != c);
            }
            left
        };
        self.blocks.iter().map(of_block).collect()
    }

    fn rescale(&mut self, factors: &DVector<f64>) {
        for (matrix, factor) in self
            .blocks
            .iter_mut()
            .flat_map(|it| it.iter_mut().zip(factors))
        {
            *matrix *= *factor;
        }
        for row in &mut self.rows {
            row.component_mul_assign(factors);
        }
        self.units.component_mul_assign(&(factors / factors[0]));
    }

    /// Adds its conditions to a program, with a combination of that program's variables for each
    /// entry of its vector. Those are in order, and the last is a margin by which each is to be met.
    pub fn add_to(
        &self,
        program: &mut Program,
        first: f64,
        entries: &[Combination],
        margin: &Combination,
    ) {
        for row in &self.rows {
            let terms = entries.iter().zip(row).filter(|it| *it.1 != 0.0);
            let terms = terms.flat_map(|(entry, a)| entry.iter().map(move |it| (it.0, a * it.1)));
            program.rows.push(Row {
                constant: first * row[0],
                terms: terms.chain(margin.iter().map(|it| (it.0, -it.1))).collect(),
            });
        }
        for matrices in &self.blocks {
            let size = matrices[0].nrows();
            let mut terms =
                Vec::from_iter(entries.iter().cloned().zip(matrices.iter().map(sparse)));
            terms.push((margin.clone(), sparse(&-DMatrix::identity(size, size))));
            terms.retain(|it| !it.0.is_empty() && !it.1.is_empty());
            let constant = first * &matrices[0];
            program.blocks.push(Block { constant, terms });
        }
    }

    /// In the free weights, and then the margin if it is to have one. Its own rows come first.
    fn program(&self, cost: DVector<f64>) -> Program {
        let count = self.units.len() - 1;
        let margin = Vec::from_iter((count..cost.len()).map(|it| (it, 1.0)));
        let entries = [Vec::new()]
            .into_iter()
            .chain((0..count).map(|it| vec![(it, 1.0)]));
        let mut program = Program::new(cost);
        self.add_to(&mut program, 1.0, &Vec::from_iter(entries), &margin);
        for index in 0..count {
            program.bound(index, LARGEST);
        }
        program
            .rows
            .extend(margin.iter().map(|it| Row::at_most(it.0, 1.0)));
        program
    }

    /// The widest margin by which all conditions are met, and where. It stops at one that is enough.
    pub fn margin(&self, enough: f64) -> (f64, Iterate) {
        let count = self.units.len() - 1;
        let last = DVector::from_fn(count + 1, |j, _| f64::from(j == count));
        let program = self.program(-&last);
        let largest = self
            .blocks
            .iter()
            .map(|it| it[0].norm())
            .fold(1.0, f64::max);
        let at = program.solve_centrally(-2.0 * largest * last, |z| z[count] > enough);
        (at.z[count], at)
    }

    /// Where one of the rows is least, from a point at which all conditions have a margin.
    pub fn least(&self, row: usize, inside: &Iterate) -> Iterate {
        let count = self.units.len() - 1;
        let program = self.program(self.rows[row].rows(1, count).into());
        program.solve_centrally(inside.z.rows(0, count).into(), |_| false)
    }

    /// Scaled so that at its analytic centre each row is 1 and each block the identity, with the
    /// weights there. Else the margin.
    pub fn centred(self) -> Result<(Self, DVector<f64>), f64> {
        let mut local = self.balanced();
        let (margin, at) = local.margin(1e-3);
        let count = local.units.len() - 1;
        let program = local.program(DVector::zeros(count));
        let mut barrier = Barrier::new(program, at.z.rows(0, count).into());
        (margin > 1e-11)
            .then(|| barrier.centre())
            .flatten()
            .ok_or(margin)?;
        let centre = barrier.z.insert_row(0, 1.0);
        for row in &mut local.rows {
            *row /= row.dot(&centre);
        }
        for matrices in &mut local.blocks {
            let factor = inverse_factor(&combined(matrices, &centre)).ok_or(margin)?;
            for matrix in matrices {
                *matrix = (&factor * &*matrix * factor.transpose()).symmetric_part();
            }
        }
        let weights = centre.component_mul(&local.units);
        local.rescale(&local.units.map(f64::recip));
        Ok((local, weights))
    }

    /// Whether a vector meets all conditions, as far as floats can tell.
    pub fn admits(&self, values: &DVector<f64>) -> bool {
        const ROUNDING: f64 = 1e-13;
        let sizes = values.abs();
        let is_nonnegative =
            |row: &DVector<f64>| row.dot(values) >= -ROUNDING * row.abs().dot(&sizes);
        let is_semidefinite = |matrices: &Vec<DMatrix<f64>>| {
            let diagonals = matrices
                .iter()
                .zip(&sizes)
                .map(|(it, size)| it.diagonal().abs() * *size);
            let scales = diagonals
                .sum::<DVector<f64>>()
                .map(|it| it.max(1e-300).sqrt().recip());
            let scaled = combined(matrices, values).component_mul(&(&scales * scales.transpose()));
            least_eigenvalue(&scaled) >= -ROUNDING
        };
        values[0] > 0.0
            && self.rows.iter().all(is_nonnegative)
            && self.blocks.iter().all(is_semidefinite)
    }
}
