//! A proof in steps, as text and as LaTeX.

use super::amsmath::{Document, all_of};
use super::argument::Page;
use super::lines::wrapped;
use minimax_check_lang::text::{Phrase, Piece, Rule, Source, Step, Written};
use minimax_check_proof::Checked;
use minimax_check_prover::steps::Why;

/// A claim whose lines are all established.
pub(crate) struct StepsPage<'a> {
    /// The claim, its scale and its link.
    pub claim: Page<'a>,
    /// For each step, and last for the claim, what it follows by, and its certificate if it has one.
    pub lines: Vec<(Why, Option<&'a Checked>)>,
    pub cites: &'a [String],
}

/// The claims that a line names, and the rules and the steps that were used. `step` is None for the claim.
pub(crate) fn citation(written: &Written, step: Option<&Step>, why: Why) -> String {
    let Why::Rules(grounds) = why else {
        let cites_hessian = step.is_some_and(|it| it.claim.graph().cites_hessian);
        return [Rule::Leaf, Rule::Hessian][usize::from(cites_hessian)]
            .name()
            .into();
    };
    let reasons = step.map_or(&[][..], |it| &it.reasons).iter();
    let claims = reasons.filter(|it| !matches!(it.source, Source::Rule(_)));
    let mut all = Vec::from_iter(claims.map(|it| written.typed(it.span)));
    all.extend(grounds.rules().map(|it| it.name().into()));
    if all.is_empty() {
        all.push(Rule::Arithmetic.name().into());
    }
    let steps = written.steps().unwrap_or_default();
    match &Vec::from_iter(grounds.steps().map(|it| steps[it].name.as_str()))[..] {
        [] => all.join(" and "),
        names => format!("{}, from {}", all.join(" and "), names.join(", ")),
    }
}

impl StepsPage<'_> {
    /// Each step and then None, with what it follows by, and the page of its certificate.
    fn each<'s>(
        &'s self,
        none: &'s [Option<Phrase>],
    ) -> impl Iterator<Item = (Option<&'s Step>, String, Option<Page<'s>>)> {
        let written = self.claim.written;
        let steps = written.steps().unwrap_or_default();
        self.lines
            .iter()
            .enumerate()
            .map(move |(index, (why, checked))| {
                let step = steps.get(index);
                let page = checked.map(|checked| Page {
                    written: step.map_or(written, |it| &it.claim),
                    checked,
                    hypotheses: &[],
                    sharper: none,
                });
                (step, citation(written, step, *why), page)
            })
    }

    /// No sharper bound for any part of a certificate.
    fn none(&self) -> Vec<Option<Phrase>> {
        let parts = self
            .lines
            .iter()
            .flat_map(|it| it.1)
            .map(|it| it.parts.len());
        vec![None; parts.max().unwrap_or(0)]
    }

    fn cited(&self) -> Option<String> {
        let names = all_of(
            self.cites.iter().map(|it| Phrase::prose(it)).collect(),
            ", ",
        );
        (!self.cites.is_empty())
            .then(|| format!("It cites {}, which is not proved here.", names.text))
    }

    pub fn text(&self) -> String {
        let mut lines = self.claim.head();
        lines.push((0, "Proof.".into()));
        for (step, by, page) in self.each(&self.none()) {
            let own = step.and_then(|it| it.lines.split_last());
            match step.zip(own) {
                Some((step, (relation, above))) => {
                    lines.extend(above.iter().map(|it| (1, it.phrase().text)));
                    lines.push((1, format!("{}: {}", step.name, relation.rest.text)));
                    lines.push((3, format!("by {by}")));
                }
                None => lines.push((0, format!("The claim follows by {by}."))),
            }
            let identity = page.iter().flat_map(Page::cases);
            lines.extend(identity.map(|(indent, line)| (indent + 3, line)));
        }
        lines.extend(self.cited().map(|it| (0, it)));
        Vec::from_iter(lines.iter().flat_map(|it| wrapped(it.0, &it.1))).join("\n")
    }

    pub fn latex(&self) -> String {
        self.claim.around(|document: &mut Document| {
            for (step, by, page) in self.each(&self.none()) {
                match step.zip(step.and_then(|it| it.lines.split_last())) {
                    Some((step, (relation, above))) => {
                        for line in above {
                            let lead = if line.keyword == "draw" {
                                "Draw"
                            } else {
                                "Let"
                            };
                            document.clause(lead, vec![line.rest.clone()], ".");
                        }
                        // A part of an induction ends in words, which cannot stand in a display.
                        let mut formula = relation.rest.clone();
                        let when = formula.pieces.pop_if(|it| matches!(it, Piece::Prose(_)));
                        let word = if step.induction.is_some() {
                            "The"
                        } else {
                            "Step"
                        };
                        let mut lead = Phrase::prose(&format!("{word} {}", step.name));
                        lead.pieces.extend(when);
                        document
                            .paragraph(&Phrase::row([lead, Phrase::prose(&format!(", by {by}:"))]));
                        document.display(vec![formula], ".");
                    }
                    None => {
                        document.paragraph(&Phrase::prose(&format!("The claim follows by {by}.")))
                    }
                }
                if let Some(page) = page {
                    page.identities(document);
                }
            }
            document.paragraph(&Phrase::prose(&self.cited().unwrap_or_default()));
        })
    }
}
