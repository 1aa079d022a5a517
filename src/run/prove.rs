//! The attempt to prove a claim.

use super::failure::reason;
use super::finder::Finder;
use super::proof::{Proof, Proved, Question, Shortfall};
use super::vacuity;
use minimax_check_eval::claim::Property;
use minimax_check_lang::text::Written;
use minimax_check_proof::algebra::work;
use minimax_check_prover::prove::{self, Failure, Watcher};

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
        let question = Question::new(claim, written, scale);
        if written.steps().is_some() {
            let finder = Finder {
                scale: question.scale.clone(),
                link: question.link,
                seed,
                work,
                watcher,
                tried: &Default::default(),
                depth: 0,
            };
            let proof = Self::of_steps(&finder.argue(written), &question);
            let vacuity = vacuity::of_numbers(written).or_else(|| {
                proof
                    .text
                    .as_ref()
                    .and_then(|_| vacuity::of_vectors(written))
            });
            return vacuity.map_or(proof.clone(), |reason| Self {
                steps: proof.steps,
                ..Self::failed(id, Proved::No, reason)
            });
        }
        if let Some(reason) = vacuity::of_numbers(written) {
            return Self::failed(id, Proved::No, reason);
        }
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
        let mut proof = Self::failed(&written.id, Proved::No, reason(written, &failure));
        match failure {
            Failure::Unsupported(..) => proof.result = Proved::Unsupported,
            Failure::Infeasible(it) => {
                proof.shortfall = Some(Shortfall {
                    link: it.link + 1,
                    parameters: it.parameters.into_iter().collect(),
                    factor: it.factor,
                })
            }
            Failure::NoFormula(_) | Failure::Spent => {}
        }
        proof
    }
}
