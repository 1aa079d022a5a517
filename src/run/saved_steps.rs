//! A proof in steps as it is saved: format 3 of docs/proof-files.md.

use super::steps::{Argued, Origin};
use crate::render::citation;
use minimax_check_core::error::{Error, Result, require};
use minimax_check_core::limits;
use minimax_check_eval::claim::Property;
use minimax_check_lang::syntax::{Parsed, fault};
use minimax_check_lang::text::{Reason, Written};
use minimax_check_proof::Certificate;
use minimax_check_proof::algebra::{Fraction, Region};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::sync::Arc;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SavedSteps {
    format: u32,
    claim_text: String,
    pub scale: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub link: Option<usize>,
    /// For a reader. The check finds them again.
    cites: Vec<String>,
    proof: Lines,
    /// Each after those that it uses.
    claims: Vec<SavedClaim>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedClaim {
    claim_text: String,
    proof: Lines,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Lines {
    id: String,
    /// The place in `claims` of each claim that a step names.
    uses: BTreeMap<String, usize>,
    steps: Vec<Line>,
    /// The claim's own relation.
    last: Line,
}

/// All but its certificate is for a reader.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Line {
    name: String,
    relation: String,
    by: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    certificate: Option<Certificate>,
}

/// The lines of one claim of a file, and the claims above it that have been checked.
struct Reading<'a> {
    lines: &'a Lines,
    above: &'a [Arc<Argued>],
}

impl Origin for Reading<'_> {
    fn certificate(
        &self,
        _: &Written,
        step: Option<usize>,
    ) -> std::result::Result<Certificate, String> {
        let line = step.map_or(Some(&self.lines.last), |it| self.lines.steps.get(it));
        let certificate = line.and_then(|it| it.certificate.clone());
        certificate.ok_or_else(|| "the file has no certificate for it".into())
    }

    fn used(&self, reason: &Reason) -> Parsed<Arc<Argued>> {
        let used = self
            .lines
            .uses
            .get(&reason.name)
            .and_then(|it| self.above.get(*it));
        match used.filter(|it| it.written.id == reason.name) {
            Some(used) => Ok(used.clone()),
            None => fault(
                reason.span,
                "the file does not hold this claim",
                "save the proof again",
            ),
        }
    }
}

impl Lines {
    fn of(argued: &Argued, all: &[&Arc<Argued>]) -> Self {
        let written = &argued.written;
        let steps = written.steps().unwrap_or_default();
        let whys = argued.lines.iter().flatten().flatten();
        let mut lines = Vec::from_iter(whys.enumerate().map(|(index, why)| {
            let step = steps.get(index);
            let certificate = argued.leaf(step.map(|_| index)).map(|it| Certificate {
                claim_text: String::new(),
                ..it.certificate.clone()
            });
            Line {
                name: step.map_or(&written.id, |it| &it.name).clone(),
                relation: step
                    .map_or_else(|| written.typeset.text(), |it| it.claim.statement.clone()),
                by: citation(written, step, *why),
                certificate,
            }
        }));
        let place = |used: &Arc<Argued>| all.iter().position(|it| Arc::ptr_eq(it, used));
        let uses = argued.uses.iter();
        Self {
            id: written.id.clone(),
            uses: uses
                .filter_map(|(name, used)| Some((name.clone(), place(used)?)))
                .collect(),
            last: lines
                .pop()
                .expect("a claim that is proved has its last line"),
            steps: lines,
        }
    }
}

impl SavedSteps {
    pub const FORMAT: u32 = 3;

    /// That of a claim that is proved.
    pub fn of(argued: &Argued, scale: &Fraction, link: Option<usize>, cites: &[String]) -> Self {
        let all = argued.all_used();
        let claim = |it: &&Arc<Argued>| SavedClaim {
            claim_text: it.written.text(),
            proof: Lines::of(it, &all),
        };
        Self {
            format: Self::FORMAT,
            claim_text: argued.written.text(),
            scale: Region::default().write(scale),
            link,
            cites: cites.into(),
            proof: Lines::of(argued, &all),
            claims: all.iter().map(claim).collect(),
        }
    }

    /// Checks each certificate, and derives each other step again by the rule that it names.
    pub fn check(&self, written: &Arc<Written>, scale: &Fraction) -> Result<Argued> {
        require!(
            self.claims.len() <= limits::CLAIMS,
            "it uses more than the limit of {} claims",
            limits::CLAIMS
        );
        let mut above = Vec::new();
        for SavedClaim { claim_text, proof } in &self.claims {
            let claim = one_claim(claim_text).map_err(|it| it.within("`claims`"))?;
            let used = claim.written().expect("it was read from a text");
            let reading = Reading {
                lines: proof,
                above: &above,
            };
            above.push(Argued::new(used, &1.into(), None, &reading).into());
        }
        let reading = Reading {
            lines: &self.proof,
            above: &above,
        };
        Ok(Argued::new(written, scale, self.link, &reading))
    }
}

pub(super) fn one_claim(text: &str) -> Result<Property> {
    let claims = Property::parse_saved(text).map_err(|it| it.within("`claim_text`"))?;
    let [claim] = claims
        .try_into()
        .map_err(|_| Error::new("`claim_text` must hold one claim"))?;
    Ok(claim)
}
