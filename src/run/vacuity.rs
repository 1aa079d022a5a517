//! A claim whose hypotheses nothing meets is true, and says nothing. It is never called proved.

use super::sharper::restated;
use minimax_check_lang::text::Written;
use minimax_check_lang::text::graph::{Id, Op};
use minimax_check_proof::algebra::work;
use minimax_check_proof::check;
use minimax_check_prover::prove;
use minimax_check_search::explore::Conflict;

const MESSAGE: &str = "the claim seems to be vacuous, and would say nothing";
/// Of all attempts to prove that the hypotheses of one claim fail.
const WORK: u64 = 5_000_000;

/// Why, if no numbers were found that meet its ranges and hypotheses.
pub(super) fn of_numbers(written: &Written) -> Option<String> {
    let instances = &written.instances;
    let graphs = match instances.is_symbolic() {
        true => [std::slice::from_ref(&instances.largest), &instances.smaller].concat(),
        false => written.graphs().ok()?,
    };
    let conflicts = graphs.iter().map(|it| Conflict::of(it));
    let conflicts: Vec<_> = conflicts.collect::<Option<_>>()?;
    Some(conflicts.first()?.show(written, MESSAGE))
}

/// Why, if its hypotheses on vectors and values prove 1 ≤ 0, or the opposite of a strict one of them.
pub(super) fn of_vectors(written: &Written) -> Option<String> {
    let graph = written.graph();
    let is_point = |id: &Id| matches!(graph.nodes[*id].op, Op::Point(..) | Op::Quantity(_));
    let mut on_vectors = Vec::from_iter(&graph.hypotheses);
    on_vectors.retain(|it| {
        let below = graph.below(&[it.sides.left, it.sides.right]);
        below.iter().any(is_point)
    });
    let mut absurd = vec![(on_vectors.last()?.span, "1 <= 0".to_owned())];
    for (span, phrase) in &written.typeset.hypotheses {
        let opposite = phrase.text.replace(" < ", " ≥ ").replace(" > ", " ≤ ");
        if opposite != phrase.text && on_vectors.iter().any(|it| it.span == *span) {
            absurd.push((*span, opposite));
        }
    }
    let is_proved = |relation: &str| {
        let claim = restated(written, relation)?;
        let written = claim.written()?;
        let certificate = prove::certificate(written, None, &1.into(), 0, &|| true).ok()?;
        Some(check(written, &certificate).ok()?.interiors.is_empty())
    };
    let first = || absurd.iter().find(|it| is_proved(&it.1) == Some(true));
    let (span, relation) = work::within(WORK, first)??;
    let advice =
        format!("the hypotheses prove `{relation}`, so nothing meets them. Change or drop one");
    Some(written.mark(*span, MESSAGE, &advice))
}
