//! Terms in normal form: sums of products of powers of atoms, whose coefficients are rational functions
//! of the parameters. A vector, a pair or an objective has one atom of its kind in each product.

use super::product::{Exponent, Product};
use crate::algebra::Fraction;
use minimax_check_core::enclosure::Side;
use minimax_check_lang::syntax::Comparison;
use minimax_check_lang::text::graph::{Constant, Function, OfRun, Quantity};
use num_traits::One;
use std::cmp::Ordering;
use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};
use std::hash::{Hash, Hasher};
use std::ops::{Add, Deref, Neg, Sub};
use std::rc::Rc;

pub(super) type Monomial = Product<Atom>;

/// What a term can depend on. A variable is known by the number of its atom.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Name {
    Dataset,
    Neighbour,
    /// A draw, or the seed of an algorithm.
    Draw(usize),
    Variable(usize),
    Parameter(usize),
}

pub type Names = BTreeSet<Name>;

/// What `E`, `E_A` and `worst` bind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Takes {
    All,
    Draws,
    Datasets,
}

impl Takes {
    pub fn has(self, name: &Name) -> bool {
        match name {
            Name::Dataset | Name::Neighbour => self != Self::Draws,
            Name::Draw(_) => self != Self::Datasets,
            Name::Variable(_) | Name::Parameter(_) => false,
        }
    }

    pub fn any(self, names: &Names) -> bool {
        names.iter().any(|it| self.has(it))
    }
}

/// What a variable ranges over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sort {
    Number(Sign),
    Whole,
    Anywhere,
    Point(Side),
    /// A point of the net that is its argument.
    Member,
    Sample,
    Draw,
    Index,
    /// Its first argument, if it has one, is how many indices it reads. SGDA has also x, y, α, β and k.
    Algorithm,
    /// Its argument is the radius.
    Net,
}

/// What the form of a number shows of its sign.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Sign {
    Any,
    Nonnegative,
    Positive,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Head {
    Constant(Constant),
    Variable(Sort, String),
    /// The variable of a binder. Its number is above all those in the binder's body.
    Bound(Sort, usize),
    Population,
    Dataset,
    Neighbour,
    /// A dataset at an index.
    Entry,
    /// An objective, and ν.
    Regularize,
    /// An algorithm on a dataset.
    Output(Side),
    /// An iterate. Its arguments are its number of steps, and the draws of its run as a sum.
    Iterate(Iterate),
    /// It stands only in the lines of an iterate.
    Slot(Slot),
    /// Any other value of a run, its side if it is a vector, and whether it is in its set or at least 0. The arguments
    /// are all that it may depend on.
    Opaque((OfRun, String), Option<Side>, bool),
    Quantity(Quantity),
    /// One player's part of a quantity that is a pair.
    Part(Quantity, Side),
    Function(Function),
    /// Its argument as one factor, under a root or below the line.
    Group,
    /// A base that may not be positive, to a power that is no short fraction.
    Power,
    /// 1 if its argument compares so with 0, and else 0.
    Indicator(Comparison),
    Mean(Takes),
    Worst,
    /// The supremum and the sum over a variable, of a body.
    Largest,
    Total,
}

/// What differs from step to step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Slot {
    Step,
    /// By its place among the draws of a step.
    Draw(usize),
    /// A number or a vector before the step, by the place of its line.
    State(usize, Option<Side>),
}

/// Its lines are not shown to have a value, so no rule and no search may take terms from them.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Iterate {
    /// For it and each that it depends on, the start and the value after a step.
    pub(super) lines: Vec<[Sum; 2]>,
    /// For each line, whether a vector lies in its set, and whether a number is at least 0. Where a line has
    /// no value it counts as one that keeps this, so runs that differ here may differ in their values.
    pub(super) are_bounded: Vec<bool>,
    pub(super) place: usize,
    pub(super) side: Option<Side>,
}

impl Iterate {
    pub(super) fn is_bounded(&self) -> bool {
        self.are_bounded[self.place]
    }
}

impl Head {
    /// The terms that it holds beside its arguments.
    pub(super) fn lines(&self) -> &[Sum] {
        match self {
            Self::Iterate(iterate) => iterate.lines.as_flattened(),
            _ => &[],
        }
    }
}

#[derive(Debug)]
pub struct Term {
    pub(super) number: usize,
    pub head: Head,
    pub args: Vec<Sum>,
    /// Those that nothing in it binds.
    pub names: Names,
    pub sign: Sign,
    /// None unless it is a vector.
    pub side: Option<Side>,
    /// The greatest number of a bound variable in it.
    pub(super) height: usize,
}

/// There is one for each head and arguments, so its number tells it from all others.
#[derive(Clone, Debug)]
pub struct Atom(pub(super) Rc<Term>);

impl Atom {
    pub fn sort(&self) -> Option<Sort> {
        match self.head {
            Head::Variable(sort, _) | Head::Bound(sort, _) => Some(sort),
            _ => None,
        }
    }

    /// That of a variable.
    pub fn name(&self) -> Name {
        match self.sort() {
            Some(Sort::Draw | Sort::Index) => Name::Draw(self.number),
            _ => Name::Variable(self.number),
        }
    }

    pub fn is(&self, function: Function) -> bool {
        self.head == Head::Function(function)
    }
}

impl Deref for Atom {
    type Target = Term;

    fn deref(&self) -> &Term {
        &self.0
    }
}

impl PartialEq for Atom {
    fn eq(&self, other: &Self) -> bool {
        self.number == other.number
    }
}

impl Eq for Atom {}

impl Ord for Atom {
    fn cmp(&self, other: &Self) -> Ordering {
        self.number.cmp(&other.number)
    }
}

impl PartialOrd for Atom {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Hash for Atom {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.number.hash(state);
    }
}

/// Each one has a value wherever its claim says something, and for all values of the names that the
/// claim does not restrict. So nothing here divides, or takes a root or a logarithm, unchecked.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Sum(pub(super) BTreeMap<Monomial, Fraction>);

impl Sum {
    pub(super) fn term(monomial: Monomial, coefficient: Fraction) -> Self {
        let mut sum = Self::default();
        sum.add_term(monomial, coefficient);
        sum
    }

    pub(super) fn constant(value: Fraction) -> Self {
        Self::term(Monomial::one(), value)
    }

    pub(super) fn add_term(&mut self, monomial: Monomial, coefficient: Fraction) {
        match self.0.entry(monomial) {
            Entry::Vacant(_) if coefficient.is_zero() => {}
            Entry::Vacant(place) => _ = place.insert(coefficient),
            Entry::Occupied(mut known) => match known.get() + coefficient {
                total if total.is_zero() => _ = known.remove(),
                total => _ = known.insert(total),
            },
        }
    }

    pub(super) fn scaled(&self, factor: &Fraction) -> Self {
        let terms = self.0.iter().map(|(it, c)| (it.clone(), c * factor));
        Self(terms.filter(|it| !it.1.is_zero()).collect())
    }

    pub fn is_zero(&self) -> bool {
        self.0.is_empty()
    }

    pub fn size(&self) -> usize {
        self.0.len()
    }

    /// Each product, with its coefficient.
    pub(super) fn entries(&self) -> impl Iterator<Item = (&Monomial, &Fraction)> {
        self.0.iter()
    }

    /// Each term by itself.
    pub fn terms(&self) -> impl Iterator<Item = Self> {
        self.0
            .iter()
            .map(|it| Self::term(it.0.clone(), it.1.clone()))
    }

    pub fn factors(&self) -> impl Iterator<Item = (&Atom, &Exponent)> {
        self.0.keys().flat_map(Monomial::factors)
    }

    /// The one term that it has.
    pub(super) fn single(&self) -> Option<(&Monomial, &Fraction)> {
        self.0.first_key_value().filter(|_| self.size() == 1)
    }

    /// The atom that it is.
    pub fn atom(&self) -> Option<&Atom> {
        let (monomial, coefficient) = self.single()?;
        let (atom, exponent) = monomial.single()?;
        (exponent.is_one() && coefficient.is_one()).then_some(atom)
    }

    /// Its value, if it has no atom.
    pub fn parameter(&self) -> Option<Fraction> {
        let has_no_atom = self.factors().next().is_none();
        has_no_atom.then(|| self.0.values().next().cloned().unwrap_or_default())
    }

    pub fn names(&self) -> Names {
        let parameters = self.0.values().flat_map(Fraction::variables);
        let of_atoms = self.factors().flat_map(|it| it.0.names.iter().copied());
        parameters.map(Name::Parameter).chain(of_atoms).collect()
    }

    /// The terms that meet a test.
    pub fn filtered(&self, keeps: impl Fn(&Self) -> bool) -> Self {
        self.terms().filter(keeps).sum()
    }

    /// The part of a pair, or of a vector.
    pub fn part(&self, side: Side) -> Self {
        self.filtered(|term| term.factors().any(|it| it.0.side == Some(side)))
    }
}

impl From<i32> for Sum {
    fn from(value: i32) -> Self {
        Self::constant(value.into())
    }
}

impl From<&Atom> for Sum {
    fn from(atom: &Atom) -> Self {
        match atom.head {
            Head::Group => atom.args[0].clone(),
            _ => Self::term(Monomial::power(atom, Exponent::one()), 1.into()),
        }
    }
}

impl Add<&Sum> for Sum {
    type Output = Sum;

    fn add(mut self, other: &Sum) -> Sum {
        for (monomial, coefficient) in &other.0 {
            self.add_term(monomial.clone(), coefficient.clone());
        }
        self
    }
}

impl Add for &Sum {
    type Output = Sum;

    fn add(self, other: &Sum) -> Sum {
        self.clone() + other
    }
}

impl Neg for &Sum {
    type Output = Sum;

    fn neg(self) -> Sum {
        Sum(self.0.iter().map(|(it, c)| (it.clone(), -c)).collect())
    }
}

impl Sub<&Sum> for Sum {
    type Output = Sum;

    fn sub(self, other: &Sum) -> Sum {
        self + &-other
    }
}

impl Sub for &Sum {
    type Output = Sum;

    fn sub(self, other: &Sum) -> Sum {
        -other + self
    }
}

impl std::iter::Sum for Sum {
    fn sum<I: Iterator<Item = Self>>(terms: I) -> Self {
        terms.fold(Self::default(), |sum, it| sum + &it)
    }
}
