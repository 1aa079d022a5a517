//! Expressions, by precedence. From the tightest: raised digits, `^` (to the right), signs and √,
//! `* /`, `+ -`.

use super::cursor::Cursor;
use super::diagnostic::{Parsed, Span, fault};
use super::number::literal;
use super::token::{Bracket, Symbol, Token, Word};
use super::tree::{Comparison, Expr, Form, Name, Operator};
use crate::limits;
use std::collections::HashSet;

pub(super) struct Parser<'a> {
    pub cursor: Cursor<'a>,
    depth: usize,
    /// The places at which `||` has turned out to open no norm. Each is tried once.
    no_norm: HashSet<Span>,
}

fn operation(left: Expr, operator: Operator, right: Expr) -> Expr {
    Expr {
        span: (left.span.0, right.span.1),
        form: Form::Operations(left.into(), vec![(operator, right)]),
    }
}

fn number(text: &str, span: Span) -> Parsed<Expr> {
    let Some(value) = literal(text) else {
        return fault(
            span,
            "this is no number that can be used",
            "write one such as 0.5 or 1e-3, up to 1e308 in size",
        );
    };
    Ok(Expr {
        form: Form::Number(value),
        span,
    })
}

/// Whether the notation alone shows that this is no vector.
fn is_number(expr: &Expr) -> bool {
    match &expr.form {
        Form::Number(_) => true,
        Form::Name(_) | Form::Draw(_) => false,
        Form::Call(name, _) => ["abs", "norm", "dot", "sqrt"].contains(&name.text.as_str()),
        Form::Negate(inner) => is_number(inner),
        Form::Operations(first, rest) => match rest[0].0 {
            Operator::Power => true,
            Operator::Add | Operator::Subtract => {
                is_number(first) || rest.iter().any(|(_, term)| is_number(term))
            }
            Operator::Multiply | Operator::Divide => {
                is_number(first) && rest.iter().all(|(_, it)| is_number(it))
            }
        },
    }
}

impl<'a> Parser<'a> {
    pub fn new(tokens: &'a [Token]) -> Self {
        Self {
            cursor: Cursor::new(tokens),
            depth: 0,
            no_norm: HashSet::new(),
        }
    }

    pub fn sum(&mut self) -> Parsed<Expr> {
        self.chain(
            [
                (Symbol::Plus, Operator::Add),
                (Symbol::Minus, Operator::Subtract),
            ],
            Self::product,
        )
    }

    fn product(&mut self) -> Parsed<Expr> {
        self.chain(
            [
                (Symbol::Times, Operator::Multiply),
                (Symbol::Slash, Operator::Divide),
            ],
            Self::signed,
        )
    }

    fn chain(
        &mut self,
        operators: [(Symbol, Operator); 2],
        operand: fn(&mut Self) -> Parsed<Expr>,
    ) -> Parsed<Expr> {
        let first = operand(self)?;
        let mut rest = Vec::new();
        while let Some((_, operator)) = operators
            .into_iter()
            .find(|(symbol, _)| self.cursor.take(*symbol))
        {
            rest.push((operator, operand(self)?));
        }
        if rest.is_empty() {
            return Ok(first);
        }
        Ok(Expr {
            span: self.cursor.since(first.span),
            form: Form::Operations(first.into(), rest),
        })
    }

    /// Every level of nesting passes through here.
    fn signed(&mut self) -> Parsed<Expr> {
        let start = self.cursor.here();
        if self.depth == limits::NESTING {
            let message = format!(
                "the nesting is deeper than the limit of {}",
                limits::NESTING
            );
            return fault(start, message, "name a part with `let`");
        }
        self.depth += 1;
        let value = if self.cursor.take(Symbol::Minus) {
            self.signed().map(|value| Expr {
                span: self.cursor.since(start),
                form: Form::Negate(value.into()),
            })
        } else if self.cursor.take(Symbol::Root) {
            self.signed()
                .map(|value| self.call("sqrt", start, vec![value]))
        } else if self.cursor.take(Symbol::Plus) {
            self.signed()
        } else {
            self.power()
        };
        self.depth -= 1;
        value
    }

    fn power(&mut self) -> Parsed<Expr> {
        let mut base = self.primary()?;
        if let Some(Token {
            word: Word::Raised(digits),
            span,
        }) = self.cursor.rest.first()
        {
            self.cursor.next();
            base = operation(base, Operator::Power, number(digits, *span)?);
        }
        if let Some(Token {
            word: Word::Raised(_),
            span,
        }) = self.cursor.rest.first()
        {
            let advice = "a² ³ may be `a^23` or `(a^2)^3`: write one of them";
            return fault(*span, "two raised numbers in a row are ambiguous", advice);
        }
        if !self.cursor.take(Symbol::Caret) {
            return Ok(base);
        }
        self.refuse_bare_root()?;
        Ok(operation(base, Operator::Power, self.signed()?))
    }

    /// By precedence `n^1/2` is n/2, but nobody writes that for it.
    fn refuse_bare_root(&self) -> Parsed<()> {
        let mut ahead = self.cursor;
        let start = ahead.last;
        let sign = if ahead.take(Symbol::Minus) { "-" } else { "" };
        match ahead.rest {
            [
                Token {
                    word: Word::Number(one),
                    ..
                },
                slash,
                Token {
                    word: Word::Number(root),
                    span,
                },
                ..,
            ] if one == "1" && slash.symbol() == Some(Symbol::Slash) => {
                let advice =
                    format!("write `a^({sign}1/{root})` for the root, or `(a^{sign}1) / {root}`");
                fault(
                    (start.0, span.1),
                    "this exponent is ambiguous: it can be read in two ways",
                    advice,
                )
            }
            _ => Ok(()),
        }
    }

    /// The values up to a closing symbol, which is taken.
    fn list(&mut self, close: Symbol) -> Parsed<Vec<Expr>> {
        let open = self.cursor.last;
        let mut values = vec![self.sum()?];
        while self.cursor.symbol() == Some(Symbol::Comma) {
            self.refuse_comma_in_number()?;
            self.cursor.next();
            values.push(self.sum()?);
        }
        if self.cursor.take(Symbol::Semicolon) {
            let Expr {
                form: Form::Name(name),
                span,
            } = self.sum()?
            else {
                return fault(
                    self.cursor.last,
                    "the name of a sample belongs after `;`",
                    "name one with a line `draw xi`",
                );
            };
            values.push(Expr {
                form: Form::Draw(name),
                span,
            });
        }
        if self.cursor.rest.is_empty() {
            return fault(
                open,
                "this bracket is never closed",
                format!("add `{}`", close.spelling()),
            );
        }
        let closed = if close == Symbol::DoubleBar {
            self.cursor.take_double_bar()
        } else {
            self.cursor.take(close)
        };
        if closed {
            Ok(values)
        } else {
            self.cursor.missing(close, "close the bracket first")
        }
    }

    /// In `min(1,000, n)` and `max(0,05, t)` the comma is part of a number, and no list was meant.
    fn refuse_comma_in_number(&self) -> Parsed<()> {
        let [
            comma,
            Token {
                word: Word::Number(digits),
                span,
            },
            ..,
        ] = self.cursor.rest
        else {
            return Ok(());
        };
        let touch = self.cursor.last.1 == comma.span.0 && comma.span.1 == span.0;
        if touch && matches!(digits.as_bytes(), [b'0', b'0'..=b'9', ..]) {
            let advice = "it may part two values, or stand inside one number: write `1, 0`, or `1000` or `0.05`";
            return fault(
                (self.cursor.last.0, span.1),
                "this comma is ambiguous: it can be read in two ways",
                advice,
            );
        }
        Ok(())
    }

    fn call(&self, function: &str, start: Span, args: Vec<Expr>) -> Expr {
        Expr {
            form: Form::Call(
                Name {
                    text: function.into(),
                    span: start,
                },
                args,
            ),
            span: self.cursor.since(start),
        }
    }

    fn primary(&mut self) -> Parsed<Expr> {
        let before = self.cursor;
        let Some(token) = self.cursor.next() else {
            return fault(
                self.cursor.last,
                "the statement ends too soon",
                "a value must follow this",
            );
        };
        let start = token.span;
        match &token.word {
            Word::Number(text) => number(text, start),
            Word::Name(name) => self.named(name, start),
            Word::Symbol(Symbol::Open(Bracket::Angle)) => {
                self.enclosed("dot", Symbol::Close(Bracket::Angle))
            }
            Word::Symbol(Symbol::Open(bracket)) => {
                let values = self.list(Symbol::Close(*bracket))?;
                let span = self.cursor.since(start);
                match <[Expr; 1]>::try_from(values) {
                    Ok([inner]) => Ok(Expr { span, ..inner }),
                    Err(_) => fault(
                        span,
                        "a list stands where one value belongs",
                        "a decimal has a point, as in 0.5",
                    ),
                }
            }
            Word::Symbol(Symbol::DoubleBar) => self.enclosed("norm", Symbol::DoubleBar),
            Word::Symbol(Symbol::Bar) => self.bars(before),
            Word::Symbol(Symbol::Compare(Comparison::Below)) => fault(
                start,
                "a value is missing here",
                "an inner product is `dot(u, v)`",
            ),
            _ => fault(
                start,
                "a value is missing here",
                "write a number, a name or a bracket",
            ),
        }
    }

    /// A function that is written as brackets, of which the first has been taken.
    fn enclosed(&mut self, function: &str, close: Symbol) -> Parsed<Expr> {
        let start = self.cursor.last;
        let args = self.list(close)?;
        Ok(self.call(function, start, args))
    }

    /// Two bars open a norm if two bars close it around what may be a vector, and else two absolute
    /// values, as in `||a| - |b||`.
    fn bars(&mut self, before: Cursor<'a>) -> Parsed<Expr> {
        let after_one = self.cursor;
        self.cursor = before;
        let is_untried = !self.no_norm.contains(&after_one.last);
        let norm = (is_untried && self.cursor.take_double_bar())
            .then(|| self.enclosed("norm", Symbol::DoubleBar));
        let norm =
            norm.filter(|norm| !matches!(norm, Ok(Expr { form: Form::Call(_, args), .. }) if is_number(&args[0])));
        if let Some(Ok(norm)) = norm {
            return Ok(norm);
        }
        self.no_norm.insert(after_one.last);
        self.cursor = after_one;
        // If neither reading works, the message is about the commoner one.
        self.enclosed("abs", Symbol::Bar)
            .or_else(|fault| norm.unwrap_or(Err(fault)))
    }

    fn named(&mut self, name: &str, start: Span) -> Parsed<Expr> {
        // The paper's Φ^λ, with any suffix.
        let mut ahead = self.cursor;
        if name.contains("Phi")
            && ahead.take(Symbol::Caret)
            && ahead.take_word("lambda")
            && ahead.symbol() == Some(Symbol::Open(Bracket::Round))
        {
            self.cursor = ahead;
            return self.named(&name.replace("Phi", "Env"), start);
        }
        for bracket in [Bracket::Round, Bracket::Square] {
            if self.cursor.take(Symbol::Open(bracket)) {
                let args = self.list(Symbol::Close(bracket))?;
                return Ok(self.call(name, start, args));
            }
        }
        Ok(Expr {
            form: Form::Name(Name {
                text: name.into(),
                span: start,
            }),
            span: start,
        })
    }
}
