//! Completing squares.

use crate::algebra::{Fraction, Region};
use crate::{Form, Key, Vector};

/// Weights that are nonnegative on the region, and vectors, whose weighted squares add up to the
/// form. Else it may give a weight whose sign is the trouble.
pub fn squares(
    mut form: Form,
    region: &Region,
) -> Result<Vec<(Fraction, Vector)>, Option<Fraction>> {
    let mut squares = Vec::new();
    while !form.is_zero() {
        let diagonal = form.terms().filter_map(|(key, weight)| match key {
            Key::Product(a, b) if a == b => Some((a, weight.clone())),
            _ => None,
        });
        let (symbol, weight) = diagonal.min_by_key(|it| it.1.size()).ok_or(None)?;
        if !region.is_nonnegative(&weight) {
            return Err(Some(weight));
        }
        let vector = (&weight * 2).recip() * (form.row(symbol) + &weight * &Vector::of(symbol));
        form = form - &weight * &vector.square();
        squares.push(without_denominators(weight, vector));
    }
    Ok(squares)
}

/// The same square, with polynomials inside it.
fn without_denominators(mut weight: Fraction, mut vector: Vector) -> (Fraction, Vector) {
    for index in 0..vector.terms().count() {
        let denominator = vector
            .terms()
            .nth(index)
            .map(|term| Fraction::from(term.1.bottom().clone()));
        let denominator = denominator.unwrap_or_else(|| 1.into());
        weight = weight / denominator.pow(2);
        vector = denominator * vector;
    }
    (weight, vector)
}
