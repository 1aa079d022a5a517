//! What a counterexample shows of a claim's own text: its hypotheses, each `let`, and the iterates.

use super::interpreter::{Interpreter, Stale};
use super::value::Value;
use crate::given::Given;
use minimax_check_core::enclosure::{Interval, Side, Vector};
use minimax_check_core::expect::Letter;
use minimax_check_lang::syntax::{Comparison, Span, lettered, lowered};
use minimax_check_lang::text::graph::{Free, Graph, Id, Table, Type};
use std::iter::zip;

pub enum Shown {
    Nothing,
    /// The middle of its enclosure would mislead.
    TooWide,
    Number(Interval),
    /// A vector, or the two of a pair.
    Parts(Vec<(Side, Vector)>),
}

pub struct Iterates {
    pub index: String,
    /// For each name, its value at the start and after each step.
    pub columns: Vec<(String, Vec<Shown>)>,
}

#[derive(Default)]
pub struct Details {
    /// Each with its place, and the values of its sides.
    pub hypotheses: Vec<(Span, Interval, Comparison, Interval)>,
    /// The outcome of each draw that what follows depends on.
    pub draws: Vec<(String, Letter)>,
    /// Whether a mean is taken over some of those.
    pub is_one_run: bool,
    pub lets: Vec<(String, Shown)>,
    pub tables: Vec<Iterates>,
}

/// Whether a vector is known to less than two digits, of its own size and of that of the sets.
fn is_too_wide(value: &Value, given: &Given) -> bool {
    let [x, y] = Side::BOTH.map(|side| given.context.natural_size(side));
    let is_wide = |part: &Vector| 100.0 * part.radius() > part.centered().norm().hi().max(x.min(y));
    value.parts().iter().any(is_wide)
}

/// The free draws are those on which the link is worst, and the others take their last letter, which
/// for an index is the sample that differs.
pub(super) fn details(graph: &Graph, given: &Given, link: usize) -> Details {
    let interpreter = Interpreter::new(graph, given);
    let mut worst = (f64::NEG_INFINITY, Default::default(), Vec::new());
    interpreter.each_outcome(&mut |values, links| {
        let margin = links.get(link - 1).map_or(f64::NAN, |it| it.margin());
        if margin > worst.0 || worst.2.is_empty() {
            let outcome = (interpreter.word.clone(), interpreter.samples.clone());
            worst = (margin, outcome, values.to_vec());
        }
    });
    let (_, (word, samples), mut values) = worst;
    interpreter.word.swap(&word);
    interpreter.samples.swap(&samples);
    let mut details = Details::default();
    for it in &graph.hypotheses {
        let [a, b] = [it.sides.left, it.sides.right].map(|id| values[id].number());
        details.hypotheses.push((it.span, a, it.comparison, b));
    }
    let has_value = |id: &Id| {
        let free = graph.nodes[*id].free;
        (!free.dataset || given.case.has("S")) && (!free.neighbour || given.case.has("S2"))
    };
    let columns = graph.tables.iter().flat_map(|it| &it.columns);
    let iterates = columns.flat_map(|it| it.1.iter().flatten());
    let is_of_a_run = |id: &&Id| {
        graph.nodes[**id].free.draws & !graph.free[0].draws == 0 || !graph.tables.is_empty()
    };
    let lets = graph.lets.iter().map(|it| &it.1).filter(is_of_a_run);
    let shown: Vec<Id> = lets.chain(iterates).copied().filter(has_value).collect();
    let free = shown.iter().fold(graph.free[0], |free: Free, id| {
        free.with(graph.nodes[*id].free)
    });
    for (number, name) in graph.samples.iter().enumerate() {
        let atom = interpreter.samples.borrow()[number];
        let is_named = free.samples >> number & 1 == 1;
        details
            .draws
            .extend(is_named.then(|| (lettered(name), [atom; 2])));
    }
    let (draws, pools) = interpreter.letters(free);
    for draw in free.each_draw() {
        let places = (0..draws.len()).filter(|it| draws[*it] == draw);
        let mut word = interpreter.word.borrow()[draw].to_vec();
        if word.is_empty() {
            let last = |place: usize| interpreter.words(&[pools[place]], free.neighbour).last();
            word.extend(places.map(last));
            interpreter.spell(&vec![draw; word.len()], Some(&word));
            details.is_one_run = true;
        }
        for (place, letter) in word.into_iter().enumerate() {
            let index = graph.seeded_by(draw).map(|_| lowered(place + 1));
            let name = graph.draws[draw].0.clone() + &index.unwrap_or_default();
            details.draws.push((name, letter));
        }
    }
    let mut rest = graph.needs(shown.iter().copied());
    rest.retain(|id| graph.plan.binary_search(id).is_err());
    given.with_defaults(|| interpreter.run(&rest, Stale::All, &mut values));
    let show = |id: Id| match (&values[id], graph.nodes[id].kind) {
        (value, _) if !shown.contains(&id) || !value.is_defined() => Shown::Nothing,
        (value, _) if is_too_wide(value, given) => Shown::TooWide,
        (value, Type::Pair) => Shown::Parts(zip(Side::BOTH, value.parts().to_vec()).collect()),
        (value, Type::Vector(side)) => Shown::Parts(vec![(side, value.vector().clone())]),
        (value, _) => Shown::Number(value.number()),
    };
    for (name, id) in &graph.lets {
        details.lets.push((name.clone(), show(*id)));
    }
    let column = |(name, history): &(String, Vec<Option<Id>>)| {
        let values = history.iter().map(|it| it.map_or(Shown::Nothing, show));
        (name.clone(), values.collect())
    };
    let table = |it: &Table| Iterates {
        index: it.index.clone(),
        columns: it.columns.iter().map(column).collect(),
    };
    details.tables = graph.tables.iter().map(table).collect();
    details
}
