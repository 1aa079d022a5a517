//! The typed graph of a claim: a list of operations, each on earlier ones. An operation that recurs
//! is listed once.

use super::exact::Literal;
pub(crate) use super::words::{Constant, Function, Quantity, Type};
use crate::enclosure::{Interval, Side};
use crate::syntax::{Comparison, Operator, Span};
use num_rational::BigRational;

/// The place of an operation in its graph.
pub(crate) type Id = usize;

/// What a binder can range over. Outside every binder it is an input of the case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Variable {
    Dataset,
    /// Its argument, a dataset, with one sample replaced.
    Neighbour,
    /// The atom of the `draw` with this number. Outside every binder it is each atom in turn.
    Draw(usize),
}

/// An operation that evaluates its first argument many times. Its other arguments are evaluated
/// once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Binder {
    /// The mean over datasets, whose size is the second argument.
    Expectation,
}

impl Binder {
    pub fn binds(self, variable: Variable) -> bool {
        match (self, variable) {
            (Self::Expectation, Variable::Dataset | Variable::Neighbour) => true,
            (Self::Expectation, Variable::Draw(_)) => false,
        }
    }
}

/// An input above its first argument. Its second is its upper end, or else its typical distance
/// from the first.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Ranged {
    pub name: String,
    /// Which ends it may equal.
    pub closed: [bool; 2],
    pub is_bounded: bool,
}

/// What is done. The arguments stand in the [`Node`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Op {
    Literal(Literal),
    Constant(Constant),
    Point(String, Side),
    /// Any vector of the dimension of X.
    Anywhere(String),
    Ranged(Ranged),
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

impl Op {
    /// Whether it takes one of two candidates.
    pub fn is_choice(&self) -> bool {
        matches!(
            self,
            Self::Function(Function::Abs | Function::Min | Function::Max)
        )
    }
}

pub(crate) struct Node {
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
pub(crate) struct Sides {
    pub left: Id,
    pub right: Id,
    /// Left minus right once like terms have cancelled: each coefficient, and what it multiplies
    /// unless that is 1.
    pub difference: Vec<(Interval, Option<Id>)>,
}

pub(crate) struct Hypothesis {
    pub sides: Sides,
    pub comparison: Comparison,
    pub span: Span,
}

impl Hypothesis {
    /// The side that it makes the smaller, and the larger.
    pub fn order(&self) -> Option<[Id; 2]> {
        let Sides { left, right, .. } = self.sides;
        match self.comparison {
            Comparison::AtMost | Comparison::Below | Comparison::Equal => Some([left, right]),
            Comparison::AtLeast | Comparison::Above => Some([right, left]),
            Comparison::Unequal => None,
        }
    }
}

/// One inequality left ≤ right of the relation.
pub(crate) struct Inequality {
    pub sides: Sides,
    /// The terms that the two sides add up, if there are more than the sides themselves.
    pub terms: Vec<Id>,
    pub spans: [Span; 2],
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Concavity {
    /// `assume mu > 0`
    Strong,
    /// `assume mu = 0`
    Mere,
}

#[derive(Default)]
pub(crate) struct Graph {
    pub nodes: Vec<Node>,
    /// The name of each `draw`.
    pub draws: Vec<String>,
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

    /// Whether an operation has a value for μ > 0 only.
    pub fn is_for_strong_concavity(&self, node: &Node) -> bool {
        match node.op {
            Op::Constant(constant) => constant == Constant::Kappa,
            Op::Quantity(quantity) => {
                quantity.needs_strong_concavity() && self.nodes[node.args[0]].op != Op::Regularize
            }
            _ => false,
        }
    }

    /// Whether every case with μ = 0 is skipped.
    pub fn needs_strong_concavity(&self) -> bool {
        matches!(self.concavity, Some((Concavity::Strong, _)))
            || self
                .nodes
                .iter()
                .any(|node| self.is_for_strong_concavity(node))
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
    pub fn operands(&self, node: &Node) -> Vec<Id> {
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
