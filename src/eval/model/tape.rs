//! f as a list of operations on numbers. Each takes values from above it, and a vector is a run of
//! them.

use minimax_check_core::enclosure::{Interval, Side};
use minimax_check_core::objective::Function;
use minimax_check_core::set::Set;
use minimax_check_lang::syntax::Span;
use std::ops::Range;

#[derive(Clone, Copy, Debug)]
pub(super) enum Op {
    /// An entry of x or of y.
    Input(Side, usize),
    /// An entry of the sample.
    Column(usize),
    /// An enclosure, and the float that plain arithmetic gives.
    Constant(Interval, f64),
    Copy(usize),
    Add(usize, usize),
    Multiply(usize, usize),
    Apply(Function, usize),
    /// The starts of two runs, and their length.
    Dot(usize, usize, usize),
    /// The start of a run, its length, and the number that names one entry, counting from 1.
    Pick(usize, usize, usize),
}

impl Op {
    pub fn operands(self) -> impl Iterator<Item = usize> {
        let one = |a: usize| a..a + 1;
        let [a, b]: [Range<usize>; 2] = match self {
            Self::Input(..) | Self::Column(_) | Self::Constant(..) => [0..0, 0..0],
            Self::Copy(a) | Self::Apply(_, a) => [one(a), 0..0],
            Self::Add(a, b) | Self::Multiply(a, b) => [one(a), one(b)],
            Self::Dot(a, b, count) => [a..a + count, b..b + count],
            Self::Pick(first, count, index) => [first..first + count, one(index)],
        };
        a.chain(b)
    }

    /// A product is an inner product of length 1.
    #[inline]
    pub fn as_product(self) -> Option<(usize, usize, usize)> {
        match self {
            Self::Multiply(a, b) => Some((a, b, 1)),
            Self::Dot(a, b, count) => Some((a, b, count)),
            _ => None,
        }
    }
}

/// A set of players, with a bit for each.
pub(super) type Players = u8;

pub(super) fn only(side: Side) -> Players {
    1 << side as u8
}

#[derive(Clone, Copy)]
pub(super) struct Node {
    pub op: Op,
    /// As a polynomial in x, y and a sample that the generator chooses. 3 is anything beyond 2.
    pub degree: u8,
    /// On whom it depends. For a product, also on whom each factor does.
    pub players: Players,
    pub factors: [Players; 2],
    /// Whether it depends on the sample.
    pub varies: bool,
    pub span: Span,
}

pub(super) const BOTH: Players = 3;

/// Operations in order. Those that are the same for all samples are done once.
pub(super) struct Steps {
    pub shared: Vec<usize>,
    pub varying: Vec<usize>,
}

/// The operations that the gradients of some players take. That of both has the value of f too.
pub(super) struct Plan {
    pub forward: Steps,
    pub backward: Steps,
}

/// Marks all that the marked nodes are made from.
pub(super) fn mark_operands(nodes: &[Node], is_marked: &mut [bool]) {
    for (id, node) in nodes.iter().enumerate().rev() {
        if is_marked[id] {
            for operand in node.op.operands() {
                is_marked[operand] = true;
            }
        }
    }
}

impl Steps {
    fn new(nodes: &[Node], ids: impl Iterator<Item = usize>) -> Self {
        let (varying, shared) = ids.partition(|id| nodes[*id].varies);
        Self { shared, varying }
    }
}

impl Plan {
    fn new(nodes: &[Node], steps: &[usize], players: Players) -> Self {
        let moving = || {
            steps
                .iter()
                .copied()
                .filter(|id| nodes[*id].players & players != 0)
        };
        let mut is_read = vec![players == BOTH; nodes.len()];
        for node in moving().map(|id| &nodes[id]) {
            if let Op::Apply(_, read) | Op::Pick(.., read) = node.op {
                is_read[read] = true;
            } else if let Some((a, b, count)) = node.op.as_product() {
                for (factor, other) in node.factors.into_iter().zip([b, a]) {
                    if factor & players != 0 {
                        is_read[other..other + count].fill(true);
                    }
                }
            }
        }
        mark_operands(nodes, &mut is_read);
        Self {
            forward: Steps::new(nodes, steps.iter().copied().filter(|id| is_read[*id])),
            backward: Steps::new(nodes, moving().rev()),
        }
    }
}

pub(super) struct Tape {
    pub nodes: Vec<Node>,
    pub output: usize,
    /// X, Y and, if the generator chooses it, the set of the sample.
    pub sets: Vec<Set>,
    /// Where x and y start.
    pub inputs: [usize; 2],
    /// Of the nodes that f needs: the runs of columns, each with its places in the sample, and the operations.
    pub loads: Vec<(usize, Range<usize>)>,
    pub steps: Vec<usize>,
    /// Whether a node enters a term that is not linear, whose second derivative needs its gradient.
    pub is_inside: Vec<bool>,
    /// The places of the columns from which an index is made.
    pub indices: Vec<usize>,
    plans: [Plan; 3],
}

impl Tape {
    pub fn new(nodes: Vec<Node>, output: usize, sets: Vec<Set>, inputs: [usize; 2]) -> Self {
        let mut is_needed = vec![false; nodes.len()];
        let mut is_inside = is_needed.clone();
        is_needed[output] = true;
        mark_operands(&nodes, &mut is_needed);
        for (id, node) in nodes.iter().enumerate().rev() {
            let is_curved = matches!(node.op, Op::Apply(..)) || !node.factors.contains(&0);
            for operand in node.op.operands() {
                is_inside[operand] |= is_needed[id] && (is_curved || is_inside[id]);
            }
        }
        let mut loads = Vec::<(usize, usize)>::new();
        let mut steps = Vec::new();
        for id in (0..nodes.len()).filter(|id| is_needed[*id]) {
            match nodes[id].op {
                Op::Input(..) | Op::Constant(..) => {}
                Op::Column(place) => loads.push((id, place)),
                _ => steps.push(id),
            }
        }
        let mut is_index = vec![false; nodes.len()];
        for &id in &steps {
            if let Op::Pick(.., index) = nodes[id].op {
                is_index[index] = true;
            }
        }
        mark_operands(&nodes, &mut is_index);
        let runs = loads.chunk_by(|a, b| (a.0 + 1, a.1 + 1) == *b);
        Self {
            loads: runs
                .map(|it| (it[0].0, it[0].1..it[0].1 + it.len()))
                .collect(),
            indices: loads
                .iter()
                .filter(|it| is_index[it.0])
                .map(|it| it.1)
                .collect(),
            plans: [1, 2, BOTH].map(|players| Plan::new(&nodes, &steps, players)),
            nodes,
            output,
            sets,
            inputs,
            steps,
            is_inside,
        }
    }

    /// That of another node, or on other sets.
    pub fn with(&self, output: usize, sets: Vec<Set>) -> Self {
        Self::new(self.nodes.clone(), output, sets, self.inputs)
    }

    pub fn plan(&self, players: Players) -> &Plan {
        &self.plans[usize::from(players) - 1]
    }

    pub fn is_unbounded(&self) -> bool {
        self.sets.iter().any(Set::is_whole)
    }

    pub fn dim(&self, side: Side) -> usize {
        self.sets[side as usize].dim()
    }

    pub fn run_of(&self, side: Side) -> Range<usize> {
        let first = self.inputs[side as usize];
        first..first + self.dim(side)
    }
}
