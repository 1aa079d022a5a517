//! A proof in a file.

use super::failure::within_limit;
use super::proof::{Proof, Proved, Question};
use super::saved_steps::{SavedSteps, one_claim};
use super::vacuity::of_numbers;
use crate::claim::Claim;
use minimax_check_core::error::{Error, Result, require};
use minimax_check_core::limits;
use minimax_check_eval::case::{read_text, write_whole};
use minimax_check_eval::claim::{Property, file_stem};
use minimax_check_proof::algebra::{Fraction, Region};
use minimax_check_proof::number;
use minimax_check_prover::prove::FirstFormat;
use serde::Deserialize;
use std::path::Path;

/// What every format has.
#[derive(Deserialize)]
struct Head {
    format: u32,
    claim_text: String,
}

fn parse<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T> {
    serde_json::from_str(text)
        .map_err(|error| Error::new(format!("this is no proof file: {error}")))
}

impl Proof {
    /// The name under which `prove --save` writes it. Nothing in it can lead out of a folder.
    pub fn file_name(&self) -> String {
        file_stem(&self.id) + ".proof.json"
    }

    /// Writes the certificate, which holds the claim too, whole or not at all.
    ///
    /// # Errors
    /// If no proof was found, or the file cannot be written.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let no_proof = || Error::new(format!("`{}` has no proof to save", self.id));
        let json = serde_json::to_string_pretty(self.saved.as_ref().ok_or_else(no_proof)?);
        let json = json.map_err(|error| Error::new(error.to_string()))?;
        write_whole(path.as_ref(), &(json + "\n"))
    }

    /// As [`check`](Self::check), where some `claims` say what their ids stand for, and each right side
    /// is multiplied by `scale`.
    ///
    /// # Errors
    /// As [`check`](Self::check).
    pub fn check_against(path: impl AsRef<Path>, claims: &[Claim], scale: f64) -> Result<Self> {
        let path = path.as_ref();
        let (claim, proof) =
            Self::read(path, scale).map_err(|error| error.within(path.display()))?;
        let has_id = |it: &&Claim| it.id().to_lowercase() == claim.id().to_lowercase();
        Ok(match claims.iter().find(has_id) {
            Some(known) if known.reading() != claim.reading() && proof.text.is_some() => {
                let whose = match known.0.is_catalogued {
                    true => "the paper's",
                    false => "that of",
                };
                let source = known.source();
                let reason = format!("the file is about another text than {whose} {source}");
                proof.beside_the_point(reason)
            }
            _ => proof,
        })
    }

    fn of_saved(claim: &Property, saved: &SavedSteps, asked: &Question) -> Result<Self> {
        let written = claim.written().expect("it was read from a text");
        require!(written.steps().is_some(), "`claim_text` has no `proof`");
        let scale: Fraction = within_limit(|| number(&Region::default(), &saved.scale))??;
        let is_positive = Region::default().is_nonnegative(&scale) && !scale.is_zero();
        require!(is_positive, "its scale must be positive");
        let links = written.graph().links.len();
        require!(
            saved.link.is_none_or(|it| (1..=links).contains(&it)),
            "the claim has no such `link`"
        );
        let mut question = Question::new(claim, written, 1.0);
        (question.scale, question.link) = (scale, saved.link);
        let proof = Self::of_steps(&saved.check(written, &question.scale)?, &question);
        Ok(match asked.missed_by(&question.scale, proof.link) {
            _ if proof.text.is_none() => Self {
                is_wrong: true,
                ..proof
            },
            Some(reason) => proof.beside_the_point(reason),
            None => proof,
        })
    }

    /// The claim that a file holds, and what the file shows of it.
    fn read(path: &Path, scale: f64) -> Result<(Property, Self)> {
        let text = &read_text(path, limits::PROOF_BYTES)?;
        let Head { format, claim_text } = parse(text)?;
        require!(
            (1..=SavedSteps::FORMAT).contains(&format),
            "`format` is {format}, but this version reads 1 to {}",
            SavedSteps::FORMAT
        );
        let claim = one_claim(&claim_text)?;
        let written = claim.written().expect("it was read from a text");
        let question = Question::new(&claim, written, scale);
        let proof = match format {
            1 => {
                let first: FirstFormat = parse(text)?;
                match within_limit(|| first.migrate(written))? {
                    Ok(certificate) => Self::judge(&question, certificate)?,
                    Err(error) => Self::wrong(claim.id(), &error),
                }
            }
            2 => Self::judge(&question, parse(text)?)?,
            _ => Self::of_saved(&claim, &parse(text)?, &question)?,
        };
        let vacuity = proof.text.as_ref().and_then(|_| of_numbers(written));
        let proof = vacuity.map_or(proof, |reason| Self::failed(claim.id(), Proved::No, reason));
        Ok((claim, proof))
    }
}
