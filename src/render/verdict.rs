//! A case with the two sides of a claim on it.

use super::notation::{Notation, Numeral};
use super::{case, details, latex};
use minimax_check_core::enclosure::Interval;
use minimax_check_core::relation::Verdict;
use minimax_check_eval::case::Case;
use minimax_check_eval::claim::{Evaluation, Property, Signature};
use minimax_check_eval::interpret::Details;

pub(crate) struct Shown<'a> {
    pub claim: &'a Property,
    pub signature: &'a Signature,
    pub case: &'a Case,
    pub evaluation: &'a Evaluation,
    pub scale: f64,
    /// For a claim that is written as text.
    pub details: Option<&'a Details>,
    /// Sentences on why the case may not be what the claim's author had in mind.
    pub remarks: &'a [String],
}

/// The two sides, with enough digits to tell them apart if they differ.
fn sides(lhs: Interval, rhs: Interval, notation: Notation) -> [String; 2] {
    let written =
        |digits| [lhs, rhs].map(|side| notation.number(Numeral::Decimal(side.mid(), Some(digits))));
    let apart = lhs.lo() > rhs.hi() || lhs.hi() < rhs.lo();
    let digits = (6..17)
        .find(|&digits| !apart || written(digits)[0] != written(digits)[1])
        .unwrap_or(17);
    let [left, right] = written(digits);
    [(lhs, left), (rhs, right)].map(|(side, point)| {
        let end = |end: f64| notation.number(Numeral::Decimal(end, Some(digits)));
        match Numeral::within(side) {
            _ if side.radius() <= 1e-5 * side.mid().abs() || !side.is_defined() => point,
            Numeral::Fraction(0.0, _)
                if side.radius() <= 1e-6 * lhs.hull(rhs).abs().hi().max(1e-100) =>
            {
                "0".into()
            }
            _ => format!("[{}, {}]", end(side.lo()), end(side.hi())),
        }
    })
}

impl Shown<'_> {
    /// As plain lines, or as LaTeX displays. Those start with a claim that a user wrote.
    pub fn written(&self, notation: Notation) -> String {
        let (mut lines, atoms) = case::lines(self.case, self.signature, notation);
        // A claim of the paper is shown by its statement, which has draws but no other names.
        match (self.claim.own_text(), self.details) {
            (Some(written), Some(it)) => {
                lines.extend(details::lines(written, it, &atoms, notation))
            }
            (None, Some(it)) => lines.extend(details::draws(it, &atoms, notation)),
            _ => {}
        }
        // The table says more of an iteration than its first few solves do.
        let has_table = self.details.is_some_and(|it| !it.tables.is_empty());
        let steps = self
            .evaluation
            .steps
            .iter()
            .filter(|it| !has_table || it.at.center().is_empty());
        lines.extend(case::computed(&Vec::from_iter(steps.cloned()), notation));
        lines.extend(self.conclusion(notation));
        lines.extend(self.remarks.iter().map(|it| notation.words(it)));
        match notation {
            Notation::Text => lines.join("\n"),
            Notation::Latex => {
                let claim = self
                    .claim
                    .own_text()
                    .map(|it| super::claim::latex(it) + "\n");
                claim.unwrap_or_default()
                    + &latex::displays(lines.into_iter().map(|line| (0, line)))
            }
        }
    }

    /// The two sides of a link.
    fn sides(&self, link: usize, notation: Notation) -> [String; 2] {
        match self
            .claim
            .written()
            .and_then(|it| it.typeset.sides.get(link - 1))
        {
            Some(sides) => sides.each_ref().map(|it| notation.phrase(it)),
            None => {
                let sides = self.claim.sides(link, self.signature.links);
                sides
                    .unwrap_or(["lhs".into(), "rhs".into()])
                    .map(|it| notation.math(&it))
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
        let [left, right] = self.sides(link.number, notation);
        let scaled = match (
            scale == 1.0,
            self.sides(link.number, Notation::Text)[1].contains([' ', '+']),
        ) {
            (true, _) => right,
            (false, false) => format!(
                "{}{}{right}",
                notation.number(Numeral::Decimal(scale, None)),
                notation.math(" × ")
            ),
            (false, true) => format!(
                "{}{}({right})",
                notation.number(Numeral::Decimal(scale, None)),
                notation.math(" × ")
            ),
        };
        let symbol = match evaluation.verdict {
            Verdict::Violated => ">",
            Verdict::Holds => "≤",
            Verdict::Tight => "≈",
            _ => "?",
        };
        let [lhs, rhs] = sides(link.lhs, link.rhs, notation);
        let halves = [
            format!("{left} = {lhs}"),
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
            evaluation.events.sampled.then(|| "sampled".into()),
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
