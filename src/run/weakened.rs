//! Which assumptions a claim needs.

use super::check::Check;
use super::outcome::Outcome;
use super::summary::{Summary, Weakened};
use crate::claim::Claim;
use minimax_check_core::error::{Result, require};
use minimax_check_eval::claim::Property;
use minimax_check_lang::text::Weaker;

impl Check {
    /// [`verify`](Self::verify), and then the same for each [weaker](Summary::weakened) claim, unless this one is
    /// refuted or is written in Rust.
    ///
    /// # Errors
    /// As `verify`, and if the problems are not generated, since a given one stays in its class.
    pub fn verify_hypotheses(&self) -> Result<Summary> {
        require!(
            self.is_generated(),
            "the hypotheses are weakened on generated problems only: a model or a given problem stays in its class"
        );
        let mut summary = self.verify()?;
        let written = self
            .claim
            .written()
            .filter(|_| summary.counterexample.is_none());
        let all = written.map_or(Vec::new(), |it| it.weaker());
        let all = all.into_iter().take_while(|_| self.goes_on());
        summary.weakened = Some(all.map(|it| self.weakened(it)).collect());
        Ok(summary)
    }

    fn weakened(&self, weaker: Weaker) -> Weakened {
        let mut row = Weakened {
            assumption: weaker.assumption,
            to: weaker.to,
            outcome: Outcome::Undecided,
            doubt: None,
            text: weaker.claim.as_ref().ok().map(|it| it.text()),
            counterexample: None,
            claim: None,
        };
        let run = |written| {
            let mut claim = Property::of_text(written);
            claim.only = self.claim.only;
            let summary = self.of_step(claim.clone()).scale(self.scale).verify();
            Ok((Claim(claim), summary.map_err(|it| it.to_string())?))
        };
        match weaker.claim.as_ref().map_err(String::clone).and_then(run) {
            Ok((claim, summary)) => {
                if let (Some(remainder), None) = (weaker.remainder, &summary.counterexample) {
                    row.to = remainder.into();
                }
                row.outcome = summary.outcome;
                row.doubt = summary.doubt;
                row.counterexample = summary.counterexample;
                row.claim = Some(claim);
            }
            Err(reason) => row.doubt = Some(format!("it cannot be stated so: {reason}")),
        }
        row
    }
}
