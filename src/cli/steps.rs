//! A proof in steps, with the outcome of each line.

use super::args::Show;
use super::table::indented;
use minimax_check::{Claim, Outcome, Step};

/// Each step with its outcome. Then the counterexample of each that is refuted, and why each other is open.
pub fn listing(claim: &Claim, steps: &[Step], show: &Show, errors: &mut Vec<String>) -> String {
    let mut text = String::new();
    for step in steps {
        let outcome = match step.outcome {
            Outcome::Refuted => "REFUTED".into(),
            outcome => outcome.to_string(),
        };
        text += &format!("  {outcome:<9}  {step}\n");
    }
    for (step, as_claim) in steps.iter().zip(claim.steps()) {
        let name = &step.name;
        if let Some(example) = &step.counterexample {
            text += &format!(
                "\nStep `{name}` of {} is REFUTED: {}\n",
                claim.id(),
                step.relation
            );
            text += &show.present(&as_claim, example, 1.0, errors);
        }
        // The counterexample says all, unless the step names a reason that does not apply.
        let is_explained = step.counterexample.is_some() && step.by.is_empty();
        if let Some(reason) = step.reason.as_ref().filter(|_| !is_explained) {
            text += &format!(
                "\nStep `{name}` of {} is not proved:\n{}",
                claim.id(),
                indented(reason)
            );
        }
    }
    text
}
