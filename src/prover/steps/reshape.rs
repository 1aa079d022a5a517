//! The ways to turn a goal into others: to clear a denominator, square, take logarithms, complete a
//! square, or go through cases.

use super::shape::{around_log, has, has_root, is_binder, is_of_numbers, unknowns};
use super::solver::Solver;
use minimax_check_lang::text::graph::Function;
use minimax_check_proof::steps::{Atom, Head, Known, Sign, Sum};

/// The most terms of a goal that is squared.
const TERMS: usize = 12;
/// The depth of the derivation of a sign that is needed on the way.
const ASIDE: u32 = 3;

/// What a goal is turned into, with what is left of the depth.
#[derive(Clone, Copy)]
pub(super) struct Task<'a> {
    pub goal: &'a Sum,
    /// Its terms that stand in the way.
    pub bad: &'a [Sum],
    pub is_strict: bool,
    pub depth: u32,
}

impl Solver<'_> {
    pub fn reshape(&self, goal: &Sum, bad: &[Sum], is_strict: bool, depth: u32) -> Option<Known> {
        let task = Task {
            goal,
            bad,
            is_strict,
            depth,
        };
        let ways = [
            Self::cleared,
            Self::in_cases,
            Self::opened,
            Self::exponentiated,
            Self::in_logarithms,
            Self::squared,
            Self::completed,
            Self::paired,
        ];
        ways.iter().find_map(|way| way(self, task))
    }

    fn aside(&self, goal: &Sum, is_strict: bool, task: Task) -> Option<Known> {
        self.show(goal, is_strict, task.depth.min(ASIDE))
    }

    /// Multiplied by a sum that stands below a line.
    fn cleared(&self, task: Task) -> Option<Known> {
        let frame = self.frame;
        let is_below = |it: &(&Atom, &_)| it.0.head == Head::Group && *it.1 <= (-1).into();
        let (group, _) = task.goal.factors().filter(is_below).max()?;
        let product = frame.cleared(task.goal, group);
        let (sign, product) = match self.aside(&group.into(), true, task) {
            Some(sign) => (sign, product),
            None => (self.aside(&-&Sum::from(group), true, task)?, -&product),
        };
        let product = self.show(&product, task.is_strict, task.depth)?;
        frame.cancelled(task.goal, &sign, &product).ok()
    }

    fn in_cases(&self, task: Task) -> Option<Known> {
        let of_bad = task.bad.iter().flat_map(Sum::factors).map(|it| it.0);
        let mut choices = of_bad.filter(|it| it.is(Function::Abs) || it.is(Function::Max));
        let least = || {
            task.goal
                .factors()
                .map(|it| it.0)
                .find(|it| it.is(Function::Min))
        };
        let choice = choices.next().or_else(least)?;
        let [first, second] = self.frame.cases(task.goal, choice)?;
        let show = |it| self.show(it, task.is_strict, task.depth);
        self.frame
            .in_both(task.goal, choice, [&show(&first)?, &show(&second)?])
            .ok()
    }

    /// log a ≤ b from a ≤ exp b.
    fn exponentiated(&self, task: Task) -> Option<Known> {
        let frame = self.frame;
        let (weight, smaller) = around_log(frame, task.goal)?;
        let larger = frame.product(weight.value(), task.goal) + &smaller;
        let low = self.aside(&frame.exp(&smaller), true, task)?;
        let rise = self.show(
            &(frame.exp(&larger) - low.value()),
            task.is_strict,
            task.depth,
        )?;
        frame
            .cancelled(task.goal, &weight, &frame.log_rises(&low, &rise).ok()?)
            .ok()
    }

    /// exp a ≤ b from a ≤ log b.
    fn in_logarithms(&self, task: Task) -> Option<Known> {
        let frame = self.frame;
        has(task.goal, |it| it.is(Function::Exp)).then_some(())?;
        let smaller = -&task.bad.iter().cloned().sum::<Sum>();
        let log = |it: &Sum| frame.log(&frame.evident(it)?);
        let [low, high] = [log(&smaller)?, log(&(task.goal + &smaller))?];
        let rise = self.show(&(high - &low), task.is_strict, task.depth)?;
        frame
            .restated(&frame.exp_rises(&low, &rise), task.goal)
            .ok()
    }

    /// a ≤ b from a² ≤ b², where a has the roots that stand in the way, or else all that does.
    fn squared(&self, task: Task) -> Option<Known> {
        let frame = self.frame;
        (has_root(task.goal) && task.goal.size() <= TERMS).then_some(())?;
        let all: Sum = task.bad.iter().cloned().sum();
        let roots = all.filtered(|term| unknowns(term).iter().any(|it| it.0.head == Head::Group));
        let parts = [
            (!roots.is_zero() && roots != all).then_some(&roots),
            Some(&all),
        ];
        parts.into_iter().flatten().find_map(|part| {
            let smaller = -part;
            let larger = self.aside(&(task.goal + &smaller), false, task)?;
            let squares = frame.square(larger.value()).value() - frame.square(&smaller).value();
            let squares = self.show(&squares, task.is_strict, task.depth)?;
            frame.unsquared(&smaller, &larger, &squares).ok()
        })
    }

    /// Less a square w(a + b)², whose first term is one of the goal, and whose middle terms are either the
    /// first that stands in the way or all that have a as a factor.
    fn completed(&self, task: Task) -> Option<Known> {
        let frame = self.frame;
        let first = task.bad.first()?;
        let square = |leading: &Sum, a: &Sum, middle: &Sum| {
            let w = frame.evident(&frame.quotient(leading, &frame.product(a, a))?)?;
            let twice = frame.product(&frame.product(&2.into(), w.value()), a);
            Some(frame.times(&w, &frame.square(&(a + &frame.quotient(middle, &twice)?))))
        };
        let mut parts = Vec::new();
        for leading in task.goal.terms().filter(|it| frame.sign(it) > Sign::Any) {
            let Some(a) = self.root_of_unknowns(&leading, first) else {
                continue;
            };
            let is_multiple = |term: &Sum| {
                *term != leading
                    && frame
                        .quotient(term, &a)
                        .is_some_and(|it| !has(&it, |it| has(&a, |own| own == it)))
            };
            let all = task.goal.filtered(is_multiple);
            parts.extend(square(&leading, &a, &all).filter(|_| !all.is_zero() && all != *first));
            parts.extend(square(&leading, &a, first));
        }
        parts
            .iter()
            .find_map(|it| self.beside(task.goal, it, task.is_strict, task.depth))
    }

    /// An a whose square is a term up to a coefficient, if the other term has a factor in common with it.
    fn root_of_unknowns(&self, term: &Sum, other: &Sum) -> Option<Sum> {
        let frame = self.frame;
        let own = unknowns(term);
        (own.is_empty() || own.keys().any(|atom| has(other, |it| it == *atom))).then_some(())?;
        let mut root = Sum::from(1);
        for (atom, exponent) in own {
            let (factor, count) = match exponent.to_integer() {
                count if exponent.is_integer() && count % 2 == 0 => (atom.into(), count / 2),
                count if exponent.is_integer() => {
                    (frame.sqrt(&frame.evident(&atom.into())?)?, count)
                }
                _ => return None,
            };
            for _ in 0..count.abs() {
                root = match count > 0 {
                    true => frame.product(&root, &factor),
                    false => frame.quotient(&root, &factor)?,
                };
            }
        }
        Some(root)
    }

    /// One term with a root, a logarithm or a binder against another like it, and then the rest.
    fn paired(&self, task: Task) -> Option<Known> {
        let frame = self.frame;
        (task.goal.size() > 2).then_some(())?;
        let kind = |term: &Sum| {
            let atoms = unknowns(term).into_keys();
            atoms
                .filter(|it| is_of_numbers(it) || is_binder(it))
                .map(|it| it.head.clone())
                .next_back()
        };
        let term = task.bad.iter().find(|it| kind(it).is_some())?;
        let rivals = task.bad.iter().filter(|it| kind(it) == kind(term)).count() as i32;
        let partners = task
            .goal
            .terms()
            .filter(|it| it != term && kind(it) == kind(term));
        let shares = partners.flat_map(|it| {
            let share = frame.quotient(&it, &rivals.into()).filter(|_| rivals > 1);
            [Some(it), share].into_iter().flatten()
        });
        Vec::from_iter(shares).iter().find_map(|partner| {
            let pair = self.show(&(partner + term), false, task.depth)?;
            self.beside(task.goal, &pair, task.is_strict, task.depth)
        })
    }
}
