//! The names of a table's columns, and which of them a model means.

use minimax_check_core::error::{NOT_UTF_8, nearest};
use minimax_check_lang::syntax::{Parsed, Span, fault};
use std::collections::{HashMap, HashSet};
use unicode_normalization::UnicodeNormalization;

/// The names of the columns, from left to right. No two are the same.
#[derive(Default)]
pub struct Header {
    pub names: Vec<String>,
}

fn is_invisible(character: char) -> bool {
    matches!(
        character,
        '\u{ad}'
            | '\u{200b}'..='\u{200f}'
            | '\u{202a}'..='\u{202e}'
            | '\u{2060}'..='\u{2069}'
            | '\u{fe00}'..='\u{fe0f}'
            | '\u{feff}'
    )
}

/// A name without its letter case, by which ß is SS, and without what cannot be seen in it.
fn folded(name: &str) -> String {
    let visible: String = name.chars().filter(|it| !is_invisible(*it)).nfc().collect();
    Vec::from_iter(visible.split_whitespace())
        .join(" ")
        .to_uppercase()
        .to_lowercase()
}

/// The same, with one character for all that Unicode lists as alike, such as µ and μ. A reader tells l
/// from 1 and α from a, so ASCII and the small Greek letters stay.
fn look(name: &str) -> String {
    let shape = |it: char| match it.is_ascii() || (('α'..='ω').contains(&it) && it != 'ο') {
        true => it.to_string(),
        false => unicode_security::skeleton(&it.to_string()).collect(),
    };
    folded(&name.nfd().map(shape).collect::<String>())
}

/// The ways in which two names may be the same, from the strictest.
const LIKENESSES: [fn(&str) -> String; 3] = [str::to_owned, folded, look];

fn shown(name: &str) -> String {
    let start = String::from_iter(name.chars().take(40));
    format!("`{}`", start.replace(char::is_control, " "))
}

impl Header {
    /// As pandas does, it calls a second `a` `a.1`, and the fourth column, if that has no name,
    /// `Unnamed: 3`.
    pub fn new(names: impl IntoIterator<Item = String>) -> Self {
        let mut names = Vec::from_iter(names);
        let mut taken: HashSet<String> = names.iter().cloned().collect();
        let mut repeats = HashMap::new();
        for (place, name) in names.iter_mut().enumerate() {
            if name.is_empty() {
                *name = format!("Unnamed: {place}");
            }
            let Some(count) = repeats.get_mut(name) else {
                repeats.insert(name.clone(), 0);
                continue;
            };
            *name = loop {
                *count += 1;
                let numbered = format!("{name}.{count}");
                if taken.insert(numbered.clone()) {
                    break numbered;
                }
            };
        }
        Self { names }
    }

    /// How many of some names it has.
    pub fn count(&self, names: &[String]) -> usize {
        let mut missing = Vec::from_iter(names);
        for key in LIKENESSES {
            let keys: HashSet<_> = self.names.iter().map(|it| key(it)).collect();
            missing.retain(|name| !keys.contains(&key(name)));
        }
        names.len() - missing.len()
    }

    /// The columns that are most like a name.
    fn places(&self, name: &str) -> Vec<usize> {
        let alike = |key: fn(&str) -> String| {
            let wanted = key(name);
            Vec::from_iter((0..self.names.len()).filter(|it| key(&self.names[*it]) == wanted))
        };
        let mut matches = LIKENESSES.into_iter().map(alike);
        matches.find(|it| !it.is_empty()).unwrap_or_default()
    }

    /// The names under which a case saves some columns. They do not depend on the header's letter case,
    /// unless the names of the model would then mean other columns.
    pub fn saved(&self, used: &[usize], names: &[String]) -> Vec<String> {
        let own = Self::new(used.iter().map(|it| self.names[*it].clone()));
        let plain = Self::new(own.names.iter().map(|it| folded(it)));
        let is_same = |name: &String| plain.places(name) == own.places(name);
        let is_safe = names.iter().all(is_same);
        if is_safe { plain.names } else { own.names }
    }

    /// The place of the column that a model names.
    pub(super) fn find(&self, name: &str, span: Span) -> Parsed<usize> {
        match self.places(name)[..] {
            [only] => Ok(only),
            [first, second, ..] => fault(
                span,
                format!(
                    "columns {} and {} of the data may both be `{name}`",
                    first + 1,
                    second + 1
                ),
                "spell it as the header does, or rename one of them",
            ),
            [] if self.names.is_empty() => fault(
                span,
                format!("unknown name `{name}`"),
                "define it above with `let`; a column needs a line `data \"FILE\"`",
            ),
            [] => fault(
                span,
                format!("`{name}` is no `let`, and no column of the data"),
                self.advice(name),
            ),
        }
    }

    fn advice(&self, name: &str) -> String {
        let is_damaged = |it: &&String| it.contains(char::REPLACEMENT_CHARACTER);
        let damaged = self.names.iter().find(is_damaged);
        if let Some(damaged) = damaged
            && !name.is_ascii()
        {
            return format!("the name {} in the data is {NOT_UTF_8}", shown(damaged));
        }
        let guess = match nearest(name, self.names.iter().map(String::as_str)) {
            Some(near) if name.len() > 1 => format!("did you mean {}? ", shown(near)),
            _ => String::new(),
        };
        let first = Vec::from_iter(self.names.iter().take(8).map(|it| shown(it)));
        let more = if self.names.len() > 8 { ", …" } else { "" };
        format!(
            "{guess}The row that is most like a header has {}{more}",
            first.join(", ")
        )
    }
}
