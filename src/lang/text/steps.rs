//! The steps of a proof, each as a claim of its own.

use super::induction::Induction;
use super::instances::Instances;
use super::program::Program;
use super::rule::Rule;
use super::typeset::Typeset;
use super::written::{Draft, Reason, Source, Step, Steps, Written};
use crate::syntax::{Domain, Parsed, ProofLine, Span, Statement, fault};
use minimax_check_core::limits;
use std::sync::{Arc, OnceLock};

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
    let mut induction = of_invariants(written, &program)?;
    let exit = induction.pop();
    let mut steps = Vec::<Draft>::new();
    let mut new_lines = 0;
    for line in &lines {
        program.statements.push(line.statement.clone());
        new_lines += 1;
        if matches!(*line.statement, Statement::For(_, Domain::Steps(_)))
            && !written.instances.is_symbolic()
        {
            let advice =
                "a proof may run through the steps of an `iterate` that has an `invariant`";
            return fault(line.span, "this cannot stand in this proof", advice);
        }
        let Some(name) = &line.step else { continue };
        if Rule::Induction.is_named_in(line) {
            steps.append(&mut induction);
        }
        if steps
            .iter()
            .chain(&induction)
            .chain(&exit)
            .any(|it| it.name.to_lowercase() == name.text.to_lowercase())
        {
            let message = format!("there is already a step `{}`", name.text);
            return fault(name.span, message, "give each step its own name");
        }
        if steps.len() + induction.len() + exit.iter().len() == limits::PROOF_STEPS {
            let message = format!(
                "there are more than the limit of {} steps",
                limits::PROOF_STEPS
            );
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
        let draft = Draft {
            name: name.text.clone(),
            program: Program {
                cites_hessian: Rule::Hessian.is_named_in(line),
                ..program.clone()
            },
            new_lines,
            reasons: reasons.collect(),
            span: line.span,
        };
        steps.push(draft);
        program.statements.pop();
        new_lines = 0;
    }
    steps.extend(induction.into_iter().chain(exit));
    written.proof = Some(Arc::new(Steps {
        claim,
        lines,
        drafts: steps,
        steps: OnceLock::new(),
    }));
    Ok(())
}

impl Written {
    /// Those of its proof. None if it has no `proof`.
    pub fn steps(&self) -> Option<&[Step]> {
        let proof = self.proof.as_ref()?;
        let build = || {
            self.build_steps(proof)
                .map_err(|it| it.message)
                .expect("a proof that is read late has no slip")
        };
        Some(proof.steps.get_or_init(build))
    }

    fn build_steps(&self, proof: &Steps) -> Parsed<Vec<Step>> {
        proof.drafts.iter().map(|it| it.step(self)).collect()
    }

    /// Builds its steps now, so that a slip in one shows.
    pub(super) fn read_proof(&self) -> Parsed<()> {
        if let Some(proof) = &self.proof {
            _ = proof.steps.set(self.build_steps(proof)?);
        }
        // This reads the values after each `with`. What a symbolic graph cannot hold is no error in the text.
        match self.proof.is_none() || self.instances.is_symbolic() {
            true => Ok(()),
            false => self.outline(self.graph()).map(drop),
        }
    }

    /// The place of its relations.
    pub fn span_of_links(&self) -> Span {
        let links = &self.graph().links;
        (links[0].span.0, links[links.len() - 1].span.1)
    }
}

/// For each invariant `start` and `step`, with a number from the second on, and then `exit`.
fn of_invariants(written: &Written, program: &Program) -> Parsed<Vec<Draft>> {
    let mut parts = Vec::new();
    for (index, (_, span)) in program.invariants().enumerate() {
        if parts.len() + 3 > limits::PROOF_STEPS {
            return fault(
                span,
                "there are too many invariants",
                "join some in a chain",
            );
        }
        let number = if index > 0 {
            format!("-{}", index + 1)
        } else {
            String::new()
        };
        parts.push((format!("start{number}"), Induction::Start(index), span));
        parts.push((format!("step{number}"), Induction::Step(index), span));
    }
    let span = written.span_of_links();
    parts.extend((!parts.is_empty()).then(|| ("exit".into(), Induction::Exit, span)));
    let draft = |(name, part, span): (String, Induction, Span)| Draft {
        name,
        program: Program {
            induction: Some(part),
            guards: if part == Induction::Exit {
                0..0
            } else {
                program.guards.clone()
            },
            ..program.clone()
        },
        new_lines: 1,
        reasons: Vec::new(),
        span,
    };
    Ok(parts.into_iter().map(draft).collect())
}

impl Draft {
    fn step(&self, of: &Written) -> Parsed<Step> {
        let instances = Instances::new(self.program.clone().into(), None)?;
        let typeset = Typeset::new(&instances);
        let lines = typeset.lines[typeset.lines.len() - self.new_lines..].to_vec();
        let claim = Written {
            id: format!("{}.{}", of.id, self.name),
            statement: lines
                .last()
                .map(|it| it.rest.text.clone())
                .unwrap_or_default(),
            typeset,
            instances,
            document: of.document.clone(),
            span: self.span,
            parts: of.parts.clone(),
            proof: None,
        };
        Ok(Step {
            name: self.name.clone(),
            induction: self.program.induction,
            claim: claim.into(),
            lines,
            reasons: self.reasons.clone(),
            span: self.span,
        })
    }
}
