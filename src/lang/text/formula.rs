//! The layout of a formula that is given in Unicode, such as ‖y*_S(x)‖ ≤ G/√n.

use super::phrase::{Phrase, Piece};
use crate::syntax::{SUBSCRIPTS, SUPERSCRIPTS};

/// The longest operand that is set under a root or as a script, and the most levels of those.
const OPERAND: usize = 32;
const DEPTH: usize = 16;

fn is_script(character: char) -> bool {
    SUBSCRIPTS.contains(character) || SUPERSCRIPTS.contains(character) || "ₓᵧ".contains(character)
}

/// The letter or the digit that a small one stands for.
fn full_size(character: char) -> char {
    let place = |digits: &str| digits.chars().position(|it| it == character);
    match (character, place(SUBSCRIPTS).or(place(SUPERSCRIPTS))) {
        (_, Some(digit)) => char::from(b'0' + digit as u8),
        ('ₓ', _) => 'x',
        _ => 'y',
    }
}

/// The operand at the start, and its length: what a bracket holds, or a name such as `S,ν`.
fn operand(text: &[char]) -> Option<(&[char], usize)> {
    let text = &text[..text.len().min(OPERAND)];
    if text.first() == Some(&'(') {
        let mut depth = 0;
        let end = text.iter().position(|it| {
            depth += i32::from(*it == '(') - i32::from(*it == ')');
            depth == 0
        })?;
        return Some((&text[1..end], end + 1));
    }
    let is_in_name = |index: &usize| match text[*index..] {
        [',' | '_', 'ν' | 'X' | 'Y', ..] => *index > 0,
        _ => text[*index].is_alphanumeric() && !is_script(text[*index]),
    };
    let length = (0..text.len()).take_while(is_in_name).count();
    (length > 0).then(|| (&text[..length], length))
}

/// The step at the start, as in u[12] or u[t−1].
fn step(text: &[char]) -> Option<&[char]> {
    let inside = text.strip_prefix(&['['])?;
    let length = inside
        .iter()
        .take_while(|it| it.is_alphanumeric() || "+−".contains(**it))
        .count();
    (length > 0 && inside.get(length) == Some(&']')).then(|| &inside[..length])
}

fn layout(mut text: &[char], depth: usize) -> Phrase {
    let mut row = Phrase::default();
    let none = &Phrase::default();
    let is_raised = |it: char| SUPERSCRIPTS.contains(it);
    while let [first, rest @ ..] = text {
        let run =
            |belongs: &dyn Fn(char) -> bool| text.iter().take_while(|it| belongs(**it)).count();
        let scripts = run(&|it| is_script(it) && is_raised(it) == is_raised(*first));
        let letters = run(&|it| it.is_alphabetic() && it < 'ɐ');
        let digits = run(&|it| it.is_ascii_digit() || it == '.');
        let is_indexed = "xyzS".contains(*first) && rest.first().is_some_and(char::is_ascii_digit);
        let inner = match first {
            '√' | '_' | '^' if depth < DEPTH => operand(rest),
            _ => None,
        };
        let mut used = 1;
        if let Some((inner, length)) = inner {
            let inner = layout(inner, depth + 1);
            match first {
                '√' => row.pieces.push(Piece::Root(inner.pieces)),
                '_' => row = row.scripted(&inner, none),
                _ => row = row.scripted(none, &inner),
            }
            used += length;
        } else if let Some(step) =
            step(text).filter(|_| depth < DEPTH && row.pieces.last() != Some(&Piece::Letter('E')))
        {
            used = step.len() + 2;
            row = row.scripted(none, &layout(step, depth + 1).between("(", ")"));
        } else if scripts > 0 {
            used = scripts;
            let script = Vec::from_iter(text[..used].iter().copied().map(full_size));
            let script = layout(&script, depth + 1);
            row = match is_raised(*first) {
                true => row.scripted(none, &script),
                false => row.scripted(&script, none),
            };
        } else if *first == '*' && matches!(row.pieces.last(), Some(Piece::Letter('x' | 'y'))) {
            row = row.scripted(none, &Phrase::signs("*"));
        } else if letters >= 3 || (digits > 0 && *first != '.') {
            used = letters.max(digits);
            if letters > 0 && !row.pieces.is_empty() {
                row.pieces.push(Piece::Times);
            }
            row.pieces.push(Piece::Word(text[..used].iter().collect()));
        } else if is_indexed {
            used = 2;
            let name = Phrase::symbol(&String::from_iter(&text[..used]));
            row.pieces.extend(name.pieces);
        } else if first.is_alphabetic() || *first == '∇' {
            row.pieces.push(Piece::Letter(*first));
        } else if *first != ' ' {
            row.pieces.push(Piece::Sign(*first));
        }
        text = &text[used..];
    }
    row
}

/// Whether this is a word of a sentence, as in "for the output z".
fn is_prose(word: &str) -> bool {
    let letters = word.trim_end_matches([',', '.']);
    let mut rest = letters.chars().skip(1).peekable();
    letters.starts_with(|it: char| it.is_ascii_alphabetic())
        && rest.peek().is_some()
        && rest.all(|it| it.is_ascii_lowercase())
}

impl From<&str> for Phrase {
    fn from(formula: &str) -> Self {
        let mut pieces = Vec::new();
        let words = Vec::from_iter(formula.split(' '));
        for run in words.chunk_by(|a, b| is_prose(a) == is_prose(b)) {
            let text = run.join(" ");
            if is_prose(run[0]) && words.len() > 1 {
                let space = if pieces.is_empty() { "" } else { " " };
                pieces.push(Piece::Prose(format!("{space}{text} ")));
            } else {
                pieces.extend(layout(&Vec::from_iter(text.chars()), 0).pieces);
            }
        }
        Self::whole(formula, pieces)
    }
}

impl From<String> for Phrase {
    fn from(formula: String) -> Self {
        formula.as_str().into()
    }
}

impl Phrase {
    /// Words, with each formula between two dollar signs.
    pub fn sentence(text: &str) -> Self {
        let parts = text.split('$').enumerate().filter(|it| !it.1.is_empty());
        Self::row(parts.map(|(index, part)| match index % 2 {
            0 => Self::prose(part),
            _ => part.into(),
        }))
    }

    /// A sentence in which each `{}` stands for the next phrase.
    pub fn fill(sentence: &str, phrases: impl IntoIterator<Item = Self>) -> Self {
        let mut phrases = phrases.into_iter();
        let parts = sentence.split("{}").map(Self::sentence);
        Self::row(parts.flat_map(|words| [words, phrases.next().unwrap_or_default()]))
    }
}
