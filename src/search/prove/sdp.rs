//! A small semidefinite program, by a primal-dual method with the HKM direction and Mehrotra's
//! corrector.

use nalgebra::{DMatrix, DVector};

const ITERATIONS: usize = 70;
const GAP: f64 = 1e-11;
/// The share of the way to the boundary that a step takes.
const STEP: f64 = 0.95;

/// The entries of a symmetric matrix, in both triangles.
pub(super) type Sparse = Vec<(usize, usize, f64)>;

/// constant − Σ zⱼ·Aⱼ ⪰ 0
pub(super) struct Block {
    pub constant: DMatrix<f64>,
    /// Each j with its Aⱼ, by rising j.
    pub terms: Vec<(usize, Sparse)>,
}

/// constant − Σ zⱼ·aⱼ ≥ 0
#[derive(Clone, Default)]
pub(super) struct Row {
    pub constant: f64,
    pub terms: Vec<(usize, f64)>,
}

/// Minimise cost·z subject to the rows and the blocks.
pub(super) struct Program {
    pub cost: DVector<f64>,
    pub rows: Vec<Row>,
    pub blocks: Vec<Block>,
}

/// A number for each row, and a matrix for each block.
#[derive(Clone)]
struct Point {
    numbers: DVector<f64>,
    matrices: Vec<DMatrix<f64>>,
}

impl Point {
    fn dot(&self, other: &Self) -> f64 {
        let matrices = self.matrices.iter().zip(&other.matrices);
        self.numbers.dot(&other.numbers) + matrices.map(|(a, b)| a.dot(b)).sum::<f64>()
    }

    fn moved(&self, length: f64, direction: &Self) -> Self {
        let matrices = self.matrices.iter().zip(&direction.matrices);
        Self {
            numbers: &self.numbers + &direction.numbers * length,
            matrices: matrices.map(|(a, b)| a + b * length).collect(),
        }
    }

    /// The inverse of each matrix's Cholesky factor.
    fn inverse_factors(&self) -> Option<Vec<DMatrix<f64>>> {
        let inverse = |matrix: &DMatrix<f64>| {
            let identity = DMatrix::identity(matrix.nrows(), matrix.nrows());
            matrix
                .clone()
                .cholesky()?
                .unpack()
                .solve_lower_triangular(&identity)
        };
        self.matrices.iter().map(inverse).collect()
    }

    /// How far, up to 1, to go in a direction and stay in the cone.
    fn step(&self, inverse_factors: &[DMatrix<f64>], direction: &Self) -> f64 {
        let numbers = self
            .numbers
            .iter()
            .zip(&direction.numbers)
            .map(|(at, by)| -by / at);
        let matrices = inverse_factors
            .iter()
            .zip(&direction.matrices)
            .map(|(factor, by)| {
                let relative = factor * by * factor.transpose();
                // The eigenvalues of a matrix with a NaN are never found.
                if relative.sum().is_finite() {
                    -relative.symmetric_eigenvalues().min()
                } else {
                    f64::INFINITY
                }
            });
        STEP / numbers.chain(matrices).fold(STEP, f64::max)
    }
}

/// The linear system of one iteration.
struct Newton<'a> {
    program: &'a Program,
    dual: &'a Point,
    slack: &'a Point,
    inverses: Vec<DMatrix<f64>>,
    schur: nalgebra::Cholesky<f64, nalgebra::Dyn>,
}

impl Program {
    /// −Σ zⱼ·Aⱼ
    fn apply(&self, z: &DVector<f64>) -> Point {
        let number = |row: &Row| -row.terms.iter().map(|&(j, a)| a * z[j]).sum::<f64>();
        let matrix = |block: &Block| {
            let mut sum = DMatrix::zeros(block.constant.nrows(), block.constant.nrows());
            for (j, entries) in &block.terms {
                entries
                    .iter()
                    .for_each(|&(r, c, a)| sum[(r, c)] -= a * z[*j]);
            }
            sum
        };
        Point {
            numbers: DVector::from_iterator(self.rows.len(), self.rows.iter().map(number)),
            matrices: self.blocks.iter().map(matrix).collect(),
        }
    }

    /// ⟨Aⱼ, point⟩ for each j.
    fn adjoint(&self, point: &Point) -> DVector<f64> {
        let mut sums = DVector::zeros(self.cost.len());
        for (row, number) in self.rows.iter().zip(&point.numbers) {
            row.terms.iter().for_each(|&(j, a)| sums[j] += a * number);
        }
        for (block, matrix) in self.blocks.iter().zip(&point.matrices) {
            for (j, entries) in &block.terms {
                sums[*j] += entries
                    .iter()
                    .map(|&(r, c, a)| a * matrix[(r, c)])
                    .sum::<f64>();
            }
        }
        sums
    }

    /// The lower triangle of trace(Aᵢ·X·Aⱼ·S⁻¹).
    fn schur(&self, dual: &Point, slack: &Point, inverses: &[DMatrix<f64>]) -> DMatrix<f64> {
        let mut schur = DMatrix::zeros(self.cost.len(), self.cost.len());
        for (k, row) in self.rows.iter().enumerate() {
            let ratio = dual.numbers[k] / slack.numbers[k];
            for (index, &(i, a)) in row.terms.iter().enumerate() {
                row.terms[index..]
                    .iter()
                    .for_each(|&(j, b)| schur[(j, i)] += ratio * a * b);
            }
        }
        for ((block, X), inverse) in self.blocks.iter().zip(&dual.matrices).zip(inverses) {
            let mut product = X.clone();
            for (index, (i, entries)) in block.terms.iter().enumerate() {
                product.fill(0.0);
                for &(r, c, a) in entries {
                    product.ger(a, &X.column(r), &inverse.column(c), 1.0);
                }
                for (j, others) in &block.terms[index..] {
                    schur[(*j, *i)] += others
                        .iter()
                        .map(|&(r, c, b)| b * product[(r, c)])
                        .sum::<f64>();
                }
            }
        }
        schur.set_diagonal(&(schur.diagonal() * (1.0 + 1e-14)));
        schur
    }

    /// About the operations of one iteration.
    pub fn work(&self) -> u64 {
        let count = self.cost.len();
        let of_block = |block: &Block| {
            let size = block.constant.nrows();
            let entries: usize = block.terms.iter().map(|it| it.1.len()).sum();
            3000 + 40 * size.pow(3) + entries * (size * size + block.terms.len())
        };
        (3000 + count.pow(3) / 6 + self.blocks.iter().map(of_block).sum::<usize>()) as u64
    }

    /// `z` is strictly feasible, and stays so. Gives the last iterate, and the number of
    /// iterations.
    pub fn solve(
        &self,
        mut z: DVector<f64>,
        is_enough: impl Fn(&DVector<f64>) -> bool,
    ) -> (DVector<f64>, u64) {
        let constant = Point {
            numbers: DVector::from_iterator(
                self.rows.len(),
                self.rows.iter().map(|row| row.constant),
            ),
            matrices: self
                .blocks
                .iter()
                .map(|block| block.constant.clone())
                .collect(),
        };
        let mut slack = constant.moved(1.0, &self.apply(&z));
        let centred = |S: &DMatrix<f64>| DMatrix::identity(S.nrows(), S.nrows()) / S[(0, 0)];
        let mut dual = Point {
            numbers: slack.numbers.map(f64::recip),
            matrices: slack.matrices.iter().map(centred).collect(),
        };
        let mut iterations = 1;
        while iterations < ITERATIONS
            && !is_enough(&z)
            && self.iterate(&mut z, &mut dual, &mut slack).is_some()
        {
            iterations += 1;
        }
        (z, iterations as u64)
    }

    /// None once no more is to be gained.
    fn iterate(&self, z: &mut DVector<f64>, dual: &mut Point, slack: &mut Point) -> Option<()> {
        let gap = Some(dual.dot(slack)).filter(|gap| *gap > GAP)?;
        let dual_factors = dual.inverse_factors()?;
        let slack_factors = slack.inverse_factors()?;
        let inverses: Vec<_> = slack_factors.iter().map(|it| it.tr_mul(it)).collect();
        let schur = self.schur(dual, slack, &inverses).cholesky()?;
        let newton = Newton {
            program: self,
            dual,
            slack,
            inverses,
            schur,
        };
        let steps = |by_dual: &Point, by_slack: &Point| {
            (
                dual.step(&dual_factors, by_dual),
                slack.step(&slack_factors, by_slack),
            )
        };

        let (_, by_dual, by_slack) = newton.direction(&dual.moved(-1.0, dual));
        let (dual_step, slack_step) = steps(&by_dual, &by_slack);
        let predicted = dual
            .moved(dual_step, &by_dual)
            .dot(&slack.moved(slack_step, &by_slack));
        let order = self.rows.len() + slack.matrices.iter().map(DMatrix::nrows).sum::<usize>();
        let target = (predicted / gap).powi(2).max(0.01) * gap / order as f64;

        let (by_z, by_dual, by_slack) =
            newton.direction(&newton.corrected(target, &by_dual, &by_slack));
        let (dual_step, slack_step) = steps(&by_dual, &by_slack);
        by_z.sum().is_finite().then_some(())?;
        *z += by_z * slack_step;
        *slack = slack.moved(slack_step, &by_slack);
        *dual = dual.moved(dual_step, &by_dual);
        Some(())
    }
}

impl Newton<'_> {
    /// (target − ΔX·ΔS)·S⁻¹
    fn corrected(&self, target: f64, by_dual: &Point, by_slack: &Point) -> Point {
        let second_order = by_dual.numbers.component_mul(&by_slack.numbers);
        let matrix = |(k, inverse): (usize, &DMatrix<f64>)| {
            inverse * target - &by_dual.matrices[k] * &by_slack.matrices[k] * inverse
        };
        Point {
            numbers: (-second_order)
                .add_scalar(target)
                .component_div(&self.slack.numbers),
            matrices: self.inverses.iter().enumerate().map(matrix).collect(),
        }
    }

    /// The changes of z, of the dual and of the slack that aim the dual at a point.
    fn direction(&self, aim: &Point) -> (DVector<f64>, Point, Point) {
        let Self {
            program,
            dual,
            slack,
            ..
        } = self;
        let by_z = self.schur.solve(&(-&program.cost - program.adjoint(aim)));
        let by_slack = program.apply(&by_z);
        let matrix = |(k, X): (usize, &DMatrix<f64>)| {
            (&aim.matrices[k] - X - X * &by_slack.matrices[k] * &self.inverses[k]).symmetric_part()
        };
        let follows = dual
            .numbers
            .component_mul(&by_slack.numbers)
            .component_div(&slack.numbers);
        let by_dual = Point {
            numbers: &aim.numbers - &dual.numbers - follows,
            matrices: dual.matrices.iter().enumerate().map(matrix).collect(),
        };
        (by_z, by_dual, by_slack)
    }
}
