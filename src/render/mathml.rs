//! A claim as MathML, which a browser sets with no script and no network.

use askama::filters::{Html, HtmlSafe, escape};
use minimax_check_lang::text::{Line, Phrase, Piece, Written};

/// A browser breaks no formula, so a line is set as several, of about so many pieces.
const UNBROKEN: usize = 12;

/// Markup in which every text has been escaped.
pub(crate) struct MathMl(String);

impl std::fmt::Display for MathMl {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

impl HtmlSafe for MathMl {}

fn element(name: &str, attributes: &str, text: impl std::fmt::Display) -> String {
    let Ok(text) = escape(text, Html);
    format!("<{name}{attributes}>{text}</{name}>")
}

/// One element for each piece, but scripts join the one before them.
fn elements(pieces: &[Piece]) -> Vec<String> {
    let mut elements = Vec::<String>::new();
    for (index, piece) in pieces.iter().enumerate() {
        let is_word = |index: usize| matches!(pieces.get(index), Some(Piece::Word(_)));
        let is_prefix = matches!(
            pieces[..index].last(),
            None | Some(Piece::Sign('(' | '[' | ',' | '≤' | '≥' | '='))
        );
        let next = match piece {
            Piece::Letter('∇') => element("mi", r#" mathvariant="normal""#, '∇'),
            Piece::Letter(letter) => element("mi", "", letter),
            Piece::Word(text) if text.starts_with(|it: char| it.is_ascii_digit()) => {
                element("mn", "", text)
            }
            Piece::Word(text) => element("mi", "", text),
            Piece::Sign(sign) if "()[]{}⟨⟩‖|./*√…".contains(*sign) => {
                element("mo", r#" stretchy="false" lspace="0" rspace="0""#, sign)
            }
            Piece::Sign(sign) if is_prefix => element("mo", r#" form="prefix""#, sign),
            Piece::Sign(sign) => element("mo", r#" form="infix""#, sign),
            Piece::Times if is_word(index.wrapping_sub(1)) || is_word(index + 1) => {
                r#"<mspace width="0.17em"></mspace>"#.into()
            }
            Piece::Times => continue,
            Piece::Prose(text) => element("mtext", "", text.replace(' ', "\u{a0}")),
            Piece::Fraction(above, below) => format!("<mfrac>{}{}</mfrac>", row(above), row(below)),
            Piece::Root(inside) => format!("<msqrt>{}</msqrt>", row(inside)),
            Piece::Scripts(below, above) => {
                let base = elements.pop().unwrap_or_default();
                format!("<msubsup>{base}{}{}</msubsup>", row(below), row(above))
            }
        };
        elements.push(next);
    }
    elements
}

fn row(pieces: &[Piece]) -> String {
    format!("<mrow>{}</mrow>", elements(pieces).concat())
}

fn line(pieces: &[Piece]) -> String {
    let mut length = 0;
    let formulas = pieces.chunk_by(|before, next| {
        let may_break = matches!(
            before,
            Piece::Sign('+' | '−' | '≤' | '≥' | '=' | ',' | ';' | '·') | Piece::Prose(_)
        );
        length += 1;
        let breaks = may_break && length >= UNBROKEN && !matches!(next, Piece::Scripts(..));
        length = if breaks { 0 } else { length };
        !breaks
    });
    Vec::from_iter(formulas.map(|it| format!("<math>{}</math>", row(it)))).join("<wbr>")
}

impl MathMl {
    /// Of a formula in Unicode.
    pub fn formula(text: &str) -> Self {
        Self(line(&Phrase::from(text).pieces))
    }

    pub fn of(written: &Written) -> Self {
        let typeset = &written.typeset;
        let indented = |it: &Line| "\u{2003}".repeat(it.depth) + &line(&it.phrase().pieces);
        let statement = match typeset.sentence() {
            Some(sentence) => line(&sentence.pieces),
            None => Vec::from_iter(typeset.lines.iter().map(indented)).join("<br>"),
        };
        let implied = element("small", "", typeset.implied_sentence().text);
        Self(format!("{statement}<br>{implied}"))
    }
}
