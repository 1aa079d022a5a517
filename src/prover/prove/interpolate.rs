//! The rational function of the least degree through some values.

use super::floats::approximate;
use super::simplest::recognise;
use crate::sdp::FLOPS;
use minimax_check_proof::algebra::{Fraction, work};
use nalgebra::{DMatrix, DVector};

/// The highest degree above and below the line together, and the most coefficients.
const DEGREE: usize = 10;
const COEFFICIENTS: usize = 80;
/// No more lists of exponents are made than this, which is past what any use takes.
const LISTS: usize = 1000;
/// How many more values there are than coefficients.
const SPARE: usize = 5;

/// The value of a function at a point, and a bound on its error.
pub(super) struct Datum {
    pub point: Vec<f64>,
    pub value: f64,
    pub error: f64,
}

/// The lists of so many exponents, each up to one limit and together up to another, by their sums.
pub(super) fn exponents(count: usize, each: usize, together: usize) -> Vec<Vec<usize>> {
    let mut lists = vec![Vec::new()];
    for _ in 0..count {
        let longer = |list: &Vec<usize>| {
            let most = each.min(together - list.iter().sum::<usize>());
            Vec::from_iter((0..=most).map(|it| [&list[..], &[it]].concat()))
        };
        lists = lists.iter().flat_map(longer).take(LISTS).collect();
    }
    lists.sort_by_key(|it| it.iter().sum::<usize>());
    lists
}

/// A product of powers of the variables, and whether it stands below the line.
type Monomial = (Vec<usize>, bool);

struct Fit<'a> {
    data: &'a [Datum],
    variables: &'a [usize],
    roots: &'a [Fraction],
}

/// `data` gives at least so many values. `roots` are those of numbers that a coefficient may have.
pub(super) fn interpolate(
    variables: &[usize],
    roots: &[Fraction],
    mut data: impl FnMut(usize) -> Option<Vec<Datum>>,
) -> Option<Fraction> {
    let count = variables.len();
    for degree in 0..=if count == 0 { 0 } else { DEGREE } {
        for below in 0..=degree {
            let side = |degree, is_below| {
                exponents(count, degree, degree)
                    .into_iter()
                    .map(move |it| (it, is_below))
            };
            let monomials = Vec::from_iter(side(degree - below, false).chain(side(below, true)));
            if monomials.len() <= COEFFICIENTS {
                let data = &data(if count == 0 {
                    1
                } else {
                    monomials.len() + SPARE
                })?;
                if let Some(function) = (Fit {
                    data,
                    variables,
                    roots,
                })
                .through(monomials)
                {
                    return Some(function);
                }
            }
        }
    }
    None
}

impl Fit<'_> {
    /// The coefficients for which top − value·bottom is least, and the share that each has in it.
    /// None unless that is within the errors.
    fn null_vector(&self, monomials: &[Monomial]) -> Option<[DVector<f64>; 2]> {
        let [rows, count] = [self.data.len().max(monomials.len()), monomials.len()];
        work::spend((3 * rows * count * (count + 50) / FLOPS) as u64).then_some(())?;
        let mut matrix = DMatrix::from_fn(rows, count, |r, c| {
            let datum = &self.data[r % self.data.len()];
            let (exponents, is_below) = &monomials[c];
            let powers = self.variables.iter().zip(exponents);
            let product: f64 = powers
                .map(|(it, k)| datum.point[*it].powi(*k as i32))
                .product();
            product * if *is_below { -datum.value } else { 1.0 }
        });
        let mut scales = DVector::from_element(count, 1.0);
        for _ in 0..2 {
            for mut row in matrix.row_iter_mut() {
                row.normalize_mut();
            }
            for (mut column, scale) in matrix.column_iter_mut().zip(&mut scales) {
                *scale /= column.normalize_mut();
            }
        }
        let mut triangle = matrix.clone().qr().unpack_r();
        triangle.set_diagonal(
            &triangle
                .diagonal()
                .map(|it| it.abs().max(1e-17).copysign(it)),
        );
        let mut shares = DVector::from_fn(count, |j, _| 1.0 + 0.37 * j as f64);
        for _ in 0..3 {
            triangle.tr_solve_upper_triangular_mut(&mut shares);
            triangle.solve_upper_triangular_mut(&mut shares);
            shares.normalize_mut();
        }
        let errors = self.data.iter().map(|it| it.error / it.value.abs());
        let error = errors.fold(0.0, f64::max);
        ((matrix * &shares).norm() <= error).then(|| [shares.component_mul(&scales), shares.abs()])
    }

    fn through(&self, monomials: Vec<Monomial>) -> Option<Fraction> {
        // Without the terms that are only noise, the others are known better.
        let [_, shares] = self.null_vector(&monomials)?;
        let (monomials, [coefficients, shares]) =
            [1e-3, 1e-5, 0.0].into_iter().find_map(|least| {
                let kept = monomials.iter().zip(&shares).filter(|it| *it.1 >= least);
                let kept = Vec::from_iter(kept.map(|it| it.0.clone()));
                let fit = self.null_vector(&kept)?;
                Some((kept, fit))
            })?;
        let coefficients = &coefficients / coefficients[shares.imax()];
        [1e-9, 1e-8, 1e-7, 1e-6, 1e-5, 1e-4, 1e-3]
            .into_iter()
            .find_map(|tolerance| {
                let mut sides = [Fraction::default(), Fraction::default()];
                for ((exponents, is_below), coefficient) in monomials.iter().zip(&coefficients) {
                    let powers = self.variables.iter().zip(exponents);
                    let powers = powers.map(|(it, k)| Fraction::variable(*it).pow(*k as i32));
                    let number = recognise(*coefficient, tolerance, self.roots)?;
                    let side = &mut sides[usize::from(*is_below)];
                    *side = &*side + powers.fold(number, |product, it| product * it);
                }
                let function = &sides[0] / &sides[1];
                let fits =
                    |it: &Datum| (approximate(&function, &it.point) - it.value).abs() <= it.error;
                self.data.iter().all(fits).then_some(function)
            })
    }
}
