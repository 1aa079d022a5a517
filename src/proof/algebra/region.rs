//! The ranges of the parameters, and the sign of a rational function on them.
//!
//! Put v = (from + to·u)/(1 + u), or v = from + u, for each parameter from the last to the first.
//! The inside of the region is then the image of all u > 0, where a polynomial whose coefficients
//! share a sign has that sign. Every point of the region is a limit of such points.

use super::divisors::factors;
use super::fraction::Fraction;
use super::polynomial::Polynomial;
use super::work::spend;
use std::cmp::Ordering;

/// How often a polynomial is multiplied by the 1 + u to make its coefficients agree, after Pólya, and
/// up to how many terms.
const POLYA: usize = 24;
const TERMS: usize = 1000;

/// The values of one parameter. Its ends depend on earlier ones only, and are defined on all of
/// their region.
#[derive(Clone, Debug, PartialEq)]
pub struct Range {
    pub name: String,
    pub from: Fraction,
    pub to: Option<Fraction>,
    /// Which ends are included.
    pub closed: [bool; 2],
    /// Whether the claim speaks only of its whole values.
    pub is_whole: bool,
    /// Further bounds that the claim gives, which could not be compared with the ends.
    pub bounds: Vec<Bound>,
    /// After a change of variables, the claim's own parameter, and its value.
    pub meaning: Option<(String, Fraction)>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Bound {
    /// 0 for a lower bound, and 1 for an upper.
    pub end: usize,
    pub value: Fraction,
    pub is_closed: bool,
}

/// The range of each variable.
#[derive(Clone, Debug, Default)]
pub struct Region {
    pub ranges: Vec<Range>,
    /// Whether a root of the parameters is taken as a rational function wherever it is one.
    pub has_roots: bool,
}

/// A way to part a region in two.
#[derive(Clone, Debug, PartialEq)]
pub enum Cut {
    /// A parameter up to a value, and from that value on.
    At(usize, Fraction),
    /// A parameter away from its lower (0) or upper (1) end, and at that end.
    End(usize, usize),
}

impl Range {
    pub fn new(name: &str, from: Fraction, to: Option<Fraction>, closed: [bool; 2]) -> Self {
        Self {
            name: name.into(),
            from,
            to,
            closed,
            is_whole: false,
            bounds: Vec::new(),
            meaning: None,
        }
    }

    /// What the claim calls it.
    pub fn claimed(&self) -> &str {
        self.meaning.as_ref().map_or(&self.name, |it| &it.0)
    }

    /// Puts a bound in place of an end, and gives what stood there.
    pub fn replace(&mut self, bound: Bound) -> Option<Bound> {
        let value = match bound.end {
            0 => Some(std::mem::replace(&mut self.from, bound.value)),
            _ => self.to.replace(bound.value),
        };
        let is_closed = std::mem::replace(&mut self.closed[bound.end], bound.is_closed);
        Some(Bound {
            end: bound.end,
            value: value?,
            is_closed,
        })
    }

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
    let mut product = polynomial.clone();
    for _ in 0..=POLYA {
        let signs = product.signs();
        let first = *signs.first()?;
        if signs.iter().all(|it| *it == first) {
            return Some(first);
        }
        if signs.last() != Some(&first) || signs.len() > TERMS || !spend(0) {
            break;
        }
        for u in polynomial.variables() {
            product = &product * &(&Polynomial::power(u, 1) + &Polynomial::constant(1));
        }
    }
    None
}

/// The same for a quotient.
fn sign_of_quotient(value: &Fraction) -> Option<Ordering> {
    value.is_defined().then_some(())?;
    let top = sign_of_coefficients(value.top())?;
    let is_negated = sign_of_coefficients(value.bottom())? == Ordering::Less;
    Some(if is_negated { top.reverse() } else { top })
}

impl Region {
    /// The place of a variable.
    pub fn place(&self, name: &str) -> Option<usize> {
        self.ranges.iter().position(|range| range.name == name)
    }

    /// The value of the claim's parameter of this name.
    pub fn named(&self, name: &str) -> Option<Fraction> {
        let place = self.ranges.iter().position(|it| it.claimed() == name)?;
        Some(self.value(place))
    }

    /// The value of the claim's parameter in this place.
    pub fn value(&self, parameter: usize) -> Fraction {
        let meaning = self.ranges[parameter].meaning.as_ref();
        meaning.map_or_else(|| self.variable(parameter), |it| it.1.clone())
    }

    /// The variable, or the one value that it has.
    pub fn variable(&self, parameter: usize) -> Fraction {
        let range = &self.ranges[parameter];
        if range.is_fixed() {
            range.from.clone()
        } else {
            Fraction::variable(parameter)
        }
    }

    /// The sign of a polynomial that is nowhere 0 on the inside.
    pub fn strict_sign(&self, polynomial: &Polynomial) -> Option<Ordering> {
        let mut value = Fraction::from(polynomial.clone());
        for (parameter, range) in self.ranges.iter().enumerate().rev() {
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

    /// Shows that a polynomial is nowhere 0, at the closed ends too. Else it may give a cut that
    /// helps.
    pub fn nonzero(&self, polynomial: &Polynomial) -> Result<(), Option<Cut>> {
        if polynomial.is_zero() {
            return Err(None);
        }
        for (factor, _) in factors(polynomial).1 {
            self.nonzero_on_faces(&factor.clone().into(), self.ranges.len())
                .map_err(|end| end.or_else(|| self.cut_at_root(&factor)))?;
        }
        Ok(())
    }

    /// Tries the inside and each closed end of the first `count` parameters.
    fn nonzero_on_faces(&self, value: &Fraction, count: usize) -> Result<(), Option<Cut>> {
        let Some(parameter) = value.variables().filter(|it| *it < count).max() else {
            return sign_of_quotient(value).map(drop).ok_or(None);
        };
        let range = &self.ranges[parameter];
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
        let mut odd = factors.iter().filter(|it| it.1 % 2 != 0).map(|it| &it.0);
        self.cut_at_root(odd.find(|it| self.strict_sign(it).is_none())?)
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
        let range = &self.ranges[parameter];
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
                first.ranges[parameter].to = Some(at.clone());
                first.ranges[parameter].closed[1] = true;
                second.ranges[parameter].from = at.clone();
                second.ranges[parameter].closed[0] = true;
            }
            Cut::End(parameter, end) => {
                first.ranges[parameter].closed[end] = false;
                second.fix(parameter, self.ranges[parameter].end(end)?);
            }
        }
        Some([first, second])
    }

    /// For a whole parameter, the region from its second value on, and that at its first.
    pub fn after_first(&self, parameter: usize) -> Option<[Self; 2]> {
        let range = &self.ranges[parameter];
        let (first, factors) = range.from.factors().unwrap_or_default();
        let is_plain = factors.is_empty() && first.is_integer() && range.from == (&first).into();
        (range.is_whole && range.meaning.is_none() && is_plain && !range.is_fixed())
            .then_some(())?;
        let [mut later, at_first] = self.parts(&Cut::End(parameter, 0))?;
        later.ranges[parameter].from = &range.from + 1;
        later.ranges[parameter].closed[0] = true;
        (!later.ranges[parameter].is_fixed()).then_some([later, at_first])
    }

    /// Gives a parameter one value, which depends on earlier ones only.
    pub fn fix(&mut self, parameter: usize, value: &Fraction) {
        let range = &mut self.ranges[parameter];
        range.from = value.clone();
        range.to = Some(value.clone());
        range.closed = [true; 2];
        range.bounds.clear();
        self.substitute(parameter, value);
    }

    /// Puts a value for a variable wherever another depends on it.
    pub(super) fn substitute(&mut self, parameter: usize, value: &Fraction) {
        for (place, range) in self.ranges.iter_mut().enumerate() {
            let mut uses = Vec::from_iter(range.meaning.iter_mut().map(|it| &mut it.1));
            if place > parameter {
                uses.extend(range.to.iter_mut().chain([&mut range.from]));
                uses.extend(range.bounds.iter_mut().map(|it| &mut it.value));
            }
            for it in uses {
                *it = it.substitute(parameter, value);
            }
        }
    }

    /// With one of a parameter's further bounds in place of an end.
    pub fn bounded(&self, parameter: usize, index: usize) -> Option<Self> {
        let mut region = self.clone();
        let range = &mut region.ranges[parameter];
        let bound = range.bounds.get(index)?.clone();
        (bound.value.is_defined() && !range.is_fixed()).then_some(())?;
        range.replace(bound);
        (!range.is_fixed()).then_some(region)
    }
}
