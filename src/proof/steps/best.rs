//! The best value of a parameter. To put it in would divide by 0 where a coefficient is 0.

use super::atom::{Head, Name, Names, Sign, Sum};
use super::frame::Frame;
use super::known::{Derived, Known, Refusal};
use super::product::Exponent;
use crate::algebra::Fraction;
use minimax_check_lang::text::graph::{Node, Op, Values};
use num_traits::{One, Signed, Zero};
use std::collections::BTreeMap;

/// The most that the two powers add up to, as whole numbers with no common factor.
const DEGREE: i64 = 12;

impl Frame {
    /// Let a/sᵖ + bs^q + c ≥ 0 for every s > 0, with a, b ≥ 0 and a, b, c free of s. Then it holds with the
    /// infimum in place of the first two terms. For whole p and q that is (p + q)((a/q)^q·(b/p)ᵖ)^(1/(p + q)).
    pub fn best_value(&self, known: &Known, s: usize) -> Derived {
        let (c, parts) = self.in_powers(&known.value, s)?;
        let least = match &Vec::from_iter(parts)[..] {
            [_] => Sum::default(),
            [(falling, a), (rising, b)] if falling.is_negative() && rising.is_positive() => {
                let (p, q) = (-falling / rising).into_raw();
                Refusal::Mismatch.unless(p + q <= DEGREE)?;
                let raised = |it: &Sum, count: i64| {
                    let share = it.scaled(&Fraction::from(count as i32).recip());
                    self.terms.power(&share, count.into())
                };
                let product = self.product(&raised(a, q), &raised(b, p));
                let root = self.terms.power(&product, Exponent::new(1, p + q));
                root.scaled(&((p + q) as i32).into())
            }
            _ => return Err(Refusal::Mismatch),
        };
        Ok(Known::new(least + &c, &[known]))
    }

    /// The same for a/s^q + bs + c with any q > 0 that is free of s. The infimum of the first two terms is
    /// (1 + 1/q)(qa)^(1/(q + 1))·b^(q/(q + 1)).
    pub fn best_value_at(&self, known: &Known, s: usize, q: &Sum) -> Derived {
        let terms = &self.terms;
        let names_it = |it: &Names| it.contains(&Name::Parameter(s));
        Refusal::Mismatch.unless(self.sign(q) == Sign::Positive && !names_it(&q.names()))?;
        let falling = known
            .value
            .filtered(|term| term.factors().any(|it| names_it(&it.0.names)));
        let (c, mut parts) = self.in_powers(&(&known.value - &falling), s)?;
        let b = parts.remove(&Exponent::one()).unwrap_or_default();
        let a = self.product(
            &falling,
            &terms.any_power(&Sum::constant(Fraction::variable(s)), q),
        );
        Refusal::Mismatch
            .unless(parts.is_empty() && self.sign(&a) > Sign::Any && !names_it(&a.names()))?;
        let sum = q + &1.into();
        let raised = |base: &Sum, share: &Sum| terms.any_power(base, &terms.over(share, &sum));
        let mean = self.product(&raised(&self.product(q, &a), &1.into()), &raised(&b, q));
        Ok(Known::new(
            self.product(&terms.over(&sum, q), &mean) + &c,
            &[known],
        ))
    }

    /// The terms that are free of a parameter which may vary, and the nonnegative coefficient of each other
    /// power of it.
    fn in_powers(&self, sum: &Sum, s: usize) -> Result<(Sum, BTreeMap<Exponent, Sum>), Refusal> {
        self.vary([Name::Parameter(s)])?;
        Refusal::Restricted.unless(self.is_any_positive(s))?;
        let mut parts = self.by_powers(sum, s);
        let is_free = |it: &Sum| !it.names().contains(&Name::Parameter(s));
        Refusal::Mismatch.unless(parts.values().all(is_free))?;
        let c = parts.remove(&Exponent::zero()).unwrap_or_default();
        Refusal::Mismatch.unless(parts.values().all(|it| self.sign(it) > Sign::Any))?;
        Ok((c, parts))
    }

    /// The logarithm of a parameter, if it takes every positive value.
    pub fn log_of_parameter(&self, s: usize) -> Option<Sum> {
        self.is_any_positive(s)
            .then(|| self.terms.log(&Sum::constant(Fraction::variable(s))))
    }

    /// The coefficient of each power of a parameter, which may still name it.
    fn by_powers(&self, sum: &Sum, s: usize) -> BTreeMap<Exponent, Sum> {
        let variable = Fraction::variable(s);
        let root = self
            .terms
            .atom(Head::Group, vec![Sum::constant(variable.clone())]);
        let mut parts = BTreeMap::<Exponent, Sum>::new();
        for (monomial, coefficient) in sum.entries() {
            let of_root = monomial.exponent(&root);
            let monomial = monomial.filtered(|it| *it != root);
            let below = coefficient.bottom().coefficients(s);
            let lowest = below.iter().take_while(|it| it.is_zero()).count();
            let bottom = Fraction::from(coefficient.bottom().clone()) / variable.pow(lowest as i32);
            for (power, top) in coefficient.top().coefficients(s).into_iter().enumerate() {
                let part = parts
                    .entry(of_root + power as i64 - lowest as i64)
                    .or_default();
                part.add_term(monomial.clone(), Fraction::from(top) / &bottom);
            }
        }
        parts.retain(|_, part| !part.is_zero());
        parts
    }

    /// Whether a parameter is one of a `for`, takes every positive value, and bounds no other.
    fn is_any_positive(&self, s: usize) -> bool {
        let ranges = &self.terms.region.ranges;
        let range = &ranges[s];
        let is_own = |it: &Node| matches!(&it.op, Op::Ranged(own) if own.name == range.name && own.values == Values::Real);
        let ends = ranges.iter().flat_map(|it| {
            let bounds = it.bounds.iter().map(|it| &it.value);
            (0..2).filter_map(|end| it.end(end)).chain(bounds)
        });
        (self.outline.graph.nodes.iter().any(is_own) || range.name == "nu")
            && range.from.is_zero()
            && range.to.is_none()
            && range.bounds.is_empty()
            && ends.flat_map(Fraction::variables).all(|it| it != s)
    }
}
