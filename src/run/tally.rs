//! The counts of the random cases of a run.

use super::example::Example;
use super::outcome::Outcome;
use super::summary::Summary;
use minimax_check_core::enclosure::Side;
use minimax_check_core::objective::{Atom, Problem, Term};
use minimax_check_core::relation::Verdict;
use minimax_check_eval::claim::Signature;
use minimax_check_lang::syntax::Span;
use minimax_check_lang::text::Written;
use minimax_check_lang::text::graph::Constant::{Dimension, N};
use minimax_check_lang::text::graph::Op;
use minimax_check_search::explore::{Conflict, Found, Limits, Reach, Trial};
use minimax_check_solve::is_nonconvex;
use std::borrow::Cow;
use std::collections::BTreeMap;

const TRAITS: [&str; 10] = [
    "merely_concave",
    "nonconvex",
    "non_quadratic",
    "active_x",
    "active_y",
    "high_dimensional",
    "not_concave",
    "no_gradient",
    "not_monotone",
    "many_solutions",
];

/// Whether a claim's class can have a trait, and can lack it.
fn concerns(signature: &Signature, name: &str) -> bool {
    let Signature { class, needs, .. } = signature;
    match name {
        "merely_concave" => class.is_concave(),
        "nonconvex" => !class.is_operator(),
        "not_concave" => !class.is_concave() && !class.is_operator(),
        "no_gradient" => class.is_operator(),
        "not_monotone" => class.is_operator() && !class.is_monotone(),
        "many_solutions" => needs.maximizers || needs.solutions,
        _ => true,
    }
}

/// Whether it is an operator's, and not written as (∇ₓf, −∇ᵧf).
fn is_no_gradient(atom: &Atom) -> bool {
    let sign = |place: usize| if place < atom.x.len() { 1.0 } else { -1.0 };
    let is_mixed = |it: &Term| it.moves(Side::X) && it.moves(Side::Y);
    atom.matrix.as_ref().is_some_and(|it| {
        let mut places = (0..it.width).flat_map(|i| (0..i).map(move |j| (i, j)));
        places.any(|(i, j)| sign(i) * it.at(i, j) != sign(j) * it.at(j, i))
            || atom.penalties.iter().any(is_mixed)
    })
}

/// The running totals of random cases. Tallies merge to the same result in any grouping.
#[derive(Clone, Default)]
pub(super) struct Tally {
    verdicts: [usize; 5],
    traits: [usize; TRAITS.len()],
    sampled: usize,
    /// For each link, whether its left side was ever certainly below its right side.
    pub had_room: BTreeMap<usize, bool>,
    pub reach: Reach,
    max_ratio: Option<f64>,
    /// The first case that was violated, and the smallest that was undecided.
    pub violation: Option<Box<Found>>,
    unsure: Option<Box<Found>>,
    /// The undecided cases with μ > 0.
    unsure_strongly: usize,
    /// Of the reasons for a skip, the one that comes last in the claim's text.
    skip: Option<(Option<Span>, Cow<'static, str>)>,
}

impl Tally {
    pub fn add(&mut self, trial: &Trial, found: Found) {
        let evaluation = &found.evaluation;
        let problem = &*found.case.problem;
        self.verdicts[evaluation.verdict as usize] += 1;
        if let Some(reason) = &evaluation.reason {
            self.skip = self
                .skip
                .take()
                .max(Some((evaluation.place, reason.clone())));
            return;
        }
        let active = evaluation.events.active;
        let traits = [
            trial.space.signature.class.mu(problem) == 0.0,
            is_nonconvex(problem),
            !problem.is_quadratic(),
            active[0],
            active[1],
            problem.x_set().dim() >= 4 && problem.y_set().dim() >= 4,
            !problem.is_concave(),
            problem.atoms().iter().any(is_no_gradient),
            problem.is_operator() && !problem.is_monotone(),
            evaluation.events.many_solutions,
        ];
        for (count, has) in self.traits.iter_mut().zip(traits) {
            *count += usize::from(has);
        }
        self.reach.add(&trial.space, &found);
        self.sampled += usize::from(evaluation.events.sampled);
        for link in &evaluation.links {
            *self.had_room.entry(link.number).or_default() |= link.has_room();
        }
        self.max_ratio = larger(self.max_ratio, evaluation.max_ratio());
        match evaluation.verdict {
            Verdict::Violated => drop(self.violation.get_or_insert_with(|| found.into())),
            Verdict::Undecided => {
                self.unsure_strongly += usize::from(!traits[0]);
                self.unsure = smaller(self.unsure.take(), Some(found.into()));
            }
            _ => {}
        }
    }

    /// Adds the tally of later cases.
    pub fn merge(mut self, later: Self) -> Self {
        for (link, had) in later.had_room {
            *self.had_room.entry(link).or_default() |= had;
        }
        self.reach.merge(&later.reach);
        Self {
            had_room: self.had_room,
            reach: self.reach,
            verdicts: std::array::from_fn(|i| self.verdicts[i] + later.verdicts[i]),
            traits: std::array::from_fn(|i| self.traits[i] + later.traits[i]),
            sampled: self.sampled + later.sampled,
            max_ratio: larger(self.max_ratio, later.max_ratio),
            violation: self.violation.or(later.violation),
            unsure: smaller(self.unsure, later.unsure),
            unsure_strongly: self.unsure_strongly + later.unsure_strongly,
            skip: self.skip.max(later.skip),
        }
    }

    fn cases(&self) -> usize {
        self.verdicts[1..].iter().sum()
    }

    /// A run decides nothing if all its cases are skipped, or more than one and over 1% are
    /// undecided, or all are.
    pub fn doubt(&self, trial: &Trial) -> Option<String> {
        let cases = self.cases();
        let undecided = self.verdicts[Verdict::Undecided as usize];
        match (&self.skip, &self.unsure, trial.claim.own_text()) {
            (Some((Some(span), reason)), _, Some(origin)) if cases == 0 => {
                Some(unmet(trial, origin, *span, reason))
            }
            (Some((_, reason)), ..) if cases == 0 => {
                Some(format!("every case was skipped: {reason}"))
            }
            (_, Some(found), _)
                if (undecided > 1 && 100 * undecided > cases) || undecided == cases =>
            {
                let link = found.evaluation.worst();
                let cause = match link.lhs.is_finite() && link.rhs.is_finite() {
                    true if found.evaluation.events.is_accurate() => {
                        "the enclosures are too wide to tell the sides apart"
                    }
                    true => "the enclosures overlap, and a solve missed its goal or was sampled",
                    false => {
                        "a side is undefined or overflows, as with a division by 0 or the root of a negative number"
                    }
                };
                let has_mu = trial.space.signature.class.is_concave();
                let all_merely =
                    has_mu && self.unsure_strongly == 0 && !(link.lhs - link.rhs).is_defined();
                let hint = match all_merely {
                    true => ". All have μ = 0: if the claim needs μ > 0, assume that",
                    false => "",
                };
                let example =
                    Example::new(trial, &found.case).map_or(String::new(), |example| example.text);
                Some(format!(
                    "{undecided} of {cases} cases were undecided{hint}. On this one, {cause}:\n{example}"
                ))
            }
            _ => None,
        }
    }

    /// The summary of the random cases alone.
    pub fn summary(&self, trial: &Trial) -> Summary {
        let [skipped, holds, tight, undecided, violated] = self.verdicts;
        let cases = self.cases();
        let shares = self.traits.map(|count| count as f64 / cases.max(1) as f64);
        Summary {
            id: trial.claim.id().into(),
            expect: trial.claim.expectation(),
            reading: trial.claim.reading(),
            outcome: Outcome::Held,
            cases,
            holds,
            tight,
            undecided,
            violated,
            skipped,
            skip_reason: self.skip.as_ref().map(|(_, reason)| reason.to_string()),
            sampled: self.sampled,
            max_ratio: self.max_ratio,
            search_ratio: None,
            evaluations: 0,
            coverage: TRAITS
                .into_iter()
                .zip(shares)
                .filter(|it| concerns(&trial.space.signature, it.0))
                .collect(),
            sizes: trial.space.reduced_sizes(),
            declared_constants: trial.space.source.objective().has_declared_constants(),
            doubt: self.doubt(trial),
            reached: BTreeMap::new(),
            biting: None,
            warnings: Vec::new(),
            unexpected: false,
            counterexample: None,
            proof: None,
            steps: Vec::new(),
            open: None,
            weakened: None,
            cites: Vec::new(),
        }
    }
}

/// Why no case met the hypothesis at some place.
fn unmet(trial: &Trial, written: &Written, span: Span, reason: &str) -> String {
    let message = "no case meets this hypothesis";
    let graph = written.graph();
    if let Some(conflict) = Conflict::of(graph) {
        return conflict.show(written, message);
    }
    let hypothesis = graph.hypotheses.iter().find(|it| it.span == span);
    let sides = hypothesis.map_or(Vec::new(), |it| vec![it.sides.left, it.sides.right]);
    let is_size = |id: &usize| matches!(graph.nodes[*id].op, Op::Constant(N | Dimension(_)));
    let Limits { n, dim, .. } = trial.space.limits;
    let advice = if !trial.space.is_family() {
        format!(". Cases have n ≤ {n}, and the given objective and sets")
    } else if graph.below(&sides).iter().any(is_size) {
        format!(". Generated cases have n ≤ {n} and dimensions up to {dim}")
    } else if hypothesis.is_some() {
        ", once the other hypotheses do. If it fixes a number, give that with `let`".into()
    } else {
        String::new()
    };
    written.mark(span, message, &format!("{reason}{advice}"))
}

fn smaller(first: Option<Box<Found>>, later: Option<Box<Found>>) -> Option<Box<Found>> {
    let size = |it: &Problem| (it.x_set().dim() + it.y_set().dim(), it.atoms().len());
    let both = first.into_iter().chain(later);
    both.min_by_key(|found| size(&found.case.problem))
}

fn larger(a: Option<f64>, b: Option<f64>) -> Option<f64> {
    if b > a { b } else { a }
}
