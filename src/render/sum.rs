//! A sum of terms with their coefficients.

use super::numeral::{Numeral, exact};
use minimax_check_core::enclosure::Interval;
use minimax_check_lang::text::{Binding, Phrase};

/// A longer formula is cut short: nobody checks it on paper.
const LONGEST: usize = 40;

/// A coefficient and what it multiplies.
pub(super) type Summand = (f64, Phrase);

/// Factors side by side, as they are.
pub(super) fn beside(a: impl Into<Phrase>, b: impl Into<Phrase>) -> Phrase {
    Phrase::row([a.into(), b.into()]).binding(Binding::Product)
}

fn term(size: f64, factor: &Phrase) -> Phrase {
    match Numeral::exact(size) {
        number if factor.is_empty() => number.phrase(),
        Numeral::Fraction(1.0, 1.0) => factor.clone(),
        Numeral::Fraction(p, 1.0) => beside(exact(p), factor),
        Numeral::Fraction(p, q) => term(p, factor).over(exact(q)),
        decimal => beside(decimal.phrase(), beside("·", factor)),
    }
}

pub(super) fn sum(summands: &[Summand]) -> Phrase {
    let present = summands.iter().filter(|it| it.0 != 0.0);
    let cut = present.clone().nth(LONGEST).map(|_| (false, "…".into()));
    let terms = present.map(|(it, factor)| (*it < 0.0, term(it.abs(), factor)));
    Phrase::sum(terms.take(LONGEST).chain(cut))
}

/// Makes the first coefficient of a sum positive, and gives the sign that it had.
pub(super) fn take_sign(summands: &mut [Summand]) -> f64 {
    let first = summands.iter().find(|it| it.0 != 0.0);
    let sign = first.map_or(1.0, |it| it.0.signum());
    for summand in summands {
        summand.0 *= sign;
    }
    sign
}

/// The one term of a sum, if it has no more.
pub(super) fn lone(summands: &[Summand]) -> Option<Summand> {
    let mut present = summands.iter().filter(|it| it.0 != 0.0);
    let first = present.next().cloned().unwrap_or_default();
    present.next().is_none().then_some(first)
}

/// None if it would round, since a printed problem is to be the very one.
pub(super) fn product(a: f64, b: f64) -> Option<f64> {
    let product = Interval::from(a) * b;
    (product.radius() == 0.0).then_some(product.lo())
}
