//! The question at one value of the parameters, in floats: are there weights w ≥ 0 for which
//! goal − Σ wⱼ·factⱼ is a sum of squares?

use super::floats::approximate;
use crate::sdp::{Block, Iterate, Program, Row};
use minimax_check_proof::{Form, Key, Space, Symbol};
use nalgebra::{DMatrix, DVector};
use std::collections::BTreeMap;

/// With the goal scaled to a largest entry of 1, a shortfall below this counts as none. A claim
/// that is false by less is left to the exact check.
const TOLERANCE: f64 = 3e-7;

/// A form in floats.
#[derive(Clone, Debug, Default)]
pub(super) struct Column {
    pub entries: Vec<(Key, f64)>,
    /// Whether its weight may have either sign.
    pub is_equation: bool,
}

impl Column {
    pub fn of(form: &Form, point: &[f64]) -> Self {
        let entries = form.terms().map(|(key, it)| (key, approximate(it, point)));
        Self {
            entries: entries.collect(),
            is_equation: false,
        }
    }

    pub fn largest(&self) -> f64 {
        let sizes = self.entries.iter().map(|it| it.1.abs());
        sizes.fold(1e-12, f64::max)
    }
}

/// goal − Σ wⱼ·columnⱼ + ε·I is to be a sum of squares, and its values within ε of 0.
pub(super) struct Question<'a> {
    pub goal: &'a Column,
    pub columns: Vec<&'a Column>,
    /// The size against which ε is measured.
    pub size: f64,
}

/// The block and the row of each symbol in a program, and the values in the order of their rows.
struct Layout {
    places: BTreeMap<Symbol, (usize, usize)>,
    values: Vec<Key>,
}

pub(super) struct Answer {
    /// Without their signs.
    pub weights: Vec<f64>,
    pub is_feasible: bool,
}

/// Values and inner products that meet all facts, and make the goal negative.
pub(super) struct Worst(BTreeMap<Key, f64>);

impl Worst {
    pub fn value(&self, column: &Column) -> f64 {
        let terms = column.entries.iter();
        terms
            .map(|(key, it)| it * self.0.get(key).unwrap_or(&0.0))
            .sum()
    }
}

impl Question<'_> {
    /// With any weights, or those of the least cost·w. A cost of 1 counts for little beside ε.
    pub fn answer(&self, cost: Option<&[f64]>) -> Answer {
        self.solve(cost).0
    }

    /// The best weights and the worst case, unless the goal follows.
    pub fn worst_case(&self) -> Option<(Vec<f64>, Worst)> {
        let (answer, worst) = self.solve(None);
        (!answer.is_feasible).then_some((answer.weights, worst))
    }

    fn solve(&self, cost: Option<&[f64]>) -> (Answer, Worst) {
        // For each variable, its column, and the factor that scales that to 1.
        let mut variables = Vec::new();
        for (j, column) in self.columns.iter().enumerate() {
            let factor = column.largest().recip();
            variables.push((j, -factor));
            variables.extend(column.is_equation.then_some((j, factor)));
        }
        let count = variables.len();
        let price = |&(j, factor): &(usize, f64)| {
            1e-11 + cost.map_or(0.0, |cost| 1e-5 * cost[j] * self.size * factor.abs())
        };
        let prices = variables.iter().map(price).chain([1.0]);
        let (program, layout) = self.program(&variables, DVector::from_iterator(count + 1, prices));

        let mut start = DVector::from_fn(count + 1, |j, _| f64::from(j < count));
        let slack = program.slack(&start);
        let norms = slack.matrices.iter().map(DMatrix::norm);
        start[count] = 1.0 + 2.0 * norms.fold(slack.numbers.amax(), f64::max);
        let Iterate { z, dual, .. } =
            program.solve(start, |z| cost.is_none() && z[count] < TOLERANCE);
        let mut weights = vec![0.0; self.columns.len()];
        for (&(j, factor), z) in variables.iter().zip(&z) {
            weights[j] += z * factor * self.size;
        }
        let answer = Answer {
            weights: weights.into_iter().map(f64::abs).collect(),
            is_feasible: z[count] < TOLERANCE,
        };
        let mut worst = BTreeMap::new();
        if !answer.is_feasible {
            let pairs = dual.numbers.as_slice()[count + 1..].chunks(2);
            worst.extend(layout.values.into_iter().zip(pairs.map(|it| it[0] - it[1])));
            for (a, &(block, r)) in &layout.places {
                let others = layout.places.range(a..).filter(|it| it.1.0 == block);
                worst.extend(
                    others.map(|(b, &(_, c))| (Key::Product(*a, *b), dual.matrices[block][(r, c)])),
                );
            }
        }
        (answer, Worst(worst))
    }

    /// Its last variable is ε.
    fn program(&self, variables: &[(usize, f64)], cost: DVector<f64>) -> (Program, Layout) {
        let epsilon = variables.len();
        let mut places = BTreeMap::<Symbol, (usize, usize)>::new();
        let mut spaces = Vec::<(Space, usize)>::new();
        for (key, _) in self
            .columns
            .iter()
            .chain([&self.goal])
            .flat_map(|it| &it.entries)
        {
            let Key::Product(a, b) = *key else { continue };
            let block = spaces.iter().position(|it| it.0 == a.space());
            let block = block.unwrap_or_else(|| {
                spaces.push((a.space(), 0));
                spaces.len() - 1
            });
            for symbol in [a, b] {
                places.entry(symbol).or_insert_with(|| {
                    spaces[block].1 += 1;
                    (block, spaces[block].1 - 1)
                });
            }
        }
        let mut blocks = Vec::from_iter(spaces.iter().map(|&(_, size)| Block {
            constant: DMatrix::zeros(size, size),
            terms: Vec::new(),
        }));
        let mut values = BTreeMap::<Key, Row>::new();
        for &(key, value) in &self.goal.entries {
            let value = value / self.size;
            let Key::Product(a, b) = key else {
                values.entry(key).or_default().constant = value;
                continue;
            };
            let [(block, r), (_, c)] = [places[&a], places[&b]];
            blocks[block].constant[(r, c)] += value / 2.0;
            blocks[block].constant[(c, r)] += value / 2.0;
        }
        for (variable, &(j, factor)) in variables.iter().enumerate() {
            let mut entries = vec![Vec::new(); blocks.len()];
            for &(key, value) in &self.columns[j].entries {
                let Key::Product(a, b) = key else {
                    values
                        .entry(key)
                        .or_default()
                        .terms
                        .push((variable, factor * value));
                    continue;
                };
                match [places[&a], places[&b]] {
                    [(block, r), (_, c)] if r == c => entries[block].push((r, r, value)),
                    [(block, r), (_, c)] => {
                        entries[block].extend([(r, c, value / 2.0), (c, r, value / 2.0)]);
                    }
                }
            }
            for (block, entries) in blocks.iter_mut().zip(entries) {
                if !entries.is_empty() {
                    block.terms.push((vec![(variable, factor)], entries));
                }
            }
        }
        for block in &mut blocks {
            let identity = (0..block.constant.nrows()).map(|i| (i, i, 1.0));
            block.terms.push((vec![(epsilon, 1.0)], identity.collect()));
        }

        let mut rows = Vec::from_iter((0..=epsilon).map(|j| Row {
            constant: 0.0,
            terms: vec![(j, 1.0)],
        }));
        for (row, sign) in values.values().flat_map(|row| [(row, 1.0), (row, -1.0)]) {
            let terms = row.terms.iter().map(|&(j, it)| (j, sign * it));
            rows.push(Row {
                constant: sign * row.constant,
                terms: terms.chain([(epsilon, 1.0)]).collect(),
            });
        }
        let values = values.into_keys().collect();
        (Program { cost, rows, blocks }, Layout { places, values })
    }
}
