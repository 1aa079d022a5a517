//! How many outcomes the means of a graph have on one case, so that generated cases stay small enough
//! for them to be exact.

use super::algorithm::{self, Reads};
use crate::case::Case;
use minimax_check_core::expect::{
    Pool, SKETCH_WORDS, Words, most_words, multisets, neighbouring_pairs,
};
use minimax_check_lang::text::graph::{Binder, Free, Graph, Id, Op};

struct Sizes<'a> {
    graph: &'a Graph,
    atoms: usize,
    n: usize,
    case: &'a Case,
}

/// With `is_sketched`, a mean that holds no other counts as its sketch does.
pub(super) fn outcomes(graph: &Graph, case: &Case, is_sketched: bool) -> f64 {
    let atoms = case.problem.atoms().len();
    let counts = |name| case.entry(name).map(|it| it.counts(atoms));
    let S = counts("S").unwrap_or_default();
    let S2 = counts("S2").unwrap_or(S.clone());
    let n = case
        .count("n")
        .map_or(S.iter().sum::<u32>() as usize, |n| n as usize);
    let sizes = Sizes {
        graph,
        atoms: case.problem.support().count(),
        n: n.max(1),
        case,
    };
    // Outside every binder the datasets are the case's, and may have few kinds of index.
    let words = |free: Free| {
        let other = if free.neighbour { &S2 } else { &S };
        Words::of_counts(&case.problem, &sizes.pools(free), [&S, other]).count()
    };
    let outermost = |id: &Id| {
        let node = &graph.nodes[*id];
        let inner = sizes.most(&node.body);
        let own = match node.op {
            Op::Bind(Binder::Draws) => words(graph.nodes[node.args[0]].free),
            _ => sizes.own(*id),
        };
        let is_binder = |id: &Id| matches!(graph.nodes[*id].op, Op::Bind(_));
        if is_sketched && !node.body.iter().any(is_binder) {
            own.min(SKETCH_WORDS as f64)
        } else {
            own * inner
        }
    };
    let all = graph.plan.iter().chain(&graph.unused_plan);
    let all = all.filter(|it| !sizes.is_stability(**it));
    words(graph.free[0].with(graph.free[1])) * all.map(outermost).fold(1.0, f64::max)
}

impl Sizes<'_> {
    fn pools(&self, free: Free) -> Vec<Pool> {
        let length = |id| match algorithm::reads(self.graph, id) {
            Reads::Exactly(count) => count.lo(),
            Reads::Input(name) => self.case.count(&name).unwrap_or(1.0),
        };
        let draws = algorithm::letters(self.graph, free.each_draw(), length);
        draws.into_iter().map(|it| self.graph.draws[it].1).collect()
    }

    fn most(&self, ids: &[Id]) -> f64 {
        let of_node = |&id: &Id| self.own(id) * self.most(&self.graph.nodes[id].body);
        let written_out = ids.iter().filter(|it| !self.is_stability(**it));
        written_out.map(of_node).fold(1.0, f64::max)
    }

    /// That has limits of its own.
    fn is_stability(&self, id: Id) -> bool {
        let node = &self.graph.nodes[id];
        node.op == Op::Bind(Binder::Worst) && self.graph.stabilities.contains_key(&node.args[0])
    }

    fn own(&self, id: Id) -> f64 {
        let Self {
            graph, atoms, n, ..
        } = *self;
        let Op::Bind(binder) = graph.nodes[id].op else {
            return 1.0;
        };
        let free = graph.nodes[graph.nodes[id].args[0]].free;
        let words = most_words(&self.pools(free), atoms, n, free.neighbour);
        match binder {
            Binder::Expectation if free.neighbour => {
                words * multisets(n, atoms) * (atoms * n.min(atoms)) as f64
            }
            Binder::Expectation => words * multisets(n, atoms),
            Binder::Draws => words,
            Binder::Samples(_) => atoms as f64,
            Binder::Worst => neighbouring_pairs(n, atoms),
            // About the cells of its first try.
            Binder::Supremum(..) | Binder::Largest(_) | Binder::Total(_) => 8.0,
        }
    }
}
