//! A proof from its first step to its claim: which lines are established, by what, and why not.

use super::shape::{bad_terms, deep};
use super::solver::{Effort, Solver};
use minimax_check_lang::syntax::{Fault, Parsed, Span, fault};
use minimax_check_lang::text::graph::Graph;
use minimax_check_lang::text::{Reason, Rule, Source, Step, Written};
use minimax_check_proof::GRAPHS;
use minimax_check_proof::algebra::{Fraction, work};
use minimax_check_proof::steps::{Frame, Grounds, Head, Known, Lemma, Sum, Theorem};
use std::sync::Arc;

/// The work and the goals of the search for one step, and the goals for one of its side conditions.
const WORK: u64 = 12_000_000;
const GOALS: usize = 2500;
const CONDITION_GOALS: usize = 60;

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

#[derive(Clone, Copy)]
pub enum Why {
    Leaf,
    Rules(Grounds),
}

pub struct Followed {
    /// One for each step, and last for the claim's own relation.
    pub lines: Vec<Parsed<Why>>,
    pub theorem: Option<Theorem>,
}

/// What is asked of a claim.
struct Follower<'a> {
    written: &'a Arc<Written>,
    steps: &'a [Step],
    scale: &'a Fraction,
    link: Option<usize>,
    sources: &'a dyn Sources,
}

fn rules_of<'a>(reasons: impl IntoIterator<Item = &'a Reason>) -> impl Iterator<Item = Rule> {
    reasons.into_iter().filter_map(|it| match it.source {
        Source::Rule(rule) => Some(rule),
        _ => None,
    })
}

fn established(frame: &Frame, count: usize) -> Vec<Known> {
    Vec::from_iter((0..count).flat_map(|it| frame.step(it)).cloned())
}

/// For the side conditions of a step, from the steps above it.
fn prover(step: usize) -> impl Fn(&Frame, &Sum, bool) -> Option<Known> {
    move |frame, goal, is_strict| {
        let effort = Effort::new(&[Rule::Mean, Rule::Supremum], CONDITION_GOALS);
        Solver::new(frame, &effort, established(frame, step), goal).solve(goal, is_strict)
    }
}

/// Whether the opposite of something that the claim assumes can be derived.
fn is_vacuous(frame: &Frame) -> bool {
    frame
        .hypotheses()
        .any(|it| prover(0)(frame, &-it.value(), !it.is_strict()).is_some())
}

fn limited<T>(span: Span, task: impl FnOnce() -> Parsed<T>) -> Parsed<T> {
    let too_large = || {
        fault(
            span,
            "this is too large for the rules",
            "split it into smaller steps",
        )
    };
    work::within(WORK, task).unwrap_or_else(too_large)
}

/// It fails if the claim cannot be read, or is vacuous.
pub fn follow(
    written: &Arc<Written>,
    scale: &Fraction,
    link: Option<usize>,
    sources: &dyn Sources,
) -> Parsed<Followed> {
    let follower = Follower {
        written,
        steps: written.steps().unwrap_or_default(),
        scale,
        link,
        sources,
    };
    let graphs = written.graphs(GRAPHS).or_else(|span| {
        let message = format!("each value needs a proof of its own, up to {GRAPHS}");
        fault(
            span,
            message,
            "fix the number, as in `2..2`. There is no rule of induction",
        )
    })?;
    let mut lines = vec![Ok(Why::Rules(Grounds::default())); follower.steps.len() + 1];
    let mut frames = Vec::new();
    for graph in &graphs {
        let (frame, shown, own) = follower.follow(graph)?;
        frames.push((frame, shown));
        for (line, own) in lines.iter_mut().zip(own) {
            *line = match (&*line, own) {
                (Err(_), _) | (Ok(Why::Leaf), Ok(_)) => continue,
                (Ok(Why::Rules(earlier)), Ok(Why::Rules(grounds))) => {
                    Ok(Why::Rules(grounds.and(*earlier)))
                }
                (_, own) => own,
            };
        }
    }
    let theorem = match lines.last() {
        _ if lines.iter().any(Result::is_err) => None,
        Some(Ok(Why::Leaf)) => sources.leaf(None).ok(),
        _ => work::within(WORK, || Theorem::of_steps(&frames, scale, link)).flatten(),
    };
    Ok(Followed { lines, theorem })
}

impl Follower<'_> {
    fn span(&self, line: usize) -> Span {
        let links = &self.written.graph().links;
        let own = || (links[0].span.0, links[links.len() - 1].span.1);
        self.steps.get(line).map_or_else(own, |it| it.span)
    }

    fn frame(&self, graph: &Graph) -> Parsed<Frame> {
        limited(self.span(self.steps.len()), || {
            Frame::new(self.written, graph)
        })
    }

    fn follow(&self, graph: &Graph) -> Parsed<(Frame, Vec<Known>, Vec<Parsed<Why>>)> {
        let last = self.steps.len();
        let mut frame = self.frame(graph)?;
        if work::within(WORK, || is_vacuous(&frame)) == Some(true) {
            let advice = "what it assumes, or needs in order to have a value, cannot hold";
            return fault(
                self.span(last),
                "the claim is vacuous, and would say nothing",
                advice,
            );
        }
        let mut lines = Vec::from_iter((0..last).map(|step| self.step(&mut frame, step)));
        let mut shown = Vec::new();
        let by_rules = limited(self.span(last), || self.derive(&frame, last, false));
        lines.push(by_rules.map(|(links, grounds)| {
            shown = links;
            Why::Rules(grounds)
        }));
        if work::within(WORK, || self.is_cited(&frame)) == Some(true) {
            let advice = "a proof may use it, but it is taken on trust, and only tested";
            lines[last] = fault(self.span(last), "this is the cited theorem itself", advice);
            return Ok((frame, shown, lines));
        }
        if lines[..last].iter().any(Result::is_err) && self.explain(graph, &mut lines)? {
            return Ok((frame, shown, lines));
        }
        if lines[last].is_err() && self.sources.leaf(None).is_ok() {
            lines[last] = Ok(Why::Leaf);
        }
        Ok((frame, shown, lines))
    }

    /// Whether each link of the claim is just what a cited theorem says, with no step before it.
    fn is_cited(&self, frame: &Frame) -> bool {
        let reasons = self.steps.iter().flat_map(|it| &it.reasons);
        let cited = Vec::from_iter(rules_of(reasons).filter(|it| it.is_cited()));
        frame.links(&1.into(), self.link).iter().all(|goal| {
            let effort = Effort::new(&[Rule::Mean, Rule::Supremum], GOALS);
            let solve = |rule: &Rule| {
                Solver::new(frame, &effort, Vec::new(), goal).conclusions(*rule, goal)
            };
            cited
                .iter()
                .flat_map(solve)
                .any(|it| frame.restated(&it, goal).is_ok())
        })
    }

    fn step(&self, frame: &mut Frame, step: usize) -> Parsed<Why> {
        let Step { reasons, span, .. } = &self.steps[step];
        let prover = &prover(step);
        limited(*span, || frame.goals(step, prover))?;
        let is_leaf = rules_of(reasons).any(|it| it == Rule::Leaf);
        let by_rules = (!is_leaf).then(|| {
            limited(*span, || {
                let (shown, grounds) = self.derive(frame, step, false)?;
                frame
                    .accept(step, &shown, prover)
                    .map(|()| Why::Rules(grounds))
            })
        });
        match by_rules {
            Some(result) if result.is_ok() || !reasons.is_empty() => result,
            _ => match self.sources.leaf(Some(step)) {
                Ok(leaf) => {
                    limited(*span, || frame.accept_leaf(step, &leaf, prover)).map(|()| Why::Leaf)
                }
                Err(reason) if is_leaf => {
                    fault(*span, "this is not shown as one inequality", reason)
                }
                Err(reason) => {
                    let advice = format!(
                        "name a claim or a rule after `by`, or add a step. As one inequality, {reason}"
                    );
                    fault(
                        *span,
                        "this is not shown, from the steps above or by itself",
                        advice,
                    )
                }
            },
        }
    }

    /// Says of each open line whether it would follow if all above it were true. It gives whether the last
    /// one would.
    fn explain(&self, graph: &Graph, lines: &mut [Parsed<Why>]) -> Parsed<bool> {
        let mut frame = self.frame(graph)?;
        let is_open = Vec::from_iter(lines.iter().map(Result::is_err));
        let mut follows = false;
        for (index, line) in lines.iter_mut().enumerate() {
            let span = self.span(index);
            let derived =
                is_open[index].then(|| limited(span, || self.derive(&frame, index, true)));
            follows = matches!(derived, Some(Ok(_)));
            if let Some(Ok((_, grounds))) = derived {
                let open = grounds.steps().filter(|it| is_open[*it]);
                let names = Vec::from_iter(open.map(|it| format!("`{}`", self.steps[it].name)));
                if !names.is_empty() {
                    let verb = if names.len() == 1 { "is" } else { "are" };
                    let message = format!(
                        "this follows, but from {}, which {verb} not proved",
                        names.join(" and ")
                    );
                    *line = fault(span, message, "this line is in order");
                }
            }
            if index < self.steps.len() {
                _ = limited(span, || frame.suppose(index, &prover(index)));
            }
        }
        Ok(follows)
    }

    /// The links of a line by the rules that it names.
    fn derive(&self, frame: &Frame, line: usize, supposes: bool) -> Parsed<(Vec<Known>, Grounds)> {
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
        for index in 0..reasons.len() {
            premises.extend(self.premises(frame, line, index, supposes)?);
        }
        let mut shown = Vec::new();
        for goal in &goals {
            let effort = Effort::new(rules, GOALS);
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
                        premises.iter().cloned().chain(earlier).collect(),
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

    /// What one reason of a step adds to the steps above.
    fn premises(
        &self,
        frame: &Frame,
        step: usize,
        index: usize,
        supposes: bool,
    ) -> Parsed<Vec<Known>> {
        let reason = &self.steps[step].reasons[index];
        let Reason { name, span, .. } = reason;
        let prover = &prover(step);
        let given = frame.given(step, index, prover)?;
        let instance = |lemma: Lemma| frame.instance(step, index, lemma, prover);
        match reason.source {
            Source::Rule(Rule::Induction | Rule::Hessian) => fault(
                *span,
                format!("this version has no rule `{name}`"),
                "the step is tested, and stays open",
            ),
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
                "`mcdiarmid` needs a step above that bounds h less the same on S2"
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
    Solver::new(frame, effort, premises, goal).solve(goal, false)
}
