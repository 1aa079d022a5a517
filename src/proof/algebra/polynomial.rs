//! Polynomials in several variables, with whole coefficients.

use super::work::spend;
use num_bigint::BigInt;
use num_traits::{One, Signed, Zero};
use smallvec::{SmallVec, smallvec};
use std::cmp::Reverse;
use std::ops::{Add, Mul, Neg, Sub};

/// The most parameters. The further variables are roots of primes.
pub(crate) const PARAMETERS: usize = 20;
pub(super) const VARIABLES: usize = PARAMETERS + 6;

/// The exponent of each variable.
pub(crate) type Monomial = [u8; VARIABLES];

/// Most polynomials have one term, which then needs no allocation.
type Terms = SmallVec<[(Monomial, BigInt); 1]>;

/// Its terms, none of them 0, from the greatest monomial down.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Polynomial(Terms);

impl Polynomial {
    /// The sum of some terms.
    fn collected(mut terms: Terms) -> Self {
        spend(terms.iter().map(|it| (1 + it.1.bits() / 512).pow(2)).sum());
        if terms.len() > 1 {
            terms.sort_by_key(|it| Reverse(it.0));
            terms.dedup_by(|later, kept| {
                let are_alike = later.0 == kept.0;
                if are_alike {
                    kept.1 += &later.1;
                }
                are_alike
            });
        }
        terms.retain(|(_, coefficient)| !coefficient.is_zero());
        Self(terms)
    }

    pub fn term(monomial: Monomial, coefficient: BigInt) -> Self {
        Self::collected(Terms::from_buf([(monomial, coefficient)]))
    }

    pub fn constant(value: impl Into<BigInt>) -> Self {
        Self::term([0; VARIABLES], value.into())
    }

    pub fn power(variable: usize, exponent: u8) -> Self {
        let mut monomial = [0; VARIABLES];
        monomial[variable] = exponent;
        Self::term(monomial, BigInt::one())
    }

    pub fn terms(&self) -> &[(Monomial, BigInt)] {
        &self.0
    }

    /// Its terms, where one with a long coefficient counts as several.
    pub fn weight(&self) -> u64 {
        self.0.iter().map(|(_, it)| 1 + it.bits() / 256).sum()
    }

    pub fn is_zero(&self) -> bool {
        self.0.is_empty()
    }

    pub fn is_constant(&self) -> bool {
        self.0.first().is_none_or(|(it, _)| *it == [0; VARIABLES])
    }

    pub fn is_one(&self) -> bool {
        self.is_constant() && self.0.first().is_some_and(|(_, it)| it.is_one())
    }

    pub fn leads_with_minus(&self) -> bool {
        self.0.first().is_some_and(|(_, it)| it.is_negative())
    }

    pub fn degree(&self, variable: usize) -> u8 {
        self.0.iter().map(|(it, _)| it[variable]).max().unwrap_or(0)
    }

    /// The variables that occur, from the first.
    pub fn letters(&self) -> impl DoubleEndedIterator<Item = usize> + use<> {
        let mut degrees = [0; VARIABLES];
        for (monomial, _) in &self.0 {
            degrees = std::array::from_fn(|variable| degrees[variable] | monomial[variable]);
        }
        (0..VARIABLES).filter(move |&variable| degrees[variable] > 0)
    }

    /// Those that are parameters.
    pub fn variables(&self) -> impl DoubleEndedIterator<Item = usize> + use<> {
        self.letters().filter(|&variable| variable < PARAMETERS)
    }

    /// What multiplies each power of a variable, from the power 0 up.
    pub fn coefficients(&self, variable: usize) -> Vec<Self> {
        let mut coefficients = vec![Self::default(); usize::from(self.degree(variable)) + 1];
        for (mut monomial, coefficient) in self.0.iter().cloned() {
            let exponent = std::mem::take(&mut monomial[variable]);
            let Self(terms) = &mut coefficients[usize::from(exponent)];
            terms.push((monomial, coefficient));
        }
        coefficients
    }

    pub fn derivative(&self, variable: usize) -> Self {
        let term = |(mut monomial, coefficient): (Monomial, BigInt)| {
            let exponent = monomial[variable];
            monomial[variable] = exponent.checked_sub(1)?;
            Some((monomial, coefficient * exponent))
        };
        self.0.iter().cloned().filter_map(term).collect()
    }

    /// The quotient, if nothing is left over. A trial may be given up, once the work is spent.
    pub fn divide(&self, divisor: &Self) -> Option<Self> {
        self.divide_while(divisor, || spend(0))
    }

    pub(super) fn divide_while(&self, divisor: &Self, goes_on: fn() -> bool) -> Option<Self> {
        if divisor.is_one() {
            return Some(self.clone());
        }
        let (top, leading) = divisor.0.first()?;
        let degrees: Monomial = std::array::from_fn(|variable| self.degree(variable));
        let divide_term = |(monomial, coefficient): &(Monomial, BigInt)| {
            let divides = (0..VARIABLES).all(|i| (top[i]..=degrees[i]).contains(&monomial[i]));
            (divides && (coefficient % leading).is_zero()).then(|| {
                let monomial = std::array::from_fn(|i| monomial[i] - top[i]);
                (monomial, coefficient / leading)
            })
        };
        if divisor.0.len() == 1 {
            return self.0.iter().map(divide_term).collect();
        }
        let mut rest = self.clone();
        let mut quotient = Terms::new();
        while let Some(first) = rest.0.first() {
            let term = divide_term(first).filter(|_| goes_on())?;
            rest = &rest - &(divisor * &Self(smallvec![term.clone()]));
            quotient.push(term);
        }
        Some(Self(quotient))
    }
}

impl FromIterator<(Monomial, BigInt)> for Polynomial {
    fn from_iter<I: IntoIterator<Item = (Monomial, BigInt)>>(terms: I) -> Self {
        Self::collected(Terms::from_iter(terms))
    }
}

impl Add for &Polynomial {
    type Output = Polynomial;

    fn add(self, other: Self) -> Polynomial {
        self.0.iter().chain(&other.0).cloned().collect()
    }
}

impl Neg for &Polynomial {
    type Output = Polynomial;

    fn neg(self) -> Polynomial {
        Polynomial(self.0.iter().map(|(it, value)| (*it, -value)).collect())
    }
}

impl Sub for &Polynomial {
    type Output = Polynomial;

    fn sub(self, other: Self) -> Polynomial {
        self + &-other
    }
}

impl Mul for &Polynomial {
    type Output = Polynomial;

    fn mul(self, other: Self) -> Polynomial {
        let mut terms = Terms::with_capacity(self.0.len() * other.0.len());
        for (a, p) in &self.0 {
            for (b, q) in &other.0 {
                terms.push((product(a, b), p * q));
            }
        }
        Polynomial::collected(terms)
    }
}

fn product(a: &Monomial, b: &Monomial) -> Monomial {
    let sum = std::array::from_fn(|i| a[i].saturating_add(b[i]));
    assert!(!sum.contains(&u8::MAX), "a fraction limits its degrees");
    sum
}
