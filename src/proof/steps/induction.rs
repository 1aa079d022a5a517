//! The rule `induction`: what holds at the start, and after a step from any iterates where it held, holds
//! after every step.
//!
//! It rests on `runs` and `iterates` beside it, on translate/runs.rs, and on `symbolic`, `whole`, `run`, `recurrence`,
//! `survey`, `series`, `averages` and `induction` in src/lang/text, which read a claim for every T at once.

use super::atom::{Head, Sort, Sum};
use super::conditions::Prover;
use super::frame::Frame;
use super::known::{Grounds, Known, Refusal};
use minimax_check_lang::syntax::Parsed;
use minimax_check_lang::text::graph::{Id, Op};
use minimax_check_lang::text::{Induction, Rule};

impl Frame {
    fn granted(&self, links: &[[Id; 2]], grounds: Grounds, prover: Prover) -> Parsed<Vec<Known>> {
        let sides = self.admit(links.as_flattened(), prover)?;
        let known = |sides: &[_]| Known {
            grounds,
            ..Known::new(&sides[1] - &sides[0], &[])
        };
        Ok(sides.chunks(2).map(known).collect())
    }

    /// What a step may take for granted. All that follows from it is of use for that step alone.
    pub fn assumptions(&self, step: usize, prover: Prover) -> Parsed<Vec<Known>> {
        let mut grounds = Grounds::default();
        grounds.assumed = 1 << step;
        self.granted(&self.outline.steps[step].assumed, grounds, prover)
    }

    /// A step with other points for some free ones. A run from such a point becomes the run from the other.
    pub(super) fn at_points(
        &self,
        step: usize,
        given: &[(String, Sum)],
    ) -> Result<Vec<Known>, Refusal> {
        let mut pairs = Vec::new();
        for (name, value) in given {
            let before = pairs.len();
            for node in &self.outline.graph.nodes {
                let Op::Point(own, side) = &node.op else {
                    continue;
                };
                let value = match own.split_once('.') {
                    Some((pair, _)) if pair == name => value.part(*side),
                    None if own == name => value.clone(),
                    _ => continue,
                };
                let variable = self
                    .terms
                    .atom(Head::Variable(Sort::Point(*side), own.clone()), Vec::new());
                self.vary([variable.name()])?;
                Refusal::Outside.unless(self.is_inside(*side, &value))?;
                pairs.push((variable, value));
            }
            Refusal::Mismatch.unless(pairs.len() > before)?;
        }
        let instance = |known: &Known| {
            let value = self
                .terms
                .replaced(&known.value, &pairs)
                .ok_or(Refusal::Captured)?;
            Ok(Known::new(value, &[known]))
        };
        self.step(step).iter().map(instance).collect()
    }

    /// The invariants, or the claim once its exit is established. None unless each start and each step is.
    pub fn induction(&self, prover: Prover) -> Option<Vec<Known>> {
        let mut grounds = Grounds::default();
        let mut exit = None;
        for (index, step) in self.written.steps()?.iter().enumerate() {
            let own = self.established.get(&index).map(|_| Grounds::step(index));
            match step.induction {
                Some(Induction::Exit) => exit = own,
                Some(_) => grounds = grounds.and(own?),
                None => {}
            }
        }
        let each = self.outline.conclusions.chunks(1);
        let mut known = Vec::from_iter(
            each.flat_map(|it| self.granted(it, grounds, prover))
                .flatten(),
        );
        if let Some(exit) = exit {
            let links = self.outline.graph.links.iter();
            let links = Vec::from_iter(links.map(|it| [it.sides.left, it.sides.right]));
            known = self.granted(&links, grounds.and(exit), prover).ok()?;
        }
        Some(known.into_iter().map(|it| it.by(Rule::Induction)).collect())
    }
}
