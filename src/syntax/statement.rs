//! The statements of a claim: `claim`, `assume`, `for`, `let` and the relation.

use super::cursor::Cursor;
use super::diagnostic::{Parsed, fault};
use super::expression::Parser;
use super::token::{Bracket, Symbol, Token, Word, is_declaration, span_of, tokens};
use super::tree::{Comparison, Comparisons, Domain, Expr, Name, Statement};

const EQUALS: Symbol = Symbol::Compare(Comparison::Equal);
const RANGE: &str =
    "write `for NAME in (a, b)`, with [ ] for an end that is allowed, or `for NAME in X`";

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
            let plain = name
                .chars()
                .all(|c| c.is_alphanumeric() || "-_.".contains(c))
                && name.starts_with(char::is_alphanumeric);
            if plain && name.chars().count() <= 60 {
                return Ok(Name {
                    text: name.into(),
                    span: *span,
                });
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

/// Any statement below the title.
pub(crate) fn statement(tokens: &[Token]) -> Parsed<Statement> {
    let parser = &mut Parser::new(tokens);
    let statement = if parser.cursor.take_word("assume") {
        assumption(parser)?
    } else if parser.cursor.take_word("for") {
        quantifier(parser)?
    } else if parser.cursor.take_word("let") {
        definition(parser)?
    } else if is_declaration(tokens) && parser.cursor.take_word("draw") {
        Statement::Draw(name(&mut parser.cursor)?)
    } else {
        Statement::Relation(comparisons(parser, false)?)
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
pub(crate) fn formula(text: &str) -> Option<Expr> {
    let tokens = tokens(text, 0).ok().filter(|it| !it.is_empty())?;
    let parser = &mut Parser::new(&tokens);
    parser.sum().ok().filter(|_| parser.cursor.rest.is_empty())
}

fn comparisons(parser: &mut Parser, follows_comma: bool) -> Parsed<Comparisons> {
    let first = parser.sum()?;
    let mut rest = Vec::new();
    while let Some(Symbol::Compare(comparison)) = parser.cursor.symbol() {
        parser.cursor.next();
        rest.push((comparison, parser.cursor.last, parser.sum()?));
    }
    if rest.is_empty() {
        return parser.cursor.unexpected(
            "a comparison is missing",
            "compare two numbers with `<=` or `>=`",
        );
    }
    Ok(Comparisons {
        first,
        rest,
        follows_comma,
    })
}

fn assumption(parser: &mut Parser) -> Parsed<Statement> {
    // No random λ equals a given value, so such a hypothesis is a definition.
    if let [name, equals, ..] = parser.cursor.rest
        && (name.is("lambda") || name.is("nu"))
        && equals.symbol() == Some(EQUALS)
    {
        return definition(parser);
    }
    let mut chains = vec![comparisons(parser, false)?];
    loop {
        let comma = parser.cursor.take(Symbol::Comma);
        if !comma && !parser.cursor.take_word("and") {
            return Ok(Statement::Assume(chains));
        }
        chains.push(comparisons(parser, comma)?);
    }
}

fn name(cursor: &mut Cursor) -> Parsed<Name> {
    match cursor.next() {
        Some(Token {
            word: Word::Name(name),
            span,
        }) => Ok(Name {
            text: name.clone(),
            span: *span,
        }),
        _ => fault(
            cursor.last,
            "a name is missing here",
            "write `let NAME = …` or `for NAME in (a, b)`",
        ),
    }
}

fn definition(parser: &mut Parser) -> Parsed<Statement> {
    let name = name(&mut parser.cursor)?;
    if !parser.cursor.take(EQUALS) {
        return fault(
            parser.cursor.here(),
            "`=` is missing here",
            "write `let NAME = …`; a name takes no arguments",
        );
    }
    Ok(Statement::Let(name, parser.sum()?))
}

fn quantifier(parser: &mut Parser) -> Parsed<Statement> {
    let name = name(&mut parser.cursor)?;
    if !parser.cursor.take_word("in") {
        return fault(parser.cursor.here(), "`in` is missing here", RANGE);
    }
    let domain = if parser.cursor.take_word("X") {
        Domain::X
    } else if parser.cursor.take_word("Y") {
        Domain::Y
    } else if parser.cursor.take_word("R") {
        if !(parser.cursor.take(Symbol::Caret) && parser.cursor.take_word("d")) {
            return fault(
                parser.cursor.last,
                "the space is not named in full",
                "the space that X lies in is `R^d`",
            );
        }
        Domain::Anywhere
    } else {
        range(parser, &name)?
    };
    Ok(Statement::For(name, domain))
}

/// Takes the bracket at one end of a range, and says whether it allows that end.
fn end(cursor: &mut Cursor, side: fn(Bracket) -> Symbol) -> Option<bool> {
    [Bracket::Round, Bracket::Square]
        .into_iter()
        .find(|it| cursor.take(side(*it)))
        .map(|it| it == Bracket::Square)
}

fn range(parser: &mut Parser, name: &Name) -> Parsed<Domain> {
    let Some(has_from) = end(&mut parser.cursor, Symbol::Open) else {
        return fault(parser.cursor.here(), "a range is missing here", RANGE);
    };
    let from = parser.sum()?;
    if !parser.cursor.take(Symbol::Comma) {
        return parser.cursor.missing(Symbol::Comma, RANGE);
    }
    let to = if parser.cursor.take_word("inf") {
        None
    } else {
        Some(parser.sum()?.into())
    };
    let Some(has_to) = end(&mut parser.cursor, Symbol::Close) else {
        return parser.cursor.missing(Symbol::Close(Bracket::Round), RANGE);
    };
    let span = parser.cursor.since(name.span);
    let is_near = to.is_none() && parser.cursor.take_word("near");
    let near = is_near.then(|| parser.sum()).transpose()?.map(Box::new);
    Ok(Domain::Range {
        from,
        to,
        closed: [has_from, has_to],
        near,
        span,
    })
}
