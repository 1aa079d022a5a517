//! A case with the two sides of a claim on it.

use super::case::lines;
use super::notation::{Notation, Number};
use crate::case::Case;
use crate::claim::{Claim, Evaluation, Signature, Verdict};
use crate::enclosure::Interval;

pub(crate) struct Shown<'a> {
    pub claim: &'a Claim,
    pub signature: &'a Signature,
    pub case: &'a Case,
    pub evaluation: &'a Evaluation,
    pub scale: f64,
}

/// The two sides, with enough digits to tell them apart if they differ.
fn sides(lhs: Interval, rhs: Interval, notation: Notation) -> [String; 2] {
    let written =
        |digits| [lhs, rhs].map(|side| notation.number(Number::Decimal(side.mid(), Some(digits))));
    let apart = lhs.lo() > rhs.hi() || lhs.hi() < rhs.lo();
    let digits = (6..17)
        .find(|&digits| !apart || written(digits)[0] != written(digits)[1])
        .unwrap_or(17);
    let [left, right] = written(digits);
    [(lhs, left), (rhs, right)].map(|(side, point)| {
        let end = |end: f64| notation.number(Number::Decimal(end, Some(digits)));
        match Number::within(side) {
            _ if side.radius() <= 1e-5 * side.mid().abs() || !side.is_defined() => point,
            Number::Fraction(0.0, _)
                if side.radius() <= 1e-6 * lhs.hull(rhs).abs().hi().max(1e-100) =>
            {
                "0".into()
            }
            _ => format!("[{}, {}]", end(side.lo()), end(side.hi())),
        }
    })
}

impl Shown<'_> {
    /// As plain lines, or as one LaTeX display.
    pub fn written(&self, notation: Notation) -> String {
        let mut lines = lines(self.case, self.signature, &self.evaluation.steps, notation);
        lines.extend(self.conclusion(notation));
        match notation {
            Notation::Text => lines.join("\n"),
            // The braces keep a line that starts with a bracket from being read as an argument.
            Notation::Latex => {
                format!(
                    "\\[\n\\begin{{array}}{{l}}\n{{}}{}\n\\end{{array}}\n\\]",
                    lines.join(" \\\\[3pt]\n{}")
                )
            }
        }
    }

    fn conclusion(&self, notation: Notation) -> Vec<String> {
        let evaluation = self.evaluation;
        if let Some(reason) = &evaluation.reason {
            return vec![notation.words(&format!("skipped: {reason}"))];
        }
        let link = evaluation.worst();
        let scale = self.scale;
        let [left, right] = &self
            .claim
            .sides(link.number, self.signature.links)
            .unwrap_or(["lhs".into(), "rhs".into()]);
        let formula = |text: &str| {
            if self.claim.own_text().is_some() {
                notation.words(text)
            } else {
                notation.math(text)
            }
        };
        let scaled = match (scale == 1.0, right.contains([' ', '+'])) {
            (true, _) => formula(right),
            (false, false) => format!("{scale}{}{}", notation.math(" × "), formula(right)),
            (false, true) => format!("{scale}{}({})", notation.math(" × "), formula(right)),
        };
        let symbol = match evaluation.verdict {
            Verdict::Violated => ">",
            Verdict::Holds => "≤",
            Verdict::Tight => "≈",
            _ => "?",
        };
        let [lhs, rhs] = sides(link.lhs, link.rhs, notation);
        let halves = [
            format!("{} = {lhs}", formula(left)),
            format!("{} {rhs} = {scaled}", notation.math(symbol)),
        ];
        // A page is narrower than a terminal.
        let mut lines = if notation == Notation::Latex {
            halves.to_vec()
        } else {
            vec![halves.join(" ")]
        };
        let notes = [
            (scale != 1.0).then(|| format!("the bound was scaled by {scale}")),
            (self.signature.links > 1)
                .then(|| format!("link {} of {}", link.number, self.signature.links)),
            evaluation.usage.sampled.then(|| "sampled".into()),
            (link.overlaps() && matches!(evaluation.verdict, Verdict::Violated | Verdict::Holds))
                .then(|| {
                    "floats cannot tell the sides apart, so their difference was enclosed by itself"
                        .into()
                }),
        ];
        let notes: Vec<String> = notes.into_iter().flatten().collect();
        lines.extend(
            (!notes.is_empty()).then(|| notation.words(&format!("({})", notes.join("; ")))),
        );
        lines
    }
}
