//! The statements of a model. Its expressions are those of a claim, with lists and quoted names.

use super::diagnostic::{Document, Parsed, Span, fault};
use super::lines::joined_lines;
use super::parser::Parser;
use super::statement::is_id;
use super::token::{Symbol, Token, Word, is_blank, span_of, starts_with, tokens};
use super::tree::{Comparison, Expr, Form, Name, Operator};
use minimax_check_core::error::{Error, NOT_UTF_8};
use std::collections::HashSet;

const STATEMENTS: &str =
    "a model has `data \"FILE\"`, `x in …`, `y in …`, `let NAME = …`, `f = …` and `declare L = …`";

pub enum ModelStatement {
    /// `x in ball(3, 1)`
    Set(Name, Expr),
    Let(Name, Expr),
    Objective(Expr),
    Declare(Name, Expr),
}

pub struct ModelText {
    pub document: Document,
    pub name: Name,
    /// The file after `data`.
    pub data: Option<Name>,
    /// Each with its place.
    pub statements: Vec<(ModelStatement, Span)>,
    /// The names that it uses and does not give, as they were typed. They are those of columns.
    pub columns: Vec<String>,
}

/// The number of a row, and that of all rows, unless a column has such a name.
const ROW_WORDS: [&str; 2] = ["row", "rows"];

/// The tokens of a line. What stands between quotes is one, and may hold any printable character.
fn quoted_tokens(line: &str, offset: usize) -> Parsed<Vec<Token>> {
    let mut all = Vec::new();
    let mut done = 0;
    while let Some((length, open)) = line[done..]
        .char_indices()
        .find(|it| "`\"“#".contains(it.1))
        .filter(|it| it.1 != '#')
    {
        let start = done + length;
        let inside = start + open.len_utf8();
        let close = if open == '“' { '”' } else { open };
        let Some(length) = line[inside..]
            .find(|it: char| it == close || it.is_control())
            .filter(|it| line[inside + it..].starts_with(close))
        else {
            return fault(
                (offset + start, offset + inside),
                "this quote is never closed",
                format!("add {close} on the same line"),
            );
        };
        all.extend(tokens(&line[done..start], offset + done)?);
        let text = &line[inside..inside + length];
        done = inside + length + close.len_utf8();
        let span = (offset + start, offset + done);
        if text.contains(char::REPLACEMENT_CHARACTER) {
            let advice = format!("it is {NOT_UTF_8}");
            return fault(span, "this name cannot be read", advice);
        }
        let word = if open == '`' {
            Word::Name(format!("`{text}`"))
        } else {
            Word::Title(text.into())
        };
        all.push(word.at(span));
    }
    all.extend(tokens(&line[done..], offset + done)?);
    Ok(all)
}

/// A line `model NAME` is one token.
fn model_tokens(line: &str, offset: usize) -> Parsed<Vec<Token>> {
    let code = line.split('#').next().unwrap_or("");
    let title = code
        .trim_matches(is_blank)
        .strip_prefix("model")
        .filter(|rest| rest.starts_with(is_blank));
    match title.map(|it| it.trim_matches(is_blank).trim_end_matches(':')) {
        Some(name) if is_id(name) => {
            let end = offset + code.trim_end_matches(is_blank).len();
            Ok(vec![Word::Title(name.into()).at((offset, end))])
        }
        _ => quoted_tokens(line, offset),
    }
}

fn statement(tokens: &[Token]) -> Parsed<ModelStatement> {
    let parser = &mut Parser::new(tokens, None);
    parser.has_lists = true;
    let is_let = parser.cursor.take_word("let");
    let is_declared = starts_with(tokens, "declare") && parser.cursor.take_word("declare");
    let name = parser.name(STATEMENTS)?;
    let is_plain = !is_let && !is_declared;
    let is_set = is_plain && parser.cursor.take_word("in");
    let is_equation = !is_set && parser.cursor.take(Symbol::Compare(Comparison::Equal));
    if !(is_set || is_equation) || (is_plain && is_equation && name.text != "f") {
        return fault(name.span, "this starts no statement of a model", STATEMENTS);
    }
    let value = parser.sum()?;
    if !parser.cursor.rest.is_empty() {
        let advice =
            "a column with signs or spaces in its name stands in backticks, as in `daily dose`";
        return fault(
            parser.cursor.here(),
            "the statement should end before this",
            advice,
        );
    }
    Ok(match () {
        () if is_set => ModelStatement::Set(name, value),
        () if is_declared => ModelStatement::Declare(name, value),
        () if name.text == "f" => ModelStatement::Objective(value),
        () => ModelStatement::Let(name, value),
    })
}

/// Adds the names of the values in an expression.
fn add_names<'a>(expr: &'a Expr, names: &mut Vec<&'a Name>) {
    let operands: Vec<&Expr> = match &expr.form {
        Form::Name(name) => return names.push(name),
        Form::Index(name, index) => {
            names.push(name);
            vec![index]
        }
        Form::Call(_, args) => args.iter().collect(),
        Form::Negate(inner) => vec![inner],
        Form::Operations(first, rest) => {
            let rest = rest.iter().map(|it| &it.1);
            [&**first].into_iter().chain(rest).collect()
        }
        _ => Vec::new(),
    };
    for operand in operands {
        add_names(operand, names);
    }
}

impl ModelText {
    pub fn parse(source: &str, text: &str) -> Result<Self, Error> {
        let mut model = Self {
            document: Document::new(source, text),
            name: Name::new("", (0, 0)),
            data: None,
            statements: Vec::new(),
            columns: Vec::new(),
        };
        model.read().map_err(|fault| model.document.error(fault))?;
        Ok(model)
    }

    fn read(&mut self) -> Parsed<()> {
        let lines = joined_lines(&self.document.text, model_tokens)?;
        let head = lines
            .first()
            .filter(|it| it.len() == 1)
            .and_then(|it| it[0].title());
        let is_plain = |it: &Name| {
            (1..=60).contains(&it.text.chars().count())
                && self.document.typed(it.span).starts_with("model")
        };
        let Some(name) = head.filter(is_plain) else {
            let advice = "write `model NAME`, with up to 60 letters, digits and - _ .";
            return fault(
                lines.first().map_or((0, 0), |it| span_of(it)),
                "a model starts with its name",
                advice,
            );
        };
        self.name = name;
        let mut given = HashSet::from(["x".to_owned(), "y".to_owned()]);
        for line in &lines[1..] {
            let span = span_of(line);
            if line[0].is("data") {
                let file = line.get(1).and_then(Token::title);
                if file.is_none() || line.len() > 2 || self.data.is_some() {
                    return fault(
                        span,
                        "a model has one line of data, with the file in quotes",
                        "write `data \"patients.csv\"`",
                    );
                }
                self.data = file;
                continue;
            }
            let statement = statement(line)?;
            self.note_names(&statement, &mut given);
            self.statements.push((statement, span));
        }
        self.columns.sort();
        self.columns.dedup();
        Ok(())
    }

    fn note_names(&mut self, statement: &ModelStatement, given: &mut HashSet<String>) {
        let (name, value) = match statement {
            ModelStatement::Set(name, value) | ModelStatement::Let(name, value) => {
                (Some(name), value)
            }
            ModelStatement::Objective(value) | ModelStatement::Declare(_, value) => (None, value),
        };
        let mut names = Vec::new();
        let dim = Self::whole_space(value).filter(|_| matches!(statement, ModelStatement::Set(..)));
        if let Some(value) = dim.unwrap_or(Some(value)) {
            add_names(value, &mut names);
        }
        for Name { span, .. } in names.into_iter().filter(|it| !given.contains(&it.text)) {
            let typed = &self.document.text[span.0..span.1];
            self.columns.push(typed.trim_matches('`').into());
        }
        given.extend(name.map(|it| it.text.clone()));
    }

    /// The dimension of a set such as `R^10`. `R` alone has none.
    pub fn whole_space(set: &Expr) -> Option<Option<&Expr>> {
        let is_line =
            |it: &Expr| matches!(&it.form, Form::Name(name) if ["R", "ℝ"].contains(&&*name.text));
        match &set.form {
            Form::Operations(first, rest) => match &rest[..] {
                [(Operator::Power, dim)] if is_line(first) => Some(Some(dim)),
                _ => None,
            },
            _ => is_line(set).then_some(None),
        }
    }

    /// Those of its `columns` that can be nothing else.
    pub fn needed_columns(&self) -> Vec<String> {
        self.columns
            .iter()
            .filter(|it| !ROW_WORDS.contains(&it.as_str()))
            .cloned()
            .collect()
    }

    /// Whether a line `xi in …` leaves the atoms to the generator.
    pub fn has_random_samples(&self) -> bool {
        self.statements
            .iter()
            .any(|it| matches!(&it.0, ModelStatement::Set(name, _) if name.text == "xi"))
    }

    /// What was typed at a place, on one line and without comments.
    pub fn typed(&self, span: Span) -> String {
        let text = &self.document.text[span.0..span.1];
        let code = |line: &str| {
            let tokens = quoted_tokens(line, 0).ok().filter(|it| !it.is_empty())?;
            let (start, end) = span_of(&tokens);
            Some(line[start..end].replace(char::is_control, " "))
        };
        Vec::from_iter(text.lines().filter_map(code)).join(" ")
    }
}
