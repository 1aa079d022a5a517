//! Why no proof was found.

use super::floats::approximate;
use super::task::{Means, Sample, Task, Watcher};
use minimax_check_lang::syntax::Span;
use minimax_check_proof::algebra::{Fraction, work};
use minimax_check_proof::{L, Rule, Situation, may_be_wider, stand_ins};
use num_rational::BigRational;
use num_traits::ToPrimitive;

#[derive(Debug)]
pub enum Failure<T = Shortfall> {
    Unsupported(Span, &'static str),
    Infeasible(T),
    /// This link seems to follow at each sample of the parameters.
    NoFormula(usize),
    Spent,
}

/// Where the inequalities do not seem to give a link.
#[derive(Clone, Debug)]
pub struct Shortfall {
    /// It counts from 0.
    pub link: usize,
    /// The claim's whole numbers, and its parameters that matter.
    pub parameters: Vec<(String, f64)>,
    /// They give it there with the right side multiplied by this, which is the least such number to
    /// three digits. None if no such number was found.
    pub factor: Option<f64>,
    /// Whether the claim may rule these values out.
    pub may_be_excluded: bool,
}

/// Rules that are not enough at the first of some points.
pub(super) struct Stuck {
    pub situation: Situation,
    pub rules: Vec<Rule>,
    pub points: Vec<Vec<f64>>,
}

impl Failure<Box<Stuck>> {
    pub(super) fn explained(self, watcher: Watcher) -> Failure {
        match self {
            Self::Unsupported(span, reason) => Failure::Unsupported(span, reason),
            Self::NoFormula(link) => Failure::NoFormula(link),
            Self::Spent => Failure::Spent,
            Self::Infeasible(stuck) => {
                let Ok(obligation) = stuck.situation.obligation() else {
                    return Failure::Spent;
                };
                let means = Means {
                    rules: &stuck.rules,
                    ..Means::default()
                };
                let task = Task::new(&obligation, means, watcher);
                let samples = Vec::from_iter(stuck.points.into_iter().map(|it| task.sample_at(it)));
                Failure::Infeasible(task.shortfall(&stuck.situation, &samples))
            }
        }
    }
}

impl Task<'_> {
    /// At the worst of some samples, the first of which is known to fail.
    fn shortfall(&self, situation: &Situation, samples: &[Sample]) -> Shortfall {
        let mut worst = (&samples[0], self.growth(situation, &samples[0]));
        for sample in &samples[1..] {
            let growth = work::within(work::left() / 2, || self.growth(situation, sample));
            if worst.1.is_some() && growth.flatten() > worst.1 {
                worst = (sample, growth.flatten());
            }
        }
        let (sample, factor) = worst;
        let ranges = self.region.ranges.iter().enumerate();
        let shown = ranges.filter(|(place, range)| {
            let is_end = range.is_fixed() && situation.avoided_by.is_some();
            let is_own = stand_ins(&situation.graph).all(|it| it.1 != range.name);
            *place == L || is_end || (is_own && self.parameters.contains(place))
        });
        let values = shown.map(|(place, range)| {
            (
                range.claimed().into(),
                approximate(&self.region.value(place), &sample.point),
            )
        });
        let counts = situation
            .graph
            .counts
            .iter()
            .map(|it| (it.0.clone(), it.1 as f64));
        Shortfall {
            link: situation.link,
            parameters: counts.chain(values).collect(),
            factor,
            may_be_excluded: may_be_wider(&situation.graph, self.region),
        }
    }

    /// The goal is nearly always linear in the scale, or in its square. What that suggests is tried.
    fn growth(&self, situation: &Situation, sample: &Sample) -> Option<f64> {
        let goal = |factor: &BigRational| {
            let mut scaled = situation.clone();
            scaled.scale = scaled.scale * Fraction::from(factor);
            Some(scaled.obligation().ok()?.goal.form())
        };
        let all = Vec::from_iter(0..self.facts.len());
        let rise = &goal(&BigRational::from_integer(2.into()))? - &self.goal;
        let least = |expected| self.least_multiple([&rise, &self.goal], sample, &all, expected);
        let multiple = match least(1.0) {
            rough if rough > 100.0 => least(rough),
            rough => rough,
        };
        let factor = match self.obligation.goal.is_squared {
            true => (1.0 + 3.0 * multiple).sqrt(),
            false => 1.0 + multiple,
        };
        let digit = BigRational::from_integer(10.into()).pow(libm::log10(factor) as i32 - 2);
        let factor = (BigRational::from_float(factor * (1.0 - 1e-5))? / &digit).ceil() * digit;
        let is_enough = self.is_enough(&goal(&factor)?, sample, &all);
        factor
            .to_f64()
            .filter(|it| is_enough && *it > 1.0 && *it < 1e6)
    }
}
