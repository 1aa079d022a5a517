//! A sum of terms with their coefficients.

use super::notation::{Notation, Number};

/// A longer formula is cut short: nobody checks it on paper.
const LONGEST: usize = 40;

/// A coefficient and what it multiplies.
pub(super) type Summand = (f64, String);

pub(super) fn sum(summands: &[Summand], notation: Notation) -> String {
    let mut out = String::new();
    for (index, (coefficient, factor)) in summands
        .iter()
        .filter(|(coefficient, _)| *coefficient != 0.0)
        .enumerate()
    {
        if index == LONGEST {
            return out + &notation.math(" + …");
        }
        out += &notation.math(
            [["", "−"], [" + ", " − "]][usize::from(index > 0)][usize::from(*coefficient < 0.0)],
        );
        out += &match Number::exact(coefficient.abs()) {
            number if factor.is_empty() => notation.number(number),
            Number::Fraction(p, q) => {
                let top = if p == 1.0 {
                    factor.clone()
                } else {
                    format!("{p}{factor}")
                };
                if q == 1.0 {
                    top
                } else {
                    notation.fraction(&top, q)
                }
            }
            decimal => format!(
                "{}{}{factor}",
                notation.number(decimal),
                notation.pick("·", r"\,")
            ),
        };
    }
    if out.is_empty() { "0".into() } else { out }
}
