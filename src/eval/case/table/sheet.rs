//! All that stands below the header of a table is data, or an error.

use super::header::Heading;
use super::numerals::{Evidence, Numerals, Place, Refusal, is_numeral};
use super::rows::{Row, Separator, Splitter, unquoted};
use super::summaries::{LastRow, Summaries, is_label};
use crate::model::Header;
use minimax_check_core::error::{Error, Result, quoted, require};

/// A table, and what a model wants of it.
pub(super) struct Sheet<'a> {
    pub heading: &'a Heading<'a>,
    pub names: &'a [String],
    /// The places of the columns that are used, in order.
    pub used: &'a [usize],
}

impl<'a> Sheet<'a> {
    /// Hands over the numbers of each row. It gives the first line of the data, and the last.
    pub fn read(&self, mut take: impl FnMut(&[f64]) -> Result<()>) -> Result<[usize; 2]> {
        let mut numerals = Numerals::new(self.heading.header.names.len());
        let mut summaries = Summaries::new(self.used);
        let mut numbers = Vec::new();
        let mut count = 0;
        let mut width = None;
        let mut lines = [0; 2];
        self.each(|row| {
            count += 1;
            if count == 1 {
                lines[0] = row.lines[0];
            }
            lines[1] = row.lines[1];
            let mut read = || {
                require!(
                    !row.text.starts_with("# "),
                    "line {} is a comment among the data: remove it, or move it above the header",
                    row.lines[0]
                );
                self.check_quotes(row)?;
                self.check_width(row, count, *width.get_or_insert(row.cells.len()))?;
                numbers.clear();
                for &column in self.used {
                    let place = Place {
                        row: count,
                        line: row.lines[0],
                        column,
                    };
                    let number = numerals.read(row.cells[column], place);
                    numbers.push(number.map_err(|refusal| self.error(refusal))?);
                }
                Ok(())
            };
            read().map_err(|error| self.no_data(row).unwrap_or(error))?;
            summaries.add(row, &numbers);
            take(&numbers)
        })?;
        numerals
            .finish(self.heading.separator, || self.evidence())
            .map_err(|refusal| self.error(refusal))?;
        if let Some(message) = summaries.refusal() {
            return Err(Error::new(message));
        }
        if let Some(line) = summaries.unlabelled().filter(|it| self.is_summary(*it)) {
            return Err(Error::new(format!(
                "line {line}: this row is the sum or the mean of those above it, and would count as one more of them. Remove it or, if it is data, move it up"
            )));
        }
        Ok(lines)
    }

    fn each(&self, visit: impl FnMut(&Row<'a>) -> Result<()>) -> Result<()> {
        Splitter::new(self.heading.separator).each(self.heading.below, visit)
    }

    /// A further pass over rows that have been read.
    fn again(&self, mut visit: impl FnMut(&Row<'a>)) {
        let passed = self.each(|row| {
            visit(row);
            Ok(())
        });
        passed.expect("the first pass has split all rows");
    }

    fn evidence(&self) -> Evidence {
        let mut evidence = Evidence::default();
        self.again(|row| {
            for cell in row.cells.iter().filter(|it| is_numeral(it)) {
                evidence.add(cell);
            }
        });
        evidence
    }

    fn is_summary(&self, line: usize) -> bool {
        let mut last = LastRow::default();
        self.again(|row| {
            if row.lines[0] <= line {
                last.add(row);
            }
        });
        last.is_summary()
    }

    fn error(&self, (Place { row, line, column }, message): Refusal) -> Error {
        let name = quoted(&self.heading.header.names[column]);
        Error::new(format!("row {row} (line {line}), column {name}: {message}"))
    }

    /// What a row that cannot be read is instead.
    fn no_data(&self, row: &Row) -> Option<Error> {
        let line = row.lines[0];
        let header = Header::new(row.cells.iter().map(|it| it.to_string()));
        if header.count(self.names) == self.names.len().max(1) {
            return Some(Error::new(format!(
                "line {line} is a second header, after that of line {}. Keep one table in the file",
                self.heading.line
            )));
        }
        let label = row.cells.first().filter(|it| is_label(it))?;
        Some(Error::new(format!(
            "line {line}: the row {} is no complete row of data, and seems to sum up others. Remove it",
            quoted(label)
        )))
    }

    /// A cell in quotes may have several lines, but not two that are rows of data by themselves.
    fn check_quotes(&self, row: &Row) -> Result<()> {
        let [first, last] = row.lines;
        let is_row = |line: &&str| {
            let cells = || line.split(self.heading.separator.character());
            let numbers = cells().filter(|it| is_numeral(unquoted(it))).count();
            cells().count() >= self.heading.named && numbers >= self.used.len().min(1)
        };
        require!(
            first == last || row.text.split(['\r', '\n']).filter(is_row).count() < 2,
            "lines {first} to {last} look like rows, but quotes make them part of one cell. Remove the stray quotes, or save the file again from a spreadsheet"
        );
        Ok(())
    }

    /// All rows are as wide as the first, and that as the header. A cell too many may be anywhere, as
    /// where a comma parts thousands, so an empty last cell is no excuse.
    fn check_width(&self, row: &Row, number: usize, first: usize) -> Result<()> {
        let names = &self.heading.header.names;
        let width = row.cells.len();
        // If all rows were shifted, the last column would be empty.
        let only_trails = row.filled() == names.len() && self.used.contains(&(names.len() - 1));
        let fits = (self.heading.named..=names.len()).contains(&width) || only_trails;
        if fits && width == first {
            return Ok(());
        }
        let (model, wanted) = match fits && first != names.len() {
            true => ("the first row", first),
            false => ("the header", names.len()),
        };
        let cause = match (names.get(width), self.heading.separator) {
            (Some(name), _) if width < wanted => format!("It is {}, and ends before {}", quoted(row.text), quoted(name)),
            _ if width < wanted => "End all rows alike".into(),
            _ if number == 1 && width == wanted + 1 => {
                "If each row starts with its own name, or ends with a separator, give the header a cell for that. Else look for a separator inside a cell, as in 1,234".into()
            }
            (_, Separator::Spaces) => "A cell with a space needs quotes".into(),
            _ => "Look for a separator inside a cell, as in 1,234".into(),
        };
        Err(Error::new(format!(
            "row {number} (line {}) has {width} cells, but {model} has {wanted}, so its columns cannot be told. {cause}. The header is line {}, and its separator is {:?}",
            row.lines[0],
            self.heading.line,
            self.heading.separator.character()
        )))
    }
}
