//! Sums, means and extrema over a number of steps that stays a name.

use super::builder::{Builder, Typed};
use super::graph::{Binder, Function, Id, OfRun, Op, Type};
use super::phrase::Phrase;
use super::symbolic::{Index, Steps};
use super::words::NUMBER;
use crate::row;
use crate::syntax::{Operator, Over, Parsed, Span};
use minimax_check_core::enclosure::Side;
use num_traits::Signed;

impl Builder<'_> {
    /// `function` is None for a sum and for a mean.
    pub fn over_any_steps(
        &mut self,
        over: &Over,
        [first, last]: [Index; 2],
        function: Option<Function>,
        span: Span,
    ) -> Parsed<Typed> {
        let count = last.plus(1 - first.offset);
        let is_sum = over.function.text == "sum";
        // A factor that is taken out of an empty sum would have to have a value.
        let may_be_empty = is_sum && (self.expansion.is_in_invariant || self.is_in_proof);
        if first.base.is_some() {
            return self.unsupported(
                span,
                "for every T, the steps of a sum must start at a number",
            );
        }
        if self.least(count) < i64::from(!may_be_empty) {
            return self.unsupported(span, "this has no term for the least T: let T start later");
        }
        let term = |builder: &mut Self, step: Index| {
            let step = builder.index_value(step.plus(first.offset - 1), over.variable.span)?;
            builder.body(over, step)
        };
        let is_generic = |id: &Id| {
            self.runs
                .iter()
                .flat_map(|it| &it.generic)
                .any(|it| it.step == *id)
        };
        let generic = count
            .base
            .filter(is_generic)
            .filter(|it| count.past(*it) >= Some(0));
        let name = format!("step {}", self.expansion.sums);
        let variable = self.placeholder(name, count, span)?;
        let start = row![
            Phrase::name(&over.variable.text),
            format!(" = {}", first.offset)
        ];
        let outer = self.expansion.start.replace(start);
        let any = term(self, Index::of(variable))?;
        self.expansion.start = outer;
        let steps = Steps { variable, count };
        let count_value = self.index_value(count, span)?;
        if self.kind(any) != NUMBER {
            let mean = self.vector_mean(any, steps)?;
            return match is_sum {
                true => self.operate(Operator::Multiply, count_value, mean),
                false => Ok(mean),
            };
        }
        if let Some(function) = function {
            let what = OfRun::Extremum(any.id, function);
            return self.of_steps(what, any, steps);
        }
        // The terms from the generic step on are written out.
        let count = generic.map_or(count, |it| Index::of(it).plus(-1));
        let mut sum = self.series(any, Steps { variable, count })?;
        for later in 1..=steps.count.offset - count.offset {
            let term = term(self, count.plus(later))?;
            sum = self.operate(Operator::Add, sum, term)?;
        }
        match is_sum {
            true => Ok(sum),
            false => self.operate(Operator::Divide, sum, count_value),
        }
    }

    fn vector_mean(&mut self, term: Typed, steps: Steps) -> Parsed<Typed> {
        if self.kind(term) != Type::Pair {
            return self.of_steps(OfRun::Mean(term.id), term, steps);
        }
        let mut mean = |side| {
            let part = self.part(term, side, term.span)?;
            self.vector_mean(part, steps)
        };
        let parts = [mean(Side::X)?, mean(Side::Y)?];
        self.pair(parts, term.span)
    }

    pub fn varies(&self, value: Id, steps: Steps) -> bool {
        self.inputs(value).contains(&steps.variable)
    }

    /// A sum is linear and passes through a mean, so that two ways to type it give the same terms.
    pub fn series(&mut self, term: Typed, steps: Steps) -> Parsed<Typed> {
        let Typed { id, span } = term;
        if !self.varies(id, steps) {
            let count = self.index_value(steps.count, span)?;
            return self.operate(Operator::Multiply, count, term);
        }
        let node = &self.graph.nodes[id];
        let op = node.op.clone();
        let varies = Vec::from_iter(node.args.iter().map(|it| self.varies(*it, steps)));
        let summed = match (&op, &varies[..]) {
            (Op::Operator(Operator::Add | Operator::Subtract), _) => 0..2,
            (Op::Operator(Operator::Multiply), [false, true]) => 1..2,
            (Op::Operator(Operator::Multiply | Operator::Divide), [true, false]) => 0..1,
            (Op::Negate | Op::Bind(Binder::Expectation | Binder::Draws), _) => 0..1,
            _ => return self.of_steps(OfRun::Sum(id), term, steps),
        };
        let mut args = Vec::from_iter(node.args.iter().map(|&id| Typed { id, span }));
        for arg in &mut args[summed] {
            *arg = self.series(*arg, steps)?;
        }
        self.push(op, &args, NUMBER, span)
    }

    fn of_steps(&mut self, what: OfRun, term: Typed, steps: Steps) -> Parsed<Typed> {
        let mut inputs = self.inputs(term.id);
        inputs.remove(&steps.variable);
        for generic in self.runs.iter().flat_map(|it| &it.generic) {
            if !generic.earlier.is_disjoint(&inputs) && !generic.is_before(steps.count) {
                inputs.extend(&generic.others);
            }
        }
        let kind = self.kind(term);
        let is_bounded = match kind {
            Type::Vector(side) => self.graph.is_inside(term.id, side),
            _ => self.is_nonnegative(term.id),
        };
        let empty = matches!(what, OfRun::Sum(_)).then(|| self.whole(0, term.span));
        let start = empty.transpose()?.map(|it| it.id);
        let value = self.opaque(
            (what, steps.count, start),
            (kind, is_bounded),
            &inputs,
            term.span,
        )?;
        self.steps.insert(value.id, steps);
        Ok(value)
    }

    /// Whether its form shows it.
    pub fn is_nonnegative(&self, value: Id) -> bool {
        use Function::{Abs, Exp, Max, Min, Norm, Replaced, Sqrt};
        let mut signs = vec![false; value + 1];
        for id in self.graph.below(&[value]) {
            let node = &self.graph.nodes[id];
            let of = |k: usize| signs[node.args[k]];
            let is_even = |k: usize| {
                let literal = self.graph.literal(node.args[k]);
                literal.is_some_and(|it| it.is_integer() && !it.numer().bit(0))
            };
            signs[id] = match &node.op {
                Op::Literal(literal) => !literal.exact.is_negative(),
                Op::Constant(_)
                | Op::Whole(_)
                | Op::Function(Norm | Abs | Sqrt | Exp | Replaced) => true,
                Op::Opaque(opaque) => opaque.is_bounded && node.kind == NUMBER,
                Op::Function(Max) => of(0) || of(1),
                Op::Function(Min) => of(0) && of(1),
                Op::Ranged(_) | Op::WholePower => of(0),
                Op::Operator(Operator::Power) => of(0) || is_even(1),
                Op::Operator(Operator::Add | Operator::Multiply | Operator::Divide) => {
                    of(0) && of(1)
                }
                Op::Bind(Binder::Expectation | Binder::Draws) => of(0),
                _ => false,
            };
        }
        signs[value]
    }
}
