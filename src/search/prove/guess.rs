//! From the range of a weight at each sample to a formula: a fraction times powers of a few
//! factors.

use super::simplest;
use super::task::{Sample, Task};
use minimax_check_proof::algebra::{Fraction, factors};
use minimax_check_proof::{Form, L, MU, N, Rule};
use std::cmp::Ordering;

const FACTORS: usize = 14;
/// The most products that are tried for one weight.
const PRODUCTS: usize = 150_000;
/// The relative error of the ends of a range.
const ERROR: f64 = 2e-3;

pub(super) struct Guesser {
    factors: Vec<Fraction>,
    /// Of each factor, at each sample.
    logs: Vec<Vec<f64>>,
}

/// The exponents of a product, and the range of the logarithm of the number before it.
type Fit = (Vec<i32>, [f64; 2]);

impl Guesser {
    /// The factors come from the ranges, and from the coefficients of some forms.
    pub fn new<'a>(task: &Task, samples: &[Sample], forms: impl Iterator<Item = &'a Form>) -> Self {
        let region = task.region;
        let mut sources = Vec::new();
        for &parameter in &task.parameters {
            let value = Fraction::variable(parameter);
            sources.extend((0..2).filter_map(|end| Some(&value - region.0[parameter].end(end)?)));
            sources.push(value);
        }
        sources.extend(forms.flat_map(Form::terms).map(|term| term.1.clone()));
        let [smoothness, mu] = [L, MU].map(|it| region.value(it));
        sources.extend([&smoothness + &mu, region.value(N) + 1]);
        if task
            .obligation
            .facts
            .iter()
            .any(|fact| matches!(fact.rule, Rule::Gradient(_)))
        {
            // G bounds both parts of a gradient together, so their weights add up as squares.
            sources.push(smoothness.pow(2) + mu.pow(2));
        }
        sources.extend(
            region
                .parameter("lambda")
                .map(|it| region.value(it) * region.value(L) - 1),
        );
        sources.dedup();

        let mut all = Vec::new();
        let mut seen = Vec::new();
        let polynomials = sources.iter().flat_map(|it| [it.top(), it.bottom()]);
        for (factor, _) in polynomials.flat_map(|it| factors(it).1) {
            let varies = factor.variables().any(|it| task.parameters.contains(&it));
            if varies && factor.terms().len() <= 4 && all.len() < FACTORS && !seen.contains(&factor)
            {
                seen.push(factor.clone());
                all.extend(region.strict_sign(&factor).map(|sign| {
                    Fraction::from(factor) * if sign == Ordering::Less { -1 } else { 1 }
                }));
            }
        }
        let logs = |factor: &Fraction| {
            samples
                .iter()
                .map(|it| libm::log(factor.approximate(&it.point)))
                .collect()
        };
        Self {
            logs: all.iter().map(logs).collect(),
            factors: all,
        }
    }

    /// Formulas that lie in the range at each sample, from the simplest on.
    pub fn formulas(&self, ranges: &[[f64; 2]]) -> Vec<Fraction> {
        let logs: Vec<_> = ranges
            .iter()
            .map(|range| range.map(|end| libm::log(end.max(1e-30))))
            .collect();
        let mut fits = Vec::new();
        let mut tried = 0;
        for degree in 0..=10 {
            if fits.len() >= 24 || 3 * tried > PRODUCTS {
                break;
            }
            tried += self.walk(&mut Vec::new(), degree, &logs, &mut fits);
        }
        let priced = |(exponents, [low, high]): Fit| {
            let number = simplest::between(libm::exp(low).max(1e-12), libm::exp(high).min(1e12))?;
            let length = (number.numer() * number.denom()).bits();
            let price = 4 * exponents
                .iter()
                .map(|it| u64::from(it.unsigned_abs()))
                .sum::<u64>()
                + length;
            Some((price, number, exponents))
        };
        let mut priced: Vec<_> = fits.into_iter().take(60).filter_map(priced).collect();
        priced.sort_by_key(|it| it.0);
        let formula = |(_, number, exponents): (u64, _, Vec<i32>)| {
            let powers = self
                .factors
                .iter()
                .zip(exponents)
                .map(|(it, exponent)| it.pow(exponent));
            powers.fold(Fraction::from(&number), |product, it| product * it)
        };
        priced.into_iter().take(4).map(formula).collect()
    }

    /// Tries every way to spend `degree` on the factors that have no exponent yet, and counts them.
    fn walk(
        &self,
        exponents: &mut Vec<i32>,
        degree: i32,
        ranges: &[[f64; 2]],
        fits: &mut Vec<Fit>,
    ) -> usize {
        if degree == 0 {
            let low = ranges.iter().map(|it| it[0]).fold(f64::MIN, f64::max) - ERROR;
            let high = ranges.iter().map(|it| it[1]).fold(f64::MAX, f64::min) + ERROR;
            fits.extend((low <= high).then(|| (exponents.clone(), [low, high])));
            return 1;
        }
        let Some(logs) = self.logs.get(exponents.len()) else {
            return 0;
        };
        let mut count = 0;
        let mut rest = ranges.to_vec();
        for exponent in [0, 1, -1, 2, -2, 3, -3, 4, -4]
            .into_iter()
            .filter(|it: &i32| it.abs() <= degree)
        {
            for ((rest, range), log) in rest.iter_mut().zip(ranges).zip(logs) {
                *rest = range.map(|end| end - f64::from(exponent) * log);
            }
            exponents.push(exponent);
            count += self.walk(exponents, degree - exponent.abs(), &rest, fits);
            exponents.pop();
        }
        count
    }
}
