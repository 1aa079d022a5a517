//! `iterate`. Its steps are written out, one after another, unless the graph is symbolic.

use super::builder::{Binding, Builder, Typed};
use super::graph::{Id, Table};
use super::symbolic::{Index, Run};
use super::words::Type;
use crate::syntax::{Expr, Iteration, Name, Parsed, Span, fault};
use minimax_check_core::limits;
use num_traits::ToPrimitive;

impl<'a> Builder<'a> {
    pub fn iterate(&mut self, iteration: &'a Iteration) -> Parsed<()> {
        let [first, last] = &iteration.steps;
        if self.count(first)? != 1 {
            return fault(
                first.span,
                "steps count from 1",
                "`u[0]` is the start, and `u[t]` the value after step t",
            );
        }
        let mut last = self.index(last)?;
        if last.base.is_none() {
            last.offset = last.offset.max(0);
        }
        self.expansion.has_begun = true;
        let run = (self.expansion.iterations == 0).then_some(self.runs.len());
        let base = self.scope.len();
        for (name, start) in &iteration.starts {
            let start = self.define(name, |builder| {
                builder.expression(start).and_then(|it| builder.point(it))
            })?;
            if let Some(it) = self.scope[base..].last_mut() {
                it.history.push(Some(start.id));
                it.run = run;
            }
        }
        self.runs.extend(run.map(|_| Run {
            iteration,
            last,
            named: vec![last],
            generic: None,
            draws: Vec::new(),
        }));
        self.expansion.iterations += 1;
        if let Some(run) = run.filter(|_| self.reads_invariants) {
            // A name in an invariant means what it means here.
            self.invariants_at(run, Index::literal(0))?;
        }
        let has_invariant = self.graph.is_symbolic && iteration.invariants().next().is_some();
        match (last.base.is_some() || has_invariant, run) {
            (false, _) => self.write_out(iteration, last.offset, base, run)?,
            (true, Some(_)) => self.symbolic_run(base)?,
            (true, None) => {
                return self.unsupported(
                    iteration.span,
                    "an inner `iterate` needs a fixed number of steps",
                );
            }
        }
        self.expansion.iterations -= 1;
        for it in self.scope[base..].iter_mut() {
            it.value = None;
        }
        Ok(())
    }

    /// The scope ends with the iterates at their start, from `base` on.
    fn write_out(
        &mut self,
        iteration: &'a Iteration,
        steps: i64,
        base: usize,
        run: Option<usize>,
    ) -> Parsed<()> {
        let Iteration { index, body, .. } = iteration;
        self.expansion.steps += steps as usize;
        if self.expansion.steps > limits::STEPS {
            let message = format!(
                "the claim takes more than the limit of {} steps",
                limits::STEPS
            );
            return fault(iteration.span, message, "take fewer");
        }
        let states = self.scope.len();
        let mut lets = Vec::from_iter(iteration.lets().map(|it| Binding::of_let(&it.text, run)));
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
            if let Some(run) = run {
                let draws = self.draws_from(states);
                self.runs[run].draws.push(draws);
            }
            self.scope.truncate(states);
            for it in self.scope[base..].iter_mut() {
                it.history.push(it.value);
            }
        }
        self.scope.extend(lets);
        if run.is_some() {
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

    /// Those in the scope from one place on.
    pub fn draws_from(&self, place: usize) -> Vec<(String, Id)> {
        let values = self.scope[place..]
            .iter()
            .filter_map(|it| Some((it.name.clone(), it.value?)));
        values
            .filter(|it| self.graph.nodes[it.1].kind == Type::Objective)
            .collect()
    }

    /// After `for t in 1..T` in a proof, the name of a draw of a run of T steps stands for that of step t.
    pub fn name_draws(&mut self, step: Id, last: Index) {
        let place = self.graph.literal(step).and_then(ToPrimitive::to_usize);
        let runs = self.runs.iter().filter(|it| it.last == last);
        let draws = runs.filter_map(|it| {
            it.draws.get(
                place
                    .filter(|_| it.generic.is_none())
                    .unwrap_or(1)
                    .checked_sub(1)?,
            )
        });
        for (name, id) in Vec::from_iter(draws.flatten().cloned()) {
            if self.binding(&name).is_none() {
                self.bind(&name, id);
            }
        }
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
        let step = self.index(index)?;
        let value = self.iterate_after(name, step, index.span)?;
        let is_of_claim = self.expansion.iterations + self.expansion.sums == 0
            && !self.expansion.is_in_invariant
            && !self.is_in_proof;
        if let Some(run) = self
            .binding(text)
            .and_then(|it| it.run)
            .filter(|it| *it < self.runs.len())
            && is_of_claim
            && !self.runs[run].named.contains(&step)
        {
            self.runs[run].named.push(step);
        }
        Ok(value)
    }

    /// The name is one of an iteration. `place` is that of the step.
    pub fn iterate_after(&mut self, name: &Name, step: Index, place: Span) -> Parsed<Typed> {
        let Name { text, span } = name;
        let Binding { history, run, .. } = self.binding(text).expect("it has steps");
        if let Some(run) =
            run.filter(|it| self.runs.get(*it).is_some_and(|it| it.generic.is_some()))
        {
            return self.symbolic_iterate(run, name, step);
        }
        if step.base.is_some() {
            return self.unsupported(
                place,
                "this run is written out, so its steps must be numbers",
            );
        }
        let step = step.offset;
        match usize::try_from(step).ok().and_then(|it| *history.get(it)?) {
            Some(id) => Ok(Typed { id, span: *span }),
            None => {
                let first = usize::from(history[0].is_none());
                let advice = format!("here its steps run from {first} to {}", history.len() - 1);
                fault(place, format!("there is no `{text}[{step}]`"), advice)
            }
        }
    }
}
