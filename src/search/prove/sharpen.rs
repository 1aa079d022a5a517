//! The least multiple of a loose bound that some inequalities give. A sharp bound leaves the
//! weights little freedom, and so is easier to prove.

use super::guess::Guesser;
use super::sample::{Aim, Column, Question};
use super::task::{Sample, Task};
use minimax_check_proof::Form;
use minimax_check_proof::algebra::Fraction;

impl Task<'_> {
    /// The goal with its bound multiplied by a factor.
    pub fn sharpened(&self, bound: &Form, factor: &Fraction) -> Form {
        &self.goal - &(&(Fraction::from(1) - factor) * bound)
    }

    /// The least factor at one sample.
    pub fn least_factor(&self, sample: &Sample, support: &[usize], bound: &Form) -> Option<f64> {
        let goal = &Column::of(&(&self.goal - bound), &sample.point);
        let negated = Column::of(&-bound.clone(), &sample.point);
        let solve = |expected: f64| {
            let facts = support.iter().map(|it| &sample.facts[*it]);
            let columns = [&negated].into_iter().chain(facts).collect();
            let mut cost = vec![0.0; support.len() + 1];
            cost[0] = expected.recip();
            let question = Question {
                goal,
                columns,
                size: expected * negated.largest(),
            };
            Some(
                self.budget
                    .try_solve(&question, &Aim::Cheapest(&cost))?
                    .weights[0],
            )
        };
        // A small factor needs a second solve, on its own scale.
        let rough = solve(1.0)?;
        if rough < 0.03 {
            solve(rough.max(1e-6))
        } else {
            Some(rough)
        }
    }

    /// Formulas for the least factor that are below 1.
    pub fn sharper_factors(
        &self,
        samples: &[Sample],
        support: &[usize],
        bound: &Form,
    ) -> Option<Vec<Fraction>> {
        // It is the coefficient that has a plain formula, whatever constant the claim gave it.
        let (key, coefficient) = bound.terms().next()?;
        let least = |sample: &Sample| {
            Some(
                [self.least_factor(sample, support, bound)?
                    * coefficient.approximate(&sample.point).abs(); 2],
            )
        };
        let ranges: Vec<_> = samples.iter().map(least).collect::<Option<_>>()?;
        let forms = [&self.goal]
            .into_iter()
            .chain(support.iter().map(|it| self.fact(*it)));
        let formulas = Guesser::new(self, samples, forms).formulas(&ranges);
        let sign = if coefficient.approximate(&samples[0].point) < 0.0 {
            -1
        } else {
            1
        };
        let factor = |formula| self.with_units(formula, bound, &Form::of(key)) / coefficient * sign;
        let is_gain =
            |it: &Fraction| !it.is_one() && self.region.is_nonnegative(&(Fraction::from(1) - it));
        Some(
            formulas
                .into_iter()
                .take(2)
                .map(factor)
                .filter(is_gain)
                .collect(),
        )
    }
}
