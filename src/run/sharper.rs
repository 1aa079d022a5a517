//! A sharper bound is shown only once it has been read, and checked, as a claim of its own.

use minimax_check_core::enclosure::Side;
use minimax_check_core::minimax::Modulus;
use minimax_check_eval::claim::Property;
use minimax_check_lang::text::graph::Graph;
use minimax_check_lang::text::{Phrase, Written};
use minimax_check_proof::{Argument, Certificate, Identity, Link, Part, Situation, check, region};

/// The relation that one part of a proof gives, with any hypotheses that it needs beyond the claim's
/// own statements.
pub(super) fn sharper(written: &Written, part: &Part) -> Option<Phrase> {
    let relations = part.sharper_relations(written);
    let statements = written.typeset.statements();
    let read = |relation: &str| {
        let claims = Property::parse(&format!("claim sharper\n{statements}\n{relation}"));
        claims.ok()?.pop()
    };
    let own_case = own_case(part);
    let with_class = [own_case.clone(), class(&part.situation.graph)].concat();
    let attempt = |relation: &String, hypotheses: &[String]| {
        let assumed = hypotheses.iter().map(|it| format!("assume {it}\n"));
        let typed = read(&(assumed.collect::<String>() + relation))?;
        let printed = typed.written()?.typeset.tail(hypotheses.len() + 1)?;
        is_proved(read(&printed.text)?.written()?, part)?.then_some(printed)
    };
    let mut attempts = relations
        .iter()
        .flat_map(|it| [(it, &own_case), (it, &with_class)]);
    attempts.find_map(|(relation, hypotheses)| attempt(relation, hypotheses))
}

/// By the same weights, with no factor on its bound.
fn is_proved(written: &Written, part: &Part) -> Option<bool> {
    let one = 1.into();
    let [situation] = Situation::all(written, None, &one).ok()?.try_into().ok()?;
    let situation = situation.read(part.situation.reading);
    let nothing = Identity {
        sharper: 1.into(),
        facts: Vec::new(),
        squares: Vec::new(),
    };
    let mut argument = Argument::of(&situation.obligation().ok()?, &nothing);
    if let (Argument::Sum(new), Argument::Sum(old)) = (
        &mut argument,
        Argument::of(&part.obligation, &part.identity),
    ) {
        new.inequalities = old.inequalities;
        new.squares = old.squares;
    }
    let links = vec![Link::of(written, &situation, argument)];
    let checked = check(written, &Certificate::of(written, &one, None, links)).ok()?;
    Some(checked.interiors.is_empty())
}

/// Where a part is for less than the claim's ranges.
fn own_case(part: &Part) -> Vec<String> {
    let own = &part.situation.region;
    let mut hypotheses = Vec::new();
    for (range, whole) in own
        .ranges
        .iter()
        .zip(&region(&part.situation.graph, own.has_roots).ranges)
    {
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
    Vec::from_iter(
        hypotheses
            .into_iter()
            .filter(|it| it.0)
            .map(|it| it.1.into()),
    )
}
