//! A small semidefinite program, by a primal-dual method with the HKM direction and Mehrotra's
//! corrector.

use minimax_check_core::dense;
use minimax_check_proof::algebra::work;
use nalgebra::{DMatrix, DVector};

const ITERATIONS: usize = 70;
const GAP: f64 = 1e-11;
const FINE_GAP: f64 = 1e-12;
/// Below this gap rounding errors keep an iterate from the central path.
const CENTRAL_GAP: f64 = 1e-9;
/// The share of the way to the boundary that a step takes.
const STEP: f64 = 0.95;
/// On the central path an iterate is within the gap of its limit, and beside it only within the root
/// of that.
const CENTRINGS: usize = 5;
/// The columns of a factor that are found together.
const PANEL: usize = 48;
/// The operations on floats that count as one on terms of polynomials.
pub(crate) const FLOPS: usize = 150;

/// The entries of a symmetric matrix, in both triangles.
pub type Sparse = Vec<(usize, usize, f64)>;
/// Σ coefficient·`z[index]`, by rising index.
pub type Combination = Vec<(usize, f64)>;

/// constant + Σ combination·matrix ⪰ 0
#[derive(Clone)]
pub struct Block {
    pub constant: DMatrix<f64>,
    pub terms: Vec<(Combination, Sparse)>,
}

/// constant + terms ≥ 0
#[derive(Clone, Default)]
pub struct Row {
    pub constant: f64,
    pub terms: Combination,
}

/// Minimise cost·z subject to the rows and the blocks.
#[derive(Clone)]
pub struct Program {
    pub cost: DVector<f64>,
    pub rows: Vec<Row>,
    pub blocks: Vec<Block>,
}

/// A number for each row, and a matrix for each block.
#[derive(Clone)]
pub struct Point {
    pub numbers: DVector<f64>,
    pub matrices: Vec<DMatrix<f64>>,
}

pub struct Iterate {
    pub z: DVector<f64>,
    pub dual: Point,
    pub slack: Point,
}

/// The Cholesky factor of a matrix.
pub struct Factor(DMatrix<f64>);

impl Factor {
    /// From the lower triangle. Most of the work is in products of panels, which are fast.
    fn new(mut matrix: DMatrix<f64>) -> Option<Self> {
        let size = matrix.nrows();
        for start in (0..size).step_by(PANEL) {
            let end = size.min(start + PANEL);
            let (done, mut panel) = matrix.columns_range_pair_mut(..start, start..end);
            let mut panel = panel.rows_range_mut(start..);
            let across = done.rows_range(start..end).transpose();
            panel.gemm(-1.0, &done.rows_range(start..), &across, 1.0);
            for j in 0..end - start {
                let (left, mut column) = panel.columns_range_pair_mut(..j, j);
                let mut column = column.rows_range_mut(j..);
                column.gemv(-1.0, &left.rows_range(j..), &left.row(j).transpose(), 1.0);
                column /= Some(column[0]).filter(|it| *it > 0.0)?.sqrt();
            }
        }
        Some(Self(matrix))
    }

    pub fn solve(&self, mut right: DVector<f64>) -> DVector<f64> {
        self.0.solve_lower_triangular_unchecked_mut(&mut right);
        self.0.tr_solve_lower_triangular_unchecked_mut(&mut right);
        right
    }
}

/// The inverse of a matrix's Cholesky factor.
pub(crate) fn inverse_factor(matrix: &DMatrix<f64>) -> Option<DMatrix<f64>> {
    let identity = DMatrix::identity(matrix.nrows(), matrix.nrows());
    let factor = matrix.clone().cholesky()?.unpack();
    factor.solve_lower_triangular(&identity)
}

/// The eigenvalues of a matrix with a NaN would never be found.
pub(crate) fn least_eigenvalue(matrix: &DMatrix<f64>) -> f64 {
    match matrix.sum().is_finite() {
        true => matrix.symmetric_eigenvalues().min(),
        false => f64::NEG_INFINITY,
    }
}

impl Point {
    fn dot(&self, other: &Self) -> f64 {
        let matrices = self.matrices.iter().zip(&other.matrices);
        self.numbers.dot(&other.numbers) + matrices.map(|(a, b)| a.dot(b)).sum::<f64>()
    }

    pub fn moved(&self, length: f64, direction: &Self) -> Self {
        let matrices = self.matrices.iter().zip(&direction.matrices);
        Self {
            numbers: &self.numbers + &direction.numbers * length,
            matrices: matrices.map(|(a, b)| a + b * length).collect(),
        }
    }

    pub fn inverse_factors(&self) -> Option<Vec<DMatrix<f64>>> {
        self.numbers.iter().all(|it| *it > 0.0).then_some(())?;
        self.matrices.iter().map(inverse_factor).collect()
    }

    pub fn inverse(&self, inverse_factors: &[DMatrix<f64>]) -> Self {
        Self {
            numbers: self.numbers.map(f64::recip),
            matrices: inverse_factors.iter().map(|it| it.tr_mul(it)).collect(),
        }
    }

    /// How far, up to a limit, to go in a direction and stay in the cone.
    pub fn room(&self, inverse_factors: &[DMatrix<f64>], direction: &Self, limit: f64) -> f64 {
        let numbers = self.numbers.iter().zip(&direction.numbers);
        let matrices = inverse_factors.iter().zip(&direction.matrices);
        let rates =
            matrices.map(|(factor, by)| -least_eigenvalue(&(factor * by * factor.transpose())));
        let rates = numbers.map(|(at, by)| -by / at).chain(rates);
        rates.fold(limit.recip(), f64::max).recip()
    }
}

fn combined(combination: &Combination, z: &DVector<f64>) -> f64 {
    combination.iter().map(|&(j, a)| a * z[j]).sum()
}

fn inner(entries: &Sparse, matrix: &DMatrix<f64>) -> f64 {
    entries.iter().map(|&(r, c, a)| a * matrix[(r, c)]).sum()
}

/// Adds factor·a·aᵀ to a lower triangle.
fn add_square(triangle: &mut DMatrix<f64>, factor: f64, a: &Combination) {
    for (index, &(i, one)) in a.iter().enumerate() {
        for &(j, other) in &a[index..] {
            triangle[(j, i)] += factor * one * other;
        }
    }
}

impl Row {
    pub fn at_most(index: usize, bound: f64) -> Self {
        Self {
            constant: 1.0,
            terms: vec![(index, -bound.recip())],
        }
    }
}

impl Program {
    pub fn new(cost: DVector<f64>) -> Self {
        Self {
            cost,
            rows: Vec::new(),
            blocks: Vec::new(),
        }
    }

    /// Asks that a variable be no larger than this in size.
    pub fn bound(&mut self, index: usize, size: f64) {
        self.rows
            .extend([size, -size].map(|it| Row::at_most(index, it)));
    }

    /// Σ zⱼ·Aⱼ
    pub fn apply(&self, z: &DVector<f64>) -> Point {
        let matrix = |block: &Block| {
            let mut sum = DMatrix::zeros(block.constant.nrows(), block.constant.nrows());
            for (combination, entries) in &block.terms {
                let factor = combined(combination, z);
                for &(r, c, a) in entries {
                    sum[(r, c)] += a * factor;
                }
            }
            sum
        };
        let numbers = self.rows.iter().map(|row| combined(&row.terms, z));
        Point {
            numbers: DVector::from_iterator(self.rows.len(), numbers),
            matrices: self.blocks.iter().map(matrix).collect(),
        }
    }

    pub fn slack(&self, z: &DVector<f64>) -> Point {
        let numbers = self.rows.iter().map(|row| row.constant);
        let constant = Point {
            numbers: DVector::from_iterator(self.rows.len(), numbers),
            matrices: self.blocks.iter().map(|it| it.constant.clone()).collect(),
        };
        constant.moved(1.0, &self.apply(z))
    }

    /// ⟨Aⱼ, point⟩ for each j.
    pub fn adjoint(&self, point: &Point) -> DVector<f64> {
        let mut sums = DVector::zeros(self.cost.len());
        let mut add = |combination: &Combination, factor: f64| {
            for &(j, a) in combination {
                sums[j] += a * factor;
            }
        };
        for (row, number) in self.rows.iter().zip(&point.numbers) {
            add(&row.terms, *number);
        }
        for (block, matrix) in self.blocks.iter().zip(&point.matrices) {
            for (combination, entries) in &block.terms {
                add(combination, inner(entries, matrix));
            }
        }
        sums
    }

    /// The factor of trace(Aᵢ·X·Aⱼ·S⁻¹). A variable that occurs nowhere has a 1.
    pub fn schur(&self, dual: &Point, inverse: &Point) -> Option<Factor> {
        work::spend((self.operations() / FLOPS) as u64).then_some(())?;
        let mut schur = DMatrix::zeros(self.cost.len(), self.cost.len());
        for (k, row) in self.rows.iter().enumerate() {
            add_square(&mut schur, dual.numbers[k] * inverse.numbers[k], &row.terms);
        }
        for (k, block) in self.blocks.iter().enumerate() {
            let [X, inverse] = [&dual.matrices[k], &inverse.matrices[k]];
            let size = X.nrows();
            let column = |index: usize| index * size..(index + 1) * size;
            let [mut half, mut product] = [X.clone(), X.clone()];
            for (index, (one, entries)) in block.terms.iter().enumerate() {
                let half = half.as_mut_slice();
                half.fill(0.0);
                for &(r, c, a) in entries {
                    dense::axpy(&mut half[column(c)], a, &X.as_slice()[column(r)]);
                }
                product.as_mut_slice().fill(0.0);
                for (left, right) in half.chunks(size).zip(inverse.as_slice().chunks(size)) {
                    if left.iter().any(|it| *it != 0.0) {
                        dense::add_outer(product.as_mut_slice(), 1.0, left, right);
                    }
                }
                add_square(&mut schur, inner(entries, &product), one);
                for (other, entries) in &block.terms[index + 1..] {
                    let entry = inner(entries, &product);
                    for &(i, a) in one {
                        for &(j, b) in other {
                            schur[(j, i)] += entry * a * b;
                        }
                    }
                }
            }
        }
        let diagonal = schur.diagonal();
        schur.set_diagonal(&diagonal.map(|it| if it == 0.0 { 1.0 } else { it * (1.0 + 1e-14) }));
        Factor::new(schur)
    }

    /// About those of one iteration, where one in a product of panels counts for less.
    fn operations(&self) -> usize {
        let count = self.cost.len();
        let of_block = |block: &Block| {
            let size = block.constant.nrows();
            let entries: usize = block.terms.iter().map(|it| it.1.len()).sum();
            let variables: usize = block.terms.iter().map(|it| it.0.len()).sum();
            let of_term = 200 + entries + 8 * size * size;
            6000 + 40 * size.pow(3) + block.terms.len() * of_term + variables * variables
        };
        let of_rows = self.rows.iter().map(|it| 100 + it.terms.len().pow(2));
        let of_blocks = self.blocks.iter().map(of_block);
        3000 + count.pow(3) / 30 + 10 * count * count + of_rows.chain(of_blocks).sum::<usize>()
    }

    /// `z` is strictly feasible, and stays so. The terms of each block are in the order of their
    /// variables, and share none.
    pub fn solve(&self, z: DVector<f64>, is_enough: impl Fn(&DVector<f64>) -> bool) -> Iterate {
        self.follow(z, GAP, is_enough)
    }

    /// The same where the optimum is wanted to all its digits.
    pub fn solve_finely(&self, z: DVector<f64>) -> DVector<f64> {
        self.follow(z, FINE_GAP, |_| false).z
    }

    fn follow(
        &self,
        z: DVector<f64>,
        gap: f64,
        is_enough: impl Fn(&DVector<f64>) -> bool,
    ) -> Iterate {
        let slack = self.slack(&z);
        let centred = |S: &DMatrix<f64>| DMatrix::identity(S.nrows(), S.nrows()) / S[(0, 0)];
        let dual = Point {
            numbers: slack.numbers.map(f64::recip),
            matrices: slack.matrices.iter().map(centred).collect(),
        };
        let mut at = Iterate { z, dual, slack };
        for _ in 0..ITERATIONS {
            if is_enough(&at.z)
                || at.dual.dot(&at.slack) <= gap
                || self.step(&mut at, true).is_none()
            {
                break;
            }
        }
        at
    }

    /// The same, where the dual is wanted too, and as accurate as it can be.
    pub fn solve_centrally(
        &self,
        z: DVector<f64>,
        is_enough: impl Fn(&DVector<f64>) -> bool,
    ) -> Iterate {
        let mut at = self.follow(z, CENTRAL_GAP, &is_enough);
        for _ in 0..CENTRINGS {
            if is_enough(&at.z) || self.step(&mut at, false).is_none() {
                break;
            }
        }
        at
    }

    /// Along the central path, or only towards it. None once no more is to be gained.
    fn step(&self, at: &mut Iterate, advances: bool) -> Option<()> {
        let Iterate { z, dual, slack } = at;
        let dual_factors = dual.inverse_factors()?;
        let slack_factors = slack.inverse_factors()?;
        let inverse = slack.inverse(&slack_factors);
        let schur = self.schur(dual, &inverse)?;
        // a·b·S⁻¹
        let product = |a: &Point, b: &Point| {
            let matrix = |k: usize| &a.matrices[k] * &b.matrices[k] * &inverse.matrices[k];
            Point {
                numbers: (a.numbers.component_mul(&b.numbers)).component_mul(&inverse.numbers),
                matrices: (0..a.matrices.len())
                    .map(|k| matrix(k).symmetric_part())
                    .collect(),
            }
        };
        // The changes that aim the dual at a point, and how far each can go.
        let direction = |aim: &Point| {
            let by_z = schur.solve(self.adjoint(aim) - &self.cost);
            let by_slack = self.apply(&by_z);
            let by_dual = aim.moved(-1.0, dual).moved(-1.0, &product(dual, &by_slack));
            let dual_step = STEP * dual.room(&dual_factors, &by_dual, STEP.recip());
            let slack_step = STEP * slack.room(&slack_factors, &by_slack, STEP.recip());
            (by_z, [by_dual, by_slack], [dual_step, slack_step])
        };

        let gap = dual.dot(slack);
        let order = self.rows.len() + slack.matrices.iter().map(DMatrix::nrows).sum::<usize>();
        let zero = dual.moved(-1.0, dual);
        let aim = if advances {
            let (_, [by_dual, by_slack], steps) = direction(&zero);
            let predicted = (dual.moved(steps[0], &by_dual)).dot(&slack.moved(steps[1], &by_slack));
            let target = (predicted / gap).powi(2).max(0.01) * gap / order as f64;
            (zero.moved(target, &inverse)).moved(-1.0, &product(&by_dual, &by_slack))
        } else {
            zero.moved(gap / order as f64, &inverse)
        };
        let (by_z, [by_dual, by_slack], steps) = direction(&aim);
        by_z.sum().is_finite().then_some(())?;
        *z += by_z * steps[1];
        *slack = slack.moved(steps[1], &by_slack);
        *dual = dual.moved(steps[0], &by_dual);
        Some(())
    }
}
