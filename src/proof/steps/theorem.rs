//! The two ways in which a claim or a step comes to be proved: by a certificate, or by the rules.

use super::atom::Sum;
use super::conditions::Prover;
use super::frame::Frame;
use super::known::{Grounds, Known, Refusal};
use crate::algebra::{Fraction, work};
use crate::certificate::Certificate;
use crate::check::{Checked, check};
use minimax_check_core::error::Result;
use minimax_check_lang::syntax::{Parsed, fault};
use minimax_check_lang::text::{Rule, Written};
use std::collections::BTreeSet;
use std::sync::Arc;

/// A claim that is proved.
#[derive(Clone)]
pub struct Theorem {
    pub(super) written: Arc<Written>,
    pub(super) cites: BTreeSet<Rule>,
    /// Whether that is for all its links, and with no scale.
    pub(super) is_whole: bool,
}

impl Theorem {
    /// The theorem is None if the certificate needs more than the claim assumes.
    pub fn of_certificate(
        written: &Arc<Written>,
        certificate: &Certificate,
    ) -> Result<(Option<Self>, Checked)> {
        let checked = check(written, certificate)?;
        let theorem = Self {
            written: written.clone(),
            cites: checked.cites.clone(),
            is_whole: checked.scale.is_one() && checked.link.is_none(),
        };
        let is_complete = checked.defined_if.is_empty() && checked.interiors.is_empty();
        Ok((is_complete.then_some(theorem), checked))
    }

    /// From a frame for each graph of a claim, in order, and what each shows of its
    /// [`links`](Frame::links). None unless that is all that is asked.
    pub fn of_steps(
        frames: &[(Frame, Vec<Known>)],
        scale: &Fraction,
        link: Option<usize>,
    ) -> Option<Self> {
        let written = &frames.first()?.0.written;
        let graphs = written.graphs().ok()?;
        (graphs.len() == frames.len()).then_some(())?;
        let mut cites = BTreeSet::new();
        for (graph, (frame, shown)) in graphs.iter().zip(frames) {
            let is_this =
                Arc::ptr_eq(&frame.written, written) && frame.outline.graph.counts == graph.counts;
            let has_all_steps = frame.established.len() == frame.outline.steps.len();
            (is_this && has_all_steps && !frame.is_supposing.get()).then_some(())?;
            frame.compare(&frame.links(scale, link), shown, 0).ok()?;
            cites.extend(frame.cites.borrow().iter());
        }
        Some(Self {
            written: written.clone(),
            cites,
            is_whole: scale.is_one() && link.is_none(),
        })
    }

    /// The classical theorems that it rests on, also through the claims that it uses.
    pub fn cites(&self) -> &BTreeSet<Rule> {
        &self.cites
    }
}

impl Frame {
    /// For each link of the claim, or for the one with this number, the scaled larger side less the smaller.
    pub fn links(&self, scale: &Fraction, only: Option<usize>) -> Vec<Sum> {
        let values = self.values.borrow();
        let value = |id: usize| values[id].as_ref().expect("the claim was read");
        let links = self.outline.graph.links.iter().enumerate();
        let asked = links.filter(|it| only.is_none_or(|only| only == it.0 + 1));
        Vec::from_iter(
            asked.map(|(_, it)| value(it.sides.right).scaled(scale) - value(it.sides.left)),
        )
    }

    /// `assumed` has a bit for the step whose assumptions may be used.
    fn compare(
        &self,
        goals: &[Sum],
        shown: &[Known],
        assumed: u64,
    ) -> std::result::Result<(), Refusal> {
        Refusal::Mismatch.unless(goals.len() == shown.len() && !goals.is_empty())?;
        for (goal, known) in goals.iter().zip(shown) {
            Refusal::Mismatch.unless(known.grounds.assumed & !assumed == 0)?;
            self.expect(known, goal)?;
            self.cites
                .borrow_mut()
                .extend(known.grounds.rules().filter(|it| it.is_cited()));
        }
        Refusal::Mismatch.unless(work::spend(1))
    }

    /// A part of an induction holds only under its assumptions, so nothing is known from it alone.
    fn record(&mut self, step: usize, mut goals: Vec<Sum>) {
        if self.written.steps().unwrap_or_default()[step]
            .induction
            .is_some()
        {
            goals.clear();
        }
        let known = |value| Known {
            value,
            is_strict: false,
            grounds: Grounds::step(step),
        };
        self.established
            .insert(step, goals.into_iter().map(known).collect());
    }

    fn refuse(&self, step: usize) -> Parsed<()> {
        let span = self.written.steps().unwrap_or_default()[step].span;
        fault(
            span,
            "what was shown is not this step",
            "please report this",
        )
    }

    /// Establishes a step from what the rules have shown of its [`goals`](Self::goals).
    pub fn accept(&mut self, step: usize, shown: &[Known], prover: Prover) -> Parsed<()> {
        let goals = self.goals(step, prover)?;
        self.compare(&goals, shown, 1 << step)
            .or_else(|_| self.refuse(step))?;
        self.record(step, goals);
        Ok(())
    }

    /// Establishes a step that is proved as a claim of its own. That claim has the statements of this one,
    /// and `goals` shows all that it assumes beyond those.
    pub fn accept_leaf(&mut self, step: usize, leaf: &Theorem, prover: Prover) -> Parsed<()> {
        let goals = self.goals(step, prover)?;
        let claim = &self.written.steps().unwrap_or_default()[step].claim;
        if !(leaf.is_whole && Arc::ptr_eq(&leaf.written, claim)) {
            return self.refuse(step);
        }
        self.cites.borrow_mut().extend(&leaf.cites);
        self.record(step, goals);
        Ok(())
    }

    /// Takes a step as true, to see what would follow. This frame then proves nothing.
    pub fn suppose(&mut self, step: usize, prover: Prover) -> Parsed<()> {
        self.is_supposing.set(true);
        let goals = self.goals(step, prover)?;
        self.record(step, goals);
        Ok(())
    }
}
