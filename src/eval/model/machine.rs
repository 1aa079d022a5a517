//! Running a tape: forward for the value, and backward for a gradient, at a small multiple of that
//! cost in any dimension. It runs on N samples at once, in loops that the compiler vectorises.

use super::tape::{Node, Op, Players, Tape};
use minimax_check_core::dense;
use minimax_check_core::enclosure::{Ball, Estimate, Interval, Side, UNIT, pad};
use minimax_check_core::objective::Function;
use std::array::from_fn;
use std::ops::{Add, Mul};

/// A plain float for the solvers, or one with a bound on its error for the certificates.
pub(super) trait Float:
    Copy + Send + Sync + From<f64> + Add<Output = Self> + Mul<Output = Self>
{
    fn within(center: f64, radius: f64) -> Self;
    fn constant(enclosure: Interval, float: f64) -> Self;
    fn float(self) -> f64;
    fn value(self, function: Function) -> Self;
    fn slope(self, function: Function) -> Self;
    fn dot<const N: usize>(a: &[[Self; N]], b: &[[Self; N]]) -> [Self; N];
}

impl Float for f64 {
    fn within(center: f64, _: f64) -> Self {
        center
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

    #[inline]
    fn dot<const N: usize>(a: &[[Self; N]], b: &[[Self; N]]) -> [Self; N] {
        if N == 1 {
            return [dense::dot(a.as_flattened(), b.as_flattened()); N];
        }
        let mut sum = [0.0; N];
        for (a, b) in a.iter().zip(b) {
            add_product(&mut sum, a, b);
        }
        sum
    }
}

impl Float for Estimate {
    fn within(center: f64, radius: f64) -> Self {
        Self::new(center, radius)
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
    #[inline]
    fn dot<const N: usize>(a: &[[Self; N]], b: &[[Self; N]]) -> [Self; N] {
        let rounding = a.len() as f64 * UNIT;
        let mut values = [0.0; N];
        let mut errors = [0.0; N];
        for (a, b) in a.iter().zip(b) {
            for k in 0..N {
                let (a, b) = (a[k], b[k]);
                let product = a.value * b.value;
                values[k] += product;
                errors[k] += rounding * product.abs()
                    + a.value.abs() * b.error
                    + a.error * (b.value.abs() + b.error);
            }
        }
        from_fn(|k| Self::new(values[k], pad(errors[k])))
    }
}

#[inline(always)]
pub(super) fn product<T: Float, const N: usize>(a: &[T; N], b: &[T; N]) -> [T; N] {
    from_fn(|k| a[k] * b[k])
}

#[inline(always)]
fn add<T: Float, const N: usize>(sum: &mut [T; N], term: &[T; N]) {
    for k in 0..N {
        sum[k] = sum[k] + term[k];
    }
}

#[inline(always)]
pub(super) fn add_product<T: Float, const N: usize>(sum: &mut [T; N], a: &[T; N], b: &[T; N]) {
    for k in 0..N {
        sum[k] = sum[k] + a[k] * b[k];
    }
}

/// The sum over all samples.
pub(super) fn total<T: Float, const N: usize>(terms: &[T; N]) -> T {
    terms[1..].iter().fold(terms[0], |sum, it| sum + *it)
}

/// The samples of one run must agree in their indices.
pub(super) struct Machine<'a, T, const N: usize> {
    tape: &'a Tape,
    players: Players,
    /// Of the nodes that the players' plan computes.
    pub values: Vec<[T; N]>,
    /// The derivative of f by each node.
    adjoints: Vec<[T; N]>,
}

impl<'a, T: Float, const N: usize> Machine<'a, T, N> {
    pub fn new(tape: &'a Tape, players: Players, points: [Ball; 2]) -> Self {
        let start = |node: &Node| match node.op {
            Op::Constant(enclosure, float) => [T::constant(enclosure, float); N],
            Op::Input(side, k) => {
                let ball = points[side as usize];
                [T::within(ball.center[k], ball.radius); N]
            }
            _ => [T::from(0.0); N],
        };
        let mut machine = Self {
            tape,
            players,
            values: tape.nodes.iter().map(start).collect(),
            adjoints: Vec::new(),
        };
        machine.compute(&tape.plan(players).forward.shared);
        machine
    }

    /// The node that an index names. The constants were derived only if it names one in every row.
    pub fn picked(&self, first: usize, index: usize) -> usize {
        first + (self.values[index][0].float() - 0.5) as usize
    }

    #[inline]
    pub fn forward<'b>(&mut self, samples: impl IntoIterator<Item = Ball<'b>>) {
        for (k, sample) in (0..N).zip(samples) {
            for (first, places) in &self.tape.loads {
                for (values, cell) in self.values[*first..]
                    .iter_mut()
                    .zip(&sample.center[places.clone()])
                {
                    values[k] = T::within(*cell, sample.radius);
                }
            }
        }
        self.compute(&self.tape.plan(self.players).forward.varying);
    }

    fn compute(&mut self, steps: &[usize]) {
        for &id in steps {
            let values = &self.values;
            self.values[id] = match self.tape.nodes[id].op {
                Op::Copy(a) => values[a],
                Op::Add(a, b) => from_fn(|k| values[a][k] + values[b][k]),
                Op::Multiply(a, b) => product(&values[a], &values[b]),
                Op::Apply(function, a) => from_fn(|k| values[a][k].value(function)),
                Op::Dot(a, b, count) => T::dot(&values[a..a + count], &values[b..b + count]),
                Op::Pick(first, _, index) => values[self.picked(first, index)],
                Op::Input(..) | Op::Column(_) | Op::Constant(..) => continue,
            };
        }
    }

    /// Adds weight·∇f of the last samples, as far as the nodes that all samples share. `visit` hears of each
    /// operation on the way, with its adjoint.
    pub fn backward(&mut self, weights: [T; N], visit: impl FnMut(&Node, &[T; N], &[[T; N]])) {
        self.adjoints.resize(self.values.len(), [T::from(0.0); N]);
        add(&mut self.adjoints[self.tape.output], &weights);
        self.pass_back(&self.tape.plan(self.players).backward.varying, visit);
    }

    /// Takes the sum the rest of the way, after one call of `backward` or more.
    pub fn finish(&mut self, visit: impl FnMut(&Node, &[T; N], &[[T; N]])) {
        self.pass_back(&self.tape.plan(self.players).backward.shared, visit);
    }

    fn pass_back(&mut self, steps: &[usize], mut visit: impl FnMut(&Node, &[T; N], &[[T; N]])) {
        for &id in steps {
            let node = &self.tape.nodes[id];
            let adjoint = std::mem::replace(&mut self.adjoints[id], [T::from(0.0); N]);
            visit(node, &adjoint, &self.values);
            let Some((a, b, count)) = node.op.as_product() else {
                self.pass_on(node.op, &adjoint);
                continue;
            };
            for (factor, [own, other]) in node.factors.into_iter().zip([[a, b], [b, a]]) {
                if factor & self.players != 0 {
                    let sums = &mut self.adjoints[own..own + count];
                    for (sum, value) in sums.iter_mut().zip(&self.values[other..]) {
                        add_product(sum, &adjoint, value);
                    }
                }
            }
        }
    }

    /// For an operation that is no product.
    #[inline]
    fn pass_on(&mut self, op: Op, adjoint: &[T; N]) {
        match op {
            Op::Copy(a) => add(&mut self.adjoints[a], adjoint),
            Op::Pick(first, _, index) => {
                let picked = self.picked(first, index);
                add(&mut self.adjoints[picked], adjoint);
            }
            Op::Apply(function, a) => {
                let slopes = self.values[a].map(|it| it.slope(function));
                add_product(&mut self.adjoints[a], adjoint, &slopes);
            }
            Op::Add(a, b) => {
                add(&mut self.adjoints[a], adjoint);
                add(&mut self.adjoints[b], adjoint);
            }
            _ => {}
        }
    }

    /// The finished sum for one player, which then starts again at 0.
    pub fn take_gradient(&mut self, side: Side) -> impl Iterator<Item = T> {
        let entries = self.adjoints[self.tape.run_of(side)].iter_mut();
        entries.map(|it| total(&std::mem::replace(it, [T::from(0.0); N])))
    }
}
