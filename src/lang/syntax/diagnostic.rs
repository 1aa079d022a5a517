//! What is wrong with a text, shown on its line.

use codespan_reporting::diagnostic::{Diagnostic, Label};
use codespan_reporting::files::SimpleFile;
use codespan_reporting::term;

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

    /// The line of a fault, with its place marked.
    pub fn show(
        &self,
        Fault {
            span,
            message,
            advice,
        }: Fault,
    ) -> String {
        // A long line is cut around the mark, and no control character reaches a terminal.
        let line_start = self.text[..span.0]
            .rfind('\n')
            .map_or(0, |newline| newline + 1);
        let before: usize = self.text[line_start..span.0]
            .chars()
            .rev()
            .take(120)
            .map(char::len_utf8)
            .sum();
        let printable = |c: char| {
            if c.is_control() && !"\n\t".contains(c) {
                "?".repeat(c.len_utf8())
            } else {
                c.into()
            }
        };
        let mut shown = "\n".repeat(self.text[..span.0].matches('\n').count());
        let start = shown.len() + before;
        shown.extend(
            self.text[span.0 - before..]
                .chars()
                .take(400)
                .map(printable),
        );
        let label = Label::primary((), start..(start + span.1 - span.0).min(shown.len()))
            .with_message(advice);
        let diagnostic = Diagnostic::error().with_message(&message).with_label(label);
        let rendered = term::emit_into_string(
            &term::Config::default(),
            &SimpleFile::new(&self.name, shown),
            &diagnostic,
        );
        rendered.map_or(message, |text| {
            text.trim_start_matches("error: ").trim_end().into()
        })
    }
}
