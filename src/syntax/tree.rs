//! The syntax tree: what was written, with the notation gone and the names not yet looked up.

use super::diagnostic::Span;
use num_rational::BigRational;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Comparison {
    AtMost,
    AtLeast,
    Below,
    Above,
    Equal,
    Unequal,
}

#[derive(Debug)]
pub(crate) struct Name {
    pub text: String,
    pub span: Span,
}

#[derive(Debug)]
pub(crate) struct Expr {
    pub form: Form,
    pub span: Span,
}

#[derive(Debug)]
pub(crate) enum Form {
    Number(BigRational),
    Name(Name),
    /// Also ‖v‖, |a|, ⟨u, v⟩ and √a, under the names of their functions.
    Call(Name, Vec<Expr>),
    /// The last argument of a call, after `;`.
    Draw(Name),
    Negate(Box<Expr>),
    /// Operators that apply from left to right. A list keeps a long sum from making a deep tree.
    Operations(Box<Expr>, Vec<(Operator, Expr)>),
}

/// A chain such as a ≤ b < c, with the place of each symbol.
#[derive(Debug)]
pub(crate) struct Comparisons {
    pub first: Expr,
    pub rest: Vec<(Comparison, Span, Expr)>,
    /// Whether a comma, and not `and`, parts it from the chain before it.
    pub follows_comma: bool,
}

/// What a `for` ranges over.
#[derive(Debug)]
pub(crate) enum Domain {
    X,
    Y,
    /// All vectors of the dimension of X.
    Anywhere,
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

#[derive(Debug)]
pub(crate) enum Statement {
    Assume(Vec<Comparisons>),
    For(Name, Domain),
    Let(Name, Expr),
    Draw(Name),
    Relation(Comparisons),
}
