//! What a variable ranges over.

use super::diagnostic::{Parsed, fault};
use super::parser::Parser;
use super::token::{Bracket, Symbol, Token};
use super::tree::{Domain, Expr, Name};
use minimax_check_core::enclosure::Side;

pub const RANGE: &str = "write `for NAME in (a, b)`, with [ ] for an end that is allowed, `for NAME in 1..20` or `for NAME in X`";
const SGDA: &str =
    "write `for A in sgda(alpha, beta, k) reads T`, for T steps alpha/t^k and beta/t^k";

impl Parser<'_> {
    /// What follows `in`.
    pub fn domain(&mut self, name: &Name) -> Parsed<Domain> {
        if self.has_dots() {
            self.whole_numbers()
        } else if let Some(domain) = self.named_domain()? {
            Ok(domain)
        } else if self.cursor.take_word("X") {
            let is_pair = self.cursor.rest.get(1).is_some_and(|it| it.is("Y"))
                && self.cursor.take(Symbol::Times)
                && self.cursor.take_word("Y");
            Ok(if is_pair {
                Domain::Pairs
            } else {
                Domain::Set(Side::X)
            })
        } else if self.cursor.take_word("Y") {
            Ok(Domain::Set(Side::Y))
        } else if !self.cursor.take_word("R") {
            self.range(name)
        } else if self.cursor.take(Symbol::Caret) && self.cursor.take_word("d") {
            Ok(Domain::Anywhere)
        } else {
            fault(
                self.cursor.last,
                "the space is not named in full",
                "the space that X lies in is `R^d`",
            )
        }
    }

    /// `samples`, `algorithms`, `sgda(…)`, `nets(u)`, `maximizers(x)`, `solutions`, `saddles`, or the points of a net.
    fn named_domain(&mut self) -> Parsed<Option<Domain>> {
        let Some(word) = self.cursor.rest.first().and_then(Token::name) else {
            return Ok(None);
        };
        let is_own = self.lexicon.is_some_and(|it| it.is_value(word));
        Ok(Some(if is_own || word == "net" {
            Domain::Members(self.primary()?.into())
        } else if self.cursor.take_word("samples") {
            Domain::Samples
        } else if self.cursor.take_word("algorithms") {
            let reads = self.cursor.take_word("reads").then(|| self.sum());
            Domain::Algorithms(reads.transpose()?.map(Box::new))
        } else if self.cursor.take_word("sgda") {
            self.sgda()?
        } else if self.cursor.take_word("maximizers") {
            Domain::Maximizers(self.primary()?.into())
        } else if self.cursor.take_word("solutions") || self.cursor.take_word("saddles") {
            Domain::Solutions {
                are_saddles: word == "saddles",
                span: self.cursor.last,
            }
        } else if ["maximizers_", "solutions_", "saddles_"]
            .iter()
            .any(|it| word.starts_with(it))
        {
            let advice =
                "only those of the population are known; `ystar` and `saddle` take a suffix";
            return fault(self.cursor.here(), "this takes no suffix", advice);
        } else if self.cursor.take_word("nets") {
            Domain::Nets(self.primary()?.into())
        } else {
            return Ok(None);
        }))
    }

    /// `(alpha, beta, k) reads T`
    fn sgda(&mut self) -> Parsed<Domain> {
        let mut after = |symbol| {
            self.cursor.expect(symbol, SGDA)?;
            self.sum()
        };
        let alpha = after(Symbol::Open(Bracket::Round))?;
        let steps = [alpha, after(Symbol::Comma)?, after(Symbol::Comma)?];
        self.cursor.expect(Symbol::Close(Bracket::Round), SGDA)?;
        if !self.cursor.take_word("reads") {
            return fault(self.cursor.here(), "the number of steps is missing", SGDA);
        }
        Ok(Domain::Sgda(steps.into(), self.sum()?.into()))
    }

    /// a..b, or a..inf
    fn whole_numbers(&mut self) -> Parsed<Domain> {
        let before = self.cursor;
        let first = self.sum()?;
        if self.cursor.take(Symbol::Dots) && self.cursor.take_word("inf") {
            return Ok(Domain::Onward(first.into()));
        }
        self.cursor = before;
        Ok(Domain::Steps(self.steps()?.into()))
    }

    /// Whether `..` comes before the domain ends.
    fn has_dots(&self) -> bool {
        let mut depth = 0;
        let outermost = self.cursor.rest.iter().filter(|token| {
            depth += token.nesting();
            depth <= 0
        });
        let mut symbols = outermost.filter_map(Token::symbol);
        symbols.find(|it| matches!(it, Symbol::Dots | Symbol::Colon)) == Some(Symbol::Dots)
    }

    /// a..b
    pub fn steps(&mut self) -> Parsed<[Expr; 2]> {
        let first = self.sum()?;
        if !self.cursor.take(Symbol::Dots) {
            return fault(
                self.cursor.here(),
                "`..` is missing here",
                "write the first and the last, as in `1..T`",
            );
        }
        Ok([first, self.sum()?])
    }

    /// Takes the bracket at one end of a range, and says whether it allows that end.
    fn end(&mut self, side: fn(Bracket) -> Symbol) -> Option<bool> {
        [Bracket::Round, Bracket::Square]
            .into_iter()
            .find(|it| self.cursor.take(side(*it)))
            .map(|it| it == Bracket::Square)
    }

    fn range(&mut self, name: &Name) -> Parsed<Domain> {
        let Some(has_from) = self.end(Symbol::Open) else {
            return fault(self.cursor.here(), "a range is missing here", RANGE);
        };
        let from = self.sum()?;
        self.cursor.expect(Symbol::Comma, RANGE)?;
        let to = if self.cursor.take_word("inf") {
            None
        } else {
            Some(self.sum()?.into())
        };
        let Some(has_to) = self.end(Symbol::Close) else {
            return self.cursor.missing(Symbol::Close(Bracket::Round), RANGE);
        };
        let span = self.cursor.since(name.span);
        let is_near = to.is_none() && self.cursor.take_word("near");
        let near = is_near.then(|| self.sum()).transpose()?.map(Box::new);
        Ok(Domain::Range {
            from,
            to,
            closed: [has_from, has_to],
            near,
            span,
        })
    }
}
