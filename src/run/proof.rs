//! A proof, and the one place where a claim comes to be called proved.

use super::failure::within_limit;
use super::saved_steps::SavedSteps;
use super::sharper::sharper;
use super::step::Step;
use crate::render::Page;
use minimax_check_core::error::{Error, Result};
use minimax_check_eval::claim::Property;
use minimax_check_lang::text::{Phrase, Written};
use minimax_check_proof::algebra::{Fraction, Region};
use minimax_check_proof::{Certificate, Checked, check};
use minimax_check_prover::prove;
use std::collections::BTreeMap;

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
    /// Where no weights seem to exist, if that is why.
    pub shortfall: Option<Shortfall>,
    /// What the proof needs beyond the claim's own hypotheses.
    pub hypotheses: Vec<String>,
    /// What the claim assumes without saying so, and the proof may rest on. See
    /// [`Claim::implied`](crate::Claim::implied).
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
    /// The same, as a lemma and its proof in LaTeX, which need amsmath and amsthm.
    pub latex: Option<String>,
    /// The steps of its `proof`, if it has one.
    pub steps: Vec<Step>,
    /// The classical theorems that it rests on, also through the claims that it uses. They are taken
    /// on trust.
    pub cites: Vec<String>,
    /// For a claim with a `find`, the value of each unknown at which it is proved.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub found: BTreeMap<String, String>,
    /// The text of that claim with those values, which is what the proof is of.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub found_claim: Option<String>,
    #[serde(skip)]
    pub(super) saved: Option<Saved>,
    #[serde(skip)]
    pub(super) is_wrong: bool,
}

/// What a proof file holds.
#[derive(Clone, Debug, serde::Serialize)]
#[serde(untagged)]
pub(super) enum Saved {
    Certificate(Certificate),
    Steps(Box<SavedSteps>),
}

/// Parameters at which the prover's inequalities do not seem to give a claim. This is found in floats,
/// and refutes nothing.
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct Shortfall {
    /// The link, counting from 1.
    pub link: usize,
    /// The value of each parameter that matters.
    pub parameters: BTreeMap<String, f64>,
    /// The least multiple of the right side that they give there, rounded up to three digits, if one
    /// was found.
    pub factor: Option<f64>,
}

/// What is to be proved. A certificate has no say in that.
pub(super) struct Question<'a> {
    written: &'a Written,
    /// What multiplies every right side.
    pub scale: Fraction,
    /// The one link to look at.
    pub link: Option<usize>,
}

impl<'a> Question<'a> {
    pub fn new(claim: &Property, written: &'a Written, scale: f64) -> Self {
        Self {
            written,
            scale: prove::fraction_for(scale).map_or(Fraction::default(), |it| (&it).into()),
            link: claim.only,
        }
    }

    /// How what was checked falls short of this.
    pub fn missed_by(&self, scale: &Fraction, link: Option<usize>) -> Option<String> {
        let link = link.filter(|it| Some(*it) != self.link);
        let scale = (*scale != self.scale).then(|| Region::default().phrase(scale).text);
        let limits = restrictions(link, scale.as_ref());
        (!limits.is_empty()).then(|| format!("the file shows it only {}", limits.join(", ")))
    }
}

/// In words, that a proof is about one link, or has a scale.
fn restrictions(link: Option<usize>, scale: Option<&String>) -> Vec<String> {
    let link = link.map(|it| format!("for its link {it} alone"));
    let scale = scale.map(|it| format!("with each right side scaled by {it}"));
    link.into_iter().chain(scale).collect()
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
        let is_other_question = self.text.is_some() && self.saved.is_none();
        if let Some(reason) = self.reason.as_ref().filter(|_| is_other_question) {
            return format!("not proved, since {reason}");
        }
        let result = match &self.hypotheses[..] {
            [] => self.result.to_string(),
            hypotheses => format!("proved only if {}", hypotheses.join(" and ")),
        };
        let limits = restrictions(self.link, self.scale.as_ref());
        let cites =
            (!self.cites.is_empty()).then(|| format!("citing {}", self.cites.join(" and ")));
        let values = Vec::from_iter(
            self.found
                .iter()
                .map(|(name, value)| format!("{name} = {value}")),
        );
        let found = (!values.is_empty()).then(|| format!("with {}", values.join(" and ")));
        [
            vec![result],
            Vec::from_iter(found),
            limits,
            Vec::from_iter(cites),
        ]
        .concat()
        .join(", ")
    }

    /// Whether it is shown for a set with an interior, and for no other.
    pub(super) fn needs_interior(&self) -> bool {
        self.result == Proved::No && self.saved.is_some()
    }

    /// A right proof of something else than was asked.
    pub(super) fn beside_the_point(self, reason: String) -> Self {
        Self {
            result: Proved::No,
            reason: Some(reason),
            sharper: Vec::new(),
            saved: None,
            ..self
        }
    }

    pub(super) fn failed(id: &str, result: Proved, reason: String) -> Self {
        Self {
            id: id.into(),
            result,
            reason: Some(reason),
            shortfall: None,
            hypotheses: Vec::new(),
            implied: Vec::new(),
            scale: None,
            link: None,
            sharper: Vec::new(),
            text: None,
            latex: None,
            steps: Vec::new(),
            cites: Vec::new(),
            found: BTreeMap::new(),
            found_claim: None,
            saved: None,
            is_wrong: false,
        }
    }

    pub(super) fn wrong(id: &str, error: &Error) -> Self {
        Self {
            is_wrong: true,
            ..Self::failed(id, Proved::No, format!("the certificate is wrong: {error}"))
        }
    }

    pub(super) fn judge(question: &Question, certificate: Certificate) -> Result<Self> {
        let written = question.written;
        within_limit(|| match check(written, &certificate) {
            Err(error) => Self::wrong(&written.id, &error),
            Ok(checked) => {
                let proof = Self::of(written, &checked, certificate);
                match question.missed_by(&checked.scale, checked.link) {
                    Some(reason) => proof.beside_the_point(reason),
                    None => proof,
                }
            }
        })
    }

    fn of(written: &Written, checked: &Checked, certificate: Certificate) -> Self {
        let interiors = checked.interiors.iter();
        let interiors =
            interiors.map(|side| Phrase::sentence(&format!("${side:?}$ has an interior")));
        let hypotheses = Vec::from_iter(checked.defined_if.iter().cloned().chain(interiors));
        let reason = checked.interiors.first().map(|side| {
            format!("it holds where {side:?} has an interior, but may fail on a flat {side:?} such as a simplex")
        });
        let parts = &checked.parts;
        let bounds = Vec::from_iter(parts.iter().map(|it| sharper(written, it)));
        let page = Page {
            written,
            checked,
            hypotheses: &hypotheses,
            sharper: &bounds,
        };
        let is_whole =
            |link: usize| parts.iter().filter(|it| it.situation.link == link).count() == 1;
        let of_links = parts.iter().zip(&bounds);
        let of_links = of_links.filter(|it| is_whole(it.0.situation.link));
        Self {
            id: written.id.clone(),
            result: match reason {
                Some(_) => Proved::No,
                None => Proved::Yes,
            },
            reason,
            shortfall: None,
            implied: written.implied(),
            scale: (!checked.scale.is_one()).then(|| Region::default().write(&checked.scale)),
            link: checked.link,
            sharper: of_links.filter_map(|it| Some(it.1.clone()?.text)).collect(),
            text: Some(page.text()),
            latex: Some(page.latex()),
            hypotheses: hypotheses.iter().map(|it| it.text.clone()).collect(),
            steps: Vec::new(),
            cites: checked.cites.iter().map(|it| it.name().into()).collect(),
            found: BTreeMap::new(),
            found_claim: None,
            saved: Some(Saved::Certificate(certificate)),
            is_wrong: false,
        }
    }
}
