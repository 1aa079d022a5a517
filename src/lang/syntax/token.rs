//! From a line, as people type and paste it, to tokens.

use super::diagnostic::{Parsed, Span, fault};
use super::tree::{Comparison, Name};
use minimax_check_core::enclosure::Side;
use minimax_check_core::error::NOT_UTF_8;
use unicode_normalization::char::is_combining_mark;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Symbol {
    Compare(Comparison),
    Plus,
    Minus,
    Times,
    Slash,
    Caret,
    Root,
    Comma,
    Semicolon,
    Colon,
    Dots,
    Arrow,
    /// `.x` or `.y`
    Part(Side),
    /// One stroke. Two that touch may be a norm.
    Bar,
    DoubleBar,
    Open(Bracket),
    Close(Bracket),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Bracket {
    Round,
    Square,
    Angle,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Word {
    /// In ASCII: Greek letters are spelt out.
    Name(String),
    Number(String),
    /// An exponent in raised digits, which belongs to the value just before it.
    Raised(String),
    Symbol(Symbol),
    /// What follows `claim` on its line.
    Title(String),
}

#[derive(Clone, Debug)]
pub(crate) struct Token {
    pub(super) word: Word,
    pub span: Span,
}

/// The words that start a statement.
pub(super) const KEYWORDS: [&str; 4] = ["claim", "assume", "for", "let"];

/// The ways to write a minus.
pub const MINUS: &[&str] = &["-", "−", "–", "—", "‐", "‑"];

/// Spellings, the longer first, and the symbol that they stand for. The first spelling is the one
/// in messages.
const SYMBOLS: &[(&[&str], Symbol)] = &[
    (
        &["<=", "≤", "≦", "⩽", "=<"],
        Symbol::Compare(Comparison::AtMost),
    ),
    (&[">=", "≥", "≧", "⩾"], Symbol::Compare(Comparison::AtLeast)),
    (&["!=", "≠"], Symbol::Compare(Comparison::Unequal)),
    (&["==", ":=", "="], Symbol::Compare(Comparison::Equal)),
    (&["<"], Symbol::Compare(Comparison::Below)),
    (&[">"], Symbol::Compare(Comparison::Above)),
    (&["**", "^"], Symbol::Caret),
    (&["+"], Symbol::Plus),
    (MINUS, Symbol::Minus),
    (&["*", "·", "⋅", "×", "∗", "∙"], Symbol::Times),
    (&["/", "÷", "∕", "⁄"], Symbol::Slash),
    (&["√"], Symbol::Root),
    (&[","], Symbol::Comma),
    (&[";"], Symbol::Semicolon),
    (&[":"], Symbol::Colon),
    (&["...", "..", "…"], Symbol::Dots),
    (&["←"], Symbol::Arrow),
    (&[".x"], Symbol::Part(Side::X)),
    (&[".y"], Symbol::Part(Side::Y)),
    (&["|", "∣"], Symbol::Bar),
    (&["‖", "∥"], Symbol::DoubleBar),
    (&["("], Symbol::Open(Bracket::Round)),
    (&[")"], Symbol::Close(Bracket::Round)),
    (&["["], Symbol::Open(Bracket::Square)),
    (&["]"], Symbol::Close(Bracket::Square)),
    (&["⟨", "\u{3008}", "\u{2329}"], Symbol::Open(Bracket::Angle)),
    (
        &["⟩", "\u{3009}", "\u{232a}"],
        Symbol::Close(Bracket::Angle),
    ),
];

impl Symbol {
    pub fn spelling(self) -> &'static str {
        SYMBOLS
            .iter()
            .find(|(_, symbol)| *symbol == self)
            .map_or("", |(forms, _)| forms[0])
    }
}

pub(super) const LETTERS: &[(&str, &str)] = &[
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
    ("ξ", "xi"),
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
    ("ℝ", "R"),
    ("∞", "inf"),
    ("∈", "in"),
];

pub(crate) const SUPERSCRIPTS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹";

fn spelt(character: char) -> Option<&'static str> {
    LETTERS
        .iter()
        .find(|(letters, _)| letters.contains(character))
        .map(|(_, name)| *name)
}

/// A name with its Greek letters spelt out.
pub(crate) fn spelling(name: &str) -> String {
    let letters = name
        .chars()
        .map(|c| spelt(c).map_or(c.into(), String::from));
    letters.collect::<String>().replace("grad__", "grad_")
}

pub(super) fn is_blank(character: char) -> bool {
    character.is_whitespace() || "\u{feff}\u{200b}\u{2060}\u{2061}".contains(character)
}

fn is_in_name(character: char) -> bool {
    (character.is_alphanumeric()
        || is_combining_mark(character)
        || character == '_'
        || spelt(character).is_some())
        && !SUPERSCRIPTS.contains(character)
        && character != '∈'
}

fn prefix(text: &str, belongs: impl Fn(char) -> bool) -> &str {
    &text[..text
        .find(|character| !belongs(character))
        .unwrap_or(text.len())]
}

fn decimal(text: &str) -> &str {
    let digits = prefix(text, |c| c.is_ascii_digit() || c == '.');
    let digits = digits.find("..").unwrap_or(digits.len());
    let Some(signed) = text[digits..].strip_prefix(['e', 'E']) else {
        return &text[..digits];
    };
    let exponent = signed.strip_prefix(['+', '-', '−']).unwrap_or(signed);
    match prefix(exponent, |c| c.is_ascii_digit()).len() {
        0 => &text[..digits],
        length => &text[..text.len() - exponent.len() + length],
    }
}

/// Digits on both sides of a fraction slash are shown as one fraction, so they are one number.
fn number(text: &str) -> &str {
    let top = decimal(text);
    match text[top.len()..].strip_prefix('⁄') {
        Some(rest) if rest.starts_with(|c: char| c.is_ascii_digit()) => {
            &text[..text.len() - rest.len() + decimal(rest).len()]
        }
        _ => top,
    }
}

/// The tokens of one line that starts at `offset`.
pub(super) fn tokens(line: &str, offset: usize) -> Parsed<Vec<Token>> {
    let line = line
        .split('#')
        .next()
        .unwrap_or("")
        .trim_end_matches(is_blank);
    let mut tokens = Vec::<Token>::new();
    let mut rest = line.trim_start_matches(is_blank);
    while let Some(first) = rest.chars().next() {
        let start = offset + line.len() - rest.len();
        let symbol = SYMBOLS.iter().find_map(|(forms, symbol)| {
            let form = forms.iter().find(|form| rest.starts_with(**form))?;
            Some((form.len(), *symbol))
        });
        let (length, word) = if tokens.len() == 1 && tokens[0].is("claim") {
            (rest.len(), Word::Title(rest.into()))
        } else if first.is_ascii_digit() || (first == '.' && symbol.is_none()) {
            let number = number(rest);
            (number.len(), Word::Number(number.replace('−', "-")))
        } else if SUPERSCRIPTS.contains(first) || first == '⁻' {
            let raised = prefix(rest, |c| SUPERSCRIPTS.contains(c) || c == '⁻');
            let digit = |c| match SUPERSCRIPTS.chars().position(|digit| digit == c) {
                Some(digit) => digit.to_string(),
                None => "-".into(),
            };
            let digits = raised.chars().map(digit).collect();
            (raised.len(), Word::Raised(digits))
        } else if first == '∈' {
            (first.len_utf8(), Word::Name("in".into()))
        } else if is_in_name(first) {
            let name = prefix(rest, is_in_name);
            (name.len(), Word::Name(spelling(name)))
        } else if let Some((length, symbol)) = symbol {
            (length, Word::Symbol(symbol))
        } else if ['\0', char::REPLACEMENT_CHARACTER].contains(&first) {
            let span = (start, start + first.len_utf8());
            return fault(span, "this cannot be read", format!("it is {NOT_UTF_8}"));
        } else {
            let advice = match first {
                '\'' | '′' => {
                    "a second point is `x2`, the neighbouring dataset `_S2`, and an inner product `dot(u, v)`"
                }
                '{' if offset == 0 && tokens.is_empty() => {
                    "a case file goes to `replay`, `eval` or `--problem`"
                }
                '\\' | '{' | '}' | '$' => {
                    "this is not LaTeX: write `lambda` or λ, and group with ( )"
                }
                _ => "remove it, or start a comment with #",
            };
            let message = format!("the character {first:?} has no meaning here");
            return fault((start, start + first.len_utf8()), message, advice);
        };
        tokens.push(word.at((start, start + length)));
        rest = rest[length..].trim_start_matches(is_blank);
    }
    Ok(tokens)
}

impl Word {
    pub(super) fn at(self, span: Span) -> Token {
        Token { word: self, span }
    }
}

impl Token {
    /// Whether this is the given name or keyword.
    pub fn is(&self, name: &str) -> bool {
        matches!(&self.word, Word::Name(known) if known == name)
    }

    pub fn name(&self) -> Option<&str> {
        match &self.word {
            Word::Name(name) => Some(name),
            _ => None,
        }
    }

    pub(super) fn number(&self) -> Option<(&str, Span)> {
        match &self.word {
            Word::Number(digits) => Some((digits, self.span)),
            _ => None,
        }
    }

    pub(super) fn raised(&self) -> Option<(&str, Span)> {
        match &self.word {
            Word::Raised(digits) => Some((digits, self.span)),
            _ => None,
        }
    }

    pub(super) fn title(&self) -> Option<Name> {
        match &self.word {
            Word::Title(text) => Some(Name::new(text, self.span)),
            _ => None,
        }
    }

    /// Whether no blank parts it from the next one.
    pub(super) fn touches(&self, next: &Self) -> bool {
        self.span.1 == next.span.0
    }

    /// 1 for a bracket that opens, and −1 for one that closes.
    pub fn nesting(&self) -> isize {
        match self.symbol() {
            Some(Symbol::Open(_)) => 1,
            Some(Symbol::Close(_)) => -1,
            _ => 0,
        }
    }

    fn is_keyword(&self) -> bool {
        KEYWORDS.iter().any(|keyword| self.is(keyword))
    }

    pub(super) fn symbol(&self) -> Option<Symbol> {
        if let Word::Symbol(symbol) = self.word {
            Some(symbol)
        } else {
            None
        }
    }
}

/// Whether a line starts with one of the words that are keywords only before a name, and so can be
/// names too.
pub(super) fn starts_with(tokens: &[Token], keyword: &str) -> bool {
    matches!(tokens, [first, second, ..] if first.is(keyword) && second.name().is_some_and(|it| it != "and"))
}

/// Whether a line starts a statement other than a relation or an update.
pub(super) fn is_declaration(tokens: &[Token]) -> bool {
    tokens.first().is_some_and(Token::is_keyword)
        || ["draw", "def", "find", "iterate"]
            .iter()
            .any(|it| starts_with(tokens, it))
}

/// The tokens of the arrow, if a line starts as `u <-` does. Anywhere else `a<-1` is a comparison.
pub(super) fn arrow(tokens: &[Token]) -> Option<usize> {
    let symbol = |k: usize| tokens.get(k).and_then(Token::symbol);
    tokens[0].name()?;
    match (symbol(1)?, symbol(2)) {
        (Symbol::Arrow, _) => Some(1),
        (Symbol::Compare(Comparison::Below), Some(Symbol::Minus))
            if tokens[1].touches(&tokens[2]) =>
        {
            Some(2)
        }
        _ => None,
    }
}

/// The place of some tokens, of which there is at least one.
pub(crate) fn span_of(tokens: &[Token]) -> Span {
    (tokens[0].span.0, tokens[tokens.len() - 1].span.1)
}
