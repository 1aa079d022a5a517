//! A region that holds every value of the parameters that a claim allows.
//!
//! L is a parameter like the others, so a claim that is wrong in its units has no proof.

use super::iterates::own_names;
use super::lift::Lift;
use crate::algebra::{Bound, Fraction, PARAMETERS, Range, Region};
use crate::rules::layout::{L, MU, THETAS};
use minimax_check_core::enclosure::Side;
use minimax_check_core::minimax::Modulus;
use minimax_check_lang::syntax::{Comparison, Operator, as_shown};
use minimax_check_lang::text::graph::{
    Block, Constant, Function, Graph, Hypothesis, Id, Node, OfRun, Op, Opaque, Type, Values,
};
use std::cmp::Ordering;
use std::collections::{BTreeSet, VecDeque};

/// The most changes of variables that one root may take.
const CHANGES: usize = 4;

/// The ranges that the claim does not write itself.
fn standing_ranges(graph: &Graph) -> Vec<Range> {
    let positive = |name: &str| Range::new(name, 0.into(), None, [false; 2]);
    let smoothness = Fraction::variable(L);
    let modulus = |name, side| {
        let (most, closed) = match graph.class.modulus(side) {
            Modulus::Zero => (0.into(), [true; 2]),
            _ => (smoothness.clone(), [!graph.is_strong(side), true]),
        };
        Range::new(name, 0.into(), Some(most), closed)
    };
    let has_ell = graph.names(&[Constant::Ell]);
    let has_L = !has_ell || graph.names(&[Constant::L, Constant::Kappa, Constant::Lambda]);
    let has_L = has_L && !graph.class.is_operator();
    let mut ranges = vec![
        positive(if has_L { "L" } else { "ell" }),
        modulus("mu", Side::Y),
        Range::new("n", 1.into(), None, [true, false]),
    ];
    let is_ranged = |node: &Node, name: &str| matches!(&node.op, Op::Ranged(it) if it.name == name);
    let is_free = |name: &String| !graph.nodes.iter().any(|it| is_ranged(it, name));
    let thetas = (1..).map(|k| format!("theta{k}")).filter(is_free);
    ranges.extend(thetas.take(THETAS.len()).map(|name| positive(&name)));
    let lambda = Range::new("lambda", 0.into(), Some(smoothness.recip()), [false; 2]);
    let defaults = [positive("nu"), lambda];
    ranges.extend(defaults.into_iter().filter(|it| is_free(&it.name)));
    if has_ell && has_L {
        let most = Some(&smoothness * 2);
        ranges.push(Range::new("ell", smoothness.clone(), most, [true; 2]));
    }
    if graph.names(&[Constant::MuX]) {
        ranges.push(modulus("mu_x", Side::X));
    }
    for block in Block::ALL
        .into_iter()
        .filter(|it| graph.names(&[Constant::Block(*it)]))
    {
        let least = match block {
            Block::Xx if graph.names(&[Constant::MuX]) => {
                ranges.iter().position(|it| it.name == "mu_x")
            }
            Block::Yy if graph.names(&[Constant::Mu, Constant::Kappa]) => Some(MU),
            _ => None,
        };
        let is_zero = graph.class.is_bilinear() && block != Block::Xy;
        let most = if is_zero {
            0.into()
        } else {
            smoothness.clone()
        };
        let least = least
            .filter(|it| !ranges[*it].is_fixed())
            .map_or(0.into(), Fraction::variable);
        ranges.push(Range::new(
            Constant::Block(block).name(),
            least,
            Some(most),
            [true; 2],
        ));
    }
    if graph.names(&[Constant::Rho]) {
        ranges.push(Range::new("rho", 0.into(), None, [true, false]));
    }
    ranges
}

/// With `has_roots`, in variables that make its roots rational functions, as far as there are such.
pub fn region(graph: &Graph, has_roots: bool) -> Region {
    region_under(graph, &graph.hypotheses, has_roots)
}

pub(super) fn region_under(graph: &Graph, hypotheses: &[Hypothesis], has_roots: bool) -> Region {
    let ranges = standing_ranges(graph);
    let mut region = Region { ranges, has_roots };
    for node in &graph.nodes {
        let Op::Ranged(ranged) = &node.op else {
            continue;
        };
        take_roots(graph, &mut region, graph.below(&node.args));
        let mut lower = ends(graph, &region, node.args[0], Function::Max).into_iter();
        let mut upper = match ranged.is_bounded {
            true => ends(graph, &region, node.args[1], Function::Min).into_iter(),
            false => Default::default(),
        };
        if let Some(from) = lower.next()
            && region.ranges.len() < PARAMETERS
        {
            let mut range = Range::new(&ranged.name, from, upper.next(), ranged.closed);
            range.is_whole = ranged.values != Values::Real;
            for (end, values) in [lower, upper].into_iter().enumerate() {
                let is_closed = ranged.closed[end];
                range.bounds.extend(values.map(|value| Bound {
                    end,
                    value,
                    is_closed,
                }));
            }
            region.ranges.push(range);
        }
    }
    // A hypothesis may be linear before a change of variables, or after it.
    for _ in 0..1 + usize::from(has_roots) {
        for hypothesis in hypotheses {
            narrow(graph, &mut region, hypothesis);
        }
        take_roots(graph, &mut region, 0..graph.nodes.len());
    }
    for (id, name) in stand_ins(graph).take(PARAMETERS - region.ranges.len()) {
        let node = &graph.nodes[id];
        let base = node.args.first().filter(|_| node.op == Op::WholePower);
        let base = base.and_then(|it| parameter(graph, &region, *it));
        region.ranges.push(range_of_power(&region, &name, base));
        for hypothesis in hypotheses {
            narrow(graph, &mut region, hypothesis);
        }
    }
    region
}

/// Each power such as ρᵗ, and each sum of nonnegative parameters over steps, with the name of its own parameter.
pub fn stand_ins(graph: &Graph) -> impl Iterator<Item = (Id, String)> {
    let hypotheses = graph.hypotheses.iter().map(|it| &it.sides);
    let sides = hypotheses.chain(graph.links.iter().map(|it| &it.sides));
    let roots = Vec::from_iter(
        sides
            .filter(|_| graph.is_symbolic)
            .flat_map(|it| [it.left, it.right]),
    );
    let is_parameter = |id: Id| match &graph.nodes[id].op {
        Op::Constant(it) => Constant::PARAMETERS.contains(it),
        op => graph.nodes[id].kind == Type::Number && !matches!(op, Op::Opaque(_)),
    };
    let has_own = move |id: &Id| match &graph.nodes[*id].op {
        Op::Opaque(Opaque {
            what: OfRun::Sum(term),
            is_bounded: true,
            ..
        }) => graph.below(&[*term]).into_iter().all(is_parameter),
        op => *op == Op::WholePower,
    };
    let is_free = |name: &String| own_names(graph).all(|it| it != as_shown(name));
    let names = (1..).map(|k| format!("omega{k}")).filter(is_free);
    graph.below(&roots).into_iter().filter(has_own).zip(names)
}

/// Wherever its base is at least 0. It is not used elsewhere.
fn range_of_power(region: &Region, name: &str, base: Option<Fraction>) -> Range {
    let is = |test: &dyn Fn(&Fraction) -> bool| base.as_ref().is_some_and(test);
    let may_vanish = !is(&|it| !it.is_zero() && region.nonzero(it.top()).is_ok());
    if is(&|it| region.is_nonnegative(&(it - 1))) {
        return Range::new(name, 1.into(), None, [true, false]);
    }
    let most = is(&|it| region.is_nonnegative(&(Fraction::from(1) - it))).then(|| 1.into());
    Range::new(name, 0.into(), most.clone(), [may_vanish, most.is_some()])
}

/// The value of an operation, if it is a rational function of the parameters.
pub fn parameter(graph: &Graph, region: &Region, id: Id) -> Option<Fraction> {
    Lift::new(graph, region, &[]).run(id).ok()?.parameter()
}

/// That of a constant, a `for` or a `let`, if it is a rational function of the parameters that is never 0.
pub fn value_of(graph: &Graph, region: &Region, name: &str) -> Option<Fraction> {
    let own = graph.lets.iter().find(|it| it.0 == name);
    let value = match (own, name) {
        (Some((_, id)), _) => parameter(graph, region, *id)?,
        (None, "kappa") => region.named("L")? / value_of(graph, region, "mu")?,
        (None, _) => region.named(name)?,
    };
    (!value.is_zero() && region.nonzero(value.top()).is_ok()).then_some(value)
}

/// What stands under a root, if this operation takes one.
fn radicand(graph: &Graph, id: Id) -> Option<Id> {
    let node = &graph.nodes[id];
    let is_root = match node.op {
        Op::Function(function) => function == Function::Sqrt,
        Op::Operator(Operator::Power) => !graph.literal(node.args[1])?.is_integer(),
        _ => false,
    };
    is_root.then(|| node.args[0])
}

/// Changes variables so that the roots among some operations are rational functions.
fn take_roots(graph: &Graph, region: &mut Region, ids: impl IntoIterator<Item = Id>) {
    if !region.has_roots {
        return;
    }
    let taken = Vec::from_iter(own_names(graph));
    for id in ids.into_iter().filter_map(|id| radicand(graph, id)) {
        for _ in 0..CHANGES {
            let is_free =
                |name: &String| region.place(name).is_none() && !taken.contains(&as_shown(name));
            let name = (1..).map(|k| format!("rho{k}")).find(is_free);
            let value = parameter(graph, region, id).filter(|it| region.exact_root(it).is_none());
            if (value.zip(name)).is_none_or(|it| region.approach_root(&it.0, &it.1).is_none()) {
                break;
            }
        }
    }
}

/// The end of a range. Of an upper end min(a, b), each argument gives a range that is no smaller.
fn ends(graph: &Graph, region: &Region, id: Id, inner: Function) -> Vec<Fraction> {
    let mut values = Vec::new();
    let mut open = VecDeque::from([id]);
    let mut seen = BTreeSet::new();
    while let Some(id) = open.pop_front() {
        let node = &graph.nodes[id];
        match parameter(graph, region, id) {
            Some(value) => values.push(value),
            None if node.op == Op::Function(inner) && seen.insert(id) => open.extend(&node.args),
            None => {}
        }
    }
    values
}

/// Moves an end of a range to where a hypothesis puts it, if that is linear in its last parameter.
/// To leave a hypothesis out only makes the region larger.
fn narrow(graph: &Graph, region: &mut Region, hypothesis: &Hypothesis) -> Option<()> {
    let [small, large] = hypothesis.order()?.map(|id| parameter(graph, region, id));
    let (number, factors) = (large? - small?).factors()?;
    let is_signed = |it: &(_, i32)| region.nonzero(&it.0).is_ok();
    let (signed, unsigned): (Vec<_>, Vec<_>) = factors.into_iter().partition(is_signed);
    let [(polynomial, 1)] = &unsigned[..] else {
        return None;
    };
    let (parameter, slope, root) = Region::root(polynomial)?;
    region.nonzero(&slope).ok()?;
    // The hypothesis is that rate·(parameter − root) ≥ 0.
    let mut rate = Fraction::from(&number) * Fraction::from(slope);
    for (factor, power) in signed {
        rate = rate * Fraction::from(factor).pow(power);
    }
    let is_lower = region.sign(&rate)? == Ordering::Greater;
    if hypothesis.comparison == Comparison::Equal {
        region.fix(parameter, &root);
        return Some(());
    }
    let is_closed = [Comparison::AtMost, Comparison::AtLeast].contains(&hypothesis.comparison);
    let end = usize::from(!is_lower);
    let old = region.ranges[parameter].end(end);
    let gain = old.map(|old| if is_lower { &root - old } else { old - &root });
    let gain = gain.and_then(|gain| region.sign(&gain));
    let range = &mut region.ranges[parameter];
    let mut bound = Bound {
        end,
        value: root,
        is_closed,
    };
    match gain {
        _ if range.is_fixed() || range.bounds.contains(&bound) => return None,
        Some(Ordering::Less) => return None,
        Some(Ordering::Equal) => bound.is_closed &= range.closed[end],
        _ => {}
    }
    let old = range.replace(bound);
    if gain.is_none() {
        range.bounds.extend(old);
    }
    Some(())
}

/// Whether the region may hold values that the claim rules out.
pub fn may_be_wider(graph: &Graph, region: &Region) -> bool {
    let is_widened = |node: &Node| {
        let Op::Ranged(range) = &node.op else {
            return false;
        };
        let mut ends = node.args.iter().take(1 + usize::from(range.is_bounded));
        ends.any(|end| parameter(graph, region, *end).is_none())
    };
    !graph.hypotheses.is_empty() || graph.nodes.iter().any(is_widened)
}

/// Whether the claim takes a root of its parameters, or of a number.
pub fn has_roots(graph: &Graph) -> bool {
    let region = region(graph, false);
    let mut radicands = (0..graph.nodes.len()).filter_map(|id| radicand(graph, id));
    radicands.any(|id| parameter(graph, &region, id).is_some())
}
