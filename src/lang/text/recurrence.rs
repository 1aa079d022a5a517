//! The lines of an `iterate` that is not written out, by which a proof knows its iterates.

use super::graph::{Graph, Id, OfRun, Op, Opaque, Recurrence, Variable};
use std::collections::BTreeSet;

impl Recurrence {
    /// The place of the iterate that an opaque value is.
    pub fn state(&self, opaque: &Opaque) -> Option<usize> {
        let OfRun::Iterate(name, _) = &opaque.what else {
            return None;
        };
        self.states.iter().position(|it| it.name == *name)
    }

    /// Whether an operation is one of its draws, or many as one.
    pub fn is_drawn(&self, graph: &Graph, id: Id) -> bool {
        match graph.nodes[id].op {
            Op::Variable(Variable::Draw(it) | Variable::Partner(it)) => self.draws.contains(&it),
            _ => self.drawn_as_one.is_some_and(|it| it.contains(&id)),
        }
    }

    /// The iterates that one depends on, with itself. None unless a step makes them from those of the step
    /// before, t and its own draws by plain operations, with nothing else that changes from step to step.
    /// A mean or an extremum is no plain operation, in a start either.
    pub fn system(&self, graph: &Graph, state: usize) -> Option<BTreeSet<usize>> {
        let mut states = BTreeSet::from([state]);
        let mut seen = BTreeSet::new();
        let line = |state: usize| [self.states[state].start, self.states[state].after];
        let mut open = Vec::from(line(state));
        let is_of_a_run = |id| graph.recurrences.iter().any(|it| it.is_drawn(graph, id));
        while let Some(id) = open.pop() {
            match &graph.nodes[id].op {
                _ if !seen.insert(id) || self.is_drawn(graph, id) => {}
                Op::Opaque(opaque) => match self.state(opaque) {
                    Some(own) if opaque.count == self.before => {
                        states.insert(own);
                        open.extend(line(own));
                    }
                    None if !opaque.inputs.contains(&self.step) => {}
                    _ => return None,
                },
                Op::Bind(_) => return None,
                _ if is_of_a_run(id) => return None,
                _ => open.extend(&graph.nodes[id].args),
            }
        }
        Some(states)
    }
}
