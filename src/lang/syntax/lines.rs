//! From lines to statements.
//!
//! A line carries on the one before if a bracket is open, or if an operator stands on either side
//! of the break. A line that starts with a minus is the hard case, since the relation may start
//! with one too.

use super::diagnostic::{Document, Parsed, Span, ambiguous, fault};
use super::token::{
    Symbol, Token, Word, arrow, is_blank, is_declaration, span_of, starts_with, tokens,
};

/// A line, with the lines that surely carry it on.
struct Piece<'a> {
    indent: &'a str,
    tokens: Vec<Token>,
}

/// The tokens of each statement.
pub(crate) type Reading = Vec<Vec<Token>>;

/// A line `claim NAME`, and what stands below it.
pub(crate) struct Block<'a> {
    document: &'a Document,
    pub head: Vec<Token>,
    body: Vec<Piece<'a>>,
    /// The lines between `proof` and `end`, and the place from the one to the other.
    pub proof: Option<(Reading, Span)>,
}

fn is_alone(tokens: &[Token], word: &str) -> bool {
    matches!(tokens, [only] if only.is(word))
}

fn compares(tokens: &[Token]) -> bool {
    tokens
        .iter()
        .any(|token| matches!(token.symbol(), Some(Symbol::Compare(_))))
}

/// Whether a token needs a value on its left.
fn is_infix(token: &Token) -> bool {
    use Symbol::{Arrow, Caret, Comma, Compare, Plus, Slash, Times};
    matches!(
        token.symbol(),
        Some(Compare(_) | Plus | Times | Slash | Caret | Comma | Arrow)
    ) || matches!(token.word, Word::Raised(_))
        || token.is("in")
        || token.is("and")
}

/// Whether a token needs a value on its right.
fn is_open_ended(token: &Token) -> bool {
    use Symbol::{Colon, Minus, Root};
    matches!(token.symbol(), Some(Minus | Root | Colon))
        || (is_infix(token) && !matches!(token.word, Word::Raised(_)))
}

impl Piece<'_> {
    fn starts_with_minus(&self) -> bool {
        self.tokens[0].symbol() == Some(Symbol::Minus)
    }

    fn is_deeper_than(&self, other: &Self) -> bool {
        self.indent.len() > other.indent.len() && self.indent.starts_with(other.indent)
    }
}

/// The tokens of a line that starts at an offset.
type Tokenizer = fn(&str, usize) -> Parsed<Vec<Token>>;

fn pieces(text: &str, tokens: Tokenizer) -> Parsed<Vec<Piece<'_>>> {
    let mut pieces = Vec::<Piece>::new();
    let mut offset = 0;
    let mut depth = 0;
    for line in text.split_inclusive('\n') {
        let tokens = tokens(line, offset)?;
        offset += line.len();
        let Some(first) = tokens.first() else {
            continue;
        };
        let is_open = |piece: &&mut Piece| {
            let joined = depth > 0
                || is_infix(first)
                || starts_with(&tokens, "from")
                || piece.tokens.last().is_some_and(is_open_ended);
            joined && !is_declaration(&tokens) && !piece.tokens[0].is("claim")
        };
        let opened: isize = tokens.iter().map(Token::nesting).sum();
        if let Some(piece) = pieces.last_mut().filter(is_open) {
            piece.tokens.extend(tokens);
            depth += opened;
        } else {
            let indent = &line[..line.len() - line.trim_start_matches(is_blank).len()];
            pieces.push(Piece { indent, tokens });
            depth = opened;
        }
    }
    Ok(pieces)
}

/// The statements of a text in which none starts with a minus.
pub(super) fn joined_lines(text: &str, tokens: Tokenizer) -> Parsed<Reading> {
    let mut statements = Reading::new();
    for piece in pieces(text, tokens)? {
        match statements.last_mut() {
            Some(statement) if piece.starts_with_minus() => statement.extend(piece.tokens),
            _ => statements.push(piece.tokens),
        }
    }
    Ok(statements)
}

/// The claims of a text, and each `def` that stands outside them. Anything else above the first
/// claim is a block too, with a head that is no title.
pub(crate) fn blocks(document: &Document) -> Parsed<(Vec<Block<'_>>, Reading)> {
    let mut blocks = Vec::<Block>::new();
    let mut definitions = Reading::new();
    let mut is_in_definition = false;
    let mut pieces = pieces(&document.text, tokens)?.into_iter();
    while let Some(piece) = pieces.next() {
        if let Some(block) = blocks.last_mut()
            && is_alone(&piece.tokens, "proof")
        {
            block.add_proof(piece.tokens[0].span, &mut pieces)?;
            is_in_definition = false;
            continue;
        }
        let is_outside = blocks.last().is_none_or(Block::has_ended);
        let carries_on = is_in_definition && piece.starts_with_minus();
        is_in_definition = carries_on || (is_outside && starts_with(&piece.tokens, "def"));
        match (definitions.last_mut(), blocks.last_mut()) {
            (Some(definition), _) if carries_on => definition.extend(piece.tokens),
            _ if is_in_definition => definitions.push(piece.tokens),
            (_, Some(block)) if !piece.tokens[0].is("claim") => block.add(piece)?,
            _ => blocks.push(Block {
                document,
                head: piece.tokens,
                body: Vec::new(),
                proof: None,
            }),
        }
    }
    Ok((blocks, definitions))
}

impl<'a> Block<'a> {
    fn add(&mut self, piece: Piece<'a>) -> Parsed<()> {
        let span = span_of(&piece.tokens);
        if self.proof.is_some() {
            let advice = "move it above `proof`, or start another claim";
            return fault(span, "the claim has already ended with its proof", advice);
        }
        let has_colon = |it: &Token| it.symbol() == Some(Symbol::Colon);
        if starts_with(&piece.tokens, "have") && piece.tokens.get(2).is_some_and(has_colon) {
            let advice = "put it between the lines `proof` and `end`, below the claim's relation";
            return fault(span, "a step stands in a proof only", advice);
        }
        self.body.push(piece);
        Ok(())
    }

    /// Takes the lines up to `end`. Each starts with a keyword, so a minus carries on.
    fn add_proof(&mut self, start: Span, pieces: impl Iterator<Item = Piece<'a>>) -> Parsed<()> {
        if self.proof.is_some() || !self.has_ended() {
            let advice = "a claim has one proof, below its last relation";
            return fault(start, "a proof cannot stand here", advice);
        }
        let mut lines = Reading::new();
        for piece in pieces.take_while(|it| !it.tokens[0].is("claim")) {
            if is_alone(&piece.tokens, "end") {
                self.proof = Some((lines, (start.0, piece.tokens[0].span.1)));
                return Ok(());
            }
            let is_reason = ["by", "with"].iter().any(|it| piece.tokens[0].is(it));
            match lines.last_mut() {
                Some(line) if is_reason || piece.starts_with_minus() => line.extend(piece.tokens),
                _ => lines.push(piece.tokens),
            }
        }
        fault(start, "this proof is never closed", "add a line `end`")
    }

    /// Whether its last comparison is a relation.
    fn has_ended(&self) -> bool {
        let mut pieces = self.body.iter().rev().map(|piece| &piece.tokens);
        let last = pieces.find(|it| compares(it) || is_declaration(it));
        let is_invariant = |it: &[Token]| it[0].is("invariant") && self.iterates();
        last.is_some_and(|it| !is_declaration(it) && arrow(it).is_none() && !is_invariant(it))
    }

    fn iterates(&self) -> bool {
        self.body
            .iter()
            .any(|it| starts_with(&it.tokens, "iterate"))
    }

    /// Whether a line can stand just above the relation.
    fn is_prelude(&self, tokens: &[Token]) -> bool {
        is_declaration(tokens) || (is_alone(tokens, "end") && self.iterates())
    }

    /// The place of the whole claim.
    pub fn span(&self) -> Span {
        let last = self.body.last().map_or(&self.head, |piece| &piece.tokens);
        let end = self.proof.as_ref().map_or(span_of(last), |it| it.1);
        (self.head[0].span.0, end.1)
    }

    /// The statements. Where the claim ends in several lines that start with a minus, the relation is the
    /// one of them that is not indented deeper than the statement above.
    pub fn read(&self) -> Parsed<Reading> {
        let above = self
            .body
            .iter()
            .rposition(|piece| !piece.starts_with_minus());
        let Some(above) = above.filter(|&above| self.is_prelude(&self.body[above].tokens)) else {
            return self.reading(None);
        };
        let mut starts = Vec::from_iter(above + 1..self.body.len());
        if starts.len() <= 1 {
            return self.reading(starts.pop());
        }
        starts.retain(|it| !self.body[*it].is_deeper_than(&self.body[above]));
        match starts[..] {
            [only] => self.reading(Some(only)),
            _ => self.two_readings(above, *starts.first().unwrap_or(&(above + 1))),
        }
    }

    /// The statements, if the relation starts at this line. Every other minus carries on the
    /// statement above it.
    fn reading(&self, relation: Option<usize>) -> Parsed<Reading> {
        let mut statements = Reading::new();
        let mut head = 0;
        let mut is_complete = false;
        // The first line that could have started a statement of its own.
        let mut loose = None;
        for (index, piece) in self.body.iter().enumerate() {
            let carries_on = piece.starts_with_minus() && relation != Some(index);
            let (true, Some(statement)) = (carries_on, statements.last_mut()) else {
                statements.push(piece.tokens.clone());
                head = index;
                is_complete = compares(&piece.tokens);
                loose = None;
                continue;
            };
            if is_complete && !piece.is_deeper_than(&self.body[head]) {
                loose.get_or_insert(index);
            }
            if let Some(loose) = loose
                && compares(&piece.tokens)
            {
                return self.two_readings(head, loose);
            }
            is_complete |= compares(&piece.tokens);
            statement.extend_from_slice(&piece.tokens);
        }
        Ok(statements)
    }

    fn two_readings<T>(&self, head: usize, line: usize) -> Parsed<T> {
        let shown = |from: usize| {
            let [start, end] = [from, line].map(|it| span_of(&self.body[it].tokens));
            let typed = self.document.typed((start.0, end.1));
            if typed.chars().count() > 80 {
                typed.chars().take(79).chain(['…']).collect()
            } else {
                typed
            }
        };
        let advice = format!(
            "it may start a relation, `{}`, or carry on as `{}`. Indent a line that carries on deeper than its \
             statement, and not the first line of the relation",
            shown(line),
            shown(head)
        );
        ambiguous(self.body[line].tokens[0].span, "minus", advice)
    }
}
