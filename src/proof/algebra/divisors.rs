//! Common divisors and factors of polynomials. Each is confirmed by a division, so one that is
//! missed only makes a formula longer.

use super::polynomial::{Monomial, Polynomial};
use super::work::spend;
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{Signed, ToPrimitive, Zero};

/// The longest whole numbers whose common divisor is looked for.
const BITS: u64 = 30_000;

/// Euclid's algorithm, in machine words once the numbers fit them, as most do from the start.
fn gcd_of_numbers(mut a: BigInt, b: &BigInt) -> BigInt {
    let mut b = b.clone();
    while !b.is_zero() {
        if let [Some(a), Some(b)] = [&a, &b].map(|it| it.magnitude().to_u64()) {
            return a.gcd(&b).into();
        }
        a %= &b;
        std::mem::swap(&mut a, &mut b);
    }
    a
}

/// The greatest single term that divides all terms, with a positive coefficient.
fn common_term<'a>(mut terms: impl Iterator<Item = &'a (Monomial, BigInt)>) -> Polynomial {
    let Some((mut monomial, mut content)) = terms.next().cloned() else {
        return Polynomial::constant(1);
    };
    for (other, coefficient) in terms {
        monomial = std::array::from_fn(|i| monomial[i].min(other[i]));
        if content.bits() > 1 {
            content = gcd_of_numbers(content, coefficient);
        }
    }
    Polynomial::term(monomial, content.abs())
}

pub(super) fn quotient(dividend: &Polynomial, divisor: &Polynomial) -> Polynomial {
    let quotient = dividend.divide_while(divisor, || true);
    quotient.expect("it is a divisor")
}

/// What is left without the common term, with a positive leading coefficient.
fn primitive(polynomial: &Polynomial) -> Polynomial {
    let rest = quotient(polynomial, &common_term(polynomial.terms().iter()));
    if rest.leads_with_minus() {
        -&rest
    } else {
        rest
    }
}

/// A common divisor, and nearly always the greatest.
pub(super) fn gcd(a: &Polynomial, b: &Polynomial) -> Polynomial {
    if a.is_zero() || b.is_zero() {
        return a + b;
    }
    let common = common_term(a.terms().iter().chain(b.terms()));
    if a.terms().len() == 1 || b.terms().len() == 1 || !spend(1) {
        return common;
    }
    &common * &gcd_of_primitives(&primitive(a), &primitive(b))
}

/// The heuristic of Char, Geddes and Gonnet: put a large number for one variable, take the common
/// divisor there, and read its coefficients off the digits.
fn gcd_of_primitives(a: &Polynomial, b: &Polynomial) -> Polynomial {
    if a == b {
        return a.clone();
    }
    for (one, other) in [(a, b), (b, a)] {
        if let Some(variable) = one.letters().find(|it| other.degree(*it) == 0) {
            return content(one, variable, other.clone());
        }
    }
    let Some(variable) = a.letters().next() else {
        return Polynomial::constant(1);
    };
    let height = |it: &Polynomial| it.terms().iter().map(|term| term.1.abs()).max();
    let mut base = 2 * height(a).min(height(b)).unwrap_or_default() + 29;
    for _ in 0..3 {
        if BigInt::bits(&base) * u64::from(a.degree(variable).max(b.degree(variable))) > BITS {
            break;
        }
        let image = gcd(&at(a, variable, &base), &at(b, variable, &base));
        let candidate = from_digits(&image, variable, &base).map(|it| primitive(&it));
        if let Some(divisor) = candidate.filter(|it| a.divide(it).and(b.divide(it)).is_some()) {
            return divisor;
        }
        base = base * 41 / 15;
    }
    Polynomial::constant(1)
}

/// The common divisor of `start` and the coefficients of the powers of a variable.
fn content(polynomial: &Polynomial, variable: usize, start: Polynomial) -> Polynomial {
    let coefficients = polynomial.coefficients(variable).into_iter();
    coefficients.fold(start, |so_far, it| gcd(&so_far, &it))
}

fn at(polynomial: &Polynomial, variable: usize, value: &BigInt) -> Polynomial {
    let term = |(mut monomial, coefficient): (Monomial, BigInt)| {
        let exponent = std::mem::take(&mut monomial[variable]);
        (monomial, coefficient * value.pow(exponent.into()))
    };
    polynomial.terms().iter().cloned().map(term).collect()
}

/// The polynomial with small coefficients that has this value at `base`.
fn from_digits(image: &Polynomial, variable: usize, base: &BigInt) -> Option<Polynomial> {
    let half = base / 2;
    let mut terms = Vec::new();
    for (mut monomial, mut rest) in image.terms().iter().cloned() {
        while !rest.is_zero() {
            let (above, digit) = BigInt::div_mod_floor(&(rest + &half), base);
            terms.push((monomial, digit - &half));
            monomial[variable] = monomial[variable].checked_add(1)?;
            rest = above;
        }
    }
    Some(terms.into_iter().collect())
}

/// A whole number, and factors with their powers, whose product is the polynomial.
pub fn factors(polynomial: &Polynomial) -> (BigInt, Vec<(Polynomial, i32)>) {
    let Some((_, leading)) = polynomial.terms().first() else {
        return (BigInt::zero(), Vec::new());
    };
    let common = common_term(polynomial.terms().iter());
    let power = |it| (Polynomial::power(it, 1), common.degree(it).into());
    let mut found: Vec<_> = common.letters().map(power).collect();
    let mut open = vec![primitive(polynomial)];
    while let Some(next) = open.pop() {
        if let Some(divisor) = proper_divisor(&next) {
            open.extend([quotient(&next, &divisor), divisor]);
        } else if let Some((_, power)) = found.iter_mut().find(|(known, _)| *known == next) {
            *power += 1;
        } else if !next.is_one() {
            found.push((next, 1));
        }
    }
    (&common.terms()[0].1 * leading.signum(), found)
}

/// A factor that lacks a variable, is repeated, or is as plain as L − μ, n + 1 or 1 − λL.
fn proper_divisor(polynomial: &Polynomial) -> Option<Polynomial> {
    let variables: Vec<_> = polynomial.letters().collect();
    let is_proper = |it: &Polynomial| !it.is_constant() && it != polynomial;
    for &variable in &variables {
        let content = primitive(&content(polynomial, variable, Polynomial::default()));
        if is_proper(&content) {
            return Some(content);
        }
        if polynomial.degree(variable) == 1 {
            return None;
        }
    }
    let one = Polynomial::constant(1);
    let mut candidates = vec![gcd(polynomial, &polynomial.derivative(*variables.first()?))];
    for (index, &variable) in variables.iter().enumerate() {
        let a = Polynomial::power(variable, 1);
        candidates.extend([&a + &one, &a - &one]);
        for &later in &variables[index + 1..] {
            let b = Polynomial::power(later, 1);
            let product = &a * &b;
            candidates.extend([&a + &b, &a - &b, &product + &one, &product - &one]);
        }
    }
    let divides = |it: &Polynomial| is_proper(it) && polynomial.divide(it).is_some();
    candidates.into_iter().find(divides)
}
