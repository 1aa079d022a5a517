//! What each name of a run may depend on at any step, which stay in their sets, and which are never negative.

use super::builder::Builder;
use super::graph::{Constant, Function, Id, Op, Type, Variable};
use super::symbolic::{Column, Generic, Inputs, Run, TRIAL};
use crate::syntax::{Parsed, Span};
use minimax_check_core::enclosure::Side;
use std::collections::BTreeSet;

impl Builder<'_> {
    /// Takes a step on trial, to learn what each name depends on, and which stay in their sets.
    pub fn survey(&mut self, base: usize, first_draw: usize) -> Parsed<Vec<Column>> {
        let Run {
            iteration, last, ..
        } = self.runs[self.runs.len() - 1];
        let span = iteration.index.span;
        let mut trial = Generic {
            step: self.placeholder(TRIAL.into(), last, span)?,
            earlier: Inputs::new(),
            others: Inputs::new(),
            columns: Vec::new(),
        };
        // Each stands for all that one iterate depends on.
        let mut tokens = Vec::new();
        for place in base..self.scope.len() {
            let name = self.scope[place].name.clone();
            let start = self.scope[place].value.expect("an iterate has a start");
            tokens.push(self.placeholder(format!("all of {name}"), last, span)?);
            let is_point = |side| self.is_point(start, side);
            trial.columns.push(Column {
                is_inside: Side::BOTH.map(is_point),
                inputs: [tokens[place - base]].into(),
                start: Some(start),
                ..self.column(name, start)
            });
        }
        let values = loop {
            self.graph.draws.truncate(first_draw);
            let values = self.take_step(base, &trial)?;
            let mut has_changed = false;
            for (column, (_, value)) in trial.columns.iter_mut().zip(&values) {
                for (is_inside, side) in column.is_inside.iter_mut().zip(Side::BOTH) {
                    let leaves = *is_inside && !self.combines_points(*value, side);
                    *is_inside &= !leaves;
                    has_changed |= leaves;
                }
                let may_fall = column.is_nonnegative && !self.is_nonnegative(*value);
                column.is_nonnegative &= !may_fall;
                has_changed |= may_fall;
            }
            if !has_changed {
                break values;
            }
        };
        let mut columns = trial.columns;
        for (name, value) in &values[columns.len()..] {
            columns.push(self.column(name.clone(), *value));
        }
        let direct = |(column, (_, value)): (&Column, &(String, Id))| {
            Inputs::from_iter(
                column
                    .start
                    .iter()
                    .chain([value])
                    .flat_map(|it| self.inputs(*it)),
            )
        };
        let direct = Vec::from_iter(columns.iter().zip(&values).map(direct));
        for (column, own) in columns.iter_mut().zip(&direct) {
            let mut seen = Inputs::from([trial.step]);
            let mut open = Vec::from_iter(own);
            column.inputs.clear();
            while let Some(&id) = open.pop() {
                match tokens.iter().position(|it| *it == id) {
                    _ if !seen.insert(id) => {}
                    Some(iterate) => open.extend(&direct[iterate]),
                    None if self.is_drawn_since(id, first_draw) => {
                        column.is_drawn = true;
                        open.extend(&self.graph.nodes[id].args);
                    }
                    None => column.inputs.extend([id]),
                }
            }
        }
        self.runs.last_mut().expect("it is being built").generic = None;
        Ok(columns)
    }

    fn column(&self, name: String, value: Id) -> Column {
        Column {
            name,
            kind: self.graph.nodes[value].kind,
            start: None,
            after: None,
            is_inside: Side::BOTH
                .map(|side| self.has(value, side) && self.graph.is_inside(value, side)),
            is_nonnegative: self.is_nonnegative(value),
            inputs: Inputs::new(),
            is_drawn: false,
        }
    }

    /// The inputs that a value is built on, and the variables that no binder in it takes.
    pub fn inputs(&self, value: Id) -> Inputs {
        let nodes = &self.graph.nodes;
        let free = nodes[value].free;
        let mut inputs = Inputs::new();
        for id in self.graph.below(&[value]) {
            let is_input = match &nodes[id].op {
                Op::Opaque(opaque) => {
                    inputs.extend(&opaque.inputs);
                    false
                }
                Op::Variable(Variable::Seed(_)) => false,
                Op::Variable(_) | Op::Output | Op::Function(Function::ReplacedAmong) => {
                    free.with(nodes[id].free) == free
                }
                Op::Point(..) | Op::Anywhere(_) | Op::Algorithm(_) | Op::AnyNet(_) => true,
                Op::Ranged(_) | Op::Whole(_) | Op::Unknown(_) => true,
                op => matches!(op, Op::Constant(Constant::Lambda | Constant::Nu)),
            };
            inputs.extend(is_input.then_some(id));
        }
        inputs
    }

    pub fn is_drawn_since(&self, input: Id, first: usize) -> bool {
        let op = &self.graph.nodes[input].op;
        matches!(op, Op::Variable(Variable::Draw(it) | Variable::Partner(it)) if *it >= first)
    }

    fn has(&self, value: Id, side: Side) -> bool {
        [Type::Pair, Type::Vector(side)].contains(&self.graph.nodes[value].kind)
    }

    /// Whether it is meant to lie in its set, as a start.
    fn is_point(&self, value: Id, side: Side) -> bool {
        let node = &self.graph.nodes[value];
        match node.op {
            _ if !self.has(value, side) => false,
            Op::Pair => self.is_point(node.args[side as usize], side),
            Op::Combination => self.combines_points(value, side),
            _ => self.graph.is_inside(value, side),
        }
    }

    /// Whether it is a sum of multiples of points of its set.
    fn combines_points(&self, value: Id, side: Side) -> bool {
        let mut seen = BTreeSet::new();
        let mut open = vec![value];
        while let Some(id) = open.pop() {
            let node = &self.graph.nodes[id];
            match node.op {
                _ if !seen.insert(id) || !self.has(id, side) || self.graph.is_inside(id, side) => {}
                Op::Operator(_) | Op::Negate | Op::Combination | Op::Pair | Op::Part(_) => {
                    open.extend(&node.args)
                }
                _ => return false,
            }
        }
        true
    }

    /// Leaves it to the checker that each such sum is a convex combination.
    pub fn keep_inside(&mut self, column: &Column, span: Span) -> Parsed<()> {
        for side in Side::BOTH
            .into_iter()
            .filter(|it| column.is_inside[*it as usize])
        {
            for value in column.start.into_iter().chain(column.after) {
                if !self.combines_points(value, side) {
                    return self.unsupported(span, "an iterate may leave its set");
                }
                if !self.graph.is_inside(value, side) {
                    self.graph.combinations.push((value, side));
                }
            }
        }
        Ok(())
    }
}
