//! The statements of a claim: `claim`, `assume`, `for`, `let` and the relation.

use super::expression::{Compiler, Typed};
use super::lexer::{COMPARISONS, KEYWORDS, Token, Word};
use super::names::{CONSTANTS, is_function};
use super::program::{Comparison, Op, Program, Type};
use super::{Parsed, Span, fault};
use crate::enclosure::{Interval, Side};
use crate::limits;

/// One claim of a text, compiled.
pub(super) struct Written {
    pub id: String,
    pub span: Span,
    pub statement: String,
    pub sides: Vec<(String, String)>,
    pub program: Program,
}

fn span_of(tokens: &[Token]) -> Span {
    (tokens[0].span.0, tokens[tokens.len() - 1].span.1)
}

/// What was typed, on one line and without comments.
fn typed(text: &str, span: Span) -> String {
    let lines = text[span.0..span.1].lines().map(|line| line.split('#').next().unwrap_or(""));
    lines.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ")
}

pub(super) fn claims(text: &str, statements: &[Vec<Token>]) -> Parsed<Vec<Written>> {
    let mut claims: Vec<Written> = Vec::new();
    for block in statements.chunk_by(|_, next| !next[0].is("claim")) {
        let (id, span) = title(&block[0])?;
        // Ids name files, and some file systems ignore case.
        if claims.iter().any(|claim| claim.id.to_lowercase() == id.to_lowercase()) {
            return fault(span, format!("there is already a claim `{id}`"), "give each claim its own name");
        }
        if claims.len() == limits::CLAIMS {
            return fault(
                span,
                format!("there are more than the limit of {} claims", limits::CLAIMS),
                "split the file",
            );
        }
        claims.push(claim(text, id, span_of(&block[0]), &block[1..])?);
    }
    Ok(claims)
}

fn title(statement: &[Token]) -> Parsed<(String, Span)> {
    match statement {
        [_, Token { word: Word::Title(name), span }] => {
            let name = name.strip_suffix(':').unwrap_or(name).trim_end();
            let plain = name.chars().all(|c| c.is_alphanumeric() || "-_.".contains(c))
                && name.starts_with(char::is_alphanumeric);
            if plain && name.chars().count() <= 60 {
                return Ok((name.into(), *span));
            }
            fault(
                *span,
                "this cannot name a claim",
                "use up to 60 letters, digits and - _ . with no space, and start the relation on the next line",
            )
        }
        [only] if only.is("claim") => fault(only.span, "the claim has no name", "write `claim NAME`"),
        _ => fault(span_of(statement), "this belongs to no claim", "put a line `claim NAME` above it"),
    }
}

fn claim(text: &str, id: String, head: Span, body: &[Vec<Token>]) -> Parsed<Written> {
    let mut compiler = Compiler::default();
    let (mut sides, mut clauses, mut end) = (Vec::new(), Vec::new(), head.1);
    for statement in body {
        let span = span_of(statement);
        if !sides.is_empty() {
            let advice = if statement[0].is_any(&KEYWORDS) {
                "move this above the relation"
            } else {
                "start another with `claim NAME`, or join the lines with an operator"
            };
            return fault(span, "the claim has already ended with its one relation", advice);
        }
        (compiler.tokens, compiler.last, end) = (statement, span, span.1);
        match compiler.take(&KEYWORDS) {
            Some("assume") => compiler.assume()?,
            Some("for") => compiler.range()?,
            Some(_) => compiler.define()?,
            None => sides = compiler.relation()?,
        }
        if !compiler.tokens.is_empty() {
            return compiler
                .unexpected("the statement should end before this", "remove it, or open the bracket that it closes");
        }
        clauses.push(typed(text, span));
    }
    if sides.is_empty() {
        return fault(head, format!("the claim `{id}` has no relation"), "end it with a line such as `lhs <= rhs`");
    }
    let mut program = compiler.program;
    let roots = program
        .hypotheses
        .iter()
        .flat_map(|it| [it.left, it.right])
        .chain(program.links.iter().flat_map(|link| [link.0, link.1]));
    program.plan = program.needs(roots);
    let needs_mu = |id: &&usize| match program.nodes[**id].op {
        Op::Constant("kappa") => true,
        Op::Call("ystar" | "grad_Phi") => program.nodes[program.nodes[**id].args[0]].op != Op::Regularize,
        _ => false,
    };
    if let (Some((false, _)), Some(&id)) = (program.concavity, program.plan.iter().find(needs_mu)) {
        return fault(
            program.nodes[id].span,
            "no case meets the hypothesis `mu = 0`",
            "this needs mu > 0; drop the hypothesis, or use the suffix `_nu`",
        );
    }
    clauses.rotate_right(1);
    let sides = sides.into_iter().map(|(lhs, rhs)| (typed(text, lhs), typed(text, rhs))).collect();
    Ok(Written { id, span: (head.0, end), statement: clauses.join("; "), sides, program })
}

impl Compiler<'_> {
    fn comparisons(&mut self) -> Parsed<Vec<(Typed, &'static str, Span, Typed)>> {
        let (mut left, mut chain) = (self.number()?, Vec::new());
        while let Some(symbol) = self.take(&COMPARISONS) {
            let (place, right) = (self.last, self.number()?);
            chain.push((left, symbol, place, right));
            left = right;
            if chain.len() + self.program.hypotheses.len() > limits::LINKS {
                return fault(
                    place,
                    format!("there are more than the limit of {} comparisons", limits::LINKS),
                    "split the claim",
                );
            }
        }
        if chain.is_empty() {
            return self.unexpected("a comparison is missing", "compare two numbers with `<=` or `>=`");
        }
        Ok(chain)
    }

    /// The places of the two sides of each link.
    fn relation(&mut self) -> Parsed<Vec<(Span, Span)>> {
        let mut sides = Vec::new();
        for (left, symbol, place, right) in self.comparisons()? {
            let (lhs, rhs) = match symbol {
                "<=" => (left, right),
                ">=" => (right, left),
                "=" => {
                    return fault(
                        place,
                        "a relation takes `<=` or `>=`",
                        "for an equality write `a <= b <= a`, and for a definition `let`",
                    );
                }
                _ => {
                    return fault(
                        place,
                        "a relation takes `<=` or `>=`",
                        "no test can tell a strict inequality from a weak one",
                    );
                }
            };
            self.program.links.push((lhs.id, rhs.id, self.program.terms([lhs.id, rhs.id])));
            sides.push((lhs.span, rhs.span));
        }
        Ok(sides)
    }

    fn assume(&mut self) -> Parsed<()> {
        // No random λ equals a given value, so such a hypothesis is a definition.
        if let [name, equals, ..] = self.tokens
            && name.is_any(&["lambda", "nu"])
            && equals.is("=")
        {
            return self.define();
        }
        loop {
            for (left, symbol, _, right) in self.comparisons()? {
                let (span, is) =
                    ((left.span.0, right.span.1), |value: Typed, op: Op| self.program.nodes[value.id].op == op);
                let against_zero = |mu, zero| is(mu, Op::Constant("mu")) && is(zero, Op::Literal(Interval::ZERO));
                let strongly = match (symbol, against_zero(left, right), against_zero(right, left)) {
                    (">" | "!=", true, _) | ("<" | "!=", _, true) => true,
                    ("=" | "<=", true, _) | ("=" | ">=", _, true) => false,
                    _ => {
                        self.program.hypotheses.push(Comparison { left: left.id, symbol, right: right.id, span });
                        continue;
                    }
                };
                if self.program.concavity.replace((strongly, span)).is_some_and(|(before, _)| before != strongly) {
                    return fault(span, "no case meets both `mu > 0` and `mu = 0`", "keep one of them");
                }
            }
            if self.take(&["and", ","]).is_none() {
                return Ok(());
            }
        }
    }

    /// The name that a `let` or a `for` gives.
    fn new_name(&mut self) -> Parsed<(String, Span)> {
        let Some(Token { word: Word::Name(name), span }) = self.next() else {
            return fault(self.last, "a name is missing here", "write `let NAME = …` or `for NAME in (a, b)`");
        };
        let reserved = ["in", "and", "inf", "S", "S2", "X", "Y"]
            .iter()
            .chain(&KEYWORDS)
            .chain(&CONSTANTS)
            .any(|word| word == name);
        let advice = match name.as_str() {
            "n" => "limit it with `assume n <= 10`",
            _ if CONSTANTS.contains(&name.as_str()) => "it is derived from the problem; limit it with `assume`",
            _ if reserved || is_function(name) => "choose another name",
            _ if self.defined.iter().any(|(known, _)| known == name) => "it is defined above; choose another name",
            _ if self.used.contains(&name.as_str()) => "it is used above; move this line before that use",
            _ if name.len() > 60 || self.defined.len() == limits::NAMES => {
                "a claim may define 200 names of up to 60 letters"
            }
            _ => return Ok((name.clone(), *span)),
        };
        fault(*span, format!("`{}` cannot be defined here", name.chars().take(60).collect::<String>()), advice)
    }

    fn bind(&mut self, (name, span): (String, Span), value: Typed) -> Parsed<()> {
        if self.used.contains(&name.as_str()) {
            return fault(span, format!("`{name}` is used in its own definition"), "choose another name");
        }
        self.defined.push((name, value.id));
        Ok(())
    }

    fn define(&mut self) -> Parsed<()> {
        let name = self.new_name()?;
        if self.take(&["="]).is_none() {
            return fault(self.here(), "`=` is missing here", "write `let NAME = …`; a name takes no arguments");
        }
        let value = self.sum()?;
        self.bind(name, value)
    }

    fn range(&mut self) -> Parsed<()> {
        const FORM: &str = "write `for NAME in (a, b)`, with [ ] for an end that is allowed, or `for NAME in X`";
        let (name, span) = self.new_name()?;
        if self.take(&["in"]).is_none() {
            return fault(self.here(), "`in` is missing here", FORM);
        }
        let value = match self.take(&["(", "[", "X", "Y"]) {
            None => return fault(self.here(), "a range is missing here", FORM),
            Some(set @ ("X" | "Y")) => {
                self.push(Op::Point(name.clone()), &[], Type::Vector(if set == "X" { Side::X } else { Side::Y }), span)?
            }
            Some(open) => {
                let mut ends = vec![self.number()?];
                self.require(&[","], FORM)?;
                if self.take(&["inf"]).is_none() {
                    ends.push(self.number()?);
                }
                let closed = [open == "[", self.require(&[")", "]"], FORM)? == "]"];
                if let Some(end) = ends.iter().find(|end| self.program.nodes[end.id].random) {
                    return fault(end.span, "a range cannot depend on the dataset", "state that limit with `assume`");
                }
                self.push(Op::Ranged(name.clone(), closed), &ends, Type::Number, (span.0, self.last.1))?
            }
        };
        self.bind((name, span), value)
    }
}
