//! "Any algorithm" on one case. A test can try only some: SGDA, extragradient and adaptive SGDA, each
//! from any start and with any steps.

use super::value::Value;
use crate::given::Given;
use minimax_check_core::enclosure::Interval;
use minimax_check_core::expect::{Runs, Sgda};
use minimax_check_lang::text::graph::{Graph, Id, Op};

const INPUTS: [&str; 7] = ["algorithm", "alpha", "beta", "steps", "x", "y", "T"];

/// How many indices an algorithm draws.
pub(super) enum Reads {
    Exactly(Interval),
    Input(String),
}

/// What one of its inputs is called in a case. That is `A.alpha` and so on where `alpha` could be
/// something else.
fn input(graph: &Graph, algorithm: Id, name: &str) -> String {
    let reads = graph.nodes[algorithm].args.get(1);
    let is_taken = |name: &&str| {
        let mut nodes = graph.nodes.iter().enumerate();
        let is_input = nodes.any(|(id, node)| match &node.op {
            Op::Point(own, _) | Op::Anywhere(own) | Op::Unknown(own) => own == name,
            Op::Whole(own) => own == name && reads != Some(&id),
            Op::Ranged(range) => range.name == *name,
            _ => false,
        });
        is_input || graph.counts.iter().any(|it| it.0 == *name)
    };
    match &graph.nodes[algorithm].op {
        Op::Algorithm(own) if graph.algorithms.len() > 1 || INPUTS.iter().any(is_taken) => {
            format!("{own}.{name}")
        }
        _ => name.into(),
    }
}

pub(super) fn reads(graph: &Graph, algorithm: Id) -> Reads {
    let count = graph.nodes[algorithm].args.get(1);
    match count.map(|it| &graph.nodes[*it].op) {
        Some(Op::Literal(literal)) => Reads::Exactly(literal.enclosure),
        Some(Op::Whole(name)) => Reads::Input(name.clone()),
        _ => Reads::Input(input(graph, algorithm, "T")),
    }
}

pub(super) fn draws(graph: &Graph, algorithm: Id, given: &Given) -> Interval {
    match reads(graph, algorithm) {
        Reads::Exactly(count) => count,
        Reads::Input(name) => given.draws(&name),
    }
}

/// Its runs, from the values of its arguments.
pub(super) fn runs<'a>(
    graph: &Graph,
    algorithm: Id,
    given: &'a Given,
    args: &[&Value],
) -> Runs<'a> {
    let n = args[0].number();
    if let [_, T, x, y, alpha, beta, k] = args {
        let sgda = Sgda::constant(alpha.number(), beta.number()).decay(k.number());
        return given.runs(sgda, x.vector(), y.vector(), T.number(), n);
    }
    let [variant, alpha, beta, steps, x, y, _] = INPUTS.map(|it| input(graph, algorithm, it));
    let variant = given.choice(&variant, &["sgda", "extragradient", "adaptive"]);
    let usual_step = 1.0 / given.context.problem.L();
    let [alpha, beta] = [alpha, beta].map(|it| given.positive(&it, usual_step));
    let sgda = match given.choice(&steps, &["constant", "decaying"]) {
        "constant" => Sgda::constant(alpha, beta),
        _ => Sgda::decaying(alpha, beta),
    };
    let method = match variant {
        "sgda" => sgda,
        "extragradient" => sgda.extragradient(),
        _ => sgda.adaptive(),
    };
    let (x, y) = (given.x(&x), given.y(&y));
    given.runs(method, &x, &y, draws(graph, algorithm, given), n)
}

/// A monotone function of how many indices are among the first k.
pub(super) fn of_first(k: Interval, runs: &Runs, function: impl Fn(u32) -> Interval) -> Interval {
    let [few, many] = [k.lo(), k.hi()].map(|it| it.min(runs.draws().hi()) as u32);
    match few == many {
        _ if !k.is_defined() => k,
        true => function(few),
        false => function(few).hull(function(many)),
    }
}

/// The number of each of some draws, once for each of its letters. A seed has one for each index.
pub(super) fn letters(
    graph: &Graph,
    draws: impl Iterator<Item = usize>,
    length: impl Fn(Id) -> f64,
) -> Vec<usize> {
    let count = |draw| graph.seeded_by(draw).map_or(1, |it| length(it) as usize);
    Vec::from_iter(draws.flat_map(|it| std::iter::repeat_n(it, count(it))))
}
