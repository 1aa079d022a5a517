//! What the invariants of a claim ask for: their start, their step, and the exit.

use super::builder::{Builder, Stop};
use super::comparisons::relate;
use super::graph::{Hypothesis, Inequality, Source};
use super::symbolic::{Index, Run};
use crate::syntax::{Comparison, Comparisons, Name, Parsed};

/// One step of a proof by induction. The invariants of a claim count from 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Induction {
    Start(usize),
    Step(usize),
    Exit,
}

/// That some links follow from others.
pub(super) struct Implication {
    pub assumed: Vec<Inequality>,
    pub links: Vec<Inequality>,
}

impl Builder<'_> {
    /// One invariant on the iterates after so many steps.
    fn invariant_at(
        &mut self,
        run: usize,
        relation: &Comparisons,
        step: Index,
    ) -> Parsed<Vec<Inequality>> {
        let iteration = self.runs[run].iteration;
        let (scope, links) = (self.scope.len(), std::mem::take(&mut self.graph.links));
        let was_in_invariant = std::mem::replace(&mut self.expansion.is_in_invariant, true);
        for (Name { text, span }, _) in &iteration.starts {
            let value = self.iterate_after(&Name::new(text, *span), step, *span)?;
            let place = self.scope.iter().rposition(|it| it.name == *text);
            let mut binding = self.scope[place.expect("it is an iterate")].clone();
            binding.value = Some(value.id);
            self.scope.push(binding);
        }
        let index = self.index_value(step, iteration.index.span)?;
        self.bind_local(&iteration.index, index.id)?;
        relate(self, relation)?;
        self.scope.truncate(scope);
        self.expansion.is_in_invariant = was_in_invariant;
        Ok(std::mem::replace(&mut self.graph.links, links))
    }

    /// All those of one run.
    pub fn invariants_at(&mut self, run: usize, step: Index) -> Parsed<Vec<Inequality>> {
        let mut links = Vec::new();
        for (relation, _) in self.runs[run].iteration.invariants() {
            links.extend(self.invariant_at(run, relation, step)?);
        }
        Ok(links)
    }

    /// Those of the first runs, after the last step and after each that the claim names.
    pub fn invariants_after(&mut self, runs: usize) -> Parsed<Vec<Inequality>> {
        let mut links = Vec::new();
        for run in 0..runs {
            for step in self.runs[run].named.clone() {
                links.extend(self.invariants_at(run, step)?);
            }
        }
        Ok(links)
    }

    /// A run that is written out stands for its last step.
    fn any_step(&self, run: usize) -> Index {
        let Run { generic, last, .. } = &self.runs[run];
        generic.as_ref().map_or(*last, |it| Index::of(it.step))
    }

    /// All that the induction gives.
    pub fn conclusions(&mut self) -> Parsed<Vec<Inequality>> {
        let mut links = self.invariants_after(self.runs.len())?;
        for run in (0..self.runs.len())
            .filter(|it| self.runs[*it].generic.is_some())
            .collect::<Vec<_>>()
        {
            for shift in [0, -1] {
                links.extend(self.invariants_at(run, self.any_step(run).plus(shift))?);
            }
        }
        Ok(links)
    }

    /// The exit has no links but the claim's. Each part assumes the invariants of the runs above.
    pub fn implication(&mut self, part: Induction) -> Parsed<Implication> {
        let (Induction::Start(number) | Induction::Step(number)) = part else {
            let assumed = self.invariants_after(self.runs.len())?;
            let links = Vec::new();
            return Ok(Implication { assumed, links });
        };
        let runs = self.runs.iter().enumerate();
        let mut all = runs.flat_map(|(run, it)| it.iteration.invariants().map(move |it| (run, it)));
        let (run, (relation, span)) = all.nth(number).expect("the claim has it");
        let mut assumed = self.invariants_after(run)?;
        let step = match part {
            Induction::Start(_) => Index::literal(0),
            _ => self.any_step(run),
        };
        if part == Induction::Step(number) {
            if self.least(step) < 1 {
                return self.stop(Stop::Excluded(span), span);
            }
            assumed.extend(self.invariants_at(run, step.plus(-1))?);
        }
        let links = self.invariant_at(run, relation, step)?;
        Ok(Implication { assumed, links })
    }

    /// Adds them to the hypotheses.
    pub fn suppose(&mut self, links: Vec<Inequality>, source: Source) {
        self.graph
            .hypotheses
            .extend(links.into_iter().map(|it| Hypothesis {
                sides: it.sides,
                comparison: Comparison::AtMost,
                source,
                span: it.span,
            }));
    }
}
