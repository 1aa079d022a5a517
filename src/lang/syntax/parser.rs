//! What the parts of the parser share.

use super::cursor::Cursor;
use super::diagnostic::{Parsed, Span, ambiguous, fault};
use super::names::Lexicon;
use super::number::literal;
use super::token::Token;
use super::tree::{Expr, Form, Name};
use std::collections::HashSet;

pub(super) struct Parser<'a> {
    pub cursor: Cursor<'a>,
    /// None where no name is a value that can stand before a bracket.
    pub lexicon: Option<&'a dyn Lexicon>,
    /// Whether square brackets hold a list or an index, as in a model.
    pub has_lists: bool,
    pub depth: usize,
    /// Whether the next bar closes a norm or an absolute value.
    pub is_within_bars: bool,
    /// The places at which `||` has turned out to open no norm. Each is tried once.
    pub no_norm: HashSet<Span>,
}

pub(super) fn number(text: &str, span: Span) -> Parsed<Expr> {
    let Some(value) = literal(text) else {
        return fault(
            span,
            "this is no number that can be used",
            "write one such as 0.5 or 1e-3, up to 1e308 in size",
        );
    };
    Ok(Form::Number(value).at(span))
}

impl<'a> Parser<'a> {
    pub fn new(tokens: &'a [Token], lexicon: Option<&'a dyn Lexicon>) -> Self {
        Self {
            cursor: Cursor::new(tokens),
            lexicon,
            has_lists: false,
            depth: 0,
            is_within_bars: false,
            no_norm: HashSet::new(),
        }
    }

    pub fn name(&mut self, advice: &str) -> Parsed<Name> {
        match self.cursor.next().and_then(Token::name) {
            Some(name) => Ok(Name::new(name, self.cursor.last)),
            None => fault(self.cursor.last, "a name is missing here", advice),
        }
    }

    /// Refuses what runs from a place to the next token.
    pub fn two_readings<T>(&self, start: Span, what: &str, advice: &str) -> Parsed<T> {
        ambiguous((start.0, self.cursor.here().1), what, advice)
    }

    pub fn call(&self, function: &str, start: Span, args: Vec<Expr>) -> Expr {
        Form::Call(Name::new(function, start), args).at(self.cursor.since(start))
    }
}
