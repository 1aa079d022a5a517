//! A region that holds every value of the parameters that a claim allows.
//!
//! L is a parameter like the others, so a claim that is wrong in its units has no proof.

use super::lift::Lift;
use crate::algebra::{Fraction, Range, Region, VARIABLES};
use crate::rules::layout::{L, MU, THETAS};
use minimax_check_core::enclosure::Side;
use minimax_check_core::minimax::Modulus;
use minimax_check_lang::syntax::Comparison;
use minimax_check_lang::text::graph::{Constant, Function, Graph, Hypothesis, Id, Node, Op};
use std::cmp::Ordering;

fn range(name: &str, from: Fraction, to: Option<Fraction>, closed: [bool; 2]) -> Range {
    Range {
        name: name.into(),
        from,
        to,
        closed,
    }
}

pub fn region(graph: &Graph) -> Region {
    let positive = |name: &str| range(name, 0.into(), None, [false; 2]);
    let smoothness = Fraction::variable(L);
    let has_ell = graph.names(&[Constant::Ell]);
    let has_L = !has_ell || graph.names(&[Constant::L, Constant::Kappa, Constant::Lambda]);
    let modulus = |name, side| {
        range(
            name,
            0.into(),
            Some(smoothness.clone()),
            [!graph.is_strong(side), true],
        )
    };
    let is_mere = |side: Side| graph.class.modulus(side) == Modulus::Zero;
    let mut region = Region(vec![
        positive(if has_L { "L" } else { "ell" }),
        modulus("mu", Side::Y),
        range("n", 1.into(), None, [true, false]),
    ]);
    if is_mere(Side::Y) {
        region.fix(MU, &0.into());
    }
    let ranged = || {
        graph.nodes.iter().filter_map(|node| match &node.op {
            Op::Ranged(range) => Some((range, node)),
            _ => None,
        })
    };
    let is_free = |name: &String| ranged().all(|(range, _)| range.name != *name);
    let thetas = (1..).map(|k| format!("theta{k}")).filter(is_free);
    region
        .0
        .extend(thetas.take(THETAS.len()).map(|name| positive(&name)));
    let defaults = [
        positive("nu"),
        range("lambda", 0.into(), Some(smoothness.recip()), [false; 2]),
    ];
    region
        .0
        .extend(defaults.into_iter().filter(|it| is_free(&it.name)));
    if has_ell && has_L {
        region.0.push(range(
            "ell",
            smoothness.clone(),
            Some(&smoothness * 2),
            [true; 2],
        ));
    }
    if graph.names(&[Constant::MuX]) {
        region.0.push(modulus("mu_x", Side::X));
        if is_mere(Side::X) {
            region.fix(region.0.len() - 1, &0.into());
        }
    }
    for (ranged, node) in ranged() {
        let from = end(graph, &region, node.args[0], Function::Max);
        let to = node.args.get(1).filter(|_| ranged.is_bounded);
        let to = to.and_then(|&to| end(graph, &region, to, Function::Min));
        if let Some(from) = from
            && region.0.len() < VARIABLES
        {
            region.0.push(range(&ranged.name, from, to, ranged.closed));
        }
    }
    for hypothesis in &graph.hypotheses {
        narrow(graph, &mut region, hypothesis);
    }
    region
}

fn parameter(graph: &Graph, region: &Region, id: Id) -> Option<Fraction> {
    Lift::new(graph, region, &[]).run(id).ok()?.parameter()
}

/// The end of a range. Of an upper end min(a, b), either argument gives a range that is no smaller.
fn end(graph: &Graph, region: &Region, id: Id, inner: Function) -> Option<Fraction> {
    let node = &graph.nodes[id];
    let candidates = node.args.iter().filter(|_| node.op == Op::Function(inner));
    [&id]
        .into_iter()
        .chain(candidates)
        .find_map(|&id| parameter(graph, region, id))
}

/// Moves an end of a range to where a hypothesis puts it, if that is linear in its last parameter.
/// To leave a hypothesis out only makes the region larger.
fn narrow(graph: &Graph, region: &mut Region, hypothesis: &Hypothesis) -> Option<()> {
    let [small, large] = hypothesis.order()?.map(|id| parameter(graph, region, id));
    let (number, factors) = (large? - small?).factors()?;
    let (signed, unsigned): (Vec<_>, Vec<_>) = factors
        .into_iter()
        .partition(|(factor, _)| region.nonzero(factor).is_ok());
    let [(polynomial, 1)] = &unsigned[..] else {
        return None;
    };
    let (parameter, slope, root) = Region::root(polynomial)?;
    region.nonzero(&slope).ok()?;
    // The hypothesis is that rate·(parameter − root) ≥ 0.
    let rate = signed.into_iter().fold(
        Fraction::from(&number) * Fraction::from(slope),
        |rate, (it, power)| rate * Fraction::from(it).pow(power),
    );
    let is_lower = region.sign(&rate)? == Ordering::Greater;
    if hypothesis.comparison == Comparison::Equal {
        region.fix(parameter, &root);
        return Some(());
    }
    let is_closed = matches!(
        hypothesis.comparison,
        Comparison::AtMost | Comparison::AtLeast
    );
    let end = usize::from(!is_lower);
    let old = region.0[parameter].end(end);
    let gain = old.map(|old| if is_lower { &root - old } else { old - &root });
    let gain = gain.and_then(|gain| region.sign(&gain));
    let range = &mut region.0[parameter];
    match gain {
        _ if range.is_fixed() => return None,
        Some(Ordering::Less) => return None,
        Some(Ordering::Equal) => range.closed[end] &= is_closed,
        _ => range.closed[end] = is_closed,
    }
    if is_lower {
        range.from = root;
    } else {
        range.to = Some(root);
    }
    Some(())
}

/// Whether the region may hold values that the claim rules out.
pub fn may_be_wider(graph: &Graph) -> bool {
    let region = region(graph);
    let is_widened = |node: &Node| {
        let Op::Ranged(range) = &node.op else {
            return false;
        };
        let mut ends = node.args.iter().take(1 + usize::from(range.is_bounded));
        ends.any(|end| parameter(graph, &region, *end).is_none())
    };
    !graph.hypotheses.is_empty() || graph.nodes.iter().any(is_widened)
}
