//! A claim as it was read, and its statements put into a builder.

use super::builder::Builder;
use super::graph::Source;
use super::induction::{Implication, Induction};
use crate::syntax::{Comparisons, Definition, Domain, Form, Iteration, Parsed, Span, Statement};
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
    /// The part of a proof by induction that it stands for.
    pub induction: Option<Induction>,
    /// Whether it is a step that is `by hessian`.
    pub cites_hessian: bool,
}

impl Program {
    /// Its statements as a reader sees them.
    pub fn shown(&self) -> impl Iterator<Item = &Statement> {
        let all = self.statements.iter().enumerate();
        all.filter_map(|(place, it)| (!self.guards.contains(&place)).then_some(&**it))
    }

    /// Each with the place of its line.
    pub(super) fn invariants(&self) -> impl Iterator<Item = (&Comparisons, Span)> {
        let iterations = self.shown().filter_map(|it| match it {
            Statement::Iterate(iteration) => Some(iteration),
            _ => None,
        });
        iterations.flat_map(Iteration::invariants)
    }
}

impl<'a> Builder<'a> {
    pub fn program(&mut self, program: &'a Program) -> Parsed<()> {
        self.has_run = program
            .shown()
            .any(|it| matches!(it, Statement::Iterate(_)));
        for statement in program.shown() {
            if let Statement::For(_, Domain::Algorithms(Some(reads)) | Domain::Sgda(_, reads)) =
                statement
                && let Form::Name(name) = &reads.form
            {
                self.read.push(&name.text);
            }
        }
        self.graph.cites_hessian = program.cites_hessian;
        let own = program
            .statements
            .iter()
            .take_while(|it| !matches!(***it, Statement::Relation(_)));
        for statement in own {
            if let Statement::For(name, _) = &**statement {
                self.declared.push(&name.text);
            }
        }
        self.reads_invariants = program.induction.is_some();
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
                self.is_in_proof = place + 1 == program.guards.end;
            }
        }
        if let Some(part) = program.induction {
            let Implication { assumed, links } = self.implication(part)?;
            self.graph.links.extend(links);
            self.suppose(assumed, Source::Invariant);
        }
        Ok(())
    }
}
