//! The values of a graph's nodes, and the operations on them that need nothing else of the case.

use super::nets::nearest;
use minimax_check_core::enclosure::{Interval, Joint, Vector};
use minimax_check_core::expect::Runs;
use minimax_check_core::minimax::{Class, View};
use minimax_check_lang::syntax::{Comparison, Operator};
use minimax_check_lang::text::graph::{Function, Op, Quantity, Sought};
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
    Pair(Box<Joint>),
    Objective(Rc<View<'a>>),
    Algorithm(Rc<Runs<'a>>),
    Net(Rc<[Vector]>),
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

    pub fn pair(&self) -> &Joint {
        if let Self::Pair(pair) = self {
            pair
        } else {
            unreachable!("not a pair")
        }
    }

    pub fn of_pair(pair: Joint) -> Self {
        Self::Pair(pair.into())
    }

    pub fn of_objective(view: View<'a>) -> Self {
        Self::Objective(view.into())
    }

    /// The vectors that it is made of: itself, the two of a pair, or none.
    pub fn parts(&self) -> &[Vector] {
        match self {
            Self::Vector(vector) => std::slice::from_ref(vector),
            Self::Pair(pair) => &pair.parts,
            _ => &[],
        }
    }

    pub fn parts_mut(&mut self) -> &mut [Vector] {
        match self {
            Self::Vector(vector) => std::slice::from_mut(vector),
            Self::Pair(pair) => &mut pair.parts,
            _ => &mut [],
        }
    }

    pub fn is_defined(&self) -> bool {
        match self {
            Self::Number(number) | Self::Exponential { number, .. } => number.is_defined(),
            _ => self.parts().iter().all(|part| !part.radius().is_nan()),
        }
    }

    pub fn objective(&self) -> &View<'a> {
        if let Self::Objective(view) = self {
            view
        } else {
            unreachable!("not an objective")
        }
    }

    pub fn runs(&self) -> &Runs<'a> {
        if let Self::Algorithm(runs) = self {
            runs
        } else {
            unreachable!("not an algorithm")
        }
    }

    pub fn net(&self) -> &[Vector] {
        if let Self::Net(points) = self {
            points
        } else {
            unreachable!("not a net")
        }
    }

    /// Its entries as one vector.
    pub fn flattened(&self) -> Vector {
        match self.parts() {
            [x, y] => x.join(y),
            [vector] => vector.clone(),
            _ => Vector::enclosing(&[self.number()]),
        }
    }

    /// A number, with what its logarithm adds if that is defined.
    pub fn with_log(number: Interval, log: Interval) -> Self {
        let number = match (number.is_defined(), log.is_defined()) {
            (_, false) => return Self::Number(number),
            (false, true) => log.exp(),
            (true, true) => number.meet(log.exp()),
        };
        Self::Exponential { number, log }
    }
}

pub(super) fn operate<'a>(operator: Operator, left: &Value, right: &Value) -> Value<'a> {
    use Value::{Number, Pair, Vector};
    match (operator, left, right) {
        (Operator::Add, Pair(a), Pair(b)) => Value::of_pair(a.plus(1.0, b)),
        (Operator::Subtract, Pair(a), Pair(b)) => Value::of_pair(a.plus(-1.0, b)),
        (Operator::Multiply, Pair(p), t) | (Operator::Multiply, t, Pair(p)) => {
            Value::of_pair(p.times(t.number()))
        }
        (Operator::Divide, Pair(p), t) => Value::of_pair(p.times(1.0 / t.number())),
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
    match value {
        Value::Vector(vector) => Value::Vector(-vector),
        Value::Pair(pair) => Value::of_pair(pair.times(-Interval::ONE)),
        number => Value::Number(-number.number()),
    }
}

/// Encloses an operator, a sign or a function on numbers.
pub fn enclosed(op: &Op, numbers: &[Interval]) -> Interval {
    let values = Vec::from_iter(numbers.iter().copied().map(Value::Number));
    let args = Vec::from_iter(&values);
    match op {
        Op::Operator(operator) => operate(*operator, args[0], args[1]).number(),
        Op::Negate => -numbers[0],
        Op::Function(function) => apply(*function, &args, || unreachable!("no set")).number(),
        _ => Interval::UNDEFINED,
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
        Function::ProjectPair => return Value::of_pair(population().project_pair(args[0].pair())),
        Function::Replaced | Function::ReplacedAmong => unreachable!("it is read from the draws"),
        Function::Nearest => return Value::Vector(nearest(args[0].net(), args[1].vector())),
        Function::Net => unreachable!("it needs the case"),
        Function::Size => (args[0].net().len() as f64).into(),
        Function::Norm if args[0].parts().len() == 2 => args[0].pair().norm(),
        Function::Dot if args[0].parts().len() == 2 => args[0].pair().dot(args[1].pair()),
        Function::Norm => args[0].vector().norm(),
        Function::Dot => args[0].vector().dot(args[1].vector()),
        Function::Sqrt => args[0].number().sqrt(),
        Function::Abs => args[0].number().abs(),
        Function::Ceil => Interval::new(args[0].number().lo().ceil(), args[0].number().hi().ceil()),
        Function::Exp => args[0].number().exp(),
        Function::Log => args[0].log(),
        Function::Min => args[0].number().min(args[1].number()),
        Function::Max => args[0].number().max(args[1].number()),
    })
}

/// Whether it has a value only where its first argument is at least 0. `last` gives its last argument.
pub(super) fn is_root(op: &Op, last: impl Fn() -> Interval) -> bool {
    let is_whole = |it: Interval| it.lo() == it.hi() && it.lo().fract() == 0.0;
    match op {
        Op::Operator(Operator::Power) => !is_whole(last()),
        _ => *op == Op::Function(Function::Sqrt),
    }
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

pub(super) fn measure<'a>(quantity: Quantity, args: &[&Value], class: Class) -> Value<'a> {
    let F = args[0].objective();
    let x = || args[1].vector();
    match quantity {
        Quantity::Value => Value::Number(F.value(x(), args[2].vector())),
        Quantity::GradX => Value::Vector(F.grad_x(x(), args[2].vector())),
        Quantity::GradY => Value::Vector(F.grad_y(x(), args[2].vector())),
        Quantity::Phi => Value::Number(F.phi(x())),
        Quantity::GradPhi => Value::Vector(F.grad_phi(x())),
        Quantity::Maximizer => Value::Vector(F.y_star(x())),
        Quantity::Prox => Value::Vector(F.prox(args[2].number(), x())),
        Quantity::Envelope => Value::Number(F.envelope(args[2].number(), x())),
        Quantity::GradEnvelope => Value::Vector(F.grad_envelope(args[2].number(), x())),
        Quantity::Field => Value::of_pair(F.field(args[1].pair())),
        Quantity::Mixed => Value::of_pair(F.mixed(args[1].pair(), args[2].pair())),
        Quantity::Psi => Value::Number(F.psi(args[1].vector())),
        Quantity::Gap => Value::Number(F.gap(&args[1].parts()[0], &args[1].parts()[1])),
        Quantity::Minimizer => Value::Vector(F.x_star(args[1].vector())),
        Quantity::Saddle => Value::of_pair(Joint::new(F.saddle().into())),
        Quantity::LeastValue => Value::Number(F.phi_min()),
        Quantity::AnyMaximizer => Value::Vector(F.any_maximizer(x(), args[2].vector())),
        Quantity::NearestMaximizer => Value::Vector(F.nearest_maximizer(x(), args[2].vector())),
        Quantity::AnySolution => Value::of_pair(F.any_solution(args[1].pair())),
        Quantity::Minty => Value::of_pair(F.minty().0),
        Quantity::Resolvent => {
            Value::of_pair(F.resolvent(args[1].pair(), args[2].number(), class.is_monotone()))
        }
        Quantity::Residual => Value::Number(F.residual(args[1].pair())),
    }
}

/// 1 or 0, or either where that cannot be told.
pub(super) fn indicator(comparison: Comparison, a: Interval, b: Interval) -> Interval {
    let is_certain = comparison.certainly_holds(a, b);
    let is_possible = !comparison.negated().certainly_holds(a, b);
    // It is undefined if a side is.
    Interval::new(f64::from(is_certain), f64::from(is_possible)) + 0.0 * a + 0.0 * b
}

pub(super) fn threshold(sought: Sought, offset: Interval, slope: Interval) -> Interval {
    let size = if sought == Sought::Least {
        -slope
    } else {
        slope
    };
    if size.lo() > 0.0 {
        offset / size
    } else {
        Interval::UNDEFINED
    }
}
