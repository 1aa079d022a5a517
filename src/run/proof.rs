//! The attempt to prove a claim, and the check of a saved proof.

use super::sharper::sharper;
use super::vacuity;
use crate::claim::Claim;
use crate::render::{lines, proof};
use minimax_check_core::error::{Error, Result, require};
use minimax_check_core::limits;
use minimax_check_eval::case::{read_text, write_whole};
use minimax_check_eval::claim::Property;
use minimax_check_lang::text::Written;
use minimax_check_proof::algebra::{Fraction, Region, Style, work};
use minimax_check_proof::{Certificate, Checked, check};
use minimax_check_search::prove::{self, Budget, Failure, Watcher};
use std::path::Path;

/// The work of `prove`, and of the attempt that `verify` makes. A billion takes about a second.
pub(super) const WORK: u64 = 40_000_000_000;
pub(super) const QUICK_WORK: u64 = 1_500_000_000;

/// How the attempt to prove a claim came out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Proved {
    /// A certificate was checked exactly, so no case violates the claim.
    Yes,
    /// No proof was found, which does not make the claim false.
    No,
    /// The prover does not understand some part of the claim.
    Unsupported,
}

impl std::fmt::Display for Proved {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(match self {
            Self::Yes => "proved",
            Self::No => "not proved",
            Self::Unsupported => "unsupported",
        })
    }
}

impl serde::Serialize for Proved {
    fn serialize<S: serde::Serializer>(
        &self,
        serializer: S,
    ) -> std::result::Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// The result of [`Check::prove`](crate::Check::prove).
///
/// ```
/// use minimax_check::{Check, paper};
///
/// let check = Check::new(&paper::claim("maximizer-lipschitz")?);
/// assert!(check.prove()?.is_complete());
/// assert!(!check.scale(0.999999999).prove()?.is_complete());
/// # Ok::<(), minimax_check::Error>(())
/// ```
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct Proof {
    /// The claim's id.
    pub id: String,
    /// Whether it was proved.
    pub result: Proved,
    /// Why not.
    pub reason: Option<String>,
    /// What the proof needs beyond the claim's own hypotheses.
    pub hypotheses: Vec<String>,
    /// What the claim assumes without saying so, and the proof may rest on. See [`Claim::implied`].
    pub implied: Vec<String>,
    /// The exact number that multiplies each right side in the proof, unless it is 1.
    pub scale: Option<String>,
    /// The one link that the proof is about, if it leaves others out.
    pub link: Option<usize>,
    /// The sharper bounds that were proved on the way. Each is a relation that may stand in place of
    /// the claim's own, and was checked as that.
    pub sharper: Vec<String>,
    /// The proof for a reader, if one was found.
    pub text: Option<String>,
    /// The same, as displays of LaTeX that need no package.
    pub latex: Option<String>,
    #[serde(skip)]
    certificate: Option<Certificate>,
    #[serde(skip)]
    is_wrong: bool,
}

/// What is to be proved. A certificate has no say in that.
struct Question<'a> {
    written: &'a Written,
    /// What multiplies every right side.
    scale: Fraction,
    /// The one link to look at.
    link: Option<usize>,
}

impl<'a> Question<'a> {
    fn new(claim: &Property, written: &'a Written, scale: f64) -> Self {
        Self {
            written,
            scale: prove::fraction_for(scale).map_or(Fraction::default(), |it| (&it).into()),
            link: claim.only,
        }
    }

    /// How what was checked falls short of this.
    fn shortfall(&self, checked: &Checked) -> Option<String> {
        let mut limits = Vec::new();
        if let Some(link) = checked.link.filter(|it| Some(*it) != self.link) {
            limits.push(format!("for its link {link} alone"));
        }
        if checked.scale != self.scale {
            let scale = Region::default().write(&checked.scale, Style::Printed);
            limits.push(format!("with each right side scaled by {scale}"));
        }
        (!limits.is_empty()).then(|| format!("the file shows it only {}", limits.join(", ")))
    }
}

impl Proof {
    /// Whether the claim is proved as it stands, with no further hypothesis.
    pub fn is_complete(&self) -> bool {
        self.result == Proved::Yes && self.hypotheses.is_empty()
    }

    /// Whether a certificate was given, and failed the check.
    pub fn is_wrong(&self) -> bool {
        self.is_wrong
    }

    /// The result in a few words, with all that limits it, such as "proved only if μ > 0".
    pub fn verdict(&self) -> String {
        let is_other_question = self.text.is_some() && self.certificate.is_none();
        if let Some(reason) = self.reason.as_ref().filter(|_| is_other_question) {
            return format!("not proved, since {reason}");
        }
        let result = match &self.hypotheses[..] {
            [] => self.result.to_string(),
            hypotheses => format!("proved only if {}", hypotheses.join(" and ")),
        };
        let link = self.link.map(|link| format!("for its link {link} alone"));
        let scale = self
            .scale
            .as_ref()
            .map(|it| format!("with each right side scaled by {it}"));
        Vec::from_iter([result].into_iter().chain(link).chain(scale)).join(", ")
    }

    /// Whether it is shown for a Y with an interior, and for no other.
    pub(super) fn needs_interior(&self) -> bool {
        self.result == Proved::No && self.certificate.is_some()
    }

    /// Writes the certificate, which holds the claim too, whole or not at all.
    ///
    /// # Errors
    /// If no proof was found, or the file cannot be written.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let certificate = self.certificate.as_ref();
        let certificate =
            certificate.ok_or_else(|| Error::new(format!("`{}` has no proof to save", self.id)))?;
        let json = serde_json::to_string_pretty(certificate)
            .map_err(|error| Error::new(error.to_string()))?;
        write_whole(path.as_ref(), &(json + "\n"))
    }

    /// As [`check`](Self::check), where some `claims` say what their ids stand for, and each right side
    /// is multiplied by `scale`.
    ///
    /// # Errors
    /// As [`check`](Self::check).
    pub fn check_against(path: impl AsRef<Path>, claims: &[Claim], scale: f64) -> Result<Self> {
        let check = || {
            let (claim, certificate) = read(path.as_ref())?;
            let written = claim.written().expect("it was read from a text");
            let proof = Self::judge(&Question::new(&claim, written, scale), certificate)?;
            let has_id = |it: &&Claim| it.id().to_lowercase() == claim.id().to_lowercase();
            Ok(match claims.iter().find(has_id) {
                Some(known) if known.reading() != claim.reading() && proof.text.is_some() => {
                    let whose = if known.0.is_catalogued {
                        "the paper's"
                    } else {
                        "that of"
                    };
                    let source = known.source();
                    proof.beside_the_point(format!(
                        "the file is about another text than {whose} {source}"
                    ))
                }
                _ => proof,
            })
        };
        check().map_err(|error: Error| error.within(path.as_ref().display()))
    }

    /// A right proof of something else than was asked.
    fn beside_the_point(self, reason: String) -> Self {
        Self {
            result: Proved::No,
            reason: Some(reason),
            sharper: Vec::new(),
            certificate: None,
            ..self
        }
    }

    fn failed(id: &str, result: Proved, reason: String) -> Self {
        Self {
            id: id.into(),
            result,
            reason: Some(reason),
            hypotheses: Vec::new(),
            implied: Vec::new(),
            scale: None,
            link: None,
            sharper: Vec::new(),
            text: None,
            latex: None,
            certificate: None,
            is_wrong: false,
        }
    }

    /// The one place where a claim comes to be called proved.
    fn judge(question: &Question, certificate: Certificate) -> Result<Self> {
        let written = question.written;
        let failed = |reason| Self::failed(&written.id, Proved::No, reason);
        let judge = || {
            let checked = match check(written, &certificate) {
                Ok(checked) => checked,
                Err(error) => {
                    return Self {
                        is_wrong: true,
                        ..failed(format!("the certificate is wrong: {error}"))
                    };
                }
            };
            if let Some(reason) = vacuity::of_numbers(written) {
                return failed(reason);
            }
            let proof = Self::of(written, &checked, certificate);
            match question.shortfall(&checked) {
                Some(reason) => proof.beside_the_point(reason),
                None => proof,
            }
        };
        work::within(limits::PROOF_WORK, judge).ok_or_else(|| {
            Error::new(format!(
                "its check is past the limit of {} million operations on terms: it has too many cases, or its weights are too long",
                limits::PROOF_WORK / 1_000_000
            ))
        })
    }

    fn of(written: &Written, checked: &Checked, certificate: Certificate) -> Self {
        let mut hypotheses = checked.defined_if.clone();
        hypotheses.extend(checked.needs_interior.then(|| "Y has an interior".into()));
        let reason = "it holds where Y has an interior, but may fail on a flat Y such as a simplex";
        let parts = &checked.parts;
        let bounds = Vec::from_iter(parts.iter().map(|it| sharper(written, checked, it)));
        let page = proof::lines(written, checked, &hypotheses, &bounds);
        let is_whole = |link: usize| parts.iter().filter(|it| it.link == link).count() == 1;
        let of_links = parts.iter().zip(bounds).filter(|it| is_whole(it.0.link));
        Self {
            id: written.id.clone(),
            result: if checked.needs_interior {
                Proved::No
            } else {
                Proved::Yes
            },
            reason: checked.needs_interior.then(|| reason.into()),
            implied: written.implied(),
            scale: (!checked.scale.is_one())
                .then(|| Region::default().write(&checked.scale, Style::Typed)),
            link: checked.link,
            sharper: of_links.filter_map(|it| Some(it.1?.text)).collect(),
            text: Some(lines::text(&page)),
            latex: Some(lines::displays(&page)),
            hypotheses,
            certificate: Some(certificate),
            is_wrong: false,
        }
    }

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
        let question = Question::new(claim, written, scale);
        if let Some(reason) = vacuity::of_numbers(written) {
            return Self::failed(id, Proved::No, reason);
        }
        let links = written.graph().links.len();
        let of_link = |link: usize| {
            if links > 1 {
                format!("link {}", link + 1)
            } else {
                "it".into()
            }
        };
        let reason = match prove::certificate(
            written,
            question.link,
            &question.scale,
            seed,
            &Budget::new(work, watcher),
        ) {
            Ok(certificate) => match Self::judge(&question, certificate) {
                Ok(proof) if proof.text.is_none() => return proof,
                Ok(proof) => match vacuity::of_vectors(written) {
                    Some(reason) => reason,
                    None => return proof,
                },
                Err(error) => format!("weights were found, but {error}"),
            },
            Err(Failure::Unsupported(span, reason)) => {
                return Self::failed(
                    id,
                    Proved::Unsupported,
                    written.mark(span, "the prover does not understand this", reason),
                );
            }
            Err(Failure::Infeasible(link, point)) => {
                let values = point
                    .iter()
                    .map(|(name, value)| format!("{name} = {value:.3}"));
                let values = values.collect::<Vec<_>>().join(", ");
                let caveat = if minimax_check_proof::may_be_wider(written.graph()) {
                    ". It leaves out any end of a range and any hypothesis that it cannot read, so the claim may rule these values out"
                } else {
                    ""
                };
                format!(
                    "the prover's inequalities do not seem to give {} at {values}{caveat}",
                    of_link(link)
                )
            }
            Err(Failure::NoFormula(link)) => format!(
                "weights seem to give {} at each sample of the parameters, but no formula for them passed the exact check, so it may fail elsewhere",
                of_link(link)
            ),
            Err(Failure::Spent) => "the search ran out of its budget".into(),
        };
        Self::failed(id, Proved::No, reason)
    }
}

/// A proof file, and the claim that it holds.
fn read(path: &Path) -> Result<(Property, Certificate)> {
    let text = read_text(path, limits::PROOF_BYTES)?;
    let certificate: Certificate = serde_json::from_str(&text)
        .map_err(|error| Error::new(format!("this is no proof file: {error}")))?;
    let format = certificate.format;
    require!(
        format == Certificate::FORMAT,
        "`format` is {format}, but this version reads {}",
        Certificate::FORMAT
    );
    let claims =
        Property::parse_saved(&certificate.claim_text).map_err(|it| it.within("`claim_text`"))?;
    let one = <[Property; 1]>::try_from(claims);
    let [claim] = one.map_err(|_| Error::new("`claim_text` must hold one claim"))?;
    Ok((claim, certificate))
}
