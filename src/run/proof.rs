//! The attempt to prove a claim, and the check of a saved proof.

use crate::algebra::Fraction;
use crate::case::{read_text, write_whole};
use crate::claim::{Claim, Written};
use crate::error::{Error, Result, require};
use crate::limits;
use crate::proof::{Certificate, Checked, check};
use crate::prove::{self, Budget, Failure, Watcher};
use crate::render::{Notation, proof};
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
    /// The exact number that multiplies each right side in the proof, unless it is 1.
    pub scale: Option<String>,
    /// The sharper bounds that were proved on the way.
    pub sharper: Vec<String>,
    /// The proof for a reader, if one was found.
    pub text: Option<String>,
    /// The same, as displays of LaTeX that need no package.
    pub latex: Option<String>,
    #[serde(skip)]
    certificate: Option<Certificate>,
}

impl Proof {
    /// Whether the claim is proved as it stands, with no further hypothesis.
    pub fn is_complete(&self) -> bool {
        self.result == Proved::Yes && self.hypotheses.is_empty()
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

    /// Checks a saved proof again, exactly and with no search. One that is wrong comes out as not
    /// proved, with the reason.
    ///
    /// # Errors
    /// If the file cannot be read, or is no proof file.
    pub fn check(path: impl AsRef<Path>) -> Result<Self> {
        let read = || {
            let text = read_text(path.as_ref(), limits::PROOF_BYTES)?;
            let certificate: Certificate = serde_json::from_str(&text)
                .map_err(|error| Error::new(format!("this is no proof file: {error}")))?;
            let format = certificate.format;
            require!(
                format == Certificate::FORMAT,
                "`format` is {format}, but this version reads {}",
                Certificate::FORMAT
            );
            let claims = Claim::parse(&certificate.claim_text)
                .map_err(|error| error.within("`claim_text`"))?;
            let ([claim], Some(written)) = (&claims[..], claims[0].written()) else {
                return Err(Error::new("`claim_text` must hold one claim"));
            };
            Ok(Self::judge(claim.id(), written, certificate))
        };
        read().map_err(|error| error.within(path.as_ref().display()))
    }

    fn failed(id: &str, result: Proved, reason: String) -> Self {
        Self {
            id: id.into(),
            result,
            reason: Some(reason),
            hypotheses: Vec::new(),
            scale: None,
            sharper: Vec::new(),
            text: None,
            latex: None,
            certificate: None,
        }
    }

    /// The one place where a claim comes to be called proved.
    pub(crate) fn judge(id: &str, written: &Written, certificate: Certificate) -> Self {
        match check(written, &certificate) {
            Ok(checked) => Self::of(id, written, &checked, certificate),
            Err(error) => {
                Self::failed(id, Proved::No, format!("the certificate is wrong: {error}"))
            }
        }
    }

    fn of(id: &str, written: &Written, checked: &Checked, certificate: Certificate) -> Self {
        let mut hypotheses = checked.defined_if.clone();
        hypotheses.extend(checked.needs_interior.then(|| "Y has an interior".into()));
        let reason = "it holds where Y has an interior, but may fail on a flat Y such as a simplex";
        let lines = proof::lines(written, checked, &hypotheses);
        Self {
            id: id.into(),
            result: if checked.needs_interior {
                Proved::No
            } else {
                Proved::Yes
            },
            reason: checked.needs_interior.then(|| reason.into()),
            scale: (!checked.scale.is_one()).then(|| certificate.scale.clone()),
            sharper: proof::sharper(written, checked),
            text: Some(Notation::Text.page(&lines)),
            latex: Some(Notation::Latex.page(&lines)),
            hypotheses,
            certificate: Some(certificate),
        }
    }

    pub(super) fn attempt(
        claim: &Claim,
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
        let scale = prove::fraction_for(scale).map_or(Fraction::default(), |it| (&it).into());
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
            claim.only,
            &scale,
            seed,
            &Budget::new(work, watcher),
        ) {
            Ok(certificate) => return Self::judge(id, written, certificate),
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
                format!(
                    "the prover's inequalities do not seem to give {} at {values}",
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
