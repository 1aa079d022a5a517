//! Short numbers that meet some linear conditions, as the coefficients of the formulas of unknowns.

use super::simplest::between;
use crate::sdp::{Program, Row};
use nalgebra::DVector;
use num_rational::BigRational;
use num_traits::ToPrimitive;

/// With its terms scaled to about 1, a condition is eased by the first, or by the second made strict.
const EASING: f64 = 2e-6;
const STRICTNESS: f64 = 1e-3;
const LARGEST: f64 = 1e4;

/// constant + Σ slope·unknown ≥ 0, where the factors of the formulas have these values.
pub(super) struct Condition {
    pub factors: Vec<f64>,
    pub constant: f64,
    pub slopes: Vec<f64>,
    pub is_strict: bool,
}

pub(super) fn product(factors: &[f64], exponents: &[i32]) -> f64 {
    factors
        .iter()
        .zip(exponents)
        .map(|(it, power)| it.powi(*power))
        .product()
}

impl Condition {
    pub fn bears_on_unknowns(&self) -> bool {
        self.slopes
            .iter()
            .any(|it| it.abs() > 1e-9 * self.constant.abs())
            && self.constant.is_finite()
    }

    /// In the numbers before the products of a shape. The first of those are known.
    fn row(&self, shape: &[Vec<i32>], known: &[f64]) -> Row {
        let slopes = self
            .slopes
            .iter()
            .zip(shape)
            .map(|(slope, it)| slope * product(&self.factors, it));
        let slopes = Vec::from_iter(slopes);
        let size = slopes
            .iter()
            .fold(self.constant.abs(), |size, it| size.max(it.abs()));
        let fixed: f64 = slopes.iter().zip(known).map(|(slope, it)| slope * it).sum();
        let shift = if self.is_strict { -STRICTNESS } else { EASING };
        Row {
            constant: (self.constant + fixed) / size + shift,
            terms: slopes[known.len()..]
                .iter()
                .map(|it| it / size)
                .enumerate()
                .collect(),
        }
    }
}

/// The least and the greatest value of the first variable. None if no values meet the rows.
fn range(rows: &[Row], count: usize) -> Option<[f64; 2]> {
    let unit = |place: usize, length: usize| DVector::from_fn(length, |j, _| f64::from(j == place));
    let program = |cost: DVector<f64>| {
        let has_margin = cost.len() > count;
        let mut program = Program::new(cost);
        for mut row in rows.iter().cloned() {
            row.terms.extend(has_margin.then_some((count, -1.0)));
            program.rows.push(row);
        }
        program
            .rows
            .extend(has_margin.then(|| Row::at_most(count, 1.0)));
        for index in 0..count {
            program.bound(index, LARGEST);
        }
        program
    };
    let margin = unit(count, count + 1);
    let lowest = rows.iter().fold(0.0, |least, it| it.constant.min(least));
    let inside = program(-&margin)
        .solve((lowest - 1.0) * &margin, |z| z[count] > 1e-2)
        .z;
    let end = |sign: f64| {
        program(sign * unit(0, count))
            .solve(inside.rows(0, count).into(), |_| false)
            .z[0]
    };
    (inside[count] > 0.0).then(|| [end(1.0), end(-1.0)])
}

/// Each is the shortest that leaves values for the later ones.
pub(super) fn numbers(conditions: &[Condition], shape: &[Vec<i32>]) -> Option<Vec<BigRational>> {
    let mut numbers = Vec::new();
    let mut known = Vec::new();
    while known.len() < shape.len() {
        let rows = Vec::from_iter(conditions.iter().map(|it| it.row(shape, &known)));
        let [low, high] = range(&rows, shape.len() - known.len())?;
        let number = between(low, high)?;
        known.push(number.to_f64()?);
        numbers.push(number);
    }
    Some(numbers)
}
