//! The use of a claim: an instance of it is one of the cases that it covers, once all that it assumes is
//! shown.

use super::atom::{Atom, Head, Sort, Sum, Takes};
use super::conditions::Prover;
use super::frame::{Frame, excess, needs};
use super::known::{Known, Refusal};
use super::powers::exponent;
use super::reading::{Context, Need, Reader, own_input};
use super::theorem::Theorem;
use minimax_check_core::enclosure::Side;
use minimax_check_core::expect::Pool;
use minimax_check_lang::syntax::{Parsed, Span, fault, lettered};
use minimax_check_lang::text::graph::{Constant, Function, Graph, Id, Node, Op, Type, Variable};
use minimax_check_lang::text::{Stage, Written};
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

/// What a name of the proof stands for.
struct Meaning {
    kind: Type,
    value: Sum,
    /// Whether it follows `with`, and no input has taken it yet.
    is_spare: bool,
}

struct Instance<'a> {
    frame: &'a Frame,
    prover: Prover<'a>,
    lemma: &'a Written,
    graph: &'a Graph,
    /// By the name as it is shown.
    meanings: BTreeMap<String, Meaning>,
    /// What stands for each draw and algorithm of the lemma.
    drawn: BTreeMap<Id, Sum>,
    span: Span,
}

fn refuse<T>(lemma: &Written, span: Span, what: &str) -> Parsed<T> {
    fault(
        span,
        format!("`{}` {what}", lemma.id),
        "so it cannot be used like this",
    )
}

fn whole(value: &Sum) -> Option<i64> {
    let number = exponent(&value.parameter()?)?;
    number.is_integer().then(|| number.to_integer())
}

impl Frame {
    /// The links of the claim that one reason of a step names. A name that is not given stands for itself.
    pub fn instance(
        &self,
        step: usize,
        reason: usize,
        lemma: Lemma,
        prover: Prover,
    ) -> Parsed<Vec<Known>> {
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
                return self.at_points(it, &given).or_else(refusal);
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
        let links = instance.links()?.into_iter();
        Ok(links
            .map(|it| Known::new(it, &Vec::from_iter(premises)))
            .collect())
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

/// That of the values which its whole numbers are given.
fn graph_of(
    lemma: &Written,
    meanings: &mut BTreeMap<String, Meaning>,
    span: Span,
) -> Parsed<Arc<Graph>> {
    let stage = lemma.instances.choose(|count| {
        let meaning = meanings.get_mut(&lettered(&count.name))?;
        meaning.is_spare = false;
        let value = whole(&meaning.value).filter(|_| meaning.kind == Type::Number);
        value.filter(|it| count.range.contains(it))
    });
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

impl Instance<'_> {
    fn refuse<T>(&self, what: &str) -> Parsed<T> {
        refuse(self.lemma, self.span, what)
    }

    fn links(&mut self) -> Parsed<Vec<Sum>> {
        let Self {
            frame,
            graph,
            lemma,
            ..
        } = *self;
        let roots = graph.roots();
        if let Some(span) = frame.missing_assumption(graph) {
            return self.refuse(&format!(
                "assumes `{}`, and this claim does not",
                lemma.typed(span)
            ));
        }
        if let Some(side) = Side::BOTH
            .iter()
            .find(|it| frame.outline.graph.is_whole(**it) && !graph.is_whole(**it))
        {
            return self.refuse(&format!(
                "is about a bounded {side:?}, and this claim is not"
            ));
        }
        if let Some((span, missing)) = frame.missing_class(graph, &roots) {
            return self.refuse(&format!(
                "implies {missing} by `{}`, and this claim does not",
                lemma.typed(span)
            ));
        }
        let mut values = vec![None; graph.nodes.len()];
        let mut reader = Reader {
            terms: &frame.terms,
            graph,
            context: self,
            under: Vec::new(),
        };
        reader.read(&roots, &mut values)?;
        for need in graph.hypotheses.iter().flat_map(|it| needs(it, &values)) {
            self.require(need)?;
        }
        if let Some((name, _)) = self.meanings.iter().find(|it| it.1.is_spare) {
            return self.refuse(&format!("has no free `{name}`"));
        }
        Ok(Vec::from_iter(graph.links.iter().map(|it| {
            excess([it.sides.left, it.sides.right], &values)
        })))
    }

    /// What is put for a name of this type. z.x is a part of what is put for z.
    fn meaning(&mut self, name: &str, kind: Type) -> Parsed<Option<Sum>> {
        let (name, wanted, side) = match (name.split_once('.'), kind) {
            (Some((pair, _)), Type::Vector(side)) => (pair, Type::Pair, Some(side)),
            _ => (name, kind, None),
        };
        let Some(meaning) = self.meanings.get_mut(&lettered(name)) else {
            return Ok(None);
        };
        meaning.is_spare = false;
        match meaning.kind == wanted {
            true => {
                Ok(Some(side.map_or(meaning.value.clone(), |it| {
                    meaning.value.part(it)
                })))
            }
            false => self.refuse(&format!("needs a value of another type for `{name}`")),
        }
    }

    fn needed(&mut self, name: &str, kind: Type) -> Parsed<Sum> {
        let missing = format!("needs a value for `{name}`, as in `with {name} = …`");
        self.meaning(name, kind)?
            .map_or_else(|| self.refuse(&missing), Ok)
    }

    /// The draws of the lemma are independent, and so must those be that stand for them.
    fn independent(&mut self, id: Id, value: Sum) -> Parsed<Sum> {
        let is_sample = value.atom().and_then(Atom::sort) == Some(Sort::Sample);
        if !is_sample && self.drawn.iter().any(|it| *it.0 != id && *it.1 == value) {
            return self.refuse("has two draws or algorithms that get the same one here");
        }
        self.drawn.insert(id, value.clone());
        Ok(value)
    }

    fn draw(&mut self, id: Id, draw: usize, dataset: Option<&Sum>) -> Parsed<Sum> {
        let terms = &self.frame.terms;
        let (name, pool) = &self.graph.draws[draw];
        let fresh = || match dataset {
            Some(S) => terms.of(
                Head::Entry,
                &[S, &(&terms.fresh(Sort::Index, Vec::new())).into()],
            ),
            None => (&terms.fresh(Sort::Draw, Vec::new())).into(),
        };
        let known = self
            .meaning(name, Type::Objective)?
            .or(self.drawn.get(&id).cloned());
        let value = known.unwrap_or_else(fresh);
        let is_index = value.atom().is_some_and(|it| it.head == Head::Entry);
        if is_index != (*pool == Pool::Dataset) {
            return self.refuse(&format!("needs a draw of its own kind for `{name}`"));
        }
        self.independent(id, value)
    }
}

impl Context for Instance<'_> {
    fn require(&mut self, need: Need) -> Parsed<()> {
        if self.frame.shows(&need, self.prover) {
            return Ok(());
        }
        let place = self.lemma.typed(need.span);
        self.refuse(&format!(
            "needs that {}, at `{place}`, and that is not shown",
            need.what
        ))
    }

    fn refuse(&self, _: Span, what: &str) -> Parsed<()> {
        refuse(self.lemma, self.span, what)
    }

    fn input(&mut self, id: Id, args: &[&Sum]) -> Parsed<Option<Sum>> {
        let Self { frame, graph, .. } = *self;
        let node = &graph.nodes[id];
        let (name, is_fit) = match &node.op {
            Op::Constant(it @ (Constant::Lambda | Constant::Nu)) => {
                return self.meaning(it.name(), node.kind);
            }
            Op::Point(name, _) | Op::Anywhere(name) => return self.meaning(name, node.kind),
            Op::Variable(Variable::Sample(number)) => {
                return self.meaning(&graph.samples[*number], node.kind);
            }
            Op::Variable(Variable::Draw(draw)) => {
                return self.draw(id, *draw, args.first().copied()).map(Some);
            }
            // The claim's own λ and ν need no `for`.
            Op::Ranged(range) => match [Constant::Lambda, Constant::Nu]
                .iter()
                .find(|it| it.name() == range.name)
            {
                Some(own) => {
                    return Ok(self
                        .meaning(&range.name, node.kind)?
                        .or(Some(frame.terms.constant(*own))));
                }
                None => return self.needed(&range.name, node.kind).map(Some),
            },
            Op::Whole(name) => (name, is_whole as fn(&Sum, &[&Sum]) -> bool),
            Op::Algorithm(name) => (name, reads_alike as _),
            Op::AnyNet(name) => (name, has_radius as _),
            _ => return Ok(own_input(&frame.terms, graph, node, args)),
        };
        let value = self.needed(name, node.kind)?;
        if !is_fit(&value, args) {
            return self.refuse(&format!("needs for `{name}` what its `for` says"));
        }
        match node.kind {
            Type::Algorithm => self.independent(id, value).map(Some),
            _ => Ok(Some(value)),
        }
    }

    /// A binder must take just what it took in the lemma.
    fn bind(&mut self, binder: &Node, takes: Takes, values: &[Option<Sum>]) -> Parsed<()> {
        for id in self.graph.below(&binder.args[..1]) {
            let node = &self.graph.nodes[id];
            let is_draw = matches!(node.op, Op::Variable(Variable::Draw(_)));
            let is_input = matches!(
                node.op,
                Op::Point(..)
                    | Op::Anywhere(_)
                    | Op::Ranged(_)
                    | Op::Constant(_)
                    | Op::AnyNet(_)
                    | Op::Variable(Variable::Sample(_))
            );
            let Some(value) = values[id].as_ref().or(self.drawn.get(&id)) else {
                continue;
            };
            let is_taken = takes.any(&value.names());
            if is_input && is_taken {
                let name = self.lemma.typed(node.span);
                return self.refuse(&format!("has `{name}` under a mean or a `worst`, so that cannot get a term which names the dataset or a draw"));
            }
            if is_draw && takes != Takes::Datasets && !Takes::Draws.any(&value.names()) {
                return self.refuse("takes the mean over a draw, so that cannot get a sample");
            }
        }
        Ok(())
    }
}

fn is_whole(value: &Sum, _: &[&Sum]) -> bool {
    value.atom().and_then(Atom::sort) == Some(Sort::Whole) || whole(value).is_some_and(|it| it >= 1)
}

/// The arguments of an algorithm are n and what it reads.
fn reads_alike(value: &Sum, args: &[&Sum]) -> bool {
    let reads = |algorithm: &Atom| {
        args.get(1)
            .is_none_or(|it| algorithm.args.first() == Some(it))
    };
    value.atom().is_some_and(reads)
}

fn has_radius(value: &Sum, args: &[&Sum]) -> bool {
    let is_net = |it: &&Atom| it.sort() == Some(Sort::Net) || it.is(Function::Net);
    value
        .atom()
        .filter(is_net)
        .is_some_and(|it| it.args[0] == *args[0])
}
