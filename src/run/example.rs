//! One case with its verdict, written out for a person.

use super::trial::Trial;
use crate::case::{Case, Notation, Number};
use crate::claim::{Evaluation, Options, Verdict};
use crate::enclosure::Interval;
use crate::error::Result;

/// A case, and what a claim says of it. `Display` prints its [`text`](Self::text).
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct Example {
    /// The verdict of the worst link.
    pub verdict: Verdict,
    /// The left side of that link.
    pub lhs: Interval,
    /// Its right side, times any scale.
    pub rhs: Interval,
    /// lhs.lo/rhs.hi, where rhs is certainly positive.
    pub ratio: Option<f64>,
    /// The number of that link, from 1.
    pub link: usize,
    /// Whether an enclosure rests on sampling, and so holds with high confidence only.
    pub sampled: bool,
    /// The case, which names its claim.
    pub case: Case,
    /// The case and the two sides as mathematics, in plain text.
    pub text: String,
    /// The same as a LaTeX display, which needs no package.
    pub latex: String,
}

impl std::fmt::Display for Example {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.text)
    }
}

/// The two sides, with enough digits to tell them apart if they differ.
fn sides(lhs: Interval, rhs: Interval, notation: Notation) -> [String; 2] {
    let written = |digits| [lhs, rhs].map(|side| notation.number(Number::Decimal(side.mid(), Some(digits))));
    let apart = lhs.lo() > rhs.hi() || lhs.hi() < rhs.lo();
    let digits = (6..17).find(|&digits| !apart || written(digits)[0] != written(digits)[1]).unwrap_or(17);
    let [left, right] = written(digits);
    [(lhs, left), (rhs, right)].map(|(side, point)| {
        let end = |end: f64| notation.number(Number::Decimal(end, Some(digits)));
        match Number::within(side) {
            _ if side.radius() <= 1e-5 * side.mid().abs() || !side.is_defined() => point,
            Number::Fraction(0.0, _) if side.radius() <= 1e-6 * lhs.hull(rhs).abs().hi().max(1e-100) => "0".into(),
            _ => format!("[{}, {}]", end(side.lo()), end(side.hi())),
        }
    })
}

impl Trial {
    pub fn example(&self, case: &Case) -> Result<Example> {
        self.example_with(case, |_| {})
    }

    /// `choose` may turn to another link than the worst.
    pub fn example_with(&self, case: &Case, choose: fn(&mut Evaluation)) -> Result<Example> {
        let mut evaluation = self.claim.evaluate(case, Options { steps: true, ..self.options })?;
        choose(&mut evaluation);
        let mut case = evaluation.with_values(case);
        case.claim = Some(self.claim.id().into());
        case.claim_text = self.claim.written().map(|written| written.text().into());
        let lines = |notation| {
            let mut lines = case.lines(&self.space.signature, &evaluation.steps, notation);
            lines.extend(self.conclusion(&evaluation, notation));
            lines
        };
        let text = lines(Notation::Text).join("\n");
        // The braces keep a line that starts with a bracket from being read as an argument.
        let latex = format!(
            "\\[\n\\begin{{array}}{{l}}\n{{}}{}\n\\end{{array}}\n\\]",
            lines(Notation::Latex).join(" \\\\[3pt]\n{}")
        );
        let (link, sampled) = (evaluation.worst(), evaluation.marks.sampled);
        Ok(Example {
            verdict: evaluation.verdict,
            lhs: link.lhs,
            rhs: link.rhs,
            ratio: link.ratio(),
            link: link.number,
            sampled,
            case,
            text,
            latex,
        })
    }

    fn conclusion(&self, evaluation: &Evaluation, notation: Notation) -> Vec<String> {
        if let Some(reason) = &evaluation.reason {
            return vec![notation.words(&format!("skipped: {reason}"))];
        }
        let (link, scale) = (evaluation.worst(), self.options.scale);
        let [left, right] =
            &self.claim.sides(link.number, self.space.signature.links).unwrap_or(["lhs".into(), "rhs".into()]);
        let formula =
            |text: &str| if self.claim.written().is_some() { notation.words(text) } else { notation.math(text) };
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
        let halves = [format!("{} = {lhs}", formula(left)), format!("{} {rhs} = {scaled}", notation.math(symbol))];
        // A page is narrower than a terminal.
        let mut lines = if notation == Notation::Latex { halves.to_vec() } else { vec![halves.join(" ")] };
        let notes = [
            (scale != 1.0).then(|| format!("the bound was scaled by {scale}")),
            (self.space.signature.links > 1).then(|| format!("link {} of {}", link.number, self.space.signature.links)),
            evaluation.marks.sampled.then(|| "sampled".into()),
            (link.overlaps() && matches!(evaluation.verdict, Verdict::Violated | Verdict::Holds))
                .then(|| "floats cannot tell the sides apart, so their difference was enclosed by itself".into()),
        ];
        let notes: Vec<String> = notes.into_iter().flatten().collect();
        lines.extend((!notes.is_empty()).then(|| notation.words(&format!("({})", notes.join("; ")))));
        lines
    }
}
