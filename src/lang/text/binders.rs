//! What repeats its argument: means, probabilities, suprema, and sums over steps.

use super::builder::{Builder, Typed};
use super::graph::{Binder, Op, Variable};
use super::words::{EXPECTATION, Function, NUMBER, Type};
use crate::syntax::{Comparisons, Domain, Name, Operator, Over, Parsed, Span, fault};
use minimax_check_core::enclosure::Side;
use minimax_check_core::expect::Pool;
use minimax_check_core::limits;
use std::ops::RangeInclusive;

const OVER: &str = "write `max(v in X: …)`, `min(v in Y: …)` or `max(xi in samples: …)`, `max` or `sum` over a net, or `sum`, `mean`, `min` or `max` of `(t in 1..T: …)`";

impl Builder<'_> {
    /// `E`, `E_A` or `worst`.
    pub fn binder(&mut self, name: &Name, inner: Typed, span: Span) -> Parsed<Typed> {
        let free = self.graph.nodes[inner.id].free;
        let has_index = free
            .each_draw()
            .any(|it| self.graph.draws[it].1 == Pool::Dataset);
        let (binder, other) = match name.text.as_str() {
            EXPECTATION if free.draws != 0 && !free.dataset => (Binder::Draws, None),
            // A run of no steps has no draw, and its mean needs no dataset either.
            EXPECTATION if !free.dataset && self.has_counts() => return Ok(inner),
            EXPECTATION => (Binder::Expectation, Some(self.implied("n", span)?)),
            "E_A" if free.draws == 0 => return Ok(inner),
            "E_A" if has_index => (Binder::Draws, Some(self.dataset(free.neighbour, span)?)),
            "E_A" => (Binder::Draws, None),
            "worst" if has_index => {
                return fault(
                    span,
                    "an index has no meaning outside its dataset",
                    "take the mean over it inside, as in `worst(E_A(…))`",
                );
            }
            "worst" => {
                self.expect(inner, NUMBER)?;
                (Binder::Worst, Some(self.implied("n", span)?))
            }
            "P" => return fault(span, "`P` takes a comparison", "write `P(a >= b)`"),
            _ => return fault(span, format!("`{}` needs a variable", name.text), OVER),
        };
        let mut args = vec![inner];
        args.extend(other);
        if binder == Binder::Draws && has_index && free.neighbour {
            args.insert(1, self.dataset(false, span)?);
        }
        self.push(Op::Bind(binder), &args, self.kind(inner), span)
    }

    pub fn probability(&mut self, name: &Name, chain: &Comparisons, span: Span) -> Parsed<Typed> {
        self.refuse_own(name)?;
        let mut left = self.number(&chain.first)?;
        let mut all = None;
        for (comparison, place, right) in &chain.rest {
            let right = self.number(right)?;
            let holds = self.push(Op::Indicator(*comparison), &[left, right], NUMBER, *place)?;
            all = Some(all.map_or(Ok(holds), |all| {
                self.operate(Operator::Multiply, all, holds)
            })?);
            left = right;
        }
        let mean = Name::new(EXPECTATION, span);
        self.binder(&mean, all.expect("a chain has a comparison"), span)
    }

    pub fn over(&mut self, over: &Over, span: Span) -> Parsed<Typed> {
        self.refuse_own(&over.function)?;
        let function = match over.function.text.as_str() {
            "max" | "sup" => Some(Function::Max),
            "min" | "inf" => Some(Function::Min),
            "sum" | "mean" => None,
            _ => return fault(over.function.span, "this takes no variable", OVER),
        };
        match (&over.domain, function) {
            (Domain::Steps(steps), _) => {
                let ends = [self.index(&steps[0])?, self.index(&steps[1])?];
                self.expansion.sums += 1;
                let value = match ends.map(|it| it.base) {
                    [None, None] => {
                        self.over_steps(over, ends[0].offset..=ends[1].offset, function, span)
                    }
                    _ => self.over_any_steps(over, ends, function, span),
                };
                self.expansion.sums -= 1;
                value
            }
            (Domain::Set(_) | Domain::Samples | Domain::Members(_), Some(_)) => {
                self.over_set(over, function, span)
            }
            (Domain::Members(_), None) if over.function.text == "sum" => {
                self.over_set(over, None, span)
            }
            _ => fault(
                over.variable.span,
                "this variable cannot range over that",
                OVER,
            ),
        }
    }

    pub fn body(&mut self, over: &Over, variable: Typed) -> Parsed<Typed> {
        self.bind_local(&over.variable, variable.id)?;
        let value = self.expression(&over.body)?;
        self.scope.pop();
        Ok(value)
    }

    /// A minimum is minus the supremum of the negative. With no function it is a sum.
    fn over_set(&mut self, over: &Over, function: Option<Function>, span: Span) -> Parsed<Typed> {
        let depth = self.expansion.suprema;
        if depth == limits::LOOPS {
            let message = format!("extrema nest deeper than the limit of {}", limits::LOOPS);
            return fault(
                span,
                message,
                "`Phi` and `Psi` are extrema of F, and cost far less",
            );
        }
        let point = |side| (Variable::Point(depth, side), Type::Vector(side));
        let mut net = None;
        let ((variable, kind), binder) = match &over.domain {
            Domain::Set(side) => (point(*side), Binder::Supremum(depth, *side)),
            Domain::Members(set) => {
                let set = self.expression_or_net(set)?;
                net = Some(self.expect(set, Type::Net)?);
                let binder = function.map_or(Binder::Total(depth), |_| Binder::Largest(depth));
                (point(Side::X), binder)
            }
            _ => (
                (Variable::Atom(depth), Type::Objective),
                Binder::Samples(depth),
            ),
        };
        let point = self.push(Op::Variable(variable), &[], kind, over.variable.span)?;
        self.expansion.suprema += 1;
        let body = self.body(over, point)?;
        self.expansion.suprema -= 1;
        let signed = |builder: &mut Self, value| match function {
            Some(Function::Min) => builder.negate(value, span),
            _ => Ok(value),
        };
        let body = signed(self, self.expect(body, NUMBER)?)?;
        let args = Vec::from_iter([body].into_iter().chain(net));
        let supremum = self.push(Op::Bind(binder), &args, NUMBER, span)?;
        signed(self, supremum)
    }

    /// With no function it is a sum or a mean.
    fn over_steps(
        &mut self,
        over: &Over,
        steps: RangeInclusive<i64>,
        function: Option<Function>,
        span: Span,
    ) -> Parsed<Typed> {
        self.expansion.has_begun = true;
        let mut result = None;
        for step in steps.clone() {
            let step = self.whole(step, over.variable.span)?;
            let term = self.body(over, step)?;
            if function.is_some() {
                self.expect(term, NUMBER)?;
            }
            result = Some(match (result, function) {
                (None, _) => term,
                (Some(so_far), None) => self.operate(Operator::Add, so_far, term)?,
                (Some(so_far), Some(function)) => {
                    self.push(Op::Function(function), &[so_far, term], NUMBER, span)?
                }
            });
        }
        match (result, over.function.text.as_str()) {
            (Some(sum), "mean") => {
                let count = self.whole(steps.count() as i64, span)?;
                self.operate(Operator::Divide, sum, count)
            }
            (Some(result), _) => Ok(result),
            (None, "sum") => self.whole(0, span),
            (None, _) => {
                let message = format!("there is no step from {} to {}", steps.start(), steps.end());
                fault(span, message, "only a sum of numbers may be empty")
            }
        }
    }
}
