//! How the parameters change when f is multiplied by a number.
//!
//! If the claim is the same in all units, the search puts L = 1, and units give each weight its
//! power of L back. The checker keeps L throughout.

use minimax_check_proof::algebra::{Fraction, Polynomial, Region};
use minimax_check_proof::{Form, Key, L, MU, N, Obligation, Origin, Scalar, Symbol};

/// The most parameters whose units are searched for.
const UNKNOWN: usize = 5;

pub(super) struct Units<'a> {
    obligation: &'a Obligation,
    /// The power of L that has the units of each parameter.
    powers: Vec<i32>,
}

fn unanimous(mut powers: impl Iterator<Item = Option<i32>>) -> Option<i32> {
    let first = powers.next().unwrap_or(Some(0));
    powers.all(|it| it == first).then_some(first)?
}

impl<'a> Units<'a> {
    /// Units for these parameters in which all is homogeneous.
    pub fn find(
        obligation: &'a Obligation,
        goal: &Form,
        region: &Region,
        used: &[usize],
    ) -> Option<Self> {
        let free: Vec<_> = used.iter().filter(|it| ![L, MU, N].contains(it)).collect();
        (free.len() <= UNKNOWN).then_some(())?;
        let candidate = |mut code: usize| {
            let mut powers = vec![0; region.0.len()];
            powers[L] = 1;
            powers[MU] = 1;
            for &&parameter in &free {
                powers[parameter] = [0, -1, 1, -2, 2][code % 5];
                code /= 5;
            }
            Self { obligation, powers }
        };
        (0..5usize.pow(free.len() as u32))
            .map(candidate)
            .find(|units| {
                let fits = |&parameter: &usize| {
                    let ends = (0..2).filter_map(|end| region.0[parameter].end(end));
                    ends.filter(|end| !end.is_zero())
                        .all(|end| units.of(end) == Some(units.powers[parameter]))
                };
                let mut forms = [goal]
                    .into_iter()
                    .chain(obligation.facts.iter().map(|fact| &fact.form));
                used.iter().all(fits) && forms.all(|form| units.of_form(form).is_some())
            })
    }

    fn of_polynomial(&self, polynomial: &Polynomial) -> Option<i32> {
        unanimous(polynomial.terms().iter().map(|(monomial, _)| {
            Some(
                self.powers
                    .iter()
                    .zip(monomial)
                    .map(|(a, b)| a * i32::from(*b))
                    .sum(),
            )
        }))
    }

    pub fn of(&self, value: &Fraction) -> Option<i32> {
        Some(self.of_polynomial(value.top())? - self.of_polynomial(value.bottom())?)
    }

    fn of_symbol(&self, symbol: Symbol) -> Option<i32> {
        match symbol {
            Symbol::Gradient(..) | Symbol::Scalar(Scalar::G | Scalar::Sigma) => Some(1),
            Symbol::Scalar(_) => Some(0),
            Symbol::Unknown(_, index) => match &self.obligation.scene.unknowns[index].origin {
                Origin::Mean(vector) => unanimous(
                    vector
                        .terms()
                        .map(|(it, factor)| Some(self.of_symbol(it)? + self.of(factor)?)),
                ),
                _ => Some(0),
            },
        }
    }

    pub fn of_form(&self, form: &Form) -> Option<i32> {
        unanimous(form.terms().map(|(key, coefficient)| match key {
            Key::Value(_) => Some(1 + self.of(coefficient)?),
            Key::Product(a, b) => {
                Some(self.of_symbol(a)? + self.of_symbol(b)? + self.of(coefficient)?)
            }
        }))
    }
}
