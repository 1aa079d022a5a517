//! A compiled claim: a list of operations, each on earlier ones. An operation that recurs is listed once.

use super::affine::Affine;
use super::{Parsed, Span, fault};
use crate::enclosure::{Interval, Side};
use crate::limits;

/// The place of an operation in its program.
pub(super) type Id = usize;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Type {
    Number,
    Vector(Side),
    Objective,
}

/// What is done. The arguments stand in the [`Node`].
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Op {
    Literal(Interval),
    /// A constant of the problem, or `n`, `lambda` or `nu`.
    Constant(&'static str),
    Point(String),
    /// An input between its arguments, or above its one argument, and which ends it may equal.
    Ranged(String, [bool; 2]),
    Population,
    Dataset,
    Neighbour,
    Regularize,
    /// A function or an operator, by its name in the language.
    Call(&'static str),
    /// Its argument is a combination of points whose weights sum to 1.
    Combination,
    Expectation,
}

pub(super) struct Node {
    pub op: Op,
    pub args: Vec<Id>,
    pub kind: Type,
    pub span: Span,
    /// Whether the value changes with the dataset.
    pub random: bool,
    pub affine: Affine,
}

/// `left` compared with `right`, by one of the lexer's comparisons.
#[derive(Clone, Copy)]
pub(super) struct Comparison {
    pub left: Id,
    pub symbol: &'static str,
    pub right: Id,
    pub span: Span,
}

#[derive(Default)]
pub(super) struct Program {
    pub nodes: Vec<Node>,
    pub hypotheses: Vec<Comparison>,
    /// `mu > 0` is true, and `mu = 0` is false.
    pub concavity: Option<(bool, Span)>,
    /// The two sides of each link, and the terms that they add up.
    pub links: Vec<(Id, Id, Vec<Id>)>,
    /// The operations that run once, in order.
    pub plan: Vec<Id>,
}

impl Program {
    pub fn push(&mut self, op: Op, args: &[Id], kind: Type, span: Span) -> Parsed<Id> {
        if let Some(known) = self.nodes.iter().position(|node| node.op == op && node.args == args) {
            return Ok(known);
        }
        if self.nodes.len() == limits::OPERATIONS {
            return fault(
                span,
                format!("the claim has more than the limit of {} operations", limits::OPERATIONS),
                "split it up",
            );
        }
        let random = matches!(op, Op::Dataset | Op::Neighbour)
            || (op != Op::Expectation && args.iter().any(|&arg| self.nodes[arg].random));
        let affine = Affine::of(&op, args, kind, &self.nodes);
        self.nodes.push(Node { op, args: args.into(), kind, span, random, affine });
        Ok(self.nodes.len() - 1)
    }

    /// The operations that `roots` need, in order. Those that an expectation repeats for each dataset are left to it.
    pub fn needs(&self, roots: impl IntoIterator<Item = Id>) -> Vec<Id> {
        let (mut outside, mut inside) = (vec![false; self.nodes.len()], vec![false; self.nodes.len()]);
        roots.into_iter().for_each(|root| outside[root] = true);
        for (id, node) in self.nodes.iter().enumerate().rev() {
            outside[id] |= inside[id] && !node.random;
            for &arg in &node.args {
                inside[arg] |= inside[id] || (outside[id] && node.op == Op::Expectation);
                outside[arg] |= outside[id] && node.op != Op::Expectation;
            }
        }
        (0..self.nodes.len()).filter(|&id| outside[id]).collect()
    }

    /// The terms that some sums add up, if there are more than two and not too many.
    pub fn terms(&self, sums: [Id; 2]) -> Vec<Id> {
        let (mut open, mut terms) = (sums.to_vec(), Vec::new());
        for _ in 0..32 {
            let Some(id) = open.pop() else { break };
            match &self.nodes[id].op {
                Op::Call("+" | "-" | "neg") => open.extend(&self.nodes[id].args),
                Op::Literal(zero) if *zero == Interval::ZERO => {}
                _ => terms.push(id),
            }
        }
        let plain = terms.len() == 2 && terms.iter().all(|term| sums.contains(term));
        if plain { Vec::new() } else { terms }
    }
}
