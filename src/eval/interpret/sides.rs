//! Comparing two numbers of a graph on one case.

use super::value::Value;
use minimax_check_core::enclosure::Interval;
use minimax_check_core::minimax::shortfall;
use minimax_check_core::relation::{Excess, Link};
use minimax_check_lang::syntax::Comparison;
use minimax_check_lang::text::graph::{Graph, Hypothesis, Id, Inequality, Sides};

/// A number with the sign of left − right, which may be known better than the sides are. None if
/// one is undefined.
fn excess(sides: &Sides, values: &[Value]) -> Option<Excess> {
    let left = &values[sides.left];
    let right = &values[sides.right];
    let size = left.number().hull(right.number()).abs().hi();
    if size.is_nan() {
        return None;
    }
    let is_out_of_range = !(1e-300..1e300).contains(&size);
    if is_out_of_range && left.log().is_finite() && right.log().is_finite() {
        return Some(Excess::between(left.log(), right.log()));
    }
    let term = |(coefficient, id): &(Interval, Option<Id>)| {
        *coefficient * id.map_or(Interval::ONE, |id| values[id].number())
    };
    let terms = || sides.difference.iter().map(term);
    let largest = terms().map(|it| it.abs().hi()).fold(0.0, f64::max);
    Some(Excess {
        value: terms().sum(),
        size: size.min(largest),
    })
}

pub(super) fn certainly_holds(hypothesis: &Hypothesis, values: &[Value]) -> bool {
    let (sides, comparison) = (&hypothesis.sides, hypothesis.comparison);
    comparison.certainly_holds(values[sides.left].number(), values[sides.right].number())
        || excess(sides, values)
            .is_some_and(|it| comparison.certainly_holds(it.value, Interval::ZERO))
}

pub(super) fn missed_by(hypothesis: &Hypothesis, values: &[Value]) -> f64 {
    let left = values[hypothesis.sides.left].number();
    let right = values[hypothesis.sides.right].number();
    match hypothesis.comparison {
        Comparison::AtMost | Comparison::Below => shortfall(left, right),
        Comparison::AtLeast | Comparison::Above => shortfall(right, left),
        Comparison::Equal => shortfall(left.max(right), left.min(right)),
        Comparison::Unequal => 0.0,
    }
}

pub(super) fn links(graph: &Graph, values: &[Value]) -> impl Iterator<Item = Link> {
    // Where a `let` has no value, it is open what the claim says. No such case refutes it.
    let can_refute = graph.unused.iter().all(|&id| values[id].is_defined());
    let link = move |(index, Inequality { sides, terms, .. }): (usize, &Inequality)| {
        let mut link = Link::new(values[sides.left].number(), values[sides.right].number());
        link.number = index + 1;
        link.terms = terms.iter().map(|&term| values[term].number()).collect();
        link.can_refute = can_refute;
        if link.overlaps() {
            link.sharper = excess(sides, values);
        }
        link
    };
    graph.links.iter().enumerate().map(link)
}
