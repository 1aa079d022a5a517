//! The syntax tree: what was written, with the notation gone and the names not yet looked up.

use super::diagnostic::Span;
use minimax_check_core::enclosure::{Interval, Side};
use num_rational::BigRational;
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Comparison {
    AtMost,
    AtLeast,
    Below,
    Above,
    Equal,
    Unequal,
}

impl Comparison {
    /// The same with its sides exchanged.
    pub fn mirrored(self) -> Self {
        match self {
            Self::AtMost => Self::AtLeast,
            Self::AtLeast => Self::AtMost,
            Self::Below => Self::Above,
            Self::Above => Self::Below,
            Self::Equal | Self::Unequal => self,
        }
    }

    /// The one that holds where this one does not.
    pub fn negated(self) -> Self {
        match self {
            Self::AtMost => Self::Above,
            Self::AtLeast => Self::Below,
            Self::Below => Self::AtLeast,
            Self::Above => Self::AtMost,
            Self::Equal => Self::Unequal,
            Self::Unequal => Self::Equal,
        }
    }

    pub fn certainly_holds(self, a: Interval, b: Interval) -> bool {
        match self {
            Self::AtMost => a.hi() <= b.lo(),
            Self::AtLeast => a.lo() >= b.hi(),
            Self::Below => a.hi() < b.lo(),
            Self::Above => a.lo() > b.hi(),
            Self::Equal => a.hi() <= b.lo() && a.lo() >= b.hi(),
            Self::Unequal => a.hi() < b.lo() || a.lo() > b.hi(),
        }
    }

    /// The smaller and the larger side of each link that it makes. None if it is strict.
    pub fn links<T: Copy>(self, [left, right]: [T; 2]) -> Option<Vec<[T; 2]>> {
        match self {
            Self::AtMost => Some(vec![[left, right]]),
            Self::AtLeast => Some(vec![[right, left]]),
            Self::Equal => Some(vec![[left, right], [right, left]]),
            Self::Below | Self::Above | Self::Unequal => None,
        }
    }

    pub fn symbol(self) -> char {
        ['≤', '≥', '<', '>', '=', '≠'][self as usize]
    }
}

#[derive(Debug)]
pub struct Name {
    pub text: String,
    pub span: Span,
}

impl Name {
    pub fn new(text: &str, span: Span) -> Self {
        let text = text.into();
        Self { text, span }
    }
}

#[derive(Debug)]
pub struct Expr {
    pub form: Form,
    pub span: Span,
}

impl Form {
    pub(super) fn at(self, span: Span) -> Expr {
        Expr { form: self, span }
    }
}

/// In a model, `[a, b]` and `a..b` are calls under these names.
pub const LIST: &str = "[]";
pub const RANGE: &str = "..";

#[derive(Debug)]
pub enum Form {
    Number(BigRational),
    Name(Name),
    /// Also ‖v‖, |a|, ⟨u, v⟩ and √a, under the names of their functions.
    Call(Name, Vec<Expr>),
    /// The last argument of a call, after `;`.
    Draw(Name),
    /// `u[k]`
    Index(Name, Box<Expr>),
    /// (a, b)
    Pair(Box<[Expr; 2]>),
    /// p.x or p.y
    Part(Box<Expr>, Side),
    /// As in `max(v in X: e)` and `sum(t in 1..T: e)`.
    Over(Box<Over>),
    /// As in `P(a >= b)`.
    Event(Name, Box<Comparisons>),
    Negate(Box<Expr>),
    /// Operators that apply from left to right. A list keeps a long sum from making a deep tree.
    Operations(Box<Expr>, Vec<(Operator, Expr)>),
}

/// A function of the values that an expression takes while a variable runs through a domain.
#[derive(Debug)]
pub struct Over {
    pub function: Name,
    pub variable: Name,
    pub domain: Domain,
    pub body: Expr,
}

/// A chain such as a ≤ b < c, with the place of each symbol.
#[derive(Debug)]
pub struct Comparisons {
    pub first: Expr,
    pub rest: Vec<(Comparison, Span, Expr)>,
    /// Whether a comma, and not `and`, parts it from the chain before it.
    pub follows_comma: bool,
}

/// What a `for` ranges over.
#[derive(Debug)]
pub enum Domain {
    Set(Side),
    /// X × Y
    Pairs,
    /// The whole numbers from one to another.
    Steps(Box<[Expr; 2]>),
    /// The whole numbers from one on.
    Onward(Box<Expr>),
    /// All vectors of the dimension of X.
    Anywhere,
    /// The samples that the population can give.
    Samples,
    /// All algorithms, or those that read the data at so many index draws only.
    Algorithms(Option<Box<Expr>>),
    /// SGDA with the steps α/tᵏ and β/tᵏ, by α, β and k, and its number of steps.
    Sgda(Box<[Expr; 3]>, Box<Expr>),
    /// All finite nets of X with this radius.
    Nets(Box<Expr>),
    /// All maximisers at an x.
    Maximizers(Box<Expr>),
    /// All solutions of the variational inequality, or all saddle points.
    Solutions {
        are_saddles: bool,
        span: Span,
    },
    /// The points of a net.
    Members(Box<Expr>),
    /// `to` is None for `inf`, and `closed` says which ends are allowed.
    Range {
        from: Expr,
        to: Option<Box<Expr>>,
        closed: [bool; 2],
        /// With no upper end, how far above the lower one the generated values lie.
        near: Option<Box<Expr>>,
        span: Span,
    },
}

/// One thing that is assumed.
#[derive(Debug)]
pub enum Premise {
    Chain(Comparisons),
    /// Words with no comparison, such as `convex`.
    Words(Name),
    Unconstrained(Side, Span),
}

/// A `def`.
#[derive(Debug)]
pub struct Definition {
    pub name: Name,
    pub parameters: Vec<Name>,
    pub body: Expr,
    pub span: Span,
}

/// A `find`.
#[derive(Debug)]
pub struct Find {
    pub names: Vec<Name>,
    /// The word `greatest` or `least`, and the range.
    pub best: Option<(&'static str, Domain)>,
    pub span: Span,
}

/// An `iterate`, with the statements up to its `end`.
#[derive(Debug)]
pub struct Iteration {
    pub index: Name,
    pub steps: [Expr; 2],
    pub starts: Vec<(Name, Expr)>,
    pub body: Vec<Statement>,
    /// Of its first line.
    pub span: Span,
}

impl Iteration {
    /// Each with the place of its line.
    pub fn invariants(&self) -> impl Iterator<Item = (&Comparisons, Span)> {
        self.body.iter().filter_map(|it| match it {
            Statement::Invariant(relation, span) => Some((relation, *span)),
            _ => None,
        })
    }

    pub fn lets(&self) -> impl Iterator<Item = &Name> {
        self.body.iter().filter_map(|it| match it {
            Statement::Let(name, _) => Some(name),
            _ => None,
        })
    }
}

#[derive(Debug)]
pub enum Statement {
    Assume(Vec<Premise>),
    For(Name, Domain),
    Let(Name, Expr),
    /// Whether it is an index of S, and not a sample of the population.
    Draw(Name, bool),
    Def(Definition),
    Find(Find),
    Iterate(Iteration),
    /// `u <- …`
    Update(Name, Expr),
    /// Inside `iterate`: what holds at the start and after each step, with the place of its line.
    Invariant(Comparisons, Span),
    Relation(Comparisons),
}

/// What follows `by`: a rule, a step or a claim, and the values after `with`.
#[derive(Debug)]
pub struct Citation {
    pub name: Name,
    pub given: Vec<(Name, Expr)>,
    pub span: Span,
}

/// A line of a proof. The statement of a `have` is its relation.
#[derive(Debug)]
pub struct ProofLine {
    pub statement: Arc<Statement>,
    /// The name of a `have`.
    pub step: Option<Name>,
    pub citations: Vec<Citation>,
    pub span: Span,
}
