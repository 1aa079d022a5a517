//! A claim as it was read, and its statements put into a builder.

use super::builder::Builder;
use crate::syntax::{Comparisons, Definition, Domain, Form, Parsed, Span, Statement};
use std::ops::Range;
use std::sync::Arc;

#[derive(Clone)]
pub struct Program {
    /// Those of its file that it uses.
    pub functions: Vec<Arc<Definition>>,
    pub statements: Vec<Arc<Statement>>,
    /// In a step of a proof, the places of the claim's own relations. They are not asserted, but the
    /// step says nothing where they say nothing.
    pub guards: Range<usize>,
    /// Which of its [`invariants`](Self::invariants) is asserted in place of a relation.
    pub invariant: Option<usize>,
}

/// One of the two steps that an `invariant` gives.
pub(super) struct Invariant<'a> {
    pub relation: &'a Comparisons,
    pub is_start: bool,
    pub span: Span,
}

impl Program {
    /// Its statements as a reader sees them.
    pub fn shown(&self) -> impl Iterator<Item = &Statement> {
        let all = self.statements.iter().enumerate();
        all.filter_map(|(place, it)| (!self.guards.contains(&place)).then_some(&**it))
    }

    /// For each `iterate`, its invariants at the start, and then after the last step.
    pub(super) fn invariants(&self) -> Vec<Invariant<'_>> {
        let mut all = Vec::new();
        for statement in self.shown() {
            let Statement::Iterate(iteration) = statement else {
                continue;
            };
            for is_start in [true, false] {
                for line in &iteration.body {
                    if let Statement::Invariant(relation, span) = line {
                        all.push(Invariant {
                            relation,
                            is_start,
                            span: *span,
                        });
                    }
                }
            }
        }
        all
    }
}

impl<'a> Builder<'a> {
    pub fn program(&mut self, program: &'a Program) -> Parsed<()> {
        for statement in program.shown() {
            if let Statement::For(_, Domain::Algorithms(Some(reads))) = statement
                && let Form::Name(name) = &reads.form
            {
                self.read.push(&name.text);
            }
        }
        if program.invariant.is_some() {
            self.invariants = Some(Vec::new());
        }
        for function in &program.functions {
            self.define_function(function)?;
        }
        for (place, statement) in program.statements.iter().enumerate() {
            self.statement(statement)?;
            if program.guards.contains(&place) {
                for link in std::mem::take(&mut self.graph.links) {
                    self.guard(link.sides.left);
                    self.guard(link.sides.right);
                }
                // The lines of a proof count against the larger limit.
                self.expansion.has_begun = true;
            }
        }
        if let Some((all, asserted)) = self.invariants.as_mut().zip(program.invariant) {
            self.graph.links = all.swap_remove(asserted);
        }
        Ok(())
    }
}
