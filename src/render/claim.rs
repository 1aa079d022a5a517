//! A claim as it was read.

use super::lines::Line;
use super::notation::Notation;
use crate::claim::Claim;
use minimax_check_lang::text::Written;

/// One for each statement.
pub(super) fn lines(written: &Written, indent: usize) -> Vec<Line> {
    let lines = written.typeset.lines.iter();
    lines
        .map(|it| Line::new().indented(indent + it.depth).phrase(&it.phrase()))
        .collect()
}

/// What it assumes without saying so.
pub(super) fn implied(written: &Written) -> Line {
    Line::new().phrase(&written.typeset.implied_sentence())
}

pub(super) fn latex(written: &Written) -> String {
    Notation::Latex.page(&[lines(written, 0), vec![implied(written)]].concat())
}

impl Claim {
    /// Its [`reading`](Self::reading) as displays of LaTeX, which need no package.
    pub fn latex(&self) -> String {
        let plain = || Notation::Latex.page(&[Line::new().math(self.statement())]);
        self.0.written().map_or_else(plain, latex)
    }
}
