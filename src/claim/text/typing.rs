//! From the tree of an expression to its typed graph. Names are looked up, and arithmetic on
//! literals is done exactly.

use super::graph::{Binder, Graph, Id, Op, Variable};
use super::linear::Linear;
use super::words::{
    self, CONSTANTS, Callable, Function, NUMBER, PARAMETERS, POINTS, Quantity, Type, Y, lookup,
};
use super::{advice, exact};
use crate::limits;
use crate::syntax::{Expr, Form, Name, Operator, Parsed, Span, fault, missing_operator};
use num_rational::BigRational;
use num_traits::{One, Signed, Zero};
use std::collections::HashMap;

/// A value, and the place where it was written.
#[derive(Clone, Copy)]
pub(super) struct Typed {
    pub id: Id,
    pub span: Span,
}

/// The graph of one claim as it grows, and the names that are in scope.
#[derive(Default)]
pub(super) struct Builder {
    pub graph: Graph,
    /// One for each node.
    pub linear: Vec<Linear>,
    /// The names that a `let` or a `for` has given.
    pub defined: Vec<(String, Id)>,
    /// The built-in names that have been used.
    pub used: Vec<String>,
    known: HashMap<(Op, Vec<Id>), Id>,
}

/// The result of an operation on literals, where it is a fraction.
fn fold(op: &Op, args: &[&BigRational]) -> Option<BigRational> {
    match (op, args) {
        (Op::Operator(operator), [a, b]) => exact::operate(*operator, a, b),
        (Op::Negate, [a]) => Some(-*a),
        (Op::Function(Function::Abs), [a]) => Some(a.abs()),
        (Op::Function(Function::Sqrt), [a]) => exact::root(a, 2),
        (Op::Function(Function::Min), [a, b]) => {
            Some(if (*a - *b).is_negative() { *a } else { *b }.clone())
        }
        (Op::Function(Function::Max), [a, b]) => {
            Some(if (*a - *b).is_negative() { *b } else { *a }.clone())
        }
        (Op::Function(Function::Exp), [a]) => a.is_zero().then(BigRational::one),
        (Op::Function(Function::Log), [a]) => a.is_one().then(BigRational::zero),
        _ => None,
    }
}

impl Builder {
    pub fn push(&mut self, op: Op, args: &[Typed], kind: Type, span: Span) -> Parsed<Typed> {
        let key = (op, args.iter().map(|arg| arg.id).collect::<Vec<_>>());
        if let Some(&id) = self.known.get(&key) {
            return Ok(Typed { id, span });
        }
        let (op, args) = &key;
        let literals: Option<Vec<_>> = args.iter().map(|&arg| self.graph.literal(arg)).collect();
        let id = if let Some(value) = literals.and_then(|literals| fold(op, &literals)) {
            self.push(Op::Literal(value.into()), &[], NUMBER, span)?.id
        } else if self.graph.nodes.len() < limits::OPERATIONS {
            let id = self.graph.push(op.clone(), args, kind, span);
            self.linear.push(Linear::of(&self.graph, id, &self.linear));
            id
        } else {
            let message = format!(
                "the claim has more than the limit of {} operations",
                limits::OPERATIONS
            );
            return fault(span, message, "split it up");
        };
        self.known.insert(key, id);
        Ok(Typed { id, span })
    }

    fn kind(&self, value: Typed) -> Type {
        self.graph.nodes[value.id].kind
    }

    /// Refuses a value of another type.
    fn expect(&self, value: Typed, wanted: Type) -> Parsed<Typed> {
        if self.kind(value) == wanted {
            Ok(value)
        } else {
            advice::wrong_type(self.kind(value), wanted, value.span)
        }
    }

    pub fn number(&mut self, expr: &Expr) -> Parsed<Typed> {
        let value = self.expression(expr)?;
        self.expect(value, NUMBER)
    }

    pub fn expression(&mut self, expr: &Expr) -> Parsed<Typed> {
        let value = match &expr.form {
            Form::Number(value) => {
                self.push(Op::Literal(value.clone().into()), &[], NUMBER, expr.span)?
            }
            Form::Name(name) => self.value(name)?,
            Form::Draw(name) => {
                return fault(
                    name.span,
                    "a sample cannot stand here",
                    "`F`, `grad_x` and `grad_y` take one, as in `F(x, y; xi)`",
                );
            }
            Form::Call(name, args) => self.call(name, args, expr.span)?,
            Form::Negate(inner) => {
                let inner = self.expression(inner)?;
                self.push(Op::Negate, &[inner], self.kind(inner), expr.span)?
            }
            Form::Operations(first, rest) => {
                let mut left = self.expression(first)?;
                for (operator, right) in rest {
                    let right = self.expression(right)?;
                    left = self.operate(*operator, left, right)?;
                }
                left
            }
        };
        Ok(Typed {
            span: expr.span,
            ..value
        })
    }

    fn unknown<T>(&self, name: &Name, is_called: bool) -> Parsed<T> {
        advice::unknown(
            name,
            is_called,
            self.defined.iter().map(|(name, _)| name.as_str()),
        )
    }

    /// A name that is not called.
    fn value(&mut self, name: &Name) -> Parsed<Typed> {
        let Name { text, span } = name;
        if let Some((_, id)) = self.defined.iter().find(|(known, _)| known == text) {
            if self.graph.nodes[*id].kind == Type::Objective {
                return fault(
                    *span,
                    format!("`{text}` is a sample, and has no value"),
                    format!("it follows a `;`, as in `F(x, y; {text})`"),
                );
            }
            return Ok(Typed {
                id: *id,
                span: *span,
            });
        }
        if !self.used.contains(text) && words::values().any(|known| known == text) {
            self.used.push(text.clone());
        }
        if let Some(side) = lookup(&POINTS, text) {
            self.push(
                Op::Point(text.clone(), side),
                &[],
                Type::Vector(side),
                *span,
            )
        } else if let Some(constant) = lookup(&CONSTANTS, text).or(lookup(&PARAMETERS, text)) {
            self.push(Op::Constant(constant), &[], NUMBER, *span)
        } else if words::is_callable(text) {
            fault(
                *span,
                format!("`{text}` is a function"),
                format!("give its arguments: `{text}(…)`"),
            )
        } else {
            self.unknown(name, false)
        }
    }

    /// A number that a word uses without naming it, as `prox` does λ.
    fn implied(&mut self, name: &str, span: Span) -> Parsed<Typed> {
        let value = self.value(&Name {
            text: name.into(),
            span,
        })?;
        self.expect(value, NUMBER)
    }

    fn call(&mut self, name: &Name, args: &[Expr], span: Span) -> Parsed<Typed> {
        if !words::is_callable(&name.text) {
            let is_value = self.value(name).is_ok();
            return if is_value {
                missing_operator((name.span.0, args[0].span.0))
            } else {
                self.unknown(name, true)
            };
        }
        let (args, draw) = match (args, words::quantity(&name.text)) {
            (
                [
                    points @ ..,
                    Expr {
                        form: Form::Draw(draw),
                        ..
                    },
                ],
                Some((it, "" | "_nu")),
            ) if it.word.takes_draw() => (points, Some(self.draw(draw)?)),
            _ => (args, None),
        };
        let args = args
            .iter()
            .map(|arg| self.expression(arg))
            .collect::<Parsed<Vec<_>>>()?;
        if let Some((quantity, suffix)) = words::quantity(&name.text) {
            self.check_arguments(&name.text, quantity.arguments, &args, span)?;
            let objective = self.objective(suffix, draw, span)?;
            self.quantity(quantity, objective, &args, span)
        } else if let Some(function) = words::function(&name.text) {
            self.function(function, &args, span)
        } else if let [inner] = args[..] {
            let free = &self.graph.nodes[inner.id].free;
            if free.iter().any(|it| matches!(it, Variable::Draw(_))) {
                return fault(
                    inner.span,
                    "`E` is the mean over datasets, and cannot take a `draw`",
                    "the mean of `F(x, y; xi)` is `F(x, y)`",
                );
            }
            let n = self.implied("n", span)?;
            self.push(
                Op::Bind(Binder::Expectation),
                &[inner, n],
                self.kind(inner),
                span,
            )
        } else {
            advice::wrong_count(&name.text, &[NUMBER], args.len(), span)
        }
    }

    fn check_arguments(
        &self,
        name: &str,
        wanted: &[Type],
        args: &[Typed],
        span: Span,
    ) -> Parsed<()> {
        if args.len() != wanted.len() {
            return advice::wrong_count(name, wanted, args.len(), span);
        }
        args.iter()
            .zip(wanted)
            .try_for_each(|(arg, wanted)| self.expect(*arg, *wanted).map(drop))
    }

    fn draw(&self, name: &Name) -> Parsed<Typed> {
        match self.defined.iter().find(|(known, _)| *known == name.text) {
            Some(&(_, id)) if self.graph.nodes[id].kind == Type::Objective => Ok(Typed {
                id,
                span: name.span,
            }),
            _ => fault(
                name.span,
                "this names no sample",
                "name one with a line such as `draw xi`",
            ),
        }
    }

    /// The objective that a suffix names, on one sample if there is a draw.
    fn objective(&mut self, suffix: &str, draw: Option<Typed>, span: Span) -> Parsed<Typed> {
        let base = if suffix.starts_with("_S") {
            Op::Variable(Variable::Dataset)
        } else {
            Op::Population
        };
        let mut objective = draw.map_or_else(|| self.push(base, &[], Type::Objective, span), Ok)?;
        if suffix.starts_with("_S2") {
            objective = self.push(
                Op::Variable(Variable::Neighbour),
                &[objective],
                Type::Objective,
                span,
            )?;
        }
        if suffix.ends_with("_nu") {
            let nu = self.implied("nu", span)?;
            objective = self.push(Op::Regularize, &[objective, nu], Type::Objective, span)?;
        }
        Ok(objective)
    }

    fn quantity(
        &mut self,
        quantity: Callable<Quantity>,
        objective: Typed,
        points: &[Typed],
        span: Span,
    ) -> Parsed<Typed> {
        let mut args = vec![objective];
        for &point in points {
            args.push(if self.linear[point.id].is_combination() {
                self.push(Op::Combination, &[point], self.kind(point), point.span)?
            } else {
                point
            });
        }
        if quantity.word.takes_lambda() {
            args.push(self.implied("lambda", span)?);
        }
        self.push(Op::Quantity(quantity.word), &args, quantity.result, span)
    }

    fn function(
        &mut self,
        function: Callable<Function>,
        args: &[Typed],
        span: Span,
    ) -> Parsed<Typed> {
        if let (Function::Min | Function::Max, [first, rest @ ..], 3..) =
            (function.word, args, args.len())
        {
            return rest.iter().try_fold(*first, |so_far, next| {
                self.function(function, &[so_far, *next], span)
            });
        }
        let in_y =
            matches!(function.word, Function::Norm | Function::Dot) && self.kind(args[0]) == Y;
        let wanted = if in_y {
            &[Y, Y][..function.arguments.len()]
        } else {
            function.arguments
        };
        self.check_arguments(function.name, wanted, args, span)?;
        self.push(Op::Function(function.word), args, function.result, span)
    }

    fn operate(&mut self, operator: Operator, left: Typed, right: Typed) -> Parsed<Typed> {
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
        self.push(Op::Operator(operator), &[left, right], kind, span)
    }
}
