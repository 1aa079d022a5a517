//! A claim and the steps of its proof in one graph, as the checker of those steps reads them.

use super::builder::Builder;
use super::graph::{Graph, Id, Inequality};
use super::plan;
use super::program::Program;
use crate::syntax::{Parsed, ProofLine};

/// The links, the hypotheses and the plans of its graph are those of the claim alone.
pub struct Outline {
    pub graph: Graph,
    pub steps: Vec<OutlinedStep>,
}

#[derive(Default)]
pub struct OutlinedStep {
    /// The values of the proof's `for` and `let` above it.
    pub defined: Vec<Id>,
    /// The smaller and the larger side of each link.
    pub links: Vec<[Id; 2]>,
    /// For each of its reasons, the values after `with`.
    pub given: Vec<Vec<(String, Id)>>,
    /// What each name of the claim and of the proof stands for.
    pub scope: Vec<(String, Id)>,
}

fn sides(links: Vec<Inequality>) -> Vec<[Id; 2]> {
    Vec::from_iter(links.iter().map(|it| [it.sides.left, it.sides.right]))
}

impl Outline {
    pub(super) fn new(claim: &Program, lines: &[ProofLine], counts: &[i64]) -> Parsed<Self> {
        let mut builder = Builder::default();
        builder.counts = counts;
        builder.invariants = Some(Vec::new());
        builder.program(claim)?;
        builder.expansion.has_begun = true;
        let of_claim = std::mem::take(&mut builder.defined);
        let links = std::mem::take(&mut builder.graph.links);
        let invariants = builder.invariants.take().into_iter().flatten();
        let mut steps = Vec::from_iter(invariants.map(|links| OutlinedStep {
            links: sides(links),
            ..OutlinedStep::default()
        }));
        for line in lines {
            builder.statement(&line.statement)?;
            if line.step.is_some() {
                steps.push(builder.step(line)?);
            }
        }
        builder.graph.links = links;
        let graph = plan::finish(builder.graph, &of_claim)?;
        Ok(Self { graph, steps })
    }
}

impl Builder<'_> {
    /// The step whose relation has just been added.
    fn step(&mut self, line: &ProofLine) -> Parsed<OutlinedStep> {
        let mut given = Vec::new();
        for citation in &line.citations {
            let values = citation.given.iter();
            let values = values.map(|(name, it)| Ok((name.text.clone(), self.argument(it)?.id)));
            given.push(values.collect::<Parsed<_>>()?);
        }
        let scope = self.scope.iter();
        Ok(OutlinedStep {
            links: sides(std::mem::take(&mut self.graph.links)),
            defined: self.defined.clone(),
            given,
            scope: Vec::from_iter(scope.filter_map(|it| Some((it.name.clone(), it.value?)))),
        })
    }
}
