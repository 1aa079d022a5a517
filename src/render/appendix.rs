//! A lemma and its proof in LaTeX, for a document that loads amsmath and amsthm.

use super::amsmath::Document;
use super::argument::{Argument, Inequality, Page};
use super::latex;
use super::numeral::listed;
use minimax_check_lang::row;
use minimax_check_lang::syntax::lowered;
use minimax_check_lang::text::{Phrase, Piece};
use minimax_check_proof::algebra::{Fraction, Region};

/// A paragraph with long formulas may need wide spaces, and a long display may need two pages.
const SETTINGS: &str = r"\sloppy\allowdisplaybreaks";

impl Page<'_> {
    pub fn latex(&self) -> String {
        self.around(|document| self.identities(document))
    }

    /// The lemma, and the proof that `body` writes.
    pub(super) fn around(&self, body: impl FnOnce(&mut Document)) -> String {
        let mut document = Document::default();
        document
            .line(r"\ifdefined\lemma\else\newtheorem{lemma}{Lemma}\fi % needs amsmath and amsthm");
        let id = latex::inline(&[Piece::Prose(self.written.id.replace('-', " "))]);
        document.line(&format!(r"\begin{{lemma}}[{{{id}}}]{SETTINGS}"));
        self.lemma(&mut document);
        document.line(r"\end{lemma}");
        document.line(&format!(r"\begin{{proof}}{SETTINGS}"));
        body(&mut document);
        document.0 + r"\end{proof}"
    }

    pub(super) fn identities(&self, document: &mut Document) {
        let count = self.checked.parts.len();
        for (index, (argument, region)) in self.arguments().enumerate() {
            if index > 0 {
                document.line("");
            }
            if count > 1 {
                document.line(&format!(r"\emph{{Part {}.}}", index + 1));
            }
            case(document, argument, region);
        }
    }
}

fn case(document: &mut Document, argument: Argument, region: &Region) {
    if !argument.scope.is_empty() {
        document.say("This is the proof {}.", listed(argument.scope));
    }
    if !argument.definitions.is_empty() {
        document.clause("Write", argument.definitions, ".");
    }
    for sentence in &argument.sentences {
        document.paragraph(sentence);
    }

    let mut terms = Vec::new();
    let mut reasons = Vec::<&Phrase>::new();
    for Inequality { reason, .. } in &argument.inequalities {
        if reasons.contains(&reason) {
            continue;
        }
        reasons.push(reason);
        let mut formulas = Vec::new();
        let alike = |it: &&Inequality| it.reason == *reason;
        for it in argument.inequalities.iter().filter(alike) {
            let name = Phrase::from(format!("ℐ{}", lowered(terms.len() + 1)));
            let sign = if it.is_equation { " = 0" } else { " ≥ 0" };
            formulas.push(row![&name, " = ", &it.statement, sign]);
            terms.push((it.weight.clone(), name));
        }
        document.say("Since {},", reason.clone());
        document.display(formulas, ".");
    }
    terms.extend(argument.squares);
    let term = |(weight, what): (Fraction, Phrase)| {
        let (is_negative, size) = region.factored(&weight).times(Vec::new());
        let mut factors = vec![size, what];
        factors.retain(|it| !it.is_empty() && it.text != "1");
        (is_negative, Phrase::product(factors, false))
    };
    document.line("The larger side less the smaller is");
    let sum = Phrase::sum(terms.into_iter().map(term));
    document.aligned(&[argument.goal, row!["= ", sum, ","]]);
    document.line("as one sees by multiplying out, and each term of this sum is nonnegative.");
}
