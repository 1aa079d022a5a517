//! The vectors, forms and inequalities of a proof, in the notation of the paper.

use minimax_check_lang::syntax::juxtaposed;
use minimax_check_lang::text::Written;
use minimax_check_proof::algebra::{Fraction, Style};
use minimax_check_proof::{
    Direction, Expression, Form, Key, Names, Part, Quantity, Scalar, Symbol, Terms, Vector, squares,
};
use std::cmp::Ordering;

pub(super) struct Writer<'a> {
    pub part: &'a Part,
    pub names: Names<'a>,
}

/// A coefficient, and what it multiplies.
type Term = (Fraction, String);

impl<'a> Writer<'a> {
    pub fn new(part: &'a Part, written: &'a Written) -> Self {
        Self {
            part,
            names: Names::new(&part.obligation, written),
        }
    }

    /// In brackets if it is a sum.
    pub fn factor(&self, value: &Fraction) -> String {
        let text = self.part.obligation.region.write(value, Style::Printed);
        let is_sum = value.bottom().is_one() && text.contains(' ') && !text.contains('(');
        if is_sum { format!("({text})") } else { text }
    }

    fn join(&self, terms: impl IntoIterator<Item = Term>) -> String {
        let mut text = String::new();
        for (coefficient, what) in terms.into_iter().filter(|term| !term.0.is_zero()) {
            let what = Some(what.as_str()).filter(|it| *it != "1");
            let term =
                self.part
                    .obligation
                    .region
                    .write_times(&coefficient, [what, None], Style::Printed);
            text += &match term.strip_prefix('−') {
                _ if text.is_empty() => term,
                Some(negated) => format!(" − {negated}"),
                None => format!(" + {term}"),
            };
        }
        if text.is_empty() { "0".into() } else { text }
    }

    pub fn vector(&self, vector: &Vector) -> String {
        self.join(self.components(vector))
    }

    /// Those with a minus come last.
    fn components(&self, vector: &Vector) -> Vec<Term> {
        let mut terms: Vec<_> = vector
            .terms()
            .map(|(symbol, it)| (it.clone(), self.names.symbol(symbol)))
            .collect();
        terms.sort_by_key(|term| self.part.obligation.region.sign(&term.0) == Some(Ordering::Less));
        terms
    }

    pub fn square(&self, vector: &Vector) -> String {
        match vector.single() {
            Some(Symbol::Scalar(Scalar::One)) => "1".into(),
            Some(Symbol::Scalar(Scalar::Radius(side))) => format!("D_{side:?}"),
            Some(scalar @ Symbol::Scalar(_)) => self.names.symbol(scalar) + "²",
            _ => format!("‖{}‖²", self.vector(vector)),
        }
    }

    /// As squares if it is a sum of them, and else as values and inner products.
    fn terms(&self, form: &Form) -> Vec<Term> {
        if let Ok(squares) = squares(form.clone(), &self.part.obligation.region) {
            return squares
                .iter()
                .map(|(weight, it)| (weight.clone(), self.square(it)))
                .collect();
        }
        let mut terms = Vec::new();
        let mut rest = form.clone();
        let first = |form: &Form| form.terms().next().map(|(key, it)| (key, it.clone()));
        while let Some((key, coefficient)) = first(&rest) {
            let Key::Product(symbol, _) = key else {
                rest = rest - &coefficient * &Form::of(key);
                terms.extend(key.site().map(|site| (coefficient, self.names.value(site))));
                continue;
            };
            let partner = &coefficient.recip() * &rest.row(symbol);
            rest = rest - &coefficient * &Vector::of(symbol).dot(&partner);
            terms.push((
                coefficient,
                match partner.single() {
                    Some(only) if only == symbol => self.square(&partner),
                    _ => format!("⟨{}, {}⟩", self.names.symbol(symbol), self.vector(&partner)),
                },
            ));
        }
        terms
    }

    pub fn sum(&self, pieces: &[(Fraction, Form)]) -> String {
        let terms = |(weight, form): &(Fraction, Form)| {
            Vec::from_iter(
                self.terms(form)
                    .into_iter()
                    .map(|(it, what)| (it * weight, what)),
            )
        };
        self.join(pieces.iter().flat_map(terms))
    }

    /// The root of a sum of squares.
    pub fn root(&self, form: &Form) -> String {
        let region = &self.part.obligation.region;
        let whole = format!("√({})", self.sum(&[(1.into(), form.clone())]));
        let squares = squares(form.clone(), region).unwrap_or_default();
        let [(weight, vector)] = &squares[..] else {
            return whole;
        };
        let (outside, inside) = region.split_root(weight);
        let norm = match vector.single() {
            Some(scalar @ Symbol::Scalar(_)) => self.names.symbol(scalar),
            _ => format!("‖{}‖", self.vector(vector)),
        };
        let [above, below] = [inside.top(), inside.bottom()].map(|it| {
            let text = region.write(&it.clone().into(), Style::Printed);
            (!it.is_one()).then(|| {
                if text.chars().count() == 1 {
                    format!("√{text}")
                } else {
                    format!("√({text})")
                }
            })
        });
        if !region.is_nonnegative(&inside.top().clone().into()) {
            return whole;
        }
        let above: Vec<_> = [norm].into_iter().chain(above).collect();
        region.write_times(
            &outside,
            [Some(&juxtaposed(&above)), below.as_ref()].map(|it| it.map(String::as_str)),
            Style::Printed,
        )
    }

    pub fn expression(&self, expression: &Expression) -> String {
        self.join(expression.0.iter().flat_map(|(times, quantity)| {
            let terms = self.quantity(quantity).into_iter();
            terms.map(move |(it, what)| (it * times, what))
        }))
    }

    fn quantity(&self, quantity: &Quantity) -> Vec<Term> {
        let text = match quantity {
            Quantity::Value(site) => self.names.value(*site),
            Quantity::Constant(scalar) => self.square(&Vector::of(Symbol::Scalar(*scalar))),
            Quantity::Square(a) => format!("‖{}‖²", self.directions(a)),
            Quantity::Dot(a, b) => format!("⟨{}, {}⟩", self.directions(a), self.directions(b)),
            Quantity::Bracket(inner) => format!("({})", self.expression(inner)),
            Quantity::Expanded(form) => return self.terms(form),
        };
        vec![(1.into(), text)]
    }

    fn directions(&self, sum: &Terms<Direction>) -> String {
        self.join(sum.0.iter().flat_map(|(times, direction)| {
            let terms = self.direction(direction).into_iter();
            terms.map(move |(it, what)| (it * times, what))
        }))
    }

    fn direction(&self, direction: &Direction) -> Vec<Term> {
        let text = match direction {
            Direction::Point(side, index) => self.names.points[*side as usize][*index].clone(),
            Direction::Slope(side, site) => self.names.symbol(Symbol::Gradient(*side, *site)),
            Direction::Gradient(site) => format!("∇{}", self.names.value(*site)),
            Direction::Bracket(inner) => format!("({})", self.directions(inner)),
            Direction::Expanded(vector) => return self.components(vector),
        };
        vec![(1.into(), text)]
    }
}
