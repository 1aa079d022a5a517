//! Expressions, parsed by precedence and compiled as they are read.

use super::affine::Affine;
use super::lexer::{Token, Word};
use super::names::is_function;
use super::program::{Id, Op, Program, Type};
use super::{Parsed, Span, fault};
use crate::enclosure::Interval;
use crate::limits;
use num_rational::{BigRational, Rational64};
use num_traits::ToPrimitive;

/// A value, and the place where it was written.
#[derive(Clone, Copy)]
pub(super) struct Typed {
    pub id: Id,
    pub span: Span,
}

/// The state of one claim as it is read.
#[derive(Default)]
pub(super) struct Compiler<'a> {
    pub program: Program,
    /// The names that a `let` or a `for` has given.
    pub defined: Vec<(String, Id)>,
    /// The built-in names that have been used.
    pub used: Vec<&'static str>,
    /// What is left of the present statement, and the place of the last token taken.
    pub tokens: &'a [Token],
    pub last: Span,
    depth: usize,
}

/// The exact value of a decimal such as 1.5e-3.
fn decimal(text: &str) -> Option<BigRational> {
    let (digits, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let exponent = exponent.parse::<i32>().ok().filter(|exponent| (-200..=200).contains(exponent))?;
    Some(crate::wire::rational(digits)? * BigRational::from_integer(10.into()).pow(exponent))
}

impl<'a> Compiler<'a> {
    pub fn push(&mut self, op: Op, args: &[Typed], kind: Type, span: Span) -> Parsed<Typed> {
        let args: Vec<_> = args.iter().map(|arg| arg.id).collect();
        Ok(Typed { id: self.program.push(op, &args, kind, span)?, span })
    }

    pub fn kind(&self, value: Typed) -> Type {
        self.program.nodes[value.id].kind
    }

    pub fn next(&mut self) -> Option<&'a Token> {
        let (first, rest) = self.tokens.split_first()?;
        (self.tokens, self.last) = (rest, first.span);
        Some(first)
    }

    /// Takes the next token if it is one of these.
    pub fn take(&mut self, texts: &[&'static str]) -> Option<&'static str> {
        let found = texts.iter().find(|text| self.tokens.first().is_some_and(|token| token.is(text)))?;
        self.next();
        Some(found)
    }

    /// The place of the next token, or of the last if there is none.
    pub fn here(&self) -> Span {
        self.tokens.first().map_or(self.last, |token| token.span)
    }

    /// Takes one of these, or says what stands in the way.
    pub fn require(&mut self, texts: &[&'static str], advice: &str) -> Parsed<&'static str> {
        match self.take(texts) {
            Some(found) => Ok(found),
            None => self.unexpected(&format!("`{}` is missing here", texts[0]), advice),
        }
    }

    /// The error at a token that cannot follow a complete value.
    pub fn unexpected<T>(&self, message: &str, advice: &str) -> Parsed<T> {
        match self.tokens.first() {
            Some(token) if token.is("and") => {
                fault(token.span, "a claim has one relation", "chain the parts as `a <= b <= c`, or write two claims")
            }
            Some(token) if token.is("for") => {
                fault(token.span, "`for` starts a line", "put it above the relation; x, y and λ need none")
            }
            Some(Token { word: Word::Number(text), span }) if text == "." => {
                fault(*span, "a statement ends with no full stop", "remove it")
            }
            Some(token) if matches!(token.word, Word::Name(_) | Word::Number(_)) || token.is_any(&["(", "√", "⟨"]) => {
                fault(
                    (self.last.0, token.span.1),
                    "an operator is missing between two values",
                    "write a product with `*`, as in `2 * L`",
                )
            }
            Some(token) if token.is_any(&["‖", "|"]) && self.tokens.len() > 2 => fault(
                token.span,
                "an operator is missing before this bar, or a bar has no partner",
                "write a product with `*`, as in `L * ‖x‖`",
            ),
            _ => fault(self.here(), message, advice),
        }
    }

    pub fn number(&mut self) -> Parsed<Typed> {
        let value = self.sum()?;
        // A stray token says more about the slip than a type does.
        if self
            .tokens
            .first()
            .is_some_and(|token| matches!(token.word, Word::Name(_) | Word::Number(_)) && !token.is("and"))
        {
            return self.unexpected("", "");
        }
        self.expect(value, Type::Number)
    }

    pub fn sum(&mut self) -> Parsed<Typed> {
        self.chain(&["+", "-"], |compiler| compiler.chain(&["*", "/"], Self::signed))
    }

    fn chain(&mut self, symbols: &[&'static str], operand: fn(&mut Self) -> Parsed<Typed>) -> Parsed<Typed> {
        let mut left = operand(self)?;
        while let Some(symbol) = self.take(symbols) {
            let right = operand(self)?;
            if self
                .tokens
                .first()
                .is_some_and(|token| matches!(token.word, Word::Name(_) | Word::Number(_)) && !token.is("and"))
            {
                return self.unexpected("", "");
            }
            left = self.operate(symbol, left, right)?;
        }
        Ok(left)
    }

    /// Every level of nesting passes through here.
    fn signed(&mut self) -> Parsed<Typed> {
        let start = self.here();
        if self.depth == limits::NESTING {
            return fault(
                start,
                format!("the nesting is deeper than the limit of {}", limits::NESTING),
                "name a part with `let`",
            );
        }
        self.depth += 1;
        let value = match self.take(&["-", "+", "√"]) {
            Some("-") => self
                .signed()
                .and_then(|value| self.push(Op::Call("neg"), &[value], self.kind(value), (start.0, value.span.1)))?,
            Some("√") => self.signed().and_then(|value| self.call("sqrt", &[value], (start.0, value.span.1)))?,
            Some(_) => self.signed()?,
            None => match (self.primary()?, self.take(&["^"])) {
                (base, Some(symbol)) => self.signed().and_then(|exponent| self.operate(symbol, base, exponent))?,
                (base, None) => base,
            },
        };
        self.depth -= 1;
        Ok(value)
    }

    /// The values up to a closing bracket, which is taken.
    fn list(&mut self, close: &'static str) -> Parsed<Vec<Typed>> {
        let (open, mut values) = (self.last, vec![self.sum()?]);
        while self.take(&[","]).is_some() {
            values.push(self.sum()?);
        }
        if self.tokens.is_empty() {
            return fault(open, "this bracket is never closed", format!("add `{close}`"));
        }
        self.require(&[close], "close the bracket first").map(|_| values)
    }

    fn primary(&mut self) -> Parsed<Typed> {
        let Some(token) = self.next() else {
            return fault(self.last, "the statement ends too soon", "a value must follow this");
        };
        let start = token.span;
        let (function, args) = match &token.word {
            Word::Number(text) => return self.literal(text, start),
            Word::Name(name)
                if is_function(name) && self.tokens.first().is_some_and(|next| next.is_any(&["(", "["])) =>
            {
                let close = if self.take(&["(", "["]) == Some("(") { ")" } else { "]" };
                (name.as_str(), self.list(close)?)
            }
            // The paper's Φ^λ, with any suffix.
            Word::Name(name)
                if is_function(name)
                    && name.contains("Phi")
                    && self.tokens.iter().map(Token::text).take(3).eq(["^", "lambda", "("]) =>
            {
                (0..3).for_each(|_| _ = self.next());
                let args = self.list(")")?;
                return self.call(&name.replace("Phi", "Env"), &args, (start.0, self.last.1));
            }
            Word::Name(name) => {
                let called = self.tokens.first().is_some_and(|next| next.is("("));
                return self
                    .value(name, start)
                    .or_else(|fault| if called { self.unknown(name, start, true) } else { Err(fault) });
            }
            Word::Symbol(open @ ("(" | "[")) => {
                return match self.list(if *open == "(" { ")" } else { "]" })?[..] {
                    [inner] => Ok(Typed { span: (start.0, self.last.1), ..inner }),
                    _ => fault(
                        (start.0, self.last.1),
                        "a list stands where one value belongs",
                        "a decimal has a point, as in 0.5",
                    ),
                };
            }
            Word::Symbol("‖") => ("norm", self.list("‖")?),
            Word::Symbol("|") => ("abs", self.list("|")?),
            Word::Symbol("⟨") => ("dot", self.list("⟩")?),
            Word::Symbol("<") => return fault(start, "a value is missing here", "an inner product is `dot(u, v)`"),
            _ => return fault(start, "a value is missing here", "write a number, a name or a bracket"),
        };
        self.call(function, &args, (start.0, self.last.1))
    }

    /// A literal stands for the decimal as it is written: 0.1 is the interval between two floats.
    fn literal(&mut self, text: &str, span: Span) -> Parsed<Typed> {
        let exact = decimal(text)
            .and_then(|exact| Some((exact.to_f64().filter(|near| near.abs() <= limits::MAGNITUDE)?, exact)));
        let Some((near, exact)) = exact else {
            return fault(
                span,
                "this is no number that can be used",
                "write one such as 0.5 or 1e-3, up to 1e100 in size",
            );
        };
        let value = match BigRational::from_float(near).map(|near| near.cmp(&exact)) {
            Some(std::cmp::Ordering::Equal) => near.into(),
            Some(std::cmp::Ordering::Less) => Interval::new(near, near.next_up()),
            _ => Interval::new(near.next_down(), near),
        };
        let count = self.program.nodes.len();
        let literal = self.push(Op::Literal(value), &[], Type::Number, span)?;
        if let (true, Some((p, q))) = (literal.id == count, exact.numer().to_i32().zip(exact.denom().to_i32())) {
            self.program.nodes[count].affine = Affine::rational(Rational64::new(p.into(), q.into()));
        }
        Ok(literal)
    }
}
