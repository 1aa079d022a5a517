//! Weights for a few inequalities, as formulas that are right for all parameters.
//!
//! What linear equations fix is solved exactly. The rest is guessed, one weight at a time, and a
//! guess is kept while every sample stays feasible.

use super::equations::{Affine, Solution};
use super::guess::Guesser;
use super::sample::{Aim, Column, Question, Slot};
use super::task::{Sample, Task};
use minimax_check_proof::algebra::Fraction;
use minimax_check_proof::{Fact, Form, Identity, Key, Symbol, squares};
use std::collections::{BTreeMap, BTreeSet};

/// The most sets of equations that are tried, and the most guesses from each.
const NODES: usize = 40;
const GUESSES: usize = 4;
/// What one node's algebra is charged.
const WORK: u64 = 3_000_000;

pub(super) struct Search<'a> {
    task: &'a Task<'a>,
    samples: &'a [Sample],
    support: &'a [usize],
    goal: &'a Form,
    guesser: Guesser,
    /// Each coefficient of goal − Σ weight·fact.
    residual: BTreeMap<Key, Affine>,
    nodes: usize,
    /// Values that would have had to be nonnegative for a set of weights to pass.
    pub obstacles: Vec<Fraction>,
}

/// What is left to choose at one sample.
struct Reduced {
    goal: Column,
    /// One for each free weight.
    columns: Vec<Column>,
    size: f64,
    /// Values of the free weights, well inside the feasible set.
    center: Vec<f64>,
}

impl Reduced {
    fn question(&self) -> Question<'_> {
        Question {
            goal: &self.goal,
            columns: self.columns.iter().collect(),
            size: self.size,
        }
    }

    fn residual(&self) -> Column {
        let mut residual = self.goal.clone();
        self.columns
            .iter()
            .zip(&self.center)
            .for_each(|(it, weight)| residual.add(-weight, it));
        residual
    }
}

impl<'a> Search<'a> {
    pub fn new(
        task: &'a Task<'a>,
        samples: &'a [Sample],
        support: &'a [usize],
        goal: &'a Form,
    ) -> Self {
        let facts = || support.iter().map(|&index| task.fact(index));
        let mut residual = BTreeMap::<Key, Affine>::new();
        let negated = facts()
            .enumerate()
            .map(|(index, fact)| (fact, -Affine::of(Some(index))));
        for (form, weight) in negated.chain([(goal, Affine::of(None))]) {
            for (key, coefficient) in form.terms() {
                let entry = residual.entry(key).or_default();
                *entry = entry.clone() + coefficient * &weight;
            }
        }
        let guesser = Guesser::new(task, samples, [goal].into_iter().chain(facts()));
        Self {
            task,
            samples,
            support,
            goal,
            guesser,
            residual,
            nodes: 0,
            obstacles: Vec::new(),
        }
    }

    pub fn run(&mut self) -> Option<Identity> {
        let values = self
            .residual
            .iter()
            .filter(|(key, _)| matches!(key, Key::Value(_)));
        let start = Solution::free(self.support.len()).with(values.map(|it| it.1))?;
        self.descend(&start)
    }

    fn row(&self, symbol: Symbol) -> impl Iterator<Item = &Affine> {
        let is_in_row =
            move |key: &Key| matches!(*key, Key::Product(a, b) if a == symbol || b == symbol);
        self.residual
            .iter()
            .filter(move |it| is_in_row(it.0))
            .map(|it| it.1)
    }

    fn symbols(&self) -> BTreeSet<Symbol> {
        let pairs = self.residual.keys().filter_map(|key| match *key {
            Key::Product(a, b) => Some([a, b]),
            Key::Value(_) => None,
        });
        pairs.flatten().collect()
    }

    fn descend(&mut self, solution: &Solution) -> Option<Identity> {
        self.nodes += 1;
        self.task.budget.spend(WORK);
        (self.nodes <= NODES && !self.task.budget.is_spent()).then_some(())?;
        let reduced: Vec<_> = self
            .samples
            .iter()
            .map(|it| self.reduce(solution, it))
            .collect::<Option<_>>()?;
        let freedom = solution.freedom();
        if freedom.is_empty() {
            return self.finish(solution);
        }

        // A row of the residual that vanishes at every sample vanishes identically.
        let residuals: Vec<_> = reduced.iter().map(|it| (it.residual(), it.size)).collect();
        let vanishes = |symbol: &Symbol| {
            let slot = Slot::Term(Key::Product(*symbol, *symbol));
            residuals
                .iter()
                .all(|(it, size)| it.0.get(&slot).is_none_or(|it| it.abs() < 1e-6 * size))
        };
        let zeros = self
            .symbols()
            .into_iter()
            .filter(vanishes)
            .flat_map(|it| self.row(it));
        if let Some(narrower) = solution.with(zeros).filter(|it| it.freedom() != freedom) {
            return self.descend(&narrower);
        }

        let mut guesses = 0;
        for index in (0..self.support.len()).filter(|it| solution.value(*it).is_none()) {
            let ranges = self
                .samples
                .iter()
                .zip(&reduced)
                .map(|(sample, it)| self.range(solution, index, sample, it));
            let ranges: Vec<_> = ranges.collect::<Option<_>>()?;
            let may_vanish = ranges.iter().all(|[low, high]| *low < 1e-6 * high.min(1.0));
            let zero = may_vanish.then(Fraction::default);
            for formula in zero.into_iter().chain(self.guesser.formulas(&ranges)) {
                guesses += 1;
                let value =
                    self.task
                        .with_units(formula, self.goal, self.task.fact(self.support[index]));
                let guessed =
                    solution.with([&(Affine::of(Some(index)) - value * Affine::of(None))]);
                if let Some(identity) = guessed.and_then(|it| self.descend(&it)) {
                    return Some(identity);
                }
            }
            if guesses >= GUESSES - 1 || self.nodes > NODES {
                break;
            }
        }

        // A weight that is a sum, such as 1 + κ², is often the one that makes a row vanish.
        for symbol in self.symbols() {
            let narrower = solution
                .with(self.row(symbol))
                .filter(|it| it.freedom() != freedom);
            if let Some(identity) = narrower.and_then(|it| self.descend(&it)) {
                return Some(identity);
            }
        }
        None
    }

    /// None if no values of the free weights will do.
    fn reduce(&self, solution: &Solution, sample: &Sample) -> Option<Reduced> {
        let freedom = solution.freedom();
        let mut goal = Column::of(self.goal, &sample.point);
        let size = goal.largest().max(1e-12);
        let mut columns = vec![Column::default(); freedom.len()];
        for (index, weight) in solution.0.iter().enumerate() {
            let mut fact = sample.facts[self.support[index]].clone();
            if !solution.is_free(index) {
                fact.0.insert(Slot::Weight(index), -fact.largest());
            }
            for (key, factor) in weight.terms() {
                let factor = factor.approximate(&sample.point);
                match freedom.iter().position(|it| Some(*it) == key) {
                    Some(column) => columns[column].add(factor, &fact),
                    None => goal.add(-factor, &fact),
                }
            }
        }
        let mut reduced = Reduced {
            goal,
            columns,
            size,
            center: Vec::new(),
        };
        let aim = if freedom.is_empty() {
            Aim::Feasible
        } else {
            Aim::Central
        };
        reduced.center = self.task.budget.solve(&reduced.question(), &aim)?.weights;
        Some(reduced)
    }

    /// The least and the greatest value of a weight at a sample.
    fn range(
        &self,
        solution: &Solution,
        index: usize,
        sample: &Sample,
        reduced: &Reduced,
    ) -> Option<[f64; 2]> {
        let factor = |key| {
            solution.0[index]
                .get(key)
                .map_or(0.0, |it| it.approximate(&sample.point))
        };
        let slopes: Vec<_> = solution
            .freedom()
            .into_iter()
            .map(|it| factor(Some(it)))
            .collect();
        let at =
            |free: &[f64]| factor(None) + slopes.iter().zip(free).map(|(a, b)| a * b).sum::<f64>();
        let center = at(&reduced.center);
        let typical = center.clamp(
            1e-4 * reduced.size,
            1e2 * reduced.size / sample.facts[self.support[index]].largest().min(1.0),
        );
        let extreme = |sign: f64| {
            let cost: Vec<_> = slopes.iter().map(|it| sign * it / typical).collect();
            Some(at(&self
                .task
                .budget
                .try_solve(&reduced.question(), &Aim::Cheapest(&cost))?
                .weights))
        };
        Some([extreme(1.0)?.min(center), extreme(-1.0)?.max(center)])
    }

    fn finish(&mut self, solution: &Solution) -> Option<Identity> {
        let region = self.task.region;
        let mut facts = Vec::<(Fraction, Fact)>::new();
        let mut rest = self.goal.clone();
        for (index, &fact) in self.support.iter().enumerate() {
            let weight = solution.value(index)?;
            if !region.is_nonnegative(&weight) {
                self.obstacles.push(weight);
                return None;
            }
            rest = rest - &weight * self.task.fact(fact);
            facts.extend(
                (!weight.is_zero()).then(|| (weight, self.task.obligation.facts[fact].clone())),
            );
        }
        let squares = squares(rest, region)
            .map_err(|it| self.obstacles.extend(it))
            .ok()?;
        Some(Identity {
            sharper: 1.into(),
            facts,
            squares,
        })
    }
}
