//! The numbers of a claim, as sums of terms of degree at most 2 in norms.

use crate::algebra::{Fraction, Region};
use crate::rules::form::{Form, Scalar};

/// The most terms of a number.
const TERMS: usize = 200;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Body {
    /// The product of the roots of up to two forms, each of which is nonnegative.
    Norms(Vec<Form>),
    Form(Form),
}

/// coefficient · √radicand · body
#[derive(Clone, Debug)]
pub(crate) struct Term {
    pub coefficient: Fraction,
    /// It is nonnegative.
    pub radicand: Fraction,
    pub body: Body,
    /// Whether the true body is only known to lie between 0 and this one.
    pub is_bound: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct NormSum(pub Vec<Term>);

impl Term {
    pub fn of(body: Body) -> Self {
        Self {
            coefficient: 1.into(),
            radicand: 1.into(),
            body,
            is_bound: false,
        }
    }

    pub fn forms(&self) -> &[Form] {
        match &self.body {
            Body::Norms(forms) => forms,
            Body::Form(form) => std::slice::from_ref(form),
        }
    }

    /// The squares of two norms, with 1 for each that is missing.
    pub fn padded(&self) -> [Form; 2] {
        let one = || Scalar::One.square();
        [0, 1].map(|k| self.forms().get(k).cloned().unwrap_or_else(one))
    }

    /// The form that the body is, if it is a number or a squared norm.
    pub fn square(&self) -> Option<Form> {
        match (&self.body, self.forms()) {
            (Body::Norms(_), []) => Some(Scalar::One.square()),
            (Body::Norms(_), [a, b]) if a == b => Some(a.clone()),
            _ => None,
        }
    }

    /// The form that the body is, if it is one.
    pub fn form(&self) -> Option<Form> {
        match &self.body {
            Body::Form(form) => Some(form.clone()),
            Body::Norms(_) => self.square(),
        }
    }

    fn is_like(&self, other: &Self) -> bool {
        let is_swapped =
            matches!((self.forms(), other.forms()), ([a, b], [c, d]) if a == d && b == c);
        // Two bounds that look alike may stand for different numbers.
        !self.is_bound
            && !other.is_bound
            && self.radicand == other.radicand
            && (self.body == other.body || is_swapped)
    }

    /// None if the degree is above 2.
    fn times(&self, other: &Self) -> Option<Self> {
        let body = match (&self.body, &other.body) {
            (Body::Norms(a), Body::Norms(b)) if a.len() + b.len() <= 2 => {
                Body::Norms([&a[..], b].concat())
            }
            (Body::Norms(none), body) | (body, Body::Norms(none)) if none.is_empty() => {
                body.clone()
            }
            _ => return None,
        };
        let mut coefficient = &self.coefficient * &other.coefficient;
        let mut radicand = &self.radicand * &other.radicand;
        if self.radicand == other.radicand {
            coefficient = coefficient * &self.radicand;
            radicand = 1.into();
        }
        let is_bound = self.is_bound || other.is_bound;
        Some(Self {
            coefficient,
            radicand,
            body,
            is_bound,
        })
    }
}

impl NormSum {
    /// One term, which is left out if a form of it is 0.
    fn of(body: Body) -> Self {
        let term = Term::of(body);
        let is_zero = term.forms().iter().any(Form::is_zero);
        Self(if is_zero { Vec::new() } else { vec![term] })
    }

    /// The root of a form that is nonnegative.
    pub fn norm(square: Form) -> Self {
        Self::of(Body::Norms(vec![square]))
    }

    /// A form that is nonnegative.
    pub fn square(square: Form) -> Self {
        Self::of(Body::Norms(vec![square; 2]))
    }

    pub fn is_usable(&self) -> bool {
        self.0.len() <= TERMS
            && self.0.iter().all(|term| {
                term.coefficient.is_defined()
                    && term.radicand.is_defined()
                    && term.forms().iter().all(Form::is_defined)
            })
    }

    /// The rational function of the parameters that this is.
    pub fn parameter(&self) -> Option<Fraction> {
        match &self.0[..] {
            [] => Some(0.into()),
            [term] if term.forms().is_empty() && term.radicand.is_one() => {
                Some(term.coefficient.clone())
            }
            _ => None,
        }
    }

    pub fn plus(mut self, other: Self) -> Self {
        for term in other.0 {
            match self.0.iter_mut().find(|it| it.is_like(&term)) {
                Some(like) => like.coefficient = &like.coefficient + term.coefficient,
                None => self.0.push(term),
            }
        }
        self.0.retain(|term| !term.coefficient.is_zero());
        self
    }

    pub fn scaled(mut self, factor: &Fraction) -> Self {
        for term in &mut self.0 {
            term.coefficient = &term.coefficient * factor;
        }
        Self::default().plus(self)
    }

    pub fn negated(self) -> Self {
        self.scaled(&(-1).into())
    }

    pub fn minus(self, other: Self) -> Self {
        self.plus(other.negated())
    }

    /// None if the degree is above 2, or there are too many terms.
    pub fn times(&self, other: &Self) -> Option<Self> {
        (self.0.len() * other.0.len() <= TERMS).then_some(())?;
        let products = |a| other.0.iter().map(move |b| Term::times(a, b));
        let pairs = self.0.iter().flat_map(products);
        Some(Self::default().plus(Self(pairs.collect::<Option<_>>()?)))
    }

    pub fn is_plainly_nonnegative(&self, region: &Region) -> bool {
        self.0.iter().all(|term| {
            matches!(term.body, Body::Norms(_)) && region.is_nonnegative(&term.coefficient)
        })
    }

    /// The form that this is, if it is one.
    pub fn form(&self) -> Option<Form> {
        let form = |term: &Term| {
            (term.radicand.is_one() && !term.is_bound).then_some(())?;
            Some(&term.coefficient * &term.form()?)
        };
        self.0.iter().map(form).sum()
    }

    /// Its square, if it is a nonnegative multiple of one norm.
    pub fn square_of_norm(&self, region: &Region) -> Option<Form> {
        let is_norm = self.0.len() == 1 && self.is_plainly_nonnegative(region);
        is_norm.then(|| self.times(self)?.form())?
    }

    /// The form that this is, if it is a sum of squares with nonnegative coefficients.
    pub fn sum_of_squares(&self, region: &Region) -> Option<Form> {
        let square = |term: &Term| {
            let is_plain = term.radicand.is_one() && region.is_nonnegative(&term.coefficient);
            Some(&term.coefficient * &term.square().filter(|_| is_plain)?)
        };
        self.0.iter().map(square).sum()
    }

    /// None unless this is plainly nonnegative, and a parameter or a sum of squares.
    pub fn root(&self, region: &Region) -> Option<Self> {
        if let Some(radicand) = self.parameter() {
            if region.has_roots
                && let Some(root) = region.exact_root(&radicand)
            {
                return Some(root.into());
            }
            let is_nonnegative = region.is_nonnegative(&radicand);
            return is_nonnegative.then(|| Self::of_root(radicand, Vec::new(), false));
        }
        let sum = self.sum_of_squares(region)?;
        let is_bound = self.0.iter().any(|term| term.is_bound);
        Some(match &self.0[..] {
            [only] => Self::of_root(only.coefficient.clone(), vec![only.square()?], is_bound),
            _ => Self::of_root(1.into(), vec![sum], is_bound),
        })
    }

    fn of_root(radicand: Fraction, squares: Vec<Form>, is_bound: bool) -> Self {
        let mut root = Term::of(Body::Norms(squares));
        root.radicand = radicand;
        root.is_bound = is_bound;
        Self(vec![root])
    }
}

impl From<Fraction> for NormSum {
    fn from(value: Fraction) -> Self {
        Self::of(Body::Norms(Vec::new())).scaled(&value)
    }
}

impl From<Form> for NormSum {
    fn from(form: Form) -> Self {
        Self::of(Body::Form(form))
    }
}
