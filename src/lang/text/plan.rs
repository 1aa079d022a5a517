//! The order in which a finished graph is evaluated, and what its parts rule out together.

use super::classes::refuse_foreign_words;
use super::graph::{Binder, Constant, Free, Function, Graph, Id, Op};
use super::stability::stabilities;
use crate::syntax::{Parsed, Span, fault};
use minimax_check_core::enclosure::Side;
use minimax_check_core::minimax::Modulus;
use std::collections::BTreeSet;

/// `defined` has the values of the claim's `for` and `let`.
pub(super) fn finish(mut graph: Graph, defined: &[Id]) -> Parsed<Graph> {
    refuse_foreign_words(&graph, defined)?;
    refuse_bounds_of_whole_spaces(&graph)?;
    refuse_namesakes(&graph)?;
    graph.stabilities = stabilities(&graph);
    let roots = graph.roots();
    graph.plan = graph.needs(roots.iter().copied());
    if let Some((span, side)) = contradiction(&graph, &graph.plan) {
        let (name, remedy) = [("mu_x", ""), ("mu", ", or use the suffix `_nu`")][side as usize];
        let advice = format!("this needs {name} > 0; drop the hypothesis{remedy}");
        return fault(
            span,
            format!("no case meets the hypothesis `{name} = 0`"),
            advice,
        );
    }
    // A later definition may use an earlier one, inside an expectation too, and that is then no
    // root of its own.
    let mut used = graph.below(&roots);
    for &id in defined.iter().rev() {
        if used.binary_search(&id).is_err() {
            graph.unused.push(id);
            used = graph.below(&[&roots[..], &graph.unused].concat());
        }
    }
    graph.unused_plan = graph.needs(graph.unused.iter().copied());
    graph
        .unused_plan
        .retain(|id| graph.plan.binary_search(id).is_err());
    graph.contradiction = contradiction(&graph, &graph.below(&graph.unused)).map(|it| it.0);
    let add = |free: Free, &id: &Id| free.with(graph.nodes[id].free);
    graph.free = [&roots, &graph.unused].map(|ids| ids.iter().fold(Free::default(), add));
    Ok(graph)
}

/// The first of some operations that needs a modulus which is assumed to be 0.
fn contradiction(graph: &Graph, plan: &[Id]) -> Option<(Span, Side)> {
    let is_mere = |side: &Side| graph.class.modulus(*side) == Modulus::Zero;
    Side::BOTH.into_iter().filter(is_mere).find_map(|side| {
        let mut nodes = plan.iter().map(|&id| &graph.nodes[id]);
        let node = nodes.find(|node| graph.needs_modulus(node, side))?;
        Some((node.span, side))
    })
}

fn refuse_bounds_of_whole_spaces(graph: &Graph) -> Parsed<()> {
    for side in Side::BOTH.into_iter().filter(|side| graph.is_whole(*side)) {
        let bounds = [
            [Constant::D_X, Constant::D_Y][side as usize],
            Constant::Diameter(side),
        ];
        for node in &graph.nodes {
            let (what, advice) = match node.op {
                Op::Constant(Constant::G) => (
                    "G",
                    "bound the gradient at the points that matter, or use `sigma`",
                ),
                Op::Constant(constant) if bounds.contains(&constant) => {
                    (constant.name(), "use the norms of the points that matter")
                }
                Op::Bind(Binder::Supremum(_, of)) if of == side => (
                    "certified extremum",
                    "`Phi`, `Psi` and `Phi_min` take a whole space",
                ),
                Op::AnyNet(_) | Op::Function(Function::Net) if side == Side::X => {
                    ("finite net", "drop `X unconstrained`")
                }
                _ => continue,
            };
            return fault(
                node.span,
                format!("{side:?} is unconstrained, so there is no {what}"),
                advice,
            );
        }
    }
    Ok(())
}

/// A proof knows a parameter by its name, and the step of a run that has ended has left its name free.
fn refuse_namesakes(graph: &Graph) -> Parsed<()> {
    let mut names = BTreeSet::new();
    for node in &graph.nodes {
        let name = match &node.op {
            Op::Ranged(range) => &range.name,
            Op::Constant(constant) => constant.name(),
            _ => continue,
        };
        if !names.insert(name) && graph.is_symbolic {
            return fault(
                node.span,
                format!("`{name}` has two meanings"),
                "rename one",
            );
        }
    }
    Ok(())
}
