//! Completing squares, and a form as a reader would write it.

use crate::algebra::{Fraction, Region};
use crate::rules::form::{Form, Key, Vector};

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
        if !region.is_nonnegative(&weight) || !form.is_defined() {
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
        let bottom = vector.terms().nth(index).map(|it| it.1.bottom().clone());
        let denominator = bottom.map_or_else(|| 1.into(), Fraction::from);
        weight = weight / denominator.pow(2);
        vector = denominator * vector;
    }
    (weight, vector)
}

/// What a coefficient of a form multiplies, as a reader would write it.
pub enum Summand {
    /// A key that is no product.
    Value(Key),
    Square(Vector),
    Dot(Vector, Vector),
}

impl Form {
    /// As squares if it is a sum of them or their negative, and else as values and inner products.
    pub fn summands(&self, region: &Region) -> Vec<(Fraction, Summand)> {
        for sign in [1, -1] {
            if let Ok(squares) = squares(Fraction::from(sign) * self.clone(), region) {
                let summand = |(weight, it)| (weight * Fraction::from(sign), Summand::Square(it));
                return squares.into_iter().map(summand).collect();
            }
        }
        let mut summands = Vec::new();
        let mut rest = self.clone();
        while let Some((key, coefficient)) = rest.first() {
            let summand = match key {
                Key::Value(_) | Key::Extremum(_) | Key::Number(_) => {
                    rest = rest - &coefficient * &Self::of(key);
                    Summand::Value(key)
                }
                Key::Product(symbol, _) => {
                    let partner = coefficient.recip() * rest.row(symbol);
                    rest = rest - &coefficient * &Vector::of(symbol).dot(&partner);
                    match partner.single() == Some(symbol) {
                        true => Summand::Square(partner),
                        false => Summand::Dot(Vector::of(symbol), partner),
                    }
                }
            };
            summands.push((coefficient, summand));
            if !rest.is_defined() {
                break;
            }
        }
        summands
    }
}
