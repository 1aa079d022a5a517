//! The values of a graph's nodes, and the operations on them that need nothing else of the case.

use super::graph::Op;
use super::words::{Function, Quantity};
use crate::enclosure::{Interval, Vector};
use crate::minimax::View;
use crate::syntax::Operator;
use std::rc::Rc;

#[derive(Clone)]
pub(super) enum Value<'a> {
    Number(Interval),
    /// A positive number with its logarithm, which stays narrow where the number overflows or
    /// underflows.
    Exponential {
        number: Interval,
        log: Interval,
    },
    Vector(Vector),
    Objective(Rc<View<'a>>),
}

/// The types have been checked, so no accessor meets a value of another.
impl<'a> Value<'a> {
    pub fn number(&self) -> Interval {
        match self {
            Self::Number(number) | Self::Exponential { number, .. } => *number,
            _ => unreachable!("not a number"),
        }
    }

    pub fn log(&self) -> Interval {
        if let Self::Exponential { log, .. } = self {
            *log
        } else {
            self.number().ln()
        }
    }

    pub fn vector(&self) -> &Vector {
        if let Self::Vector(vector) = self {
            vector
        } else {
            unreachable!("not a vector")
        }
    }

    pub fn objective(&self) -> &View<'a> {
        if let Self::Objective(view) = self {
            view
        } else {
            unreachable!("not an objective")
        }
    }

    /// A number, with what its logarithm adds if that is defined.
    pub fn with_log(number: Interval, log: Interval) -> Self {
        match (number.is_defined(), log.is_defined()) {
            (_, false) => Self::Number(number),
            (false, true) => Self::Exponential {
                number: log.exp(),
                log,
            },
            (true, true) => Self::Exponential {
                number: number.meet(log.exp()),
                log,
            },
        }
    }
}

pub(super) fn operate<'a>(operator: Operator, left: &Value, right: &Value) -> Value<'a> {
    use Value::{Number, Vector};
    match (operator, left, right) {
        (Operator::Add, Vector(a), Vector(b)) => Vector(a + b),
        (Operator::Subtract, Vector(a), Vector(b)) => Vector(a - b),
        (Operator::Multiply, Vector(v), t) | (Operator::Multiply, t, Vector(v)) => {
            Vector(t.number() * v)
        }
        (Operator::Divide, Vector(v), t) => Vector(v / t.number()),
        (Operator::Add, a, b) => Number(a.number() + b.number()),
        (Operator::Subtract, a, b) => Number(a.number() - b.number()),
        (Operator::Multiply, a, b) => Number(a.number() * b.number()),
        (Operator::Divide, a, b) => Number(a.number() / b.number()),
        (Operator::Power, a, b) => Number(a.number().pow(b.number())),
    }
}

pub(super) fn negate<'a>(value: &Value) -> Value<'a> {
    if let Value::Vector(vector) = value {
        Value::Vector(-vector)
    } else {
        Value::Number(-value.number())
    }
}

/// `population` is called for its sets only.
pub(super) fn apply<'a>(
    function: Function,
    args: &[&Value],
    population: impl Fn() -> View<'a>,
) -> Value<'a> {
    Value::Number(match function {
        Function::Project(side) => {
            return Value::Vector(population().project(side, args[0].vector()));
        }
        Function::Norm => args[0].vector().norm(),
        Function::Dot => args[0].vector().dot(args[1].vector()),
        Function::Sqrt => args[0].number().sqrt(),
        Function::Abs => args[0].number().abs(),
        Function::Exp => args[0].number().exp(),
        Function::Log => args[0].log(),
        Function::Min => args[0].number().min(args[1].number()),
        Function::Max => args[0].number().max(args[1].number()),
    })
}

/// The logarithm of a result, from those of its arguments. It is undefined unless they are
/// certainly positive.
pub(super) fn log_of(op: &Op, args: &[&Value]) -> Interval {
    match op {
        Op::Function(Function::Exp) => args[0].number(),
        Op::Function(Function::Sqrt) => args[0].log() / 2.0,
        Op::Function(Function::Abs) => args[0].log(),
        Op::Function(Function::Min) => args[0].log().min(args[1].log()),
        Op::Function(Function::Max) => args[0].log().max(args[1].log()),
        Op::Operator(Operator::Add) => args[0].log().log_add_exp(args[1].log()),
        Op::Operator(Operator::Multiply) => args[0].log() + args[1].log(),
        Op::Operator(Operator::Divide) => args[0].log() - args[1].log(),
        Op::Operator(Operator::Power) => args[0].log() * args[1].number(),
        _ => Interval::UNDEFINED,
    }
}

pub(super) fn measure<'a>(quantity: Quantity, args: &[&Value]) -> Value<'a> {
    let F = args[0].objective();
    let x = args[1].vector();
    match quantity {
        Quantity::Value => Value::Number(F.value(x, args[2].vector())),
        Quantity::GradX => Value::Vector(F.grad_x(x, args[2].vector())),
        Quantity::GradY => Value::Vector(F.grad_y(x, args[2].vector())),
        Quantity::Phi => Value::Number(F.phi(x)),
        Quantity::GradPhi => Value::Vector(F.grad_phi(x)),
        Quantity::Maximizer => Value::Vector(F.y_star(x)),
        Quantity::Prox => Value::Vector(F.prox(args[2].number(), x)),
        Quantity::Envelope => Value::Number(F.envelope(args[2].number(), x)),
        Quantity::GradEnvelope => Value::Vector(F.grad_envelope(args[2].number(), x)),
    }
}
