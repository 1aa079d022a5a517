//! The header of a table is its first row that has all the names of the model.

use super::numerals::is_numeral;
use super::rows::{Rest, Row, Separator, Splitter, unquoted};
use crate::model::Header;
use minimax_check_core::error::{Error, NOT_UTF_8, Result, require};
use minimax_check_core::limits;

/// A tie goes to the first, so that a lone column keeps its decimal commas.
const MARKS: [Separator; 3] = [Separator::Tab, Separator::Comma, Separator::Semicolon];

/// NumPy puts the first before the header, and MATLAB's users the second.
const COMMENTS: [char; 2] = ['#', '%'];

/// One way to read a line as the header.
pub(super) struct Heading<'a> {
    pub header: Header,
    pub separator: Separator,
    pub line: usize,
    /// Its cells up to the last that has a name.
    pub named: usize,
    pub below: Rest<'a>,
    /// How many names of the model it has.
    known: usize,
    is_numeric: bool,
}

/// The search down the lines of a text.
struct Search<'a, 'names> {
    text: &'a str,
    names: &'names [String],
    /// The bytes that may still be looked at.
    left: usize,
    /// The row with most of the names, and the first that could not be read.
    nearest: Option<Heading<'a>>,
    error: Option<Error>,
}

impl<'a> Heading<'a> {
    /// If no row has all the names, this is the one with most. The model then says which it lacks.
    pub fn find(text: &'a str, names: &[String]) -> Result<Self> {
        require!(
            !text.starts_with("PK\x03\x04"),
            "this is a workbook or an archive: save the sheet as CSV"
        );
        let mut search = Search {
            text,
            names,
            left: 8 * limits::ROW_BYTES,
            nearest: None,
            error: None,
        };
        // Spaces come last, since a title may have all the names among its words.
        for separators in [&MARKS[..], &[Separator::Spaces]] {
            if let Some(heading) = search.first_complete(separators) {
                return Ok(heading);
            }
        }
        search.failure()
    }

    /// How many rows stand below it.
    pub fn rows(&self) -> Result<usize> {
        let mut count = 0;
        Splitter::new(self.separator).each(self.below, |_| {
            count += 1;
            Ok(())
        })?;
        Ok(count)
    }

    fn merit(&self) -> (usize, usize) {
        (self.known, self.named)
    }
}

impl<'a> Search<'a, '_> {
    /// Of such rows with nothing between them the last counts. Those above it are labels.
    fn first_complete(&mut self, separators: &[Separator]) -> Option<Heading<'a>> {
        let mut splitters = Vec::from_iter(separators.iter().map(|it| Splitter::new(*it)));
        let mut rest = Rest::of(self.text);
        let mut found = None;
        let mut is_in_comments = false;
        for _ in 0..limits::TITLE_LINES {
            if rest.text.is_empty() || self.left == 0 {
                break;
            }
            match self.best(&mut splitters, rest) {
                Some(heading) if heading.named == 0 => rest = rest.next_line(),
                Some(heading) if heading.is_numeric && found.is_some() => break,
                Some(heading) if heading.known == self.names.len() => {
                    is_in_comments = rest.text.starts_with(COMMENTS);
                    rest = heading.below;
                    found = Some(heading);
                    // A model that names no column finds its names in every row.
                    if self.names.is_empty() {
                        break;
                    }
                }
                // A comment may have all the names among its words, with the header in a later one.
                _ if is_in_comments && rest.text.starts_with(COMMENTS) => rest = rest.next_line(),
                _ if found.is_some() => break,
                partial => {
                    self.note(partial);
                    rest = rest.next_line();
                }
            }
        }
        found
    }

    /// The best reading of the row that starts here.
    fn best(&mut self, splitters: &mut [Splitter], rest: Rest<'a>) -> Option<Heading<'a>> {
        let uncommented = rest
            .text
            .strip_prefix(COMMENTS)
            .map(|text| Rest { text, ..rest });
        let mut best = None::<Heading>;
        for start in uncommented.into_iter().chain([rest]) {
            for splitter in &mut *splitters {
                let heading = self.read(splitter, start);
                if heading.as_ref().map(Heading::merit) > best.as_ref().map(Heading::merit) {
                    best = heading;
                }
            }
            if best.as_ref().is_some_and(|it| it.known == self.names.len()) {
                break;
            }
        }
        best
    }

    fn read(&mut self, splitter: &mut Splitter, rest: Rest<'a>) -> Option<Heading<'a>> {
        let mut row = Row::default();
        let split = splitter.split(rest, &mut row);
        let bytes = if split.is_ok() { row.text } else { rest.text }.len();
        self.left = self.left.saturating_sub(bytes.min(limits::ROW_BYTES));
        let below = split.map_err(|it| self.error.get_or_insert(it)).ok()?;
        let header = Header::new(row.cells.iter().map(|it| it.replace("\"\"", "\"")));
        Some(Heading {
            known: header.count(self.names),
            header,
            separator: splitter.separator,
            line: rest.line,
            named: row.filled(),
            below,
            is_numeric: row.cells.iter().any(|it| is_numeral(it)),
        })
    }

    /// Among rows with no name of the model, the widest of words is likeliest to be meant.
    fn note(&mut self, heading: Option<Heading<'a>>) {
        let rank = |it: &Heading| {
            let is_marked = it.separator != Separator::Spaces;
            (it.known, !it.is_numeric, is_marked, it.named)
        };
        if heading.as_ref().map(rank) > self.nearest.as_ref().map(rank) {
            self.nearest = heading;
        }
    }

    fn failure(self) -> Result<Heading<'a>> {
        require!(!self.text.contains('\0'), "the file is {NOT_UTF_8}");
        match (self.nearest, self.error) {
            (Some(nearest), _) if nearest.known > 0 => Ok(nearest),
            (_, Some(error)) => Err(error),
            (None, None) => Err(Error::new("the file is empty")),
            (Some(_), None) if starts_with_numbers(self.text) => Err(Error::new(format!(
                "it starts with numbers, and has no header: add a first line with the names of its columns, such as `{}`",
                self.names.join(",")
            ))),
            (Some(nearest), None) => Ok(nearest),
        }
    }
}

/// Whether at least half the cells of the first line are numbers.
fn starts_with_numbers(text: &str) -> bool {
    let line = text.trim_start().split(['\r', '\n']).next().unwrap_or("");
    let cells = || line.split(['\t', ',', ';', ' ']).map(unquoted);
    let numbers = cells().filter(|it| is_numeral(it)).count();
    2 * numbers >= cells().filter(|it| !it.is_empty()).count()
}
