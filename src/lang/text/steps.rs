//! The steps of a proof, each as a claim of its own.

use super::instances::Instances;
use super::program::{Invariant, Program};
use super::typeset::Typeset;
use super::written::{Reason, Rule, Source, Step, Steps, Written};
use crate::syntax::{Parsed, ProofLine, Span, Statement, fault};
use minimax_check_core::limits;
use std::sync::Arc;

/// The claims of a file: those that stand above, and the ids of all.
pub(super) struct Neighbours<'a> {
    pub above: &'a [Arc<Written>],
    pub ids: &'a [String],
}

/// `claim` is the program of `written`, with the functions that the proof uses too.
pub(super) fn add_proof(
    written: &mut Written,
    claim: Program,
    lines: Vec<ProofLine>,
    neighbours: &Neighbours,
) -> Parsed<()> {
    let is_relation = |it: &Arc<Statement>| matches!(**it, Statement::Relation(_));
    let first = claim.statements.iter().position(is_relation);
    let mut program = Program {
        guards: first.unwrap_or(0)..claim.statements.len(),
        ..claim.clone()
    };
    let names = Vec::from_iter(lines.iter().filter_map(|it| it.step.as_ref()));
    let mut steps = of_invariants(written, &program)?;
    let mut new_lines = 0;
    for line in &lines {
        program.statements.push(line.statement.clone());
        new_lines += 1;
        let Some(name) = &line.step else { continue };
        if steps
            .iter()
            .any(|it| it.name.to_lowercase() == name.text.to_lowercase())
        {
            let message = format!("there is already a step `{}`", name.text);
            return fault(name.span, message, "give each step its own name");
        }
        if steps.len() == limits::PROOF_STEPS {
            let message = format!("there are more than the limit of {} steps", steps.len());
            return fault(name.span, message, "make some a claim of their own");
        }
        let source = |cited: &str| {
            let rule = Rule::ALL.iter().find(|it| it.0.eq_ignore_ascii_case(cited));
            if let Some((_, rule)) = rule {
                Source::Rule(*rule)
            } else if let Some(step) = steps.iter().position(|it| it.name == cited) {
                Source::Step(step)
            } else if let Some(claim) = neighbours.above.iter().find(|it| it.id == cited) {
                Source::Claim(claim.clone())
            } else if neighbours.ids.iter().any(|it| it == cited)
                || names
                    .iter()
                    .any(|it| it.text == cited && it.span != name.span)
            {
                Source::Later
            } else {
                Source::Elsewhere
            }
        };
        let reasons = line.citations.iter().map(|it| Reason {
            name: it.name.text.clone(),
            source: source(&it.name.text),
            span: it.span,
        });
        let reasons = reasons.collect();
        let claim = as_claim(written, &name.text, line.span, program.clone())?;
        let shown = &claim.typeset.lines;
        steps.push(Step {
            name: name.text.clone(),
            lines: shown[shown.len() - new_lines..].into(),
            claim: claim.into(),
            reasons,
            span: line.span,
        });
        program.statements.pop();
        new_lines = 0;
    }
    written.proof = Some(Arc::new(Steps {
        claim,
        lines,
        steps,
    }));
    // This reads the values after each `with`.
    written.outline(written.graph()).map(drop)
}

/// The steps `start` and `invariant`, with a number from the second invariant on.
fn of_invariants(written: &Written, program: &Program) -> Parsed<Vec<Step>> {
    let mut steps = Vec::new();
    let mut counts = [0; 2];
    for (index, Invariant { is_start, span, .. }) in program.invariants().into_iter().enumerate() {
        if index == limits::PROOF_STEPS {
            return fault(
                span,
                "there are too many invariants",
                "join some in a chain",
            );
        }
        let kind = usize::from(is_start);
        counts[kind] += 1;
        let number = (counts[kind] > 1).then(|| format!("-{}", counts[kind]));
        let name = ["invariant", "start"][kind].to_owned() + &number.unwrap_or_default();
        let asserted = Program {
            invariant: Some(index),
            ..program.clone()
        };
        let claim = as_claim(written, &name, span, asserted)?;
        steps.push(Step {
            name,
            lines: claim.typeset.lines.last().into_iter().cloned().collect(),
            claim: claim.into(),
            reasons: Vec::new(),
            span,
        });
    }
    Ok(steps)
}

fn as_claim(of: &Written, name: &str, span: Span, program: Program) -> Parsed<Written> {
    let instances = Instances::new(program.into(), None)?;
    let typeset = Typeset::new(&instances);
    let relation = typeset.lines.last().map(|it| it.rest.text.clone());
    Ok(Written {
        id: format!("{}.{name}", of.id),
        statement: relation.unwrap_or_default(),
        typeset,
        instances,
        document: of.document.clone(),
        span,
        parts: of.parts.clone(),
        proof: None,
    })
}
