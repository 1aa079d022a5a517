//! What a counterexample shows of a claim's own text: its hypotheses, each `let`, and the iterates.

use super::interpreter::{Interpreter, Stale};
use super::sides::links;
use super::value::Value;
use crate::given::Given;
use minimax_check_core::enclosure::{Interval, Side, Vector};
use minimax_check_core::expect::{Letter, Pool};
use minimax_check_lang::syntax::{Comparison, Span};
use minimax_check_lang::text::graph::{Free, Graph, Hypothesis, Id, Table, Type};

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

/// The free draws are those on which the link is worst, and the others take their last letter, which
/// for an index is the sample that differs.
/// Whether a vector is known to less than two digits, of its own size and of that of the sets.
fn is_too_wide(value: &Value, given: &Given) -> bool {
    let [x, y] = Side::BOTH.map(|side| given.context.natural_size(side));
    let is_wide = |part: &Vector| 100.0 * part.radius() > part.centered().norm().hi().max(x.min(y));
    value.parts().iter().any(is_wide)
}

pub(super) fn details(graph: &Graph, given: &Given, link: usize) -> Details {
    let interpreter = Interpreter::new(graph, given);
    let mut worst = (f64::NEG_INFINITY, Vec::new(), Vec::new());
    interpreter.each_outcome(&mut |values| {
        let margin = links(graph, values)
            .nth(link - 1)
            .map_or(f64::NAN, |it| it.margin());
        if margin > worst.0 || worst.2.is_empty() {
            worst = (margin, interpreter.word.borrow().clone(), values.to_vec());
        }
    });
    let (_, word, mut values) = worst;
    interpreter.word.replace(word);
    let sides = |it: &Hypothesis| {
        (
            it.span,
            values[it.sides.left].number(),
            it.comparison,
            values[it.sides.right].number(),
        )
    };
    let hypotheses = graph.hypotheses.iter().map(sides).collect();
    let has_value = |id: &Id| {
        let free = graph.nodes[*id].free;
        (!free.dataset || given.case.has("S")) && (!free.neighbour || given.case.has("S2"))
    };
    let iterates = graph
        .tables
        .iter()
        .flat_map(|it| &it.columns)
        .flat_map(|it| it.1.iter().flatten());
    let is_of_a_run = |id: &&Id| {
        graph.nodes[**id].free.draws & !graph.free[0].draws == 0 || !graph.tables.is_empty()
    };
    let lets = graph.lets.iter().map(|it| &it.1).filter(is_of_a_run);
    let shown: Vec<Id> = lets.chain(iterates).copied().filter(has_value).collect();
    let free = shown.iter().fold(graph.free[0], |free: Free, id| {
        free.with(graph.nodes[*id].free)
    });
    let mut details = Details {
        hypotheses,
        ..Details::default()
    };
    for draw in free.each_draw() {
        let (name, pool): &(String, Pool) = &graph.draws[draw];
        let chosen = interpreter.word.borrow()[draw];
        let letter = chosen.unwrap_or_else(|| interpreter.words(&[*pool], free.neighbour).last());
        interpreter.spell(&[draw], Some(&[letter]));
        details.is_one_run |= chosen.is_none();
        details.draws.push((name.clone(), letter));
    }
    let is_known = |id: &Id| graph.plan.binary_search(id).is_ok();
    let rest: Vec<_> = graph
        .needs(shown.iter().copied())
        .into_iter()
        .filter(|id| !is_known(id))
        .collect();
    given.with_defaults(|| interpreter.run(&rest, Stale::All, &mut values));
    let show = |id: Id| match &values[id] {
        value if !shown.contains(&id) || !value.is_defined() => Shown::Nothing,
        value if is_too_wide(value, given) => Shown::TooWide,
        Value::Pair(pair) => Shown::Parts(Side::BOTH.into_iter().zip(pair.parts.clone()).collect()),
        Value::Vector(vector) => {
            let side = if graph.nodes[id].kind == Type::Vector(Side::X) {
                Side::X
            } else {
                Side::Y
            };
            Shown::Parts(vec![(side, vector.clone())])
        }
        number => Shown::Number(number.number()),
    };
    details.lets = graph
        .lets
        .iter()
        .map(|(name, id)| (name.clone(), show(*id)))
        .collect();
    let column = |(name, history): &(String, Vec<Option<Id>>)| {
        (
            name.clone(),
            history
                .iter()
                .map(|it| it.map_or(Shown::Nothing, show))
                .collect(),
        )
    };
    let table = |it: &Table| Iterates {
        index: it.index.clone(),
        columns: it.columns.iter().map(column).collect(),
    };
    details.tables = graph.tables.iter().map(table).collect();
    details
}
