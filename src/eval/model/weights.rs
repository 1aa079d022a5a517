//! Models whose y holds weights: the entropy that is taken out of f, and a weight for each of many rows.

use super::builder::Builder;
use super::tape::{Node, Op, Tape, mark_operands};
use minimax_check_core::enclosure::{Interval, Side};
use minimax_check_core::objective::Function;
use minimax_check_core::set::Set;

/// Stands for the place of the row's own number, which comes after its cells.
pub(super) const ROW: usize = usize::MAX;

impl Builder {
    /// The number that multiplies each node in a sum. It is undefined for a node that enters in any other way.
    fn multiples(&self, sum: usize) -> Vec<Interval> {
        let mut multiples = vec![Interval::ZERO; self.nodes.len()];
        multiples[sum] = Interval::ONE;
        let number = |id: usize| self.constant(id).map_or(Interval::UNDEFINED, |it| it.0);
        for (id, node) in self.nodes.iter().enumerate().rev() {
            let own = multiples[id];
            if own == Interval::ZERO {
                continue;
            }
            let mut add =
                |id: usize, factor: Interval| multiples[id] = multiples[id] + own * factor;
            if let Some((a, b, count)) = node.op.as_product() {
                for k in 0..count {
                    add(a + k, number(b + k));
                    add(b + k, number(a + k));
                }
                continue;
            }
            let is_linear = matches!(node.op, Op::Copy(_) | Op::Add(..));
            for operand in node.op.operands() {
                add(
                    operand,
                    if is_linear {
                        Interval::ONE
                    } else {
                        Interval::UNDEFINED
                    },
                );
            }
        }
        multiples
    }

    /// Of a vector whose entries are one function of those of y, that function of another node.
    pub fn entry_at(
        &mut self,
        entries: &[usize],
        y: &[usize],
        own: usize,
        depth: usize,
    ) -> Option<usize> {
        if entries == y {
            return Some(own);
        }
        if entries.iter().all(|it| *it == entries[0]) {
            return Some(entries[0]);
        }
        let first = self.nodes[entries[0]].op;
        let operands = |id: &usize| match (first, self.nodes[*id].op) {
            (Op::Add(..), Op::Add(a, b)) | (Op::Multiply(..), Op::Multiply(a, b)) => Some((a, b)),
            (Op::Apply(f, _), Op::Apply(g, a)) if f == g => Some((a, entries[0])),
            _ => None,
        };
        let (a, b): (Vec<_>, Vec<_>) = entries.iter().map(operands).collect::<Option<_>>()?;
        let depth = depth.checked_sub(1)?;
        let (a, b) = (
            self.entry_at(&a, y, own, depth)?,
            self.entry_at(&b, y, own, depth)?,
        );
        Some(match first {
            Op::Add(..) => self.add(a, b),
            Op::Apply(function, _) => self.apply(function, a),
            _ => self.multiply(a, b),
        })
    }

    /// If f is τ·entropy(y) plus other terms, with τ > 0, this leaves those and gives τ.
    pub fn take_entropy(&mut self, output: usize, dim: usize) -> Option<Interval> {
        let is_term = |id: &usize| match self.nodes[*id].op {
            Op::Apply(Function::TimesLog, t) => matches!(self.nodes[t].op, Op::Input(Side::Y, _)),
            _ => false,
        };
        let terms = Vec::from_iter((0..self.nodes.len()).filter(is_term));
        (terms.len() == dim).then_some(())?;
        let multiples = self.multiples(output);
        let tau = -multiples[terms[0]];
        (tau.lo() > 0.0 && tau.is_finite() && terms.iter().all(|it| -multiples[*it] == tau))
            .then_some(())?;
        for id in terms {
            self.nodes[id].op = Op::Constant(Interval::ZERO, 0.0);
        }
        // On whom each node depends has changed.
        for node in std::mem::take(&mut self.nodes) {
            self.span = node.span;
            self.push(node.op);
        }
        Some(tau)
    }
}

impl Tape {
    /// The same with a y of one entry in [0, 1], which stands for `y[row]`. If f depends on y in any other way, the
    /// error is a node that does.
    pub fn with_own_weight(&self, row: usize) -> Result<Self, &Node> {
        let y = self.run_of(Side::Y);
        let mut nodes = self.nodes.clone();
        for id in self.steps.iter().copied() {
            match nodes[id].op {
                Op::Pick(first, count, index)
                    if (first..first + count) == y
                        && matches!(nodes[index].op, Op::Column(it) if it == row) =>
                {
                    nodes[id].op = Op::Copy(y.start)
                }
                op if op.operands().any(|it| y.contains(&it)) => return Err(&self.nodes[id]),
                _ => {}
            }
        }
        let mut is_kept = vec![false; nodes.len()];
        is_kept[self.run_of(Side::X)].fill(true);
        is_kept[y.start] = true;
        is_kept[self.output] = true;
        mark_operands(&nodes, &mut is_kept);

        let mut places = vec![0; nodes.len()];
        let mut kept = Vec::new();
        for (id, node) in nodes.into_iter().enumerate().filter(|it| is_kept[it.0]) {
            places[id] = kept.len();
            let op = match node.op {
                Op::Copy(a) => Op::Copy(places[a]),
                Op::Add(a, b) => Op::Add(places[a], places[b]),
                Op::Multiply(a, b) => Op::Multiply(places[a], places[b]),
                Op::Apply(function, a) => Op::Apply(function, places[a]),
                Op::Dot(a, b, count) => Op::Dot(places[a], places[b], count),
                Op::Pick(first, count, index) => Op::Pick(places[first], count, places[index]),
                op => op,
            };
            kept.push(Node { op, ..node });
        }
        let sets = vec![self.sets[0].clone(), Set::between(&[0.0], &[1.0])];
        Ok(Self::new(
            kept,
            places[self.output],
            sets,
            self.inputs.map(|it| places[it]),
        ))
    }
}
