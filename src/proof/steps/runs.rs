//! The values of a run as terms.

use super::atom::{Head, Iterate, Slot, Sort, Sum};
use super::reading::{Context, Need, Reader, own_draw};
use super::terms::Terms;
use minimax_check_core::enclosure::Side;
use minimax_check_core::expect::Pool;
use minimax_check_lang::syntax::Parsed;
use minimax_check_lang::text::graph::{Graph, Id, Node, Op, Opaque, Recurrence, Type, Variable};
use std::collections::BTreeSet;

/// The lines of a run only tell it from others, so nothing is asked of them.
struct Unchecked<'a>(&'a mut dyn Context);

impl Context for Unchecked<'_> {
    fn require(&mut self, _: Need) -> Parsed<()> {
        Ok(())
    }

    fn input(&mut self, id: Id, args: &[&Sum]) -> Parsed<Option<Sum>> {
        self.0.input(id, args)
    }

    fn draws(&mut self, run: &Recurrence) -> Parsed<Option<Sum>> {
        self.0.draws(run)
    }

    fn by_name(&self) -> Parsed<()> {
        self.0.by_name()
    }
}

fn side_of(kind: Type) -> Option<Side> {
    Side::BOTH.into_iter().find(|it| kind == Type::Vector(*it))
}

/// Those of a run of the claim that is being proved: all, or only those before the generic step.
pub(super) fn own_draws(terms: &Terms, graph: &Graph, run: &Recurrence, are_all: bool) -> Sum {
    let as_one = run
        .drawn_as_one
        .iter()
        .flatten()
        .take(1 + usize::from(are_all));
    let as_one = as_one.flat_map(|it| graph.nodes[*it].free.each_draw());
    let of_step = run
        .draws
        .clone()
        .filter(|_| are_all)
        .map(|it| own_step_draw(terms, graph, it));
    as_one
        .map(|it| own_draw(terms, Sort::Index, it))
        .chain(of_step)
        .sum()
}

/// One of the generic step.
pub(super) fn own_step_draw(terms: &Terms, graph: &Graph, draw: usize) -> Sum {
    match graph.draws[draw].1 {
        Pool::Population => own_draw(terms, Sort::Draw, draw),
        Pool::Dataset => own_draw(terms, Sort::Index, draw),
    }
}

impl Reader<'_> {
    pub(super) fn opaque(
        &mut self,
        opaque: &Opaque,
        node: &Node,
        values: &[Option<Sum>],
    ) -> Parsed<Sum> {
        let Self { terms, graph, .. } = *self;
        let side = side_of(node.kind);
        let known = graph.recurrences.iter().find_map(|run| {
            let state = run.state(opaque)?;
            Some((run, state, run.system(graph, state)?))
        });
        let Some((run, state, system)) = known else {
            self.context.by_name()?;
            let args = opaque.inputs.iter().chain(&node.args);
            let args = Vec::from_iter(args.flat_map(|it| &values[*it]));
            let name = (opaque.what.clone(), opaque.step.clone());
            return Ok(terms.of(Head::Opaque(name, side, opaque.is_bounded), &args));
        };
        let parts = parts(graph, run, &system);
        let is_bounded = |&(state, side): &Part| {
            let state = &run.states[state];
            side.map_or(state.is_nonnegative, |it| state.is_inside[it as usize])
        };
        let iterate = Iterate {
            lines: self.lines(run, &parts)?,
            place: parts
                .iter()
                .position(|it| *it == (state, side))
                .expect("it is in its system"),
            side,
            are_bounded: parts.iter().map(is_bounded).collect(),
        };
        let draws = match run
            .drawn_as_one
            .map(|both| both.map(|it| node.args.contains(&it)))
        {
            Some([true, are_all]) => {
                let given = self.context.draws(run)?;
                given.unwrap_or_else(|| own_draws(terms, graph, run, are_all))
            }
            _ => Sum::default(),
        };
        let count = values[opaque.count].as_ref().expect("it was read");
        Ok(terms.iterate(iterate, count, &draws))
    }

    fn lines(&mut self, run: &Recurrence, parts: &[Part]) -> Parsed<Vec<[Sum; 2]>> {
        let Self { terms, graph, .. } = *self;
        let slot = |(id, node): (Id, &Node)| match &node.op {
            _ if id == run.step => Some(terms.slot(Slot::Step)),
            Op::Variable(Variable::Draw(draw)) if run.draws.contains(draw) => {
                let slot = terms.slot(Slot::Draw(draw - run.draws.start));
                Some(match graph.draws[*draw].1 {
                    Pool::Population => slot,
                    Pool::Dataset => terms.of(Head::Entry, &[&terms.of(Head::Dataset, &[]), &slot]),
                })
            }
            Op::Opaque(opaque) if opaque.count == run.before => {
                let part = (run.state(opaque)?, side_of(node.kind));
                Some(terms.slot(Slot::State(
                    parts.iter().position(|it| *it == part)?,
                    part.1,
                )))
            }
            _ => None,
        };
        let mut values = Vec::from_iter(graph.nodes.iter().enumerate().map(slot));
        let mut reader = Reader {
            terms,
            graph,
            context: &mut Unchecked(self.context),
            under: Vec::new(),
        };
        let line = |&(state, side): &Part| {
            let nodes = [run.states[state].start, run.states[state].after];
            reader.read(&nodes, &mut values)?;
            let value = |id: Id| values[id].clone().expect("it was read");
            Ok(nodes.map(|id| side.map_or(value(id), |it| value(id).part(it))))
        };
        parts.iter().map(line).collect()
    }
}

/// A number or a vector of a run, by the place of its iterate.
type Part = (usize, Option<Side>);

fn parts(graph: &Graph, run: &Recurrence, system: &BTreeSet<usize>) -> Vec<Part> {
    let of_state = |&state: &usize| match graph.nodes[run.states[state].start].kind {
        Type::Pair => Vec::from(Side::BOTH.map(|side| (state, Some(side)))),
        kind => vec![(state, side_of(kind))],
    };
    system.iter().flat_map(of_state).collect()
}
