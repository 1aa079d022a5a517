//! A proof as plain text.

use super::argument::{Argument, Page};
use super::lines::wrapped;
use minimax_check_lang::row;
use minimax_check_lang::text::{Binding, Phrase};
use minimax_check_proof::algebra::{Fraction, Region};

impl Page<'_> {
    pub(super) fn arguments(&self) -> impl Iterator<Item = (Argument, &Region)> {
        let parts = self.checked.parts.iter().zip(self.sharper);
        parts.map(|(part, sharper)| {
            let argument = Argument::new(self, part, sharper.as_ref());
            (argument, &part.obligation.setting.region)
        })
    }

    /// The claim, and then its proof in each case.
    pub fn text(&self) -> String {
        let lines = [self.head(), self.cases()].concat();
        Vec::from_iter(lines.iter().flat_map(|it| wrapped(it.0, &it.1))).join("\n")
    }

    /// What is proved. Each line comes with its indentation.
    pub(super) fn head(&self) -> Vec<(usize, String)> {
        let typeset = &self.written.typeset;
        let mut lines = Vec::new();
        if let Some(sentence) = typeset.sentence() {
            lines.push((0, format!("Claim: {}", sentence.text)));
        } else {
            lines.push((0, "Claim:".into()));
            for line in &typeset.lines {
                lines.push((1 + line.depth, line.phrase().text));
            }
        }
        lines.push((0, typeset.implied_sentence().text));
        if let Some(link) = self.checked.link {
            lines.push((0, format!("Only its link {link} is proved here.")));
        }
        if !self.checked.scale.is_one() {
            let scale = Region::default().phrase(&self.checked.scale).text;
            let note =
                format!("In each link, written as a ≤ b, the side b is multiplied by {scale}.");
            lines.push((0, note));
        }
        if !self.hypotheses.is_empty() {
            let all = Phrase::joined(self.hypotheses.to_vec(), " and ").text;
            lines.push((0, format!("It is assumed as well that {all}.")));
        }
        lines
    }

    pub(super) fn cases(&self) -> Vec<(usize, String)> {
        let mut lines = Vec::new();
        for (argument, region) in self.arguments() {
            if self.checked.parts.len() > 1 {
                lines.push((0, String::new()));
            }
            lines.extend(case(argument, region));
        }
        lines
    }
}

/// Each line comes with its indentation.
fn case(argument: Argument, region: &Region) -> Vec<(usize, String)> {
    let heading = Phrase::list(["Proof".into()].into_iter().chain(argument.scope));
    let mut lines = vec![(0, heading.text.replacen("Proof, of", "Proof of", 1) + ".")];
    if !argument.definitions.is_empty() {
        let definitions = Phrase::list(argument.definitions).text;
        lines.push((0, format!("Let {definitions}.")));
    }
    lines.extend(argument.sentences.into_iter().map(|it| (0, it.text)));
    lines.push((1, argument.goal.text));
    let mut sign = "= ";
    let mut term = |weight: &Fraction, what: Phrase| {
        let factor = region.phrase(weight).at_least(Binding::Quotient);
        let term = match (weight.is_one(), what.is_empty()) {
            (_, true) => factor,
            (true, _) => what,
            _ => row![factor, " × ", what],
        };
        let sign = std::mem::replace(&mut sign, "+ ");
        (1, format!("{sign}{}", term.text))
    };
    let inequalities = &argument.inequalities;
    for it in inequalities {
        lines.push(term(&it.weight, it.statement.clone().between("[", "]")));
        let zero = if it.is_equation { "which is 0, " } else { "" };
        lines.push((4, format!("{zero}as {}", it.reason.text)));
    }
    lines.extend(argument.squares.iter().map(|it| term(&it.0, it.1.clone())));
    let (indent, end) = match (inequalities.is_empty(), argument.squares.is_empty()) {
        (true, true) => (1, "= 0"),
        (true, false) => (0, "Each weight is nonnegative."),
        _ if inequalities.iter().any(|it| it.is_equation) => (
            0,
            "Each other bracket is nonnegative, and so is each other weight.",
        ),
        _ => (0, "Each weight and each bracket is nonnegative."),
    };
    lines.push((indent, end.into()));
    lines
}
