//! The `claim_text` of a saved case or proof.
//!
//! Release 0.1.0 let the types choose which of several lines with a leading minus starts the relation.
//! Such a text gets the indentation that says so.

use super::property::Property;
use minimax_check_core::error::Result;
use minimax_check_lang::syntax::MINUS;

/// That release took no more such lines.
const LINES: usize = 16;

fn starts_with_minus(line: &str) -> bool {
    MINUS.iter().any(|it| line.trim_start().starts_with(it))
}

/// The text, indented so that this line starts the relation.
fn indented(text: &str, start: usize) -> String {
    let indents = text
        .lines()
        .map(|it| &it[..it.len() - it.trim_start().len()]);
    let deepest = indents.max_by_key(|it| it.len()).unwrap_or_default();
    let line = |(index, line): (usize, &str)| match starts_with_minus(line) {
        true if index == start => format!("{}\n", line.trim_start()),
        true => format!("{deepest} {}\n", line.trim_start()),
        false => format!("{line}\n"),
    };
    text.lines().enumerate().map(line).collect()
}

impl Property {
    pub fn parse_saved(text: &str) -> Result<Vec<Self>> {
        Self::parse(text).or_else(|error| {
            let lines = Vec::from_iter(text.lines());
            let starts = (0..lines.len())
                .rev()
                .filter(|it| starts_with_minus(lines[*it]));
            let readings = starts
                .take(LINES)
                .map(|it| Self::parse(&indented(text, it)));
            let only = <[_; 1]>::try_from(Vec::from_iter(readings.flatten()));
            only.map(|[claims]| claims).map_err(|_| error)
        })
    }
}
