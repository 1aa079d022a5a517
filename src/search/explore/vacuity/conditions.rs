//! The ranges and hypotheses of a claim, as comparisons between formulas in free numbers.

use minimax_check_core::enclosure::Side;
use minimax_check_core::minimax::{Assumption, Modulus};
use minimax_check_lang::syntax::Comparison::{self, AtMost, Below, Equal};
use minimax_check_lang::syntax::{Operator, Span};
use minimax_check_lang::text::graph::{Constant, Function, Graph, Id, Op, Type};
use num_rational::BigRational;
use std::collections::HashMap;

/// A number, which may be made from earlier ones.
pub(super) enum Term {
    Free { is_whole: bool },
    Fixed(BigRational),
    Operation(Op, Vec<usize>),
}

/// Why a condition must hold.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Reason {
    Standing(&'static str),
    Typed(Span),
}

pub(super) struct Condition {
    pub sides: [usize; 2],
    pub comparison: Comparison,
    pub reason: Reason,
}

pub(super) struct Conditions<'a> {
    graph: &'a Graph,
    pub terms: Vec<Term>,
    pub all: Vec<Condition>,
    of_node: HashMap<Id, usize>,
    of_constant: HashMap<Constant, usize>,
}

const ZERO: usize = 0;
const ONE: usize = 1;

/// Whether an operation makes a number from numbers alone.
fn is_arithmetic(graph: &Graph, id: Id) -> bool {
    let node = &graph.nodes[id];
    matches!(node.op, Op::Operator(_) | Op::Negate | Op::Function(_))
        && node
            .args
            .iter()
            .all(|it| graph.nodes[*it].kind == Type::Number)
}

impl<'a> Conditions<'a> {
    pub fn new(graph: &'a Graph) -> Self {
        let mut conditions = Self {
            graph,
            terms: Vec::from([0, 1].map(|it| Term::Fixed(BigRational::from_integer(it.into())))),
            all: Vec::new(),
            of_node: HashMap::new(),
            of_constant: HashMap::new(),
        };
        for (id, node) in graph.nodes.iter().enumerate() {
            conditions.add_domain(id, Reason::Typed(node.span));
        }
        for hypothesis in &graph.hypotheses {
            let sides = [hypothesis.sides.left, hypothesis.sides.right];
            let [left, right] = sides.map(|it| conditions.node(it));
            let reason = Reason::Typed(hypothesis.span);
            conditions.require(left, hypothesis.comparison, right, reason);
        }
        conditions
    }

    /// Each once, the standing ones first.
    pub fn reasons(&self) -> Vec<Reason> {
        let mut reasons = Vec::from_iter(self.all.iter().map(|it| it.reason));
        reasons.sort();
        reasons.dedup();
        reasons
    }

    fn push(&mut self, term: Term) -> usize {
        self.terms.push(term);
        self.terms.len() - 1
    }

    fn operate(&mut self, operator: Operator, a: usize, b: usize) -> usize {
        self.push(Term::Operation(Op::Operator(operator), vec![a, b]))
    }

    fn require(&mut self, left: usize, comparison: Comparison, right: usize, reason: Reason) {
        let is_it = |it: &Condition| it.sides == [left, right] && it.comparison == comparison;
        if !self.all.iter().any(is_it) {
            self.all.push(Condition {
                sides: [left, right],
                comparison,
                reason,
            });
        }
    }

    /// The range of a `for`, and those that a prox and a regulariser need.
    fn add_domain(&mut self, id: Id, reason: Reason) {
        let node = &self.graph.nodes[id];
        match &node.op {
            Op::Ranged(range) => {
                let [after, before] = range.closed.map(|it| if it { AtMost } else { Below });
                let [from, value] = [node.args[0], id].map(|it| self.node(it));
                self.require(from, after, value, reason);
                if range.is_bounded {
                    let to = self.node(node.args[1]);
                    self.require(value, before, to, reason);
                }
            }
            Op::Quantity(quantity) if quantity.takes_lambda() => {
                let lambda = self.node(node.args[2]);
                self.require_step(lambda, reason);
            }
            Op::Regularize => {
                let nu = self.node(node.args[1]);
                self.require(ZERO, Below, nu, reason);
            }
            _ => {}
        }
    }

    /// 0 < λ < 1/L, unless that is known.
    fn require_step(&mut self, lambda: usize, reason: Reason) {
        let known = self.all.len();
        self.require(ZERO, Below, lambda, reason);
        if self.all.len() > known {
            let L = self.constant(Constant::L);
            let most = self.operate(Operator::Divide, ONE, L);
            self.require(lambda, Below, most, reason);
        }
    }

    fn node(&mut self, root: Id) -> usize {
        let mut open = vec![root];
        while let Some(&id) = open.last() {
            let args = self.graph.nodes[id].args.iter();
            let mut missing = args.filter(|it| !self.of_node.contains_key(it));
            if is_arithmetic(self.graph, id)
                && let Some(arg) = missing.next()
            {
                open.push(*arg);
                continue;
            }
            open.pop();
            if !self.of_node.contains_key(&id) {
                let term = self.term(id);
                self.of_node.insert(id, term);
            }
        }
        self.of_node[&root]
    }

    /// The arguments of arithmetic have their terms already.
    fn term(&mut self, id: Id) -> usize {
        let node = &self.graph.nodes[id];
        match &node.op {
            Op::Literal(literal) => self.push(Term::Fixed(literal.exact.clone())),
            Op::Constant(constant) => self.constant(*constant),
            op if is_arithmetic(self.graph, id) => {
                let args = node.args.iter().map(|it| self.of_node[it]).collect();
                self.push(Term::Operation(op.clone(), args))
            }
            op => {
                let free = self.push(Term::Free { is_whole: false });
                if *op == Op::Function(Function::Norm) {
                    let fact = Reason::Standing("a norm is not negative");
                    self.require(ZERO, AtMost, free, fact);
                }
                free
            }
        }
    }

    fn constant(&mut self, constant: Constant) -> usize {
        if let Some(term) = self.of_constant.get(&constant) {
            return *term;
        }
        if constant == Constant::Kappa {
            let [L, mu] = [Constant::L, Constant::Mu].map(|it| self.constant(it));
            return self.operate(Operator::Divide, L, mu);
        }
        let is_whole = matches!(constant, Constant::N | Constant::Dimension(_));
        let value = self.push(Term::Free { is_whole });
        self.of_constant.insert(constant, value);
        let fact = Reason::Standing;
        match constant {
            Constant::L => self.require(ZERO, Below, value, fact("L > 0")),
            Constant::Mu => self.require_modulus(value, Side::Y),
            Constant::MuX => self.require_modulus(value, Side::X),
            Constant::Nu => self.require(ZERO, Below, value, fact("ν > 0")),
            Constant::Lambda => self.require_step(value, fact("0 < λ < 1/L")),
            Constant::Ell => {
                let L = self.constant(Constant::L);
                let twice = self.operate(Operator::Add, L, L);
                self.require(L, AtMost, value, fact("L ≤ ℓ ≤ 2L"));
                self.require(value, AtMost, twice, fact("L ≤ ℓ ≤ 2L"));
            }
            _ if is_whole => self.require(ONE, AtMost, value, fact("a size is at least 1")),
            _ => self.require(ZERO, AtMost, value, fact("no constant is negative")),
        }
        value
    }

    fn require_modulus(&mut self, modulus: usize, side: Side) {
        let bounds = Reason::Standing(["0 ≤ μ_x ≤ L", "0 ≤ μ ≤ L"][side as usize]);
        let L = self.constant(Constant::L);
        self.require(ZERO, AtMost, modulus, bounds);
        self.require(modulus, AtMost, L, bounds);
        for &(assumption, span) in &self.graph.assumptions {
            if let Assumption::Modulus(of, assumed) = assumption
                && of == side
            {
                let comparison = if assumed == Modulus::Zero {
                    Equal
                } else {
                    Below
                };
                self.require(ZERO, comparison, modulus, Reason::Typed(span));
            }
        }
        if self.graph.is_strong(side) {
            let fact = ["a word needs μ_x > 0", "a word needs μ > 0"][side as usize];
            self.require(ZERO, Below, modulus, Reason::Standing(fact));
        }
    }
}
