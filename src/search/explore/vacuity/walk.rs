//! The search for numbers that meet some conditions. They are exact, so a range of one point is met.

use super::conditions::{Condition, Conditions, Reason, Term};
use crate::explore::random::Random;
use minimax_check_core::enclosure::Interval;
use minimax_check_eval::interpret::enclosed;
use minimax_check_lang::syntax::{Comparison, Operator};
use minimax_check_lang::text::exactly;
use minimax_check_lang::text::graph::Op;
use num_rational::BigRational;
use num_traits::{One, Signed, ToPrimitive, Zero};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

/// The steps of one walk, and after how many it starts again.
const STEPS: usize = 2000;
const RESTART: usize = 150;
const SECANTS: usize = 14;
/// Of all walks for one claim, in operations on short numbers.
const WORK: u64 = 2_000_000;
/// A free number that needs more bits is rounded.
const BITS: u64 = 400;
/// A result is left to intervals if its arguments have more bits together.
const RESULT_BITS: u64 = 4000;
/// No fraction solves s² = 2, so an equation counts as met within this share of its sides.
const NEAR: f64 = 1e-13;

#[derive(PartialEq)]
pub(super) enum Met {
    Yes,
    Never,
    /// The work ran out first.
    Unknown,
}

#[derive(Clone)]
struct Value {
    exact: Option<BigRational>,
    enclosure: Interval,
}

impl From<BigRational> for Value {
    fn from(exact: BigRational) -> Self {
        Self {
            enclosure: Interval::around_fraction(&exact),
            exact: Some(exact),
        }
    }
}

impl Value {
    fn fraction(&self) -> Option<BigRational> {
        let rounded = || BigRational::from_float(self.enclosure.mid());
        self.exact.clone().or_else(rounded)
    }
}

fn bits(value: &BigRational) -> u64 {
    value.numer().bits() + value.denom().bits()
}

/// A number as the unit of a step from it.
fn or_one(value: &BigRational) -> BigRational {
    match value.is_zero() {
        true => BigRational::one(),
        false => value.clone(),
    }
}

/// About the bits of a result.
fn size(op: &Op, args: &[&BigRational]) -> u64 {
    match (op, args) {
        (Op::Operator(Operator::Power), [base, exponent]) => {
            (bits(base) as f64 * exponent.to_f64().unwrap_or(f64::MAX).abs()) as u64
        }
        _ => args.iter().map(|it| bits(it)).sum(),
    }
}

impl Condition {
    /// Left minus right.
    fn excess(&self, values: &[Value]) -> Option<BigRational> {
        let [left, right] = self.sides.map(|it| values[it].fraction());
        Some(left? - right?)
    }

    /// Where the line through two values of a free number has no excess.
    fn root(&self, free: usize, [a, b]: &[Vec<Value>; 2]) -> Option<BigRational> {
        let [from, to] = [a[free].fraction()?, b[free].fraction()?];
        let [before, after] = [self.excess(a)?, self.excess(b)?];
        let fall = &before - after;
        (!fall.is_zero()).then(|| &from + (to - &from) * before / fall)
    }

    /// Where a side is irrational, a strict comparison must be certain, and a weak one possible.
    fn is_met(&self, values: &[Value]) -> bool {
        let [left, right] = self.sides.map(|it| &values[it]);
        let [a, b] = match (&left.exact, &right.exact) {
            (Some(a), Some(b)) => {
                [(a - b).signum().to_f64().unwrap_or(0.0), 0.0].map(Interval::from)
            }
            _ => [left.enclosure, right.enclosure],
        };
        let is_near = || {
            let [a, b] = [left, right].map(|it| it.enclosure.mid());
            (a - b).abs() <= NEAR * a.abs().min(b.abs())
        };
        let is_possible = || !self.comparison.negated().certainly_holds(a, b);
        match self.comparison {
            _ if !(a.is_defined() && b.is_defined()) => false,
            Comparison::Equal => is_possible() || is_near(),
            Comparison::AtMost | Comparison::AtLeast => is_possible(),
            strict => strict.certainly_holds(a, b),
        }
    }
}

pub(super) struct Walk<'a> {
    conditions: &'a Conditions<'a>,
    rng: Random,
    work: u64,
}

impl<'a> Walk<'a> {
    pub fn new(conditions: &'a Conditions<'a>) -> Self {
        Self {
            conditions,
            rng: Random::seed_from_u64(0),
            work: 0,
        }
    }

    /// Whether the conditions with these reasons can be met together.
    pub fn meets(&mut self, reasons: &[Reason]) -> Met {
        let all = self.conditions.all.iter();
        let wanted = Vec::from_iter(all.filter(|it| reasons.contains(&it.reason)));
        let broken = |values: &[Value]| {
            Vec::from_iter(wanted.iter().copied().filter(|it| !it.is_met(values)))
        };
        let mut values = Vec::new();
        for step in 0..STEPS {
            if self.work > WORK {
                return Met::Unknown;
            }
            if step % RESTART == 0 {
                values = self.start(step == 0);
            }
            let before = broken(&values);
            let Some(condition) = before.choose(&mut self.rng) else {
                return Met::Yes;
            };
            let Some(next) = self.mend(condition, &values) else {
                continue;
            };
            if broken(&next).len() <= before.len() || self.rng.random_bool(0.2) {
                values = next;
            }
        }
        Met::Never
    }

    /// 2ᵏ, for a k that is mostly small.
    fn power_of_two(&mut self) -> BigRational {
        let reach = *[2, 6, 20, 120].choose(&mut self.rng).unwrap_or(&1);
        BigRational::from_integer(2.into()).pow(self.rng.random_range(-reach..=reach))
    }

    fn start(&mut self, is_plain: bool) -> Vec<Value> {
        let terms = &self.conditions.terms;
        let value = |term: &Term| match term {
            Term::Fixed(exact) => exact.clone().into(),
            Term::Free { is_whole: false } if !is_plain => self.power_of_two().into(),
            _ => BigRational::one().into(),
        };
        let mut values = Vec::from_iter(terms.iter().map(value));
        self.update(&mut values, 0);
        values
    }

    /// Evaluates the operations from one term on.
    fn update(&mut self, values: &mut [Value], from: usize) {
        self.work += values.len() as u64;
        for (index, term) in self.conditions.terms.iter().enumerate().skip(from) {
            let Term::Operation(op, args) = term else {
                continue;
            };
            let exact: Option<Vec<_>> = args.iter().map(|it| values[*it].exact.as_ref()).collect();
            let size = exact.as_ref().map_or(0, |args| size(op, args));
            if size <= RESULT_BITS
                && let Some(result) = exact.and_then(|args| exactly(op, &args))
            {
                self.work += (size / 48).pow(2);
                values[index] = result.into();
            } else {
                let enclosures = Vec::from_iter(args.iter().map(|it| values[*it].enclosure));
                values[index] = Value {
                    exact: None,
                    enclosure: enclosed(op, &enclosures),
                };
            }
        }
    }

    fn with(
        &mut self,
        values: &[Value],
        free: usize,
        mut value: BigRational,
    ) -> Option<Vec<Value>> {
        if let Term::Free { is_whole: true } = self.conditions.terms[free] {
            value = if self.rng.random() {
                value.floor()
            } else {
                value.ceil()
            };
        }
        if bits(&value) > BITS {
            value = BigRational::from_float(value.to_f64()?)?;
        }
        let mut values = values.to_vec();
        values[free] = value.into();
        self.update(&mut values, free);
        Some(values)
    }

    /// One of the free numbers that a condition depends on.
    fn free_in(&mut self, condition: &Condition) -> Option<usize> {
        let mut term = *condition.sides.choose(&mut self.rng)?;
        loop {
            match &self.conditions.terms[term] {
                Term::Free { .. } => return Some(term),
                Term::Fixed(_) => return None,
                Term::Operation(_, args) => term = *args.choose(&mut self.rng)?,
            }
        }
    }

    /// A value at some distance, which may be large or tiny for its size.
    fn near(&mut self, value: &BigRational) -> BigRational {
        let unit = or_one(value);
        let factor = self.power_of_two();
        match self.rng.random_range(0..3) {
            0 => unit * factor,
            1 => value + unit * factor,
            _ => value - unit * factor,
        }
    }

    /// Moves one number at random, or to where secants put the two sides level, or just past that.
    fn mend(&mut self, condition: &Condition, values: &[Value]) -> Option<Vec<Value>> {
        let free = self.free_in(condition)?;
        let near = self.near(&values[free].fraction()?);
        let mut points = [values.to_vec(), self.with(values, free, near)?];
        let secants = self.rng.random_range(0..SECANTS);
        for count in 0..secants {
            let Some(mut root) = condition.root(free, &points) else {
                break;
            };
            // The first is exact if the condition is linear. Later ones would only grow long.
            if count > 0 {
                root = BigRational::from_float(root.to_f64()?)?;
            }
            let next = self.with(values, free, root)?;
            let [_, last] = points;
            points = [last, next];
            if condition.excess(&points[1]).is_none_or(|it| it.is_zero()) {
                break;
            }
        }
        let [_, last] = points;
        if condition.is_met(&last)
            && (secants == 0 || condition.comparison == Comparison::Equal || self.rng.random())
        {
            return Some(last);
        }
        let root = last[free].fraction()?;
        let unit = or_one(&root);
        let digits = *[8, 50, 120].choose(&mut self.rng)?;
        let step =
            unit * BigRational::from_integer(2.into()).pow(-self.rng.random_range(0..digits));
        let above = self.with(values, free, &root + &step);
        let below = self.with(values, free, root - step);
        let past = above
            .into_iter()
            .chain(below)
            .find(|it| condition.is_met(it));
        past.or(Some(last))
    }
}
