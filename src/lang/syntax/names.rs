//! Names as a paper prints them: several letters in a row, as in 2ηL, and one name in several
//! pieces, as in y*_S or ∇ₓ F. What they are depends on which names exist.

use super::diagnostic::{Parsed, ambiguous};
use super::token::{Bracket, Symbol, Token, Word, starts_with};
use super::tree::Comparison;

/// A longer word is no product.
const LETTERS: usize = 16;

/// The names that exist.
pub(crate) trait Lexicon {
    /// The name that some letters stand for, if there is one.
    fn name(&self, letters: &str) -> Option<String>;
    fn is_value(&self, name: &str) -> bool;
    fn is_function(&self, name: &str) -> bool;
}

/// The names that a statement gives, and whether each is a function.
pub(crate) fn given_names(tokens: &[Token]) -> Vec<(&str, bool)> {
    let is_equals = |token: &Token| token.symbol() == Some(Symbol::Compare(Comparison::Equal));
    let is_definition = starts_with(tokens, "def");
    let is_iteration = starts_with(tokens, "iterate");
    let is_introduced = ["let", "draw"].iter().any(|it| starts_with(tokens, it));
    let head = tokens.iter().position(is_equals).unwrap_or(0);
    let is_given = |index: usize| {
        let next = tokens.get(index + 1);
        let is_unknown =
            starts_with(tokens, "find") && index > 0 && !tokens.iter().any(|it| it.is("in"));
        (index == 1 && is_introduced)
            || (is_unknown && !tokens[index].is("and"))
            || (is_definition && (1..head).contains(&index))
            || ends_in_reads(&tokens[..index])
            || next.is_some_and(|next| next.is("in") || (is_iteration && is_equals(next)))
    };
    let given = (0..tokens.len()).filter(|index| is_given(*index));
    given
        .filter_map(|index| Some((tokens[index].name()?, is_definition && index == 1)))
        .collect()
}

/// The tokens of a statement, with one for each name.
pub(super) fn resolve(tokens: &[Token], text: &str, lexicon: &dyn Lexicon) -> Parsed<Vec<Token>> {
    let mut split = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        match is_of_a_domain(&tokens[..=index]) || is_a_class(tokens, index) {
            true => split.push(token.clone()),
            false => split.extend(separate(token, text, lexicon)?),
        }
    }
    let mut resolved = Vec::new();
    let mut index = 0;
    while index < split.len() {
        let (count, name) = joined(&split[..index], &split[index..], text, lexicon).unzip();
        let last = &split[index + count.unwrap_or(1) - 1];
        let word = name.map_or(last.word.clone(), Word::Name);
        resolved.push(word.at((split[index].span.0, last.span.1)));
        index += count.unwrap_or(1);
    }
    Ok(resolved)
}

/// Whether the last token is a word of a domain, of a `find` or of a run. Such a word is no product of its letters.
fn is_of_a_domain(tokens: &[Token]) -> bool {
    let pairs = [
        ("in", "samples"),
        ("in", "nets"),
        ("in", "algorithms"),
        ("in", "sgda"),
        ("in", "maximizers"),
        ("in", "solutions"),
        ("in", "saddles"),
        ("find", "greatest"),
        ("find", "least"),
    ];
    matches!(tokens, [.., a, b] if pairs.iter().any(|it| a.is(it.0) && b.is(it.1)))
        || ends_in_reads(tokens)
        || matches!(tokens, [first] if first.is("invariant") || first.is("iterate"))
}

/// `PL` is no product where it is a whole premise.
fn is_a_class(tokens: &[Token], index: usize) -> bool {
    let parts = |it: &Token| it.is("assume") || it.is("and") || it.symbol() == Some(Symbol::Comma);
    tokens[0].is("assume")
        && tokens[index].is("PL")
        && parts(&tokens[index - 1])
        && tokens.get(index + 1).is_none_or(parts)
}

/// Whether the last token is the `reads` of an algorithm.
fn ends_in_reads(tokens: &[Token]) -> bool {
    let is_algorithm =
        |it: &[Token]| it[0].is("in") && (it[1].is("algorithms") || it[1].is("sgda"));
    tokens.last().is_some_and(|it| it.is("reads")) && tokens.windows(2).any(is_algorithm)
}

/// One letter, perhaps with an index.
fn is_symbol(letters: &str) -> bool {
    let mut rest = letters.chars();
    let is_index = |it: char| it.is_numeric() || "ₓᵧ".contains(it);
    rest.next().is_some_and(|first| !is_index(first))
        && (rest.as_str().starts_with('_') || rest.all(is_index))
}

/// The ways, up to two, to write some letters as symbols of values, and perhaps a function last.
/// Each symbol comes with its length.
fn products(
    letters: &str,
    is_after_greek: bool,
    lexicon: &dyn Lexicon,
) -> Vec<Vec<(usize, String)>> {
    let mut ways = Vec::new();
    for length in (1..=letters.len()).filter(|it| letters.is_char_boundary(*it)) {
        let (first, rest) = letters.split_at(length);
        if ways.len() >= 2 {
            break;
        }
        let Some(name) = lexicon.name(first) else {
            continue;
        };
        if rest.is_empty() {
            let is_function = lexicon.is_function(&name) && (is_after_greek || !first.is_ascii());
            ways.extend((is_symbol(first) || is_function).then(|| vec![(length, name)]));
        } else if is_symbol(first) && (lexicon.is_value(&name) || name == "E") {
            for mut way in products(rest, !first.is_ascii(), lexicon) {
                way.insert(0, (length, name.clone()));
                ways.push(way);
            }
        }
    }
    ways
}

fn separate(token: &Token, text: &str, lexicon: &dyn Lexicon) -> Parsed<Vec<Token>> {
    let letters = &text[token.span.0..token.span.1];
    let Some(spelt) = token
        .name()
        .filter(|it| !is_keyword(it) && !letters.is_empty())
    else {
        return Ok(vec![token.clone()]);
    };
    if let Some(name) = lexicon.name(letters) {
        return Ok(vec![Word::Name(name).at(token.span)]);
    }
    // `dx` is far more often a name that was never defined than d times x.
    let is_differential = matches!(spelt.as_bytes(), [b'd', b'a'..=b'z', ..]) && letters.is_ascii();
    let ways = match is_differential || letters.chars().count() > LETTERS {
        true => Vec::new(),
        false => products(letters, false, lexicon),
    };
    match &ways[..] {
        [] => Ok(vec![token.clone()]),
        [only] => {
            let mut end = token.span.0;
            let piece = |(length, name): &(usize, String)| {
                end += length;
                Word::Name(name.clone()).at((end - length, end))
            };
            Ok(only.iter().map(piece).collect())
        }
        [one, other, ..] => {
            let [one, other] = [one, other]
                .map(|way| Vec::from_iter(way.iter().map(|it| it.1.as_str())).join(" * "));
            ambiguous(token.span, "product", format!("write `{one}` or `{other}`"))
        }
    }
}

/// The words that stand between values, and start none.
pub(super) fn is_keyword(name: &str) -> bool {
    [
        "and", "in", "for", "let", "assume", "near", "from", "inf", "def", "end", "find", "draw",
    ]
    .contains(&name)
}

/// A name at the start of `rest` that has several tokens, and their number.
fn joined(
    before: &[Token],
    rest: &[Token],
    text: &str,
    lexicon: &dyn Lexicon,
) -> Option<(usize, String)> {
    let typed = |k: usize| rest.get(k).map_or("", |it| &text[it.span.0..it.span.1]);
    let name = |k: usize| rest.get(k).and_then(Token::name);
    let touches = |k: usize| rest.get(k).is_some_and(|it| rest[k - 1].touches(it));
    let mut whole = name(0)?.to_owned();
    let mut count = 1;
    let star = 1 + usize::from(typed(1) == "^");
    if ["x", "y"].contains(&whole.as_str())
        && ["*", "∗"].contains(&typed(star))
        && touches(star)
        && touches(star + 1)
    {
        let suffix = name(star + 1).filter(|it| it.starts_with('_') && !lexicon.is_value(it));
        if suffix.is_none() && star == 1 {
            return is_one_factor(before, &rest[2..]).then(|| (2, whole + "*"));
        }
        whole = format!("{whole}star{}", suffix.unwrap_or(""));
        count = star + 1 + usize::from(suffix.is_some());
    } else if ["grad_x", "grad_y", "grad_"].contains(&whole.as_str()) {
        whole = lexicon.name(&format!("{whole}{}", name(1)?))?;
        count = 2;
    }
    if typed(count) == ","
        && name(count + 1) == Some("nu")
        && touches(count)
        && touches(count + 1)
        && !lexicon.is_value(&whole)
    {
        let longer = lexicon
            .name(&format!("{whole}_nu"))
            .filter(|it| lexicon.is_function(it));
        return longer.map(|name| (count + 2, name));
    }
    (count > 1).then_some((count, whole))
}

/// Whether y*(…) means the same as one factor, should it turn out to be y times a number.
fn is_one_factor(before: &[Token], bracket: &[Token]) -> bool {
    let is_sign = |it: &&Token| matches!(it.symbol(), Some(Symbol::Minus | Symbol::Plus));
    let last = before
        .iter()
        .rev()
        .find(|it| !is_sign(it))
        .and_then(Token::symbol);
    let mut depth = 0;
    let mut after = bracket.iter().skip_while(|it| {
        depth += it.nesting();
        depth > 0
    });
    let is_raised = |it: &Token| matches!(it.word, Word::Raised(_) | Word::Symbol(Symbol::Caret));
    bracket[0].symbol() == Some(Symbol::Open(Bracket::Round))
        && !matches!(last, Some(Symbol::Slash | Symbol::Caret | Symbol::Root))
        && !after.nth(1).is_some_and(is_raised)
}
