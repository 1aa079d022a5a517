//! The iterates and the `let`s of a claim: their names, and those that its link does not need.

use super::lift::Lift;
use crate::rules::form::Vector;
use crate::rules::scene::{Origin, Scene};
use minimax_check_core::enclosure::Side;
use minimax_check_lang::syntax::{as_shown, lettered};
use minimax_check_lang::text::graph::{Function, Graph, Op, Type};

/// The most projections that are tried beyond those of the link.
const FURTHER: usize = 8;

/// The claim's names as a page shows them, which the proof must not take for its own.
pub(super) fn own_names(graph: &Graph) -> impl Iterator<Item = String> {
    let inputs = graph.nodes.iter().filter_map(|node| match &node.op {
        Op::Ranged(range) => Some(&range.name),
        Op::Point(name, _) | Op::Anywhere(name) => Some(name),
        _ => None,
    });
    let columns = graph.tables.iter().flat_map(|it| &it.columns);
    let columns = columns.map(|it| &it.0);
    let lets = graph.lets.iter().map(|it| &it.0);
    inputs.chain(columns).chain(lets).map(|it| as_shown(it))
}

/// Whether a scene assumes no more than an earlier one. A projection always exists, and lies in its
/// set.
fn adds_only_projections(scene: &Scene, earlier: &Scene) -> bool {
    let unknowns = &scene.unknowns[earlier.unknowns.len()..];
    let is_inside = |side: Side, point: &Vector| {
        let origin = point.single().and_then(|it| scene.origin(it));
        scene.whole[side as usize] || matches!(origin, Some(Origin::Projection(_)))
    };
    scene.functions.len() == earlier.functions.len()
        && scene.extrema.len() == earlier.extrema.len()
        && (unknowns.iter()).all(|it| matches!(it.origin, Origin::Projection(_)))
        && Side::BOTH.into_iter().all(|side| {
            let points = &scene.points[side as usize][earlier.points[side as usize].len()..];
            points.iter().all(|it| is_inside(side, it))
        })
}

impl Lift<'_> {
    /// A proof may go through an iterate that the link does not name.
    pub fn add_projections(&mut self) {
        let mut further = Vec::from_iter(0..self.graph.nodes.len());
        further.retain(|id| match self.graph.nodes[*id].op {
            Op::Function(Function::Project(_) | Function::ProjectPair) => {
                self.known_vector(*id).is_none()
            }
            _ => false,
        });
        for id in further.into_iter().take(FURTHER) {
            let mut trial = self.clone();
            trial.is_under_mean = self.scene.functions.iter().any(|it| it.samples.is_some());
            if trial.reach(id).is_ok() && adds_only_projections(&trial.scene, &self.scene) {
                *self = trial;
            }
        }
    }

    /// Each name, such as h[2].x, and its vector if that was lifted.
    pub fn labels(&self) -> Vec<(String, Option<Vector>)> {
        let lets = self.graph.lets.iter();
        let mut named = Vec::from_iter(lets.map(|(name, id)| (lettered(name), *id)));
        for (name, ids) in self.graph.tables.iter().flat_map(|it| &it.columns) {
            for (t, id) in ids.iter().enumerate() {
                named.extend(id.map(|id| (format!("{}[{t}]", lettered(name)), id)));
            }
        }
        let mut labels = Vec::new();
        for (name, id) in named {
            let vector = self.known_vector(id);
            if self.graph.nodes[id].kind == Type::Pair {
                labels.push((format!("{name}.x"), vector.map(|it| it.part(Side::X))));
                labels.push((format!("{name}.y"), vector.map(|it| it.part(Side::Y))));
            }
            labels.push((name, vector.cloned()));
        }
        labels.extend(own_names(self.graph).map(|it| (it, None)));
        labels
    }
}
