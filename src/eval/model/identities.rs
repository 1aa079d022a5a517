//! Terms that are rewritten as they are built. Each identity holds wherever its left side is defined,
//! and its right side is smooth or has far better bounds.
//!
//! They are the logarithms of `sigmoid(t)`, of `1 - sigmoid(t)` and of sums of `exp`, a squared multiple of a norm,
//! `t^0`, and `(-1)^k` for a column of whole numbers.

use super::builder::Builder;
use super::tape::Op;
use minimax_check_core::enclosure::Interval;
use minimax_check_core::objective::Function;

/// How far below a term its form is looked at.
const DEPTH: usize = 6;

impl Builder {
    fn op(&self, id: usize) -> Op {
        self.nodes[id].op
    }

    pub fn is(&self, id: usize, value: f64) -> bool {
        self.constant(id).is_some_and(|it| it.0 == value.into())
    }

    /// The t of −t.
    fn negation_of(&self, id: usize) -> Option<usize> {
        match self.op(id) {
            Op::Multiply(a, b) if self.is(a, -1.0) => Some(b),
            Op::Multiply(a, b) if self.is(b, -1.0) => Some(a),
            _ => None,
        }
    }

    /// The t of function(t).
    fn argument(&self, function: Function, id: usize) -> Option<usize> {
        match self.op(id) {
            Op::Apply(applied, t) if applied == function => Some(t),
            _ => None,
        }
    }

    fn sigmoid(&mut self, factor: f64, t: usize) -> usize {
        let scaled = self.scale(factor, t);
        self.apply(Function::Sigmoid, scaled)
    }

    /// 0 + t = t, c − cσ(t) = cσ(−t), and c ± c·tanh t = 2cσ(±2t).
    pub fn known_sum(&mut self, first: usize, second: usize) -> Option<usize> {
        if self.is(first, 0.0) {
            return Some(second);
        }
        let (enclosure, c) = self.constant(first)?;
        let (factor, term) = self.as_multiple(second);
        let sign = [1.0, -1.0]
            .into_iter()
            .find(|it| it * c == factor && enclosure == c.into())?;
        let (factor, sigmoid) = match self.op(term) {
            Op::Apply(Function::Sigmoid, t) if sign < 0.0 => (c, self.sigmoid(-1.0, t)),
            Op::Apply(Function::Tanh, t) => (2.0 * c, self.sigmoid(2.0 * sign, t)),
            _ => return None,
        };
        Some(self.scale(factor, sigmoid))
    }

    /// A power of two or its negative, and what that multiplies.
    fn as_multiple(&self, mut id: usize) -> (f64, usize) {
        let mut factor = 1.0;
        for _ in 0..DEPTH {
            let Op::Multiply(a, b) = self.op(id) else {
                break;
            };
            let sizes = [1.0, 0.5, 2.0].into_iter().flat_map(|it| [it, -it]);
            let mut splits = sizes.flat_map(|it| [(it, a, b), (it, b, a)]);
            let Some((size, _, rest)) = splits.find(|it| self.is(it.1, it.0)) else {
                break;
            };
            (factor, id) = (factor * size, rest);
        }
        (factor, id)
    }

    /// 1·t = t, −(−t) = t, eᵗσ(−t) = σ(t), and a√s·b√s = ab·s.
    pub fn known_product(&mut self, first: usize, second: usize) -> Option<usize> {
        if self.is(first, 1.0) {
            return Some(second);
        }
        if self.is(first, -1.0) {
            return self.negation_of(second);
        }
        if let Some(term) = self.entropic(first, second) {
            return Some(term);
        }
        let t = self.argument(Function::Exp, first);
        if let Some((t, u)) = t.zip(self.argument(Function::Sigmoid, second))
            && (self.negation_of(u) == Some(t) || self.negation_of(t) == Some(u))
        {
            return Some(self.sigmoid(1.0, t));
        }
        let (a, square) = self.multiple_of_root(first, DEPTH)?;
        let (b, other) = self.multiple_of_root(second, DEPTH)?;
        (square == other).then(|| self.product([a, b, vec![square]].concat()))
    }

    /// t·log t as one function, and t·log(ct) = t·log t + t·log c for a number c > 0.
    pub fn entropic(&mut self, t: usize, log: usize) -> Option<usize> {
        let inner = self.argument(Function::Log, log)?;
        if inner == t {
            return Some(self.apply(Function::TimesLog, t));
        }
        let Op::Multiply(a, b) = self.op(inner) else {
            return None;
        };
        let is_factor =
            |it: &(usize, usize)| it.0 == t && self.constant(it.1).is_some_and(|c| c.0.lo() > 0.0);
        let (_, c) = [(a, b), (b, a)].into_iter().find(is_factor)?;
        let [own, log] =
            [(Function::TimesLog, t), (Function::Log, c)].map(|it| self.apply(it.0, it.1));
        let shift = self.multiply(log, t);
        Some(self.add(own, shift))
    }

    fn product(&mut self, factors: Vec<usize>) -> usize {
        let one = self.number(1.0);
        factors.into_iter().fold(one, |a, b| self.multiply(a, b))
    }

    /// 1/(1 + eᵗ) = σ(−t), and the logarithm of what is plainly positive.
    pub fn known_value(&mut self, function: Function, id: usize) -> Option<usize> {
        match (function, self.op(id)) {
            (Function::Reciprocal, Op::Add(a, b)) => {
                let exponential = [(a, b), (b, a)].into_iter().find(|it| self.is(it.0, 1.0));
                let t = self.argument(Function::Exp, exponential?.1)?;
                Some(self.sigmoid(-1.0, t))
            }
            (Function::Log, op) if self.is_positive(id, DEPTH) => self.logarithm(op),
            _ => None,
        }
    }

    /// log σ(t) = −softplus(−t), and log(a + b) = log a + softplus(log b − log a).
    fn logarithm(&mut self, op: Op) -> Option<usize> {
        Some(match op {
            Op::Apply(Function::Exp, t) => t,
            Op::Apply(Function::Sigmoid, t) => {
                let opposite = self.scale(-1.0, t);
                let softplus = self.apply(Function::Softplus, opposite);
                self.scale(-1.0, softplus)
            }
            Op::Apply(function, base) => {
                let exponent = function.exponent()?;
                let exponent = self.node(Op::Constant(exponent, exponent.mid()));
                let log = self.apply(Function::Log, base);
                self.multiply(exponent, log)
            }
            Op::Multiply(a, b) => {
                let [a, b] = [a, b].map(|it| self.apply(Function::Log, it));
                self.add(a, b)
            }
            Op::Add(a, b) => {
                // A constant comes first, so that log(eᵗ + 1) is softplus(t).
                let mut terms = [a, b];
                terms.sort_by_key(|it| self.constant(*it).is_none());
                let [a, b] = terms.map(|it| self.apply(Function::Log, it));
                let opposite = self.scale(-1.0, a);
                let difference = self.add(opposite, b);
                let softplus = self.apply(Function::Softplus, difference);
                self.add(a, softplus)
            }
            _ => return None,
        })
    }

    fn is_positive(&self, id: usize, depth: usize) -> bool {
        let is_positive = |id| depth > 0 && self.is_positive(id, depth - 1);
        match self.op(id) {
            Op::Constant(value, _) => value.lo() > 0.0,
            Op::Apply(Function::Exp | Function::Sigmoid, _) => true,
            Op::Apply(function, base) => function.exponent().is_some() && is_positive(base),
            Op::Add(a, b) | Op::Multiply(a, b) => is_positive(a) && is_positive(b),
            _ => false,
        }
    }

    fn is_sum_of_squares(&self, id: usize, depth: usize) -> bool {
        let is_one = |id| depth > 0 && self.is_sum_of_squares(id, depth - 1);
        match self.op(id) {
            Op::Constant(value, _) => value.lo() >= 0.0,
            Op::Apply(function, _) => function == Function::Square,
            Op::Dot(a, b, _) => a == b,
            Op::Add(a, b) | Op::Multiply(a, b) => is_one(a) && is_one(b),
            _ => false,
        }
    }

    /// The other factors and the s of a product with the factor √s, where s is a sum of squares.
    fn multiple_of_root(&self, id: usize, depth: usize) -> Option<(Vec<usize>, usize)> {
        match self.op(id) {
            Op::Apply(Function::Sqrt, s) if self.is_sum_of_squares(s, DEPTH) => Some((vec![], s)),
            Op::Multiply(a, b) if depth > 0 => [(a, b), (b, a)].into_iter().find_map(|(a, b)| {
                let (mut factors, square) = self.multiple_of_root(a, depth - 1)?;
                factors.push(b);
                Some((factors, square))
            }),
            _ => None,
        }
    }

    /// t⁰ = 1, and (a√s)ᵖ = aᵖ·s^(p/2): a norm has no derivative at 0, but its square has. For a
    /// negative number c and a whole k, cᵏ = (−1)ᵏ·|c|ᵏ.
    pub fn known_power(&mut self, base: usize, exponent: usize) -> Option<usize> {
        let Some((p, _)) = self.constant(exponent) else {
            self.constant(base).filter(|it| it.0.hi() < 0.0)?;
            if self.nodes[exponent].players != 0 {
                return None;
            }
            let sign = self.apply(Function::Parity, exponent);
            let size = self.scale(-1.0, base);
            let size = self.power(size, exponent);
            return Some(self.multiply(size, sign));
        };
        if p == Interval::ZERO {
            return Some(self.number(1.0));
        }
        let (factors, square) = self.multiple_of_root(base, DEPTH)?;
        let factor = self.product(factors);
        let factor = self.power(factor, exponent);
        let half = self.scale(0.5, exponent);
        let power = self.power(square, half);
        Some(self.multiply(factor, power))
    }
}
