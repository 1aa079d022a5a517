//! A written claim on one case, which chooses the graph by its whole numbers.

use super::cost;
use super::details::{self, Details};
use super::relation::on_graph;
use crate::case::Case;
use crate::given::{Given, Precision, plain_mode};
use minimax_check_core::enclosure::Interval;
use minimax_check_core::relation::Relation;
use minimax_check_lang::text::graph::{Graph, Table};
use minimax_check_lang::text::{Count, Stage, Written};
use std::sync::Arc;

pub fn relation(written: &Written, given: &Given) -> Relation {
    if given.context.mode.is_probe {
        for count in &written.instances.counts {
            given.whole_number(count);
        }
        let largest = on_graph(written.graph(), given);
        for graph in &written.instances.smaller {
            _ = on_graph(graph, given);
        }
        return largest;
    }
    if written.instances.counts.is_empty() {
        return on_graph(written.graph(), given);
    }
    let value = |count: &Count| given.whole_number(count);
    match written.instances.choose(value) {
        Stage::Built(graph) => return on_graph(&graph, given),
        Stage::Excluded(span) => {
            given.context.skip("the whole numbers miss a hypothesis");
            given.blame(span);
        }
        Stage::Failed(fault) if written.instances.counts.iter().any(|it| is_past(it, given)) => {
            given.context.skip(fault.message);
            given.blame(fault.span);
        }
        Stage::Failed(fault) => given.context.fail(written.document.error(fault)),
        Stage::Asks(_) => {}
    }
    Interval::UNDEFINED.at_most(Interval::UNDEFINED)
}

/// Whether a number with no end is past the values for which the claim is known to be within its limits.
fn is_past(count: &Count, given: &Given) -> bool {
    !count.has_end
        && given
            .whole_number(count)
            .is_some_and(|it| it > *count.range.end())
}

fn graph_on(written: &Written, case: &Case) -> Option<Arc<Graph>> {
    if written.instances.counts.is_empty() {
        return Some(written.instances.largest.clone());
    }
    let nearest = |count: &Count| {
        let (least, most) = count.allowed().into_inner();
        Some((case.count(&count.name)? as i64).clamp(least, most))
    };
    if let Stage::Built(graph) = written.instances.choose(nearest) {
        Some(graph)
    } else {
        None
    }
}

/// The outcomes of its means on a case. A search may count some as sketched.
pub fn outcomes(written: &Written, case: &Case, is_sketched: bool) -> f64 {
    graph_on(written, case).map_or(1.0, |graph| cost::outcomes(&graph, case, is_sketched))
}

/// Those of all its runs on a case.
pub(crate) fn steps(written: &Written, case: &Case) -> usize {
    let steps = |it: &Table| it.columns.first().map_or(0, |it| it.1.len() - 1);
    graph_on(written, case).map_or(0, |graph| graph.tables.iter().map(steps).sum())
}

/// For a reader of one link on a case. Links count from 1. `bits` are those of its evaluation.
pub fn details(written: &Written, case: &Case, link: usize, bits: Option<u32>) -> Details {
    let mut given = Given::new(case, plain_mode());
    given.precision = bits.map(|it| Precision::new(it, usize::MAX));
    graph_on(written, case).map_or_else(Details::default, |graph| {
        details::details(&graph, &given, link)
    })
}
