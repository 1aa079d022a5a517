//! An `iterate` that is not written out. One step t stands for all: it starts from any iterates, and the
//! iterates after other steps are known only by their names.

use super::builder::{Binding, Builder, Typed};
use super::graph::{Id, Node, OfRun, Op, Opaque, Recurrence, State, Type, Values, Variable};
use super::symbolic::{Column, Generic, Index, Inputs, Run, TRIAL};
use super::words;
use crate::syntax::{Name, Parsed, Span, lettered};
use minimax_check_core::enclosure::Side;
use minimax_check_core::expect::Pool;

impl<'a> Builder<'a> {
    /// The scope ends with the iterates at their start, from `base` on.
    pub fn symbolic_run(&mut self, base: usize) -> Parsed<()> {
        let Run {
            iteration, last, ..
        } = self.runs[self.runs.len() - 1];
        let span = iteration.index.span;
        if self.least(last) < 0 {
            return self.unsupported(iteration.span, "the number of steps may be negative");
        }
        let first_draw = self.graph.draws.len();
        let columns = self.survey(base, first_draw)?;
        // The draws of the trial keep their numbers, and lose their names.
        for (name, _) in &mut self.graph.draws[first_draw..] {
            name.clear();
        }
        let pools = Vec::from_iter(self.graph.draws[first_draw..].iter().map(|it| it.1));
        let step = self.generic_step(&columns)?;
        let mut markers = [Inputs::new(), Inputs::new()];
        if let Some(first) = pools.first() {
            let pool = *pools
                .iter()
                .find(|it| **it == Pool::Dataset)
                .unwrap_or(first);
            for marker in &mut markers {
                let draw = self.new_draw(&iteration.index, String::new(), pool)?;
                let draws = Op::Variable(Variable::Draws(draw));
                marker.insert(self.push(draws, &[], Type::Objective, span)?.id);
            }
        }
        let [earlier, others] = markers;
        let drawn_as_one = Vec::from_iter(earlier.iter().chain(&others).copied());
        let first_draw = self.graph.draws.len();
        let mut generic = Generic {
            step,
            earlier,
            others,
            columns,
        };
        let values = self.take_step(base, &generic)?;
        for (column, (name, value)) in generic.columns.iter_mut().zip(values) {
            column.after = Some(value);
            let own = self.inputs(value).into_iter();
            generic
                .others
                .extend(own.filter(|it| self.is_drawn_since(*it, first_draw)));
            let shown = format!("{}[{}]", lettered(&name), self.index_text(Index::of(step)));
            self.graph.lets.push((shown, value));
            self.keep_inside(column, span)?;
        }
        let states = generic.columns.iter().flat_map(|it| {
            Some(State {
                name: it.name.clone(),
                start: it.start?,
                after: it.after?,
                is_inside: it.is_inside,
                is_nonnegative: it.is_nonnegative,
            })
        });
        let recurrence = Recurrence {
            step,
            before: self.index_value(Index::of(step).plus(-1), span)?.id,
            states: states.collect(),
            draws: first_draw..self.graph.draws.len(),
            drawn_as_one: drawn_as_one.try_into().ok(),
        };
        self.graph.recurrences.push(recurrence);
        let lets = generic.columns.iter().filter(|it| it.start.is_none());
        let run = Some(self.runs.len() - 1);
        self.scope
            .extend(lets.map(|it| Binding::of_let(&it.name, run)));
        self.runs.last_mut().expect("it is being built").generic = Some(generic);
        Ok(())
    }

    /// Runs of the same length share it. It is not bounded by their length unless they name that, since a
    /// proof is plainer without.
    fn generic_step(&mut self, columns: &[Column]) -> Parsed<Id> {
        let run = self.runs.len() - 1;
        let Run {
            iteration, last, ..
        } = self.runs[run];
        if let Some(step) = self.generic_step_to(last) {
            return Ok(step);
        }
        let mut named = Inputs::from_iter(columns.iter().flat_map(|it| it.inputs.clone()));
        for link in self.invariants_at(run, Index::literal(0))? {
            named.extend(
                [link.sides.left, link.sides.right]
                    .map(|it| self.inputs(it))
                    .into_iter()
                    .flatten(),
            );
        }
        let is_bounded = last.base.is_none_or(|it| named.contains(&it)) && self.least(last) > 0;
        let Name { text, span } = &iteration.index;
        let is_free = |name: &String| {
            let is_ranged = |it: &Node| matches!(&it.op, Op::Ranged(own) if own.name == *name);
            !self.declared.contains(&name.as_str())
                && !words::is_value(name)
                && !self.graph.nodes.iter().any(is_ranged)
        };
        let mut names = [text.clone()]
            .into_iter()
            .chain((2..).map(|k| format!("{text}{k}")));
        let name = Name::new(&names.find(is_free).unwrap_or_default(), *span);
        let last_step = is_bounded.then_some(last);
        let step = self
            .any_count(&name, Values::Step, Index::literal(1), last_step)?
            .id;
        self.extents.get_mut(&step).expect("it is whole").most = Some(last);
        Ok(step)
    }

    /// That of a run of this length.
    pub fn generic_step_to(&self, last: Index) -> Option<Id> {
        let alike = self.runs.iter().filter(|it| it.last == last);
        alike.flat_map(|it| &it.generic).map(|it| it.step).next()
    }

    /// Each iterate and each `let` after one step from any iterates.
    pub fn take_step(&mut self, base: usize, generic: &Generic) -> Parsed<Vec<(String, Id)>> {
        let run = self.runs.len() - 1;
        let iteration = self.runs[run].iteration;
        let (span, states) = (iteration.index.span, self.scope.len());
        self.runs[run].generic = Some(generic.clone());
        for place in base..states {
            let name = Name::new(&self.scope[place].name, span);
            let before = self.symbolic_iterate(run, &name, Index::of(generic.step).plus(-1))?;
            self.scope[place].value = Some(before.id);
        }
        self.bind(&iteration.index.text, generic.step);
        for statement in &iteration.body {
            self.statement(statement)?;
        }
        self.runs[run].draws = vec![self.draws_from(states)];
        let lets = self.scope.split_off(states + 1);
        self.scope.truncate(states);
        let lets = lets
            .iter()
            .filter(|it| iteration.lets().any(|name| name.text == it.name));
        let all = self.scope[base..].iter().chain(lets);
        Ok(all
            .flat_map(|it| Some((it.name.clone(), it.value?)))
            .collect())
    }

    /// `u[k]`
    pub fn symbolic_iterate(&mut self, run: usize, name: &Name, step: Index) -> Parsed<Typed> {
        let Name { text, span } = name;
        let generic = self.runs[run].generic.as_ref().expect("it is symbolic");
        let column = generic.columns.iter().find(|it| it.name == *text);
        let column = column.expect("each name has a column").clone();
        let first = i64::from(column.start.is_none());
        if self.least(step) < first || !self.is_at_most(step, self.runs[run].last) {
            return self.unsupported(
                *span,
                "it is not plain that the run has this step, for every T",
            );
        }
        let known = match step.past(generic.step) {
            Some(0) => column.after,
            _ => column.start.filter(|_| step == Index::literal(0)),
        };
        if let Some(id) = known {
            return Ok(Typed { id, span: *span });
        }
        let mut inputs = column.inputs;
        if column.is_drawn {
            // A sum decides which draws its terms have seen, once it knows where it ends.
            let is_of_sum = |it: Id| {
                let is_variable =
                    matches!(&self.graph.nodes[it].op, Op::Whole(name) if name != TRIAL);
                is_variable && step.past(it).is_some_and(|it| it <= 0)
            };
            inputs.extend(&generic.earlier);
            if !generic.is_before(step) && !step.base.is_some_and(is_of_sum) {
                inputs.extend(&generic.others);
            }
        }
        let part = |builder: &mut Self, side: Option<Side>| {
            let is_bounded = side.map_or(column.is_nonnegative, |it| column.is_inside[it as usize]);
            let kind = side.map_or(Type::Number, Type::Vector);
            let part = side.filter(|_| column.kind == Type::Pair);
            let start = match column.start.zip(part) {
                Some((id, side)) => Some(builder.part(Typed { id, span: *span }, side, *span)?.id),
                None => column.start,
            };
            builder.opaque(
                (OfRun::Iterate(text.clone(), part), step, start),
                (kind, is_bounded),
                &inputs,
                *span,
            )
        };
        match column.kind {
            Type::Pair => {
                let parts = [part(self, Some(Side::X))?, part(self, Some(Side::Y))?];
                self.pair(parts, *span)
            }
            Type::Vector(side) => part(self, Some(side)),
            Type::Number => part(self, None),
            _ => self.unsupported(*span, "for every T, only numbers and vectors have steps"),
        }
    }

    pub fn opaque(
        &mut self,
        (what, step, start): (OfRun, Index, Option<Id>),
        (kind, is_bounded): (Type, bool),
        inputs: &Inputs,
        span: Span,
    ) -> Parsed<Typed> {
        let inputs = inputs.iter().chain(&step.base);
        let (varying, fixed): (Inputs, Inputs) =
            inputs.partition(|it| !self.graph.nodes[**it].free.is_empty());
        let opaque = Opaque {
            what,
            step: self.index_text(step),
            count: self.index_value(step, span)?.id,
            start: start.filter(|it| {
                matches!(
                    self.graph.nodes[*it].op,
                    Op::Point(..) | Op::Anywhere(_) | Op::Literal(_)
                )
            }),
            inputs: fixed.into_iter().collect(),
            is_bounded,
        };
        let args = Vec::from_iter(varying.into_iter().map(|id| Typed { id, span }));
        self.push(Op::Opaque(opaque), &args, kind, span)
    }
}
