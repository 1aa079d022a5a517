//! A few of the inequalities that are enough at every sample.

use super::sample::{Aim, Column, Question};
use super::task::{Budget, Sample};
use minimax_check_proof::Form;

struct Pruner<'a> {
    budget: &'a Budget<'a>,
    goal: &'a Form,
}

/// A part of `allowed`, in which the cheap are preferred. Else a point at which all are not enough.
pub(super) fn find(
    budget: &Budget,
    goal: &Form,
    samples: &[Sample],
    allowed: &[usize],
    prices: &[f64],
) -> Result<Vec<usize>, Vec<f64>> {
    Pruner { budget, goal }.support(samples, allowed, prices)
}

impl Pruner<'_> {
    fn weights_at(
        &self,
        sample: &Sample,
        support: &[usize],
        aim: &Aim,
    ) -> Option<(Vec<f64>, bool)> {
        let goal = &Column::of(self.goal, &sample.point);
        let columns = support.iter().map(|&index| &sample.facts[index]).collect();
        let size = goal.largest().max(1e-12);
        let answer = self.budget.try_solve(
            &Question {
                goal,
                columns,
                size,
            },
            aim,
        )?;
        let is_feasible = answer.is_feasible();
        Some((
            answer.weights.into_iter().map(|it| it / size).collect(),
            is_feasible,
        ))
    }

    fn is_enough(&self, sample: &Sample, support: &[usize]) -> bool {
        self.weights_at(sample, support, &Aim::Feasible)
            .is_some_and(|(_, is_feasible)| is_feasible)
    }

    fn support(
        &self,
        samples: &[Sample],
        allowed: &[usize],
        prices: &[f64],
    ) -> Result<Vec<usize>, Vec<f64>> {
        let mut totals = vec![0.0; prices.len()];
        let mut support = Vec::new();
        for sample in samples {
            if self.is_enough(sample, &support) {
                continue;
            }
            let size = Column::of(self.goal, &sample.point).largest().max(1e-12);
            let cost = |index: &usize| {
                prices[*index] / size * if support.contains(index) { 0.05 } else { 1.0 }
            };
            let cost: Vec<_> = allowed.iter().map(cost).collect();
            let unmet = || sample.point.clone();
            let (mut weights, is_feasible) = self
                .weights_at(sample, allowed, &Aim::Cheapest(&cost))
                .ok_or_else(unmet)?;
            if !is_feasible && !self.is_enough(sample, allowed) {
                return Err(unmet());
            }
            let largest = weights.iter().copied().fold(1e-300, f64::max);
            weights.iter_mut().for_each(|it| *it /= largest);
            allowed
                .iter()
                .zip(&weights)
                .for_each(|(index, it)| totals[*index] += it);
            let above = |share: f64| {
                let kept = allowed
                    .iter()
                    .zip(&weights)
                    .filter(|(index, it)| **it > share || support.contains(*index));
                kept.map(|(index, _)| *index).collect::<Vec<_>>()
            };
            let mut larger = [1e-2, 1e-3, 1e-4, 1e-6].into_iter().map(above);
            support = larger
                .find(|it| self.is_enough(sample, it))
                .unwrap_or_else(|| allowed.to_vec());
        }
        let worth = |index: &usize| totals[*index] / prices[*index].powi(3);
        support.sort_by(|a, b| worth(a).total_cmp(&worth(b)));
        Ok(self.pruned(samples, support))
    }

    /// Leaves out one after another, from the first, while the rest is enough.
    fn pruned(&self, samples: &[Sample], mut support: Vec<usize>) -> Vec<usize> {
        let mut samples: Vec<_> = samples.iter().collect();
        let mut index = 0;
        let mut stride = support.len() / 8;
        while index < support.len() {
            let count = stride.clamp(1, support.len() - index);
            let fewer = [&support[..index], &support[index + count..]].concat();
            match samples
                .iter()
                .position(|sample| !self.is_enough(sample, &fewer))
            {
                None => support = fewer,
                Some(hard) => {
                    samples.swap(0, hard);
                    index += usize::from(count == 1);
                    stride /= 2;
                }
            }
        }
        support.sort_unstable();
        support
    }
}
