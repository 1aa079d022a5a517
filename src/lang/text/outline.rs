//! A claim and the steps of its proof in one graph, as the checker of those steps reads them.

use super::builder::Builder;
use super::graph::{Graph, Id, Inequality};
use super::induction::{Implication, Induction};
use super::plan;
use super::program::Program;
use super::rule::Rule;
use crate::syntax::{Parsed, ProofLine};

/// The smaller and the larger side of each of some links.
type Links = Vec<[Id; 2]>;

/// The links, the hypotheses and the plans of its graph are those of the claim alone.
pub struct Outline {
    pub graph: Graph,
    pub steps: Vec<OutlinedStep>,
    /// What holds once the start and the step of each invariant are shown.
    pub conclusions: Links,
}

#[derive(Default)]
pub struct OutlinedStep {
    /// The values of the proof's `for` and `let` above it.
    pub defined: Vec<Id>,
    /// What it may take for granted: invariants, and what always holds of its sums over steps.
    pub assumed: Links,
    pub links: Links,
    /// For each of its reasons, the values after `with`.
    pub given: Vec<Vec<(String, Id)>>,
    /// What each name of the claim and of the proof stands for.
    pub scope: Vec<(String, Id)>,
}

fn sides(links: &[Inequality]) -> Links {
    Vec::from_iter(links.iter().map(|it| [it.sides.left, it.sides.right]))
}

impl Outline {
    /// `parts` says of each step which part of an induction it is. The others are the `have`s, in order.
    pub(super) fn new(
        claim: &Program,
        lines: &[ProofLine],
        parts: &[Option<Induction>],
        of: &Graph,
    ) -> Parsed<Self> {
        let counts = Vec::from_iter(of.counts.iter().map(|it| it.1));
        let mut builder = Builder::default();
        builder.counts = &counts;
        builder.graph.is_symbolic = of.is_symbolic;
        builder.program(claim)?;
        builder.expansion.has_begun = true;
        builder.is_in_proof = true;
        let of_claim = std::mem::take(&mut builder.defined);
        let links = std::mem::take(&mut builder.graph.links);
        // The names of the proof must not change how an invariant is read.
        let conclusions = sides(&builder.conclusions()?);
        let steps = parts.iter().map(|it| {
            it.map(|it| builder.part_of_induction(it, &links))
                .transpose()
        });
        let mut steps = steps.collect::<Parsed<Vec<_>>>()?;
        let mut haves = steps.iter_mut().filter(|it| it.is_none());
        for line in lines {
            builder.statement(&line.statement)?;
            if let Some(have) = line.step.as_ref().and_then(|_| haves.next()) {
                *have = Some(builder.step(line, &conclusions)?);
            }
        }
        builder.graph.links = links;
        Ok(Self {
            graph: plan::finish(builder.graph, &of_claim)?,
            steps: steps.into_iter().flatten().collect(),
            conclusions,
        })
    }
}

impl Builder<'_> {
    fn outlined(&mut self, mut assumed: Links, links: Links) -> Parsed<OutlinedStep> {
        let named = [assumed.as_flattened(), links.as_flattened()].concat();
        assumed.extend(sides(&self.averages(&named)?));
        Ok(OutlinedStep {
            assumed,
            links,
            ..OutlinedStep::default()
        })
    }

    fn part_of_induction(
        &mut self,
        part: Induction,
        of_claim: &[Inequality],
    ) -> Parsed<OutlinedStep> {
        let Implication { assumed, links } = self.implication(part)?;
        let links = if part == Induction::Exit {
            of_claim
        } else {
            &links
        };
        self.outlined(sides(&assumed), sides(links))
    }

    /// The step whose relation has just been added.
    fn step(&mut self, line: &ProofLine, conclusions: &Links) -> Parsed<OutlinedStep> {
        let links = sides(&std::mem::take(&mut self.graph.links));
        let mut step = self.outlined(Vec::new(), links)?;
        if Rule::Induction.is_named_in(line) {
            let named = [conclusions.as_flattened(), step.links.as_flattened()].concat();
            step.assumed.extend(sides(&self.averages(&named)?));
        }
        let mut given = Vec::new();
        for citation in &line.citations {
            let values = citation.given.iter();
            let values = values.map(|(name, it)| Ok((name.text.clone(), self.argument(it)?.id)));
            given.push(values.collect::<Parsed<_>>()?);
        }
        let scope = self.scope.iter();
        Ok(OutlinedStep {
            defined: self.defined.clone(),
            given,
            scope: Vec::from_iter(scope.filter_map(|it| Some((it.name.clone(), it.value?)))),
            ..step
        })
    }
}
