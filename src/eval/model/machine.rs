//! Running a tape: forward for the value, and backward for a gradient, at a small multiple of that
//! cost in any dimension.

use super::tape::{Node, Op, Players, Tape};
use minimax_check_core::dense;
use minimax_check_core::enclosure::{Ball, Estimate, Interval, Side, UNIT, pad};
use minimax_check_core::objective::Function;
use std::ops::{Add, Mul};

/// A plain float for the solvers, or one with a bound on its error for the certificates.
pub(super) trait Float: Copy + From<f64> + Add<Output = Self> + Mul<Output = Self> {
    fn entry(ball: Ball, index: usize) -> Self;
    fn constant(enclosure: Interval, float: f64) -> Self;
    fn float(self) -> f64;
    fn value(self, function: Function) -> Self;
    fn slope(self, function: Function) -> Self;
    fn dot(a: &[Self], b: &[Self]) -> Self;
}

impl Float for f64 {
    fn entry(ball: Ball, index: usize) -> Self {
        ball.center[index]
    }

    fn constant(_: Interval, float: f64) -> Self {
        float
    }

    fn float(self) -> f64 {
        self
    }

    fn value(self, function: Function) -> Self {
        function.value(self)
    }

    fn slope(self, function: Function) -> Self {
        function.slope(self)
    }

    fn dot(a: &[Self], b: &[Self]) -> Self {
        dense::dot(a, b)
    }
}

impl Float for Estimate {
    fn entry(ball: Ball, index: usize) -> Self {
        Self::new(ball.center[index], ball.radius)
    }

    fn constant(enclosure: Interval, _: f64) -> Self {
        enclosure.into()
    }

    fn float(self) -> f64 {
        self.value
    }

    fn value(self, function: Function) -> Self {
        function.estimate_value(self)
    }

    fn slope(self, function: Function) -> Self {
        function.estimate_slope(self)
    }

    /// Each product rounds once, and passes through fewer additions than there are terms.
    fn dot(a: &[Self], b: &[Self]) -> Self {
        let rounding = a.len() as f64 * UNIT;
        let mut value = 0.0;
        let mut error = 0.0;
        for (a, b) in a.iter().zip(b) {
            let product = a.value * b.value;
            value += product;
            error += rounding * product.abs()
                + a.value.abs() * b.error
                + a.error * (b.value.abs() + b.error);
        }
        Self::new(value, pad(error))
    }
}

pub(super) struct Machine<'a, T> {
    tape: &'a Tape,
    pub values: Vec<T>,
    /// The derivative of f by each node.
    adjoints: Vec<T>,
}

impl<'a, T: Float> Machine<'a, T> {
    pub fn new(tape: &'a Tape, points: [Ball; 2]) -> Self {
        let start = |node: &Node| match node.op {
            Op::Constant(enclosure, float) => T::constant(enclosure, float),
            Op::Input(side, k) => T::entry(points[side as usize], k),
            _ => T::from(0.0),
        };
        Self {
            tape,
            values: tape.nodes.iter().map(start).collect(),
            adjoints: Vec::new(),
        }
    }

    /// The node that an index names. The constants were derived only if it names one in every row.
    pub fn picked(&self, first: usize, index: usize) -> usize {
        first + self.values[index].float().round() as usize - 1
    }

    /// f for one sample.
    pub fn forward(&mut self, sample: Ball) -> T {
        for &(id, place) in &self.tape.loads {
            self.values[id] = T::entry(sample, place);
        }
        for &id in &self.tape.steps {
            let values = &self.values;
            self.values[id] = match self.tape.nodes[id].op {
                Op::Copy(a) => values[a],
                Op::Add(a, b) => values[a] + values[b],
                Op::Multiply(a, b) => values[a] * values[b],
                Op::Apply(function, a) => values[a].value(function),
                Op::Dot(a, b, count) => T::dot(&values[a..a + count], &values[b..b + count]),
                Op::Pick(first, _, index) => values[self.picked(first, index)],
                Op::Input(..) | Op::Column(_) | Op::Constant(..) => continue,
            };
        }
        self.values[self.tape.output]
    }

    /// Adds weight·∇f, of the last sample, to the gradients of some players. They must be the same
    /// in each call. `visit` hears of each operation on the way, with its adjoint.
    pub fn backward(&mut self, players: Players, weight: T, mut visit: impl FnMut(&Node, T, &[T])) {
        let zero = T::from(0.0);
        self.adjoints.resize(self.values.len(), zero);
        let output = &mut self.adjoints[self.tape.output];
        *output = *output + weight;
        for &id in self.tape.steps.iter().rev() {
            let node = &self.tape.nodes[id];
            if node.players & players == 0 {
                continue;
            }
            let adjoint = std::mem::replace(&mut self.adjoints[id], zero);
            visit(node, adjoint, &self.values);
            let Some((a, b, count)) = node.op.as_product() else {
                self.pass_on(node.op, adjoint);
                continue;
            };
            for (factor, [own, other]) in node.factors.into_iter().zip([[a, b], [b, a]]) {
                if factor & players != 0 {
                    let sums = &mut self.adjoints[own..own + count];
                    for (sum, value) in sums.iter_mut().zip(&self.values[other..]) {
                        *sum = *sum + adjoint * *value;
                    }
                }
            }
        }
    }

    /// For an operation that is no product.
    #[inline]
    fn pass_on(&mut self, op: Op, adjoint: T) {
        let (operand, share) = match op {
            Op::Copy(a) => (a, adjoint),
            Op::Pick(first, _, index) => (self.picked(first, index), adjoint),
            Op::Apply(function, a) => (a, adjoint * self.values[a].slope(function)),
            Op::Add(a, b) => {
                self.adjoints[b] = self.adjoints[b] + adjoint;
                (a, adjoint)
            }
            _ => return,
        };
        self.adjoints[operand] = self.adjoints[operand] + share;
    }

    /// What the calls of `backward` have added up.
    pub fn gradient(&self, side: Side) -> &[T] {
        self.adjoints.get(self.tape.run_of(side)).unwrap_or(&[])
    }
}
