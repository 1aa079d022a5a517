//! The typed graph of a claim: a list of operations, each on earlier ones. An operation that recurs
//! is listed once. Each value of the claim's whole numbers has a graph of its own, in which its
//! steps are written out. In a symbolic graph, which only a proof reads, they stay names.

pub use super::node::{
    Binder, Free, Id, Node, OfRun, Op, Opaque, Ranged, Sought, Values, Variable,
};
use super::phrase::Phrase;
pub use super::words::{Block, Constant, Function, Quantity, Type};
use crate::syntax::{Comparison, Operator, Span, lettered, lowered};
use minimax_check_core::enclosure::{Interval, Side};
use minimax_check_core::expect::Pool;
use minimax_check_core::minimax::{Assumption, Class, Modulus};
use num_rational::BigRational;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::{Range, RangeInclusive};

/// The most values of a claim's whole numbers that each get a proof of their own.
pub const GRAPHS: usize = 8;

/// Two numbers that are compared.
pub struct Sides {
    pub left: Id,
    pub right: Id,
    /// Left minus right once like terms have cancelled: each coefficient, and what it multiplies
    /// unless that is 1.
    pub difference: Vec<(Interval, Option<Id>)>,
}

pub struct Hypothesis {
    pub sides: Sides,
    pub comparison: Comparison,
    pub source: Source,
    pub span: Span,
}

/// Where a hypothesis comes from.
#[derive(Clone, Copy, PartialEq)]
pub enum Source {
    Typed,
    Invariant,
    /// It always holds of a sum over steps.
    Average,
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
pub struct Inequality {
    pub sides: Sides,
    /// The terms that the two sides add up, if there are more than the sides themselves.
    pub terms: Vec<Id>,
    pub span: Span,
    pub spans: [Span; 2],
}

/// What `find greatest c in (0, 2]` asks for.
#[derive(Clone)]
pub struct Best {
    pub sought: Sought,
    pub from: BigRational,
    pub to: Option<BigRational>,
    pub closed: [bool; 2],
}

/// The values of an `iterate`: for each name, that at the start and after each step.
pub struct Table {
    pub index: String,
    pub columns: Vec<(String, Vec<Option<Id>>)>,
}

/// In a symbolic graph, an `iterate` that is not written out.
pub struct Recurrence {
    /// The generic step t, and t − 1.
    pub step: Id,
    pub before: Id,
    pub states: Vec<State>,
    /// The numbers of the draws of step t.
    pub draws: Range<usize>,
    /// If it draws, all its draws before step t as one, and all those after it.
    pub drawn_as_one: Option<[Id; 2]>,
}

/// An iterate, with its start and its value after step t.
pub struct State {
    pub name: String,
    pub start: Id,
    pub after: Id,
    /// Whether each part lies in its set, and whether a number is at least 0.
    pub is_inside: [bool; 2],
    pub is_nonnegative: bool,
}

/// `worst(E_A(norm(a - b)^power))`, where a sees the data only through one output, and b is a with
/// the output on the other dataset.
pub struct Stability {
    pub output: Id,
    pub feature: Id,
    /// The operations from the output to the feature, in order.
    pub plan: Vec<Id>,
    pub power: u32,
    /// The k of a factor `1 - replaced(A, k)` before the norm.
    pub agreed: Option<Id>,
}

#[derive(Default)]
pub struct Graph {
    pub nodes: Vec<Node>,
    pub is_symbolic: bool,
    /// The value of each whole number that has one.
    pub counts: Vec<(String, i64)>,
    /// The name of each `draw`.
    pub draws: Vec<(String, Pool)>,
    /// Each algorithm, with the number of the draw that is its seed.
    pub algorithms: Vec<(Id, usize)>,
    /// The name of each `for … in samples`.
    pub samples: Vec<String>,
    /// By its first argument, each `worst` that is a moment of an algorithm's stability.
    pub stabilities: BTreeMap<Id, Stability>,
    /// What it says of its problems, as a class and as it was typed. That chooses which are generated,
    /// and filters none.
    pub class: Class,
    pub assumptions: Vec<(Assumption, Span)>,
    /// Each place where it names a constant.
    pub(super) constants: Vec<(Constant, Span)>,
    /// Where it ranges over saddle points.
    pub(super) saddles: Option<Span>,
    pub has_residual: bool,
    /// The inputs from which solutions are sought.
    pub(super) starts: Vec<String>,
    /// The two dimensions, and the n, that its hypotheses choose.
    pub sizes: [Option<RangeInclusive<usize>>; 3],
    pub hypotheses: Vec<Hypothesis>,
    /// Sums of multiples of points. The graph is right only if each is a convex combination.
    pub combinations: Vec<(Id, Side)>,
    pub links: Vec<Inequality>,
    pub best: Option<Best>,
    /// The operations that the hypotheses and the relation need, in order.
    pub plan: Vec<Id>,
    /// The values of the `for` and `let` that nothing uses. Their ranges and domains still count.
    pub unused: Vec<Id>,
    /// The further operations that those need, in order.
    pub unused_plan: Vec<Id>,
    /// The variables of the first plan, and of the second, that no binder takes.
    pub free: [Free; 2],
    /// Where an unused definition needs a modulus that is assumed to be 0, so that no case meets
    /// the claim.
    pub contradiction: Option<Span>,
    /// What a counterexample shows: each `let`, and each `iterate`.
    pub lets: Vec<(String, Id)>,
    pub tables: Vec<Table>,
    pub recurrences: Vec<Recurrence>,
    /// Whether it is that of a step which is `by hessian`.
    pub cites_hessian: bool,
    /// In a symbolic graph, each part of the term of a sum over steps, with where its variable starts.
    pub captions: BTreeMap<Id, [Phrase; 2]>,
}

impl Graph {
    pub fn push(&mut self, op: Op, args: &[Id], kind: Type, span: Span) -> Id {
        let own = if let Op::Variable(variable) = op {
            Free::of(variable)
        } else {
            Free::default()
        };
        let mut free = args
            .iter()
            .fold(own, |free, &arg| free.with(self.nodes[arg].free));
        let mut inside = Default::default();
        if let Op::Bind(binder) = op {
            free = free.outside(binder);
            inside = self.inside(binder, args);
        }
        let is_exponential = match op {
            Op::Function(Function::Exp) => true,
            Op::Operator(
                Operator::Add | Operator::Multiply | Operator::Divide | Operator::Power,
            )
            | Op::Function(Function::Sqrt | Function::Abs | Function::Min | Function::Max)
            | Op::Bind(Binder::Expectation | Binder::Draws)
            | Op::Bind(Binder::Largest(_) | Binder::Total(_)) => {
                args.iter().any(|&arg| self.nodes[arg].is_exponential)
            }
            _ => false,
        };
        let is_exponential = is_exponential && kind == Type::Number;
        let [body, outer] = inside;
        self.has_residual |= op == Op::Quantity(Quantity::Residual);
        self.nodes.push(Node {
            op,
            args: args.into(),
            kind,
            span,
            free,
            body,
            outer,
            is_exponential,
            is_iterate: false,
        });
        self.nodes.len() - 1
    }

    /// The operations that a binder repeats, and those that it needs once.
    fn inside(&self, binder: Binder, args: &[Id]) -> [Vec<Id>; 2] {
        let mut body = BTreeSet::new();
        let mut outer = BTreeSet::new();
        let mut open = args.to_vec();
        while let Some(id) = open.pop() {
            let node = &self.nodes[id];
            if node.free.outside(binder) == node.free {
                outer.insert(id);
            } else if body.insert(id) {
                open.extend(node.operands());
            }
        }
        [body, outer].map(Vec::from_iter)
    }

    pub fn literal(&self, id: Id) -> Option<&BigRational> {
        if let Op::Literal(literal) = &self.nodes[id].op {
            Some(&literal.exact)
        } else {
            None
        }
    }

    /// All that it is built on: its relation, its hypotheses, and each `for` and `let`.
    pub fn roots(&self) -> Vec<Id> {
        let hypotheses = self.hypotheses.iter().map(|it| &it.sides);
        let sides = hypotheses.chain(self.links.iter().map(|it| &it.sides));
        let sides = sides.flat_map(|it| [it.left, it.right]);
        sides.chain(self.unused.iter().copied()).collect()
    }

    /// As `u[t−1].x`, or `Σ₁[T]` for the first of its sums, means and extrema over steps.
    pub fn label(&self, opaque: &Opaque) -> String {
        let step = &opaque.step;
        if let OfRun::Iterate(name, side) = &opaque.what {
            let part = side.map_or("", |it| [".x", ".y"][it as usize]);
            return format!("{}[{step}]{part}", lettered(name));
        }
        let mut earlier = Vec::new();
        for id in self.below(&self.roots()) {
            match &self.nodes[id].op {
                Op::Opaque(it) if it.what == opaque.what => break,
                Op::Opaque(Opaque {
                    what: OfRun::Iterate(..),
                    ..
                }) => {}
                Op::Opaque(it) if !earlier.contains(&&it.what) => earlier.push(&it.what),
                _ => {}
            }
        }
        format!("Σ{}[{step}]", lowered(earlier.len() + 1))
    }

    /// The number of a draw, if that operation is one of an index.
    pub fn index_drawn(&self, id: Id) -> Option<usize> {
        match self.nodes[id].op {
            Op::Variable(Variable::Draw(draw)) if self.draws[draw].1 == Pool::Dataset => Some(draw),
            _ => None,
        }
    }

    /// The inputs from which an operation seeks a maximiser or a solution, if it does.
    pub fn starts<'a>(&'a self, node: &'a Node) -> impl Iterator<Item = (&'a str, Side)> {
        let points = match node.op {
            Op::Quantity(Quantity::AnyMaximizer) => &node.args[2..],
            Op::Quantity(Quantity::AnySolution) => &self.nodes[node.args[1]].args,
            _ => &[],
        };
        points.iter().filter_map(|it| match &self.nodes[*it].op {
            Op::Point(name, side) => Some((name.as_str(), *side)),
            _ => None,
        })
    }

    pub fn is_a_start(&self, input: &str) -> bool {
        self.starts.iter().any(|it| it == input)
    }

    /// All that some operations are built on, but for what stands only after a `near`, which is not printed.
    pub(super) fn stated(&self, roots: &[Id]) -> BTreeSet<Id> {
        let mut stated = BTreeSet::new();
        let mut open = roots.to_vec();
        while let Some(id) = open.pop() {
            if stated.insert(id) {
                open.extend(self.nodes[id].stated(&self.nodes[id].args));
            }
        }
        stated
    }

    /// The algorithm whose seed a draw is.
    pub fn seeded_by(&self, draw: usize) -> Option<Id> {
        let found = self.algorithms.iter().find(|it| it.1 == draw);
        found.map(|it| it.0)
    }

    /// Whether some operation is one of these constants.
    pub fn names(&self, constants: &[Constant]) -> bool {
        self.nodes
            .iter()
            .any(|node| matches!(node.op, Op::Constant(it) if constants.contains(&it)))
    }

    pub(super) fn assume(&mut self, assumption: Assumption, span: Span) {
        self.class = self.class.and(assumption);
        self.assumptions.push((assumption, span));
    }

    pub fn is_whole(&self, side: Side) -> bool {
        self.class.is_whole(side)
    }

    /// Whether it has several draws, a mean over one, or a supremum over datasets. The law of an
    /// algorithm's output and its stability are none of those.
    pub fn has_words(&self) -> bool {
        let is_written_out = |draw: usize| self.seeded_by(draw).is_none();
        let binds = |(id, node): (Id, &Node)| match node.op {
            Op::Bind(Binder::Expectation) => {
                let free = self.nodes[node.args[0]].free;
                free.each_draw()
                    .any(|it| is_written_out(it) || free.neighbour)
            }
            Op::Bind(Binder::Draws) => !self.stabilities.contains_key(&id),
            Op::Bind(Binder::Worst) => !self.stabilities.contains_key(&node.args[0]),
            _ => false,
        };
        self.draws.len() > 1 || self.nodes.iter().enumerate().any(binds)
    }

    /// Whether an operation has a value only if μₓ, or μ, is positive.
    pub fn needs_modulus(&self, node: &Node, side: Side) -> bool {
        let is_whole = self.is_whole(side);
        match (&node.op, side) {
            (Op::Constant(constant), Side::Y) => *constant == Constant::Kappa,
            (Op::Quantity(quantity), Side::Y) => {
                (quantity.needs_strong_concavity() || (is_whole && quantity.maximizes()))
                    && self.nodes[node.args[0]].op != Op::Regularize
            }
            (Op::Quantity(quantity), Side::X) => {
                quantity.needs_strong_convexity() || (is_whole && quantity.minimizes())
            }
            _ => false,
        }
    }

    /// Whether every case is skipped in which μₓ, or μ, is 0.
    pub fn is_strong(&self, side: Side) -> bool {
        let needed = self.below(&[&self.plan[..], &self.unused].concat());
        self.class.modulus(side) == Modulus::Positive
            || needed
                .iter()
                .any(|&id| self.needs_modulus(&self.nodes[id], side))
    }

    /// Whether every case is skipped whose atoms are not convex in x.
    pub fn is_convex(&self) -> bool {
        let implies = |&id: &Id| self.nodes[id].implies_convexity();
        self.class.is_convex()
            || self
                .below(&[&self.plan[..], &self.unused].concat())
                .iter()
                .any(implies)
    }

    /// The operations that `roots` need, in order. Those that a binder repeats are left to it.
    pub fn needs(&self, roots: impl IntoIterator<Item = Id>) -> Vec<Id> {
        let mut is_needed = vec![false; self.nodes.len()];
        for root in roots {
            is_needed[root] = true;
        }
        for (id, node) in self.nodes.iter().enumerate().rev() {
            if is_needed[id] {
                for &operand in node.operands().iter() {
                    is_needed[operand] = true;
                }
            }
        }
        (0..self.nodes.len()).filter(|&id| is_needed[id]).collect()
    }

    /// The same without those that stand only after a `near`, which only guides the tests and may have no
    /// value. It does not look beyond what `is_known`.
    pub fn stated_needs(&self, roots: &[Id], is_known: impl Fn(Id) -> bool) -> BTreeSet<Id> {
        let mut needed = BTreeSet::new();
        let mut open = roots.to_vec();
        while let Some(id) = open.pop() {
            if !is_known(id) && needed.insert(id) {
                open.extend(self.nodes[id].stated(self.nodes[id].operands()));
            }
        }
        needed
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
