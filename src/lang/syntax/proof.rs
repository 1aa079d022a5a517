//! The lines between `proof` and `end`.

use super::diagnostic::{Parsed, Span, fault};
use super::names::{Lexicon, resolve};
use super::parser::Parser;
use super::statement::{EQUALS, is_id, line};
use super::token::{Symbol, Token, is_declaration, span_of};
use super::tree::{Citation, Domain, Expr, Form, Name, ProofLine, Statement};

const HAVE: &str = "write `have NAME: a <= b`, and then perhaps `by CLAIM with x = p` or `by RULE`";

struct Reader<'a> {
    text: &'a str,
    lexicon: &'a dyn Lexicon,
}

pub(crate) fn proof_lines(
    lines: &[Vec<Token>],
    text: &str,
    lexicon: &dyn Lexicon,
) -> Parsed<Vec<ProofLine>> {
    let reader = Reader { text, lexicon };
    let read = |tokens: &Vec<Token>| match tokens[0].is("have") {
        true => reader.have(tokens),
        false => reader.declaration(tokens),
    };
    lines.iter().map(read).collect()
}

/// The places of a word that stands apart. In `mean-and-variance` it is part of a name.
fn places<'a>(tokens: &'a [Token], word: &'a str) -> impl Iterator<Item = usize> {
    let is_hyphen = |it: &Token| it.symbol() == Some(Symbol::Minus);
    (0..tokens.len()).filter(move |&index| {
        let token = &tokens[index];
        let before = tokens[..index].last().filter(|it| it.touches(token));
        let after = tokens.get(index + 1).filter(|it| token.touches(it));
        token.is(word) && !before.into_iter().chain(after).any(is_hyphen)
    })
}

impl Reader<'_> {
    fn statement(&self, tokens: &[Token]) -> Parsed<Statement> {
        line(&resolve(tokens, self.text, self.lexicon)?, self.lexicon)
    }

    /// A proof may name more, but may rule out no case of its claim.
    fn declaration(&self, tokens: &[Token]) -> Parsed<ProofLine> {
        let span = span_of(tokens);
        if !is_declaration(tokens) {
            return fault(span, "this is no line of a proof", HAVE);
        }
        let statement = self.statement(tokens)?;
        match &statement {
            Statement::Let(..) | Statement::Draw(..) | Statement::Def(_) => {}
            Statement::For(_, Domain::Range { from, to: None, .. })
                if matches!(from.form, Form::Number(_)) => {}
            Statement::For(
                _,
                Domain::Set(_)
                | Domain::Pairs
                | Domain::Anywhere
                | Domain::Samples
                | Domain::Steps(_),
            ) => {}
            _ => {
                let advice = "move it above the claim's relation. A proof takes `have`, `let`, `def`, `draw`, \
                              and a `for` over a set, the samples, the steps of an `iterate` or a range such as (0, inf)";
                return fault(span, "this cannot stand in a proof", advice);
            }
        }
        Ok(ProofLine {
            statement: statement.into(),
            step: None,
            citations: Vec::new(),
            span,
        })
    }

    fn have(&self, tokens: &[Token]) -> Parsed<ProofLine> {
        let span = span_of(tokens);
        let is_colon = |it: &Token| it.symbol() == Some(Symbol::Colon);
        let Some(colon) = tokens.iter().position(is_colon) else {
            return fault(span, "the step has no name", HAVE);
        };
        let name = self.id(&tokens[1..colon], span)?;
        let rest = &tokens[colon + 1..];
        let by = places(rest, "by").last();
        let relation = &rest[..by.unwrap_or(rest.len())];
        let statement = match relation {
            [] => None,
            _ => Some(self.statement(relation)?),
        };
        let Some(statement @ Statement::Relation(_)) = statement else {
            return fault(span, "the step has no relation", HAVE);
        };
        let mut citations = Vec::new();
        if let Some(by) = by {
            let reasons = &rest[by + 1..];
            let mut start = 0;
            for end in places(reasons, "and").chain([reasons.len()]) {
                citations.push(self.citation(&reasons[start..end], rest[by].span)?);
                start = end + 1;
            }
        }
        Ok(ProofLine {
            statement: statement.into(),
            step: Some(name),
            citations,
            span,
        })
    }

    /// The name of a step, a claim or a rule, as it was typed.
    fn id(&self, tokens: &[Token], around: Span) -> Parsed<Name> {
        if tokens.is_empty() {
            return fault(around, "a name is missing here", HAVE);
        }
        let span = span_of(tokens);
        let name = &self.text[span.0..span.1];
        if !is_id(name) || name.chars().count() > 60 {
            let advice =
                format!("a name has up to 60 letters, digits and - _ . with no space: {HAVE}");
            return fault(span, "this is no name", advice);
        }
        Ok(Name::new(name, span))
    }

    fn citation(&self, tokens: &[Token], by: Span) -> Parsed<Citation> {
        let with = places(tokens, "with").next();
        let name = self.id(&tokens[..with.unwrap_or(tokens.len())], by)?;
        let mut given = Vec::<(Name, Expr)>::new();
        if let Some(with) = with {
            let list = &tokens[with + 1..];
            let is_equals = |index: &usize| list[*index].symbol() == Some(EQUALS);
            let is_comma = |index: &usize| list[*index].symbol() == Some(Symbol::Comma);
            // The last comma before each `=` parts two values.
            let signs = (0..list.len()).filter(is_equals).skip(1);
            let commas = signs.filter_map(|sign| (0..sign).rfind(is_comma));
            let mut start = 0;
            for end in commas.chain([list.len()]) {
                let (name, value) =
                    self.value(list.get(start..end).unwrap_or(&[]), tokens[with].span)?;
                if given.iter().any(|it| it.0.text == name.text) {
                    return fault(name.span, "this is given twice", "keep one value");
                }
                given.push((name, value));
                start = end + 1;
            }
        }
        Ok(Citation {
            name,
            given,
            span: span_of(tokens),
        })
    }

    /// `NAME = value`, where the name is not one of this claim.
    fn value(&self, tokens: &[Token], with: Span) -> Parsed<(Name, Expr)> {
        let advice = "write `with x = p, eta = 1 / L`";
        let sign = tokens.iter().position(|it| it.symbol() == Some(EQUALS));
        let Some(sign) = sign.filter(|it| it + 1 < tokens.len()) else {
            return fault(with, "a name and its value must follow this", advice);
        };
        let name = match (tokens[0].name(), sign) {
            (Some(spelt), 1) => Name::new(spelt, tokens[0].span),
            _ => self.id(&tokens[..sign], with)?,
        };
        let value = resolve(&tokens[sign + 1..], self.text, self.lexicon)?;
        let parser = &mut Parser::new(&value, Some(self.lexicon));
        let value = parser.sum()?;
        match parser.cursor.rest {
            [] => Ok((name, value)),
            _ => parser
                .cursor
                .unexpected("the value should end before this", advice),
        }
    }
}
