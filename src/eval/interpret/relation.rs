//! The relation of a graph on one case. A draw that no mean takes is each of its outcomes in turn.

use super::interpreter::{Interpreter, Stale};
use super::sharpened::Sharpened;
use super::sides::links;
use super::value::Value;
use crate::given::Given;
use minimax_check_core::error::Error;
use minimax_check_core::expect::{Pool, Words};
use minimax_check_core::limits;
use minimax_check_core::minimax::Assumption;
use minimax_check_core::relation::{Link, Relation};
use minimax_check_lang::text::graph::Graph;
use smallvec::SmallVec;

type Links = SmallVec<[Link; 1]>;

pub(super) fn on_graph(graph: &Graph, given: &Given) -> Relation {
    let interpreter = Interpreter::new(graph, given);
    let mut relation = Relation::all([]);
    interpreter.each_outcome(&mut |values, links| {
        let known = relation.links.len();
        relation.links.extend(links);
        if relation.links[known..].iter().any(Link::overlaps) {
            interpreter.note_vectors(values);
        }
    });
    relation
}

impl<'a> Interpreter<'a, '_> {
    pub fn assume_class(&self) {
        let Self { graph, given, .. } = *self;
        given.context.usage_mut().needs.iterates |= !graph.tables.is_empty();
        given.context.usage_mut().needs.words |= given.context.mode.is_probe && graph.has_words();
        given.context.usage_mut().needs.faces |= graph.has_residual;
        // That decides what μ is.
        let class = given.context.usage().class;
        given.context.usage_mut().class = class.and(Assumption::Structure(graph.class.structure()));
        for &(assumption, span) in &graph.assumptions {
            given.context.require(assumption);
            if assumption == Assumption::WeakMinty {
                given.population().minty();
            }
            given.blame(span);
        }
    }

    /// The words of some draws, whose indices are of the case's datasets.
    pub fn words<'p>(&self, pools: &'p [Pool], has_neighbour: bool) -> Words<'p> {
        let given = self.given;
        if !pools.contains(&Pool::Dataset) {
            return Words::new(given.context.problem, pools, None);
        }
        let S = given.dataset("S");
        let other = match has_neighbour.then(|| given.neighbour("S2", &S)) {
            // A neighbour that was refused is none.
            Some(S2) if !given.context.is_halted() => S2.counts(),
            _ => S.counts(),
        };
        Words::of_counts(given.context.problem, pools, [&S.counts(), &other])
    }

    /// Evaluates the graph for each word of its free draws, and at least once.
    pub fn each_outcome(&self, see: &mut dyn FnMut(&[Value<'a>], Links)) {
        let Self { graph, given, .. } = *self;
        let context = &given.context;
        self.assume_class();
        self.require_constants();
        let mut values = self.blank();
        let mut evaluate = |stale| {
            self.run(&graph.plan, stale, &mut values);
            if let Some(span) = graph.contradiction {
                context.skip("this needs a modulus above 0, but the claim assumes that it is 0");
                given.blame(span);
            } else {
                given.with_defaults(|| self.run(&graph.unused_plan, stale, &mut values));
            }
            match Sharpened::new(self, &values) {
                Some(sharpened) => see(&sharpened.values, sharpened.links().collect()),
                None => see(&values, links(graph, &values).collect()),
            }
        };
        let free = graph.free[0].with(graph.free[1]);
        if free.draws == 0 && free.samples == 0 {
            return evaluate(Stale::All);
        }
        let (draws, pools) = self.letters(free);
        let words = self.words(&pools, free.neighbour);
        let named =
            Vec::from_iter((0..graph.samples.len()).filter(|it| free.samples >> it & 1 == 1));
        let of_samples = vec![Pool::Population; named.len()];
        let samples = self.words(&of_samples, false);
        if words.count() * samples.count() > limits::ASSIGNMENTS as f64 && !context.mode.is_probe {
            context.fail(Error::new(format!(
                "{} draws outside any mean have more than the limit of {} outcomes",
                draws.len() + named.len(),
                limits::ASSIGNMENTS
            )));
        }
        samples.visit(0.0, &mut |atoms, changed, _| {
            for (number, atom) in named.iter().zip(atoms) {
                self.samples.borrow_mut()[*number] = atom[0];
            }
            let first = changed.map_or(Stale::All, |_| Stale::Sampled);
            let visited = words.visit(0.0, &mut |word, changed, _| {
                self.spell(&draws, Some(word));
                evaluate(changed.map_or(first, |place| Stale::From(draws[place])));
                context.goes_on() && !context.mode.is_probe
            });
            visited.is_some()
        });
    }
}
