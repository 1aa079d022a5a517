//! A case with the two sides of a claim on it.

use super::formula::{Formulas, objective};
use super::numeral::Numeral;
use super::table::Table;
use super::{case, claim, details, latex};
use minimax_check_core::enclosure::Interval;
use minimax_check_core::relation::Verdict;
use minimax_check_eval::case::Case;
use minimax_check_eval::claim::{Evaluation, Property, Signature};
use minimax_check_eval::interpret::Details;
use minimax_check_lang::row;
use minimax_check_lang::text::Phrase;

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
fn sides(lhs: Interval, rhs: Interval) -> [Phrase; 2] {
    let written =
        |digits| [lhs, rhs].map(|side| Numeral::Decimal(side.mid(), Some(digits)).phrase());
    let apart = lhs.lo() > rhs.hi() || lhs.hi() < rhs.lo();
    let digits = (6..17)
        .find(|&digits| !apart || written(digits)[0] != written(digits)[1])
        .unwrap_or(17);
    let [left, right] = written(digits);
    [(lhs, left), (rhs, right)].map(|(side, point)| {
        let end = |end: f64| Numeral::Decimal(end, Some(digits)).phrase();
        match Numeral::within(side) {
            _ if side.radius() <= 1e-5 * side.mid().abs() || !side.is_defined() => point,
            Numeral::Fraction(0.0, _)
                if side.radius() <= 1e-6 * lhs.hull(rhs).abs().hi().max(1e-100) =>
            {
                "0".into()
            }
            _ => row!["[", end(side.lo()), ", ", end(side.hi()), "]"],
        }
    })
}

impl Shown<'_> {
    /// As plain lines, and as LaTeX displays. Those start with a claim that a user wrote.
    pub fn text_and_latex(&self) -> [String; 2] {
        let own = self.claim.own_text();
        let Formulas { mut lines, atoms } = objective(&self.case.problem);
        lines.extend(case::setting(&self.case.problem, self.signature, &atoms));
        lines.extend(case::inputs(self.case, self.signature, &atoms));
        let mut tables = Vec::new();
        // A claim of the paper is shown by its statement, which has draws but no other names.
        match (own, self.details) {
            (Some(written), Some(it)) => {
                lines.extend(details::lines(written, it, &atoms));
                tables.extend(it.tables.iter().filter_map(Table::new));
            }
            (None, Some(it)) => lines.extend(details::draws(it, &atoms)),
            _ => {}
        }
        // The table says more of an iteration than its first few solves do.
        let has_table = self.details.is_some_and(|it| !it.tables.is_empty());
        let steps = self.evaluation.steps.iter();
        let computed = case::computed(steps.filter(|it| !has_table || it.at.center().is_empty()));
        let halves = self.conclusion();
        let notes = self.notes();

        let text = |lines: &[Phrase]| Vec::from_iter(lines.iter().map(|it| it.text.clone()));
        let text = [
            text(&lines),
            tables.iter().flat_map(Table::text).collect(),
            text(&computed),
            vec![text(&halves).join(" ")],
            text(&notes),
        ];
        // A page is narrower than a terminal, so each half has its line.
        let set =
            |lines: &[Phrase]| Vec::from_iter(lines.iter().map(|it| latex::pieces(&it.pieces)));
        let page = [
            set(&lines),
            tables.iter().flat_map(Table::latex).collect(),
            set(&[computed, halves, notes].concat()),
        ];
        let page = latex::displays(page.concat().into_iter().map(|line| (0, line)));
        let claim = own.map_or(String::new(), |it| claim::latex(it) + "\n");
        [text.concat().join("\n"), claim + &page]
    }

    /// The two sides of a link.
    fn sides(&self, link: usize) -> [Phrase; 2] {
        let written = self.claim.written();
        let typed = written.and_then(|it| it.typeset.sides.get(link - 1).cloned());
        let stated = self.claim.sides(link, self.signature.links);
        let stated = stated.unwrap_or(["lhs".into(), "rhs".into()]);
        typed.unwrap_or(stated.map(Phrase::from))
    }

    /// The left side with its value, and how the right side compares.
    fn conclusion(&self) -> Vec<Phrase> {
        if let Some(reason) = &self.evaluation.reason {
            return vec![Phrase::prose(&format!("skipped: {reason}"))];
        }
        let link = self.evaluation.worst();
        let [left, mut right] = self.sides(link.number);
        if self.scale != 1.0 {
            if right.text.contains([' ', '+']) {
                right = right.between("(", ")");
            }
            right = row![Phrase::decimal(self.scale), " × ", right];
        }
        let symbol = match self.evaluation.verdict {
            Verdict::Violated => "> ",
            Verdict::Holds => "≤ ",
            Verdict::Tight => "≈ ",
            _ => "? ",
        };
        let [lhs, rhs] = sides(link.lhs, link.rhs);
        vec![row![left, " = ", lhs], row![symbol, rhs, " = ", right]]
    }

    fn notes(&self) -> Vec<Phrase> {
        let evaluation = self.evaluation;
        let mut notes = Vec::new();
        if evaluation.reason.is_none() {
            let link = evaluation.worst();
            if self.scale != 1.0 {
                notes.push(format!("the bound was scaled by {}", self.scale));
            }
            if self.signature.links > 1 {
                notes.push(format!("link {} of {}", link.number, self.signature.links));
            }
            if evaluation.events.sampled {
                notes.push("sampled".into());
            }
            if link.overlaps() && matches!(evaluation.verdict, Verdict::Violated | Verdict::Holds) {
                let note = "floats cannot tell the sides apart, so their difference was enclosed by itself";
                notes.push(note.into());
            }
        }
        let notes = (!notes.is_empty()).then(|| format!("({})", notes.join("; ")));
        Vec::from_iter(notes.iter().chain(self.remarks).map(|it| Phrase::prose(it)))
    }
}
