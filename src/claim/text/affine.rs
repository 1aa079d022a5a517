//! Recognises combinations of points such as `t * x + (1 - t) * x2`.
//!
//! One lies in its set by convexity, but no enclosure can show that on a sphere or a simplex. So the sum of the
//! weights is worked out here, exactly, and their signs are checked on each case.

use super::program::{Id, Node, Op, Type};
use num_rational::Rational64;
use num_traits::{CheckedAdd, CheckedDiv, CheckedMul, Zero};
use std::collections::BTreeMap;

/// The most operations, counted with repeats, in a combination that is recognised.
const LARGEST: usize = 64;

/// A rational constant, under the key None, plus rational multiples of operations.
type Linear = BTreeMap<Option<Id>, Rational64>;

/// For a number, its value. For a vector, the sum of the weights of the vectors that it combines.
pub(super) struct Affine {
    form: Option<Linear>,
    size: usize,
}

fn constant(value: Rational64) -> Linear {
    Linear::from_iter((!value.is_zero()).then_some((None, value)))
}

fn as_constant(form: &Linear) -> Option<Rational64> {
    form.keys().all(Option::is_none).then(|| form.get(&None).copied().unwrap_or_default())
}

/// base + factor·form
fn add(mut base: Linear, factor: Rational64, form: &Linear) -> Option<Linear> {
    for (key, coefficient) in form {
        let sum = base.get(key).copied().unwrap_or_default().checked_add(&coefficient.checked_mul(&factor)?)?;
        base.insert(*key, Some(sum).filter(|sum| sum.numer().unsigned_abs() < 1 << 40)?);
    }
    base.retain(|_, coefficient| !coefficient.is_zero());
    Some(base)
}

impl Affine {
    /// A literal whose exact value is this fraction.
    pub fn rational(value: Rational64) -> Self {
        Self { form: Some(constant(value)), size: 1 }
    }

    pub fn of(op: &Op, args: &[Id], kind: Type, nodes: &[Node]) -> Self {
        let (one, form) = (Rational64::from_integer(1), |k: usize| nodes[args[k]].affine.form.as_ref());
        let itself = || if kind == Type::Number { Linear::from([(Some(nodes.len()), one)]) } else { constant(one) };
        let Op::Call(symbol @ ("+" | "-" | "neg" | "*" | "/")) = op else {
            return Self { form: Some(itself()), size: 1 };
        };
        let combined = || match *symbol {
            "+" => add(form(0)?.clone(), one, form(1)?),
            "-" => add(form(0)?.clone(), -one, form(1)?),
            "neg" => add(Linear::new(), -one, form(0)?),
            "/" => add(Linear::new(), one.checked_div(&as_constant(form(1)?)?)?, form(0)?),
            _ => (0..2).find_map(|k| add(Linear::new(), as_constant(form(k)?)?, form(1 - k)?)),
        };
        let size = args
            .iter()
            .filter(|&&arg| nodes[arg].kind != Type::Number)
            .map(|&arg| nodes[arg].affine.size)
            .sum::<usize>();
        let form = combined().filter(|form| form.len() <= LARGEST).or_else(|| (kind == Type::Number).then(itself));
        Self { form, size: (size + 1).min(LARGEST + 1) }
    }

    /// Whether this is a vector that combines others with weights that sum to 1.
    pub fn is_combination(&self) -> bool {
        (2..=LARGEST).contains(&self.size)
            && self.form.as_ref().and_then(as_constant) == Some(Rational64::from_integer(1))
    }
}
