//! The atoms of one proof, their products, and the signs that their forms show.

use super::atom::{Atom, Head, Monomial, Name, Names, Sign, Slot, Sort, Sum, Takes, Term};
use super::product::Exponent;
use crate::algebra::{Fraction, Region, work};
use crate::translate::parameters::region;
use minimax_check_core::enclosure::Side;
use minimax_check_lang::text::graph::{Constant, Function, Graph, Quantity};
use num_traits::{One, Signed};
use std::cell::{Cell, RefCell};
use std::collections::HashMap;

/// The largest numerator or denominator of an exponent.
pub(super) const EXPONENT: i64 = 1 << 20;
/// What one product of two terms is charged, beside its coefficients.
const PRODUCT_WORK: u64 = 20;

pub(super) struct Terms {
    pub region: Region,
    /// Those that are parameters of the region. A claim may have an `ell` or a `mu_x` of its own.
    pub parameters: Vec<Constant>,
    /// Whether X is.
    pub is_bounded: bool,
    atoms: RefCell<HashMap<(Head, Vec<Sum>), Atom>>,
    count: Cell<usize>,
    signs: RefCell<HashMap<Fraction, Sign>>,
    /// The argument of each mean that was typed.
    pub means: RefCell<Vec<(Takes, Sum)>>,
}

/// Past a limit of size. With its work spent, nothing that is under way comes to a result.
pub(super) fn give_up() {
    work::spend(u64::MAX);
}

impl Terms {
    pub fn new(graph: &Graph) -> Self {
        use Constant::{L, Lambda, Mu, N, Nu};
        let named = Constant::PARAMETERS
            .into_iter()
            .filter(|it| graph.names(&[*it]));
        Self {
            region: region(graph, false),
            parameters: named.chain([L, Mu, N, Lambda, Nu]).collect(),
            is_bounded: !graph.is_whole(Side::X),
            atoms: RefCell::default(),
            count: Cell::new(0),
            signs: RefCell::default(),
            means: RefCell::default(),
        }
    }

    pub fn atom(&self, head: Head, args: Vec<Sum>) -> Atom {
        let key = (head, args);
        if let Some(atom) = self.atoms.borrow().get(&key) {
            return atom.clone();
        }
        let (head, args) = key.clone();
        if args
            .iter()
            .flat_map(Sum::entries)
            .any(|it| !it.1.is_defined())
        {
            give_up();
        }
        let number = self.count.replace(self.count.get() + 1);
        let heights = args
            .iter()
            .chain(head.lines())
            .flat_map(Sum::factors)
            .map(|it| it.0.height);
        let own_height = if let Head::Bound(_, it) = head { it } else { 0 };
        let atom = Atom(
            Term {
                number,
                names: names(&head, &args, number),
                sign: self.sign_of_atom(&head, &args),
                side: side(&head, &args),
                height: heights.fold(own_height, usize::max),
                head,
                args,
            }
            .into(),
        );
        if work::spend(PRODUCT_WORK) {
            self.atoms.borrow_mut().insert(key, atom.clone());
        }
        atom
    }

    pub fn of(&self, head: Head, args: &[&Sum]) -> Sum {
        (&self.atom(head, args.iter().copied().cloned().collect())).into()
    }

    /// A variable that nothing names yet. No name of a claim starts with a digit.
    pub fn fresh(&self, sort: Sort, args: Vec<Sum>) -> Atom {
        self.atom(Head::Variable(sort, self.count.get().to_string()), args)
    }

    /// With each group written out as far as its exponent allows.
    pub fn term(&self, monomial: Monomial, coefficient: Fraction) -> Sum {
        let mut rest = monomial.clone();
        let mut wholes = Vec::new();
        for (atom, exponent) in monomial.factors() {
            if exponent.numer().abs().max(*exponent.denom()) > EXPONENT {
                give_up();
                return Sum::constant(Fraction::default().recip());
            }
            if atom.head != Head::Group {
                continue;
            }
            let is_invertible =
                || atom.sign == Sign::Positive && atom.args[0].parameter().is_some();
            let whole = exponent.floor();
            if whole.is_positive() || whole.is_negative() && is_invertible() {
                wholes.push((atom.args[0].clone(), whole.to_integer()));
                rest = rest.times(&Monomial::power(atom, -whole));
            }
        }
        let mut sum = Sum::term(rest, coefficient);
        for (base, count) in wholes {
            let inverse = base.parameter().filter(|_| count < 0).map(|it| it.recip());
            let base = inverse.map_or(base, Sum::constant);
            sum = self.product(&sum, &self.repeated(&base, count.unsigned_abs()));
        }
        sum
    }

    pub fn repeated(&self, base: &Sum, count: u64) -> Sum {
        let factors = (0..count).take_while(|_| work::spend(1));
        factors.fold(1.into(), |power, _| self.product(&power, base))
    }

    pub fn product(&self, a: &Sum, b: &Sum) -> Sum {
        let mut sum = Sum::default();
        if !work::spend(PRODUCT_WORK * (a.size() * b.size()) as u64) {
            return Sum::constant(Fraction::default().recip());
        }
        for (first, c) in a.entries() {
            for (second, d) in b.entries() {
                sum = sum + &self.term(first.times(second), c * d);
            }
        }
        sum
    }

    /// a/b for one term b, if that is certain to have a value.
    pub fn quotient(&self, a: &Sum, b: &Sum) -> Option<Sum> {
        let (below, divisor) = b.single()?;
        let inverse = below.pow(-Exponent::one());
        let mut sum = Sum::default();
        for (above, coefficient) in a.entries() {
            let monomial = above.times(&inverse);
            let has_value = |(atom, exponent): (&Atom, &Exponent)| {
                let was_below = || {
                    [above, below]
                        .iter()
                        .any(|it| it.exponent(atom).is_negative())
                };
                let is_nonzero = atom.sign == Sign::Positive || was_below();
                is_nonzero || !exponent.is_negative()
            };
            monomial.factors().all(has_value).then_some(())?;
            let coefficient = coefficient / divisor;
            self.has_no_pole(&coefficient).then_some(())?;
            sum = sum + &self.term(monomial, coefficient);
        }
        Some(sum)
    }

    pub fn has_no_pole(&self, value: &Fraction) -> bool {
        let bottom = Fraction::from(value.bottom().clone());
        value.is_defined() && self.is_nonzero(&bottom)
    }

    pub fn is_nonzero(&self, value: &Fraction) -> bool {
        let is_positive = |it: &Fraction| self.sign_of_parameter(it) == Sign::Positive;
        is_positive(value) || is_positive(&-value)
    }

    pub fn sign_of_parameter(&self, value: &Fraction) -> Sign {
        if let Some(sign) = self.signs.borrow().get(value) {
            return *sign;
        }
        let sign = match self.region.is_nonnegative(value) {
            true if self.region.nonzero(value.top()).is_ok() => Sign::Positive,
            true => Sign::Nonnegative,
            false => Sign::Any,
        };
        if work::spend(1) {
            self.signs.borrow_mut().insert(value.clone(), sign);
        }
        sign
    }

    /// A sum is at least 0 if each term is, and positive if one is too.
    pub fn sign(&self, sum: &Sum) -> Sign {
        let mut best = Sign::Nonnegative;
        for (monomial, coefficient) in sum.entries() {
            let sign = monomial.factors().map(sign_of_factor).min();
            let sign = match sign.unwrap_or(Sign::Positive) {
                Sign::Any => Sign::Any,
                sign => sign.min(self.sign_of_parameter(coefficient)),
            };
            if sign == Sign::Any {
                return sign;
            }
            best = best.max(sign);
        }
        best
    }

    fn sign_of_atom(&self, head: &Head, args: &[Sum]) -> Sign {
        use Constant::{Dimension, Ell, L, Lambda, N, Nu};
        let of = |k: usize| self.sign(&args[k]);
        match head {
            Head::Constant(L | Ell | N | Lambda | Nu | Dimension(_)) => Sign::Positive,
            Head::Constant(_) | Head::Indicator(_) | Head::Quantity(Quantity::Residual) => {
                Sign::Nonnegative
            }
            Head::Opaque(_, None, true) => Sign::Nonnegative,
            Head::Iterate(it) if it.is_bounded() && it.side.is_none() => Sign::Nonnegative,
            Head::Slot(Slot::Step) => Sign::Positive,
            Head::Variable(Sort::Number(sign), _) => *sign,
            Head::Variable(Sort::Whole, _) => Sign::Positive,
            Head::Function(Function::Exp | Function::Size) => Sign::Positive,
            Head::Function(
                Function::Norm | Function::Abs | Function::Replaced | Function::ReplacedAmong,
            ) => Sign::Nonnegative,
            Head::Function(Function::Min) => of(0).min(of(1)),
            Head::Function(Function::Max) => of(0).max(of(1)),
            Head::Function(Function::Log) if args[0].atom().is_some_and(is_whole) => {
                Sign::Nonnegative
            }
            Head::Function(Function::Log) => self.sign(&(&args[0] - &1.into())),
            Head::Power => of(0).min(Sign::Nonnegative),
            Head::Function(Function::Ceil) | Head::Group | Head::Mean(_) | Head::Worst => of(0),
            Head::Largest | Head::Total => of(1),
            _ => Sign::Any,
        }
    }

    /// Whether a sum is 0, once it is multiplied by the groups that stand below its lines.
    pub fn vanishes(&self, sum: &Sum) -> bool {
        let mut sum = sum.clone();
        while work::spend(1) {
            let is_below = |it: &(&Atom, &Exponent)| it.0.head == Head::Group && it.1.is_negative();
            let Some((group, _)) = sum.factors().filter(is_below).max() else {
                return sum.is_zero();
            };
            sum = self.cleared(&sum, &group.clone());
        }
        false
    }

    /// The product with an atom, in which a group cancels against its own negative powers.
    pub fn cleared(&self, sum: &Sum, atom: &Atom) -> Sum {
        let factor = Monomial::power(atom, Exponent::one());
        let term = |(it, c): (_, &Fraction)| self.term(factor.times(it), c.clone());
        sum.entries().map(term).sum()
    }
}

/// Whether it is a whole number from 1 on.
pub(super) fn is_whole(atom: &Atom) -> bool {
    let is_dimension = matches!(atom.head, Head::Constant(Constant::Dimension(_)));
    is_dimension || atom.is(Function::Size) || atom.sort() == Some(Sort::Whole)
}

/// A power that has a value is at least 0 unless it is odd, and is not 0 if it is negative.
pub(super) fn sign_of_factor((atom, exponent): (&Atom, &Exponent)) -> Sign {
    let is_odd = exponent.is_integer() && exponent.numer() % 2 != 0;
    match atom.sign {
        Sign::Any if is_odd => Sign::Any,
        _ if exponent.is_negative() => Sign::Positive,
        sign => sign.max(Sign::Nonnegative),
    }
}

fn names(head: &Head, args: &[Sum], number: usize) -> Names {
    let mut names = Names::from_iter(args.iter().chain(head.lines()).flat_map(Sum::names));
    match head {
        Head::Dataset => names.extend([Name::Dataset]),
        Head::Neighbour => names.extend([Name::Neighbour]),
        Head::Variable(Sort::Draw | Sort::Index, _) => names.extend([Name::Draw(number)]),
        Head::Variable(..) | Head::Bound(..) => names.extend([Name::Variable(number)]),
        Head::Output(_) | Head::Iterate(_) | Head::Function(Function::ReplacedAmong) => {
            let algorithms = args
                .iter()
                .flat_map(Sum::atom)
                .filter(|it| it.sort() == Some(Sort::Algorithm));
            names.extend(algorithms.map(|it| Name::Draw(it.number)));
        }
        Head::Mean(takes) => names.retain(|it| !takes.has(it)),
        Head::Worst => names.retain(|it| !Takes::Datasets.has(it)),
        Head::Largest | Head::Total => {
            names.retain(|it| args[0].atom().map(Atom::name) != Some(*it))
        }
        _ => {}
    }
    names
}

fn side(head: &Head, args: &[Sum]) -> Option<Side> {
    match head {
        Head::Variable(sort, _) | Head::Bound(sort, _) => match sort {
            Sort::Point(side) => Some(*side),
            Sort::Anywhere | Sort::Member => Some(Side::X),
            _ => None,
        },
        Head::Output(side) | Head::Part(_, side) => Some(*side),
        Head::Opaque(_, side, _) | Head::Slot(Slot::State(_, side)) => *side,
        Head::Iterate(iterate) => iterate.side,
        Head::Function(Function::Project(side)) => Some(*side),
        Head::Function(Function::Nearest) => Some(Side::X),
        Head::Quantity(Quantity::GradX | Quantity::Minimizer | Quantity::Prox) => Some(Side::X),
        Head::Quantity(
            Quantity::GradY
            | Quantity::Maximizer
            | Quantity::AnyMaximizer
            | Quantity::NearestMaximizer,
        ) => Some(Side::Y),
        Head::Mean(_) => args[0].factors().find_map(|it| it.0.side),
        _ => None,
    }
}
