//! The normal forms of powers, exponentials and logarithms. The caller has made sure that each has a value.

use super::atom::{Atom, Head, Monomial, Sign, Sum};
use super::product::Exponent;
use super::terms::{EXPONENT, Terms};
use crate::algebra::Fraction;
use minimax_check_lang::text::graph::Function;
use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{One, Signed, ToPrimitive, Zero};
use std::cmp::Ordering;

/// Whole numbers are split into their prime factors below this.
const PRIMES: u32 = 200;
/// The greatest power of a sum or of a parameter that is written out.
const DEGREE: i64 = 48;

/// The value of a fraction that is a short rational number.
pub(super) fn exponent(value: &Fraction) -> Option<Exponent> {
    let (number, factors) = value.factors()?;
    let [top, bottom] = [number.numer().to_i64()?, number.denom().to_i64()?];
    let is_short = top.unsigned_abs().max(bottom.unsigned_abs()) <= EXPONENT.isqrt() as u64;
    (factors.is_empty() && is_short).then(|| Exponent::new(top, bottom))
}

fn fraction(value: Exponent) -> Fraction {
    (&BigRational::new((*value.numer()).into(), (*value.denom()).into())).into()
}

fn primes(mut number: BigInt, power: i32) -> Vec<(Fraction, i32)> {
    let whole = |it: BigInt| Fraction::from(&BigRational::from(it));
    let mut factors = Vec::new();
    for prime in 2..PRIMES {
        let mut count = 0;
        while (&number % prime).is_zero() {
            number /= prime;
            count += power;
        }
        factors.extend((count != 0).then(|| (whole(prime.into()), count)));
    }
    factors.extend((!number.is_one()).then(|| (whole(number), power)));
    factors
}

impl Terms {
    /// Nonnegative factors with their powers, whose product is a nonnegative value other than 0.
    fn nonnegative_factors(&self, value: &Fraction) -> Option<Vec<(Fraction, i32)>> {
        (self.sign_of_parameter(value) >= Sign::Nonnegative && !value.is_zero()).then_some(())?;
        let (number, factors) = value.factors()?;
        let mut all = primes(number.numer().abs(), 1);
        all.extend(primes(number.denom().clone(), -1));
        for (factor, power) in factors {
            let is_negative = self.region.strict_sign(&factor)? == Ordering::Less;
            all.push((
                Fraction::from(factor) * if is_negative { -1 } else { 1 },
                power,
            ));
        }
        Some(all)
    }

    /// A positive parameter, and a sum whose first coefficient is ±1 if that can be, with this product.
    pub fn content(&self, sum: &Sum) -> (Fraction, Sum) {
        let first = sum
            .entries()
            .next()
            .map(|it| it.1.clone())
            .unwrap_or_default();
        let is_positive = |it: &Fraction| self.sign_of_parameter(it) == Sign::Positive;
        let number = first.factors().map(|it| Fraction::from(&it.0.abs()));
        let mut candidates = [-&first, first].into_iter().chain(number);
        let content = candidates.find(is_positive).unwrap_or(1.into());
        let rest = sum.scaled(&content.recip());
        (content, rest)
    }

    /// The greatest product of nonnegative atoms that divides each term of a sum of nonnegative terms,
    /// and what is left.
    fn common_factor(&self, sum: &Sum) -> (Monomial, Sum) {
        let mut common = Monomial::one();
        if self.sign(sum) >= Sign::Nonnegative
            && let Some((first, _)) = sum.entries().next()
        {
            let least = |atom| sum.entries().map(|it| it.0.exponent(atom)).min();
            let atoms = first.factors().map(|it| it.0);
            common = atoms
                .filter(|it| it.sign >= Sign::Nonnegative)
                .filter_map(|it| Some((it, least(it).filter(Signed::is_positive)?)))
                .collect();
        }
        let inverse = common.pow((-1).into());
        let divided = |(it, c): (_, &Fraction)| self.term(inverse.times(it), c.clone());
        let rest = sum.entries().map(divided).sum();
        (common, rest)
    }

    fn group(&self, sum: Sum, power: Exponent) -> Sum {
        let group = self.atom(Head::Group, vec![sum]);
        self.term(Monomial::power(&group, power), 1.into())
    }

    fn power_of_parameter(&self, value: &Fraction, power: Exponent) -> Sum {
        if power.is_integer() && (power.is_positive() || self.is_nonzero(value)) {
            return Sum::constant(value.pow(power.to_integer() as i32));
        }
        let whole = || vec![(value.clone(), 1)];
        let factors = self.nonnegative_factors(value).unwrap_or_else(whole);
        let powers = factors.into_iter();
        let powers =
            powers.map(|(it, count)| self.group(Sum::constant(it), power * i64::from(count)));
        powers.fold(1.into(), |product, it| self.product(&product, &it))
    }

    /// (ab)^q = a^q·b^q for a whole q, and for any q if a and b are at least 0.
    pub fn power(&self, base: &Sum, power: Exponent) -> Sum {
        if power.is_integer() && !power.is_negative() {
            return self.repeated(base, power.to_integer().unsigned_abs());
        }
        if base.is_zero() && power.is_positive() {
            return Sum::default();
        }
        let raised = |monomial: &Monomial, coefficient: &Fraction| {
            let atoms = self.term(monomial.pow(power), 1.into());
            self.product(&atoms, &self.power_of_parameter(coefficient, power))
        };
        let is_nonnegative = |it: (&Atom, &Exponent)| it.0.sign > Sign::Any || !it.1.is_integer();
        if let Some((monomial, coefficient)) = base.single()
            && (power.is_integer()
                || (monomial.factors().all(is_nonnegative) && self.sign(base) > Sign::Any)
                || monomial.is_one())
        {
            return raised(monomial, coefficient);
        }
        if power.is_integer() && base.size() > 1 && self.sign(&-base) > Sign::Any {
            let sign = Fraction::from(-1).pow((power.to_integer() % 2) as i32);
            return self.power(&-base, power).scaled(&sign);
        }
        let (common, rest) = self.common_factor(base);
        let (content, rest) = self.content(&rest);
        self.product(&raised(&common, &content), &self.group(rest, power))
    }

    /// The exponent, if a power is one of those that `power` takes.
    pub fn short_exponent(power: &Sum) -> Option<Exponent> {
        exponent(&power.parameter()?).filter(|it| it.abs() <= DEGREE.into())
    }

    pub fn any_power(&self, base: &Sum, power: &Sum) -> Sum {
        match Self::short_exponent(power) {
            Some(power) => self.power(base, power),
            None if self.sign(base) == Sign::Positive => {
                self.exp(&self.product(power, &self.log(base)))
            }
            None if self.sign(base) > Sign::Any && self.sign(power) == Sign::Positive => {
                self.power_of_factors(base, power)
            }
            None => self.of(Head::Power, &[base, power]),
        }
    }

    /// (ab)^q = a^q·b^q, for a, b ≥ 0 and q > 0.
    fn power_of_factors(&self, base: &Sum, power: &Sum) -> Sum {
        let raised = |base: &Sum, power: &Sum| match self.sign(base) {
            Sign::Positive => self.any_power(base, power),
            _ if base.is_zero() => Sum::default(),
            _ => self.of(Head::Power, &[base, power]),
        };
        let (content, rest) = self.content(base);
        let is_split = |(monomial, coefficient): &(&Monomial, &Fraction)| {
            let is_plain = |it: (&Atom, &Exponent)| {
                it.0.sign == Sign::Positive || (it.0.sign > Sign::Any && it.1.is_positive())
            };
            coefficient.is_one() && monomial.factors().all(is_plain)
        };
        let of_content = raised(&Sum::constant(content), power);
        let Some((monomial, _)) = rest.single().filter(is_split) else {
            return self.product(&of_content, &raised(&rest, power));
        };
        let factors = monomial
            .factors()
            .map(|it| raised(&it.0.into(), &power.scaled(&fraction(*it.1))));
        factors.fold(of_content, |product, it| self.product(&product, &it))
    }

    /// exp(a + b) = exp(a)·exp(b), exp(qa) = exp(a)^q, and exp(log a) = a.
    pub fn exp(&self, sum: &Sum) -> Sum {
        let mut product = Sum::from(1);
        for (monomial, coefficient) in sum.entries() {
            for part in coefficient.summands() {
                let number = part.factors().and_then(|it| exponent(&(&it.0).into()));
                let power = number
                    .filter(|it| it.abs() <= DEGREE.into())
                    .unwrap_or(1.into());
                let unit = Sum::term(monomial.clone(), part / fraction(power));
                let base = match unit.atom() {
                    Some(log) if log.is(Function::Log) => log.args[0].clone(),
                    _ => self.of(Head::Function(Function::Exp), &[&unit]),
                };
                product = self.product(&product, &self.power(&base, power));
            }
        }
        product
    }

    /// log(ab) = log a + log b and log(a^q) = q·log a, for positive a and b.
    pub fn log(&self, sum: &Sum) -> Sum {
        let opaque = |it: &Sum| self.of(Head::Function(Function::Log), &[it]);
        let (content, rest) = self.content(sum);
        let whole = || vec![(content.clone(), 1)];
        let factors = self.nonnegative_factors(&content).unwrap_or_else(whole);
        let of_factor = |(it, count): (_, i32)| opaque(&Sum::constant(it)).scaled(&count.into());
        let of_content: Sum = factors.into_iter().map(of_factor).sum();
        // The factors of a positive product are positive if they are at least 0.
        let is_split = |(monomial, coefficient): &(&Monomial, &Fraction)| {
            coefficient.is_one() && monomial.factors().all(|it| it.0.sign > Sign::Any)
        };
        let Some((monomial, _)) = rest.single().filter(is_split) else {
            return of_content + &opaque(&rest);
        };
        let of_atom = |(atom, power): (&Atom, &Exponent)| {
            let log = match atom.head {
                Head::Function(Function::Exp) => atom.args[0].clone(),
                Head::Group => self.log(&atom.args[0]),
                _ => opaque(&atom.into()),
            };
            log.scaled(&fraction(*power))
        };
        of_content + &monomial.factors().map(of_atom).sum()
    }
}
