//! From text as people type and paste it to tokens, and from lines to statements.

use super::{Parsed, Span, fault};

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Word {
    /// In ASCII: Greek letters are spelt out.
    Name(String),
    Number(String),
    /// In its ASCII spelling, if it has one.
    Symbol(&'static str),
    /// What follows `claim` on its line.
    Title(String),
}

#[derive(Clone, Debug)]
pub(super) struct Token {
    pub word: Word,
    pub span: Span,
}

pub(super) const KEYWORDS: [&str; 4] = ["claim", "assume", "for", "let"];
pub(super) const COMPARISONS: [&str; 6] = ["<=", ">=", "<", ">", "=", "!="];

/// Spellings, the longer first, and the symbol that they stand for.
const SYMBOLS: &[(&[&str], &str)] = &[
    (&["<=", "≤", "≦", "⩽", "=<"], "<="),
    (&[">=", "≥", "≧", "⩾"], ">="),
    (&["!=", "≠"], "!="),
    (&["==", ":=", "="], "="),
    (&["**", "^"], "^"),
    (&["||", "‖", "∥"], "‖"),
    (&["*", "·", "⋅", "×", "∗", "∙"], "*"),
    (&["-", "−", "–", "—", "‐", "‑"], "-"),
    (&["/", "÷", "∕", "⁄"], "/"),
    (&["⟨", "〈", "\u{2329}"], "⟨"),
    (&["⟩", "〉", "\u{232a}"], "⟩"),
    (&["|", "∣"], "|"),
    (&["+"], "+"),
    (&["<"], "<"),
    (&[">"], ">"),
    (&["("], "("),
    (&[")"], ")"),
    (&["["], "["),
    (&["]"], "]"),
    (&[","], ","),
    (&["√"], "√"),
];

const LETTERS: &[(&str, &str)] = &[
    ("α", "alpha"),
    ("β", "beta"),
    ("γ", "gamma"),
    ("δ", "delta"),
    ("εϵ", "epsilon"),
    ("ζ", "zeta"),
    ("η", "eta"),
    ("θ", "theta"),
    ("κϰ𝜅", "kappa"),
    ("λ𝜆", "lambda"),
    ("μµ𝜇", "mu"),
    ("ν𝜈", "nu"),
    ("ρ", "rho"),
    ("σ", "sigma"),
    ("τ", "tau"),
    ("υ", "upsilon"),
    ("ω", "omega"),
    ("Φ𝛷", "Phi"),
    ("∇", "grad_"),
    ("ₓ", "x"),
    ("ᵧ", "y"),
    ("₁", "1"),
    ("₂", "2"),
    ("₃", "3"),
    ("𝔼", "E"),
    ("∞", "inf"),
    ("∈", "in"),
];

const SUPERSCRIPTS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹";

fn spelt(character: char) -> Option<&'static str> {
    LETTERS.iter().find(|(letters, _)| letters.contains(character)).map(|(_, name)| *name)
}

fn is_blank(character: char) -> bool {
    character.is_whitespace() || "\u{feff}\u{200b}\u{2060}\u{2061}".contains(character)
}

fn is_in_name(character: char) -> bool {
    (character.is_alphanumeric() || character == '_' || spelt(character).is_some())
        && !SUPERSCRIPTS.contains(character)
        && character != '∈'
}

fn prefix(text: &str, belongs: impl Fn(char) -> bool) -> &str {
    &text[..text.find(|character| !belongs(character)).unwrap_or(text.len())]
}

fn number(text: &str) -> &str {
    let digits = prefix(text, |c| c.is_ascii_digit() || c == '.').len();
    let exponent =
        text[digits..].strip_prefix(['e', 'E']).map(|rest| rest.strip_prefix(['+', '-', '−']).unwrap_or(rest));
    let end = exponent
        .map(|rest| (prefix(rest, |c| c.is_ascii_digit()).len(), text.len() - rest.len()))
        .filter(|(length, _)| *length > 0);
    &text[..end.map_or(digits, |(length, start)| start + length)]
}

/// The tokens of one line that starts at `offset`.
fn tokens(line: &str, offset: usize) -> Parsed<Vec<Token>> {
    let line = line.split('#').next().unwrap_or("").trim_end_matches(is_blank);
    let (mut tokens, mut rest) = (Vec::<Token>::new(), line.trim_start_matches(is_blank));
    while let Some(first) = rest.chars().next() {
        let start = offset + line.len() - rest.len();
        let symbol = SYMBOLS
            .iter()
            .find_map(|(forms, symbol)| Some((forms.iter().find(|form| rest.starts_with(**form))?.len(), *symbol)));
        let (length, words) = if tokens.len() == 1 && tokens[0].is("claim") {
            (rest.len(), vec![Word::Title(rest.into())])
        } else if first.is_ascii_digit() || first == '.' {
            (number(rest).len(), vec![Word::Number(number(rest).replace('−', "-"))])
        } else if SUPERSCRIPTS.contains(first) || first == '⁻' {
            let raised = prefix(rest, |c| SUPERSCRIPTS.contains(c) || c == '⁻');
            let digit =
                |c| SUPERSCRIPTS.chars().position(|digit| digit == c).map_or("-".into(), |digit| digit.to_string());
            (raised.len(), vec![Word::Symbol("^"), Word::Number(raised.chars().map(digit).collect())])
        } else if first == '∈' || is_in_name(first) {
            let name = if first == '∈' { "∈" } else { prefix(rest, is_in_name) };
            let ascii: String = name.chars().map(|c| spelt(c).map_or(c.into(), String::from)).collect();
            (name.len(), vec![Word::Name(ascii.replace("grad__", "grad_"))])
        } else if let Some((length, symbol)) = symbol {
            (length, vec![Word::Symbol(symbol)])
        } else {
            let advice = match first {
                '\'' | '′' => {
                    "a second point is `x2`, the neighbouring dataset `_S2`, and an inner product `dot(u, v)`"
                }
                '{' if offset == 0 && tokens.is_empty() => "a case file goes to `replay`, `eval` or `--problem`",
                '\\' | '{' | '}' | '$' => "this is not LaTeX: write `lambda` or λ, and group with ( )",
                _ => "remove it, or start a comment with #",
            };
            return fault(
                (start, start + first.len_utf8()),
                format!("the character {first:?} has no meaning here"),
                advice,
            );
        };
        tokens.extend(words.into_iter().map(|word| Token { word, span: (start, start + length) }));
        rest = rest[length..].trim_start_matches(is_blank);
    }
    Ok(tokens)
}

impl Token {
    pub fn text(&self) -> &str {
        match &self.word {
            Word::Name(name) => name,
            Word::Symbol(symbol) => symbol,
            Word::Number(_) | Word::Title(_) => "",
        }
    }

    pub fn is(&self, text: &str) -> bool {
        self.text() == text
    }

    pub fn is_any(&self, texts: &[&str]) -> bool {
        texts.contains(&self.text())
    }
}

/// The statements of a text. A line carries on the one before if a bracket is open, or an operator joins the two.
pub(super) fn statements(text: &str) -> Parsed<Vec<Vec<Token>>> {
    let joins = |token: &Token| token.is_any(&COMPARISONS) || token.is_any(&["+", "*", "/", "^", ",", "in", "and"]);
    let (mut pieces, mut offset, mut depth) = (Vec::<Vec<Token>>::new(), 0, 0isize);
    for line in text.split_inclusive('\n') {
        let tokens = tokens(line, offset)?;
        offset += line.len();
        let Some(first) = tokens.first() else { continue };
        let open = |last: &Token| depth > 0 || joins(last) || last.is("-") || joins(first);
        let carries_on = !first.is_any(&KEYWORDS)
            && pieces.last().is_some_and(|piece| !piece[0].is("claim") && piece.last().is_some_and(open));
        if !carries_on {
            pieces.push(Vec::new());
            depth = 0;
        }
        depth += tokens
            .iter()
            .map(|token| isize::from(token.is_any(&["(", "[", "⟨"])) - isize::from(token.is_any(&[")", "]", "⟩"])))
            .sum::<isize>();
        pieces.last_mut().into_iter().for_each(|piece| piece.extend_from_slice(&tokens));
    }
    // A minus sign may carry on a line, or start the relation. It does the second if a comparison follows it and no
    // relation has begun.
    let mut statements: Vec<Vec<Token>> = Vec::new();
    for piece in pieces {
        let compares = piece.iter().any(|token| token.is_any(&COMPARISONS));
        match statements.last_mut() {
            Some(last) if piece[0].is("-") && !last[0].is("claim") && !(compares && last[0].is_any(&KEYWORDS)) => {
                last.extend(piece)
            }
            _ => statements.push(piece),
        }
    }
    Ok(statements)
}
