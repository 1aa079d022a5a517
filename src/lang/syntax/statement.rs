//! The statements of a claim, from its title to its relations.

use super::clauses;
use super::diagnostic::{Parsed, Span, fault};
use super::domain::RANGE;
use super::names::{Lexicon, resolve};
use super::parser::Parser;
use super::token::{
    Bracket, Symbol, Token, Word, arrow, is_declaration, span_of, starts_with, tokens,
};
use super::tree::{Comparison, Definition, Expr, Find, Iteration, Name, Premise, Statement};
use minimax_check_core::enclosure::Side;
use minimax_check_core::limits;

pub(super) const EQUALS: Symbol = Symbol::Compare(Comparison::Equal);
const NAME: &str = "write `let NAME = …` or `for NAME in (a, b)`";
const ITERATE: &str = "write `iterate t in 1..T from u = x, v = y`";

/// Whether all its characters may stand in the name of a claim or of a model.
pub(super) fn is_id(name: &str) -> bool {
    name.chars()
        .all(|c| c.is_alphanumeric() || "-_.".contains(c))
}

/// The id in a line `claim NAME`.
pub(crate) fn title(statement: &[Token]) -> Parsed<Name> {
    match statement {
        [
            _,
            Token {
                word: Word::Title(name),
                span,
            },
        ] => {
            let name = name.strip_suffix(':').unwrap_or(name).trim_end();
            if is_id(name) && name.starts_with(char::is_alphanumeric) && name.chars().count() <= 60
            {
                return Ok(Name::new(name, *span));
            }
            fault(
                *span,
                "this cannot name a claim",
                "use up to 60 letters, digits and - _ . with no space, and start the relation on the next line",
            )
        }
        [only] if only.is("claim") => {
            fault(only.span, "the claim has no name", "write `claim NAME`")
        }
        _ => fault(
            span_of(statement),
            "this belongs to no claim",
            "put a line `claim NAME` above it",
        ),
    }
}

/// The lines below a title, with one for each clause of a claim that stands on one line.
pub(crate) fn lines(reading: &[Vec<Token>]) -> Vec<Vec<Token>> {
    reading
        .iter()
        .flat_map(|it| clauses::statements(it))
        .collect()
}

/// The statements of some lines. Those inside an `iterate` are part of it.
pub(crate) fn statements(
    lines: &[Vec<Token>],
    text: &str,
    lexicon: &dyn Lexicon,
) -> Parsed<Vec<Statement>> {
    let mut statements = Vec::new();
    let mut open = Vec::<Iteration>::new();
    for tokens in lines {
        let span = span_of(tokens);
        if is_declaration(tokens) && matches!(statements.last(), Some(Statement::Relation(_))) {
            return fault(
                span,
                "the claim has already ended with its relation",
                "move this above the relation",
            );
        }
        let is_end = matches!(&tokens[..], [only] if only.is("end"));
        let closed = if is_end { open.pop() } else { None };
        let statement = match closed {
            Some(iteration) => Statement::Iterate(iteration),
            None => match line(&resolve(tokens, text, lexicon)?, lexicon)? {
                Statement::Iterate(iteration) if open.len() < limits::LOOPS => {
                    open.push(iteration);
                    continue;
                }
                Statement::Iterate(_) => {
                    let message =
                        format!("iterations nest deeper than the limit of {}", limits::LOOPS);
                    return fault(span, message, "close one with `end`");
                }
                statement => statement,
            },
        };
        refuse_misplaced(&statement, open.len(), span)?;
        open.last_mut()
            .map_or(&mut statements, |it| &mut it.body)
            .push(statement);
    }
    match open.last() {
        Some(iteration) => fault(
            iteration.span,
            "this iteration is never closed",
            "add a line `end`",
        ),
        None => Ok(statements),
    }
}

fn refuse_misplaced(statement: &Statement, depth: usize, span: Span) -> Parsed<()> {
    let is_inside = depth > 0;
    match statement {
        Statement::Let(..) | Statement::Draw(..) | Statement::Iterate(_) => Ok(()),
        Statement::Update(..) if !is_inside => fault(
            span,
            "`<-` stands inside `iterate` only",
            "give a name with `let`",
        ),
        Statement::Invariant(..) if depth != 1 => fault(
            span,
            "an invariant stands inside an `iterate`, and inside no other",
            "move it there",
        ),
        Statement::Update(..) | Statement::Invariant(..) => Ok(()),
        _ if is_inside => fault(
            span,
            "this cannot stand inside `iterate`",
            "a step has lines `u <- …`, `let`, `draw` and `invariant`, and a line `end` closes it",
        ),
        _ => Ok(()),
    }
}

pub(super) fn line(tokens: &[Token], lexicon: &dyn Lexicon) -> Parsed<Statement> {
    let parser = &mut Parser::new(tokens, Some(lexicon));
    let mut take = |keyword: &str| starts_with(tokens, keyword) && parser.cursor.take_word(keyword);
    let statement = if take("draw") {
        draw(parser)?
    } else if take("def") {
        Statement::Def(function(parser, span_of(tokens))?)
    } else if take("find") {
        Statement::Find(find(parser, span_of(tokens))?)
    } else if take("iterate") {
        Statement::Iterate(iteration(parser, span_of(tokens))?)
    } else if parser.cursor.take_word("assume") {
        assumption(parser)?
    } else if parser.cursor.take_word("for") {
        let name = parser.name(NAME)?;
        parser.cursor.expect_word("in", RANGE)?;
        let domain = parser.domain(&name)?;
        Statement::For(name, domain)
    } else if parser.cursor.take_word("let") {
        definition(parser).map(|(name, value)| Statement::Let(name, value))?
    } else if !lexicon.is_value("invariant") && parser.cursor.take_word("invariant") {
        Statement::Invariant(parser.comparisons(false)?, span_of(tokens))
    } else if let Some(length) = arrow(tokens) {
        let name = parser.name(NAME)?;
        parser.cursor.skip(length);
        Statement::Update(name, parser.sum()?)
    } else if matches!(tokens, [only] if only.is("end") && !lexicon.is_value("end")) {
        return fault(tokens[0].span, "this `end` closes nothing", "remove it");
    } else {
        Statement::Relation(parser.comparisons(false)?)
    };
    if !parser.cursor.rest.is_empty() {
        let advice = "remove it, or open the bracket that it closes";
        return parser
            .cursor
            .unexpected("the statement should end before this", advice);
    }
    Ok(statement)
}

/// A text that is one expression.
pub fn formula(text: &str) -> Option<Expr> {
    let tokens = tokens(text, 0).ok().filter(|it| !it.is_empty())?;
    let parser = &mut Parser::new(&tokens, None);
    let formula = parser.sum().ok()?;
    parser.cursor.rest.is_empty().then_some(formula)
}

fn draw(parser: &mut Parser) -> Parsed<Statement> {
    let name = parser.name(NAME)?;
    let is_index = parser.cursor.take_word("in");
    if (is_index && !parser.cursor.take_word("S")) || !parser.cursor.rest.is_empty() {
        let advice = "write `draw xi` for a sample of the population, or `draw i in S` for an index, one on each line";
        return fault(parser.cursor.here(), "this is no draw", advice);
    }
    Ok(Statement::Draw(name, is_index))
}

fn find(parser: &mut Parser, span: Span) -> Parsed<Find> {
    let advice = "write `find a, b`, or `find greatest c in (0, 2]`";
    let rest = parser.cursor.rest;
    let word = ["greatest", "least"]
        .into_iter()
        .find(|it| starts_with(rest, it));
    parser.cursor.skip(word.iter().len());
    let mut names = vec![parser.name(advice)?];
    while word.is_none() && (parser.cursor.take(Symbol::Comma) || parser.cursor.take_word("and")) {
        names.push(parser.name(advice)?);
    }
    let mut best = None;
    if let Some(word) = word {
        parser.cursor.expect_word("in", advice)?;
        best = Some((word, parser.domain(&names[0])?));
    } else if parser.cursor.rest.first().is_some_and(|it| it.is("in")) {
        return fault(
            parser.cursor.here(),
            "a range needs `greatest` or `least`",
            advice,
        );
    }
    Ok(Find { names, best, span })
}

fn function(parser: &mut Parser, span: Span) -> Parsed<Definition> {
    let advice = "write `def NAME(a, b) = …`; a name with no arguments takes `let`";
    let name = parser.name(advice)?;
    let mut parameters = Vec::new();
    let mut separators = &[Symbol::Open(Bracket::Round)][..];
    while separators.iter().any(|it| parser.cursor.take(*it)) {
        parameters.push(parser.name(advice)?);
        separators = &[Symbol::Comma, Symbol::Semicolon];
    }
    if !(parser.cursor.take(Symbol::Close(Bracket::Round)) && parser.cursor.take(EQUALS))
        || parameters.is_empty()
    {
        return fault(
            parser.cursor.here(),
            "this is no definition of a function",
            advice,
        );
    }
    Ok(Definition {
        name,
        parameters,
        body: parser.sum()?,
        span,
    })
}

fn iteration(parser: &mut Parser, span: Span) -> Parsed<Iteration> {
    let index = parser.name(ITERATE)?;
    parser.cursor.expect_word("in", ITERATE)?;
    let steps = parser.steps()?;
    parser.cursor.expect_word("from", ITERATE)?;
    let mut starts = vec![definition(parser)?];
    while parser.cursor.take(Symbol::Comma) {
        starts.push(definition(parser)?);
    }
    Ok(Iteration {
        index,
        steps,
        starts,
        body: Vec::new(),
        span,
    })
}

fn definition(parser: &mut Parser) -> Parsed<(Name, Expr)> {
    let name = parser.name(NAME)?;
    if !parser.cursor.take(EQUALS) {
        let advice = "write `let NAME = …`, or `def NAME(a) = …` for a name that takes arguments";
        return fault(parser.cursor.here(), "`=` is missing here", advice);
    }
    Ok((name, parser.sum()?))
}

fn assumption(parser: &mut Parser) -> Parsed<Statement> {
    // No random λ equals a given value, so such a hypothesis is a definition.
    if let [name, equals, ..] = parser.cursor.rest
        && (name.is("lambda") || name.is("nu"))
        && equals.symbol() == Some(EQUALS)
    {
        return definition(parser).map(|(name, value)| Statement::Let(name, value));
    }
    let mut premises = Vec::new();
    let mut follows_comma = false;
    loop {
        let sets = unconstrained(parser);
        if sets.is_empty() {
            premises.push(match words(parser) {
                Some(words) => Premise::Words(words),
                None => Premise::Chain(parser.comparisons(follows_comma)?),
            });
        }
        premises.extend(sets);
        follows_comma = parser.cursor.take(Symbol::Comma);
        if !follows_comma && !parser.cursor.take_word("and") {
            return Ok(Statement::Assume(premises));
        }
    }
}

/// `X unconstrained`, or `X and Y unconstrained`.
fn unconstrained(parser: &mut Parser) -> Vec<Premise> {
    let mut ahead = parser.cursor;
    let start = ahead.here();
    let mut sides = Vec::new();
    let named = [(Side::X, "X"), (Side::Y, "Y")];
    while let Some(&(side, _)) = named.iter().find(|it| ahead.take_word(it.1)) {
        sides.push(side);
        if ahead.take_word("unconstrained") {
            parser.cursor = ahead;
            let premise = |side| Premise::Unconstrained(side, ahead.since(start));
            return sides.into_iter().map(premise).collect();
        }
        if !ahead.take(Symbol::Comma) && !ahead.take_word("and") {
            break;
        }
    }
    Vec::new()
}

/// A premise that has only words and hyphens, and is no value.
fn words(parser: &mut Parser) -> Option<Name> {
    let rest = parser.cursor.rest;
    let ends = |it: &Token| it.is("and") || it.symbol() == Some(Symbol::Comma);
    let premise = &rest[..rest.iter().position(ends).unwrap_or(rest.len())];
    let is_word = |it: &Token| it.name().is_some() || it.symbol() == Some(Symbol::Minus);
    let is_value = |it: &Token| {
        it.name()
            .is_some_and(|name| parser.lexicon.is_some_and(|it| it.is_value(name)))
    };
    let is_lone_value = matches!(premise, [only] if is_value(only));
    if premise.is_empty() || !premise.iter().all(is_word) || is_lone_value {
        return None;
    }
    parser.cursor.skip(premise.len());
    let text = Vec::from_iter(premise.iter().filter_map(Token::name)).join(" ");
    Some(Name::new(&text, span_of(premise)))
}
