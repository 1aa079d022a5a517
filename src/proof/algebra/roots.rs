//! Roots of the parameters. A change of variables, such as μ = ρ²L, makes one a rational function.

use super::fraction::Fraction;
use super::polynomial::Polynomial;
use super::region::{Range, Region};
use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::Signed;
use std::cmp::Ordering;

impl Region {
    /// A nonnegative a and a b for which a value is a²·b, with its squares in a.
    pub fn split_root(&self, value: &Fraction) -> (Fraction, Fraction) {
        let Some((number, factors)) = value.factors().filter(|_| !value.is_zero()) else {
            return (value.clone(), 1.into());
        };
        let root = |whole: &BigInt| Some(whole.abs().sqrt()).filter(|it| it * it == whole.abs());
        let [top, bottom] = [number.numer(), number.denom()].map(|it| root(it).unwrap_or(1.into()));
        let mut outside = Fraction::from(&BigRational::new(top, bottom));
        for (factor, power) in factors {
            let factor = Fraction::from(factor);
            if let Some(sign) = self.sign(&factor) {
                outside = outside * (factor * sign as i32).pow(power / 2);
            }
        }
        let inside = value / outside.pow(2);
        (outside, inside)
    }

    /// The nonnegative root of a value, if it is a rational function.
    pub fn exact_root(&self, value: &Fraction) -> Option<Fraction> {
        if value.is_zero() {
            return Some(value.clone());
        }
        let (outside, inside) = self.split_root(value);
        let (number, factors) = inside.factors()?;
        let root = Polynomial::root_of(&(number.numer() * number.denom()))?;
        let divisor = Fraction::from(Polynomial::constant(number.denom().clone()));
        factors.is_empty().then_some(())?;
        Some(outside * Fraction::from(root) / divisor)
    }

    /// Makes one change of variables towards an exact root of a value. The new variable has this name.
    ///
    /// Its square is a factor of the value that is linear in the last parameter, perhaps times the
    /// other factors. If an end of its range has no exact root, that end comes first.
    pub fn approach_root(&mut self, value: &Fraction, name: &str) -> Option<()> {
        let (_, inside) = self.split_root(value);
        let parameter = inside.variables().max()?;
        let (own, others): (Vec<_>, Vec<_>) =
            (inside.factors()?.1.into_iter()).partition(|it| it.0.degree(parameter) > 0);
        let [(linear, _)] = &own[..] else {
            return None;
        };
        let (_, slope, root) = Self::root(linear)?;
        let others = others.into_iter().map(|it| Fraction::from(it.0));
        let others = others.fold(Fraction::from(1), |product, it| product * it);
        let distance = Fraction::variable(parameter) - &root;
        let side = self.sign(&distance)?;

        // The square of the new variable is rate·distance.
        let rates = [others.recip(), others, 1.into()].map(|it| it * Fraction::from(slope.clone()));
        let rates = rates.into_iter().filter_map(|rate| {
            let [top, bottom] = [rate.top(), rate.bottom()].map(|it| self.nonzero(it));
            top.and(bottom).ok()?;
            Some(&rate * (self.sign(&rate)? as i32 * side as i32))
        });
        let old = &self.ranges[parameter];
        let square_at = |rate: &Fraction, end| Some(rate * (old.end(end)? - &root));
        let degree = |rate: &Fraction| {
            let squares = (0..2).filter_map(|end| square_at(rate, end));
            let degrees = squares.map(|it| it.variables().count());
            (degrees.sum::<usize>(), rate.variables().count())
        };
        let rate = rates.min_by_key(degree)?;
        let mut ends = [None, None];
        let mut closed = old.closed;
        for (end, root) in ends.iter_mut().enumerate() {
            if let Some(square) = square_at(&rate, end) {
                *root = self.exact_root(&square);
                if root.is_none() {
                    return self.approach_root(&square, name);
                }
            }
        }
        if side == Ordering::Less {
            ends.reverse();
            closed.reverse();
        }
        let [from, to] = ends;
        let meaning = old.meaning.clone();
        let meaning = meaning.unwrap_or((old.name.clone(), Fraction::variable(parameter)));
        self.ranges[parameter] = Range {
            is_whole: false,
            meaning: Some(meaning),
            ..Range::new(name, from?, to, closed)
        };
        let old_variable = root + Fraction::variable(parameter).pow(2) / rate;
        self.substitute(parameter, &old_variable);
        Some(())
    }
}
