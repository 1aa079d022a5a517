//! What is wrong with a text, shown on its line.

use codespan_reporting::diagnostic::{Diagnostic, Label};
use codespan_reporting::files::SimpleFile;
use codespan_reporting::term;
use minimax_check_core::error::Error;

/// A range of bytes in the text.
pub type Span = (usize, usize);

/// What is wrong, where, and what to do about it.
#[derive(Clone)]
pub struct Fault {
    pub span: Span,
    pub message: String,
    pub advice: String,
}

pub type Parsed<T> = Result<T, Fault>;

pub fn fault<T>(span: Span, message: impl Into<String>, advice: impl Into<String>) -> Parsed<T> {
    Err(Fault {
        span,
        message: message.into(),
        advice: advice.into(),
    })
}

pub(super) fn ambiguous<T>(span: Span, what: &str, advice: impl Into<String>) -> Parsed<T> {
    let message = format!("this {what} is ambiguous: it can be read in two ways");
    fault(span, message, advice)
}

pub(crate) fn missing_operator<T>(span: Span) -> Parsed<T> {
    fault(
        span,
        "an operator is missing between two values",
        "write a product with `*`, as in `2 * L`",
    )
}

/// A user's text, and its name in messages.
pub struct Document {
    pub name: String,
    /// Every line ends in a plain line feed.
    pub text: String,
}

impl Document {
    pub fn new(name: &str, text: &str) -> Self {
        let text = text
            .replace("\r\n", "\n")
            .replace(['\r', '\u{85}', '\u{2028}', '\u{2029}'], "\n");
        Self {
            name: name.replace(char::is_control, "?"),
            text,
        }
    }

    /// The number of the line on which a span starts.
    pub fn line(&self, span: Span) -> usize {
        1 + self.text[..span.0].matches('\n').count()
    }

    /// What was typed, on one line and without comments.
    pub fn typed(&self, span: Span) -> String {
        let lines = self.text[span.0..span.1]
            .lines()
            .map(|line| line.split('#').next().unwrap_or(""));
        lines
            .flat_map(str::split_whitespace)
            .collect::<Vec<_>>()
            .join(" ")
    }

    pub fn error(&self, fault: Fault) -> Error {
        Error::new(self.show(fault))
    }

    /// The line of a fault, with its place marked.
    pub fn show(&self, fault: Fault) -> String {
        let span = fault.span;
        // A long line is cut around the mark, and no control character reaches a terminal.
        let line_start = self.text[..span.0]
            .rfind('\n')
            .map_or(0, |newline| newline + 1);
        let before = self.text[line_start..span.0].chars().rev().take(120);
        let before: usize = before.map(char::len_utf8).sum();
        let printable = |c: char| {
            if c.is_control() && !"\n\t".contains(c) {
                "?".repeat(c.len_utf8())
            } else {
                c.into()
            }
        };
        let mut shown = "\n".repeat(self.line(span) - 1);
        let start = shown.len() + before;
        let excerpt = self.text[span.0 - before..].chars().take(400);
        shown.extend(excerpt.map(printable));
        let end = (start + span.1 - span.0).min(shown.len());
        let label = Label::primary((), start..end).with_message(fault.advice);
        let diagnostic = Diagnostic::error().with_message(&fault.message);
        let file = SimpleFile::new(&self.name, shown);
        match term::emit_into_string(&Default::default(), &file, &diagnostic.with_label(label)) {
            Ok(text) => text.trim_start_matches("error: ").trim_end().into(),
            Err(_) => fault.message,
        }
    }
}
