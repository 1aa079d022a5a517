//! The ways into a mean, a supremum or a sum: to show the goal for each outcome or each point.

use super::facts::at_variable;
use super::reshape::Task;
use super::shape::{deep, has, is_binder};
use super::solver::Solver;
use minimax_check_lang::text::Rule;
use minimax_check_proof::steps::{Atom, Head, Known, Sum, Takes};

/// The most binders that are opened inside each other.
const NESTING: u32 = 4;

impl Solver<'_> {
    pub fn opened(&self, task: Task) -> Option<Known> {
        (!task.is_strict && self.nesting < NESTING && has(task.goal, is_binder)).then_some(())?;
        let of_bad = task.bad.iter().flat_map(Sum::factors).map(|it| it.0);
        let mut binders = Vec::from_iter(of_bad.filter(|it| is_binder(it)));
        // A sum or a mean on the larger side opens as well.
        let others = task.goal.factors().map(|it| it.0);
        binders.extend(others.filter(|it| matches!(it.head, Head::Total | Head::Mean(_))));
        let mut heads = Vec::new();
        binders.into_iter().find_map(|binder| {
            let is_linear = matches!(binder.head, Head::Total | Head::Mean(_));
            (!is_linear || !heads.contains(&binder.head)).then_some(())?;
            heads.push(binder.head.clone());
            match binder.head {
                Head::Mean(takes) if self.effort.has(Rule::Mean) => self
                    .for_each_outcome(task, takes)
                    .or_else(|| self.rarely_read(task, binder)),
                Head::Total if self.effort.has(Rule::Supremum) => self.for_each_term(task, binder),
                Head::Largest | Head::Worst if self.effort.has(Rule::Supremum) => {
                    self.for_each_point(task, binder)
                }
                _ => None,
            }
        })
    }

    /// With facts that are gathered afresh, and each premise also at the new variable.
    fn inside(&self, goal: &Sum, variable: Option<&Atom>, depth: u32) -> Option<Known> {
        let frame = self.frame;
        let key = (goal.clone(), false);
        let is_new = self.tried.borrow().get(&key).is_none_or(|it| *it < depth);
        (is_new && self.effort.takes_goal()).then_some(())?;
        let mut premises = self.premises.clone();
        if let Some(variable) = variable {
            for premise in &self.premises {
                premises.extend(at_variable(frame, self.effort, premise, variable));
            }
        }
        let mut inner = Solver::new(frame, self.effort, premises, goal);
        inner.nesting = self.nesting + 1;
        let found = inner.show(goal, false, depth);
        if found.is_none() {
            self.tried.borrow_mut().insert(key, depth);
        }
        found
    }

    /// With what `body` gives for one binder in each term, and the other terms as `other` gives them.
    fn unwrapped(
        &self,
        goal: &Sum,
        body: impl Fn(&Atom) -> Option<Sum>,
        other: impl Fn(Sum) -> Option<Sum>,
    ) -> Option<Sum> {
        let frame = self.frame;
        let term = |term: Sum| {
            let once = term.factors().filter(|it| *it.1 == 1.into());
            match once.filter_map(|it| Some((it.0, body(it.0)?))).last() {
                Some((binder, body)) => {
                    Some(frame.product(&frame.quotient(&term, &binder.into())?, &body))
                }
                None => other(term),
            }
        };
        goal.terms().map(term).sum()
    }

    fn for_each_outcome(&self, task: Task, takes: Takes) -> Option<Known> {
        let frame = self.frame;
        let is_taken =
            |it: &Atom| it.head == Head::Mean(takes) || it.head == Head::Mean(Takes::Draws);
        let body = |it: &Atom| is_taken(it).then(|| it.args[0].clone());
        let inner = self.unwrapped(task.goal, body, Some)?;
        (self.effort.noted(frame.mean_of(takes, &inner))? == *task.goal).then_some(())?;
        frame
            .mean(takes, &self.inside(&inner, None, task.depth)?)
            .ok()
    }

    /// E_A(e) ≤ cT/n, where e has all the means over draws, and c is what the rest of the goal allows.
    fn rarely_read(&self, task: Task, mean: &Atom) -> Option<Known> {
        let frame = self.frame;
        let atoms = deep(&mean.args);
        let (algorithm, chance) = atoms.iter().find_map(|it| Some((it, frame.chance(it)?)))?;
        let is_mean = |it: &Atom| it.head == Head::Mean(Takes::Draws);
        let body = |it: &Atom| is_mean(it).then(|| it.args[0].clone());
        let means = task.goal.filtered(|term| has(term, is_mean));
        (!means.is_zero()).then_some(())?;
        let c = self.show(
            &frame.quotient(&(task.goal - &means), &chance)?,
            false,
            task.depth,
        )?;
        let bound = self.inside(
            &(self.unwrapped(&means, body, Some)? + c.value()),
            None,
            task.depth,
        )?;
        let known = self
            .effort
            .noted(frame.rarely_read(algorithm, &c, &bound))?;
        frame.restated(&known, task.goal).ok()
    }

    fn for_each_term(&self, task: Task, total: &Atom) -> Option<Known> {
        let frame = self.frame;
        let member = frame.member(total)?;
        let size = frame.summed(&member, &frame.evident(&1.into())?).ok()?;
        let body = |it: &Atom| {
            frame
                .body_at(it, &(&member).into())
                .ok()
                .filter(|_| it.head == Head::Total)
        };
        let inner = self.unwrapped(task.goal, body, |it| frame.quotient(&it, size.value()))?;
        let known = frame.summed(&member, &self.inside(&inner, Some(&member), task.depth)?);
        frame.restated(&self.effort.noted(known)?, task.goal).ok()
    }

    fn for_each_point(&self, task: Task, binder: &Atom) -> Option<Known> {
        let frame = self.frame;
        let with = task.goal.filtered(|term| has(term, |it| it == binder));
        let weight = frame.evident(&-&frame.quotient(&with, &binder.into())?)?;
        (!has(weight.value(), |it| it == binder)).then_some(())?;
        let member = frame.member(binder);
        let body = match &member {
            Some(member) => frame.body_at(binder, &member.into()).ok()?,
            None => binder.args[0].clone(),
        };
        let inner = task.goal - &with - &frame.product(weight.value(), &body);
        let bound = self.inside(&inner, member.as_ref(), task.depth)?;
        self.effort
            .noted(frame.supremum(binder, member.as_ref(), &weight, &bound))
    }
}
