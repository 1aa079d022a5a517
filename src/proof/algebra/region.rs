//! The ranges of the parameters, and the sign of a rational function on them.
//!
//! Put v = (from + to·u)/(1 + u), or v = from + u, for each parameter from the last to the first.
//! The inside of the region is then the image of all u > 0, where a polynomial whose coefficients
//! share a sign has that sign. Every point of the region is a limit of such points.

use super::divisors::factors;
use super::fraction::Fraction;
use super::polynomial::Polynomial;
use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::Signed;
use std::cmp::Ordering;

/// How often a polynomial is multiplied by the 1 + u to make its coefficients agree, after Pólya.
const POLYA: usize = 6;

/// The values of one parameter. Its ends depend on earlier ones only, and are defined on all of
/// their region.
#[derive(Clone, Debug, PartialEq)]
pub struct Range {
    pub name: String,
    pub from: Fraction,
    pub to: Option<Fraction>,
    /// Which ends are included.
    pub closed: [bool; 2],
}

/// The range of each variable.
#[derive(Clone, Debug, Default)]
pub struct Region(pub Vec<Range>);

/// A way to part a region in two.
#[derive(Clone, Debug, PartialEq)]
pub enum Cut {
    /// A parameter up to a value, and from that value on.
    At(usize, Fraction),
    /// A parameter away from its lower (0) or upper (1) end, and at that end.
    End(usize, usize),
}

impl Range {
    pub fn end(&self, end: usize) -> Option<&Fraction> {
        [Some(&self.from), self.to.as_ref()][end]
    }

    pub fn is_fixed(&self) -> bool {
        self.to.as_ref() == Some(&self.from)
    }

    /// The value at the odds u.
    fn inside(&self, u: Fraction) -> Fraction {
        match &self.to {
            Some(to) => (to * &u + &self.from) / (u + 1),
            None => u + &self.from,
        }
    }
}

/// The sign of a polynomial where all variables are positive, if it is the same everywhere.
fn sign_of_coefficients(polynomial: &Polynomial) -> Option<Ordering> {
    let mut product = Fraction::from(polynomial.clone());
    for _ in 0..=POLYA {
        let terms = product.is_defined().then(|| product.top().terms())?;
        let is_negative = terms.first()?.1.is_negative();
        if terms.iter().all(|term| term.1.is_negative() == is_negative) {
            return Some(if is_negative {
                Ordering::Less
            } else {
                Ordering::Greater
            });
        }
        if terms.last()?.1.is_negative() != is_negative {
            break;
        }
        product = polynomial
            .variables()
            .fold(product, |so_far, u| so_far * (Fraction::variable(u) + 1));
    }
    None
}

/// The same for a quotient.
fn sign_of_quotient(value: &Fraction) -> Option<Ordering> {
    let top = sign_of_coefficients(value.top())?;
    let is_negated = sign_of_coefficients(value.bottom())? == Ordering::Less;
    Some(if is_negated { top.reverse() } else { top })
}

impl Region {
    /// The variable, or the one value that it has.
    pub fn value(&self, parameter: usize) -> Fraction {
        let range = &self.0[parameter];
        if range.is_fixed() {
            range.from.clone()
        } else {
            Fraction::variable(parameter)
        }
    }

    /// The sign of a polynomial that is nowhere 0 on the inside.
    pub fn strict_sign(&self, polynomial: &Polynomial) -> Option<Ordering> {
        let mut value = Fraction::from(polynomial.clone());
        for (parameter, range) in self.0.iter().enumerate().rev() {
            if value.variables().any(|it| it == parameter) {
                value = value.substitute(parameter, &range.inside(Fraction::variable(parameter)));
            }
        }
        sign_of_quotient(&value)
    }

    /// `Greater` if the value is at least 0 wherever it is defined, and `Less` if at most 0.
    pub fn sign(&self, value: &Fraction) -> Option<Ordering> {
        let (number, factors) = value.factors()?;
        let mut sign = number.numer().cmp(&0.into());
        for (factor, _) in factors.iter().filter(|(_, power)| power % 2 != 0) {
            if self.strict_sign(factor)? == Ordering::Less {
                sign = sign.reverse();
            }
        }
        Some(sign)
    }

    pub fn is_nonnegative(&self, value: &Fraction) -> bool {
        self.sign(value).is_some_and(Ordering::is_ge)
    }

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

    /// Shows that a polynomial is nowhere 0, at the closed ends too. Else it may give a cut that
    /// helps.
    pub fn nonzero(&self, polynomial: &Polynomial) -> Result<(), Option<Cut>> {
        if polynomial.is_zero() {
            return Err(None);
        }
        factors(polynomial)
            .1
            .into_iter()
            .try_for_each(|(factor, _)| {
                self.nonzero_on_faces(&factor.clone().into(), self.0.len())
                    .map_err(|end| end.or_else(|| self.cut_at_root(&factor)))
            })
    }

    /// Tries the inside and each closed end of the first `count` parameters.
    fn nonzero_on_faces(&self, value: &Fraction, count: usize) -> Result<(), Option<Cut>> {
        let Some(parameter) = value.variables().filter(|it| *it < count).max() else {
            return sign_of_quotient(value).map(drop).ok_or(None);
        };
        let range = &self.0[parameter];
        let inside = range.inside(Fraction::variable(parameter));
        self.nonzero_on_faces(&value.substitute(parameter, &inside), parameter)?;
        for end in (0..2).filter(|&end| range.closed[end]) {
            if let Some(at) = range.end(end) {
                self.nonzero_on_faces(&value.substitute(parameter, at), parameter)
                    .map_err(|_| Some(Cut::End(parameter, end)))?;
            }
        }
        Ok(())
    }

    /// A cut after which the sign of a value may be known.
    pub fn cut_for_sign(&self, value: &Fraction) -> Option<Cut> {
        let (_, factors) = value.factors()?;
        let (factor, _) = factors
            .iter()
            .find(|(it, power)| power % 2 != 0 && self.strict_sign(it).is_none())?;
        self.cut_at_root(factor)
    }

    /// The last parameter of a polynomial that is linear in it, its slope, and its root.
    pub fn root(polynomial: &Polynomial) -> Option<(usize, Polynomial, Fraction)> {
        let parameter = polynomial.variables().next_back()?;
        let [constant, slope] = polynomial.coefficients(parameter).try_into().ok()?;
        let root = -Fraction::from(constant) / Fraction::from(slope.clone());
        Some((parameter, slope, root))
    }

    fn cut_at_root(&self, polynomial: &Polynomial) -> Option<Cut> {
        let (parameter, _, root) = Self::root(polynomial)?;
        if let Err(cut) = self.nonzero(root.bottom()) {
            return cut;
        }
        let range = &self.0[parameter];
        let above = range.to.iter().map(|to| to - &root);
        for room in above.chain([&root - &range.from]) {
            match self.sign(&room) {
                Some(Ordering::Greater) => {}
                Some(_) => return None,
                None => return self.cut_for_sign(&room),
            }
        }
        Some(Cut::At(parameter, root))
    }

    /// Two regions that cover this one. None if the cut is not one.
    pub fn parts(&self, cut: &Cut) -> Option<[Self; 2]> {
        let [mut first, mut second] = [self.clone(), self.clone()];
        match *cut {
            Cut::At(parameter, ref at) => {
                self.nonzero(at.bottom()).ok()?;
                at.variables().all(|it| it < parameter).then_some(())?;
                first.0[parameter].to = Some(at.clone());
                first.0[parameter].closed[1] = true;
                second.0[parameter].from = at.clone();
                second.0[parameter].closed[0] = true;
            }
            Cut::End(parameter, end) => {
                first.0[parameter].closed[end] = false;
                second.fix(parameter, self.0[parameter].end(end)?);
            }
        }
        Some([first, second])
    }

    /// Gives a parameter one value, which depends on earlier ones only.
    pub fn fix(&mut self, parameter: usize, value: &Fraction) {
        let range = &mut self.0[parameter];
        range.from = value.clone();
        range.to = Some(value.clone());
        range.closed = [true; 2];
        for later in &mut self.0[parameter + 1..] {
            for end in later.to.iter_mut().chain([&mut later.from]) {
                *end = end.substitute(parameter, value);
            }
        }
    }
}
