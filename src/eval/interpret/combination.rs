//! A combination of points, such as `t * x + (1 - t) * x2`.
//!
//! It lies in its set by convexity, but no enclosure can show that on a sphere or a simplex. That
//! its weights sum to 1 is known exactly from the graph, and their signs are checked here, on each
//! case.

use super::value::Value;
use minimax_check_core::enclosure::Interval;
use minimax_check_lang::syntax::Operator;
use minimax_check_lang::text::graph::{Graph, Id, Op, Type};

/// The value of a combination. It belongs to the set if its weights are nonnegative and all that it
/// combines does.
pub(super) fn combine<'a>(graph: &Graph, id: Id, values: &[Value<'a>]) -> Value<'a> {
    let weights = weights(graph, id, values);
    let mut value = values[id].clone();
    for (index, part) in value.parts_mut().iter_mut().enumerate() {
        let set = |id: Id| values[id].parts()[index].known_set;
        let first = set(weights[0].0);
        let is_convex = |(id, weight): &(Id, Interval)| weight.lo() >= 0.0 && set(*id) == first;
        if weights.iter().all(is_convex) {
            part.known_set = first;
        }
    }
    value
}

fn weights(graph: &Graph, id: Id, values: &[Value]) -> Vec<(Id, Interval)> {
    let mut open = vec![(id, Interval::ONE)];
    let mut weights = Vec::<(Id, Interval)>::new();
    while let Some((id, weight)) = open.pop() {
        match (&graph.nodes[id].op, &graph.nodes[id].args[..]) {
            (Op::Operator(Operator::Add), &[a, b]) => open.extend([(a, weight), (b, weight)]),
            (Op::Operator(Operator::Subtract), &[a, b]) => open.extend([(a, weight), (b, -weight)]),
            (Op::Negate, &[a]) => open.push((a, -weight)),
            (Op::Operator(Operator::Divide), &[a, t]) => {
                open.push((a, weight / values[t].number()))
            }
            (Op::Operator(Operator::Multiply), &[a, b]) => {
                let is_number_first = graph.nodes[a].kind == Type::Number;
                let [t, vector] = if is_number_first { [a, b] } else { [b, a] };
                open.push((vector, weight * values[t].number()));
            }
            _ => match weights.iter_mut().find(|(known, _)| *known == id) {
                Some((_, sum)) => *sum = *sum + weight,
                None => weights.push((id, weight)),
            },
        }
    }
    weights
}
