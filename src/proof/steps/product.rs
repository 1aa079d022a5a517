//! Products of powers of atoms.

use num_rational::Ratio;
use num_traits::Zero;
use std::hash::{Hash, Hasher};
use std::rc::Rc;

pub type Exponent = Ratio<i64>;

/// Its atoms in their order, each once, and none to the power 0.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Product<A>(Rc<[(A, Exponent)]>);

impl<A: Clone + Ord> Product<A> {
    pub fn one() -> Self {
        Self(Rc::new([]))
    }

    pub fn power(atom: &A, exponent: Exponent) -> Self {
        Self::from_iter([(atom, exponent)])
    }

    pub fn is_one(&self) -> bool {
        self.0.is_empty()
    }

    pub fn factors(&self) -> impl Iterator<Item = (&A, &Exponent)> {
        self.0.iter().map(|(atom, exponent)| (atom, exponent))
    }

    /// The one factor that it has.
    pub fn single(&self) -> Option<&(A, Exponent)> {
        self.0.first().filter(|_| self.0.len() == 1)
    }

    /// 0 for an atom that it lacks.
    pub fn exponent(&self, atom: &A) -> Exponent {
        let factor = self.0.iter().find(|it| it.0 == *atom);
        factor.map_or_else(Exponent::zero, |it| it.1)
    }

    /// The factors whose atoms meet a test.
    pub fn filtered(&self, keeps: impl Fn(&A) -> bool) -> Self {
        Self(self.0.iter().filter(|it| keeps(&it.0)).cloned().collect())
    }

    pub fn times(&self, other: &Self) -> Self {
        match (self.is_one(), other.is_one()) {
            (true, _) => other.clone(),
            (_, true) => self.clone(),
            _ => Self::collected([&self.0[..], &other.0].concat()),
        }
    }

    pub fn pow(&self, power: Exponent) -> Self {
        self.factors().map(|it| (it.0, it.1 * power)).collect()
    }

    fn collected(mut factors: Vec<(A, Exponent)>) -> Self {
        factors.sort_by(|a, b| a.0.cmp(&b.0));
        factors.dedup_by(|later, kept| {
            let are_alike = later.0 == kept.0;
            if are_alike {
                kept.1 += later.1;
            }
            are_alike
        });
        factors.retain(|it| !it.1.is_zero());
        Self(factors.into())
    }
}

impl<'a, A: Clone + Ord> FromIterator<(&'a A, Exponent)> for Product<A> {
    fn from_iter<I: IntoIterator<Item = (&'a A, Exponent)>>(factors: I) -> Self {
        Self::collected(Vec::from_iter(
            factors.into_iter().map(|it| (it.0.clone(), it.1)),
        ))
    }
}

/// Of the atoms alone, since an exponent is slow to hash.
impl<A: Hash> Hash for Product<A> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        for (atom, _) in self.0.iter() {
            atom.hash(state);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn product(factors: &[(char, i64, i64)]) -> Product<char> {
        let factors = factors.iter();
        Product::from_iter(factors.map(|it| (&it.0, Exponent::new(it.1, it.2))))
    }

    #[test]
    fn equal_products_have_one_form() {
        let first = product(&[('b', 1, 2), ('a', 1, 1), ('c', -1, 1)]);
        let second = product(&[('c', 1, 1), ('b', 1, 3)]);
        let both = first.times(&second);
        let factors = Vec::from_iter(both.factors().map(|it| (*it.0, *it.1)));
        assert_eq!(factors, [('a', 1.into()), ('b', Exponent::new(5, 6))]);
        assert_eq!(both, second.times(&first));
        assert_eq!(both.exponent(&'c'), 0.into());
        assert!(first.times(&first.pow((-1).into())).is_one());
        assert!(first.pow(0.into()).is_one());
    }
}
