//! A claim as it was read.

use super::latex;
use crate::claim::Claim;
use minimax_check_lang::text::{Phrase, Written};

pub(super) fn latex(written: &Written) -> String {
    let typeset = &written.typeset;
    let lines = typeset.lines.iter().map(|it| (it.depth, it.phrase()));
    let lines = lines.chain([(0, typeset.implied_sentence())]);
    latex::displays(lines.map(|(depth, line)| (depth, latex::pieces(&line.pieces))))
}

impl Claim {
    /// Its [`reading`](Self::reading) as displays of LaTeX, which need no package.
    pub fn latex(&self) -> String {
        let statement = || latex::pieces(&Phrase::from(self.statement()).pieces);
        let plain = || latex::displays([(0, statement())]);
        self.0.written().map_or_else(plain, |it| latex(it))
    }
}
