//! A place among the tokens of one statement, and the messages about what stands there.

use super::diagnostic::{Parsed, Span, fault, missing_operator};
use super::token::{Bracket, Symbol, Token, Word};

#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    /// What is left of the statement.
    pub rest: &'a [Token],
    /// The place of the last token taken.
    pub last: Span,
}

impl<'a> Cursor<'a> {
    pub fn new(tokens: &'a [Token]) -> Self {
        Self {
            rest: tokens,
            last: tokens[0].span,
        }
    }

    pub fn next(&mut self) -> Option<&'a Token> {
        let (first, rest) = self.rest.split_first()?;
        self.rest = rest;
        self.last = first.span;
        Some(first)
    }

    pub fn skip(&mut self, count: usize) {
        for _ in 0..count {
            self.next();
        }
    }

    pub fn symbol(&self) -> Option<Symbol> {
        self.rest.first()?.symbol()
    }

    /// Takes the next token if it is this symbol.
    pub fn take(&mut self, symbol: Symbol) -> bool {
        self.symbol() == Some(symbol) && self.next().is_some()
    }

    /// Takes the next token if it is this name or keyword.
    pub fn take_word(&mut self, word: &str) -> bool {
        self.rest.first().is_some_and(|token| token.is(word)) && self.next().is_some()
    }

    /// The same where it must come.
    pub fn expect_word(&mut self, word: &str, advice: &str) -> Parsed<()> {
        match self.take_word(word) {
            true => Ok(()),
            false => fault(self.here(), format!("`{word}` is missing here"), advice),
        }
    }

    /// Takes ‖, or two single bars that touch.
    pub fn take_double_bar(&mut self) -> bool {
        match self.rest {
            [a, b, ..]
                if [a, b].map(Token::symbol) == [Some(Symbol::Bar); 2] && a.span.1 == b.span.0 =>
            {
                self.rest = &self.rest[2..];
                self.last = (a.span.0, b.span.1);
                true
            }
            _ => self.take(Symbol::DoubleBar),
        }
    }

    /// The place of the next token, or of the last if there is none.
    pub fn here(&self) -> Span {
        self.rest.first().map_or(self.last, |token| token.span)
    }

    /// From the start of a place to the end of the last token taken.
    pub fn since(&self, start: Span) -> Span {
        (start.0, self.last.1)
    }

    /// Takes a symbol that must come.
    pub fn expect(&mut self, symbol: Symbol, advice: &str) -> Parsed<()> {
        match self.take(symbol) {
            true => Ok(()),
            false => self.missing(symbol, advice),
        }
    }

    /// The error where a symbol should have come.
    pub fn missing<T>(&self, symbol: Symbol, advice: &str) -> Parsed<T> {
        self.unexpected(&format!("`{}` is missing here", symbol.spelling()), advice)
    }

    /// The error at a token that cannot follow a complete value. A common slip has a message of its
    /// own.
    pub fn unexpected<T>(&self, message: &str, advice: &str) -> Parsed<T> {
        let Some(token) = self.rest.first() else {
            return fault(self.last, message, advice);
        };
        let (message, advice) = match &token.word {
            _ if token.is("and") => (
                "`and` joins hypotheses only",
                "put each relation on a line of its own, or chain them as `a <= b <= c`",
            ),
            _ if token.is("for") => (
                "`for` starts a line",
                "put it above the relation; x, y and λ need none",
            ),
            Word::Number(text) if text == "." => {
                ("a statement ends with no full stop", "remove it")
            }
            Word::Symbol(Symbol::Dots) => (
                "a run of whole numbers cannot stand here",
                "it belongs in `for T in 1..20`, `iterate t in 1..T` or `sum(t in 1..T: …)`",
            ),
            Word::Name(_)
            | Word::Number(_)
            | Word::Symbol(Symbol::Root | Symbol::Open(Bracket::Round | Bracket::Angle)) => {
                return missing_operator((self.last.0, token.span.1));
            }
            Word::Symbol(Symbol::Bar | Symbol::DoubleBar) if self.rest.len() > 2 => (
                "an operator is missing before this bar, or a bar has no partner",
                "write a product with `*`, as in `L * ‖x‖`",
            ),
            _ => (message, advice),
        };
        fault(token.span, message, advice)
    }
}
