//! The text of a table, cut into rows and cells.

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};
use minimax_check_core::error::{Result, require};
use minimax_check_core::limits;

/// What parts the cells of a row.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Separator {
    Tab,
    Comma,
    Semicolon,
    /// Any number of them.
    Spaces,
}

impl Separator {
    pub fn character(self) -> char {
        match self {
            Self::Tab => '\t',
            Self::Comma => ',',
            Self::Semicolon => ';',
            Self::Spaces => ' ',
        }
    }

    /// Whether a character may stand before a cell, and mean nothing.
    fn is_padding(self, character: char) -> bool {
        character == ' ' || (character == '\t' && self != Self::Tab)
    }
}

/// The rest of a text, and the number of the line on which it starts.
#[derive(Clone, Copy)]
pub(super) struct Rest<'a> {
    pub text: &'a str,
    pub line: usize,
}

fn line_breaks(text: &str) -> usize {
    let bytes = text.as_bytes();
    let pairs = memchr::memchr_iter(b'\r', bytes).filter(|it| bytes.get(it + 1) == Some(&b'\n'));
    memchr::memchr2_iter(b'\r', b'\n', bytes).count() - pairs.count()
}

impl<'a> Rest<'a> {
    /// What follows so many bytes, from the next line that is not empty.
    fn after(self, bytes: usize) -> Self {
        let text = self.text[bytes..].trim_start_matches(['\r', '\n']);
        let passed = &self.text[..self.text.len() - text.len()];
        Self {
            text,
            line: self.line + line_breaks(passed),
        }
    }

    pub fn of(text: &'a str) -> Self {
        Self { text, line: 1 }.after(0)
    }

    pub fn lines(self) -> usize {
        line_breaks(self.text) + 1
    }

    /// The same without its first line.
    pub fn next_line(self) -> Self {
        self.after(self.text.find(['\r', '\n']).unwrap_or(self.text.len()))
    }
}

#[derive(Default)]
pub(super) struct Row<'a> {
    /// Without their quotes, and the blanks at their ends.
    pub cells: Vec<&'a str>,
    /// As it stands in the file.
    pub text: &'a str,
    /// Its first line, and its last.
    pub lines: [usize; 2],
}

impl Row<'_> {
    /// The cells up to the last that is not empty.
    pub fn filled(&self) -> usize {
        let last = self.cells.iter().rposition(|cell| !cell.is_empty());
        last.map_or(0, |last| last + 1)
    }
}

/// A cell that is only partly in quotes keeps them, so it is no number.
pub(super) fn unquoted(field: &str) -> &str {
    let is_plain = |end: Option<u8>| end.is_some_and(|it| it > b'"' && it.is_ascii());
    if is_plain(field.bytes().next()) && is_plain(field.bytes().next_back()) {
        return field;
    }
    let field = field.trim();
    let inside = field.strip_prefix('"').and_then(|it| it.strip_suffix('"'));
    inside.map_or(field, str::trim)
}

pub(super) struct Splitter {
    pub separator: Separator,
    reader: Reader,
}

impl Splitter {
    pub fn new(separator: Separator) -> Self {
        let delimiter = separator.character() as u8;
        Self {
            separator,
            reader: ReaderBuilder::new().delimiter(delimiter).build(),
        }
    }

    /// The length of the first field, and whether a separator follows it.
    fn field(&mut self, text: &str) -> (usize, bool) {
        if !text.starts_with('"') {
            let separator = self.separator.character() as u8;
            let end = text
                .bytes()
                .position(|it| it == separator || it == b'\r' || it == b'\n');
            return end.map_or((text.len(), false), |end| {
                (end, text.as_bytes()[end] == separator)
            });
        }
        self.reader.reset();
        let mut length = 0;
        loop {
            let rest = &text.as_bytes()[length..];
            let (result, read, _) = self.reader.read_field(rest, &mut [0; 64]);
            length += read;
            match result {
                ReadFieldResult::OutputFull if length < text.len() => {}
                ReadFieldResult::Field { record_end } if read > 0 => {
                    return (length - 1, !record_end);
                }
                _ => return (length, false),
            }
        }
    }

    /// Puts the first row of a text into `row`, and gives what is below it.
    pub fn split<'a>(&mut self, rest: Rest<'a>, row: &mut Row<'a>) -> Result<Rest<'a>> {
        let Rest { text, line } = rest;
        let separator = self.separator;
        row.cells.clear();
        let mut end = 0;
        loop {
            let open = text[end..].trim_start_matches(|it| separator.is_padding(it));
            let (length, goes_on) = match open.starts_with(['\r', '\n']) {
                true => (0, false),
                false => self.field(open),
            };
            let field = &open[..length];
            end = text.len() - open.len() + length;
            let is_unclosed = end == text.len()
                && field.starts_with('"')
                && !field.matches('"').count().is_multiple_of(2);
            require!(!is_unclosed, "line {line}: a quote is never closed");
            require!(
                end <= limits::ROW_BYTES && row.cells.len() < limits::ROW_CELLS,
                "line {line} is past the limit of {} MiB, or {} cells, for one row",
                limits::ROW_BYTES >> 20,
                limits::ROW_CELLS
            );
            if length > 0 || separator != Separator::Spaces {
                row.cells.push(unquoted(field));
            }
            if !goes_on {
                break;
            }
            end += 1;
        }
        row.text = &text[..end];
        row.lines = [line, line + line_breaks(row.text)];
        Ok(rest.after(end))
    }

    /// Visits each row that is not empty.
    pub fn each<'a>(
        &mut self,
        mut rest: Rest<'a>,
        mut visit: impl FnMut(&Row<'a>) -> Result<()>,
    ) -> Result<()> {
        let mut row = Row::default();
        while !rest.text.is_empty() {
            rest = self.split(rest, &mut row)?;
            if row.filled() > 0 {
                visit(&row)?;
            }
        }
        Ok(())
    }
}
