//! As on paper, a term that stands in the way is replaced by a bound on it, until none is left.

use super::shape::{deep, has, is_binder, is_of_numbers, is_root_of_parameter, settle, unknowns};
use super::solver::{Fact, Solver};
use minimax_check_proof::steps::{Atom, Exponent, Known, Sign, Sum};

/// The lengths of the derivations that are tried in turn.
const DEPTHS: [u32; 6] = [1, 2, 3, 5, 8, 14];
/// The terms of one goal for which replacements are tried, and the most terms that it may have.
const CHOICES: usize = 2;
const TERMS: usize = 120;
/// How often one fact is applied in a row, as for a in a³.
const REPEATS: usize = 4;

/// A fact, or its root, that may take a term away.
struct Use<'a> {
    fact: &'a Fact,
    pivot: &'a Sum,
    is_root: bool,
}

/// Whether a term, or its root, is a factor of another.
fn divides(pivot: &Sum, term: &Sum, is_root: bool) -> bool {
    let has_it = |(atom, exponent): (&Atom, &Exponent)| {
        let wanted = exponent / (1 + i64::from(is_root));
        let own = term.factors().find(|it| it.0 == atom).map(|it| *it.1);
        let is_reached = |own: Exponent| {
            (own >= wanted && wanted > 0.into()) || (own <= wanted && wanted < 0.into())
        };
        is_root_of_parameter(atom) || own.is_some_and(is_reached)
    };
    pivot.factors().all(has_it)
}

impl Solver<'_> {
    /// That a goal is at least 0, or above it.
    pub fn solve(&self, goal: &Sum, is_strict: bool) -> Option<Known> {
        DEPTHS.iter().find_map(|it| self.show(goal, is_strict, *it))
    }

    pub fn show(&self, goal: &Sum, is_strict: bool, depth: u32) -> Option<Known> {
        let (shown, bad) = settle(self.frame, goal);
        if bad.is_empty() && (shown.is_strict() || !is_strict) {
            return Some(shown);
        }
        let key = (goal.clone(), is_strict);
        let is_new = self.tried.borrow().get(&key).is_none_or(|it| *it < depth);
        (depth > 0 && is_new && goal.size() <= TERMS && self.effort.takes_goal()).then_some(())?;
        self.tried.borrow_mut().insert(key.clone(), depth);
        let found = self.advance(goal, &bad, is_strict, depth - 1);
        if found.is_some() {
            self.tried.borrow_mut().remove(&key);
        }
        found
    }

    fn advance(&self, goal: &Sum, bad: &[Sum], is_strict: bool, depth: u32) -> Option<Known> {
        let mut choices = Vec::from_iter(bad.iter().map(|it| (it, self.uses(it, goal))));
        if choices
            .iter()
            .any(|it| it.1.is_empty() && self.is_stuck(it.0, goal, bad))
        {
            return None;
        }
        choices.retain(|it| !it.1.is_empty());
        choices.sort_by_key(|it| (unknowns(it.0).is_empty(), it.1.len()));
        let mut parts = Vec::new();
        for (term, uses) in choices.iter().take(CHOICES) {
            let mut own = Vec::from_iter(uses.iter().flat_map(|it| self.parts(goal, term, it)));
            own.sort_by_cached_key(|it| settle(self.frame, &(goal - it.value())).1.len());
            parts.extend(own);
        }
        if bad.is_empty() {
            parts.extend(self.strict_parts(goal));
        }
        let finished = parts
            .iter()
            .find_map(|it| self.beside(goal, it, is_strict, depth));
        finished.or_else(|| self.reshape(goal, bad, is_strict, depth))
    }

    /// The goal, from a part of it that is known and the rest.
    pub fn beside(&self, goal: &Sum, part: &Known, is_strict: bool, depth: u32) -> Option<Known> {
        let rest = self.show(
            &(goal - part.value()),
            is_strict && !part.is_strict(),
            depth,
        )?;
        Some(self.frame.add(part, &rest))
    }

    /// Whether a term has a factor that nothing bounds, and nothing else in the goal can make up for.
    fn is_stuck(&self, term: &Sum, goal: &Sum, bad: &[Sum]) -> bool {
        // A term of unknown sign may turn out to help.
        let plainly_bad = bad
            .iter()
            .filter(|it| self.frame.sign(&-*it) > Sign::Any || *it == term);
        let elsewhere = deep([&(goal - &plainly_bad.cloned().sum())]);
        let is_alone = |atom: &Atom| {
            let is_bounded = |fact: &Fact| fact.pivots.iter().any(|it| has(it, |it| it == atom));
            !is_of_numbers(atom) && !elsewhere.contains(atom) && !self.facts.iter().any(is_bounded)
        };
        let may_open = !self.effort.rules.is_empty() && has(goal, is_binder);
        !may_open && term.factors().any(|it| *it.1 > 0.into() && is_alone(it.0))
    }

    fn uses(&self, term: &Sum, goal: &Sum) -> Vec<Use<'_>> {
        let mut uses = Vec::new();
        for fact in &self.facts {
            // A bound on 1 is a factor of everything, and of use only beside another term of its fact.
            let is_named = || {
                has(fact.known.value(), |atom| {
                    !is_root_of_parameter(atom) && has(goal, |it| it == atom)
                })
            };
            let is_about_parameters = || unknowns(fact.known.value()).is_empty();
            for pivot in &fact.pivots {
                let is_one = unknowns(pivot).is_empty();
                if is_one && !is_named() && !is_about_parameters() {
                    continue;
                }
                let mut ways = [false, true]
                    .into_iter()
                    .filter(|it| divides(pivot, term, *it));
                uses.extend(ways.next().map(|is_root| Use {
                    fact,
                    pivot,
                    is_root,
                }));
            }
        }
        uses
    }

    /// From a² + (other terms that are at least 0) ≤ b: a ≤ √b, and its term in a.
    fn root(&self, fact: &Fact, pivot: &Sum) -> Option<(Known, Sum)> {
        let frame = self.frame;
        let square = frame.evident(&-pivot)?;
        let others = fact
            .pivots
            .iter()
            .filter(|it| *it != pivot)
            .flat_map(|it| frame.evident(&-it));
        let alone = others.fold(fact.known.clone(), |sum, it| frame.add(&sum, &it));
        let larger = frame.evident(&frame.sqrt(&frame.add(&alone, &square))?)?;
        let smaller = frame.sqrt(&square)?;
        let known = frame.unsquared(&smaller, &larger, &alone).ok()?;
        Some((known, -&smaller))
    }

    /// Multiples of a fact: one that takes away all that it can, and each that uses up another term.
    fn parts(&self, goal: &Sum, term: &Sum, way: &Use) -> Vec<Known> {
        let frame = self.frame;
        let found = match way.is_root {
            true => self.root(way.fact, way.pivot),
            false => Some((way.fact.known.clone(), way.pivot.clone())),
        };
        let Some((fact, pivot)) = found else {
            return Vec::new();
        };
        let weight = |term: &Sum, pivot: &Sum| frame.evident(&frame.quotient(term, pivot)?);
        let mut parts = Vec::new();
        let others = Vec::from_iter((fact.value() - &pivot).terms());
        let is_one = unknowns(&pivot).is_empty();
        if let Some(first) =
            weight(term, &pivot).filter(|it| !is_one || unknowns(it.value()).is_empty())
        {
            let mut part = frame.times(&first, &fact);
            let once = part.clone();
            let recurs = others.iter().any(|it| divides(&pivot, it, false));
            for _ in 0..if is_one || recurs { 0 } else { REPEATS } {
                let (_, bad) = settle(frame, &(goal - part.value()));
                let bad = bad.iter().filter(|it| divides(&pivot, it, false));
                let Some(total) = bad
                    .flat_map(|it| weight(it, &pivot))
                    .reduce(|a, b| frame.add(&a, &b))
                else {
                    break;
                };
                part = frame.add(&part, &frame.times(&total, &fact));
            }
            let is_power = || divides(&pivot, first.value(), false);
            parts.extend((part.value() != once.value() && is_power()).then_some(once));
            parts.push(part);
        }
        if is_one && others.is_empty() {
            // The coefficient of the term may be a multiple of a fact about parameters.
            parts.extend(weight(term, &pivot).map(|it| frame.times(&it, &fact)));
        }
        let Some(ratio) = frame.quotient(term, &pivot) else {
            return parts;
        };
        for other in &others {
            let wanted = frame.product(&ratio, other);
            for partner in goal
                .terms()
                .filter(|it| unknowns(it) == unknowns(&wanted) && (is_one || *it != wanted))
            {
                parts.extend(weight(&partner, other).map(|it| frame.times(&it, &fact)));
            }
        }
        parts
    }

    /// Multiples of facts that make a goal positive, where it is only evident that it is at least 0.
    fn strict_parts(&self, goal: &Sum) -> Vec<Known> {
        let frame = self.frame;
        let mut parts = Vec::new();
        for Fact { known, .. } in &self.facts {
            for own in known.value().terms().filter(|it| !unknowns(it).is_empty()) {
                for term in goal.terms().filter(|it| divides(&own, it, false)) {
                    let weight = frame
                        .quotient(&term, &own)
                        .and_then(|it| self.show(&it, true, 1));
                    parts.extend(weight.map(|it| frame.times(&it, known)));
                }
            }
        }
        parts
    }
}
