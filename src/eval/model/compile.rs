//! From the statements of a model to its tapes.

use super::builder::Builder;
use super::columns::Header;
use super::expression::Compiler;
use super::tape::{Op, Tape};
use minimax_check_core::enclosure::{Interval, Side};
use minimax_check_core::error::Result;
use minimax_check_core::limits;
use minimax_check_core::set::{self, Set};
use minimax_check_lang::syntax::{Expr, Form, ModelStatement, ModelText, Parsed, Span, fault};
use std::collections::{BTreeSet, HashMap};

const SETS: &str = "write `ball(dimension, radius)`, `box(dimension, lower, upper)`, `simplex(dimension)` or `R^dimension`";
const VARIABLES: [&str; 3] = ["x", "y", "xi"];
const CONSTANTS: [&str; 3] = ["L", "mu", "G"];

/// A constant that may be declared.
#[derive(Clone, Copy, PartialEq)]
pub enum Declarable {
    L,
    Mu,
    G,
}

impl Declarable {
    pub const ALL: [Self; 3] = [Self::L, Self::Mu, Self::G];
}

/// A model that has been read against the header of its data.
pub struct Program {
    pub text: ModelText,
    pub(super) tape: Tape,
    /// That of the terms of f that differ between rows.
    pub(super) noise: Tape,
    /// Whether Y is `simplex(rows)`.
    pub has_row_weights: bool,
    /// With more of those than a set has dimensions as a rule, the tapes of that part on `y[row]` alone, and of the rest.
    pub(super) parts: Option<[Tape; 2]>,
    /// The τ of a term τ·entropy(y), which the tapes leave out.
    pub(super) entropy: Option<Interval>,
    /// L, μ and G, where they are declared.
    pub(super) declared: [Option<f64>; 3],
    /// The places in the header of the columns that it uses, from left to right.
    pub used: Vec<usize>,
}

impl Program {
    pub fn new(text: ModelText, header: &Header, rows: Option<usize>) -> Result<Self> {
        let mut compiler = Compiler {
            text: &text,
            header,
            rows,
            has_row_weights: false,
            builder: Builder::default(),
            names: HashMap::new(),
            used: BTreeSet::new(),
            sets: [None, None, None],
            declared: [None; 3],
            output: None,
        };
        compiler.builder.has_random_samples = text.has_random_samples();
        let output = compiler.objective().map_err(|it| text.document.error(it))?;
        let entropy = match compiler.sets[1] {
            Some(Set(set::Form::Simplex { dim })) => compiler.builder.take_entropy(output, dim),
            _ => None,
        };
        let tape = compiler.tape(output);
        let varying = compiler.builder.part(output, true);
        let noise = compiler.tape(varying);
        let parts = compiler
            .has_row_weights
            .then(|| compiler.parts(output, &noise));
        let parts = parts.transpose().map_err(|it| text.document.error(it))?;
        let parts = parts.filter(|_| tape.dim(Side::Y) > limits::DIMENSION);
        let (declared, has_row_weights) = (compiler.declared, compiler.has_row_weights);
        let used = compiler.used.into_iter().collect();
        Ok(Self {
            text,
            tape,
            noise,
            has_row_weights,
            parts,
            entropy,
            declared,
            used,
        })
    }
}

impl<'a> Compiler<'a> {
    /// The node of f.
    fn objective(&mut self) -> Parsed<usize> {
        let text = self.text;
        for (statement, span) in &text.statements {
            self.statement(statement, *span)?;
        }
        let missing = match (&self.sets, self.output) {
            ([None, ..], _) => "x in ball(3, 1)",
            ([_, None, _], _) => "y in simplex(2)",
            (_, None) => "f = …",
            (_, Some(output)) => return Ok(output),
        };
        fault(
            text.name.span,
            "the model is not complete",
            format!("add a line such as `{missing}`"),
        )
    }

    fn parts(&mut self, output: usize, noise: &Tape) -> Parsed<[Tape; 2]> {
        let shared = self.builder.part(output, false);
        match noise.with_own_weight(self.used.len()) {
            Ok(own) => Ok([own, self.tape(shared)]),
            Err(node) if self.is_hidden("row") => hidden("row", node.span),
            Err(node) => fault(
                node.span,
                "a term that depends on the row can have `y[row]`, and no more of y",
                "a column is this row's number, and no vector. Write the term for this row, times `rows`",
            ),
        }
    }

    /// Whether the model names `row` or `rows`, and a column has that name.
    fn is_hidden(&self, word: &str) -> bool {
        let word = word.to_owned();
        self.text.columns.contains(&word) && self.header.count(&[word]) > 0
    }

    fn tape(&self, output: usize) -> Tape {
        let mut nodes = self.builder.nodes.clone();
        let has_rows = self.sets[2].is_none();
        for node in &mut nodes {
            if let (Op::Column(place), true) = (&mut node.op, has_rows) {
                *place = self.used.range(..*place).count();
            }
        }
        let sets = self.sets.iter().flatten().cloned().collect();
        Tape::new(nodes, output, sets, ["x", "y"].map(|it| self.names[it][0]))
    }

    fn statement(&mut self, statement: &'a ModelStatement, span: Span) -> Parsed<()> {
        let twice = |name: &str| fault(span, format!("`{name}` is given twice"), "remove one");
        match statement {
            ModelStatement::Set(name, _) | ModelStatement::Let(name, _)
                if self.names.contains_key(&*name.text) =>
            {
                return twice(&name.text);
            }
            ModelStatement::Set(name, expr) => {
                let Some(place) = VARIABLES.iter().position(|it| *it == name.text) else {
                    return fault(
                        name.span,
                        "only x, y and xi have a set",
                        "give any other name with `let`",
                    );
                };
                let set = self.set(&name.text, expr)?;
                let side = Side::BOTH.get(place);
                let op = |k| side.map_or(Op::Column(k), |side| Op::Input(*side, k));
                let entries = (0..set.dim()).map(|k| self.builder.node(op(k))).collect();
                self.names.insert(&name.text, entries);
                self.sets[place] = Some(set);
            }
            ModelStatement::Let(name, _) if ["x", "y"].contains(&&*name.text) => {
                return fault(name.span, "x and y are the players", "choose another name");
            }
            ModelStatement::Let(name, expr) => {
                let value = self.value(expr)?;
                self.names.insert(&name.text, value);
            }
            ModelStatement::Objective(_) if self.output.is_some() => return twice("f"),
            ModelStatement::Objective(expr) => self.output = Some(self.number(expr)?),
            ModelStatement::Declare(name, expr) => {
                let Some(place) = CONSTANTS.iter().position(|it| *it == name.text) else {
                    return fault(
                        name.span,
                        "this cannot be declared",
                        "declare `L`, `mu` or `G`",
                    );
                };
                let (value, _) = self.constant(expr)?;
                if !(value.lo() >= 0.0 && value.hi() <= limits::MAGNITUDE) {
                    return fault(expr.span, "a constant must be from 0 to 1e100", "change it");
                }
                let is_modulus = name.text == "mu";
                let safe = if is_modulus { value.lo() } else { value.hi() };
                if self.declared[place].replace(safe).is_some() {
                    return twice(&name.text);
                }
            }
        }
        Ok(())
    }

    fn set(&mut self, variable: &str, expr: &Expr) -> Parsed<Set> {
        if let Some(dim) = ModelText::whole_space(expr) {
            if variable == "xi" {
                return fault(
                    expr.span,
                    "the set of the samples is bounded",
                    "write a ball, a box or a simplex",
                );
            }
            return Ok(Set::whole(
                dim.map_or(Ok(1), |it| self.whole(it, limits::DIMENSION))?,
            ));
        }
        let Form::Call(name, args) = &expr.form else {
            return fault(expr.span, "this is no set", SETS);
        };
        let is_rows = matches!(&args[..], [Expr { form: Form::Name(it), .. }] if it.text == "rows" && !self.names.contains_key("rows"));
        if variable == "y" && name.text == "simplex" && is_rows {
            if self.is_hidden("rows") {
                return hidden("rows", args[0].span);
            }
            self.has_row_weights = true;
            return Ok(Set::simplex(self.whole(&args[0], limits::WEIGHTS)?));
        }
        let dim = self.whole(&args[0], limits::DIMENSION)?;
        let set = match (&*name.text, &args[1..]) {
            ("ball", [radius]) => Set::ball(&vec![0.0; dim], self.constant(radius)?.1),
            ("box", [lower, upper]) => Set::between(
                &vec![self.constant(lower)?.1; dim],
                &vec![self.constant(upper)?.1; dim],
            ),
            ("simplex", []) => Set::simplex(dim),
            _ => return fault(expr.span, "this is no set", SETS),
        };
        match set.check() {
            Ok(()) => Ok(set),
            Err(error) => fault(expr.span, error.to_string(), SETS),
        }
    }
}

fn hidden<T>(word: &str, span: Span) -> Parsed<T> {
    fault(
        span,
        format!(
            "the data has a column `{word}`, which hides the word that a weight for each row needs"
        ),
        "rename or remove that column",
    )
}
