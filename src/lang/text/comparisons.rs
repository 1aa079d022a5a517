//! The hypotheses of a claim, and the links of its relation.

use super::builder::{Builder, Stop, Typed};
use super::graph::{Hypothesis, Id, Inequality, Op, Sides, Source};
use super::words::Constant;
use super::{advice, classes};
use crate::syntax::{Comparison, Comparisons, Form, Name, Parsed, Premise, Span, fault};
use minimax_check_core::enclosure::{Interval, Side};
use minimax_check_core::limits;
use minimax_check_core::minimax::{Assumption, Modulus};
use num_traits::{Signed, ToPrimitive, Zero};

/// Two neighbours in a chain of comparisons, and the symbol between them.
struct Compared {
    left: Typed,
    comparison: Comparison,
    place: Span,
    right: Typed,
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

pub(super) fn link(builder: &Builder, [lhs, rhs]: [Typed; 2]) -> Inequality {
    Inequality {
        sides: sides(builder, lhs.id, rhs.id),
        terms: builder.graph.terms([lhs.id, rhs.id]),
        span: (lhs.span.0.min(rhs.span.0), lhs.span.1.max(rhs.span.1)),
        spans: [lhs.span, rhs.span],
    }
}

pub(super) fn relate(builder: &mut Builder, chain: &Comparisons) -> Parsed<()> {
    for Compared {
        left,
        comparison,
        place,
        right,
    } in compare(builder, chain)?
    {
        let Some(orders) = comparison.links([left, right]) else {
            return fault(
                place,
                "a relation takes `<=` or `>=`, or `=`",
                "no test can tell a strict inequality from a weak one",
            );
        };
        for sides in orders {
            builder.graph.links.push(link(builder, sides));
        }
    }
    Ok(())
}

pub(super) fn assume(builder: &mut Builder, premises: &[Premise]) -> Parsed<()> {
    for premise in premises {
        match premise {
            Premise::Chain(chain) => assume_chain(builder, chain)?,
            Premise::Unconstrained(side, span) => {
                builder.graph.assume(Assumption::Whole(*side), *span)
            }
            Premise::Words(words) => match classes::class_named(&words.text) {
                Some(assumption) => builder.graph.assume(assumption, words.span),
                None => return advice::unknown_class(words),
            },
        }
    }
    premises.windows(2).try_for_each(|pair| match pair {
        [Premise::Chain(before), Premise::Chain(after)] => {
            refuse_shared_bounds(builder, before, after)
        }
        _ => Ok(()),
    })
}

fn assume_chain(builder: &mut Builder, chain: &Comparisons) -> Parsed<()> {
    // A bound that changes with a whole number cannot choose the sizes of all cases.
    let is_fixed = !builder.has_counts()
        || [&chain.first]
            .into_iter()
            .chain(chain.rest.iter().map(|it| &it.2))
            .all(|it| match &it.form {
                Form::Name(name) => builder.binding(&name.text).is_none(),
                form => matches!(form, Form::Number(_)),
            });
    for Compared {
        left,
        comparison,
        right,
        ..
    } in compare(builder, chain)?
    {
        let span = (left.span.0, right.span.1);
        let graph = &builder.graph;
        let ways = [
            (left, comparison, right),
            (right, comparison.mirrored(), left),
        ];
        let bounded =
            ways.into_iter()
                .find_map(|(name, comparison, bound)| match graph.nodes[name.id].op {
                    Op::Constant(constant) if is_fixed => {
                        Some((constant, comparison, graph.literal(bound.id)?.clone()))
                    }
                    _ => None,
                });
        if let Some((a, b)) = graph.literal(left.id).zip(graph.literal(right.id))
            && !graph.counts.is_empty()
        {
            let sign = Interval::from((a - b).signum().to_f64().unwrap_or(0.0));
            if !comparison.certainly_holds(sign, Interval::ZERO) {
                return builder.stop(Stop::Excluded(span), span);
            }
            continue;
        }
        match bounded {
            Some((constant @ (Constant::MuX | Constant::Mu), comparison, bound))
                if bound.is_zero() && choose_modulus(builder, constant, comparison, span)? =>
            {
                continue;
            }
            Some((constant, comparison, bound)) => {
                choose_size(
                    builder,
                    constant,
                    comparison,
                    bound.to_f64().unwrap_or(f64::NAN),
                );
            }
            None => {}
        }
        let sides = sides(builder, left.id, right.id);
        builder.graph.hypotheses.push(Hypothesis {
            sides,
            comparison,
            source: Source::Typed,
            span,
        });
    }
    Ok(())
}

/// Whether a comparison of μ or μₓ with 0 chooses the problems.
fn choose_modulus(
    builder: &mut Builder,
    constant: Constant,
    comparison: Comparison,
    span: Span,
) -> Parsed<bool> {
    let modulus = match comparison {
        Comparison::Above | Comparison::Unequal => Modulus::Positive,
        Comparison::Equal | Comparison::AtMost => Modulus::Zero,
        Comparison::AtLeast | Comparison::Below => return Ok(false),
    };
    let side = if constant == Constant::Mu {
        Side::Y
    } else {
        Side::X
    };
    builder
        .graph
        .assume(Assumption::Modulus(side, modulus), span);
    if side == Side::X {
        builder.graph.assume(Assumption::CONVEX, span);
    }
    if builder.graph.class.modulus(side) == Modulus::Neither {
        let name = constant.name();
        return fault(
            span,
            format!("no case meets both `{name} > 0` and `{name} = 0`"),
            "keep one of them",
        );
    }
    Ok(true)
}

/// Narrows the sizes that are generated. The hypothesis is still tested on each case.
fn choose_size(builder: &mut Builder, constant: Constant, comparison: Comparison, bound: f64) {
    let (place, limit) = match constant {
        Constant::Dimension(side) => (side as usize, limits::GENERATED_DIMENSION),
        Constant::N => (2, limits::SAMPLES),
        _ => return,
    };
    let (least, most) = match comparison {
        Comparison::AtMost => (1.0, bound.floor()),
        Comparison::Below => (1.0, bound.ceil() - 1.0),
        Comparison::AtLeast => (bound.ceil(), f64::INFINITY),
        Comparison::Above => (bound.floor() + 1.0, f64::INFINITY),
        Comparison::Equal => (bound.ceil(), bound.floor()),
        Comparison::Unequal => return,
    };
    let sizes = &mut builder.graph.sizes[place];
    let before = sizes.clone().unwrap_or(1..=limit);
    let narrowed = (least as usize).max(*before.start())..=(most as usize).min(*before.end());
    if !narrowed.is_empty() {
        *sizes = Some(narrowed);
    }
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
        let value = builder.binding(&name.text).and_then(|it| it.value);
        value.is_some_and(|id| matches!(builder.graph.nodes[id].op, Op::Ranged(..)))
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
