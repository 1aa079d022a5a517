//! Roots of whole numbers. The root of each small prime is a variable of its own, whose square is
//! that prime. Products of different ones are independent over the rationals, so a polynomial that is
//! linear in each is 0 only if its coefficients are.

use super::polynomial::{Monomial, PARAMETERS, Polynomial, VARIABLES};
use num_bigint::BigInt;
use num_traits::{Signed, Zero};
use std::cmp::Ordering;

const PRIMES: [u32; VARIABLES - PARAMETERS] = [2, 3, 5, 7, 11, 13];

/// The variable of each root, and its square.
pub fn surds() -> impl Iterator<Item = (usize, u32)> {
    (PARAMETERS..).zip(PRIMES)
}

impl Polynomial {
    /// √number, unless a larger prime would stay under the root.
    pub(super) fn root_of(number: &BigInt) -> Option<Self> {
        let mut rest = Some(number.clone()).filter(BigInt::is_positive)?;
        let mut monomial = [0; VARIABLES];
        let mut outside = BigInt::from(1);
        for (variable, prime) in surds() {
            while (&rest % (prime * prime)).is_zero() {
                rest /= prime * prime;
                outside *= prime;
            }
            if (&rest % prime).is_zero() {
                rest /= prime;
                monomial[variable] = 1;
            }
        }
        let root = rest.sqrt();
        (&root * &root == rest).then(|| Self::term(monomial, outside * root))
    }

    /// The highest power of a root.
    pub(super) fn degree_in_surds(&self) -> u8 {
        let exponents = self.terms().iter().flat_map(|it| &it.0[PARAMETERS..]);
        exponents.copied().max().unwrap_or(0)
    }

    /// With a prime in place of each square of its root.
    pub(super) fn reduced(&self) -> Self {
        let term = |(mut monomial, mut coefficient): (Monomial, BigInt)| {
            for (variable, prime) in surds() {
                coefficient *= BigInt::from(prime).pow((monomial[variable] / 2).into());
                monomial[variable] %= 2;
            }
            (monomial, coefficient)
        };
        self.terms().iter().cloned().map(term).collect()
    }

    /// Of one that is reduced: a − b√p for a + b√p, where √p is the first root that it has.
    pub(super) fn conjugate(&self) -> Option<Self> {
        let (variable, _) = surds().find(|it| self.degree(it.0) > 0)?;
        let term = |(monomial, coefficient): &(Monomial, BigInt)| match monomial[variable] {
            0 => (*monomial, coefficient.clone()),
            _ => (*monomial, -coefficient),
        };
        Some(self.terms().iter().map(term).collect())
    }

    /// The sign of the number that multiplies each product of parameters, in a polynomial that is
    /// reduced.
    pub(super) fn signs(&self) -> Vec<Ordering> {
        let alike = |a: &(Monomial, _), b: &(Monomial, _)| a.0[..PARAMETERS] == b.0[..PARAMETERS];
        let sign = |terms: &[(Monomial, BigInt)]| match terms {
            [(_, only)] => only.cmp(&BigInt::zero()),
            _ => {
                let mut terms = terms.to_vec();
                for (monomial, _) in &mut terms {
                    monomial[..PARAMETERS].fill(0);
                }
                Self::from_iter(terms).sign_of_number()
            }
        };
        self.terms().chunk_by(alike).map(sign).collect()
    }

    /// a + b√p has the sign of a if a² > pb², and else that of b.
    fn sign_of_number(&self) -> Ordering {
        let Some((variable, prime)) = surds().find(|it| self.degree(it.0) > 0) else {
            return self.signs().pop().unwrap_or(Ordering::Equal);
        };
        let parts = self.coefficients(variable);
        let [a, b] = [&parts[0], &parts[1]];
        let excess = &(a * a) - &(&(b * b) * &Self::constant(prime));
        match excess.reduced().sign_of_number() {
            Ordering::Greater => a.sign_of_number(),
            _ => b.sign_of_number(),
        }
    }
}
