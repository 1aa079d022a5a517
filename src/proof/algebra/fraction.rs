//! Rational functions of the parameters.

use super::divisors::{factors, gcd, quotient};
use super::polynomial::{Monomial, Polynomial};
use super::work::spend;
use num_bigint::BigInt;
use num_rational::BigRational;
use std::hash::{Hash, Hasher};
use std::ops::{Add, Div, Mul, Neg, Sub};
use std::sync::Arc;

/// The highest degree in one variable, the most terms, and the longest coefficient.
const DEGREE: u8 = 48;
const TERMS: usize = 600;
const BITS: u64 = 8192;

/// A quotient of two polynomials in lowest terms, with no root of a number below the line.
///
/// A division by 0, or a result past the limits on size or on work, is undefined. Like NaN, that spreads,
/// equals nothing, and has no sign.
#[derive(Clone, Debug)]
pub struct Fraction(Arc<[Polynomial; 2]>);

impl Fraction {
    fn new(top: Polynomial, bottom: Polynomial) -> Self {
        Self(Arc::new([top, bottom]))
    }

    fn undefined() -> Self {
        Self::new(Polynomial::constant(1), Polynomial::default())
    }

    /// From two polynomials with no common factor.
    fn of_coprime(top: Polynomial, bottom: Polynomial) -> Self {
        let is_small = |it: &Polynomial| {
            let terms = it.terms();
            terms.len() <= TERMS
                && terms.iter().all(|(monomial, coefficient)| {
                    monomial.iter().all(|it| *it <= DEGREE) && coefficient.bits() <= BITS
                })
        };
        if bottom.is_zero() || !is_small(&top) || !is_small(&bottom) {
            Self::undefined()
        } else if top.is_zero() {
            Self::default()
        } else if top.degree_in_surds() > 1 || bottom.degree_in_surds() > 0 {
            Self::with_rational_bottom(top.reduced(), bottom.reduced())
        } else if bottom.leads_with_minus() {
            Self::new(-&top, -&bottom)
        } else {
            Self::new(top, bottom)
        }
    }

    /// (a + b√p)(a − b√p) has no √p.
    fn with_rational_bottom(top: Polynomial, bottom: Polynomial) -> Self {
        let (top, bottom) = match bottom.conjugate() {
            Some(conjugate) => (&top * &conjugate, (&bottom * &conjugate).reduced()),
            None => (top, bottom),
        };
        Self::from(top) * Self::of_coprime(Polynomial::constant(1), bottom)
    }

    pub fn variable(index: usize) -> Self {
        Polynomial::power(index, 1).into()
    }

    pub fn top(&self) -> &Polynomial {
        &self.0[0]
    }

    /// 0 if this is undefined.
    pub fn bottom(&self) -> &Polynomial {
        &self.0[1]
    }

    pub fn is_defined(&self) -> bool {
        !self.bottom().is_zero()
    }

    pub fn is_zero(&self) -> bool {
        self.top().is_zero()
    }

    pub fn is_one(&self) -> bool {
        self.top().is_one() && self.bottom().is_one()
    }

    pub fn variables(&self) -> impl Iterator<Item = usize> {
        self.top().variables().chain(self.bottom().variables())
    }

    /// Its terms, above and below.
    pub fn size(&self) -> usize {
        self.top().terms().len() + self.bottom().terms().len()
    }

    /// Quotients of one term each, whose sum it is. The whole part of a long division comes first, so that
    /// p/(p + 1) is 1 and −1/(p + 1).
    pub fn summands(&self) -> Vec<Self> {
        let of_term = |it: &(Monomial, BigInt)| Self::from(Polynomial::term(it.0, it.1.clone()));
        let mut summands = Vec::new();
        let mut rest = self.clone();
        let divides = |a: &Monomial, b: &Monomial| a.iter().zip(b).all(|(a, b)| a <= b);
        while let Some(leading) = rest.bottom().terms().first()
            && let Some(term) = rest
                .top()
                .terms()
                .iter()
                .find(|it| divides(&leading.0, &it.0))
        {
            let whole = of_term(term) / of_term(leading);
            rest = rest - &whole;
            summands.push(whole);
        }
        let bottom = Self::from(rest.bottom().clone());
        summands.extend(rest.top().terms().iter().map(|it| of_term(it) / &bottom));
        summands
    }

    pub fn recip(&self) -> Self {
        if !self.is_defined() {
            return Self::undefined();
        }
        Self::of_coprime(self.bottom().clone(), self.top().clone())
    }

    pub fn pow(&self, exponent: i32) -> Self {
        let base = match exponent {
            _ if !self.is_defined() => return Self::undefined(),
            ..0 => self.recip(),
            _ => self.clone(),
        };
        (0..exponent.unsigned_abs()).fold(1.into(), |power: Self, _| power * &base)
    }

    /// With a value in place of a variable.
    pub fn substitute(&self, variable: usize, value: &Self) -> Self {
        if self.variables().all(|it| it != variable) {
            return self.clone();
        }
        let horner = |polynomial: &Polynomial| {
            let coefficients = polynomial.coefficients(variable).into_iter().rev();
            coefficients.fold(Self::default(), |sum, it| sum * value + Self::from(it))
        };
        horner(self.top()) / horner(self.bottom())
    }

    /// A number, and factors with their powers, whose product this is. None if it is undefined.
    pub fn factors(&self) -> Option<(BigRational, Vec<(Polynomial, i32)>)> {
        let (above, mut all) = factors(self.top());
        let (below, divisors) = factors(self.bottom());
        all.extend(divisors.into_iter().map(|(it, power)| (it, -power)));
        self.is_defined()
            .then(|| (BigRational::new(above, below), all))
    }

    /// Whether both are defined, and there is work left for an operation on them.
    fn can_meet(&self, other: &Self) -> bool {
        let [a, b] = [self, other].map(|it| it.top().weight() + it.bottom().weight());
        self.is_defined() && other.is_defined() && spend(a * b)
    }

    fn plus(&self, other: &Self) -> Self {
        if !self.can_meet(other) {
            return Self::undefined();
        }
        let common = gcd(self.bottom(), other.bottom());
        let mine = quotient(self.bottom(), &common);
        let theirs = quotient(other.bottom(), &common);
        let top = &(self.top() * &theirs) + &(other.top() * &mine);
        let shared = gcd(&top, &common);
        let bottom = &mine * &quotient(other.bottom(), &shared);
        Self::of_coprime(quotient(&top, &shared), bottom)
    }

    fn times(&self, other: &Self) -> Self {
        if !self.can_meet(other) {
            return Self::undefined();
        }
        if self.is_one() || other.is_one() {
            return if self.is_one() { other } else { self }.clone();
        }
        let first = gcd(self.top(), other.bottom());
        let second = gcd(other.top(), self.bottom());
        Self::of_coprime(
            &quotient(self.top(), &first) * &quotient(other.top(), &second),
            &quotient(self.bottom(), &second) * &quotient(other.bottom(), &first),
        )
    }

    fn minus(&self, other: &Self) -> Self {
        self.plus(&-other)
    }

    fn over(&self, other: &Self) -> Self {
        self.times(&other.recip())
    }
}

impl PartialEq for Fraction {
    fn eq(&self, other: &Self) -> bool {
        self.is_defined() && self.0 == other.0
    }
}

// One that is undefined is not equal to itself, and so is never found as a key.
impl Eq for Fraction {}

impl Hash for Fraction {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

impl Default for Fraction {
    fn default() -> Self {
        Self::new(Polynomial::default(), Polynomial::constant(1))
    }
}

impl From<Polynomial> for Fraction {
    fn from(top: Polynomial) -> Self {
        Self::of_coprime(top, Polynomial::constant(1))
    }
}

impl From<i32> for Fraction {
    fn from(value: i32) -> Self {
        Polynomial::constant(value).into()
    }
}

impl From<&BigRational> for Fraction {
    fn from(value: &BigRational) -> Self {
        let [top, bottom] =
            [value.numer(), value.denom()].map(|it| Polynomial::constant(it.clone()));
        Self::of_coprime(top, bottom)
    }
}

impl Neg for &Fraction {
    type Output = Fraction;

    fn neg(self) -> Fraction {
        Fraction::new(-self.top(), self.bottom().clone())
    }
}

impl Neg for Fraction {
    type Output = Fraction;

    fn neg(self) -> Fraction {
        -&self
    }
}

/// Each operator, on values and on references, and with a whole number on its right.
macro_rules! operators {
    ($($Trait:ident $method:ident $by:ident),*) => {$(
        operators!(@one $Trait $method $by, Fraction);
        operators!(@one $Trait $method $by, &Fraction);
    )*};
    (@one $Trait:ident $method:ident $by:ident, $Left:ty) => {
        impl $Trait<&Fraction> for $Left {
            type Output = Fraction;
            fn $method(self, other: &Fraction) -> Fraction {
                self.$by(other)
            }
        }
        impl $Trait<Fraction> for $Left {
            type Output = Fraction;
            fn $method(self, other: Fraction) -> Fraction {
                self.$by(&other)
            }
        }
        impl $Trait<i32> for $Left {
            type Output = Fraction;
            fn $method(self, other: i32) -> Fraction {
                self.$by(&other.into())
            }
        }
    };
}

operators!(Add add plus, Sub sub minus, Mul mul times, Div div over);
