//! Paragraphs and aligned displays, for a document that loads amsmath.

use super::latex;
use super::lines::{broken, points};
use minimax_check_lang::row;
use minimax_check_lang::text::{Phrase, Piece};

/// The points of a formula that is still set in line.
const INLINE: f64 = 110.0;

/// "a, b and c", or "a; b; and c".
pub(super) fn all_of(mut items: Vec<Phrase>, comma: &str) -> Phrase {
    let last = items.pop().unwrap_or_default();
    if items.is_empty() {
        return last;
    }
    let and = if comma == ", " { " and " } else { "; and " };
    let others = Phrase::joined(items, Phrase::prose(comma));
    row![others, Phrase::prose(and), last]
}

#[derive(Default)]
pub(super) struct Document(pub String);

impl Document {
    pub fn line(&mut self, line: &str) {
        self.0 += line;
        self.0.push('\n');
    }

    /// Goes on with the paragraph that is open.
    pub fn paragraph(&mut self, phrase: &Phrase) {
        if !phrase.is_empty() {
            self.line(&latex::inline(&phrase.pieces));
        }
    }

    /// A sentence with one phrase in it.
    pub fn say(&mut self, sentence: &str, phrase: Phrase) {
        self.paragraph(&Phrase::fill(sentence, [phrase]));
    }

    /// A few words, and then formulas in line or as a display.
    pub fn clause(&mut self, lead: &str, formulas: Vec<Phrase>, end: &str) {
        let pieces = || formulas.iter().flat_map(|it| &it.pieces);
        let has_words = pieces().any(|it| matches!(it, Piece::Prose(_)));
        let width: f64 = formulas.iter().map(|it| points(&it.pieces)).sum();
        self.line(lead);
        if has_words || width <= INLINE {
            self.paragraph(&row![all_of(formulas, ", "), Phrase::prose(end)]);
        } else {
            self.display(formulas, end);
        }
    }

    /// Formulas, with a comma after each but the last.
    pub fn display(&mut self, mut formulas: Vec<Phrase>, end: &str) {
        let count = formulas.len();
        for (index, formula) in formulas.iter_mut().enumerate() {
            let mark = if index + 1 < count { "," } else { end };
            formula.pieces.extend(mark.chars().map(Piece::Sign));
        }
        self.aligned(&formulas);
    }

    pub fn aligned(&mut self, formulas: &[Phrase]) {
        let mut rows = Vec::new();
        for formula in formulas {
            for (indentation, row) in broken(&formula.pieces) {
                let indent = ["", r"\quad{}", r"\quad\qquad{}"][indentation];
                let row = latex::braced(&row).replace(r"\allowbreak{}", "");
                rows.push(format!("&{indent}{row}"));
            }
        }
        self.line(r"\begin{align*}");
        self.line(&rows.join(" \\\\\n"));
        self.line(r"\end{align*}");
    }
}
