//! One goal to be proved on one region, and the work that may be spent.

use super::sample::{Aim, Answer, Column, Question};
use super::units::Units;
use minimax_check_lang::syntax::lettered;
use minimax_check_proof::algebra::{Fraction, Region};
use minimax_check_proof::{Form, L, N, Obligation};
use std::cell::Cell;
use std::collections::BTreeSet;

/// It says whether to go on.
pub type Watcher<'a> = &'a dyn Fn() -> bool;

/// The work that is left, in about the floating-point operations of the solves.
pub struct Budget<'a> {
    left: Cell<u64>,
    watcher: Watcher<'a>,
}

impl<'a> Budget<'a> {
    pub fn new(work: u64, watcher: Watcher<'a>) -> Self {
        Self {
            left: Cell::new(work),
            watcher,
        }
    }

    pub(super) fn spend(&self, work: u64) {
        self.left.set(self.left.get().saturating_sub(work));
    }

    pub(super) fn is_spent(&self) -> bool {
        self.left.get() == 0 || !(self.watcher)()
    }

    /// None if there are no weights, or no work is left.
    pub(super) fn solve(&self, question: &Question, aim: &Aim) -> Option<Answer> {
        self.try_solve(question, aim).filter(Answer::is_feasible)
    }

    pub(super) fn try_solve(&self, question: &Question, aim: &Aim) -> Option<Answer> {
        let answer = (!self.is_spent()).then(|| question.answer(aim))?;
        self.spend(answer.work);
        Some(answer)
    }
}

pub(super) struct Task<'a> {
    pub obligation: &'a Obligation,
    pub region: &'a Region,
    pub goal: Form,
    /// The parameters that vary and matter.
    pub parameters: Vec<usize>,
    pub units: Option<Units<'a>>,
    pub budget: &'a Budget<'a>,
}

/// The facts at one value of the parameters.
pub(super) struct Sample {
    pub point: Vec<f64>,
    pub facts: Vec<Column>,
}

impl<'a> Task<'a> {
    pub fn new(obligation: &'a Obligation, budget: &'a Budget<'a>) -> Self {
        let region = &obligation.region;
        let goal = obligation.goal.form();
        let forms = obligation
            .facts
            .iter()
            .map(|fact| &fact.form)
            .chain([&goal]);
        let mut used: BTreeSet<_> = forms
            .flat_map(Form::terms)
            .flat_map(|term| term.1.variables())
            .collect();
        for (parameter, range) in region.0.iter().enumerate().rev() {
            if used.contains(&parameter) {
                used.extend(
                    (0..2)
                        .filter_map(|end| range.end(end))
                        .flat_map(Fraction::variables),
                );
            }
        }
        let mut parameters = Vec::from_iter(used);
        let units = Units::find(obligation, &goal, region, &parameters);
        parameters.retain(|it| *it != L || units.is_none());
        Self {
            obligation,
            region,
            goal,
            parameters,
            units,
            budget,
        }
    }

    pub fn fact(&self, index: usize) -> &Form {
        &self.obligation.facts[index].form
    }

    /// The parameters at odds whose logarithms are given.
    pub fn point(&self, mut log_odds: impl FnMut() -> f64) -> Vec<f64> {
        let mut point = Vec::new();
        for (parameter, range) in self.region.0.iter().enumerate() {
            let odds = if self.parameters.contains(&parameter) {
                libm::exp(log_odds())
            } else {
                1.0
            };
            let from = range.from.approximate(&point);
            point.push(match &range.to {
                Some(to) => (from + to.approximate(&point) * odds) / (1.0 + odds),
                None if parameter == N => from + 3.0 * odds,
                None => from + odds,
            });
        }
        point
    }

    /// The parameters that matter, by name.
    pub fn named(&self, point: &[f64]) -> Vec<(String, f64)> {
        let shown = (0..point.len()).filter(|it| *it == L || self.parameters.contains(it));
        shown
            .map(|it| (lettered(&self.region.0[it].name), point[it]))
            .collect()
    }

    pub fn sample_at(&self, point: Vec<f64>) -> Sample {
        let facts = self
            .obligation
            .facts
            .iter()
            .map(|fact| Column::of(&fact.form, &point))
            .collect();
        Sample { point, facts }
    }

    /// The power of L that gives a value the units of one form over another.
    pub fn with_units(&self, value: Fraction, above: &Form, below: &Form) -> Fraction {
        let missing = self.units.as_ref().and_then(|units| {
            Some(units.of_form(above)? - units.of_form(below)? - units.of(&value)?)
        });
        value * Fraction::variable(L).pow(missing.unwrap_or(0))
    }
}
