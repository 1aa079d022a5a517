//! The typed graph of a claim: a list of operations, each on earlier ones. An operation that recurs
//! is listed once.

use super::exact::Literal;
use super::words::{Constant, Function, Quantity, Type};
use crate::enclosure::{Interval, Side};
use crate::syntax::{Comparison, Operator, Span};
use num_rational::BigRational;

/// The place of an operation in its graph.
pub(super) type Id = usize;

/// What a binder can range over. Outside every binder it is an input of the case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Variable {
    Dataset,
    /// Its argument, a dataset, with one sample replaced.
    Neighbour,
}

/// An operation that evaluates its first argument many times. Its other arguments are evaluated
/// once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Binder {
    /// The mean over datasets, whose size is the second argument.
    Expectation,
}

impl Binder {
    pub fn binds(self, variable: Variable) -> bool {
        match (self, variable) {
            (Self::Expectation, Variable::Dataset | Variable::Neighbour) => true,
        }
    }
}

/// What is done. The arguments stand in the [`Node`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Op {
    Literal(Literal),
    Constant(Constant),
    Point(String, Side),
    /// An input between its arguments, or above its one argument, and which ends it may equal.
    Ranged(String, [bool; 2]),
    Population,
    Variable(Variable),
    /// An objective, and ν.
    Regularize,
    Operator(Operator),
    Negate,
    Function(Function),
    /// An objective, its points, and λ if it takes one.
    Quantity(Quantity),
    /// Its argument is a combination of points whose weights sum to 1.
    Combination,
    Bind(Binder),
}

pub(super) struct Node {
    pub op: Op,
    pub args: Vec<Id>,
    pub kind: Type,
    pub span: Span,
    /// The variables that the value changes with.
    pub free: Vec<Variable>,
    /// For a binder, the operations that it repeats, in order.
    pub body: Vec<Id>,
    /// Whether this is built on `exp`, and so may leave the range of f64.
    pub is_exponential: bool,
}

/// Two numbers that are compared.
pub(super) struct Sides {
    pub left: Id,
    pub right: Id,
    /// Left minus right once like terms have cancelled: each coefficient, and what it multiplies
    /// unless that is 1.
    pub difference: Vec<(Interval, Option<Id>)>,
}

pub(super) struct Hypothesis {
    pub sides: Sides,
    pub comparison: Comparison,
    pub span: Span,
}

/// One inequality left ≤ right of the relation.
pub(super) struct Inequality {
    pub sides: Sides,
    /// The terms that the two sides add up, if there are more than the sides themselves.
    pub terms: Vec<Id>,
    pub spans: [Span; 2],
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Concavity {
    /// `assume mu > 0`
    Strong,
    /// `assume mu = 0`
    Mere,
}

#[derive(Default)]
pub(super) struct Graph {
    pub nodes: Vec<Node>,
    pub hypotheses: Vec<Hypothesis>,
    pub concavity: Option<(Concavity, Span)>,
    pub links: Vec<Inequality>,
    /// The operations that the hypotheses and the relation need, in order.
    pub plan: Vec<Id>,
    /// The values of the `for` and `let` that nothing uses. Their ranges and domains still count.
    pub unused: Vec<Id>,
    /// The further operations that those need, in order.
    pub unused_plan: Vec<Id>,
    /// Where an unused definition needs μ > 0 against `assume mu = 0`, so that no case meets the
    /// claim.
    pub contradiction: Option<Span>,
}

impl Graph {
    pub fn push(&mut self, op: Op, args: &[Id], kind: Type, span: Span) -> Id {
        let mut free = if let Op::Variable(variable) = op {
            vec![variable]
        } else {
            Vec::new()
        };
        for &variable in args.iter().flat_map(|&arg| &self.nodes[arg].free) {
            let is_bound = matches!(op, Op::Bind(binder) if binder.binds(variable));
            if !is_bound && !free.contains(&variable) {
                free.push(variable);
            }
        }
        let mut body = Vec::new();
        if let Op::Bind(binder) = op {
            body = self.needs([args[0]]);
            body.retain(|&id| self.repeats(binder, id));
        }
        let is_exponential = match op {
            Op::Function(Function::Exp) => true,
            Op::Operator(
                Operator::Add | Operator::Multiply | Operator::Divide | Operator::Power,
            )
            | Op::Function(Function::Sqrt | Function::Abs | Function::Min | Function::Max)
            | Op::Bind(Binder::Expectation) => {
                args.iter().any(|&arg| self.nodes[arg].is_exponential)
            }
            _ => false,
        };
        let is_exponential = is_exponential && kind == Type::Number;
        self.nodes.push(Node {
            op,
            args: args.into(),
            kind,
            span,
            free,
            body,
            is_exponential,
        });
        self.nodes.len() - 1
    }

    pub fn literal(&self, id: Id) -> Option<&BigRational> {
        if let Op::Literal(literal) = &self.nodes[id].op {
            Some(&literal.exact)
        } else {
            None
        }
    }

    fn repeats(&self, binder: Binder, id: Id) -> bool {
        self.nodes[id]
            .free
            .iter()
            .any(|&variable| binder.binds(variable))
    }

    /// The operations that `roots` need, in order. Those that a binder repeats are left to it.
    pub fn needs(&self, roots: impl IntoIterator<Item = Id>) -> Vec<Id> {
        let mut is_needed = vec![false; self.nodes.len()];
        roots.into_iter().for_each(|root| is_needed[root] = true);
        for (id, node) in self.nodes.iter().enumerate().rev() {
            if is_needed[id] {
                self.operands(node)
                    .into_iter()
                    .for_each(|operand| is_needed[operand] = true);
            }
        }
        (0..self.nodes.len()).filter(|&id| is_needed[id]).collect()
    }

    /// What must be known before a node is evaluated.
    fn operands(&self, node: &Node) -> Vec<Id> {
        let Op::Bind(binder) = node.op else {
            return node.args.clone();
        };
        let mut operands = self.below(&node.args);
        operands.retain(|&id| !self.repeats(binder, id));
        operands
    }

    /// Some operations and all that they are built on, inside binders too.
    pub fn below(&self, roots: &[Id]) -> Vec<Id> {
        let mut is_inside = vec![false; self.nodes.len()];
        let mut open = roots.to_vec();
        while let Some(id) = open.pop() {
            if !std::mem::replace(&mut is_inside[id], true) {
                open.extend(&self.nodes[id].args);
            }
        }
        (0..self.nodes.len()).filter(|&id| is_inside[id]).collect()
    }

    /// The terms that two sums add up, if there are more than two and not too many.
    pub fn terms(&self, sums: [Id; 2]) -> Vec<Id> {
        let mut open = sums.to_vec();
        let mut terms = Vec::new();
        for _ in 0..32 {
            let Some(id) = open.pop() else { break };
            match &self.nodes[id].op {
                Op::Operator(Operator::Add | Operator::Subtract) | Op::Negate => {
                    open.extend(&self.nodes[id].args)
                }
                Op::Literal(zero) if zero.enclosure == Interval::ZERO => {}
                _ => terms.push(id),
            }
        }
        let plain = terms.len() == 2 && terms.iter().all(|term| sums.contains(term));
        if plain { Vec::new() } else { terms }
    }
}
