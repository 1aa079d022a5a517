//! The facts that may bear on a goal: its premises, and what the rules say of the atoms in sight.

use super::shape::{
    Atoms, around_log, bad_terms, deep, has, has_root, is_binder, surface, unknowns,
};
use super::solver::{Effort, Fact, Solver};
use minimax_check_lang::text::Rule;
use minimax_check_lang::text::graph::Function;
use minimax_check_proof::steps::{Atom, Frame, Head, Known, Name, Sign, Sum, Takes};
use std::collections::{BTreeSet, HashSet};

/// The most norms among which triangles are sought, and the most suprema inside each other.
const NORMS: usize = 12;
const SUPREMA: usize = 4;

struct Gathering<'a> {
    frame: &'a Frame,
    effort: &'a Effort,
    goal: &'a Sum,
    facts: Vec<Known>,
    seen: HashSet<(Sum, bool)>,
}

impl<'a> Solver<'a> {
    pub fn new(frame: &'a Frame, effort: &'a Effort, premises: Vec<Known>, goal: &Sum) -> Self {
        let mut all = Gathering {
            frame,
            effort,
            goal,
            facts: Vec::new(),
            seen: HashSet::new(),
        };
        all.add(premises.iter().cloned().chain(frame.hypotheses()));
        all.best_values();
        if effort.has(Rule::Supremum) {
            all.suprema();
        }
        all.definitions();
        if effort.has(Rule::Mean) {
            all.means();
            all.replacements();
            all.jensen();
        }
        all.exponentials();
        all.squares();
        let fact = |known: Known| Fact {
            pivots: bad_terms(frame, known.value()).terms().collect(),
            known,
        };
        Self {
            frame,
            effort,
            premises,
            facts: all.facts.into_iter().map(fact).collect(),
            tried: Default::default(),
            nesting: 0,
        }
    }
}

/// A premise with a new variable for each of its own that ranges over as much.
pub(super) fn at_variable(
    frame: &Frame,
    effort: &Effort,
    premise: &Known,
    variable: &Atom,
) -> Vec<Known> {
    let names = premise.value().names();
    let value = Sum::from(variable);
    let is_general = |it: &Atom| {
        matches!(it.head, Head::Variable(..))
            && names.contains(&it.name())
            && frame.is_among(&value, it)
    };
    let own = deep([premise.value()]).into_iter().filter(is_general);
    Vec::from_iter(own.flat_map(|it| effort.noted(frame.instance_at(premise, &it, &value))))
}

impl Gathering<'_> {
    fn add(&mut self, facts: impl IntoIterator<Item = Known>) {
        for fact in facts {
            let is_idle = self.frame.sign(fact.value()) > Sign::Any && !fact.is_strict();
            if !is_idle && self.seen.insert((fact.value().clone(), fact.is_strict())) {
                self.facts.push(fact);
            }
        }
    }

    fn sums(&self) -> impl Iterator<Item = &Sum> {
        self.facts.iter().map(Known::value).chain([self.goal])
    }

    fn in_sight(&self) -> Atoms {
        surface(self.sums())
    }

    /// A parameter that the goal does not name may take its best value.
    fn best_values(&mut self) {
        let of_goal = self.goal.names();
        for fact in self.facts.clone() {
            for name in fact.value().names().difference(&of_goal) {
                if let Name::Parameter(s) = name {
                    self.add(self.frame.best_value(&fact, *s));
                    let power = self.falling_power(fact.value(), *s);
                    self.add(power.and_then(|it| self.frame.best_value_at(&fact, *s, &it).ok()));
                }
            }
        }
    }

    /// The q of a term with the factor exp(−q·log s).
    fn falling_power(&self, sum: &Sum, s: usize) -> Option<Sum> {
        let frame = self.frame;
        let is_of_it = |it: &Atom| it.is(Function::Exp) && it.names.contains(&Name::Parameter(s));
        let term = sum.terms().find(|it| has(it, is_of_it))?;
        let logs = term
            .factors()
            .filter(|it| is_of_it(it.0))
            .map(|(atom, power)| {
                let times = frame.quotient(
                    &(*power.numer() as i32).into(),
                    &(*power.denom() as i32).into(),
                )?;
                Some(frame.product(&times, &atom.args[0]))
            });
        frame.quotient(&-&logs.sum::<Option<Sum>>()?, &frame.log_of_parameter(s)?)
    }

    /// Each supremum at each point that is in sight, where that gives a term which is in sight too.
    fn suprema(&mut self) {
        let frame = self.frame;
        let all = deep(self.sums());
        let is_free = |it: &&Atom| {
            let is_bound = |name: &Name| {
                all.iter()
                    .any(|it| matches!(it.head, Head::Bound(..)) && it.name() == *name)
            };
            !it.names.iter().any(is_bound)
        };
        let free = Vec::from_iter(all.iter().filter(is_free));
        let arguments = free
            .iter()
            .filter(|it| matches!(it.head, Head::Quantity(_)));
        let members = arguments.flat_map(|it| it.args.clone());
        let mut seen = HashSet::new();
        let members = free.iter().map(|it| Sum::from(*it)).chain(members);
        let members = Vec::from_iter(members.filter(|it| seen.insert(it.clone())));
        let nearest = free.iter().filter(|it| it.is(Function::Nearest));
        self.add(Vec::from_iter(nearest.flat_map(|it| frame.is_near(it))));
        for binder in free
            .iter()
            .filter(|it| matches!(it.head, Head::Largest | Head::Worst))
        {
            let general = self.facts.iter().flat_map(|it| self.everywhere(binder, it));
            self.add(Vec::from_iter(general));
        }
        let mut done = Atoms::new();
        for _ in 0..SUPREMA {
            let in_sight = self.in_sight();
            for binder in in_sight
                .iter()
                .filter(|it| is_binder(it) && done.insert((*it).clone()))
            {
                let at_points = members.iter().flat_map(|it| frame.at_least_at(binder, it));
                let is_of_use = |known: &Known| {
                    let body = Sum::from(binder) - known.value();
                    surface([&body])
                        .iter()
                        .any(|it| is_binder(it) || all.contains(it))
                };
                self.add(Vec::from_iter(
                    at_points
                        .chain(frame.at_most_worst(binder))
                        .filter(is_of_use),
                ));
            }
        }
    }

    /// The bounds on a supremum that a fact gives as it stands.
    fn everywhere(&self, binder: &Atom, fact: &Known) -> Vec<Known> {
        let frame = self.frame;
        let member = frame.member(binder);
        let (body, facts) = match &member {
            Some(member) => (
                frame.body_at(binder, &member.into()),
                at_variable(frame, self.effort, fact, member),
            ),
            None => (Ok(binder.args[0].clone()), vec![fact.clone()]),
        };
        let bound = |fact: &Known| {
            let first = body.as_ref().ok()?.terms().last()?;
            let same = fact
                .value()
                .terms()
                .find(|it| unknowns(it) == unknowns(&first))?;
            let weight = frame.evident(&frame.quotient(&-&same, &first)?)?;
            frame.supremum(binder, member.as_ref(), &weight, fact).ok()
        };
        facts.iter().flat_map(bound).collect()
    }

    /// From √a ≤ b, a ≤ b².
    fn squares(&mut self) {
        let frame = self.frame;
        for fact in self.facts.clone() {
            let smaller = -&bad_terms(frame, fact.value());
            let is_root =
                smaller.size() == 1 && unknowns(&smaller).keys().any(|it| it.head == Head::Group);
            if let Some(smaller) = frame
                .evident(&smaller)
                .filter(|it| is_root && has_root(it.value()))
            {
                self.add([frame.times(&fact, &frame.add(&fact, &frame.add(&smaller, &smaller)))]);
            }
        }
    }

    fn definitions(&mut self) {
        let frame = self.frame;
        let mut atoms = self.in_sight();
        if self.effort.has(Rule::Mean) {
            let means = atoms.iter().filter(|it| matches!(it.head, Head::Mean(_)));
            atoms.extend(surface(Vec::from_iter(means.map(|it| &it.args[0]))));
        }
        let has_dots = atoms.iter().any(|it| it.is(Function::Dot));
        let defined = atoms.iter().filter(|it| has_dots || !it.is(Function::Norm));
        self.add(Vec::from_iter(defined.flat_map(|it| frame.bounds(it))));
        let norms = atoms.iter().filter(|it| it.is(Function::Norm));
        self.triangles(&Vec::from_iter(norms.take(NORMS).map(|it| &it.args[0])));
    }

    /// For each vector that is a sum of two or three of the others, with signs.
    fn triangles(&mut self, vectors: &[&Sum]) {
        let frame = self.frame;
        let signed = Vec::from_iter(vectors.iter().flat_map(|it| [(*it).clone(), -*it]));
        let is_one = |it: &Sum| signed.contains(it);
        let overlap = |u: &Sum, v: &Sum| has(u, |atom| has(v, |it| it == atom));
        for (first, u) in signed.iter().enumerate().step_by(2) {
            for (second, v) in signed.iter().enumerate().skip(first + 2) {
                let two = u + v;
                if is_one(&two) {
                    self.add([frame.triangle(u, v)]);
                    continue;
                }
                for w in signed
                    .iter()
                    .skip(second / 2 * 2 + 2)
                    .filter(|w| overlap(&two, w) || two.size() < 3)
                {
                    if is_one(&(&two + w)) {
                        self.add([frame.add(&frame.triangle(u, v), &frame.triangle(&two, w))]);
                    }
                }
            }
        }
    }

    /// The mean of each fact, of each kind that is in sight.
    fn means(&mut self) {
        let in_sight = self.in_sight();
        let plain = self.facts.clone();
        for takes in [Takes::Draws, Takes::All] {
            if in_sight.iter().any(|it| it.head == Head::Mean(takes)) {
                let random = plain.iter().filter(|it| takes.any(&it.value().names()));
                let means = random.flat_map(|it| self.effort.noted(self.frame.mean(takes, it)));
                self.add(Vec::from_iter(means));
            }
        }
    }

    /// For each mean of a multiple of `replaced(i)`.
    fn replacements(&mut self) {
        let frame = self.frame;
        for mean in self.in_sight() {
            let Head::Mean(takes) = mean.head else {
                continue;
            };
            let body = &mean.args[0];
            for (r, _) in body.factors().filter(|it| it.0.is(Function::Replaced)) {
                let mut a = body.clone();
                while let Some(rest) = frame
                    .quotient(&a, &r.into())
                    .filter(|_| has(&a, |it| it == r))
                {
                    a = rest;
                }
                let fact = frame
                    .evident(&a)
                    .and_then(|it| self.effort.noted(frame.rarely_replaced(r, &it)));
                // r² is r.
                let weight = frame
                    .evident(&a)
                    .filter(|it| *body != frame.product(it.value(), &r.into()));
                let same = frame
                    .bounds(r)
                    .into_iter()
                    .flat_map(|it| Some(frame.times(&it, weight.as_ref()?)));
                self.add(Vec::from_iter(
                    fact.into_iter()
                        .chain(same)
                        .flat_map(|it| frame.mean(takes, &it)),
                ));
            }
        }
    }

    /// Jensen's inequality and that of Cauchy and Schwarz, where all their means are in sight.
    fn jensen(&mut self) {
        let frame = self.frame;
        let in_sight = self.in_sight();
        let mut bodies = frame.means();
        for atom in &in_sight {
            if let Head::Mean(takes) = atom.head {
                bodies.push((takes, atom.args[0].clone()));
            }
        }
        for (takes, body) in bodies.clone() {
            let log = body.atom().filter(|it| it.is(Function::Log));
            bodies.extend(log.map(|it| (takes, it.args[0].clone())));
        }
        let mut seen = HashSet::new();
        bodies.retain(|it| seen.insert(it.clone()));
        let is_in_sight = |fact: &Known| {
            let atoms = surface([fact.value()]);
            atoms
                .iter()
                .all(|it| !is_binder(it) || in_sight.contains(it))
        };
        for (takes, body) in &bodies {
            if has(body, |it| it.side.is_some()) {
                self.add(frame.norm_of_mean(*takes, body).ok().filter(is_in_sight));
                continue;
            }
            let squared = frame.cauchy_schwarz(*takes, body, &1.into());
            self.add(squared.ok().filter(|it| has_root(body) || is_in_sight(it)));
            for (factor, _) in body.factors().filter(|_| body.size() == 1).take(1) {
                let other = frame.quotient(body, &factor.into());
                let product =
                    other.and_then(|it| frame.cauchy_schwarz(*takes, &factor.into(), &it).ok());
                self.add(product.filter(is_in_sight));
            }
            self.add(self.convexity_of_exp(*takes, body).filter(is_in_sight));
        }
    }

    /// exp(E h) ≤ E exp(h), from the tangent at E h.
    fn convexity_of_exp(&self, takes: Takes, body: &Sum) -> Option<Known> {
        let frame = self.frame;
        let h = frame.log(&frame.evident(body)?)?;
        let mean = frame.mean_of(takes, &h).ok()?;
        let tangent = frame.times(
            &frame.evident(&frame.exp(&mean))?,
            &frame.tangent(&(h - &mean)),
        );
        frame.mean(takes, &tangent).ok()
    }

    /// Each fact with its logarithms undone or with those of its sides taken, and the tangents.
    fn exponentials(&mut self) {
        let frame = self.frame;
        let is_log = |it: &Atom| it.is(Function::Log);
        let is_exp = |it: &Atom| it.is(Function::Exp);
        let in_sight = self.in_sight();
        if !in_sight.iter().any(|it| is_log(it) || is_exp(it)) {
            return;
        }
        for fact in self.facts.clone() {
            if let Some((weight, smaller)) = around_log(frame, fact.value()) {
                self.add([frame.exp_rises(&smaller, &frame.times(&weight, &fact))]);
            }
            let smaller = frame.evident(&-&bad_terms(frame, fact.value()));
            let sides = smaller.filter(|it| {
                has(fact.value(), is_exp) || fact.value().size() == 2 && it.is_strict()
            });
            let logs = sides.and_then(|it| frame.log_rises(&it, &fact).ok());
            self.add(logs.filter(|it| {
                has(fact.value(), is_exp)
                    || has(it.value(), |log| in_sight.contains(log) && is_log(log))
            }));
        }
        let mut points = Vec::new();
        for term in self.goal.terms() {
            let atoms = BTreeSet::from_iter(term.factors().map(|it| it.0.clone()));
            for log in atoms.iter().filter(|it| is_log(it)) {
                points.extend([Sum::from(log), -&Sum::from(log)]);
            }
            let power = frame.evident(&term).and_then(|it| frame.log(&it));
            for power in power.into_iter().filter(|_| has(&term, is_exp)) {
                points.extend([power.filtered(|it| !has(it, is_log)), power]);
            }
        }
        // The logarithm of a quotient is a sum.
        if let Some((weight, _)) = around_log(frame, self.goal) {
            let logs = frame
                .product(weight.value(), self.goal)
                .filtered(|it| has(it, is_log));
            points.extend([-&logs, logs]);
        }
        self.add(Vec::from_iter(points.iter().map(|it| frame.tangent(it))));
        let rising = points.iter().flat_map(|it| frame.evident(it));
        self.add(Vec::from_iter(rising.map(|it| frame.parabola(&it))));
    }
}
