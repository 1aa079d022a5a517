//! Arithmetic on literals, as exact fractions.

use super::node::Op;
use super::words::Function;
use crate::syntax::Operator;
use num_rational::BigRational;
use num_traits::{One, Signed, ToPrimitive, Zero};

/// A result with more bits than this in its fraction is left to intervals, so that no text can
/// exhaust the memory.
const BITS: u64 = 8192;

fn bits(value: &BigRational) -> u64 {
    value.numer().bits().max(value.denom().bits())
}

pub(super) fn is_short(value: &BigRational) -> bool {
    bits(value) <= BITS
}

/// The result of an operation on literals, where it is a fraction.
pub fn exactly(op: &Op, args: &[&BigRational]) -> Option<BigRational> {
    match (op, args) {
        (Op::Operator(operator), [a, b]) => operate(*operator, a, b),
        (Op::Negate, [a]) => Some(-*a),
        (Op::Function(Function::Abs), [a]) => Some(a.abs()),
        (Op::Function(Function::Ceil), [a]) => Some(a.ceil()),
        (Op::Function(Function::Sqrt), [a]) => root(a, 2),
        (Op::Function(Function::Min), [a, b]) => {
            Some(if (*a - *b).is_negative() { *a } else { *b }.clone())
        }
        (Op::Function(Function::Max), [a, b]) => {
            Some(if (*a - *b).is_negative() { *b } else { *a }.clone())
        }
        (Op::Function(Function::Exp), [a]) => a.is_zero().then(BigRational::one),
        (Op::Function(Function::Log), [a]) => a.is_one().then(BigRational::zero),
        _ => None,
    }
}

/// None if the result is undefined, irrational or too long.
fn operate(operator: Operator, a: &BigRational, b: &BigRational) -> Option<BigRational> {
    let result = match operator {
        Operator::Add => a + b,
        Operator::Subtract => a - b,
        Operator::Multiply => a * b,
        Operator::Divide => (!b.is_zero()).then(|| a / b)?,
        Operator::Power => power(a, b)?,
    };
    Some(result).filter(is_short)
}

fn power(base: &BigRational, exponent: &BigRational) -> Option<BigRational> {
    let root = root(base, exponent.denom().to_u32()?)?;
    let times = exponent.numer().to_i32()?;
    let is_defined = times >= 0 || !root.is_zero();
    (is_defined && bits(&root) * u64::from(times.unsigned_abs()) <= 2 * BITS)
        .then(|| root.pow(times))
}

/// The root of this degree, if it is a fraction. As for intervals, a negative number has none.
fn root(value: &BigRational, degree: u32) -> Option<BigRational> {
    if degree == 1 || value.is_zero() || value.is_one() {
        return Some(value.clone());
    }
    if value.is_negative() || u64::from(degree) > bits(value) {
        return None;
    }
    let [top, bottom] = [value.numer(), value.denom()].map(|whole| whole.nth_root(degree));
    (top.pow(degree) == *value.numer() && bottom.pow(degree) == *value.denom())
        .then(|| BigRational::new(top, bottom))
}
