//! One line of a proof, from the lines above it and from what it names.

use super::shape::{bad_terms, deep};
use super::solver::{Effort, Solver};
use minimax_check_lang::syntax::{Fault, Parsed, Span, fault};
use minimax_check_lang::text::{Reason, Rule, Source, Step, Written};
use minimax_check_proof::algebra::Fraction;
use minimax_check_proof::steps::{Case, Frame, Grounds, Head, Known, Lemma, Sum, Theorem};
use std::sync::Arc;

/// The goals of the search for one step, and those for one of its side conditions.
pub(super) const GOALS: usize = 2500;
const CONDITION_GOALS: usize = 60;
/// Those for a part of an induction that has no step to go by, and so is most likely one inequality.
const FEW_GOALS: usize = 150;

/// A claim that a step names.
pub enum Used {
    Proved(Theorem),
    Open(Arc<Written>),
}

/// Where the certificates and the claims that a proof needs come from.
pub trait Sources {
    /// That of a step as a single inequality, or for None that of the claim itself. Else why there is none.
    fn leaf(&self, step: Option<usize>) -> Result<Theorem, String>;
    fn claim(&self, reason: &Reason) -> Parsed<Used>;
}

/// What is asked of a claim.
pub(super) struct Follower<'a> {
    pub written: &'a Arc<Written>,
    pub steps: &'a [Step],
    pub scale: &'a Fraction,
    pub link: Option<usize>,
    pub sources: &'a dyn Sources,
}

pub(super) fn rules_of<'a>(
    reasons: impl IntoIterator<Item = &'a Reason>,
) -> impl Iterator<Item = Rule> {
    reasons.into_iter().filter_map(|it| match it.source {
        Source::Rule(rule) => Some(rule),
        _ => None,
    })
}

fn established(frame: &Frame, count: usize) -> Vec<Known> {
    Vec::from_iter((0..count).flat_map(|it| frame.step(it)).cloned())
}

/// For the side conditions of a step, from the steps above it.
pub(super) fn prover(step: usize) -> impl Fn(&Frame, &Sum, bool) -> Option<Known> {
    move |frame, goal, is_strict| {
        let effort = Effort::new(&[Rule::Mean, Rule::Supremum], CONDITION_GOALS);
        Solver::new(frame, &effort, established(frame, step), goal).solve(goal, is_strict)
    }
}

impl Follower<'_> {
    pub fn span(&self, line: usize) -> Span {
        let own = || self.written.span_of_links();
        self.steps.get(line).map_or_else(own, |it| it.span)
    }

    /// The links of a line by the rules that it names.
    pub fn derive(
        &self,
        frame: &Frame,
        line: usize,
        supposes: bool,
    ) -> Parsed<(Vec<Known>, Grounds)> {
        let reasons = self.steps.get(line).map_or(&[][..], |it| &it.reasons);
        let goals = match line < self.steps.len() {
            true => frame.goals(line, &prover(line))?,
            false => frame.links(self.scale, self.link),
        };
        let named = Vec::from_iter(rules_of(reasons));
        let rules = match named[..] {
            [Rule::Arithmetic] if reasons.len() == 1 => &[][..],
            _ => &[Rule::Mean, Rule::Supremum],
        };
        let is_weighted = rules.is_empty() && !frame.given(line, 0, &prover(line))?.is_empty();
        let mut premises = Vec::new();
        let mut cases = Vec::new();
        for index in 0..reasons.len() {
            premises.extend(self.premises(frame, (line, index), supposes, &mut cases)?);
        }
        if named.contains(&Rule::Cases) {
            let both = <&[_; 2]>::try_from(&cases[..]).ok();
            let Some(shared) = both.and_then(|it| frame.either(it.each_ref(), &prover(line)))
            else {
                let advice = "it takes two claims that each have one open hypothesis, such as `a > 0` and `a <= 0`";
                return fault(self.span(line), "`cases` does not cover this step", advice);
            };
            premises.splice(..0, shared);
        }
        let is_last = line == self.steps.len();
        let granted = match is_last {
            true => frame.induction(&prover(line)).unwrap_or_default(),
            false => frame.assumptions(line, &prover(line))?,
        };
        let is_alone = !is_last && self.steps.iter().all(|it| it.induction.is_some());
        let mut shown = Vec::new();
        for goal in &goals {
            let effort = Effort::new(rules, if is_alone { FEW_GOALS } else { GOALS });
            let known = match is_weighted {
                true => premises
                    .iter()
                    .cloned()
                    .reduce(|a, b| frame.add(&a, &b))
                    .and_then(|part| {
                        let rest = goal - part.value();
                        Some(frame.add(
                            &part,
                            &Solver::new(frame, &effort, Vec::new(), &rest).solve(&rest, false)?,
                        ))
                    }),
                false => {
                    let earlier = established(frame, line).into_iter().rev();
                    search(
                        frame,
                        &effort,
                        premises
                            .iter()
                            .chain(&granted)
                            .cloned()
                            .chain(earlier)
                            .collect(),
                        &named,
                        goal,
                    )
                }
            };
            shown.push(known.ok_or_else(|| self.failure(frame, line, &named, &effort, goal))?);
        }
        let grounds = shown
            .iter()
            .fold(Grounds::default(), |all, it| all.and(it.grounds()));
        Ok((shown, grounds))
    }

    /// What one reason of a step adds to the steps above. A claim with an open hypothesis joins the cases.
    fn premises(
        &self,
        frame: &Frame,
        (step, index): (usize, usize),
        supposes: bool,
        cases: &mut Vec<Case>,
    ) -> Parsed<Vec<Known>> {
        let reason = &self.steps[step].reasons[index];
        let Reason { name, span, .. } = reason;
        let prover = &prover(step);
        let given = frame.given(step, index, prover)?;
        let mut instance = |lemma: Lemma| {
            let case = frame.instance(step, index, lemma, prover)?;
            let links = case.always().map(Vec::from);
            cases.extend(links.is_none().then_some(case));
            Ok(links.unwrap_or_default())
        };
        match reason.source {
            Source::Rule(Rule::Induction) if given.is_empty() => match frame.induction(prover) {
                Some(known) if !known.is_empty() => Ok(known),
                Some(_) => fault(
                    *span,
                    "the claim has no invariant",
                    "add a line `invariant a <= b` to its `iterate`",
                ),
                None => fault(
                    *span,
                    "the induction is not complete",
                    "it needs the start and the step of each invariant",
                ),
            },
            Source::Rule(Rule::Arithmetic) => given
                .iter()
                .map(|it| self.weighted(frame, step, it, *span))
                .collect(),
            Source::Rule(_) if given.is_empty() => Ok(Vec::new()),
            Source::Rule(_) => fault(*span, format!("`{name}` takes no values"), "drop `with`"),
            Source::Step(earlier) if given.is_empty() && !frame.step(earlier).is_empty() => {
                Ok(Vec::new())
            }
            Source::Step(earlier) => instance(Lemma::Step(earlier)),
            Source::Later => {
                let advice =
                    "a proof may use only what stands above it, and so never its own claim";
                fault(
                    *span,
                    format!("`{name}` does not stand above this step"),
                    advice,
                )
            }
            Source::Claim(_) | Source::Elsewhere => match self.sources.claim(reason)? {
                Used::Proved(theorem) => instance(Lemma::Proved(&theorem)),
                Used::Open(written) if supposes => instance(Lemma::Supposed(&written)),
                Used::Open(_) => fault(
                    *span,
                    format!("`{name}` is not proved"),
                    "a step may rest only on what is",
                ),
            },
        }
    }

    /// An earlier step, times its weight.
    fn weighted(
        &self,
        frame: &Frame,
        step: usize,
        (name, weight): &(String, Sum),
        span: Span,
    ) -> Parsed<Known> {
        let earlier = self.steps[..step].iter().position(|it| it.name == *name);
        let links = earlier.map_or(&[][..], |it| frame.step(it));
        // An equation has its opposite as a second link, and so takes a weight of either sign.
        let is_equation = matches!(links, [a, b] if (a.value() + b.value()).is_zero());
        let signed = |link: usize, weight: &Sum| {
            Some(frame.times(&prover(0)(frame, weight, false)?, &links[link]))
        };
        let known = match links.len() {
            0 => {
                return fault(
                    span,
                    format!("`{name}` is no proved step above this one"),
                    "weights are for steps",
                );
            }
            2 if is_equation => signed(0, weight).or_else(|| signed(1, &-weight)),
            count => (0..count)
                .map(|it| signed(it, weight))
                .reduce(|a, b| Some(frame.add(&a?, &b?)))
                .flatten(),
        };
        let message = format!("the weight of `{name}` is not shown to be at least 0");
        known.map_or_else(
            || {
                fault(
                    span,
                    message,
                    "a negative weight turns an inequality around",
                )
            },
            Ok,
        )
    }

    fn failure(
        &self,
        frame: &Frame,
        line: usize,
        named: &[Rule],
        effort: &Effort,
        goal: &Sum,
    ) -> Fault {
        let is_mean = |head: &Head| matches!(head, Head::Mean(_));
        let bad = bad_terms(frame, goal);
        let means = bad.factors().filter(|it| is_mean(&it.0.head));
        let has_inner_maximum = deep(means.flat_map(|it| &it.0.args))
            .iter()
            .any(|it| it.head == Head::Largest);
        let needs = match named.last() {
            Some(Rule::Exchange) => {
                "`exchange` needs a step above that bounds the change of f, or of its gradient, on one sample: between the point and the same point on S2"
            }
            Some(Rule::McDiarmid) => {
                "`mcdiarmid` needs a step above that bounds h less the same on S2, and for a tail that this bound is above 0"
            }
            Some(Rule::Covering) => "`covering` bounds `size(net(u))`, and no other net",
            _ if has_inner_maximum => {
                "a mean of maxima needs a bound for each outcome: no rule moves a mean into a maximum"
            }
            Some(Rule::Supremum) => {
                "`supremum` needs a step above that bounds the term at a free point"
            }
            Some(Rule::Mean) => {
                "`mean` takes means of steps, and Jensen's inequality one way only, as in E(a)² ≤ E(a²)"
            }
            _ => "no derivation was found: add a step between, or check this one",
        };
        let reasons = self.steps.get(line).map_or(&[][..], |it| &it.reasons);
        let names = reasons.iter().map(|it| format!(" and `{}`", it.name));
        Fault {
            span: self.span(line),
            message: format!(
                "this is not shown from the steps above{}",
                String::from_iter(names)
            ),
            advice: match effort.refusal.get() {
                Some(refusal) => format!("{needs}. A rule was refused, since {}", refusal.reason()),
                None => needs.into(),
            },
        }
    }
}

fn search(
    frame: &Frame,
    effort: &Effort,
    mut premises: Vec<Known>,
    named: &[Rule],
    goal: &Sum,
) -> Option<Known> {
    for rule in named
        .iter()
        .filter(|it| it.is_cited() || **it == Rule::Exchange)
    {
        let conclusions =
            Solver::new(frame, effort, premises.clone(), goal).conclusions(*rule, goal);
        premises.splice(..0, conclusions);
    }
    let solver = Solver::new(frame, effort, premises, goal);
    match [solver.events(goal), solver.chances(goal)].concat() {
        events if events.is_empty() => solver.solve(goal, false),
        events => {
            Solver::new(frame, effort, [events, solver.premises].concat(), goal).solve(goal, false)
        }
    }
}
