//! One operation of a graph, and the variables that its value changes with.

use super::words::{Constant, Function, Quantity, Type};
use crate::syntax::{Comparison, Operator, Span};
use minimax_check_core::enclosure::{Interval, Side};
use minimax_check_core::limits;
use num_rational::BigRational;
use std::hash::{Hash, Hasher};

/// The place of an operation in its graph.
pub type Id = usize;

/// A literal, with the floats on either side of it.
#[derive(Clone, Debug)]
pub struct Literal {
    pub exact: BigRational,
    pub enclosure: Interval,
}

impl From<BigRational> for Literal {
    fn from(exact: BigRational) -> Self {
        Self {
            enclosure: Interval::around_fraction(&exact),
            exact,
        }
    }
}

// Fractions are kept in lowest terms, so this spares the continued fraction by which they compare
// themselves.
impl PartialEq for Literal {
    fn eq(&self, other: &Self) -> bool {
        self.exact.numer() == other.exact.numer() && self.exact.denom() == other.exact.denom()
    }
}

impl Eq for Literal {}

impl Hash for Literal {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.exact.numer(), self.exact.denom()).hash(state);
    }
}

/// What a binder can range over. Outside every binder a dataset is an input of the case, and a draw
/// is each of its outcomes in turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Variable {
    Dataset,
    /// Its argument, a dataset, with one sample replaced.
    Neighbour,
    /// The atom of the `draw` with this number. That of an index has the dataset as its argument.
    Draw(usize),
    /// The atom that the neighbour has at that index.
    Partner(usize),
    /// The draws that an algorithm makes, which count as the one with this number.
    Seed(usize),
    /// In a symbolic graph, many draws of a run, which count as the one with this number.
    Draws(usize),
    /// The sample of the `for` with this number. No mean takes it.
    Sample(usize),
    /// The point of a supremum or of a sum, inside so many others.
    Point(usize, Side),
    /// The sample of a supremum, inside so many others.
    Atom(usize),
}

/// An operation that evaluates its first argument many times. Its other arguments are evaluated
/// once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Binder {
    /// The mean over draws and datasets, whose size is the second argument.
    Expectation,
    /// The mean over draws alone. Indices are of the datasets that are its further arguments.
    Draws,
    /// The supremum over neighbouring datasets, whose size is the second argument.
    Worst,
    /// The supremum over a set, inside so many others.
    Supremum(usize, Side),
    /// The same over the samples.
    Samples(usize),
    /// The maximum, and the sum, over the net that is the second argument.
    Largest(usize),
    Total(usize),
}

/// A set of variables.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Free {
    pub dataset: bool,
    pub neighbour: bool,
    /// One bit for each.
    pub draws: u128,
    pub samples: u8,
    points: u8,
}

const _: () = assert!(limits::TEXT_DRAWS <= u128::BITS as usize);
const _: () = assert!(limits::LOOPS <= 8 && limits::TEXT_SAMPLES <= 8);

impl Free {
    pub(super) fn of(variable: Variable) -> Self {
        let mut free = Self::default();
        match variable {
            Variable::Dataset => free.dataset = true,
            Variable::Neighbour => free.neighbour = true,
            Variable::Draw(index)
            | Variable::Partner(index)
            | Variable::Seed(index)
            | Variable::Draws(index) => free.draws = 1 << index,
            Variable::Sample(index) => free.samples = 1 << index,
            Variable::Point(depth, _) | Variable::Atom(depth) => free.points = 1 << depth,
        }
        free
    }

    pub fn is_empty(self) -> bool {
        self == Self::default()
    }

    pub fn with(self, other: Self) -> Self {
        Self {
            dataset: self.dataset | other.dataset,
            neighbour: self.neighbour | other.neighbour,
            draws: self.draws | other.draws,
            samples: self.samples | other.samples,
            points: self.points | other.points,
        }
    }

    /// Those that a binder leaves free.
    pub(super) fn outside(mut self, binder: Binder) -> Self {
        if matches!(binder, Binder::Expectation | Binder::Worst) {
            self.dataset = false;
            self.neighbour = false;
        }
        match binder {
            Binder::Expectation | Binder::Draws => self.draws = 0,
            Binder::Supremum(depth, _)
            | Binder::Samples(depth)
            | Binder::Largest(depth)
            | Binder::Total(depth) => self.points &= !(1 << depth),
            Binder::Worst => {}
        }
        self
    }

    /// The numbers of the draws, in order.
    pub fn each_draw(self) -> impl Iterator<Item = usize> {
        (0..(u128::BITS - self.draws.leading_zeros()) as usize)
            .filter(move |it| self.draws >> it & 1 == 1)
    }
}

/// An input above its first argument. Its second is its upper end, or else its typical distance
/// from the first.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Ranged {
    pub name: String,
    /// Which ends it may equal.
    pub closed: [bool; 2],
    pub is_bounded: bool,
    pub values: Values,
}

/// Only a symbolic graph has ranges of whole numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Values {
    Real,
    Whole,
    /// The generic step of a run. It is never the same operation as a `for`, which a claim may restrict.
    Step,
}

/// In a symbolic graph, a value that is known only by its name. Its arguments are the variables that it may
/// depend on. Where it has no value, any will do that keeps its bound.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Opaque {
    pub what: OfRun,
    /// After how many steps, as in `t−1`.
    pub step: String,
    /// That number, and the value that it has when that is 0, if it is an input or a literal.
    pub count: Id,
    pub start: Option<Id>,
    /// The other inputs that it may depend on.
    pub inputs: Vec<Id>,
    /// Whether a vector lies in its set, and whether a number is at least 0.
    pub is_bounded: bool,
}

/// All but an iterate are over the steps so far, of a term.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum OfRun {
    /// By its name, and its part if it is a pair.
    Iterate(String, Option<Side>),
    Sum(Id),
    /// Of vectors.
    Mean(Id),
    Extremum(Id, Function),
}

impl Ranged {
    pub fn is_point(&self, args: &[Id]) -> bool {
        self.is_bounded && self.closed == [true; 2] && args[0] == args[1]
    }
}

/// Which values of an unknown constant make a claim hold: those from a least one up, or those up to
/// a greatest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sought {
    Least,
    Greatest,
}

/// What is done. The arguments stand in the [`Node`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    Literal(Literal),
    Constant(Constant),
    Point(String, Side),
    /// Any vector of the dimension of X.
    Anywhere(String),
    Ranged(Ranged),
    /// Any whole number from 1 on, as the count of what an algorithm reads.
    Whole(String),
    Opaque(Opaque),
    /// In a symbolic graph, a base to a whole power of at least 0.
    WholePower,
    /// Any algorithm. Its arguments are n, and how many indices it reads if that is said. For SGDA there
    /// follow its start x and y, and the α, β and k of its steps α/tᵏ and β/tᵏ.
    Algorithm(String),
    /// An algorithm, a dataset and the seed.
    Output,
    /// Any finite net of X whose radius is the argument.
    AnyNet(String),
    /// The constant of a `find`.
    Unknown(String),
    /// For a + b·C ≤ 0, the quotient a/|b|. It is undefined unless b has the sign that is sought.
    Threshold(Sought),
    Population,
    Variable(Variable),
    /// An objective, and ν.
    Regularize,
    Operator(Operator),
    Negate,
    Pair,
    Part(Side),
    /// 1 if the comparison holds, and else 0.
    Indicator(Comparison),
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

pub struct Node {
    pub op: Op,
    pub args: Vec<Id>,
    pub kind: Type,
    pub span: Span,
    /// The variables that the value changes with.
    pub free: Free,
    /// For a binder, the operations that it repeats, in order, and those that they build on.
    pub body: Vec<Id>,
    pub(super) outer: Vec<Id>,
    /// Whether this is built on `exp`, and so may leave the range of f64.
    pub is_exponential: bool,
    /// Whether an `iterate` carries it to the next step.
    pub is_iterate: bool,
}

impl Node {
    /// Its arguments or operands without that of a `near`.
    pub fn stated<'a>(&self, args: &'a [Id]) -> &'a [Id] {
        match &self.op {
            Op::Ranged(range) if !range.is_bounded => &args[..1],
            _ => args,
        }
    }

    /// Whether it has a value only if the atoms are convex in x.
    pub fn implies_convexity(&self) -> bool {
        match self.op {
            Op::Constant(constant) => constant == Constant::MuX,
            Op::Quantity(quantity) => quantity.minimizes() || quantity.needs_strong_convexity(),
            _ => false,
        }
    }

    /// What must be known before it is evaluated.
    pub fn operands(&self) -> &[Id] {
        if let Op::Bind(_) = self.op {
            &self.outer
        } else {
            &self.args
        }
    }
}
