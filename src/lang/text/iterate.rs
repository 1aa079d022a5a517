//! `iterate`: its steps are written out, one after another.

use super::builder::{Binding, Builder, Typed};
use super::comparisons::relate;
use super::graph::Table;
use super::words::Type;
use crate::syntax::{Expr, Iteration, Name, Parsed, Statement, fault};
use minimax_check_core::limits;

impl<'a> Builder<'a> {
    pub fn iterate(&mut self, iteration: &'a Iteration) -> Parsed<()> {
        let Iteration { index, body, .. } = iteration;
        let [first, last] = &iteration.steps;
        if self.count(first)? != 1 {
            return fault(
                first.span,
                "steps count from 1",
                "`u[0]` is the start, and `u[t]` the value after step t",
            );
        }
        let steps = self.count(last)?.max(0);
        self.expansion.has_begun = true;
        self.expansion.steps += steps as usize;
        if self.expansion.steps > limits::STEPS {
            let message = format!(
                "the claim takes more than the limit of {} steps",
                limits::STEPS
            );
            return fault(iteration.span, message, "take fewer");
        }
        let base = self.scope.len();
        for (name, start) in &iteration.starts {
            let start = self.define(name, |builder| {
                builder.expression(start).and_then(|it| builder.point(it))
            })?;
            if let Some(it) = self.scope[base..].last_mut() {
                it.history.push(Some(start.id));
            }
        }
        let states = self.scope.len();
        // A `let` has a value after each step, and none at the start.
        let mut lets = Vec::new();
        for statement in body {
            if let Statement::Let(name, _) = statement {
                lets.push(Binding {
                    name: name.text.clone(),
                    value: None,
                    history: vec![None],
                });
            }
        }
        self.expansion.iterations += 1;
        self.invariants(iteration, 0)?;
        for step in 1..=steps {
            self.define(index, |builder| builder.whole(step, index.span))?;
            for statement in body {
                self.statement(statement)?;
            }
            for binding in &mut lets {
                binding
                    .history
                    .push(self.binding(&binding.name).and_then(|it| it.value));
            }
            self.scope.truncate(states);
            for it in self.scope[base..].iter_mut() {
                it.history.push(it.value);
            }
        }
        self.invariants(iteration, steps)?;
        self.expansion.iterations -= 1;
        for it in self.scope[base..].iter_mut() {
            it.value = None;
        }
        self.scope.extend(lets);
        if self.expansion.iterations == 0 {
            let columns = self.scope[base..]
                .iter()
                .map(|it| (it.name.clone(), it.history.clone()));
            self.graph.tables.push(Table {
                index: index.text.clone(),
                columns: columns.collect(),
            });
        }
        Ok(())
    }

    /// The links of each invariant, on the iterates as they are now.
    fn invariants(&mut self, iteration: &Iteration, step: i64) -> Parsed<()> {
        for statement in &iteration.body {
            if let (Statement::Invariant(chain, _), Some(_)) = (statement, &self.invariants) {
                let index = self.whole(step, iteration.index.span)?;
                self.bind_local(&iteration.index, index.id)?;
                relate(self, chain)?;
                self.scope.pop();
                let links = std::mem::take(&mut self.graph.links);
                self.invariants.get_or_insert_default().push(links);
            }
        }
        Ok(())
    }

    /// `u <- …`
    pub fn update(&mut self, name: &Name, value: &Expr) -> Parsed<()> {
        let is_state =
            |it: &Binding| it.name == name.text && it.value.is_some() && !it.history.is_empty();
        let Some(place) = self.scope.iter().rposition(is_state) else {
            let advice = "give it a start after `from`, or write `let` for a name of one step";
            return fault(
                name.span,
                format!("`{}` is not iterated", name.text),
                advice,
            );
        };
        let before = self.value(name)?;
        let value = self.expression(value)?;
        if self.kind(before) == Type::Number && self.kind(value) != Type::Number {
            return fault(
                value.span,
                format!("`{}` starts as a number, and this is none", name.text),
                "the vector 0 is `0 * x`",
            );
        }
        self.expect(value, self.kind(before))?;
        let value = self.point(value)?.id;
        self.graph.nodes[value].is_iterate = true;
        self.scope[place].value = Some(value);
        Ok(())
    }

    /// `u[k]`
    pub fn iterate_at(&mut self, name: &Name, index: &Expr) -> Parsed<Typed> {
        let Name { text, span } = name;
        if self.binding(text).is_none_or(|it| it.history.is_empty()) {
            let advice = "only the names of an `iterate` have steps; write a product with `*`";
            return fault(*span, format!("`{text}` has no steps"), advice);
        }
        let step = self.count(index)?;
        let history = self.binding(text).map_or(&[][..], |it| &it.history);
        let place = usize::try_from(step).ok();
        match place.and_then(|place| *history.get(place)?) {
            Some(id) => Ok(Typed { id, span: *span }),
            None => {
                let first = usize::from(history[0].is_none());
                let advice = format!("here its steps run from {first} to {}", history.len() - 1);
                fault(index.span, format!("there is no `{text}[{step}]`"), advice)
            }
        }
    }
}
