//! The use of a claim: an instance of it is one of the cases that it covers, once all that it assumes is
//! shown.

use super::atom::Sum;
use super::cases::Case;
use super::conditions::Prover;
use super::frame::Frame;
use super::instance::{Instance, Meaning, refuse};
use super::known::{Known, Refusal};
use super::powers::exponent;
use super::theorem::Theorem;
use minimax_check_lang::syntax::{Parsed, Span, lettered};
use minimax_check_lang::text::graph::{Graph, Op, Type, Variable};
use minimax_check_lang::text::{Reason, Rule, Source, Stage, Written};
use std::collections::BTreeMap;
use std::sync::Arc;

#[derive(Clone, Copy)]
pub enum Lemma<'a> {
    Proved(&'a Theorem),
    /// An earlier step of the same proof.
    Step(usize),
    /// One that has no proof. The frame then proves nothing.
    Supposed(&'a Arc<Written>),
}

fn whole(value: &Sum) -> Option<i64> {
    let number = exponent(&value.parameter()?)?;
    number.is_integer().then(|| number.to_integer())
}

impl Frame {
    /// The links of the claim that one reason of a step names. A name that is not given stands for itself. In
    /// a step that is `by cases`, one hypothesis may be left open.
    pub fn instance(
        &self,
        step: usize,
        reason: usize,
        lemma: Lemma,
        prover: Prover,
    ) -> Parsed<Case> {
        let steps = self.written.steps().unwrap_or_default();
        let span = steps[step].reasons[reason].span;
        let (written, premises) = match lemma {
            Lemma::Proved(it) if it.is_whole => {
                self.cites.borrow_mut().extend(&it.cites);
                (&it.written, &[][..])
            }
            Lemma::Proved(it) => return refuse(&it.written, span, "is not proved as it stands"),
            Lemma::Step(it) if self.step(it).is_empty() => {
                return refuse(&steps[it].claim, span, "is not proved");
            }
            Lemma::Step(it) if self.outline.graph.is_symbolic => {
                let given = self.given(step, reason, prover)?;
                let refusal = |why: Refusal| {
                    refuse(
                        &steps[it].claim,
                        span,
                        &format!("takes other free points only, and {}", why.reason()),
                    )
                };
                let links = self.at_points(it, &given).or_else(refusal)?;
                return Ok(Case {
                    hypothesis: None,
                    links,
                });
            }
            Lemma::Step(it) => (&steps[it].claim, self.step(it)),
            Lemma::Supposed(it) => {
                self.is_supposing.set(true);
                (it, &[][..])
            }
        };
        let mut meanings = self.meanings(step, reason, prover)?;
        let graph = &*graph_of(written, &mut meanings, span)?;
        if !premises.is_empty() && graph.counts != self.outline.graph.counts {
            return refuse(
                written,
                span,
                "is a step, which keeps the whole numbers of its claim",
            );
        }
        let mut instance = Instance {
            frame: self,
            prover,
            lemma: written,
            graph,
            meanings,
            drawn: BTreeMap::new(),
            span,
        };
        let is_in_cases = |it: &Reason| matches!(it.source, Source::Rule(Rule::Cases));
        let (hypothesis, links) = instance.links(steps[step].reasons.iter().any(is_in_cases))?;
        let links = links
            .into_iter()
            .map(|it| Known::new(it, &Vec::from_iter(premises)));
        Ok(Case {
            hypothesis,
            links: links.collect(),
        })
    }

    fn meanings(
        &self,
        step: usize,
        reason: usize,
        prover: Prover,
    ) -> Parsed<BTreeMap<String, Meaning>> {
        let graph = &self.outline.graph;
        self.given(step, reason, prover)?;
        let step = &self.outline.steps[step];
        let mut named = Vec::from_iter(step.scope.iter().map(|it| (lettered(&it.0), it.1, false)));
        // A draw inside `iterate` has no name in the scope, and neither has a point that needs no `for`.
        for (id, node) in graph.nodes.iter().enumerate() {
            match &node.op {
                Op::Variable(Variable::Draw(draw)) => {
                    named.insert(0, (graph.draws[*draw].0.clone(), id, false))
                }
                Op::Point(name, _) => named.insert(0, (lettered(name), id, false)),
                _ => {}
            }
        }
        named.extend(
            step.given[reason]
                .iter()
                .map(|it| (lettered(&it.0), it.1, true)),
        );
        let mut meanings = BTreeMap::new();
        for (name, id, is_spare) in named {
            let kind = graph.nodes[id].kind;
            // What has no value by itself, as a `let` that stands only under a mean, is left out.
            if let Ok(Some(value)) = self.admit(&[id], &|_, _, _| None).map(|mut it| it.pop()) {
                meanings.insert(
                    name,
                    Meaning {
                        kind,
                        value,
                        is_spare,
                    },
                );
            }
        }
        Ok(meanings)
    }
}

/// That of the values which its whole numbers are given. In a symbolic one the others stay names.
fn graph_of(
    lemma: &Written,
    meanings: &mut BTreeMap<String, Meaning>,
    span: Span,
) -> Parsed<Arc<Graph>> {
    let mut value = |name: &str| {
        let meaning = meanings.get_mut(&lettered(name))?;
        meaning.is_spare = false;
        whole(&meaning.value).filter(|_| meaning.kind == Type::Number)
    };
    let stage = lemma
        .instances
        .choose(|count| value(&count.name).filter(|it| count.range.contains(it)));
    if matches!(stage, Stage::Asks(_)) && lemma.instances.is_symbolic() {
        let is_it = |graph: &Arc<Graph>| graph.counts.iter().all(|it| value(&it.0) == Some(it.1));
        if let Some(graph) = lemma.graphs().into_iter().flatten().find(is_it) {
            return Ok(graph);
        }
    }
    match stage {
        Stage::Built(graph) => Ok(graph),
        Stage::Asks(count) => refuse(
            lemma,
            span,
            &format!("needs a whole number for `{}`", lemma.typed(count.span)),
        ),
        Stage::Excluded(place) => refuse(lemma, span, &format!("assumes `{}`", lemma.typed(place))),
        Stage::Failed(_) => refuse(lemma, span, "is too large with these whole numbers"),
    }
}
