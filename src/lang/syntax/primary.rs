//! The values that operators join: numbers, names, calls, and what stands in brackets or bars.

use super::cursor::Cursor;
use super::diagnostic::{Parsed, Span, ambiguous, fault};
use super::parser::{Parser, number};
use super::token::{Bracket, Symbol, Word};
use super::tree::{Comparison, Expr, Form, LIST, Name, Operator, Over, RANGE};

/// Whether the notation alone shows that this is no vector.
fn is_number(expr: &Expr) -> bool {
    match &expr.form {
        Form::Number(_) | Form::Event(..) => true,
        Form::Name(_)
        | Form::Draw(_)
        | Form::Index(..)
        | Form::Pair(_)
        | Form::Part(..)
        | Form::Over(_) => false,
        Form::Call(name, _) => {
            ["abs", "norm", "dot", "sqrt", "min", "max", "exp", "log"].contains(&name.text.as_str())
        }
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
    /// The values up to a closing symbol, which is taken.
    fn list(&mut self, close: Symbol) -> Parsed<Vec<Expr>> {
        self.within(close, |parser| {
            let first = parser.sum()?;
            parser.further(first)
        })
    }

    /// A list, of which the first value has been read.
    fn further(&mut self, first: Expr) -> Parsed<Vec<Expr>> {
        let mut values = vec![first];
        while self.cursor.symbol() == Some(Symbol::Comma) {
            self.refuse_comma_in_number()?;
            self.cursor.next();
            values.push(self.sum()?);
        }
        if self.cursor.take(Symbol::Semicolon) {
            let Expr { form, span } = self.sum()?;
            let Form::Name(name) = form else {
                return fault(
                    self.cursor.last,
                    "the name of a sample belongs after `;`",
                    "name one with a line `draw xi`",
                );
            };
            values.push(Form::Draw(name).at(span));
        }
        Ok(values)
    }

    /// What stands between the symbol just taken and a closing one, which is taken.
    fn within<T>(&mut self, close: Symbol, read: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        let open = self.cursor.last;
        let is_bar = matches!(close, Symbol::Bar | Symbol::DoubleBar);
        let outside = std::mem::replace(&mut self.is_within_bars, is_bar);
        let inside = read(self);
        self.is_within_bars = outside;
        let inside = inside?;
        if self.cursor.rest.is_empty() {
            return fault(
                open,
                "this bracket is never closed",
                format!("add `{}`", close.spelling()),
            );
        }
        if close != Symbol::DoubleBar || !self.cursor.take_double_bar() {
            self.cursor.expect(close, "close the bracket first")?;
        }
        Ok(inside)
    }

    /// In `min(1,000, n)` and `max(0,05, t)` the comma is part of a number, and no list was meant.
    fn refuse_comma_in_number(&self) -> Parsed<()> {
        if let [comma, next, ..] = self.cursor.rest
            && self.cursor.last.1 == comma.span.0
            && comma.touches(next)
            && let Some((digits, span)) = next.number()
            && matches!(digits.as_bytes(), [b'0', b'0'..=b'9', ..])
        {
            let advice = "it may part two values, or stand inside one number: write `1, 0`, or `1000` or `0.05`";
            return ambiguous((self.cursor.last.0, span.1), "comma", advice);
        }
        Ok(())
    }

    pub fn primary(&mut self) -> Parsed<Expr> {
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
            Word::Symbol(Symbol::Open(Bracket::Square)) if self.has_lists => {
                let items = self.within(Symbol::Close(Bracket::Square), |parser| {
                    let mut items = vec![parser.item()?];
                    while parser.cursor.take(Symbol::Comma) {
                        items.push(parser.item()?);
                    }
                    Ok(items)
                })?;
                Ok(self.call(LIST, start, items))
            }
            Word::Symbol(Symbol::Open(bracket)) => {
                let values = self.list(Symbol::Close(*bracket))?;
                let span = self.cursor.since(start);
                match <[Expr; 1]>::try_from(values) {
                    Ok([inner]) => Ok(Expr { span, ..inner }),
                    Err(values) => match values.try_into() {
                        Ok(parts) => Ok(Form::Pair(parts).at(span)),
                        Err(_) => fault(
                            span,
                            "a list stands where one value belongs",
                            "a pair has two parts, as in `(x, y)`",
                        ),
                    },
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

    /// A value, or a range `a..b`.
    fn item(&mut self) -> Parsed<Expr> {
        let first = self.sum()?;
        if !self.cursor.take(Symbol::Dots) {
            return Ok(first);
        }
        let last = self.sum()?;
        Ok(self.call(RANGE, first.span, vec![first, last]))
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
        let name = Name::new(name, start);
        let is_value = self.lexicon.is_some_and(|it| it.is_value(&name.text));
        let is_function = self.lexicon.is_some_and(|it| it.is_function(&name.text));
        let form = match self.cursor.symbol() {
            Some(Symbol::Open(Bracket::Square)) if is_value || self.has_lists => {
                self.cursor.next();
                let index = if self.has_lists {
                    Self::item
                } else {
                    Self::sum
                };
                let index = self.within(Symbol::Close(Bracket::Square), index)?;
                Form::Index(name, index.into())
            }
            Some(Symbol::Open(Bracket::Round))
                if is_value && !is_function && !self.holds_one_token() =>
            {
                Form::Name(name)
            }
            Some(Symbol::Open(bracket @ (Bracket::Round | Bracket::Square))) => {
                self.cursor.next();
                self.within(Symbol::Close(bracket), |parser| parser.arguments(name))?
            }
            _ if ["E", "E_A"].contains(&name.text.as_str()) && !is_value && self.starts_mean() => {
                let operand = self.signed()?;
                if self.starts_factor() {
                    return self.two_readings(start, "mean", "write `E[a*b]` or `E[a] * b`");
                }
                Form::Call(name, vec![operand])
            }
            _ => Form::Name(name),
        };
        Ok(form.at(self.cursor.since(start)))
    }

    /// Nobody writes a product as a(b).
    fn holds_one_token(&self) -> bool {
        self.cursor.rest.get(2).is_some_and(|it| it.nesting() < 0)
    }

    /// As in E‖v‖² and EΦ(x), where the mean is of the power too.
    fn starts_mean(&self) -> bool {
        let is_function = |name| self.lexicon.is_some_and(|it| it.is_function(name));
        self.cursor.rest.first().is_some_and(|it| match &it.word {
            Word::Symbol(Symbol::Bar | Symbol::DoubleBar | Symbol::Open(_)) => true,
            Word::Name(name) => is_function(name),
            _ => false,
        })
    }

    /// What stands in the brackets of a call.
    fn arguments(&mut self, function: Name) -> Parsed<Form> {
        if self.cursor.rest.get(1).is_some_and(|it| it.is("in")) {
            let advice = "write `max(v in X: …)` or `sum(t in 1..T: …)`";
            let variable = self.name(advice)?;
            self.cursor.next();
            let domain = self.domain(&variable)?;
            self.cursor.expect(Symbol::Colon, advice)?;
            let over = Over {
                function,
                variable,
                domain,
                body: self.sum()?,
            };
            return Ok(Form::Over(over.into()));
        }
        let first = self.sum()?;
        if function.text == "P" && matches!(self.cursor.symbol(), Some(Symbol::Compare(_))) {
            let event = self.compared_with(first, false)?;
            return Ok(Form::Event(function, event.into()));
        }
        Ok(Form::Call(function, self.further(first)?))
    }
}
