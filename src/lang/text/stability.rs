//! Which suprema of a graph are the stability of an algorithm. Those need no visit to each dataset.

use super::graph::{Binder, Function, Graph, Id, Op, Stability};
use crate::syntax::Operator;
use num_traits::{One, ToPrimitive};
use std::collections::{BTreeMap, BTreeSet};

const GREATEST_POWER: u32 = 8;

pub(super) fn stabilities(graph: &Graph) -> BTreeMap<Id, Stability> {
    let suprema = graph
        .nodes
        .iter()
        .filter(|it| it.op == Op::Bind(Binder::Worst));
    let means = suprema.map(|it| it.args[0]);
    let found = means.filter_map(|mean| Some((mean, stability(graph, mean)?)));
    found.collect()
}

fn stability(graph: &Graph, mean: Id) -> Option<Stability> {
    let args = |id: Id, op: Op| (graph.nodes[id].op == op).then(|| &graph.nodes[id].args[..]);
    let body = args(mean, Op::Bind(Binder::Draws))?[0];
    let unread = |factor: Id| {
        let &[one, replaced] = args(factor, Op::Operator(Operator::Subtract))? else {
            return None;
        };
        graph.literal(one).filter(|it| it.is_one())?;
        args(replaced, Op::Function(Function::ReplacedAmong))
    };
    let (body, unread) = match args(body, Op::Operator(Operator::Multiply)) {
        Some(&[factor, rest]) => (rest, Some(unread(factor)?)),
        _ => (body, None),
    };
    let (length, power) = match args(body, Op::Operator(Operator::Power)) {
        Some(&[base, exponent]) => {
            let exponent = graph.literal(exponent).filter(|it| it.is_integer())?;
            (base, exponent.to_u32()?)
        }
        _ => (body, 1),
    };
    let sizes = [Function::Norm, Function::Abs].map(Op::Function);
    let change = sizes.into_iter().find_map(|op| args(length, op))?[0];
    let &[feature, other] = args(change, Op::Operator(Operator::Subtract))? else {
        return None;
    };
    let output = differing_output(graph, [feature, other])?;
    unread
        .is_none_or(|it| it[0] == graph.nodes[output].args[0])
        .then_some(())?;
    let mut plan = graph.needs([feature]);
    plan.retain(|&id| id > output && graph.nodes[id].free.draws != 0);
    (1..=GREATEST_POWER).contains(&power).then_some(Stability {
        output,
        feature,
        plan,
        power,
        agreed: unread.map(|it| it[1]),
    })
}

/// The output in the first of two terms, if that is all that is random in them, and all in which they
/// differ.
fn differing_output(graph: &Graph, terms: [Id; 2]) -> Option<Id> {
    let mut outputs = BTreeSet::new();
    let mut seen = BTreeSet::new();
    let mut open = vec![terms];
    while let Some(ids) = open.pop() {
        let [a, b] = ids.map(|id| &graph.nodes[id]);
        match &a.op {
            _ if !seen.insert(ids) => {}
            _ if ids[0] == ids[1] && !a.free.dataset && a.free.draws == 0 => {}
            op if ids[0] == ids[1] || *op != b.op => return None,
            Op::Output if a.args[0] == b.args[0] => drop(outputs.insert(ids[0])),
            Op::Output | Op::Variable(_) | Op::Bind(_) => return None,
            Op::Function(Function::ReplacedAmong) => return None,
            _ => open.extend(a.args.iter().zip(&b.args).map(|(a, b)| [*a, *b])),
        }
    }
    outputs.pop_first().filter(|_| outputs.is_empty())
}
