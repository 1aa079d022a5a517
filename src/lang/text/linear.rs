//! Sums with exact coefficients.
//!
//! They let like terms cancel before anything is rounded, so that (1e17 + L) − 1e17 is compared as
//! L. They also show that the weights of `t * x + (1 - t) * x2` add up to 1.

use super::exact::is_short;
use super::graph::{Graph, Id, Op};
use super::words::Type;
use crate::syntax::Operator;
use minimax_check_core::enclosure::Interval;
use minimax_check_core::limits;
use num_rational::BigRational;
use num_traits::{One, Signed, ToPrimitive, Zero};
use std::collections::BTreeMap;

/// The most terms of a sum.
const TERMS: usize = 64;
/// The most operations of a combination of points, counted with repeats. A mean over all steps fits.
const LARGEST: usize = 2 * limits::STEPS + 64;

/// A constant, under the key None, plus multiples of operations.
type Sum = BTreeMap<Option<Id>, BigRational>;

/// For a number, its value. For a vector, the sum of the weights of the vectors that it combines.
pub(super) struct Linear {
    sum: Option<Sum>,
    operations: usize,
}

fn constant(value: BigRational) -> Sum {
    Sum::from_iter((!value.is_zero()).then_some((None, value)))
}

fn as_constant(sum: &Sum) -> Option<BigRational> {
    sum.keys()
        .all(Option::is_none)
        .then(|| sum.get(&None).cloned().unwrap_or_default())
}

/// base + factor·sum
fn add(mut base: Sum, factor: &BigRational, sum: &Sum) -> Option<Sum> {
    for (key, coefficient) in sum {
        *base.entry(*key).or_default() += coefficient * factor;
    }
    base.retain(|_, coefficient| !coefficient.is_zero());
    base.values().all(is_short).then_some(base)
}

impl Linear {
    /// The form of a node, given those of all before it.
    pub fn of(graph: &Graph, id: Id, earlier: &[Self]) -> Self {
        let node = &graph.nodes[id];
        let one = BigRational::one();
        let sum = |k: usize| earlier[node.args[k]].sum.as_ref();
        let scaled = |factor: &BigRational, k: usize| add(Sum::new(), factor, sum(k)?);
        let is_number = node.kind == Type::Number;
        let itself = || Sum::from([(is_number.then_some(id), BigRational::one())]);
        let combined = match &node.op {
            Op::Literal(literal) => Some(constant(literal.exact.clone())),
            Op::Negate => scaled(&-one, 0),
            Op::Operator(Operator::Add) => sum(0)
                .zip(sum(1))
                .and_then(|(a, b)| add(a.clone(), &one, b)),
            Op::Operator(Operator::Subtract) => sum(0)
                .zip(sum(1))
                .and_then(|(a, b)| add(a.clone(), &-one, b)),
            Op::Operator(Operator::Multiply) => {
                (0..2).find_map(|k| scaled(&as_constant(sum(k)?)?, 1 - k))
            }
            Op::Operator(Operator::Divide) => sum(1)
                .and_then(as_constant)
                .filter(|it| !it.is_zero())
                .and_then(|it| scaled(&it.recip(), 0)),
            _ => {
                return Self {
                    sum: Some(itself()),
                    operations: 1,
                };
            }
        };
        let vectors = node
            .args
            .iter()
            .filter(|&&arg| graph.nodes[arg].kind != Type::Number);
        Self {
            sum: combined
                .filter(|sum| sum.len() <= TERMS)
                .or_else(|| is_number.then(itself)),
            operations: (1 + vectors.map(|&arg| earlier[arg].operations).sum::<usize>())
                .min(LARGEST + 1),
        }
    }

    /// Whether this is a vector that combines others with weights that sum to 1.
    pub fn is_combination(&self) -> bool {
        (2..=LARGEST).contains(&self.operations)
            && self
                .sum
                .as_ref()
                .and_then(as_constant)
                .is_some_and(|it| it.is_one())
    }

    /// A number as a·v + b, with one operation v or none, and short whole a and b.
    pub fn whole_multiple(&self) -> Option<(Option<Id>, i64, i64)> {
        let whole = |it: &BigRational| {
            let value = it.to_i64().filter(|_| it.is_integer());
            value.filter(|it| (-limits::COUNT..=limits::COUNT).contains(it))
        };
        let mut sum = self.sum.clone()?;
        let offset = whole(&sum.remove(&None).unwrap_or_default())?;
        let (base, times) = sum.pop_first().unwrap_or_default();
        sum.is_empty().then_some((base, whole(&times)?, offset))
    }

    /// The terms of one number minus another.
    pub fn difference(&self, other: &Self) -> Option<Vec<(Interval, Option<Id>)>> {
        let mut sum = add(self.sum.clone()?, &-BigRational::one(), other.sum.as_ref()?)?;
        // Between literals only the sign matters, and the difference itself may be below every
        // float.
        if let Some(difference) = as_constant(&sum) {
            sum = constant(difference.signum());
        }
        let enclosed = |(term, coefficient)| (Interval::around_fraction(&coefficient), term);
        Some(sum.into_iter().map(enclosed).collect())
    }
}
