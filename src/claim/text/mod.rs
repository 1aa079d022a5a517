//! Claims written as text. They compile to a list of calls on [`Given`](super::Given), so there is no second
//! evaluator. docs/language.md is the reference.

mod affine;
mod expression;
mod interpret;
mod lexer;
mod names;
mod program;
mod statement;

use super::Claim;
use crate::error::{Error, Result, require};
use crate::limits;
use codespan_reporting::diagnostic::{Diagnostic, Label};
use codespan_reporting::files::SimpleFile;
use codespan_reporting::term;
use std::path::Path;
use std::sync::Arc;

/// A range of bytes in the text.
pub(crate) type Span = (usize, usize);

/// What is wrong, where, and what to do about it.
struct Fault {
    span: Span,
    message: String,
    advice: String,
}

type Parsed<T> = std::result::Result<T, Fault>;

fn fault<T>(span: Span, message: impl Into<String>, advice: impl Into<String>) -> Parsed<T> {
    Err(Fault { span, message: message.into(), advice: advice.into() })
}

/// A text of claims, and its name in messages.
struct File {
    name: String,
    text: String,
}

impl File {
    /// The line of a fault, with its place marked.
    fn show(&self, Fault { span, message, advice }: Fault) -> String {
        // A long line is cut around the mark, and no control character reaches a terminal.
        let line_start = self.text[..span.0].rfind('\n').map_or(0, |newline| newline + 1);
        let before: usize = self.text[line_start..span.0].chars().rev().take(120).map(char::len_utf8).sum();
        let printable =
            |c: char| if c.is_control() && !"\n\t".contains(c) { "?".repeat(c.len_utf8()) } else { c.into() };
        let mut shown = "\n".repeat(self.text[..span.0].matches('\n').count());
        let start = shown.len() + before;
        shown.extend(self.text[span.0 - before..].chars().take(400).map(printable));
        let label = Label::primary((), start..(start + span.1 - span.0).min(shown.len())).with_message(advice);
        let diagnostic = Diagnostic::error().with_message(&message).with_label(label);
        let rendered =
            term::emit_into_string(&term::Config::default(), &SimpleFile::new(&self.name, shown), &diagnostic);
        rendered.map_or(message, |text| text.trim_start_matches("error: ").trim_end().into())
    }
}

/// Where a claim written as text comes from.
pub(crate) struct Origin {
    file: Arc<File>,
    span: Span,
    /// The two sides of each link, as they were typed.
    pub sides: Vec<(String, String)>,
}

impl Origin {
    /// The claim's own lines.
    pub fn text(&self) -> &str {
        &self.file.text[self.span.0..self.span.1]
    }

    /// Marks the place that every case stopped at.
    pub fn show_unmet(&self, span: Span, reason: &str, sizes: &str) -> String {
        let advice = format!("{reason}. Change or drop this; generated cases have {sizes}");
        self.file.show(Fault { span, message: "no case meets this hypothesis".into(), advice })
    }
}

impl Claim {
    /// The claims of a text in the language of docs/language.md.
    ///
    /// ```
    /// use minimax_check::{Check, Claim};
    ///
    /// let claims = Claim::parse("claim nonexpansive \n ‖prox(x) − prox(x2)‖ ≤ ‖x − x2‖")?;
    /// assert!(Check::new(&claims[0]).verify()?.counterexample.is_some());
    /// # Ok::<(), minimax_check::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the text is not in the language. The message shows the line and marks the place.
    pub fn parse(text: &str) -> Result<Vec<Self>> {
        compile("text", text)
    }

    /// The claims of a file in UTF-8 or UTF-16. The path `-` is standard input.
    ///
    /// # Errors
    /// If the file cannot be read, or as [`parse`](Self::parse).
    pub fn read(path: impl AsRef<Path>) -> Result<Vec<Self>> {
        let path = path.as_ref();
        let text = crate::case::read_text(path, limits::TEXT_BYTES).map_err(|error| error.within(path.display()))?;
        compile(&if path == Path::new("-") { "input".into() } else { path.display().to_string() }, &text)
    }
}

fn compile(name: &str, text: &str) -> Result<Vec<Claim>> {
    require!(
        text.len() <= limits::TEXT_BYTES,
        "{name}: the text is larger than the limit of {} MiB",
        limits::TEXT_BYTES >> 20
    );
    let text = text.replace("\r\n", "\n").replace(['\r', '\u{85}', '\u{2028}', '\u{2029}'], "\n");
    let file = Arc::new(File { name: name.replace(char::is_control, "?"), text });
    let written = lexer::statements(&file.text).and_then(|statements| statement::claims(&file.text, &statements));
    let written = written.map_err(|fault| Error::new(file.show(fault)))?;
    require!(!written.is_empty(), "{name}: there is no claim in it: a claim starts with a line `claim NAME`");
    let short = Path::new(&file.name).file_name().unwrap_or_default().to_string_lossy();
    let claim = |statement::Written { id, span, statement, sides, program }| {
        let source = format!("{short}:{}", 1 + file.text[..span.0].matches('\n').count());
        let claim = Claim::new(&id, move |given| program.run(given)).describe(&source, &statement);
        Claim { text: Some(Arc::new(Origin { file: file.clone(), span, sides })), ..claim }
    };
    Ok(written.into_iter().map(claim).collect())
}

#[cfg(test)]
mod tests;
