//! The attempt to prove a claim.

use super::proof::{Proof, Proved, Question, Shortfall};
use super::vacuity;
use minimax_check_eval::claim::Property;
use minimax_check_lang::syntax::lettered;
use minimax_check_lang::text::{Phrase, Written};
use minimax_check_proof::algebra::work;
use minimax_check_search::prove::{self, Failure, Watcher};

/// The work of `prove`, and of the attempt that `verify` makes. Eight million take about a second.
pub(super) const WORK: u64 = 50_000_000;
pub(super) const QUICK_WORK: u64 = 12_000_000;

impl Proof {
    pub(super) fn attempt(
        claim: &Property,
        scale: f64,
        seed: u64,
        work: u64,
        watcher: Watcher,
    ) -> Self {
        let id = claim.id();
        let Some(written) = claim.written() else {
            let reason = "it is written in Rust, and only a claim written as text can be proved";
            return Self::failed(id, Proved::Unsupported, reason.into());
        };
        if let Some(name) = claim.unknown() {
            let reason =
                format!("it was passed over: it leaves {name} to be found, which `tighten` does");
            return Self::failed(id, Proved::Unsupported, reason);
        }
        if let Some(reason) = vacuity::of_numbers(written) {
            return Self::failed(id, Proved::No, reason);
        }
        let question = Question::new(claim, written, scale);
        let mut found = Err(Failure::Spent);
        work::within(work, || {
            found = prove::certificate(written, question.link, &question.scale, seed, watcher);
        });
        let reason = match found.map(|certificate| Self::judge(&question, certificate)) {
            Ok(Ok(proof)) if proof.text.is_none() => return proof,
            Ok(Ok(proof)) => match vacuity::of_vectors(written) {
                Some(reason) => reason,
                None => return proof,
            },
            Ok(Err(error)) => format!("weights were found, but {error}"),
            Err(failure) => return Self::explained(written, failure),
        };
        Self::failed(id, Proved::No, reason)
    }

    fn explained(written: &Written, failure: Failure) -> Self {
        let of_link = |link: usize| match written.graph().links.len() {
            1 => "it".into(),
            _ => format!("link {}", link + 1),
        };
        let failed = |reason| Self::failed(&written.id, Proved::No, reason);
        match failure {
            Failure::Unsupported(span, reason) => {
                let reason = written.mark(span, "the prover does not understand this", reason);
                Self::failed(&written.id, Proved::Unsupported, reason)
            }
            Failure::Infeasible(it) => {
                let value = |(name, value): &(String, f64)| {
                    let digits = format!("{:.2e}", value.abs()).parse().unwrap_or(*value);
                    let value = Phrase::sum([(*value < 0.0, Phrase::decimal(digits))]);
                    format!("{} = {}", lettered(name), value.text)
                };
                let values = Vec::from_iter(it.parameters.iter().map(value)).join(", ");
                let growth = match it.factor {
                    Some(factor) => {
                        format!("They would there with the right side {factor} times as large")
                    }
                    None => "No larger multiple of the right side was found to help".into(),
                };
                let caveat = match it.may_be_excluded {
                    true => {
                        ". The prover leaves out any end of a range and any hypothesis that it cannot read, so the claim may rule these values out"
                    }
                    false => "",
                };
                let link = of_link(it.link);
                let mut proof = failed(format!(
                    "the prover's inequalities do not seem to give {link} at {values}. {growth}{caveat}"
                ));
                proof.shortfall = Some(Shortfall {
                    link: it.link + 1,
                    parameters: it.parameters.into_iter().collect(),
                    factor: it.factor,
                });
                proof
            }
            Failure::NoFormula(link) => failed(format!(
                "weights seem to give {} at each sample of the parameters, but none that were found passed the exact check, so it may fail elsewhere",
                of_link(link)
            )),
            Failure::Spent => failed("the search ran out of its budget. Fewer steps, or a value in place of a parameter, make it shorter".into()),
        }
    }
}
