//! Rational functions as text, and back.

use super::fraction::Fraction;
use super::polynomial::{Monomial, Polynomial};
use super::region::Region;
use minimax_check_lang::syntax::{self, Expr, Form, Operator};
use num_bigint::BigInt;
use num_traits::{One, Signed, ToPrimitive};
use std::cmp::Ordering;

#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    /// As in a claims file: `2*L/mu^2`.
    Typed,
    /// As in a paper: 2L/μ².
    Printed,
}

impl Style {
    fn power(self, base: String, exponent: u32) -> String {
        match self {
            _ if exponent == 1 => base,
            Self::Typed => format!("{base}^{exponent}"),
            Self::Printed => base + &syntax::raised(exponent),
        }
    }

    fn product(self, factors: Vec<String>) -> String {
        match self {
            _ if factors.is_empty() => "1".into(),
            Self::Typed => factors.join("*"),
            Self::Printed => syntax::juxtaposed(&factors),
        }
    }

    fn minus(self) -> &'static str {
        if self == Self::Typed { "-" } else { "−" }
    }
}

/// A paper writes nμ and λL, with the constants of the problem last.
fn place_in_product(name: &str) -> Option<usize> {
    ["n", "mu_x", "mu", "L", "ell"]
        .iter()
        .position(|it| *it == name)
}

impl Region {
    fn write_term(&self, (monomial, coefficient): &(Monomial, BigInt), style: Style) -> String {
        let name = |name: &str| match style {
            Style::Typed => name.to_owned(),
            Style::Printed => syntax::lettered(name),
        };
        let mut powers: Vec<_> = self
            .0
            .iter()
            .zip(monomial)
            .filter(|(_, it)| **it > 0)
            .collect();
        powers.sort_by_key(|(range, _)| place_in_product(&range.name));
        let powers = powers.into_iter();
        let powers = powers.map(|(range, it)| style.power(name(&range.name), (*it).into()));
        let number = Some(coefficient.abs()).filter(|it| !it.is_one());
        style.product(number.iter().map(BigInt::to_string).chain(powers).collect())
    }

    fn write_sum(&self, polynomial: &Polynomial, style: Style) -> String {
        let mut terms: Vec<_> = polynomial.terms().iter().collect();
        terms.sort_by_key(|term| term.1.is_negative());
        let mut text = String::new();
        for term in terms {
            text += &match (text.is_empty(), term.1.is_negative()) {
                (true, false) => String::new(),
                (true, true) => style.minus().into(),
                (false, false) => " + ".into(),
                (false, true) => format!(" {} ", style.minus()),
            };
            text += &self.write_term(term, style);
        }
        text
    }

    /// In factors, each written so that it is positive here.
    pub fn write(&self, value: &Fraction, style: Style) -> String {
        self.write_times(value, [None; 2], style)
    }

    /// The same, with one more factor above the line, or below it.
    pub fn write_times(&self, value: &Fraction, more: [Option<&str>; 2], style: Style) -> String {
        let Some((mut number, mut factors)) = value.factors() else {
            return "undefined".into();
        };
        for (factor, power) in &mut factors {
            if self.strict_sign(factor) == Some(Ordering::Less) {
                *factor = -&*factor;
                number = if *power % 2 == 0 { number } else { -number };
            }
        }
        let first_place = |it: &Polynomial| {
            it.variables()
                .map(|it| place_in_product(&self.0[it].name))
                .min()
        };
        factors.sort_by_key(|(factor, _)| (factor.terms().len(), first_place(factor)));
        let is_alone = number.is_one() && more == [None; 2] && matches!(factors[..], [(_, 1)]);
        let side = |number: &BigInt, sign: i32| {
            let those = factors.iter().filter(|(_, power)| power.signum() == sign);
            let written = those.map(|(factor, power)| {
                let sum = self.write_sum(factor, style);
                let is_bare = is_alone || matches!(factor.terms(), [(_, it)] if it.is_positive());
                let base = if is_bare { sum } else { format!("({sum})") };
                style.power(base, power.unsigned_abs())
            });
            let number = Some(number.abs()).filter(|it| !it.is_one());
            Vec::from_iter(number.iter().map(BigInt::to_string).chain(written))
        };
        let mut above = side(number.numer(), 1);
        above.extend(more[0].map(String::from));
        let sign = if number.is_negative() {
            style.minus()
        } else {
            ""
        };
        let above = style.product(above);
        let mut below = side(number.denom(), -1);
        below.extend(more[1].map(String::from));
        match below.len() {
            0 => format!("{sign}{above}"),
            1 => format!("{sign}{above}/{}", below[0]),
            _ => format!("{sign}{above}/({})", style.product(below)),
        }
    }

    pub fn parameter(&self, name: &str) -> Option<usize> {
        self.0.iter().position(|range| range.name == name)
    }

    /// The rational function of these parameters that a text stands for.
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
            Form::Name(name) => Some(self.value(self.parameter(&name.text)?)),
            Form::Negate(inner) => Some(-self.evaluate(inner)?),
            Form::Operations(first, rest) => rest.iter().try_fold(self.evaluate(first)?, operate),
            _ => None,
        }
    }
}
