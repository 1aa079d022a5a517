//! The semidefinite program over the Gram matrix of a scene's symbols, and its numbers.

use super::form::{Form, Solution, pairs};
use minimax_check_prover::sdp::{Block, Program, Row};
use nalgebra::{DMatrix, DVector};

/// What a unit of margin is worth against one of the goal, where the margin must be met.
const PRICE: f64 = 1e3;
/// No number is larger. The claim is presumed to be the same at all scales, so the trace lies between 1/2 and 1.
const LARGEST: f64 = 1e3;

/// Forms that are to be nonnegative. Their margin is the least of them, with each scaled to a largest coefficient of 1.
pub(super) struct Feasible {
    pub symbols: usize,
    pub numbers: usize,
    pub conditions: Vec<Form>,
}

impl Feasible {
    fn products(&self) -> usize {
        self.symbols * (self.symbols + 1) / 2
    }

    /// Over the products, the numbers, and last the shortfall of the margin.
    fn row(&self, form: &Form) -> Row {
        let size = form.size();
        let numbers = (self.products()..).zip(&form.numbers);
        let terms = form.products.iter().enumerate().chain(numbers);
        Row {
            constant: form.constant / size,
            terms: terms
                .filter(|it| *it.1 != 0.0)
                .map(|(j, it)| (j, it / size))
                .collect(),
        }
    }

    /// A solution that makes a goal large, with as much of a margin as is `enough` or can be had, and that margin.
    /// None unless it is positive. A goal that is not finite counts as none.
    pub fn maximize(&self, goal: &Form, enough: f64) -> Option<(Solution, f64)> {
        let (symbols, last) = (self.symbols, self.products() + self.numbers);
        let mut program = Program::new(DVector::zeros(last + 1));
        program.cost[last] = 1.0;
        for (index, coefficient) in self
            .row(goal)
            .terms
            .into_iter()
            .filter(|_| goal.size().is_finite())
        {
            program.cost[index] = -coefficient / PRICE;
        }
        let mut start = DVector::zeros(last + 1);
        let mut block = Block {
            constant: DMatrix::zeros(symbols, symbols),
            terms: Vec::new(),
        };
        for (index, (i, j)) in pairs(symbols).enumerate() {
            let mut entries = vec![(i, j, 1.0), (j, i, 1.0)];
            entries.dedup();
            block.terms.push((vec![(index, 1.0)], entries));
            start[index] = f64::from(i == j) * 0.75 / symbols as f64;
        }
        program.blocks.push(block);
        for condition in self.conditions.iter().filter(|it| it.size().is_normal()) {
            let mut row = self.row(condition);
            row.terms.push((last, 1.0));
            program.rows.push(row);
        }
        start[last] = 1.0
            + program
                .slack(&start)
                .numbers
                .iter()
                .fold(0.0, |most: f64, it| most.max(-it));
        let trace = Form::of_matrix(&DMatrix::identity(symbols, symbols));
        let bounds = [
            Form::from(1.0).plus(-1.0, &trace),
            trace.plus(-0.5, &1.0.into()),
        ];
        program.rows.extend(bounds.iter().map(|it| self.row(it)));
        program.rows.push(Row {
            constant: enough,
            terms: vec![(last, 1.0)],
        });
        for index in self.products()..last {
            program.bound(index, LARGEST);
        }

        let z = program.solve_finely(start);
        let mut gram = DMatrix::zeros(symbols, symbols);
        for ((i, j), entry) in pairs(symbols).zip(&z) {
            (gram[(i, j)], gram[(j, i)]) = (*entry, *entry);
        }
        let numbers = z.as_slice()[self.products()..last].into();
        (z[last] < 0.0).then_some((Solution { gram, numbers }, -z[last]))
    }
}
