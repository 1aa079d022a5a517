//! Tests of the inner crates that need those above them, as for generated cases.

mod cases;
mod claims;
mod expectations;
mod inequalities;
mod language;
mod oracle;
mod solvers;
mod tabulated;

use minimax_check::{Case, paper};
use minimax_check_search::explore::{Source, Trial};

fn trial(id: &str) -> Trial {
    Trial::new(paper::claim(id).unwrap().property(), Source::FAMILY).unwrap()
}

/// A random case of a claim of the paper.
fn case(id: &str, seed: u64) -> Case {
    trial(id).generate(seed)
}

fn cases(id: &str, count: u64) -> impl Iterator<Item = Case> + use<> {
    let trial = trial(id);
    (0..count).map(move |seed| trial.generate(seed))
}
