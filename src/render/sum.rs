//! A sum of terms with their coefficients.

use super::notation::{Notation, Numeral};
use minimax_check_core::enclosure::Interval;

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
        out += &match Numeral::exact(coefficient.abs()) {
            number if factor.is_empty() => notation.number(number),
            Numeral::Fraction(p, q) => {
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

/// Makes the first coefficient of a sum positive, and gives the sign that it had.
pub(super) fn take_sign(summands: &mut [Summand]) -> f64 {
    let sign = summands
        .iter()
        .find(|it| it.0 != 0.0)
        .map_or(1.0, |it| it.0.signum());
    summands.iter_mut().for_each(|it| it.0 *= sign);
    sign
}

/// The one term of a sum, if it has no more.
pub(super) fn lone(summands: &[Summand]) -> Option<(f64, &str)> {
    let mut present = summands.iter().filter(|it| it.0 != 0.0);
    let first = present.next().map_or((0.0, ""), |it| (it.0, &it.1));
    present.next().is_none().then_some(first)
}

/// None if it would round, since a printed problem is to be the very one.
pub(super) fn product(a: f64, b: f64) -> Option<f64> {
    let product = Interval::from(a) * b;
    (product.radius() == 0.0).then_some(product.lo())
}
