//! What a counterexample shows of a claim's own text: its hypotheses, each `let`, and the iterates.

use super::interpreter::{Interpreter, Stale};
use super::sides::links;
use super::value::Value;
use crate::given::Given;
use minimax_check_core::enclosure::{Interval, Side, Vector};
use minimax_check_core::expect::{Letter, Pool};
use minimax_check_lang::syntax::{Comparison, Span};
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
    let mut worst = (f64::NEG_INFINITY, Vec::new(), Vec::new());
    interpreter.each_outcome(&mut |values| {
        let link = links(graph, values).nth(link - 1);
        let margin = link.map_or(f64::NAN, |it| it.margin());
        if margin > worst.0 || worst.2.is_empty() {
            worst = (margin, interpreter.word.borrow().clone(), values.to_vec());
        }
    });
    let (_, word, mut values) = worst;
    interpreter.word.replace(word);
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
    for draw in free.each_draw() {
        let (name, pool): &(String, Pool) = &graph.draws[draw];
        let chosen = interpreter.word.borrow()[draw];
        let letter = chosen.unwrap_or_else(|| interpreter.words(&[*pool], free.neighbour).last());
        interpreter.spell(&[draw], Some(&[letter]));
        details.is_one_run |= chosen.is_none();
        details.draws.push((name.clone(), letter));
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
