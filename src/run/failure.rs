//! The budgets of the search for a proof and of its check, and the words for a search that failed.

use minimax_check_core::error::{Error, Result};
use minimax_check_core::limits;
use minimax_check_lang::syntax::lettered;
use minimax_check_lang::text::{Phrase, Written};
use minimax_check_proof::algebra::work;
use minimax_check_prover::prove::{Failure, Shortfall};

/// The work of `prove`, and of the attempt that `verify` makes. Eight million take about a second.
pub(super) const WORK: u64 = 50_000_000;
pub(super) const QUICK_WORK: u64 = 12_000_000;

/// One step in the check of a proof, unless it takes too long.
pub(super) fn within_limit<T>(step: impl FnOnce() -> T) -> Result<T> {
    work::within(limits::PROOF_WORK, step).ok_or_else(|| {
        Error::new(format!(
            "its check is past the limit of {} million operations on terms: it has too many cases, or its weights are too long",
            limits::PROOF_WORK / 1_000_000
        ))
    })
}

pub(super) fn reason(written: &Written, failure: &Failure) -> String {
    let of_link = |link: usize| match written.graph().links.len() {
        1 => "it".into(),
        _ => format!("link {}", link + 1),
    };
    match failure {
        Failure::Unsupported(span, reason) => written.mark(*span, "the prover does not understand this", reason),
        Failure::Infeasible(it) => infeasible(&of_link(it.link), it),
        Failure::NoFormula(link) => format!(
            "weights seem to give {} at each sample of the parameters, but none that were found passed the exact check, so it may fail elsewhere",
            of_link(*link)
        ),
        Failure::Spent => "the search ran out of its budget. Fewer steps, or a value in place of a parameter, make it shorter".into(),
    }
}

fn infeasible(link: &str, shortfall: &Shortfall) -> String {
    let value = |(name, value): &(String, f64)| {
        let digits = format!("{:.2e}", value.abs()).parse().unwrap_or(*value);
        let value = Phrase::sum([(*value < 0.0, Phrase::decimal(digits))]);
        format!("{} = {}", lettered(name), value.text)
    };
    let values = Vec::from_iter(shortfall.parameters.iter().map(value)).join(", ");
    let growth = match shortfall.factor {
        Some(factor) => format!("They would there with the right side {factor} times as large"),
        None => "No larger multiple of the right side was found to help".into(),
    };
    let caveat = match shortfall.may_be_excluded {
        true => {
            ". The prover leaves out any end of a range and any hypothesis that it cannot read, so the claim may rule these values out"
        }
        false => "",
    };
    format!("the prover's inequalities do not seem to give {link} at {values}. {growth}{caveat}")
}
