//! Rational functions in factors: as a proof file has them, and as a paper prints them.

use super::fraction::Fraction;
use super::polynomial::{Monomial, Polynomial};
use super::region::Region;
use super::surds::surds;
use minimax_check_lang::syntax::{self, Expr, Form, Operator};
use minimax_check_lang::text::Phrase;
use num_bigint::BigInt;
use num_traits::{One, Signed, ToPrimitive};
use std::cmp::Ordering;

/// A value with its sign apart, and its factors above and below the line.
pub struct Factored {
    pub is_negative: bool,
    pub above: Vec<Formula>,
    pub below: Vec<Formula>,
}

pub enum Formula {
    Whole(BigInt),
    Root(u32),
    Name(String),
    Power(Box<Formula>, u32),
    /// Each term is a product, with whether it is subtracted.
    Sum(Vec<(bool, Vec<Formula>)>),
}

fn power(base: Formula, exponent: u32) -> Formula {
    match exponent {
        1 => base,
        _ => Formula::Power(base.into(), exponent),
    }
}

fn typed_product(factors: &[Formula]) -> String {
    let factor = |it: &Formula| match it {
        Formula::Sum(_) => format!("({})", it.typed()),
        _ => it.typed(),
    };
    match factors {
        [] => "1".into(),
        _ => Vec::from_iter(factors.iter().map(factor)).join("*"),
    }
}

impl Formula {
    fn typed(&self) -> String {
        match self {
            Self::Whole(number) => number.to_string(),
            Self::Root(number) => format!("sqrt({number})"),
            Self::Name(name) => name.clone(),
            Self::Power(base, exponent) => {
                format!("{}^{exponent}", typed_product(std::slice::from_ref(base)))
            }
            Self::Sum(terms) => {
                let term = |(index, (is_negative, factors)): (usize, &(bool, Vec<Self>))| {
                    let signs = [["", "-"], [" + ", " - "]][index.min(1)];
                    signs[usize::from(*is_negative)].to_owned() + &typed_product(factors)
                };
                terms.iter().enumerate().map(term).collect()
            }
        }
    }

    fn phrase(&self) -> Phrase {
        match self {
            Self::Whole(number) => Phrase::word(&number.to_string()),
            Self::Root(number) => Phrase::word(&number.to_string()).root(),
            Self::Name(name) => Phrase::name(name),
            Self::Power(base, exponent) => {
                (base.phrase()).power(Phrase::word(&exponent.to_string()), Some(*exponent))
            }
            Self::Sum(terms) => Phrase::sum(terms.iter().map(|(is_negative, factors)| {
                let factors = factors.iter().map(Self::phrase).collect();
                (*is_negative, Phrase::product(factors, false))
            })),
        }
    }
}

impl Factored {
    /// Its size with further factors above the line, and whether that is subtracted.
    pub fn times(&self, more: Vec<Phrase>) -> (bool, Phrase) {
        let [mut above, below] =
            [&self.above, &self.below].map(|it| Vec::from_iter(it.iter().map(Formula::phrase)));
        above.extend(more);
        let size = match below.is_empty() {
            true => Phrase::product(above, false),
            false => Phrase::product(above, false).over(Phrase::product(below, false)),
        };
        (self.is_negative, size)
    }
}

impl Region {
    /// A paper writes nμ and λL, with the constants of the problem last.
    fn place_in_product(&self, variable: usize) -> Option<usize> {
        let last = ["n", "mu_x", "mu", "L", "ell"];
        let name = &self.ranges.get(variable)?.name;
        Some(last.iter().position(|it| it == name).map_or(0, |it| it + 1))
    }

    fn product(&self, (monomial, coefficient): &(Monomial, BigInt)) -> Vec<Formula> {
        let mut factors = Vec::new();
        if !coefficient.abs().is_one() {
            factors.push(Formula::Whole(coefficient.abs()));
        }
        let roots = surds().filter(|it| monomial[it.0] > 0);
        factors.extend(roots.map(|it| Formula::Root(it.1)));
        let mut variables = Vec::from_iter((0..self.ranges.len()).filter(|it| monomial[*it] > 0));
        variables.sort_by_key(|it| self.place_in_product(*it));
        for variable in variables {
            let name = Formula::Name(self.ranges[variable].name.clone());
            factors.push(power(name, monomial[variable].into()));
        }
        factors
    }

    fn formula(&self, polynomial: &Polynomial) -> Formula {
        let term = |it: &(Monomial, BigInt)| (it.1.is_negative(), self.product(it));
        let mut terms = Vec::from_iter(polynomial.terms().iter().map(term));
        terms.sort_by_key(|it| it.0);
        match &mut terms[..] {
            [(false, factors)] if factors.len() == 1 => factors.remove(0),
            _ => Formula::Sum(terms),
        }
    }

    /// Each factor is written so that it is positive here.
    pub fn factored(&self, value: &Fraction) -> Factored {
        let (number, mut factors) = value.factors().unwrap_or_default();
        let mut is_negative = number.is_negative();
        for (factor, power) in &mut factors {
            if self.strict_sign(factor) == Some(Ordering::Less) {
                *factor = -&*factor;
                is_negative ^= *power % 2 != 0;
            }
        }
        factors.sort_by_key(|(factor, _)| {
            let first = factor.variables().map(|it| self.place_in_product(it)).min();
            (factor.terms().len(), first)
        });
        let side = |number: &BigInt, sign: i32| {
            let number = Some(number.abs()).filter(|it| !it.is_one());
            let those = factors.iter().filter(|it| it.1.signum() == sign);
            let powers = those.map(|it| power(self.formula(&it.0), it.1.unsigned_abs()));
            Vec::from_iter(number.map(Formula::Whole).into_iter().chain(powers))
        };
        Factored {
            is_negative,
            above: side(number.numer(), 1),
            below: side(number.denom(), -1),
        }
    }

    /// As in a paper: 2L/μ².
    pub fn phrase(&self, value: &Fraction) -> Phrase {
        Phrase::sum([self.factored(value).times(Default::default())])
    }

    /// As in a file: `2*L/mu^2`.
    pub fn write(&self, value: &Fraction) -> String {
        self.write_times(value, Default::default())
    }

    /// The same, with further factors above and below the line.
    pub fn write_times(&self, value: &Fraction, [above, below]: [Vec<String>; 2]) -> String {
        let mut factored = self.factored(value);
        factored.above.extend(above.into_iter().map(Formula::Name));
        factored.below.extend(below.into_iter().map(Formula::Name));
        let sign = if factored.is_negative { "-" } else { "" };
        let above = typed_product(&factored.above);
        match (&factored.above[..], &factored.below[..]) {
            _ if !value.is_defined() => "1/0".into(),
            ([only], []) if sign.is_empty() => only.typed(),
            (_, []) => format!("{sign}{above}"),
            (_, below @ [_]) => format!("{sign}{above}/{}", typed_product(below)),
            (_, below) => format!("{sign}{above}/({})", typed_product(below)),
        }
    }

    /// The rational function that a text in a file stands for.
    pub fn read(&self, text: &str) -> Option<Fraction> {
        self.evaluate(&syntax::formula(text)?)
            .filter(Fraction::is_defined)
    }

    fn evaluate(&self, expr: &Expr) -> Option<Fraction> {
        let operate = |left: Fraction, (operator, right): &(Operator, Expr)| {
            Some(match (operator, &right.form) {
                (Operator::Add, _) => left + self.evaluate(right)?,
                (Operator::Subtract, _) => left - self.evaluate(right)?,
                (Operator::Multiply, _) => left * self.evaluate(right)?,
                (Operator::Divide, _) => left / self.evaluate(right)?,
                (Operator::Power, Form::Number(it)) if it.is_integer() => {
                    left.pow(it.to_i8()?.into())
                }
                (Operator::Power, _) => return None,
            })
        };
        match &expr.form {
            Form::Number(number) => Some(number.into()),
            Form::Name(name) => Some(self.variable(self.place(&name.text)?)),
            Form::Call(name, args) if name.text == "sqrt" && args.len() == 1 => {
                Self::default().exact_root(&Self::default().evaluate(&args[0])?)
            }
            Form::Negate(inner) => Some(-self.evaluate(inner)?),
            Form::Operations(first, rest) => rest.iter().try_fold(self.evaluate(first)?, operate),
            _ => None,
        }
    }
}
