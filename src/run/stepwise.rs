//! What a proof in steps comes to, for a user.

use super::outcome::Outcome;
use super::proof::{Proof, Proved, Question, Saved};
use super::saved_steps::SavedSteps;
use super::step::Step;
use super::steps::Argued;
use crate::render::{Page, StepsPage, citation};
use minimax_check_proof::Checked;
use minimax_check_proof::algebra::Region;
use minimax_check_prover::steps::Why;

/// Each is undecided unless it is proved, until it is tested.
fn steps(argued: &Argued) -> Vec<Step> {
    let written = &argued.written;
    let steps = written.steps().unwrap_or_default().iter().enumerate();
    Vec::from_iter(steps.map(|(index, step)| {
        let line = argued
            .lines
            .as_ref()
            .and_then(|lines| lines[index].as_ref());
        let named = Vec::from_iter(step.reasons.iter().map(|it| written.typed(it.span)));
        Step {
            name: step.name.clone(),
            outcome: line.map_or(Outcome::Undecided, |_| Outcome::Proved),
            relation: step.claim.statement.clone(),
            by: line.map_or(named.join(" and "), |why| {
                citation(written, Some(step), *why)
            }),
            reason: line
                .err()
                .filter(|_| argued.lines.is_ok())
                .map(|it| argued.shown(it)),
            cases: 0,
            counterexample: None,
        }
    }))
}

/// The first line that is not established.
fn obstacle(argued: &Argued) -> String {
    let lines = match &argued.lines {
        Ok(lines) => lines,
        Err(fault) => return argued.shown(fault),
    };
    let steps = argued.written.steps().unwrap_or_default();
    let first = lines
        .iter()
        .enumerate()
        .find_map(|(index, line)| Some((index, line.as_ref().err()?)));
    match first.map(|(index, fault)| (steps.get(index), argued.shown(fault))) {
        Some((Some(step), fault)) => format!("step `{}`: {fault}", step.name),
        Some((None, fault)) if steps.is_empty() => fault,
        Some((None, fault)) => format!("each step is proved, but the claim is open: {fault}"),
        None => "its check is past the limit of work".into(),
    }
}

impl Proof {
    pub(super) fn of_steps(argued: &Argued, question: &Question) -> Self {
        let written = &argued.written;
        let open = Self {
            steps: steps(argued),
            ..Self::failed(&written.id, Proved::No, obstacle(argued))
        };
        let (Some(theorem), Ok(lines)) = (&argued.theorem, &argued.lines) else {
            return open;
        };
        let cites = Vec::from_iter(theorem.cites().iter().map(|it| it.name().to_owned()));
        let asked = Checked {
            scale: question.scale.clone(),
            link: question.link.filter(|_| written.graph().links.len() > 1),
            ..Checked::default()
        };
        let line = |(index, why): (usize, &Why)| {
            let step = (index < open.steps.len()).then_some(index);
            (*why, argued.leaf(step).map(|it| &it.checked))
        };
        let page = StepsPage {
            claim: Page {
                written,
                checked: &asked,
                hypotheses: &[],
                sharper: &[],
            },
            lines: lines.iter().flatten().enumerate().map(line).collect(),
            cites: &cites,
        };
        Self {
            result: Proved::Yes,
            reason: None,
            implied: written.implied(),
            scale: (!asked.scale.is_one()).then(|| Region::default().write(&asked.scale)),
            link: asked.link,
            text: Some(page.text()),
            latex: Some(page.latex()),
            saved: Some(Saved::Steps(
                SavedSteps::of(argued, &asked.scale, asked.link, &cites).into(),
            )),
            cites,
            ..open
        }
    }
}
