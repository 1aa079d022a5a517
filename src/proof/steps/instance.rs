//! What may be put for each input of a claim that is used, and the links that it then has.

use super::atom::{Atom, Head, Monomial, Sign, Sort, Sum, Takes};
use super::conditions::Prover;
use super::frame::{Frame, excess, needs};
use super::product::Exponent;
use super::reading::{Context, Need, Reader, own_input};
use super::runs::{own_draws, own_step_draw};
use crate::algebra::Fraction;
use minimax_check_core::enclosure::Side;
use minimax_check_core::expect::Pool;
use minimax_check_lang::syntax::{Parsed, Span, fault, lettered};
use minimax_check_lang::text::Written;
use minimax_check_lang::text::graph::{
    Constant, Function, Graph, Id, Node, Op, Recurrence, Type, Values, Variable,
};
use num_traits::One;
use std::collections::BTreeMap;

/// What a name of the proof stands for.
pub(super) struct Meaning {
    pub kind: Type,
    pub value: Sum,
    /// Whether it follows `with`, and no input has taken it yet.
    pub is_spare: bool,
}

/// One claim that is being read with other terms for its inputs.
pub(super) struct Instance<'a> {
    pub frame: &'a Frame,
    pub prover: Prover<'a>,
    pub lemma: &'a Written,
    pub graph: &'a Graph,
    /// By the name as it is shown.
    pub meanings: BTreeMap<String, Meaning>,
    /// What stands for each draw and algorithm of the lemma.
    pub drawn: BTreeMap<Id, Sum>,
    pub span: Span,
}

pub(super) fn refuse<T>(lemma: &Written, span: Span, what: &str) -> Parsed<T> {
    fault(
        span,
        format!("`{}` {what}", lemma.id),
        "so it cannot be used like this",
    )
}

impl Instance<'_> {
    fn refuse<T>(&self, what: &str) -> Parsed<T> {
        refuse(self.lemma, self.span, what)
    }

    /// With the hypothesis that is left open, if one may be.
    pub fn links(&mut self, is_a_case: bool) -> Parsed<(Option<Need>, Vec<Sum>)> {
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
        if !frame.is_within(graph.class.structure()) {
            return self.refuse("is about a concave F, and this claim is not");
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
        let mut open = None;
        for need in graph.hypotheses.iter().flat_map(|it| needs(it, &values)) {
            if is_a_case && open.is_none() && !frame.shows(&need, self.prover) {
                open = Some(need);
            } else {
                self.require(need)?;
            }
        }
        if let Some((name, _)) = self.meanings.iter().find(|it| it.1.is_spare) {
            return self.refuse(&format!("has no free `{name}`"));
        }
        let links = graph
            .links
            .iter()
            .map(|it| excess([it.sides.left, it.sides.right], &values));
        Ok((open, links.collect()))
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
        let overlaps =
            |other: &Sum| *other == value || Takes::Draws.any(&(&other.names() & &value.names()));
        if !is_sample && self.drawn.iter().any(|it| *it.0 != id && overlaps(it.1)) {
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
        if !is_index && *pool == Pool::Dataset {
            return self.refuse(&format!("needs a draw of its own kind for `{name}`"));
        }
        self.independent(id, value)
    }
}

impl Context for Instance<'_> {
    /// The first draw of a step names them all: those of a run that draws alike, or the indices of an SGDA.
    fn draws(&mut self, run: &Recurrence) -> Parsed<Option<Sum>> {
        let Self { frame, graph, .. } = *self;
        let [id, _] = run.drawn_as_one.expect("it draws");
        let pools = |graph: &Graph, run: &Recurrence| {
            Vec::from_iter(run.draws.clone().map(|it| graph.draws[it].1))
        };
        let name = &graph.draws[run.draws.start].0;
        let Some(meaning) = self.meanings.get_mut(name) else {
            let fresh = || (&frame.terms.fresh(Sort::Index, Vec::new())).into();
            return Ok(Some(self.drawn.entry(id).or_insert_with(fresh).clone()));
        };
        meaning.is_spare = false;
        let (own, value) = (&frame.outline.graph, &meaning.value);
        let is_named = |it: &&Recurrence| {
            let first = it
                .draws
                .clone()
                .take(1)
                .map(|draw| own_step_draw(&frame.terms, own, draw));
            first
                .flat_map(|it| it.names())
                .any(|it| value.names().contains(&it))
        };
        let draws = match own.recurrences.iter().find(is_named) {
            _ if value.atom().is_some_and(Atom::is_sgda)
                && pools(graph, run) == [Pool::Dataset] =>
            {
                value.clone()
            }
            Some(it) if meaning.kind == Type::Objective && pools(own, it) == pools(graph, run) => {
                own_draws(&frame.terms, own, it, true)
            }
            _ => {
                return self.refuse(&format!(
                    "needs for `{name}` an `sgda`, or the first draw of a run that draws alike"
                ));
            }
        };
        self.independent(id, draws).map(Some)
    }

    fn by_name(&self) -> Parsed<()> {
        self.refuse("has a sum over any number of steps, or a run that is not plain, and so needs a number for its length")
    }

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
            // An iterate asks for all of them at once.
            Op::Variable(Variable::Draw(_) | Variable::Draws(_))
                if graph.recurrences.iter().any(|it| it.is_drawn(graph, id)) =>
            {
                return Ok(Some(Sum::default()));
            }
            Op::Ranged(range) if range.values == Values::Step => {
                return self.refuse("is about one step of its own run");
            }
            Op::Ranged(range) if range.values == Values::Whole => {
                (&range.name, Frame::is_whole as Fits)
            }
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
            Op::Whole(name) => (name, is_count as _),
            Op::Algorithm(name) => (name, reads_alike as _),
            Op::AnyNet(name) => (name, has_radius as _),
            _ => return Ok(own_input(&frame.terms, graph, node, args)),
        };
        let value = self.needed(name, node.kind)?;
        if !is_fit(frame, &value, args) {
            let wanted = if node.kind == Type::Number {
                "a whole number"
            } else {
                "what its `for` says"
            };
            return self.refuse(&format!("needs for `{name}` {wanted}"));
        }
        match node.kind {
            Type::Algorithm => self.independent(id, value).map(Some),
            _ => Ok(Some(value)),
        }
    }

    /// A binder must take just what it took in the lemma.
    fn bind(&mut self, binder: &Node, takes: Takes, values: &[Option<Sum>]) -> Parsed<()> {
        let graph = self.graph;
        let mut roots = vec![binder.args[0]];
        for id in graph.below(&binder.args[..1]) {
            if let Op::Opaque(opaque) = &graph.nodes[id].op {
                roots.extend(&opaque.inputs);
            }
        }
        for id in graph.below(&roots) {
            let node = &graph.nodes[id];
            let is_of_run = graph.recurrences.iter().any(|it| it.is_drawn(graph, id));
            let is_draw = matches!(node.op, Op::Variable(Variable::Draw(_))) && !is_of_run;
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
            if is_draw && graph.index_drawn(id).is_none() && Takes::Datasets.any(&value.names()) {
                return self.refuse("has a sample of the population under a mean or a `worst`, so that cannot get an index");
            }
            if is_draw && takes != Takes::Datasets && !Takes::Draws.any(&value.names()) {
                return self.refuse("takes the mean over a draw, so that cannot get a sample");
            }
        }
        Ok(())
    }
}

/// Whether a value is one that a `for` with these arguments may take.
type Fits = fn(&Frame, &Sum, &[&Sum]) -> bool;

impl Frame {
    /// Whether it is a sum of whole multiples of whole numbers.
    fn is_whole(&self, value: &Sum, _: &[&Sum]) -> bool {
        let is_term = |(monomial, coefficient): (&Monomial, &Fraction)| {
            let is_factor =
                |it: (&Atom, &Exponent)| it.0.sort() == Some(Sort::Whole) && it.1.is_one();
            let is_whole = |it: usize| self.terms.region.ranges[it].is_whole;
            monomial.factors().all(is_factor)
                && coefficient.bottom().is_one()
                && coefficient
                    .top()
                    .letters()
                    .all(|it| it < self.terms.region.ranges.len() && is_whole(it))
        };
        value.entries().all(is_term)
    }
}

fn is_count(frame: &Frame, value: &Sum, args: &[&Sum]) -> bool {
    let is_named = value.atom().and_then(Atom::sort) == Some(Sort::Whole);
    is_named || (frame.is_whole(value, args) && frame.sign(&(value - &1.into())) > Sign::Any)
}

/// The arguments of an algorithm are n, and then those of its atom.
fn reads_alike(_: &Frame, value: &Sum, args: &[&Sum]) -> bool {
    let is_alike = |it: &Atom| {
        it.args
            .iter()
            .take(args.len() - 1)
            .eq(args[1..].iter().copied())
    };
    value.atom().is_some_and(is_alike)
}

fn has_radius(_: &Frame, value: &Sum, args: &[&Sum]) -> bool {
    let is_net = |it: &&Atom| it.sort() == Some(Sort::Net) || it.is(Function::Net);
    value
        .atom()
        .filter(is_net)
        .is_some_and(|it| it.args[0] == *args[0])
}
