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
    fn of(body: Body) -> Self {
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
    /// The root of a form that is nonnegative.
    pub fn norm(square: Form) -> Self {
        Self(Vec::from_iter(
            (!square.is_zero()).then(|| Term::of(Body::Norms(vec![square]))),
        ))
    }

    /// A form that is nonnegative.
    pub fn square(square: Form) -> Self {
        Self(Vec::from_iter(
            (!square.is_zero()).then(|| Term::of(Body::Norms(vec![square; 2]))),
        ))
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

    pub fn minus(self, other: Self) -> Self {
        self.plus(other.scaled(&(-1).into()))
    }

    /// None if the degree is above 2, or there are too many terms.
    pub fn times(&self, other: &Self) -> Option<Self> {
        (self.0.len() * other.0.len() <= TERMS).then_some(())?;
        let pairs = self
            .0
            .iter()
            .flat_map(|a| other.0.iter().map(move |b| a.times(b)));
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
            let root = Term {
                radicand,
                ..Term::of(Body::Norms(Vec::new()))
            };
            return region
                .is_nonnegative(&root.radicand)
                .then(|| Self(vec![root]));
        }
        let sum = self.sum_of_squares(region)?;
        let is_bound = self.0.iter().any(|term| term.is_bound);
        let (radicand, square) = match &self.0[..] {
            [only] => (only.coefficient.clone(), only.square()?),
            _ => (1.into(), sum),
        };
        Some(Self(vec![Term {
            radicand,
            is_bound,
            ..Term::of(Body::Norms(vec![square]))
        }]))
    }
}

impl From<Fraction> for NormSum {
    fn from(value: Fraction) -> Self {
        Self(vec![Term::of(Body::Norms(Vec::new()))]).scaled(&value)
    }
}

impl From<Form> for NormSum {
    fn from(form: Form) -> Self {
        Self(Vec::from_iter(
            (!form.is_zero()).then(|| Term::of(Body::Form(form))),
        ))
    }
}
