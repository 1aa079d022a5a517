//! The vectors, forms and inequalities of a proof, in the notation of the paper.

use minimax_check_lang::row;
use minimax_check_lang::text::{Binding, Phrase};
use minimax_check_proof::algebra::{Fraction, Region};
use minimax_check_proof::{
    Direction, Expression, Form, Names, Obligation, Quantity, Scalar, Setting, Summand, Symbol,
    Terms, Vector,
};
use std::cmp::Ordering;

pub(super) struct Writer<'a> {
    pub setting: &'a Setting,
    pub region: &'a Region,
    pub names: Names,
}

/// A coefficient, and what it multiplies unless that is 1.
type Term = (Fraction, Phrase);

fn squared_norm(inside: Phrase) -> Phrase {
    inside.between("‖", "‖").squared()
}

fn dot(a: Phrase, b: Phrase) -> Phrase {
    Phrase::list([a, b]).between("⟨", "⟩")
}

impl<'a> Writer<'a> {
    pub fn new(obligation: &'a Obligation) -> Self {
        Self {
            setting: &obligation.setting,
            region: &obligation.setting.region,
            names: obligation.names(),
        }
    }

    /// On a page the coefficient stands before what it multiplies, as a fraction of its own.
    fn term(&self, (coefficient, what): Term) -> (bool, Phrase) {
        let factored = self.region.factored(&coefficient);
        let (is_negative, size) = factored.times(Vec::new());
        if what.is_empty() {
            return (is_negative, size);
        }
        let (_, line) = factored.times(vec![what.clone()]);
        let page = match size.text == "1" {
            true => what,
            false => Phrase::product(vec![size, what], false),
        };
        (is_negative, page.reading(line.text))
    }

    pub fn sum(&self, terms: impl IntoIterator<Item = Term>) -> Phrase {
        let terms = terms.into_iter().filter(|term| !term.0.is_zero());
        Phrase::sum(terms.map(|term| self.term(term)))
    }

    pub fn symbol(&self, symbol: Symbol) -> Phrase {
        self.names.symbol(symbol).into()
    }

    /// Those with a minus come last.
    pub fn components(&self, vector: &Vector) -> Vec<Term> {
        let term = |(symbol, it): (Symbol, &Fraction)| (it.clone(), self.symbol(symbol));
        let mut terms = Vec::from_iter(vector.terms().map(term));
        terms.sort_by_key(|term| self.region.sign(&term.0) == Some(Ordering::Less));
        terms
    }

    pub fn vector(&self, vector: &Vector) -> Phrase {
        self.sum(self.components(vector))
    }

    pub fn square(&self, vector: &Vector) -> Phrase {
        match (vector.single(), vector.first()) {
            (Some(Symbol::Scalar(Scalar::One)), _) => row![],
            (Some(Symbol::Scalar(Scalar::Radius(side))), _) => format!("D_{side:?}").into(),
            (_, Some((Symbol::Scalar(_) | Symbol::Length(_), _))) => self.vector(vector).squared(),
            _ => squared_norm(self.vector(vector)),
        }
    }

    fn dot(&self, a: &Vector, b: &Vector) -> Phrase {
        match a.first() {
            Some((Symbol::Length(_), _)) => {
                Phrase::product(vec![self.vector(a), self.vector(b)], false)
            }
            _ => dot(self.vector(a), self.vector(b)),
        }
    }

    pub fn terms(&self, weight: &Fraction, form: &Form) -> Vec<Term> {
        let term = |(times, summand): (Fraction, Summand)| {
            let what = match &summand {
                Summand::Value(key) => self.names.value(*key).into(),
                Summand::Square(a) => self.square(a),
                Summand::Dot(a, b) => self.dot(a, b),
            };
            (times * weight, what)
        };
        form.summands(self.region).into_iter().map(term).collect()
    }

    pub fn form(&self, form: &Form) -> Phrase {
        self.sum(self.terms(&1.into(), form))
    }

    pub fn expression(&self, expression: &Expression) -> Phrase {
        self.sum(expression.0.iter().flat_map(|(times, quantity)| {
            let what = match quantity {
                Quantity::Value(site) => self.names.site(*site).into(),
                Quantity::Constant(scalar) => self.square(&Vector::of(Symbol::Scalar(*scalar))),
                Quantity::Square(a) => squared_norm(self.directions(a)),
                Quantity::Dot(a, b) => dot(self.directions(a), self.directions(b)),
                Quantity::Bracket(inner) => self.expression(inner).at_least(Binding::Product),
                Quantity::Expanded(form) => return self.terms(times, form),
            };
            vec![(times.clone(), what)]
        }))
    }

    fn directions(&self, sum: &Terms<Direction>) -> Phrase {
        self.sum(sum.0.iter().flat_map(|(times, direction)| {
            let what = match direction {
                Direction::Point(side, index) => {
                    self.names.points[*side as usize][*index].as_str().into()
                }
                Direction::Slope(side, site) => self.symbol(Symbol::Gradient(*side, *site)),
                Direction::Gradient(site) => self.names.gradient(*site).into(),
                Direction::Bracket(inner) => self.directions(inner).between("(", ")"),
                Direction::Expanded(vector) => return self.components(&(times * vector)),
            };
            vec![(times.clone(), what)]
        }))
    }
}
