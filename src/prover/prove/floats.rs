//! Rational functions in floats.

use minimax_check_proof::algebra::{Fraction, Polynomial, surds, work};
use num_rational::BigRational;
use num_traits::ToPrimitive;

/// A sum that is this much smaller than its terms is computed again, exactly.
const CANCELLATION: f64 = 1e-4;

fn evaluate(polynomial: &Polynomial, point: &[f64]) -> f64 {
    let roots = |monomial: &[u8]| {
        let roots = surds().filter(|it| monomial[it.0] > 0);
        roots.map(|it| f64::from(it.1)).product::<f64>().sqrt()
    };
    let powers = |monomial: &[u8]| {
        let powers = point.iter().zip(monomial).filter(|it| *it.1 > 0);
        Vec::from_iter(powers.map(|(x, k)| (*x, i32::from(*k))))
    };
    let mut sum = 0.0;
    let mut size = 0.0;
    for (monomial, coefficient) in polynomial.terms() {
        let mut term = coefficient.to_f64().unwrap_or(f64::NAN) * roots(monomial);
        for (x, k) in point.iter().zip(monomial) {
            term *= x.powi(i32::from(*k));
        }
        sum += term;
        size += term.abs();
    }
    work::spend(polynomial.terms().len() as u64);
    if sum.abs() >= CANCELLATION * size || !size.is_finite() {
        return sum;
    }
    // Each float is a whole number over a power of two, and so is their sum.
    work::spend(20 * polynomial.terms().len() as u64);
    let exact = |x: f64| BigRational::from_float(x).unwrap_or_default().into_raw();
    let mut sum = exact(0.0);
    for (monomial, coefficient) in polynomial.terms() {
        let mut term = exact(roots(monomial));
        term.0 *= coefficient;
        for (x, k) in powers(monomial) {
            let (top, bottom) = exact(x);
            term = (term.0 * top.pow(k as u32), term.1 * bottom.pow(k as u32));
        }
        if term.1 > sum.1 {
            std::mem::swap(&mut term, &mut sum);
        }
        sum.0 += term.0 << (sum.1.bits() - term.1.bits());
    }
    BigRational::new_raw(sum.0, sum.1)
        .to_f64()
        .unwrap_or(f64::NAN)
}

pub(super) fn approximate(value: &Fraction, point: &[f64]) -> f64 {
    evaluate(value.top(), point) / evaluate(value.bottom(), point)
}
