//! Lines of words and formulas, broken to fit a terminal or a page.

use super::latex;
use minimax_check_lang::text::Phrase;

/// The characters of a line on a terminal.
const WIDTH: usize = 112;

#[derive(Clone, Default)]
pub(crate) struct Line {
    indent: usize,
    /// Each piece, and whether it is a formula.
    pieces: Vec<(String, bool)>,
    /// All of them, in LaTeX.
    latex: String,
}

/// The pieces of a formula that stay together. It breaks before a sign, and after a comma, and a
/// piece that is still too long breaks anywhere. What stands under a root stays whole if it can.
fn chunks(formula: &str, width: usize) -> Vec<String> {
    let characters: Vec<_> = formula.chars().collect();
    let mut chunks = vec![String::new()];
    let mut open = Vec::new();
    for (index, &character) in characters.iter().enumerate() {
        let before = index.checked_sub(1).map(|it| characters[it]);
        let is_sign = characters
            .get(index + 1)
            .is_some_and(|it| "+−=≤≥<>≈≠×".contains(*it));
        let is_listed = before.is_some_and(|it| ",;".contains(it)) && open.is_empty();
        let length = chunks.last().map_or(0, |it| it.chars().count());
        let may_break = character == ' ' && (is_sign || is_listed) && !open.contains(&true);
        if may_break || length >= width || (character == ' ' && 3 * length > 2 * width) {
            chunks.push(String::new());
        }
        match character {
            '(' | '[' | '⟨' => open.push(before.is_some_and(|it| "√^".contains(it))),
            ')' | ']' | '⟩' => drop(open.pop()),
            _ => {}
        }
        chunks
            .last_mut()
            .into_iter()
            .for_each(|it| it.push(character));
    }
    chunks
}

impl Line {
    pub fn new() -> Self {
        Self::default()
    }

    /// By so many pairs of spaces.
    pub fn indented(self, indent: usize) -> Self {
        Self { indent, ..self }
    }

    pub fn words(mut self, text: &str) -> Self {
        self.pieces.push((text.into(), false));
        self.latex += &latex::pieces(&Phrase::prose(text).pieces);
        self
    }

    /// Words with formulas among them, such as ∇f_ξ(x, y). LaTeX sets those as mathematics.
    pub fn prose(mut self, text: &str) -> Self {
        self.pieces.push((text.into(), false));
        let mut depth = 0;
        let ends_word = |character| {
            depth += i32::from(character == '(') - i32::from(character == ')');
            character == ' ' && depth == 0
        };
        for word in text.split_inclusive(ends_word) {
            let bare = word.trim_end_matches([' ', ',']);
            let is_formula = bare.contains(['_', '(', '*']) && !bare.contains('-');
            let (formula, rest) = word.split_at(if is_formula { bare.len() } else { 0 });
            self.latex +=
                &latex::pieces(&Phrase::row([formula.into(), Phrase::prose(rest)]).pieces);
        }
        self
    }

    pub fn math(mut self, text: &str) -> Self {
        self.pieces.push((text.into(), true));
        self.latex += &latex::pieces(&Phrase::from(text).pieces);
        self
    }

    pub fn phrase(mut self, phrase: &Phrase) -> Self {
        self.pieces.push((phrase.text.clone(), true));
        self.latex += &latex::pieces(&phrase.pieces);
        self
    }

    fn rows(&self, width: usize) -> Vec<Self> {
        let mut rows = Vec::new();
        let mut row = Self::new().indented(self.indent);
        let mut used = 2 * self.indent;
        let longest = width - 2 * self.indent - 4;
        for (text, is_math) in &self.pieces {
            let words = || {
                text.split_inclusive(' ')
                    .flat_map(|word| chunks(word, longest))
                    .collect()
            };
            for chunk in if *is_math {
                chunks(text, longest)
            } else {
                words()
            } {
                let length = chunk.trim_end().chars().count();
                if used + length > width && length > 1 {
                    rows.push(std::mem::replace(
                        &mut row,
                        Self::new().indented(self.indent + 2),
                    ));
                    used = 2 * row.indent;
                }
                let chunk = if row.pieces.is_empty() {
                    chunk.trim_start()
                } else {
                    &chunk
                };
                used += chunk.chars().count();
                match row.pieces.last_mut().filter(|last| last.1 == *is_math) {
                    Some(last) => last.0 += chunk,
                    None => row.pieces.push((chunk.into(), *is_math)),
                }
            }
        }
        rows.push(row);
        rows
    }

    fn text(&self) -> String {
        let pieces: String = self.pieces.iter().map(|piece| piece.0.as_str()).collect();
        ("  ".repeat(self.indent) + &pieces).trim_end().into()
    }
}

pub(crate) fn text(lines: &[Line]) -> String {
    let rows = lines.iter().flat_map(|line| line.rows(WIDTH));
    Vec::from_iter(rows.map(|row| row.text())).join("\n")
}

pub(crate) fn displays(lines: &[Line]) -> String {
    latex::displays(lines.iter().map(|line| (line.indent, line.latex.clone())))
}
