//! One goal to be proved on one region, from some facts.

use super::derived::Derived;
use super::floats::approximate;
use super::sample::Column;
use super::units::Units;
use minimax_check_lang::text::graph::Constant;
use minimax_check_proof::algebra::{Fraction, Polynomial, Region, surds, work};
use minimax_check_proof::{Fact, Form, L, Obligation, Rule};
use rand::RngExt;
use std::collections::BTreeSet;

/// The spreads at which a point is sought where a sign fails, and the tries at each.
const SPREADS: [f64; 5] = [2.0, 3.0, 4.5, 6.0, 8.0];
const TRIES: usize = 60;

const HARDEST: f64 = 1e3;

pub(super) type Rng = rand_pcg::Pcg64Mcg;

/// It says whether to go on.
pub type Watcher<'a> = &'a dyn Fn() -> bool;

/// What a goal is to follow from.
#[derive(Clone, Copy, Default)]
pub(super) struct Means<'a> {
    pub rules: &'a [Rule],
    pub derived: &'a [Derived],
    /// Facts whose weights are known.
    pub pinned: &'a [(Fraction, Fact)],
}

pub(super) struct Task<'a> {
    pub obligation: &'a Obligation,
    pub region: &'a Region,
    /// Less the pinned facts.
    pub goal: Form,
    pub facts: Vec<Fact>,
    pub means: Means<'a>,
    /// The parameters that vary and matter.
    pub parameters: Vec<usize>,
    /// The products of the roots of numbers that occur.
    pub roots: Vec<Fraction>,
    units: Option<Units<'a>>,
    watcher: Watcher<'a>,
}

/// The facts at one value of the parameters.
pub(super) struct Sample {
    pub point: Vec<f64>,
    pub facts: Vec<Column>,
}

impl<'a> Task<'a> {
    pub fn new(obligation: &'a Obligation, means: Means<'a>, watcher: Watcher<'a>) -> Self {
        let facts = means
            .rules
            .iter()
            .filter_map(|it| obligation.setting.fact(*it));
        let facts = facts.chain(means.derived.iter().map(|it| it.fact.clone()));
        let pinned = means.pinned.iter().map(|(weight, it)| weight * &it.form);
        let mut task = Self {
            obligation,
            region: &obligation.setting.region,
            goal: obligation.goal.form() - pinned.sum(),
            facts: facts.filter(|it| !it.form.is_zero()).collect(),
            means,
            parameters: Vec::new(),
            roots: vec![1.into()],
            units: None,
            watcher,
        };
        // Any parameter may be tried as a θ, also one that has the wrong units.
        let facts = task
            .facts
            .iter()
            .filter(|it| !matches!(it.rule, Rule::Rise { .. }));
        let forms = Vec::from_iter([&task.goal].into_iter().chain(facts.map(|it| &it.form)));
        let coefficients = || forms.iter().flat_map(|it| it.terms()).map(|term| term.1);
        task.units = Units::find(
            &obligation.setting,
            &forms,
            &task.parameters_of(coefficients()),
        );
        task.parameters = task.parameters_of(coefficients());
        for (root, _) in surds() {
            if coefficients().any(|it| it.top().degree(root) > 0) {
                let root = Fraction::from(Polynomial::power(root, 1));
                task.roots
                    .extend(Vec::from_iter(task.roots.iter().map(|it| it * &root)));
            }
        }
        task.roots.remove(0);
        if let Some(units) = &task.units {
            task.facts.retain(|it| units.fit(&it.form));
        }
        task
    }

    /// The rules that a fact is made of, each with its weight.
    pub fn parts(&self, fact: &Fact) -> Vec<(Fraction, Fact)> {
        let derived = self
            .means
            .derived
            .iter()
            .find(|it| it.fact.form == fact.form);
        derived.map_or_else(|| vec![(1.into(), fact.clone())], |it| it.parts.clone())
    }

    pub fn goes_on(&self) -> bool {
        work::spend(if (self.watcher)() { 0 } else { u64::MAX })
    }

    /// The parameters that some values depend on, also through the ends of a range.
    pub fn parameters_of<'b>(&self, values: impl Iterator<Item = &'b Fraction>) -> Vec<usize> {
        let mut used = BTreeSet::from_iter(values.flat_map(Fraction::variables));
        for (parameter, range) in self.region.ranges.iter().enumerate().rev() {
            if used.contains(&parameter) {
                used.extend(
                    (0..2)
                        .filter_map(|end| range.end(end))
                        .flat_map(Fraction::variables),
                );
            }
        }
        Vec::from_iter(
            used.into_iter()
                .filter(|it| *it != L || self.units.is_none()),
        )
    }

    /// Random odds for some parameters, whose logarithms lie within a spread, and 1 for the others.
    pub fn odds(&self, parameters: &[usize], spread: f64, rng: &mut Rng) -> Vec<f64> {
        let mut odds = vec![1.0; self.region.ranges.len()];
        for &parameter in parameters {
            odds[parameter] = libm::exp(rng.random_range(-spread..spread));
        }
        odds
    }

    /// Near the upper end of each of the claim's own ranges. A step size is hardest there, and its
    /// proof plainest.
    pub fn hardest(&self) -> Vec<f64> {
        let mut odds = vec![1.0; self.region.ranges.len()];
        for &parameter in &self.parameters {
            let range = &self.region.ranges[parameter];
            let is_constant = Constant::PARAMETERS
                .iter()
                .any(|it| it.name() == range.claimed());
            if range.to.is_some() && !is_constant {
                odds[parameter] = HARDEST;
            }
        }
        odds
    }

    pub fn point(&self, odds: &[f64]) -> Vec<f64> {
        let mut point = Vec::new();
        for (range, odds) in self.region.ranges.iter().zip(odds) {
            let from = approximate(&range.from, &point);
            point.push(match &range.to {
                Some(to) => (from + approximate(to, &point) * odds) / (1.0 + odds),
                None => from + odds,
            });
        }
        point
    }

    /// Odds, as mild as can be found, at which a value is negative.
    pub fn where_negative(&self, value: &Fraction, rng: &mut Rng) -> Option<Vec<f64>> {
        let spreads = SPREADS.iter().flat_map(|spread| [*spread; TRIES]);
        let mut tries = spreads.map(|it| self.odds(&self.parameters, it, rng));
        tries.find(|it| approximate(value, &self.point(it)) < 0.0)
    }

    /// odds/(1 + odds), which runs from 0 to 1 as a parameter runs through its range.
    pub fn share(&self, parameter: usize) -> Fraction {
        let range = &self.region.ranges[parameter];
        let above = Fraction::variable(parameter) - &range.from;
        let length = range.to.as_ref().map_or(&above + 1, |to| to - &range.from);
        self.without_units(&(above / length))
    }

    pub fn sample_at(&self, point: Vec<f64>) -> Sample {
        let column = |fact: &Fact| Column {
            is_equation: fact.is_equation,
            ..Column::of(&fact.form, &point)
        };
        let facts = self.facts.iter().map(column).collect();
        Sample { point, facts }
    }

    /// Whether a value stays the same when f is multiplied by a number, as far as that is known.
    pub fn is_free_of_units(&self, value: &Fraction) -> bool {
        self.units.as_ref().is_none_or(|it| it.are_none_in(value))
    }

    pub fn without_units(&self, value: &Fraction) -> Fraction {
        match self.units {
            Some(_) => value.substitute(L, &1.into()),
            None => value.clone(),
        }
    }

    /// The weight of a form, from its weight without units.
    pub fn with_units(&self, weight: &Fraction, form: &Form) -> Fraction {
        let units = self.units.as_ref();
        units.map_or(weight.clone(), |it| it.restore(weight, &self.goal, form))
    }
}
