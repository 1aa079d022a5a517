//! The iterates of a claim on one case, as a table.

use super::details::value;
use super::latex;
use super::numeral::listed;
use minimax_check_eval::interpret::{Iterates, Shown};
use minimax_check_lang::row;
use minimax_check_lang::text::Phrase;

/// Of a longer run, the first and the last steps are shown.
const STEPS: usize = 12;
/// A table that is wider than so many characters, on a terminal and on a page, has a line for each
/// step.
const TERMINAL: usize = 112;
const PAGE: usize = 54;

pub(super) struct Table {
    head: Vec<Phrase>,
    /// A row of one cell stands for those that are left out.
    rows: Vec<Vec<Phrase>>,
    widths: Vec<usize>,
}

impl Table {
    /// None if nothing has a value.
    pub fn new(iterates: &Iterates) -> Option<Self> {
        let mut columns = Vec::from_iter(&iterates.columns);
        columns.retain(|it| it.1.iter().any(|it| !matches!(it, Shown::Nothing)));
        let count = columns.first()?.1.len();
        let mut head = vec![Phrase::name(&iterates.index)];
        head.extend(columns.iter().map(|it| Phrase::name(&it.0)));
        let mut rows = Vec::new();
        for step in 0..count {
            if step <= STEPS / 2 || step + STEPS / 2 >= count {
                let mut row = vec![step.to_string().into()];
                row.extend(columns.iter().map(|it| value(&it.1[step])));
                rows.push(row);
            } else if step == STEPS / 2 + 1 {
                rows.push(vec!["⋮".into()]);
            }
        }
        let mut widths = vec![0; head.len()];
        for row in rows.iter().chain([&head]) {
            for (width, cell) in widths.iter_mut().zip(row) {
                *width = cell.text.chars().count().max(*width);
            }
        }
        Some(Self { head, rows, widths })
    }

    /// A long name may be all capitals, which are wider than digits.
    fn fits(&self, width: usize) -> bool {
        self.widths.iter().map(|it| it + 2).sum::<usize>() <= width
            && self.head.iter().all(|it| it.text.chars().count() <= 8)
    }

    fn steps(&self) -> impl Iterator<Item = Phrase> {
        self.rows.iter().map(|row| match &row[..] {
            [dots] => dots.clone(),
            _ => {
                let cells = self.head.iter().zip(row).filter(|it| !it.1.is_empty());
                listed(cells.map(|(name, cell)| row![name, " = ", cell]))
            }
        })
    }

    pub fn text(&self) -> Vec<String> {
        if !self.fits(TERMINAL) {
            return self.steps().map(|it| it.text).collect();
        }
        let line = |row: &Vec<Phrase>| {
            let cells = row.iter().zip(&self.widths);
            let padded = cells.map(|(cell, width)| format!("{:width$}  ", cell.text));
            String::from_iter(padded).trim_end().to_owned()
        };
        let rows = [&self.head].into_iter().chain(&self.rows);
        rows.map(line).collect()
    }

    pub fn latex(&self) -> Vec<String> {
        if !self.fits(PAGE) {
            return self.steps().map(|it| latex::pieces(&it.pieces)).collect();
        }
        let cell = |it: &Phrase| format!("{{{}}}", latex::pieces(&it.pieces));
        let line = |row: &Vec<Phrase>| Vec::from_iter(row.iter().map(cell)).join(" & ");
        let columns = "l".repeat(self.head.len() - 1);
        vec![format!(
            r"\begin{{array}}{{r|{columns}}} {} \\ \hline {} \end{{array}}",
            line(&self.head),
            Vec::from_iter(self.rows.iter().map(line)).join(r" \\[2pt] ")
        )]
    }
}
