//! Expressions, by precedence. From the tightest: raised digits, `^` (to the right), signs and √,
//! `* /` and factors side by side, `+ -`.

use super::diagnostic::{Parsed, ambiguous, fault};
use super::names::is_keyword;
use super::parser::{Parser, number};
use super::token::{Symbol, Token, Word};
use super::tree::{Comparisons, Expr, Form, Operator};
use minimax_check_core::limits;

fn operation(left: Expr, operator: Operator, right: Expr) -> Expr {
    let span = (left.span.0, right.span.1);
    Form::Operations(left.into(), vec![(operator, right)]).at(span)
}

impl Parser<'_> {
    pub fn comparisons(&mut self, follows_comma: bool) -> Parsed<Comparisons> {
        let first = self.sum()?;
        self.compared_with(first, follows_comma)
    }

    pub fn compared_with(&mut self, first: Expr, follows_comma: bool) -> Parsed<Comparisons> {
        let mut rest = Vec::new();
        while let Some(Symbol::Compare(comparison)) = self.cursor.symbol() {
            self.cursor.next();
            rest.push((comparison, self.cursor.last, self.sum()?));
        }
        if rest.is_empty() {
            return self.cursor.unexpected(
                "a comparison is missing",
                "compare two numbers with `<=` or `>=`",
            );
        }
        Ok(Comparisons {
            first,
            rest,
            follows_comma,
        })
    }

    pub fn sum(&mut self) -> Parsed<Expr> {
        let first = self.product()?;
        let mut rest = Vec::new();
        let signs = [
            (Symbol::Plus, Operator::Add),
            (Symbol::Minus, Operator::Subtract),
        ];
        while let Some((_, operator)) = signs.into_iter().find(|it| self.cursor.take(it.0)) {
            rest.push((operator, self.product()?));
        }
        Ok(self.operations(first, rest))
    }

    fn product(&mut self) -> Parsed<Expr> {
        let first = self.signed()?;
        let mut rest = Vec::new();
        loop {
            if self.cursor.take(Symbol::Slash) {
                let slash = self.cursor.last;
                rest.push((Operator::Divide, self.signed()?));
                if self.starts_factor() {
                    return self.two_readings(slash, "quotient", "write `a/(b*c)` or `(a/b)*c`");
                }
            } else if self.cursor.take(Symbol::Times) || self.starts_factor() {
                rest.push((Operator::Multiply, self.signed()?));
            } else {
                return Ok(self.operations(first, rest));
            }
        }
    }

    fn operations(&self, first: Expr, rest: Vec<(Operator, Expr)>) -> Expr {
        if rest.is_empty() {
            return first;
        }
        let span = self.cursor.since(first.span);
        Form::Operations(first.into(), rest).at(span)
    }

    /// Whether a further factor follows with no operator. A number is none: `x 2` and `1 000` are slips.
    pub fn starts_factor(&self) -> bool {
        self.cursor
            .rest
            .first()
            .is_some_and(|token| match &token.word {
                Word::Name(name) => !is_keyword(name),
                Word::Symbol(Symbol::Open(_) | Symbol::Root) => true,
                Word::Symbol(Symbol::Bar | Symbol::DoubleBar) => {
                    !self.is_within_bars && self.cursor.rest.len() > 2
                }
                _ => false,
            })
    }

    /// The operand of `^` or √. In √2L and a^2b it is open where that ends.
    fn operand(&mut self, what: &str, advice: &str) -> Parsed<Expr> {
        let start = self.cursor.last;
        let before = self.cursor.rest;
        let operand = self.signed()?;
        let last = &before[before.len() - self.cursor.rest.len() - 1];
        let is_bare = matches!(last.word, Word::Name(_) | Word::Number(_));
        let is_joined =
            |next: &Token| last.touches(next) && next.name().is_some_and(|it| !is_keyword(it));
        if is_bare && self.cursor.rest.first().is_some_and(is_joined) {
            return self.two_readings(start, what, advice);
        }
        Ok(operand)
    }

    /// Every level of nesting passes through here.
    pub fn signed(&mut self) -> Parsed<Expr> {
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
            let value = self.signed();
            value.map(|it| Form::Negate(it.into()).at(self.cursor.since(start)))
        } else if self.cursor.take(Symbol::Root) {
            self.operand("root", "write `√(a*b)` or `√a * b`")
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
        if let Some(Symbol::Part(side)) = self.cursor.symbol() {
            self.cursor.next();
            let span = self.cursor.since(base.span);
            base = Form::Part(base.into(), side).at(span);
        }
        if let Some((digits, span)) = self.cursor.rest.first().and_then(Token::raised) {
            self.cursor.next();
            base = operation(base, Operator::Power, number(digits, span)?);
        }
        if let Some((_, span)) = self.cursor.rest.first().and_then(Token::raised) {
            let advice = "a² ³ may be `a^23` or `(a^2)^3`: write one of them";
            return fault(span, "two raised numbers in a row are ambiguous", advice);
        }
        if !self.cursor.take(Symbol::Caret) {
            return Ok(base);
        }
        self.refuse_bare_root()?;
        let exponent = self.operand("exponent", "write `a^(b*c)` or `a^b * c`")?;
        Ok(operation(base, Operator::Power, exponent))
    }

    /// By precedence `n^1/2` is n/2, but nobody writes that for it.
    fn refuse_bare_root(&self) -> Parsed<()> {
        let mut ahead = self.cursor;
        let start = ahead.last;
        let sign = if ahead.take(Symbol::Minus) { "-" } else { "" };
        if let [one, slash, root, ..] = ahead.rest
            && let (Some(("1", _)), Some((root, span))) = (one.number(), root.number())
            && slash.symbol() == Some(Symbol::Slash)
        {
            let advice =
                format!("write `a^({sign}1/{root})` for the root, or `(a^{sign}1) / {root}`");
            return ambiguous((start.0, span.1), "exponent", advice);
        }
        Ok(())
    }
}
