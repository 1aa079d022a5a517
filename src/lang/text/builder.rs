//! The graph of one claim as it grows, and the names that are in scope. Arithmetic on literals is
//! done exactly.

use super::graph::{Graph, Id, Op};
use super::linear::Linear;
use super::phrase::Phrase;
use super::symbolic::{Extent, Run, Steps};
use super::words::{NUMBER, Type};
use super::{advice, exact};
use crate::syntax::{Definition, Parsed, Span, fault};
use minimax_check_core::limits;
use num_rational::BigRational;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::RangeInclusive;

/// A value, and the place where it was written.
#[derive(Clone, Copy)]
pub(super) struct Typed {
    pub id: Id,
    pub span: Span,
}

/// What a name stands for.
#[derive(Clone)]
pub(super) struct Binding {
    pub name: String,
    /// None for a name of an iteration that has ended.
    pub value: Option<Id>,
    /// For a name of an iteration, its value at the start and after each step so far.
    pub history: Vec<Option<Id>>,
    /// That iteration, if it stands in no other.
    pub run: Option<usize>,
}

impl Binding {
    /// A `let` has a value after each step, and none at the start.
    pub fn of_let(name: &str, run: Option<usize>) -> Self {
        Self {
            name: name.into(),
            value: None,
            history: vec![None],
            run,
        }
    }
}

/// A whole number that a claim asks for.
#[derive(Clone)]
pub struct Count {
    pub name: String,
    /// The values that are tried by default. They are all that it has, if it has an end.
    pub range: RangeInclusive<i64>,
    pub has_end: bool,
    /// Whether it is any number of indices that an algorithm reads.
    pub is_read: bool,
    pub span: Span,
}

impl Count {
    /// The values that a case may give it.
    pub fn allowed(&self) -> RangeInclusive<i64> {
        *self.range.start()..=if self.has_end {
            *self.range.end()
        } else {
            limits::COUNT
        }
    }
}

/// Why there is no graph for some values of the whole numbers.
pub(super) enum Stop {
    /// There is one more.
    Asks(Count),
    /// They miss this hypothesis, or leave this range empty.
    Excluded(Span),
    /// A symbolic graph cannot hold this.
    Unsupported(Span, &'static str),
}

#[derive(Default)]
pub(super) struct Builder<'a> {
    pub graph: Graph,
    /// One for each node.
    pub linear: Vec<Linear>,
    /// The values of the whole numbers, as far as they are known.
    pub counts: &'a [i64],
    pub stop: Option<Stop>,
    /// The innermost comes last. So many of the first are the claim's own, which a `def` sees.
    pub scope: Vec<Binding>,
    pub outermost: usize,
    pub functions: Vec<&'a Definition>,
    pub runs: Vec<Run<'a>>,
    /// Those of each whole number that stays a name, and of each sum, mean and extremum over such a number.
    pub extents: HashMap<Id, Extent>,
    pub steps: HashMap<Id, Steps>,
    /// Whether the claim's own statements have ended, and whether its invariants are read.
    pub is_in_proof: bool,
    pub reads_invariants: bool,
    /// The names that follow a `reads`.
    pub read: Vec<&'a str>,
    /// Whether the claim has an `iterate`, whose length no case can give once the graph is built.
    pub has_run: bool,
    /// Those of the claim's own `for`s, also of later ones.
    pub declared: Vec<&'a str>,
    /// The values of the claim's `for` and `let`.
    pub defined: Vec<Id>,
    /// The built-in names that have been used.
    pub used: Vec<String>,
    /// The places at which x*(…) or y*(…) is a product.
    pub products: HashSet<Span>,
    /// By its place, that an argument lies in its set, where that is not certain.
    pub arguments: BTreeMap<Span, Phrase>,
    pub expansion: Expansion,
    known: HashMap<(Op, Vec<Id>), Id>,
}

/// How far the text has been written out.
#[derive(Default)]
pub(super) struct Expansion {
    pub has_begun: bool,
    pub parts: usize,
    pub steps: usize,
    pub depth: usize,
    /// The `def`s that are being expanded, and the suprema and iterations that are open.
    pub calls: Vec<String>,
    pub suprema: usize,
    pub iterations: usize,
    pub sums: usize,
    /// While the term of a sum over any number of steps is read, where its variable starts.
    pub start: Option<Phrase>,
    pub is_in_invariant: bool,
}

impl Builder<'_> {
    pub fn push(&mut self, op: Op, args: &[Typed], kind: Type, span: Span) -> Parsed<Typed> {
        let key = (op, args.iter().map(|arg| arg.id).collect::<Vec<_>>());
        if let Some(&id) = self.known.get(&key) {
            return Ok(Typed { id, span });
        }
        let (op, args) = &key;
        let limit = if self.expansion.has_begun {
            limits::EXPANDED_OPERATIONS
        } else {
            limits::OPERATIONS
        };
        let literals: Option<Vec<_>> = args.iter().map(|&arg| self.graph.literal(arg)).collect();
        let id = if let Some(value) = literals.and_then(|literals| exact::exactly(op, &literals)) {
            self.push(Op::Literal(value.into()), &[], NUMBER, span)?.id
        } else if self.graph.nodes.len() < limit {
            let id = self.graph.push(op.clone(), args, kind, span);
            self.linear.push(Linear::of(&self.graph, id, &self.linear));
            id
        } else {
            let message = format!("the claim has more than the limit of {limit} operations");
            return fault(span, message, "split it up, or take fewer steps");
        };
        self.known.insert(key, id);
        Ok(Typed { id, span })
    }

    /// An operation, if the graph has it.
    pub fn known(&self, op: &Op, args: Vec<Id>) -> Option<Id> {
        self.known.get(&(op.clone(), args)).copied()
    }

    /// Whether the text may be read with several values of its whole numbers.
    pub fn has_counts(&self) -> bool {
        self.graph.is_symbolic || !self.graph.counts.is_empty()
    }

    pub fn whole(&mut self, value: i64, span: Span) -> Parsed<Typed> {
        self.push(
            Op::Literal(BigRational::from_integer(value.into()).into()),
            &[],
            NUMBER,
            span,
        )
    }

    pub fn kind(&self, value: Typed) -> Type {
        self.graph.nodes[value.id].kind
    }

    /// Refuses a value of another type.
    pub fn expect(&self, value: Typed, wanted: Type) -> Parsed<Typed> {
        if self.kind(value) == wanted {
            Ok(value)
        } else {
            advice::wrong_type(self.kind(value), wanted, value.span)
        }
    }

    pub fn refuse_random(&self, value: Typed, what: &str) -> Parsed<()> {
        if self.graph.nodes[value.id].free.is_empty() {
            return Ok(());
        }
        let message = format!("{what} cannot depend on the dataset or on a draw");
        fault(value.span, message, "state that limit with `assume`")
    }

    /// A value that is to lie in its set, as a combination of points does.
    pub fn point(&mut self, value: Typed) -> Parsed<Typed> {
        if self.kind(value) != NUMBER && self.linear[value.id].is_combination() {
            self.push(Op::Combination, &[value], self.kind(value), value.span)
        } else {
            Ok(value)
        }
    }

    pub fn binding(&self, name: &str) -> Option<&Binding> {
        self.scope.iter().rev().find(|it| it.name == name)
    }

    pub fn bind(&mut self, name: &str, value: Id) {
        self.scope.push(Binding {
            name: name.into(),
            value: Some(value),
            history: Vec::new(),
            run: None,
        });
    }

    /// Ends the building early. The fault is for where that may not happen.
    pub fn stop<T>(&mut self, stop: Stop, span: Span) -> Parsed<T> {
        self.stop = Some(stop);
        fault(
            span,
            "no values of the whole numbers meet this",
            "change it, or their ranges",
        )
    }
}
