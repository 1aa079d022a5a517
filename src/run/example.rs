//! One case with its verdict, written out for a person.

use super::remarks::remarks;
use crate::render::Shown;
use minimax_check_core::enclosure::Interval;
use minimax_check_core::error::Result;
use minimax_check_core::relation::Verdict;
use minimax_check_eval::case::Case;
use minimax_check_eval::claim::{Evaluation, Options};
use minimax_check_eval::interpret;
use minimax_check_search::explore::Trial;

/// A case, and what a claim says of it. `Display` prints its [`text`](Self::text).
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct Example {
    /// The verdict of the worst link.
    pub verdict: Verdict,
    /// The left side of that link.
    pub lhs: Interval,
    /// Its right side, times any scale.
    pub rhs: Interval,
    /// lhs.lo/rhs.hi, where rhs is certainly positive.
    pub ratio: Option<f64>,
    /// The number of that link, from 1.
    pub link: usize,
    /// Whether an enclosure rests on sampling, and so holds with high confidence only.
    pub sampled: bool,
    /// The case, which names its claim.
    pub case: Case,
    /// The case and the two sides as mathematics, in plain text.
    pub text: String,
    /// The same as displays of LaTeX, which need no package.
    pub latex: String,
}

impl std::fmt::Display for Example {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.text)
    }
}

impl Example {
    pub(super) fn new(trial: &Trial, case: &Case) -> Result<Self> {
        Self::of_link(trial, case, |_| {})
    }

    /// `choose` may turn to another link than the worst.
    pub(super) fn of_link(trial: &Trial, case: &Case, choose: fn(&mut Evaluation)) -> Result<Self> {
        let mut evaluation = trial.claim.evaluate(
            case,
            Options {
                steps: true,
                ..trial.options
            },
        )?;
        choose(&mut evaluation);
        let mut case = evaluation.with_values(case).written_out();
        case.claim = Some(trial.claim.id().into());
        case.claim_text = trial.claim.own_text().map(|written| written.text());
        let details = trial
            .claim
            .written()
            .filter(|_| evaluation.reason.is_none())
            .map(|it| interpret::details(it, &case, evaluation.worst().number, evaluation.bits));
        let shown = Shown {
            claim: &trial.claim,
            signature: &trial.space.signature,
            case: &case,
            evaluation: &evaluation,
            scale: trial.options.scale,
            details: details.as_ref(),
            remarks: &remarks(trial, &case, &evaluation),
        };
        let [text, latex] = shown.text_and_latex();
        let link = evaluation.worst();
        let sampled = evaluation.events.sampled;
        Ok(Self {
            verdict: evaluation.verdict,
            lhs: link.lhs,
            rhs: link.rhs,
            ratio: link.ratio(),
            link: link.number,
            sampled,
            case,
            text,
            latex,
        })
    }
}
