//! A proof from its first step to its claim: which lines are established, by what, and why not.

use super::line::{Follower, GOALS, Sources, prover, rules_of};
use super::solver::{Effort, Solver};
use minimax_check_lang::syntax::{Parsed, Span, fault};
use minimax_check_lang::text::graph::Graph;
use minimax_check_lang::text::{Rule, Step, Written};
use minimax_check_proof::algebra::{Fraction, work};
use minimax_check_proof::steps::{Frame, Grounds, Known, Theorem};
use std::sync::Arc;

/// The work of the search for one step.
const WORK: u64 = 12_000_000;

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
    let graphs = written.graphs();
    let graphs = graphs.or_else(|(span, why)| fault(span, "a proof cannot read this", why))?;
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
        let is_leaf = rules_of(reasons).any(|it| it == Rule::Leaf || it == Rule::Hessian);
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
                    *line = fault(span, message, "mend that first");
                }
            }
            if index < self.steps.len() {
                _ = limited(span, || frame.suppose(index, &prover(index)));
            }
        }
        Ok(follows)
    }
}
