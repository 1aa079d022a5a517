//! From a solution of the program to a case: vectors with its inner products, in few dimensions and short numbers.

use super::form::{Form, Solution, Vector};
use super::parameters::Parameters;
use super::scene::Scene;
use super::task::{Task, Worst};
use minimax_check_core::dense::{self, Coords};
use minimax_check_core::enclosure::Side;
use minimax_check_core::objective::{Data, Problem, Row, Table, Tabulated};
use minimax_check_core::set::Set;
use minimax_check_eval::case::{Case, Entry, Input};
use minimax_check_eval::claim::Kind;
use minimax_check_lang::text::graph::Graph;
use nalgebra::{DMatrix, DVector};

/// A violation keeps half of its excess over a ratio of 1, or this much if that is less.
const PLAIN: f64 = 0.1;
/// The dimensions that are tried before the solution's own, and the programs for each.
const DIMENSIONS: usize = 3;
const FLATTENINGS: usize = 4;
/// The bits after the point to which the parameters are rounded, and the vectors.
const PARAMETER_BITS: [i32; 5] = [2, 4, 7, 12, 24];
const BITS: [i32; 16] = [2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 14, 16, 20, 24, 32, FINEST];
const FINEST: i32 = 52;
/// A set that must be bounded is this many times as large as the points of the rows.
const ROOM: f64 = 16.0;

/// The eigenvalues of a Gram matrix from the largest down, each with its vector.
fn spectrum(gram: &DMatrix<f64>) -> Vec<(f64, DVector<f64>)> {
    let eigen = gram.clone().symmetric_eigen();
    let vectors = eigen.eigenvectors.column_iter().map(|it| it.into_owned());
    let mut pairs = Vec::from_iter(eigen.eigenvalues.iter().map(|it| it.max(0.0)).zip(vectors));
    pairs.sort_by(|a, b| b.0.total_cmp(&a.0));
    pairs
}

/// The vectors and the numbers of a solution, in the units of a case.
struct Realized<'a> {
    parameters: &'a Parameters<'a>,
    scene: &'a Scene,
    /// With a whole κ it is that, so that μ = 1 is exact.
    L: f64,
    symbols: DMatrix<f64>,
    numbers: Vec<f64>,
}

impl<'a> Realized<'a> {
    /// In so many dimensions, and rounded to so many bits. The normal of a face, or else the first symbol, lies on the
    /// first axis. The first symbol has the length 1 unless it is short.
    fn new(
        parameters: &'a Parameters,
        scene: &'a Scene,
        solution: &Solution,
        dim: usize,
        bits: i32,
    ) -> Self {
        let L = parameters.whole_condition(1e-12).unwrap_or(1.0);
        let spectrum = spectrum(&solution.gram);
        let mut factor = DMatrix::from_fn(dim, spectrum.len(), |i, j| {
            spectrum[i].0.sqrt() * spectrum[i].1[j]
        });
        let on_axis = scene.face.as_ref().map_or(0, |it| it.normal);
        factor.swap_columns(0, on_axis);
        let mut symbols = factor.qr().r();
        let sign = symbols[(0, 0)].signum();
        symbols.swap_columns(0, on_axis);
        let length = symbols.column(0).norm().max(0.1 * symbols.amax());
        // Adding 0 turns −0 into 0.
        let round = |value: f64, unit: f64| {
            let bits = bits - libm::ilogb(unit);
            libm::scalbn(libm::scalbn(unit * value, bits).round(), -bits) + 0.0
        };
        for (mut symbol, is_gradient) in symbols.column_iter_mut().zip(&scene.symbols) {
            symbol.apply(|it| *it = round(*it * sign / length, if *is_gradient { L } else { 1.0 }));
        }
        let numbers = solution
            .numbers
            .iter()
            .map(|it| round(2.0 * it / (length * length), L) / 2.0);
        Self {
            parameters,
            scene,
            L,
            symbols,
            numbers: numbers.collect(),
        }
    }

    fn moves(&self, side: Side) -> bool {
        self.parameters.moves[side as usize]
    }

    /// `unit` is 1 for a point, and L for a gradient.
    fn vector(&self, side: Side, unit: f64, coefficients: &[f64]) -> Coords {
        let mut sum = dense::zeros(if self.moves(side) {
            self.symbols.nrows()
        } else {
            1
        });
        for (index, coefficient) in coefficients.iter().enumerate() {
            let own = if self.scene.symbols[index] {
                self.L
            } else {
                1.0
            };
            dense::axpy(
                &mut sum,
                coefficient * unit / own,
                self.symbols.column(index).as_slice(),
            );
        }
        sum
    }

    fn table(&self, side: Side) -> Table {
        let rows = self.scene.rows[side as usize]
            .iter()
            .filter(|_| self.moves(side));
        let rows = rows.map(|it| Row {
            point: self.vector(side, 1.0, &it.point),
            value: it
                .value
                .numbers
                .iter()
                .zip(&self.numbers)
                .fold(0.0, |sum, (a, b)| sum + a * b),
            gradient: self.vector(side, self.L, &it.gradient),
        });
        let mu = self.parameters.curvature(Side::Y)[0];
        let in_units = |it: f64| {
            if it == mu && self.L > 1.0 {
                1.0
            } else {
                self.L * it
            }
        };
        Table {
            curvature: self.parameters.curvature(side).map(in_units),
            rows: rows.collect(),
        }
    }

    fn set(&self, side: Side, table: &Table) -> Set {
        let origin = self.vector(side, 1.0, &[]);
        let points = table
            .rows
            .iter()
            .map(|it| (ROOM * dense::norm(&it.point)).ceil());
        let reach = points.fold(1.0, f64::max);
        match self.scene.face.as_ref().filter(|it| it.side == side) {
            _ if self.parameters.signature.class.is_whole(side) => Set::whole(origin.len()),
            None => Set::ball(&origin, reach),
            Some(face) => {
                let mut upper = vec![reach; origin.len()];
                upper[0] = self.vector(side, 1.0, &face.point)[0];
                Set::between(&vec![-reach; origin.len()], &upper)
            }
        }
    }

    /// None unless functions of the class pass through the tables.
    fn case(&self, graph: &Graph, points: &[(String, Vector)]) -> Option<Case> {
        let input = |(name, kind): &(String, Kind)| {
            let point = points
                .iter()
                .find(|it| it.0 == *name)
                .map_or(&[][..], |it| &it.1);
            let count = graph.counts.iter().find(|it| it.0 == *name);
            let entry = match (kind.side(), kind) {
                (Some(side), _) => Entry::List(self.vector(side, 1.0, point)),
                (_, Kind::Count(least, _)) => Entry::Place(count.map_or(*least, |it| it.1) as f64),
                _ => Entry::Place(self.parameters.share(name).map(|it| it / (1.0 - it))?),
            };
            Some(Input::new(name, entry))
        };
        let inputs = self
            .parameters
            .signature
            .inputs
            .iter()
            .map(input)
            .collect::<Option<_>>()?;
        let tables = Side::BOTH.map(|side| self.table(side));
        let sets = Side::BOTH.map(|side| self.set(side, &tables[side as usize]));
        let tables = Tabulated::new(sets, tables, self.L * self.parameters.coupling()).ok()?;
        Some(Case::of(
            Problem::from_data(Data::of_tables(tables)).ok()?.into(),
            inputs,
        ))
    }
}

impl Task {
    /// The parameters with so many bits, rounded in the first way that the hypotheses allow.
    fn rounded<'a>(&self, parameters: &Parameters<'a>, bits: i32) -> Option<Parameters<'a>> {
        let ways = [true, false].into_iter().flat_map(|is_kept| {
            [f64::round, f64::ceil, f64::floor]
                .map(|round| parameters.rounded(bits, round, is_kept))
        });
        ways.into_iter().find(|it| self.admits(it))
    }

    fn case(
        &self,
        parameters: &Parameters,
        solution: &Solution,
        dim: usize,
        bits: i32,
    ) -> Option<Case> {
        let lifted = self.lift(parameters, solution).ok()?;
        Realized::new(parameters, &lifted.scene, solution, dim, bits)
            .case(&self.graph, &lifted.points)
    }

    /// The case that is as bad as can be, with all its digits.
    pub fn worst_case(&self, worst: &Worst) -> Option<Case> {
        let parameters = self.rounded(&worst.parameters, PARAMETER_BITS[4])?;
        let solution = self
            .solve(&parameters, &worst.solution, f64::INFINITY)?
            .solution;
        self.case(&parameters, &solution, rank(&solution), FINEST)
    }

    /// A violation that a person can check: with short parameters, few dimensions, and room to round.
    pub fn plain_case(&self, worst: &Worst, is_violated: &dyn Fn(&Case) -> bool) -> Option<Case> {
        let enough = 1.0 + 2.0 * PLAIN;
        let keeps_most = |it: &Worst| it.score - 1.0 >= (worst.score.min(enough) - 1.0) / 2.0;
        let Worst {
            parameters,
            solution,
            score,
        } = PARAMETER_BITS.into_iter().find_map(|bits| {
            self.solve(
                &self.rounded(&worst.parameters, bits)?,
                &worst.solution,
                enough,
            )
            .filter(keeps_most)
        })?;
        let kept = ((score - 1.0) / 2.0).min(PLAIN);
        let maximize = |near: &Solution, goal: &Form, margin: f64| {
            let lifted = self.lift(&parameters, near).ok()?;
            let violation = match lifted.ratio() {
                Some(_) => lifted.excess(1.0 + kept),
                None => lifted.excess(1.0).plus(-kept, &1.0.into()),
            };
            self.feasible(&parameters, &lifted, Some(violation))
                .maximize(goal, margin)
        };
        let shortest = |solution: &Solution, dim: usize| {
            let mut cases = BITS
                .into_iter()
                .filter_map(|bits| self.case(&parameters, solution, dim, bits));
            cases.find(is_violated)
        };
        let Some((widest, margin)) = maximize(&solution, &Form::default(), 1.0) else {
            return shortest(&solution, rank(&solution));
        };
        let flattened = |dim: usize| {
            let mut flat = widest.clone();
            (0..FLATTENINGS).find_map(|_| {
                let across = spectrum(&flat.gram)
                    .into_iter()
                    .skip(dim)
                    .map(|it| &it.1 * it.1.transpose());
                let excess = Form::of_matrix(&across.reduce(|sum, it| sum + it)?);
                flat = maximize(&flat, &excess.times(-1.0), margin / 4.0)?.0;
                shortest(&flat, dim)
            })
        };
        (1..=DIMENSIONS.min(rank(&widest)))
            .find_map(flattened)
            .or_else(|| shortest(&widest, rank(&widest)))
            .or_else(|| shortest(&solution, rank(&solution)))
    }
}

/// The eigenvalues that are more than rounding errors.
fn rank(solution: &Solution) -> usize {
    spectrum(&solution.gram)
        .iter()
        .filter(|it| it.0 > 1e-13)
        .count()
}
