//! A few of the inequalities that are enough at every sample.

use super::sample::{Answer, Column, Question};
use super::task::{Sample, Task};
use minimax_check_proof::Form;

impl Task<'_> {
    /// None once no work is left.
    fn ask(
        &self,
        goal: &Form,
        sample: &Sample,
        support: &[usize],
        cost: Option<&[f64]>,
    ) -> Option<Answer> {
        let goal = &Column::of(goal, &sample.point);
        let question = Question {
            goal,
            columns: support.iter().map(|&index| &sample.facts[index]).collect(),
            size: goal.largest(),
        };
        self.goes_on().then(|| question.answer(cost))
    }

    pub fn is_enough(&self, goal: &Form, sample: &Sample, support: &[usize]) -> bool {
        self.ask(goal, sample, support, None)
            .is_some_and(|it| it.is_feasible)
    }

    /// The least multiple of a form that makes a goal follow, at one sample. It is found best if it is
    /// about as expected.
    pub fn least_multiple(
        &self,
        [form, goal]: [&Form; 2],
        sample: &Sample,
        support: &[usize],
        expected: f64,
    ) -> f64 {
        let negated = Column::of(&-form.clone(), &sample.point);
        let facts = support.iter().map(|it| &sample.facts[*it]);
        let mut cost = vec![0.0; support.len() + 1];
        cost[0] = expected.recip();
        let question = Question {
            goal: &Column::of(goal, &sample.point),
            columns: [&negated].into_iter().chain(facts).collect(),
            size: expected * negated.largest(),
        };
        question.answer(Some(&cost)).weights[0]
    }

    /// A part of `allowed`, in which the cheap and those of a first `support` are preferred. Else the place of a sample at which all
    /// are not enough.
    pub fn support(
        &self,
        goal: &Form,
        samples: &[Sample],
        allowed: &[usize],
        prices: &[f64],
        mut support: Vec<usize>,
    ) -> Result<Vec<usize>, usize> {
        let mut totals = vec![0.0; prices.len()];
        for index in &support {
            totals[*index] = 1.0;
        }
        for (place, sample) in samples.iter().enumerate() {
            if self.is_enough(goal, sample, &support) {
                continue;
            }
            let size = Column::of(goal, &sample.point).largest();
            let cost = |index: &usize| {
                prices[*index] / size * if support.contains(index) { 0.05 } else { 1.0 }
            };
            let cost = Vec::from_iter(allowed.iter().map(cost));
            let mut answer = self.ask(goal, sample, allowed, Some(&cost)).ok_or(place)?;
            if !answer.is_feasible {
                // Large weights may be needed, which the cost has kept down.
                let any = self.ask(goal, sample, allowed, None);
                any.filter(|it| it.is_feasible).ok_or(place)?;
                let cost = Vec::from_iter(cost.iter().map(|it| it * 1e-3));
                answer = self.ask(goal, sample, allowed, Some(&cost)).ok_or(place)?;
            }
            let largest = answer.weights.iter().copied().fold(1e-300, f64::max);
            let shares = || {
                allowed
                    .iter()
                    .zip(answer.weights.iter().map(|it| it / largest))
            };
            for (index, share) in shares() {
                totals[*index] += share;
            }
            let above = |least: f64| {
                let kept = shares().filter(|(index, it)| *it > least || support.contains(*index));
                Vec::from_iter(kept.map(|(index, _)| *index))
            };
            let mut larger = [1e-2, 1e-3, 1e-4, 1e-6].into_iter().map(above);
            support = larger
                .find(|it| self.is_enough(goal, sample, it))
                .unwrap_or_else(|| allowed.to_vec());
        }
        let worth = |index: &usize| totals[*index] / prices[*index].powi(3);
        support.sort_by(|a, b| worth(a).total_cmp(&worth(b)));
        Ok(self.pruned(goal, samples, support))
    }

    /// Leaves out one after another, from the first, while the rest is enough.
    fn pruned(&self, goal: &Form, samples: &[Sample], mut support: Vec<usize>) -> Vec<usize> {
        let mut samples: Vec<_> = samples.iter().collect();
        let mut index = 0;
        let mut stride = support.len() / 8;
        while index < support.len() {
            let count = stride.clamp(1, support.len() - index);
            let fewer = [&support[..index], &support[index + count..]].concat();
            match samples
                .iter()
                .position(|it| !self.is_enough(goal, it, &fewer))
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
