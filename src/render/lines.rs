//! Breaks a long line to fit a terminal or a page.

use minimax_check_lang::text::Piece;
use std::ops::Range;

/// The characters of a line on a terminal.
const TERMINAL: f64 = 112.0;
/// The points of a row of a display, with room to spare in a plain article.
const PAGE: f64 = 325.0;
/// The characters of a word or a number that stay together on a page.
const UNBROKEN: usize = 16;

/// What a line is made of.
struct Item {
    width: f64,
    /// The brackets that are open before it.
    depth: i32,
    /// What a break before it costs outside all brackets, if there may be one.
    cost: Option<i32>,
}

/// The brackets and the norms that are open.
#[derive(Default)]
struct Depth {
    brackets: i32,
    is_in_norm: bool,
}

impl Depth {
    /// Reads one more character, and gives the depth before it.
    fn before(&mut self, character: char) -> i32 {
        let depth = self.brackets + i32::from(self.is_in_norm);
        self.brackets +=
            i32::from("([⟨".contains(character)) - i32::from(")]⟩".contains(character));
        self.is_in_norm ^= character == '‖';
        depth
    }
}

fn is_operator(character: char) -> bool {
    "+−=≤≥<>≈≠×←".contains(character)
}

/// Each row ends at the cheapest break of its last two thirds. Later rows have less room.
fn rows(items: &[Item], mut room: f64, indent: f64) -> Vec<Range<usize>> {
    let mut rows = Vec::new();
    let mut start = 0;
    while start < items.len() {
        let mut end = items.len();
        let mut best = (i32::MAX, start + 1);
        let mut used = items[start].width;
        for (index, item) in items.iter().enumerate().skip(start + 1) {
            let early = if 3.0 * used < room { 1000 } else { 0 };
            let cost = item.cost.map_or(i32::MAX, |it| it + 4 * item.depth + early);
            if cost <= best.0 {
                best = (cost, index);
            }
            used += item.width;
            if used > room {
                end = best.1;
                break;
            }
        }
        room -= if rows.is_empty() { indent } else { 0.0 };
        rows.push(start..end);
        start = end;
    }
    rows
}

/// Indented by so many pairs of spaces. It breaks before a sign or between words if it can.
pub(super) fn wrapped(indent: usize, line: &str) -> Vec<String> {
    let characters = Vec::from_iter(line.chars());
    let mut depth = Depth::default();
    let item = |index: usize| Item {
        width: 1.0,
        depth: depth.before(characters[index]),
        cost: match characters[index.saturating_sub(1)..] {
            [before, ' ', ..] if is_operator(before) => Some(20),
            [_, ' ', after, ..] if "≤≥<>".contains(after) => Some(2),
            [_, ' ', ..] => Some(0),
            _ => Some(100),
        },
    };
    let items = Vec::from_iter((0..characters.len()).map(item));
    let rows = rows(&items, TERMINAL - 2.0 * indent as f64, 4.0);
    let row = |(index, row): (usize, Range<usize>)| {
        "  ".repeat(indent + 2 * index.min(1)) + String::from_iter(&characters[row]).trim()
    };
    match line.is_empty() {
        true => vec![String::new()],
        false => rows.into_iter().enumerate().map(row).collect(),
    }
}

/// About how many points wide some pieces are, at 10 points, and rather more than less.
pub(super) fn points(pieces: &[Piece]) -> f64 {
    let letter = |it: char| -> f64 {
        match it {
            'm' | 'w' | 'M' | 'W' => 9.5,
            _ if it.is_uppercase() || it == '∇' => 8.3,
            _ if it.is_ascii_digit() => 5.0,
            _ if it.is_ascii() || ('α'..='ω').contains(&it) => 5.6,
            _ => 45.0,
        }
    };
    let of = |piece: &Piece| match piece {
        Piece::Letter(it) => letter(*it).min(10.0),
        Piece::Sign(it) if is_operator(*it) || "∑∈…".contains(*it) => 13.4,
        Piece::Sign('·') => 7.3,
        Piece::Sign(_) => 4.6,
        Piece::Times => 0.5,
        Piece::Word(text) | Piece::Prose(text) => text.chars().map(letter).sum(),
        Piece::Fraction(a, b) => points(a).max(points(b)) + 2.4,
        Piece::Scripts(a, b) => 0.8 * points(a).max(points(b)) + 0.5,
        Piece::Root(inside) => points(inside) + 10.0,
    };
    pieces.iter().map(of).sum()
}

/// The rows of a display, each with its indentation: 1 if it carries on, and 2 inside a bracket. It
/// breaks before a sign if it can.
pub(super) fn broken(pieces: &[Piece]) -> Vec<(usize, Vec<Piece>)> {
    let mut short = Vec::new();
    for piece in pieces {
        match piece {
            Piece::Word(text) => {
                let letters = Vec::from_iter(text.chars());
                let chunks = letters.chunks(UNBROKEN);
                short.extend(chunks.map(|it| Piece::Word(it.iter().collect())));
            }
            _ => short.push(piece.clone()),
        }
    }
    let mut depth = Depth::default();
    let item = |index: usize| Item {
        width: points(&short[index..=index]),
        depth: depth.before(match short[index] {
            Piece::Sign(it) => it,
            _ => ' ',
        }),
        cost: match short[index.saturating_sub(1)..] {
            [_, Piece::Scripts(..), ..] | [Piece::Sign('(' | '[' | '⟨'), ..] => None,
            [_, Piece::Sign('+' | '−'), ..] => Some(2),
            [_, Piece::Sign(it), ..] if is_operator(it) => Some(0),
            [Piece::Sign(',' | ';'), ..] => Some(1),
            [_, Piece::Times, ..] => Some(9),
            _ => Some(100),
        },
    };
    let items = Vec::from_iter((0..short.len()).map(item));
    let indentation = |start: usize| usize::from(start > 0) + usize::from(items[start].depth > 0);
    let rows = rows(&items, PAGE, 30.0).into_iter();
    rows.map(|row| (indentation(row.start), short[row].to_vec()))
        .collect()
}
