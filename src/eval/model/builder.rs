//! Adding operations to a tape. A value is a list of nodes, and a number is a list of one.

use super::tape::{Node, Op, Players, only};
use minimax_check_core::enclosure::Interval;
use minimax_check_core::objective::Function;
use minimax_check_lang::syntax::Span;
use std::collections::HashMap;

#[derive(Default)]
pub(super) struct Builder {
    pub nodes: Vec<Node>,
    /// Where the operations that are added now were typed.
    pub span: Span,
    /// Whether the generator chooses the sample, so that it is a variable too.
    pub has_random_samples: bool,
    /// The same operation is one node, so that the bounds know it to have one value.
    known: HashMap<String, usize>,
    runs: HashMap<Vec<usize>, usize>,
}

impl Builder {
    /// The degree and the players of some nodes together.
    fn joined(&self, ids: impl Iterator<Item = usize>) -> (u8, Players) {
        let nodes = ids.map(|id| &self.nodes[id]);
        nodes.fold((0, 0), |all, it| (all.0.max(it.degree), all.1 | it.players))
    }

    pub fn push(&mut self, op: Op) -> usize {
        let (degree, players) = self.joined(op.operands());
        let mut node = Node {
            op,
            degree,
            players,
            factors: [0; 2],
            varies: matches!(op, Op::Column(_)) || op.operands().any(|it| self.nodes[it].varies),
            span: self.span,
        };
        if let Some((a, b, count)) = op.as_product() {
            let [a, b] = [a, b].map(|start| self.joined(start..start + count));
            node.degree = (a.0 + b.0).min(3);
            node.factors = [a.1, b.1];
        }
        match op {
            Op::Apply(Function::Square, _) => node.degree = (2 * degree).min(3),
            Op::Apply(..) => node.degree = 3 * degree.min(1),
            Op::Input(side, _) => (node.degree, node.players) = (1, only(side)),
            Op::Column(_) => node.degree = self.has_random_samples.into(),
            _ => {}
        }
        self.nodes.push(node);
        self.nodes.len() - 1
    }

    pub fn node(&mut self, op: Op) -> usize {
        let key = format!("{op:?}");
        let id = self
            .known
            .get(&key)
            .copied()
            .unwrap_or_else(|| self.push(op));
        self.known.insert(key, id);
        id
    }

    pub fn number(&mut self, value: f64) -> usize {
        self.node(Op::Constant(value.into(), value))
    }

    pub fn constant(&self, id: usize) -> Option<(Interval, f64)> {
        match self.nodes[id].op {
            Op::Constant(enclosure, float) => Some((enclosure, float)),
            _ => None,
        }
    }

    pub fn add(&mut self, a: usize, b: usize) -> usize {
        if let Some((a, b)) = self.constant(a).zip(self.constant(b)) {
            return self.node(Op::Constant(a.0 + b.0, a.1 + b.1));
        }
        let known = self.known_sum(a, b).or_else(|| self.known_sum(b, a));
        known.unwrap_or_else(|| self.node(Op::Add(a.min(b), a.max(b))))
    }

    pub fn multiply(&mut self, a: usize, b: usize) -> usize {
        if let Some((a, b)) = self.constant(a).zip(self.constant(b)) {
            return self.node(Op::Constant(a.0 * b.0, a.1 * b.1));
        }
        let known = self.known_product(a, b);
        match known.or_else(|| self.known_product(b, a)) {
            Some(known) => known,
            None if a == b => self.apply(Function::Square, a),
            None => self.node(Op::Multiply(a.min(b), a.max(b))),
        }
    }

    pub fn scale(&mut self, factor: f64, a: usize) -> usize {
        let factor = self.number(factor);
        self.multiply(factor, a)
    }

    /// A quotient of constants is taken at once, so that 6/3 is exactly 2.
    pub fn divide(&mut self, a: usize, b: usize) -> usize {
        match self.constant(a).zip(self.constant(b)) {
            Some((a, b)) if (a.0 / b.0).is_finite() => {
                self.node(Op::Constant(a.0 / b.0, a.1 / b.1))
            }
            _ => {
                let reciprocal = self.apply(Function::Reciprocal, b);
                self.multiply(a, reciprocal)
            }
        }
    }

    pub fn apply(&mut self, function: Function, a: usize) -> usize {
        if let Some((enclosure, float)) = self.constant(a)
            && let Some(value) = function.checked(enclosure)
        {
            return self.node(Op::Constant(value, function.value(float)));
        }
        let known = self.known_value(function, a);
        known.unwrap_or_else(|| self.node(Op::Apply(function, a)))
    }

    pub fn power(&mut self, base: usize, exponent: usize) -> usize {
        if self.is(exponent, 1.0) || self.is(base, 1.0) {
            return base;
        }
        match (self.known_power(base, exponent), self.constant(exponent)) {
            (Some(known), _) => known,
            _ if self.is(exponent, 2.0) => self.apply(Function::Square, base),
            (_, Some((p, _))) => self.apply(Function::Power(p), base),
            (_, None) => {
                let log = self.apply(Function::Log, base);
                let product = self.multiply(exponent, log);
                self.apply(Function::Exp, product)
            }
        }
    }

    /// The terms of a sum that differ between samples, or the others.
    pub fn part(&mut self, sum: usize, varies: bool) -> usize {
        let mut parts = Vec::<Option<usize>>::new();
        for id in 0..=sum {
            let node = self.nodes[id];
            let part = match node.op {
                Op::Add(a, b) if node.varies => parts[a]
                    .into_iter()
                    .chain(parts[b])
                    .reduce(|a, b| self.add(a, b)),
                Op::Multiply(a, b) if node.varies && self.constant(a).is_some() => {
                    parts[b].map(|b| self.multiply(a, b))
                }
                Op::Multiply(a, b) if node.varies && self.constant(b).is_some() => {
                    parts[a].map(|a| self.multiply(a, b))
                }
                _ => (node.varies == varies).then_some(id),
            };
            parts.push(part);
        }
        parts[sum].unwrap_or_else(|| self.number(0.0))
    }

    /// The start of a run of nodes with these values.
    pub fn run(&mut self, entries: &[usize]) -> usize {
        if entries.windows(2).all(|pair| pair[1] == pair[0] + 1) {
            return entries[0];
        }
        if !self.runs.contains_key(entries) {
            self.runs.insert(entries.into(), self.nodes.len());
            for &id in entries {
                self.push(match self.nodes[id].op {
                    op @ (Op::Column(_) | Op::Constant(..)) => op,
                    _ => Op::Copy(id),
                });
            }
        }
        self.runs[entries]
    }

    pub fn dot(&mut self, a: &[usize], b: &[usize]) -> usize {
        let term =
            |(a, b): (&usize, &usize)| self.entropic(*a, *b).or_else(|| self.entropic(*b, *a));
        if let Some(terms) = a.iter().zip(b).map(term).collect::<Option<Vec<_>>>() {
            return self.sum(&terms);
        }
        let [first, second] = [a, b].map(|entries| self.run(entries));
        self.node(Op::Dot(first.min(second), first.max(second), a.len()))
    }

    /// A sum of products is an inner product, whose range follows the sets.
    pub fn sum(&mut self, entries: &[usize]) -> usize {
        let one = self.number(1.0);
        let factors = |&id: &usize| match self.nodes[id].op {
            Op::Apply(Function::Square, a) => (a, a),
            Op::Multiply(a, b) if self.nodes[a].degree <= self.nodes[b].degree => (a, b),
            Op::Multiply(a, b) => (b, a),
            _ => (one, id),
        };
        let (a, b): (Vec<_>, Vec<_>) = entries.iter().map(factors).unzip();
        self.dot(&a, &b)
    }
}
