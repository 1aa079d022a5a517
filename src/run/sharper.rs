//! A sharper bound is shown only once it has been read, and checked, as a claim of its own.

use minimax_check_core::enclosure::Side;
use minimax_check_core::minimax::Modulus;
use minimax_check_eval::claim::Property;
use minimax_check_lang::text::graph::Graph;
use minimax_check_lang::text::{Phrase, Written};
use minimax_check_proof::{Argument, Certificate, Link, Part, Situation, check, region};

/// The claim with other lines in place of its relations.
pub(super) fn restated(written: &Written, lines: &str) -> Option<Property> {
    let statements = written.typeset.statements();
    let claims = Property::parse(&format!("claim restated\n{statements}\n{lines}"));
    claims.ok()?.pop()
}

/// The relation that one part of a proof gives, with any hypotheses that it needs beyond the claim's
/// own statements.
pub(super) fn sharper(written: &Written, part: &Part) -> Option<Phrase> {
    let relations = part.sharper_relations(written);
    let read = |relation: &str| restated(written, relation);
    let own_case = own_case(part);
    let with_class = [own_case.clone(), class(&part.situation.graph)].concat();
    let attempt = |relation: &String, hypotheses: &[String]| {
        let assumed = hypotheses.iter().map(|it| format!("assume {it}\n"));
        let typed = read(&(assumed.collect::<String>() + relation))?;
        let printed = typed.written()?.typeset.tail(hypotheses.len() + 1)?;
        is_proved(read(&printed.text)?.written()?, part)?.then_some(printed)
    };
    let either = |it| attempt(it, &own_case).or_else(|| attempt(it, &with_class));
    relations.iter().find_map(either)
}

/// By the same weights, with no factor on its bound.
fn is_proved(written: &Written, part: &Part) -> Option<bool> {
    let one = 1.into();
    let [situation] = Situation::all(written, None, &one).ok()?.try_into().ok()?;
    let situation = situation.read(part.situation.reading);
    let argument = Argument::borrowed(
        &situation.obligation().ok()?,
        &part.obligation,
        &part.identity,
    );
    let links = vec![Link::of(written, &situation, argument)];
    let checked = check(written, &Certificate::of(written, &one, None, links)).ok()?;
    Some(checked.interiors.is_empty())
}

/// Where a part is for less than the claim's ranges.
fn own_case(part: &Part) -> Vec<String> {
    let own = &part.situation.region;
    let mut hypotheses = Vec::new();
    let whole = region(&part.situation.graph, own.has_roots);
    for (range, whole) in own.ranges.iter().zip(&whole.ranges) {
        for end in 0..2 {
            let is_moved =
                range.end(end) != whole.end(end) || range.closed[end] != whole.closed[end];
            let sign = match (range.is_fixed(), range.closed[end]) {
                (true, _) => "=",
                (_, true) => [">=", "<="][end],
                (_, false) => [">", "<"][end],
            };
            if let Some(value) = range.end(end).filter(|_| is_moved) {
                hypotheses.push(format!("{} {sign} {}", range.name, own.write(value)));
            }
        }
    }
    hypotheses.dedup();
    hypotheses
}

/// What a word of the claim implies. The sharper relation may lack that word.
fn class(graph: &Graph) -> Vec<String> {
    let is_implied =
        |side: Side| graph.is_strong(side) && graph.class.modulus(side) == Modulus::Any;
    let hypotheses = [
        (graph.is_convex() && !graph.class.is_convex(), "convex"),
        (is_implied(Side::X), "mu_x > 0"),
        (is_implied(Side::Y), "mu > 0"),
    ];
    let needed = hypotheses.into_iter().filter(|it| it.0);
    needed.map(|it| it.1.into()).collect()
}
