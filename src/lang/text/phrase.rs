//! A piece of mathematics, both as a line of Unicode and laid out for LaTeX and MathML.

use crate::syntax::{juxtaposed, lettered, raised};

/// A fraction, a root or an exponent that is wider than so many letters is set in line, where it can
/// be broken.
const WIDEST: usize = 40;

#[derive(Clone, Debug, PartialEq)]
pub enum Piece {
    /// In italics.
    Letter(char),
    /// An upright name, or a number.
    Word(String),
    /// An operator, a bracket or a comma.
    Sign(char),
    /// Between two factors, where a line may break.
    Times,
    Prose(String),
    Fraction(Vec<Piece>, Vec<Piece>),
    Root(Vec<Piece>),
    /// Below and above the piece before it. One may be empty.
    Scripts(Vec<Piece>, Vec<Piece>),
}

/// How tightly a phrase holds together.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub enum Binding {
    #[default]
    Sum,
    Quotient,
    Product,
    Power,
    Whole,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Phrase {
    pub text: String,
    pub pieces: Vec<Piece>,
    pub(super) binding: Binding,
}

/// Phrases in a row, where `Phrase` is in scope. A string stands for a formula in Unicode.
#[macro_export]
macro_rules! row {
    ($($part:expr),* $(,)?) => {
        Phrase::row([$(Phrase::from($part)),*])
    };
}

impl From<&Phrase> for Phrase {
    fn from(phrase: &Phrase) -> Self {
        phrase.clone()
    }
}

fn width(pieces: &[Piece]) -> usize {
    let of = |piece: &Piece| match piece {
        Piece::Letter(_) | Piece::Sign(_) => 1,
        Piece::Times => 0,
        Piece::Word(text) | Piece::Prose(text) => text.chars().count(),
        Piece::Fraction(a, b) | Piece::Scripts(a, b) => width(a).max(width(b)),
        Piece::Root(inside) => 2 + width(inside),
    };
    pieces.iter().map(of).sum()
}

/// A name with no index: one letter, or a word. ∇ stands apart.
fn stem(name: &str) -> Vec<Piece> {
    let rest = name.strip_prefix('∇');
    let nabla = rest.map(|_| Piece::Letter('∇'));
    let name = rest.unwrap_or(name);
    let rest = match name.chars().collect::<Vec<_>>()[..] {
        [] => None,
        [letter] if !letter.is_ascii_digit() => Some(Piece::Letter(letter)),
        _ => Some(Piece::Word(name.into())),
    };
    nabla.into_iter().chain(rest).collect()
}

/// A name such as x2, D_X or θ₁, with its index lowered.
fn indexed(name: &str) -> Vec<Piece> {
    let parts = name.split_once('_').filter(|it| !it.0.is_empty());
    let (head, indices) = parts.unwrap_or((name, ""));
    let base = head.trim_end_matches(char::is_numeric);
    let digits = head[base.len()..]
        .replace('₁', "1")
        .replace('₂', "2")
        .replace('₃', "3");
    let parts = [&*digits].into_iter().chain(indices.split(['_', ',']));
    let index = |it: &str| match base.is_empty() || it.starts_with(char::is_numeric) {
        true => stem(it),
        false => indexed(it),
    };
    let below = Vec::from_iter(parts.filter(|it| !it.is_empty()).map(index));
    let below = below.join(&Piece::Sign(','));
    if base.is_empty() || width(&below) > WIDEST / 2 {
        return vec![Piece::Word(name.into())];
    }
    let scripts = (!below.is_empty()).then(|| Piece::Scripts(below, Vec::new()));
    stem(base).into_iter().chain(scripts).collect()
}

impl Phrase {
    pub(super) fn whole(text: &str, pieces: Vec<Piece>) -> Self {
        Self {
            text: text.into(),
            pieces,
            binding: Binding::Whole,
        }
    }

    /// A name of the claim, or a part of a pair such as z.x.
    pub fn name(name: &str) -> Self {
        let parts = name.split('.').map(|it| Self::symbol(&lettered(it)));
        Self::joined(parts, ".").binding(Binding::Whole)
    }

    pub fn symbol(text: &str) -> Self {
        Self::whole(text, indexed(text))
    }

    pub fn word(text: &str) -> Self {
        Self::whole(text, vec![Piece::Word(text.into())])
    }

    /// The shortest digits that give this nonnegative float.
    pub fn decimal(value: f64) -> Self {
        let text = format!("{value:e}");
        match text.split_once('e') {
            Some((digits, exponent)) if value != 0.0 && !(1e-4..1e7).contains(&value) => {
                let power = Self::word("10").power(Self::word(&exponent.replace('-', "−")), None);
                Self::product(vec![Self::word(digits), power], false)
                    .reading(text)
                    .binding(Binding::Quotient)
            }
            _ => Self::word(&value.to_string()),
        }
    }

    pub fn prose(text: &str) -> Self {
        Self::whole(text, vec![Piece::Prose(text.into())])
    }

    /// Signs, with the spaces that a line of text has around them.
    pub fn signs(text: &str) -> Self {
        let signs = text.chars().filter(|it| *it != ' ');
        Self::whole(text, signs.map(Piece::Sign).collect())
    }

    pub fn row(parts: impl IntoIterator<Item = Self>) -> Self {
        let mut row = Self::default();
        for part in parts {
            row.text += &part.text;
            row.pieces.extend(part.pieces);
        }
        row
    }

    pub fn joined(items: impl IntoIterator<Item = Self>, between: impl Into<Self>) -> Self {
        let between = between.into();
        let parts = items.into_iter().flat_map(|it| [between.clone(), it]);
        Self::row(parts.skip(1))
    }

    pub fn list(items: impl IntoIterator<Item = Self>) -> Self {
        Self::joined(items, ", ")
    }

    /// Of terms, each with whether it is subtracted.
    pub fn sum(terms: impl IntoIterator<Item = (bool, Self)>) -> Self {
        let mut terms = terms.into_iter();
        let first = match terms.next() {
            None => Self::word("0"),
            Some((false, term)) => term,
            Some((true, term)) => row!["−", term.at_least(Binding::Quotient)],
        };
        terms.fold(first, |sum, (is_subtracted, term)| match is_subtracted {
            true => row![sum, " − ", term.at_least(Binding::Quotient)],
            false => row![sum, " + ", term],
        })
    }

    pub fn is_empty(&self) -> bool {
        self.pieces.is_empty()
    }

    pub fn binding(self, binding: Binding) -> Self {
        Self { binding, ..self }
    }

    /// The same layout, with another text.
    pub fn reading(self, text: String) -> Self {
        Self { text, ..self }
    }

    pub fn between(self, open: &str, close: &str) -> Self {
        Self::row([Self::signs(open), self, Self::signs(close)]).binding(Binding::Whole)
    }

    /// This, with its arguments in brackets.
    pub fn of(self, arguments: Self) -> Self {
        row![self, arguments.between("(", ")")].binding(Binding::Whole)
    }

    /// In brackets, unless it binds at least so tightly. A fraction that is set as one needs none
    /// as a factor.
    pub fn at_least(self, binding: Binding) -> Self {
        match self.pieces[..] {
            _ if self.binding >= binding => self,
            [Piece::Fraction(..)] if binding <= Binding::Product => {
                Self::whole(&format!("({})", self.text), self.pieces)
            }
            _ => self.between("(", ")"),
        }
    }

    /// With something below its last piece, or above it. The text stays.
    pub fn scripted(mut self, below: &Self, above: &Self) -> Self {
        let [below, above] = [below, above].map(|it| it.pieces.clone());
        match self.pieces.last_mut() {
            Some(Piece::Scripts(_, free)) if free.is_empty() && below.is_empty() => *free = above,
            Some(Piece::Scripts(free, _)) if free.is_empty() && above.is_empty() => *free = below,
            _ => self.pieces.push(Piece::Scripts(below, above)),
        }
        self
    }

    pub fn is_narrow(&self) -> bool {
        width(&self.pieces) <= WIDEST
    }

    pub fn product(mut factors: Vec<Self>, is_within_bars: bool) -> Self {
        if factors.len() <= 1 {
            return factors.pop().unwrap_or(Self::word("1"));
        }
        let factors = Vec::from_iter(factors.into_iter().map(|it| it.at_least(Binding::Product)));
        let texts = Vec::from_iter(factors.iter().map(|it| it.text.clone()));
        let runs = texts.chunk_by(|_, next| !(is_within_bars && next.starts_with(['‖', '|'])));
        let text = Vec::from_iter(runs.map(juxtaposed)).join("·");
        let mut pieces = Vec::new();
        for factor in factors {
            let start = factor.text.trim_start_matches('(');
            let is_number = start.starts_with(|it: char| it.is_ascii_digit())
                && !matches!(factor.pieces[0], Piece::Sign(_));
            match is_number {
                _ if pieces.is_empty() => {}
                true => pieces.push(Piece::Sign('·')),
                false => pieces.push(Piece::Times),
            }
            pieces.extend(factor.pieces);
        }
        Self::whole(&text, pieces).binding(Binding::Product)
    }

    pub fn over(self, below: Self) -> Self {
        let fraction = (self.is_narrow() && below.is_narrow())
            .then(|| vec![Piece::Fraction(self.pieces.clone(), below.pieces.clone())]);
        let above = self.at_least(Binding::Product);
        let line = row![above, "/", below.at_least(Binding::Power)];
        Self::whole(&line.text, fraction.unwrap_or(line.pieces)).binding(Binding::Quotient)
    }

    pub fn root(self) -> Self {
        let root = self.is_narrow().then(|| Piece::Root(self.pieces.clone()));
        let line = row!["√", self.at_least(Binding::Whole)];
        Self::whole(&line.text, root.map_or(line.pieces, |it| vec![it])).binding(Binding::Power)
    }

    pub fn squared(self) -> Self {
        self.power("2".into(), Some(2))
    }

    /// `whole` is the exponent, if it is a whole number.
    pub fn power(self, exponent: Self, whole: Option<u32>) -> Self {
        let base = self.at_least(Binding::Whole);
        let line = row![&base, "^"].of(exponent.clone());
        let text = whole.map_or(line.text.clone(), |it| base.text.clone() + &raised(it));
        let layout = match exponent.is_narrow() {
            true => base.scripted(&Self::default(), &exponent),
            false => line,
        };
        layout.reading(text).binding(Binding::Power)
    }
}
