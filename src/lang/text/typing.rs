//! From the tree of an expression to its typed graph: its names, its operators and its pairs.

use super::advice;
use super::builder::{Builder, Typed};
use super::graph::Op;
use super::words::{self, NUMBER, PAIR, PAIRS, POINTS, Type, X, Y, lookup};
use crate::syntax::{Expr, Form, Name, Operator, Parsed, Span, fault};
use minimax_check_core::enclosure::Side;
use minimax_check_core::limits;
use num_traits::ToPrimitive;

impl Builder<'_> {
    pub fn number(&mut self, expr: &Expr) -> Parsed<Typed> {
        let value = self.expression(expr)?;
        self.expect(value, NUMBER)
    }

    /// A whole number that is known before any case is.
    pub fn count(&mut self, expr: &Expr) -> Parsed<i64> {
        let value = self.number(expr)?;
        let whole = self
            .graph
            .literal(value.id)
            .filter(|it| it.is_integer())
            .and_then(ToPrimitive::to_i64);
        match whole {
            Some(whole) if (-limits::COUNT..=limits::COUNT).contains(&whole) => Ok(whole),
            Some(_) => fault(
                expr.span,
                format!("this is beyond the limit of {}", limits::COUNT),
                "take a smaller number",
            ),
            None => fault(
                expr.span,
                "a whole number belongs here",
                "build it from literals, steps, and names such as the T of `for T in 1..20`",
            ),
        }
    }

    pub fn expression(&mut self, expr: &Expr) -> Parsed<Typed> {
        let value = self.expression_or_net(expr)?;
        if self.kind(value) == Type::Net {
            let advice = "`size`, `nearest`, `max(v in N: …)` and `sum(v in N: …)` take one";
            return fault(expr.span, "a net cannot stand here", advice);
        }
        Ok(value)
    }

    pub fn expression_or_net(&mut self, expr: &Expr) -> Parsed<Typed> {
        let expansion = &mut self.expansion;
        expansion.parts += usize::from(expansion.has_begun);
        expansion.depth += 1;
        let is_too_deep = expansion.depth > limits::EXPANDED_NESTING && !expansion.calls.is_empty();
        if is_too_deep || expansion.parts > limits::EXPANSIONS {
            let (limit, what) = match is_too_deep {
                true => (limits::EXPANDED_NESTING, "levels of nesting"),
                false => (limits::EXPANSIONS, "parts"),
            };
            let message =
                format!("written out, the claim has more than the limit of {limit} {what}");
            return fault(
                expr.span,
                message,
                "name what recurs with `let`, or take fewer steps",
            );
        }
        let value = self.form(expr)?;
        self.expansion.depth -= 1;
        if let Some(start) = self
            .expansion
            .start
            .clone()
            .filter(|_| self.expansion.calls.is_empty())
        {
            let caption = [self.phrase(expr), start];
            self.graph.captions.entry(value.id).or_insert(caption);
        }
        Ok(Typed {
            span: expr.span,
            ..value
        })
    }

    fn form(&mut self, Expr { form, span }: &Expr) -> Parsed<Typed> {
        match form {
            Form::Number(value) => self.push(Op::Literal(value.clone().into()), &[], NUMBER, *span),
            Form::Name(name) => self.value(name),
            Form::Draw(name) => fault(
                name.span,
                "a sample cannot stand here",
                "`F`, `V`, `grad_x` and `grad_y` take one, as in `F(x, y; xi)`",
            ),
            Form::Call(name, args) => self.call(name, args, *span),
            Form::Index(name, index) => self.iterate_at(name, index),
            Form::Pair(parts) => {
                let parts = [self.expression(&parts[0])?, self.expression(&parts[1])?];
                self.pair(parts, *span)
            }
            Form::Part(pair, side) => {
                let pair = self.expression(pair)?;
                self.part(pair, *side, *span)
            }
            Form::Over(over) => self.over(over, *span),
            Form::Event(name, chain) => self.probability(name, chain, *span),
            Form::Negate(inner) => {
                let inner = self.expression(inner)?;
                self.negate(inner, *span)
            }
            Form::Operations(first, rest) => {
                let mut left = self.expression(first)?;
                for (operator, right) in rest {
                    let right = self.expression(right)?;
                    left = self.operate(*operator, left, right)?;
                }
                Ok(left)
            }
        }
    }

    pub fn unknown<T>(&self, name: &Name, is_called: bool) -> Parsed<T> {
        let values = self.scope.iter().map(|it| it.name.as_str());
        let functions = self.functions.iter().map(|it| it.name.text.as_str());
        advice::unknown(name, is_called, values, functions)
    }

    /// A name that is not called.
    pub fn value(&mut self, name: &Name) -> Parsed<Typed> {
        let Name { text, span } = name;
        let span = *span;
        match self.binding(text).map(|it| it.value) {
            Some(Some(id)) if self.graph.nodes[id].kind == Type::Objective => {
                let advice = format!("it follows a `;`, as in `F(x, y; {text})`");
                return fault(
                    span,
                    format!("`{text}` is a sample, and has no value"),
                    advice,
                );
            }
            Some(Some(id)) if self.graph.nodes[id].kind == Type::Algorithm => {
                let advice = format!("its output is the pair `{text}(S)`");
                return fault(span, format!("`{text}` is an algorithm"), advice);
            }
            Some(Some(id)) => return Ok(Typed { id, span }),
            Some(None) => {
                let advice = format!("say which, as in `{text}[T]`");
                return fault(span, format!("`{text}` has a value for each step"), advice);
            }
            None => {}
        }
        let is_function = self.functions.iter().any(|it| it.name.text == *text);
        if is_function || words::is_callable(text) {
            return advice::uncalled(name);
        }
        if !self.used.contains(text) && words::is_value(text) {
            self.used.push(text.clone());
        }
        if let Some(side) = lookup(&POINTS, text) {
            self.any_point(text.clone(), side, span)
        } else if let Some(constant) = words::constant(text) {
            if !self.graph.constants.contains(&(constant, span)) {
                self.graph.constants.push((constant, span));
            }
            self.push(Op::Constant(constant), &[], NUMBER, span)
        } else if PAIRS.contains(&text.as_str()) {
            self.any_pair(name)
        } else if words::is_value(text) {
            self.call(name, &[], span)
        } else {
            self.unknown(name, false)
        }
    }

    /// A number that a word uses without naming it, as `prox` does λ.
    pub fn implied(&mut self, name: &str, span: Span) -> Parsed<Typed> {
        let value = self.value(&Name::new(name, span))?;
        self.expect(value, NUMBER)
    }

    /// An input that is a point.
    pub fn any_point(&mut self, name: String, side: Side, span: Span) -> Parsed<Typed> {
        self.push(Op::Point(name, side), &[], Type::Vector(side), span)
    }

    /// The inputs `z.x` and `z.y`.
    pub fn any_pair(&mut self, Name { text, span }: &Name) -> Parsed<Typed> {
        let x = self.any_point(format!("{text}.x"), Side::X, *span)?;
        let y = self.any_point(format!("{text}.y"), Side::Y, *span)?;
        self.pair([x, y], *span)
    }

    pub fn pair(&mut self, [x, y]: [Typed; 2], span: Span) -> Parsed<Typed> {
        if [self.kind(x), self.kind(y)] == [NUMBER; 2] {
            return fault(
                span,
                "a list stands where one value belongs",
                "a decimal has a point, as in 0.5",
            );
        }
        let parts = [self.expect(x, X)?, self.expect(y, Y)?];
        let parts = [self.point(parts[0])?, self.point(parts[1])?];
        self.push(Op::Pair, &parts, PAIR, span)
    }

    pub fn part(&mut self, pair: Typed, side: Side, span: Span) -> Parsed<Typed> {
        let node = &self.graph.nodes[self.expect(pair, PAIR)?.id];
        if node.op == Op::Pair {
            return Ok(Typed {
                id: node.args[side as usize],
                span,
            });
        }
        let pair = self.point(pair)?;
        self.push(Op::Part(side), &[pair], Type::Vector(side), span)
    }

    pub fn negate(&mut self, value: Typed, span: Span) -> Parsed<Typed> {
        self.push(Op::Negate, &[value], self.kind(value), span)
    }

    pub fn operate(&mut self, operator: Operator, left: Typed, right: Typed) -> Parsed<Typed> {
        let span = (left.span.0, right.span.1);
        let kind = match (operator, self.kind(left), self.kind(right)) {
            (Operator::Add | Operator::Subtract, _, NUMBER) => {
                self.expect(left, NUMBER).and(Ok(NUMBER))?
            }
            (Operator::Add | Operator::Subtract, kind, _) => {
                self.expect(right, kind).and(Ok(kind))?
            }
            (Operator::Multiply, NUMBER, kind) | (Operator::Multiply, kind, NUMBER) => kind,
            (Operator::Multiply, ..) => {
                let advice = "their inner product is `dot(a, b)`, and the maximiser is `ystar(x)`";
                return fault(span, "two vectors cannot be multiplied", advice);
            }
            (Operator::Divide, kind, _) => self.expect(right, NUMBER).and(Ok(kind))?,
            (Operator::Power, ..) => self
                .expect(left, NUMBER)
                .and(self.expect(right, NUMBER))
                .and(Ok(NUMBER))?,
        };
        if operator == Operator::Power
            && let Some(power) = self.whole_power(left, right)?
        {
            return Ok(power);
        }
        self.push(Op::Operator(operator), &[left, right], kind, span)
    }
}
