//! A CSV file, as people really save it: its separator, its header and its rows.

use super::numerals::{Numerals, quoted};
use crate::error::{Error, Result, require};
use crate::objective::folded;
use csv::{Reader, ReaderBuilder, StringRecord};
use std::collections::HashSet;
use std::io::{Chain, Read};

/// A tie goes to the first, so that a lone column keeps its decimal commas.
const SEPARATORS: [u8; 3] = *b"\t,;";
/// The header is among so many rows.
const TITLES: usize = 100;
/// A row after the last. It is lost if a quote is never closed.
const END: &str = "\n\0";

pub(super) struct Sheet<'a> {
    text: &'a str,
    separator: u8,
    /// The rows down to the header.
    skipped: usize,
    pub header: Vec<String>,
}

fn reader(text: &str, separator: u8) -> Reader<Chain<&[u8], &[u8]>> {
    ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes().chain(END.as_bytes()))
}

/// A quote after a blank is no quote to the reader.
fn cell(text: &str) -> &str {
    let text = text.trim();
    text.strip_prefix('"')
        .and_then(|it| it.strip_suffix('"'))
        .map_or(text, str::trim)
}

/// The cells up to the last that is not empty.
fn width(record: &StringRecord) -> usize {
    record.len()
        - record
            .iter()
            .rev()
            .take_while(|it| cell(it).is_empty())
            .count()
}

impl<'a> Sheet<'a> {
    /// The header is the first row, under any separator, that has the most of some words, and then
    /// the most cells.
    pub fn new(text: &'a str, words: &[String]) -> Result<Self> {
        require!(
            !text.starts_with("PK\x03\x04"),
            "this is a workbook or an archive: save the sheet as CSV"
        );
        require!(!text.trim().is_empty(), "the file is empty");
        let words: HashSet<_> = words.iter().map(|it| folded(it)).collect();
        let mut best = Self {
            text,
            separator: b',',
            skipped: 0,
            header: Vec::new(),
        };
        let mut most = (0, 0);
        for separator in SEPARATORS {
            for (index, record) in reader(text, separator)
                .into_records()
                .take(TITLES)
                .map_while(|it| it.ok())
                .enumerate()
            {
                let header = Vec::from_iter(
                    record
                        .iter()
                        .take(width(&record))
                        .map(|it| cell(it).to_owned()),
                );
                let known: HashSet<_> = header
                    .iter()
                    .map(|it| folded(it))
                    .filter(|it| words.contains(it))
                    .collect();
                if (known.len(), header.len()) > most {
                    most = (known.len(), header.len());
                    best = Self {
                        text,
                        separator,
                        skipped: index + 1,
                        header,
                    };
                }
            }
        }
        Ok(best)
    }

    /// A row by its number among the rows of data, and by its line in the file.
    fn place(&self, (row, byte): (usize, usize)) -> String {
        let rest = self
            .text
            .get(byte..)
            .unwrap_or("")
            .trim_start_matches(['\r', '\n']);
        let above = &self.text[..self.text.len() - rest.len()];
        let breaks = above.matches(['\r', '\n']).count() - above.matches("\r\n").count();
        format!("row {row} (line {})", breaks + 1)
    }

    /// Hands over the numbers of each row in some columns.
    pub fn read(&self, used: &[usize], mut take: impl FnMut(&[f64]) -> Result<()>) -> Result<()> {
        let at = |(place, column): ((usize, usize), usize), message: String| {
            Error::new(format!(
                "{}, column {}: {message}",
                self.place(place),
                quoted(&self.header[column])
            ))
        };
        let mut reader = reader(self.text, self.separator);
        let mut record = StringRecord::new();
        let mut numerals = Numerals::default();
        let mut numbers = Vec::new();
        let mut row = 0;
        for index in 0.. {
            reader
                .read_record(&mut record)
                .map_err(|error| Error::new(error.to_string()))?;
            let place = (
                row + 1,
                record.position().map_or(0, |it| it.byte() as usize),
            );
            if reader.position().byte() as usize == self.text.len() + END.len() {
                require!(
                    record.as_slice() == &END[1..],
                    "{}: a quote is never closed",
                    self.place(place)
                );
                break;
            }
            if index < self.skipped || width(&record) == 0 {
                continue;
            }
            require!(
                (width(&record)..=record.len()).contains(&self.header.len()),
                "{} has {} cells, but the header has {}, so its columns cannot be told{}",
                self.place(place),
                record.len(),
                self.header.len(),
                self.header
                    .get(record.len())
                    .map_or(String::new(), |it| format!(
                        ": it ends before {}",
                        quoted(it)
                    ))
            );
            numbers.clear();
            for &column in used {
                let number = numerals.read(cell(&record[column]), (place, column));
                numbers.push(number.map_err(|message| at((place, column), message))?);
            }
            take(&numbers)?;
            row += 1;
        }
        numerals
            .finish(self.separator)
            .map_err(|(place, message)| at(place, message))
    }
}
