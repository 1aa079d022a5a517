//! A claim on one line, as the program prints it: `a ≤ b; c ≤ d, for t in [0, 1], where …,
//! assuming …`.

use super::token::{Symbol, Token, Word, arrow, is_declaration, starts_with};

/// The word that starts a clause, and the statement that it stands for.
const WORDS: [(&str, &str); 3] = [("for", "for"), ("where", "let"), ("assuming", "assume")];

/// The statements that a line holds: those of its clauses, and then its relations.
pub(super) fn statements(tokens: &[Token]) -> Vec<Vec<Token>> {
    // As in prox_S,ν.
    let in_names: Vec<_> = tokens
        .windows(3)
        .filter(|it| {
            it[0].name().is_some() && it[2].is("nu") && it[1].span == (it[0].span.1, it[2].span.0)
        })
        .map(|it| it[1].span)
        .collect();
    let mut depth = 0;
    let parts: Vec<_> = tokens
        .split_inclusive(|token| {
            depth += token.nesting();
            let is_separator = matches!(token.symbol(), Some(Symbol::Comma | Symbol::Semicolon));
            depth == 0 && is_separator && !in_names.contains(&token.span)
        })
        .collect();
    if parts.len() == 1 || is_declaration(tokens) || arrow(tokens).is_some() {
        return vec![tokens.to_vec()];
    }
    let mut clauses = Vec::new();
    let mut relations = Vec::new();
    let mut keyword = None;
    let mut follows_comma = false;
    for (index, part) in parts.iter().enumerate() {
        let mut rest = &part[..part.len() - usize::from(index + 1 < parts.len())];
        let word = WORDS
            .iter()
            .find(|(word, _)| rest.len() > 1 && rest[0].is(word));
        if let Some((_, statement)) = word
            && follows_comma
        {
            keyword = Some(*statement);
            rest = &rest[1..];
        }
        if rest.is_empty() || keyword.is_some() != follows_comma {
            return vec![tokens.to_vec()];
        }
        let place = rest[0].span.0;
        let start = |word: &str, rest: &[Token]| {
            // It stands for no letters of the text.
            [&[Word::Name(word.into()).at((place, place))], rest].concat()
        };
        match keyword {
            None => relations.push(rest.to_vec()),
            Some("for") if starts_with(rest, "each") => clauses.push(start("draw", &rest[2..])),
            Some(keyword) => clauses.push(start(keyword, rest)),
        }
        follows_comma = part[part.len() - 1].symbol() == Some(Symbol::Comma);
    }
    [clauses, relations].concat()
}
