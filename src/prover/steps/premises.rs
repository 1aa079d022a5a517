//! The conclusions of `exchange`, `mcdiarmid` and `covering` that bear on a goal, with their premises found
//! among the steps above, and the events that imply each other.

use super::facts::at_variable;
use super::shape::{Atoms, bad_terms, deep, has, is_binder, surface, unknowns};
use super::solver::Solver;
use minimax_check_lang::text::Rule;
use minimax_check_lang::text::graph::{Function, Quantity};
use minimax_check_proof::steps::{Atom, Head, Known, Sign, Sum, Takes};
use std::collections::HashSet;

/// The goals that one attempt at a premise may take.
const GOALS: usize = 80;
/// The most premises in a bound for each path.
const CHAIN: usize = 3;

impl Solver<'_> {
    /// All that one of those rules gives for the atoms in sight.
    pub fn conclusions(&self, rule: Rule, goal: &Sum) -> Vec<Known> {
        let sums = || self.facts.iter().map(|it| it.known.value()).chain([goal]);
        let (in_sight, all) = (surface(sums()), deep(sums()));
        match rule {
            Rule::Exchange => self.exchanges(&in_sight, &all),
            Rule::McDiarmid => {
                let means = in_sight
                    .iter()
                    .filter(|it| it.head == Head::Mean(Takes::All));
                Vec::from_iter(
                    means
                        .flat_map(|it| self.concentration(&it.args[0], &in_sight))
                        .flatten(),
                )
            }
            Rule::Covering => Vec::from_iter(all.iter().flat_map(|it| self.coverings(it))),
            _ => Vec::new(),
        }
    }

    /// For each event under a mean of the goal, the others in sight that it implies.
    pub fn events(&self, goal: &Sum) -> Vec<Known> {
        let frame = self.frame;
        let events = |atoms: Atoms| {
            Vec::from_iter(
                atoms
                    .into_iter()
                    .filter(|it| matches!(it.head, Head::Indicator(_))),
            )
        };
        let all = events(deep(self.premises.iter().map(Known::value).chain([goal])));
        let mut found = Vec::new();
        for first in &events(deep([&bad_terms(frame, goal)])) {
            for second in all.iter().filter(|it| *it != first) {
                let [a, b] = [first, second].map(|it| &it.args[0]);
                let random =
                    |sum: &Sum| sum.terms().filter(|it| Takes::All.any(&it.names())).last();
                let ratio = random(b)
                    .zip(random(a))
                    .and_then(|(b, a)| frame.quotient(&b, &a));
                // (h + s)(h − s) is h² − s².
                let conjugate = a - &frame.product(&2.into(), &bad_terms(frame, a));
                let sum = Some(conjugate).filter(|it| frame.sign(it) > Sign::Any);
                let units = sum.iter().flat_map(|it| {
                    let leading = random(&frame.product(it, a))?;
                    Some(frame.product(it, &frame.quotient(&random(b)?, &leading)?))
                });
                let shown = ratio.into_iter().chain(units).find_map(|w| {
                    let bound =
                        self.aside_of(&self.premises, &(b - &frame.product(&w, a)), false)?;
                    frame
                        .implies(
                            [first, second],
                            &self.aside_of(&self.premises, &w, true)?,
                            &bound,
                        )
                        .ok()
                });
                found.extend(shown);
            }
        }
        found
    }

    fn aside_of(&self, premises: &[Known], goal: &Sum, is_strict: bool) -> Option<Known> {
        let solver = Solver::new(self.frame, self.effort, premises.into(), goal);
        self.effort.within(GOALS, || solver.solve(goal, is_strict))
    }

    /// The size of what is left of a term without the factors that vary.
    fn size_of_coefficient(&self, term: &Sum, varies: impl Fn(&Sum) -> bool) -> Option<Sum> {
        let frame = self.frame;
        let mut rest = term.clone();
        for (atom, exponent) in term.factors().filter(|it| varies(&it.0.into())) {
            let mut factor = Sum::from(atom);
            for _ in 0..exponent.denom().ilog2() {
                factor = frame.sqrt(
                    &frame
                        .evident(&factor)
                        .unwrap_or_else(|| frame.square(&factor)),
                )?;
            }
            for _ in 0..*exponent.numer() {
                rest = frame.quotient(&rest, &factor)?;
            }
        }
        [-&rest, rest]
            .into_iter()
            .find(|it| frame.evident(it).is_some())
    }

    /// The same as `bounds`, from a premise on S and S2 in either order.
    fn bounds_either_way(
        &self,
        change: &Sum,
        xi: Option<&Atom>,
        scale: &Sum,
        in_sight: &Atoms,
    ) -> Vec<Known> {
        let bounds = self.bounds(change, xi, scale, in_sight);
        if !bounds.is_empty() || self.frame.evident(change).is_some() {
            return bounds;
        }
        let mirrored = self.bounds(&-change, xi, scale, in_sight);
        Vec::from_iter(mirrored.iter().flat_map(|it| self.frame.mirrored(it)))
    }

    /// Bounds on a change that are not random. Each premise suggests some, and so does each supremum.
    fn bounds(&self, change: &Sum, xi: Option<&Atom>, scale: &Sum, in_sight: &Atoms) -> Vec<Known> {
        let frame = self.frame;
        let given = Vec::from_iter(frame.hypotheses().chain(self.premises.clone()));
        let mut premises = given.clone();
        if let Some(xi) = xi {
            premises.extend(
                given
                    .iter()
                    .flat_map(|it| at_variable(frame, self.effort, it, xi)),
            );
        }
        // A bound for each draw gives its mean as a bound.
        let of_draws = premises
            .iter()
            .filter(|it| Takes::Draws.any(&it.value().names()));
        premises.splice(
            ..0,
            Vec::from_iter(of_draws.flat_map(|it| frame.mean(Takes::Draws, it))),
        );
        let varies = |sum: &Sum| {
            let names = sum.names();
            Takes::All.any(&names) || xi.is_some_and(|it| names.contains(&it.name()))
        };
        let of_change = deep([change]);
        let is_akin = |term: &Sum| {
            varies(term)
                && deep([term])
                    .iter()
                    .any(|it| matches!(it.head, Head::Quantity(_)) && of_change.contains(it))
        };
        let mut candidates = Vec::new();
        if change.is_zero() {
            candidates.push(Sum::default());
        }
        for premise in premises.iter().rev().map(Known::value) {
            let fixed = frame.product(&premise.filtered(|it| !varies(it)), scale);
            for term in bad_terms(frame, premise).terms().filter(is_akin) {
                let weight = self.size_of_coefficient(&term, varies);
                let bound = weight
                    .and_then(|it| frame.quotient(&fixed, &it))
                    .filter(|it| !varies(it));
                // A bound on a norm may stand for one on its square.
                let is_linear = term
                    .factors()
                    .any(|it| varies(&it.0.into()) && *it.1 < 2.into() && !is_binder(it.0));
                let square = bound
                    .iter()
                    .filter(|_| is_linear && frame.evident(change).is_some());
                candidates.extend(square.map(|it| frame.product(it, it)));
                candidates.extend(bound);
            }
        }
        let suprema = in_sight
            .iter()
            .filter(|it| matches!(it.head, Head::Largest | Head::Worst));
        candidates.extend(
            suprema
                .map(|it| frame.product(&it.into(), scale))
                .filter(|it| !varies(it)),
        );
        let mut seen = HashSet::new();
        candidates.retain(|it| seen.insert(it.clone()));
        Vec::from_iter(
            candidates
                .iter()
                .flat_map(|it| self.aside_of(&premises, &(it - change), false))
                .take(1),
        )
    }

    fn exchanges(&self, in_sight: &Atoms, all: &Atoms) -> Vec<Known> {
        let (frame, effort) = (self.frame, self.effort);
        let mut found = Vec::new();
        let mut seen = HashSet::new();
        for atom in all {
            let kinds = match atom.head {
                Head::Quantity(Quantity::Value) => vec![Quantity::Value],
                Head::Quantity(it @ (Quantity::GradX | Quantity::GradY)) => {
                    vec![it, Quantity::Field]
                }
                _ => continue,
            };
            let p = &atom.args[1] + &atom.args[2];
            let is_on_S = atom.args[0]
                .atom()
                .is_some_and(|it| it.head == Head::Dataset);
            for g in kinds
                .into_iter()
                .filter(|g| is_on_S && seen.insert((*g, p.clone())))
            {
                let is_in_sight = |error: &Sum| has(error, |it| in_sight.contains(it));
                if effort
                    .noted(frame.error(g, &p))
                    .filter(is_in_sight)
                    .is_none()
                {
                    continue;
                }
                found.extend(all.iter().flat_map(|it| frame.unread_samples(g, &p, it)));
                let xi = frame.any_sample();
                let Some(change) = effort.noted(frame.change(g, &p, &xi)) else {
                    continue;
                };
                let on_paths = self.on_paths(g, &p, &xi);
                found.extend(
                    on_paths
                        .iter()
                        .flat_map(|it| effort.noted(frame.exchange_on_paths(g, &p, &xi, it))),
                );
                let bounds = self.bounds_either_way(&change, Some(&xi), &1.into(), in_sight);
                found.extend(
                    bounds
                        .iter()
                        .flat_map(|it| effort.noted(frame.exchange(g, &p, &xi, it)))
                        .flatten(),
                );
            }
        }
        found
    }

    /// Bounds on the change of a gradient for each outcome, from a chain of premises that ends in terms which
    /// name a draw and see only `replaced`.
    fn on_paths(&self, g: Quantity, p: &Sum, xi: &Atom) -> Vec<Known> {
        let frame = self.frame;
        let Ok(change) = frame.change_on_path(g, p, xi) else {
            return Vec::new();
        };
        let change = frame.norm(&change);
        let is_drawn = |it: &&Known| Takes::Draws.any(&it.value().names());
        let mut premises = Vec::from_iter(self.premises.iter().filter(is_drawn).cloned());
        premises.extend(Vec::from_iter(
            premises
                .iter()
                .flat_map(|it| at_variable(frame, self.effort, it, xi)),
        ));
        let sees = |term: &Sum| !frame.is_blind(term) || term.names().contains(&xi.name());
        let mut found = Vec::new();
        let mut open = vec![(frame.square(&0.into()), 0)];
        while let Some((known, length)) = open.pop().filter(|_| self.effort.takes_goal()) {
            let bound = known.value() + &change;
            let Some(term) = bound.terms().find(sees) else {
                found.push(known);
                continue;
            };
            for premise in premises.iter().filter(|_| length < CHAIN) {
                let pivot = premise
                    .value()
                    .terms()
                    .find(|it| unknowns(it) == unknowns(&term));
                let weight = pivot.and_then(|it| frame.evident(&frame.quotient(&-&term, &it)?));
                open.extend(
                    weight.map(|it| (frame.add(&known, &frame.times(&it, premise)), length + 1)),
                );
            }
        }
        found
    }

    /// For each `replaced(A, k)` in the goal or a premise, its chance.
    pub fn chances(&self, goal: &Sum) -> Vec<Known> {
        let all = deep(self.premises.iter().map(Known::value).chain([goal]));
        let among = all.iter().filter(|it| it.is(Function::ReplacedAmong));
        let chance = |r: &Atom| {
            let count = self.aside_of(&self.premises, &r.args[1], false)?;
            self.effort.noted(self.frame.rarely_among(r, &count))
        };
        among.flat_map(chance).collect()
    }

    /// For the body of a mean that is exp(h), or the event of a tail of h.
    fn concentration(&self, body: &Sum, in_sight: &Atoms) -> Option<Vec<Known>> {
        let (frame, effort) = (self.frame, self.effort);
        let is_random = |it: &Sum| Takes::All.any(&it.names());
        let event = body
            .atom()
            .filter(|it| matches!(it.head, Head::Indicator(_)));
        let (h, t) = match event {
            None => (
                frame.log(
                    &frame
                        .evident(body)
                        .filter(|_| has(body, |it| it.is(Function::Exp)))?,
                )?,
                None,
            ),
            Some(event) => {
                let excess = &event.args[0];
                let random = excess.filtered(is_random);
                match random.factors().find(|it| it.0.is(Function::Abs)) {
                    Some((size, _)) => {
                        let weight = frame.quotient(&random, &size.into())?;
                        (
                            size.args[0].filtered(is_random),
                            Some(frame.quotient(&(&random - excess), &weight)?),
                        )
                    }
                    None => (
                        random.clone(),
                        Some(random.clone() - &frame.mean_of(Takes::All, &random).ok()? - excess),
                    ),
                }
            }
        };
        let difference = effort.noted(frame.difference(&h))?;
        let first = h.terms().find(is_random)?;
        let scale = self
            .size_of_coefficient(&first, is_random)
            .unwrap_or(1.into());
        let bounds = self.bounds_either_way(&difference, None, &scale, in_sight);
        let positive = |it: &Sum| self.aside_of(&self.premises, it, true);
        let conclude = |premise: &Known| match &t {
            None => Some(vec![effort.noted(frame.mcdiarmid(&h, premise))?]),
            Some(t) => {
                let c = positive(&(premise.value() + &difference))?;
                Some(
                    effort
                        .noted(frame.tails(&h, premise, &c, &positive(t)?))?
                        .into(),
                )
            }
        };
        Some(bounds.iter().flat_map(conclude).flatten().collect())
    }

    fn coverings(&self, net: &Atom) -> Vec<Known> {
        let frame = self.frame;
        let Ok(any) = frame.covering(net, None) else {
            return Vec::new();
        };
        let is_wide = self.aside_of(&self.premises, &(&net.args[0] - &frame.reach()), false);
        let one_point = is_wide.and_then(|it| frame.covering(net, Some(&it)).ok());
        Vec::from_iter([any].into_iter().chain(one_point))
    }
}
