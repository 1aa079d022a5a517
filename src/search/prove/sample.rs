//! The question at one value of the parameters, in floats: are there weights w ≥ 0 for which
//! goal − Σ wⱼ·factⱼ is a sum of squares?

use super::sdp::{Block, Program, Row};
use minimax_check_proof::{Form, Key, Space, Symbol};
use nalgebra::{DMatrix, DVector};
use std::collections::{BTreeMap, BTreeSet};

/// With the goal scaled to a largest entry of 1, a shortfall below this counts as none. A claim
/// that is false by less is left to the exact check.
const TOLERANCE: f64 = 3e-7;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Slot {
    Term(Key),
    /// A weight that is given by others, and must be nonnegative too.
    Weight(usize),
}

/// A form in floats.
#[derive(Clone, Debug, Default)]
pub(super) struct Column(pub BTreeMap<Slot, f64>);

impl Column {
    pub fn of(form: &Form, point: &[f64]) -> Self {
        Self(
            form.terms()
                .map(|(key, it)| (Slot::Term(key), it.approximate(point)))
                .collect(),
        )
    }

    pub fn largest(&self) -> f64 {
        self.0
            .values()
            .fold(0.0, |largest, it| it.abs().max(largest))
    }

    /// Adds a multiple of another. What cancels to rounding noise is dropped.
    pub fn add(&mut self, factor: f64, other: &Self) {
        for (slot, value) in &other.0 {
            let sum = self.0.remove(slot).unwrap_or(0.0) + factor * value;
            if sum.abs() > 1e-11 * (factor * value).abs() {
                self.0.insert(*slot, sum);
            }
        }
    }
}

/// goal − Σ wⱼ·columnⱼ + ε·I is to be a sum of squares, and its values within ε of 0.
pub(super) struct Question<'a> {
    pub goal: &'a Column,
    pub columns: Vec<&'a Column>,
    /// The size against which ε is measured.
    pub size: f64,
}

pub(super) enum Aim<'a> {
    /// Any weights.
    Feasible,
    /// Weights well inside the set of all.
    Central,
    /// The least cost·w, where a cost of 1 counts for little beside ε.
    Cheapest(&'a [f64]),
}

pub(super) struct Answer {
    pub weights: Vec<f64>,
    pub shortfall: f64,
    pub work: u64,
}

impl Answer {
    pub fn is_feasible(&self) -> bool {
        self.shortfall < TOLERANCE
    }
}

impl Question<'_> {
    pub fn answer(&self, aim: &Aim) -> Answer {
        let count = self.columns.len();
        let sizes: Vec<_> = self
            .columns
            .iter()
            .map(|it| it.largest().max(1e-12))
            .collect();
        let cost = |j: usize| match aim {
            _ if j == count => 1.0,
            Aim::Cheapest(cost) => 1e-5 * cost[j] * self.size / sizes[j] + 1e-11,
            Aim::Feasible | Aim::Central => 1e-11,
        };
        let program = self.program(&sizes, DVector::from_fn(count + 1, |j, _| cost(j)));

        let mut rest = Column::default();
        rest.add(self.size.recip(), self.goal);
        self.columns
            .iter()
            .zip(&sizes)
            .for_each(|(it, size)| rest.add(-size.recip(), it));
        let mut start = DVector::from_element(count + 1, 1.0);
        start[count] += 2.0 * rest.0.values().map(|it| it * it).sum::<f64>().sqrt();

        let is_enough = |z: &DVector<f64>| matches!(aim, Aim::Feasible) && z[count] < TOLERANCE;
        let (z, iterations) = program.solve(start, is_enough);
        Answer {
            weights: sizes
                .iter()
                .zip(&z)
                .map(|(size, z)| z * self.size / size)
                .collect(),
            shortfall: z[count],
            work: iterations * program.work(),
        }
    }

    /// The variables are the weights of the columns scaled to 1, and then ε.
    fn program(&self, sizes: &[f64], cost: DVector<f64>) -> Program {
        let epsilon = sizes.len();
        let mut spaces = BTreeMap::<Space, BTreeSet<Symbol>>::new();
        for slot in self
            .columns
            .iter()
            .chain([&self.goal])
            .flat_map(|it| it.0.keys())
        {
            if let Slot::Term(Key::Product(a, b)) = *slot {
                spaces.entry(a.space()).or_default().extend([a, b]);
            }
        }
        let mut places = BTreeMap::new();
        let mut blocks = Vec::new();
        for symbols in spaces.values() {
            places.extend(
                symbols
                    .iter()
                    .enumerate()
                    .map(|(index, it)| (*it, (blocks.len(), index))),
            );
            blocks.push(Block {
                constant: DMatrix::zeros(symbols.len(), symbols.len()),
                terms: Vec::new(),
            });
        }

        let mut linear = BTreeMap::<Slot, Row>::new();
        let columns = self
            .columns
            .iter()
            .zip(sizes)
            .enumerate()
            .map(|(j, (it, size))| (Some(j), *it, *size));
        for (variable, column, size) in columns.chain([(None, self.goal, self.size)]) {
            for (slot, value) in column.0.iter().map(|(slot, value)| (*slot, value / size)) {
                let Slot::Term(Key::Product(a, b)) = slot else {
                    let row = linear.entry(slot).or_default();
                    match variable {
                        Some(j) => row.terms.push((j, value)),
                        None => row.constant = value,
                    }
                    continue;
                };
                let (block, r) = places[&a];
                let (_, c) = places[&b];
                let entries = if r == c {
                    vec![(r, r, value)]
                } else {
                    vec![(r, c, value / 2.0), (c, r, value / 2.0)]
                };
                let block = &mut blocks[block];
                match (variable, block.terms.last_mut()) {
                    (None, _) => entries
                        .iter()
                        .for_each(|&(r, c, it)| block.constant[(r, c)] = it),
                    (Some(j), Some((last, known))) if *last == j => known.extend(entries),
                    (Some(j), _) => block.terms.push((j, entries)),
                }
            }
        }
        for block in &mut blocks {
            block.terms.push((
                epsilon,
                (0..block.constant.nrows()).map(|i| (i, i, -1.0)).collect(),
            ));
        }

        let mut rows: Vec<_> = (0..=epsilon)
            .map(|j| Row {
                constant: 0.0,
                terms: vec![(j, -1.0)],
            })
            .collect();
        for (slot, row) in linear {
            let signs: &[f64] = if matches!(slot, Slot::Weight(_)) {
                &[1.0]
            } else {
                &[1.0, -1.0]
            };
            rows.extend(signs.iter().map(|sign| {
                let terms = row.terms.iter().map(|&(j, it)| (j, sign * it));
                Row {
                    constant: sign * row.constant,
                    terms: terms.chain([(epsilon, -1.0)]).collect(),
                }
            }));
        }
        Program { cost, rows, blocks }
    }
}
