//! From the statements of a claim to its graph: the names that they give, the hypotheses and the
//! links.

use super::graph::{Concavity, Graph, Hypothesis, Id, Inequality, Op, Ranged, Sides, Variable};
use super::typing::{Builder, Typed};
use super::words::{self, CONSTANTS, Constant, NUMBER, RESERVED, Type, lookup};
use crate::enclosure::{Interval, Side};
use crate::limits;
use crate::syntax::{Comparison, Comparisons, Domain, Form, Name, Parsed, Span, Statement, fault};
use num_traits::Zero;

/// Two neighbours in a chain of comparisons, and the symbol between them.
struct Compared {
    left: Typed,
    comparison: Comparison,
    place: Span,
    right: Typed,
}

pub(super) fn add(builder: &mut Builder, statement: &Statement) -> Parsed<()> {
    match statement {
        Statement::Assume(chains) => {
            chains.iter().try_for_each(|chain| assume(builder, chain))?;
            chains
                .windows(2)
                .try_for_each(|pair| refuse_shared_bounds(builder, &pair[0], &pair[1]))
        }
        Statement::For(name, domain) => {
            define(builder, name, |builder| input(builder, name, domain))
        }
        Statement::Let(name, value) => define(builder, name, |builder| builder.expression(value)),
        Statement::Draw(name) => define(builder, name, |builder| {
            let draw = Variable::Draw(builder.graph.draws.len());
            builder.graph.draws.push(name.text.clone());
            builder.push(Op::Variable(draw), &[], Type::Objective, name.span)
        }),
        Statement::Relation(chain) => relate(builder, chain),
    }
}

fn compare(builder: &mut Builder, chain: &Comparisons) -> Parsed<Vec<Compared>> {
    let mut left = builder.number(&chain.first)?;
    let mut pairs = Vec::new();
    for (comparison, place, right) in &chain.rest {
        let right = builder.number(right)?;
        pairs.push(Compared {
            left,
            comparison: *comparison,
            place: *place,
            right,
        });
        left = right;
        if pairs.len() + builder.graph.hypotheses.len() + builder.graph.links.len() > limits::LINKS
        {
            let message = format!(
                "there are more than the limit of {} comparisons",
                limits::LINKS
            );
            return fault(*place, message, "split the claim");
        }
    }
    Ok(pairs)
}

fn sides(builder: &Builder, left: Id, right: Id) -> Sides {
    let plain = || vec![(Interval::ONE, Some(left)), (-Interval::ONE, Some(right))];
    Sides {
        left,
        right,
        difference: builder.linear[left]
            .difference(&builder.linear[right])
            .unwrap_or_else(plain),
    }
}

fn relate(builder: &mut Builder, chain: &Comparisons) -> Parsed<()> {
    for Compared {
        left,
        comparison,
        place,
        right,
    } in compare(builder, chain)?
    {
        let refuse = |advice| fault(place, "a relation takes `<=` or `>=`", advice);
        let [lhs, rhs] = match comparison {
            Comparison::AtMost => [left, right],
            Comparison::AtLeast => [right, left],
            Comparison::Equal => {
                return refuse("for an equality write `a <= b <= a`, and for a definition `let`");
            }
            Comparison::Below | Comparison::Above | Comparison::Unequal => {
                return refuse("no test can tell a strict inequality from a weak one");
            }
        };
        let terms = builder.graph.terms([lhs.id, rhs.id]);
        let link = Inequality {
            sides: sides(builder, lhs.id, rhs.id),
            terms,
            spans: [lhs.span, rhs.span],
        };
        builder.graph.links.push(link);
    }
    Ok(())
}

/// What a comparison of μ with 0 says. It chooses which problems are generated, and filters none.
fn concavity(
    graph: &Graph,
    Compared {
        left,
        comparison,
        right,
        ..
    }: &Compared,
) -> Option<Concavity> {
    use Comparison::{Above, AtLeast, AtMost, Below, Equal, Unequal};
    let against_zero = |mu: &Typed, zero: &Typed| {
        graph.nodes[mu.id].op == Op::Constant(Constant::Mu)
            && graph.literal(zero.id).is_some_and(Zero::is_zero)
    };
    match (
        comparison,
        against_zero(left, right),
        against_zero(right, left),
    ) {
        (Above | Unequal, true, _) | (Below | Unequal, _, true) => Some(Concavity::Strong),
        (Equal | AtMost, true, _) | (Equal | AtLeast, _, true) => Some(Concavity::Mere),
        _ => None,
    }
}

fn assume(builder: &mut Builder, chain: &Comparisons) -> Parsed<()> {
    for pair in compare(builder, chain)? {
        let span = (pair.left.span.0, pair.right.span.1);
        let Some(concavity) = concavity(&builder.graph, &pair) else {
            let sides = sides(builder, pair.left.id, pair.right.id);
            builder.graph.hypotheses.push(Hypothesis {
                sides,
                comparison: pair.comparison,
                span,
            });
            continue;
        };
        if builder
            .graph
            .concavity
            .replace((concavity, span))
            .is_some_and(|(before, _)| before != concavity)
        {
            return fault(
                span,
                "no case meets both `mu > 0` and `mu = 0`",
                "keep one of them",
            );
        }
    }
    Ok(())
}

/// On paper `0 < s, t < 1` bounds both numbers on both sides.
fn refuse_shared_bounds(
    builder: &Builder,
    before: &Comparisons,
    after: &Comparisons,
) -> Parsed<()> {
    let ([(first, _, end)], [(second, ..)], true) =
        (&before.rest[..], &after.rest[..], after.follows_comma)
    else {
        return Ok(());
    };
    let (Form::Number(_), Form::Name(a), Form::Name(b)) =
        (&before.first.form, &end.form, &after.first.form)
    else {
        return Ok(());
    };
    let is_ranged = |name: &Name| {
        let mut ids = builder
            .defined
            .iter()
            .filter(|(known, _)| *known == name.text);
        ids.any(|(_, id)| matches!(builder.graph.nodes[*id].op, Op::Ranged(..)))
    };
    let rises =
        |comparison: &Comparison| matches!(comparison, Comparison::AtMost | Comparison::Below);
    if a.text != b.text && is_ranged(a) && is_ranged(b) && rises(first) && rises(second) {
        let advice = "it may be two hypotheses, which `and` joins, or two bounds on both numbers: give each its own";
        return fault(
            (a.span.0, b.span.1),
            "this comma is ambiguous: it can be read in two ways",
            advice,
        );
    }
    Ok(())
}

fn define(
    builder: &mut Builder,
    name: &Name,
    value: impl FnOnce(&mut Builder) -> Parsed<Typed>,
) -> Parsed<()> {
    if let Some(advice) = obstacle(builder, &name.text) {
        let shown: String = name.text.chars().take(60).collect();
        return fault(
            name.span,
            format!("`{shown}` cannot be defined here"),
            advice,
        );
    }
    let value = value(builder)?;
    if builder.used.contains(&name.text) {
        return fault(
            name.span,
            format!("`{}` is used in its own definition", name.text),
            "choose another name",
        );
    }
    builder.defined.push((name.text.clone(), value.id));
    Ok(())
}

/// Why a `let` or a `for` cannot give this name.
fn obstacle(builder: &Builder, name: &str) -> Option<&'static str> {
    Some(match lookup(&CONSTANTS, name) {
        Some(Constant::N) => "limit it with `assume n <= 10`",
        Some(_) => "it is derived from the problem; limit it with `assume`",
        _ if RESERVED.contains(&name) || words::is_callable(name) => "choose another name",
        _ if builder.defined.iter().any(|(known, _)| known == name) => {
            "it is defined above; choose another name"
        }
        _ if builder.used.iter().any(|known| known == name) => {
            "it is used above; move this line before that use"
        }
        _ if name.len() > 60 || builder.defined.len() == limits::NAMES => {
            "a claim may define 200 names of up to 60 letters"
        }
        _ => return None,
    })
}

/// The input that a `for` asks for.
fn input(builder: &mut Builder, name: &Name, domain: &Domain) -> Parsed<Typed> {
    let mut point = |side| {
        builder.push(
            Op::Point(name.text.clone(), side),
            &[],
            Type::Vector(side),
            name.span,
        )
    };
    match domain {
        Domain::X => point(Side::X),
        Domain::Y => point(Side::Y),
        Domain::Anywhere => builder.push(Op::Anywhere(name.text.clone()), &[], words::X, name.span),
        Domain::Range {
            from,
            to,
            closed,
            near,
            span,
        } => {
            let ends = [from]
                .into_iter()
                .chain(to.as_deref())
                .chain(near.as_deref())
                .map(|end| builder.number(end))
                .collect::<Parsed<Vec<_>>>()?;
            if let Some(end) = ends
                .iter()
                .find(|end| !builder.graph.nodes[end.id].free.is_empty())
            {
                return fault(
                    end.span,
                    "a range cannot depend on the dataset or on a draw",
                    "state that limit with `assume`",
                );
            }
            let ranged = Ranged {
                name: name.text.clone(),
                closed: *closed,
                is_bounded: to.is_some(),
            };
            builder.push(Op::Ranged(ranged), &ends, NUMBER, *span)
        }
    }
}

/// The graph of a claim whose statements have all been added, with the order of its evaluation.
pub(super) fn finish(
    Builder {
        mut graph, defined, ..
    }: Builder,
) -> Parsed<Graph> {
    let compared = graph
        .hypotheses
        .iter()
        .map(|it| &it.sides)
        .chain(graph.links.iter().map(|it| &it.sides));
    let roots: Vec<Id> = compared
        .flat_map(|sides| [sides.left, sides.right])
        .collect();
    graph.plan = graph.needs(roots.iter().copied());
    if let Some(span) = against_mere_concavity(&graph, &graph.plan) {
        let advice = "this needs mu > 0; drop the hypothesis, or use the suffix `_nu`";
        return fault(span, "no case meets the hypothesis `mu = 0`", advice);
    }
    // A later definition may use an earlier one, inside an expectation too, and that is then no
    // root of its own.
    let mut used = graph.below(&roots);
    for (_, id) in defined.into_iter().rev() {
        if !used.contains(&id) {
            used.extend(graph.below(&[id]));
            graph.unused.push(id);
        }
    }
    graph.unused_plan = graph.needs(graph.unused.iter().copied());
    graph.unused_plan.retain(|id| !graph.plan.contains(id));
    graph.contradiction = against_mere_concavity(&graph, &graph.below(&graph.unused));
    Ok(graph)
}

/// The first of some operations that needs μ > 0, if the claim assumes μ = 0.
fn against_mere_concavity(graph: &Graph, plan: &[Id]) -> Option<Span> {
    graph
        .concavity
        .filter(|(concavity, _)| *concavity == Concavity::Mere)?;
    let node = plan
        .iter()
        .map(|&id| &graph.nodes[id])
        .find(|node| graph.is_for_strong_concavity(node));
    node.map(|node| node.span)
}
