//! A claim with parts of its text replaced. That is a text like any other, and is read as one.

use super::compile::{Proofs, claims};
use super::written::{Source, Written};
use crate::syntax::{Document, Parsed, Span};
use std::cmp::Reverse;
use std::sync::Arc;

/// A place in the document, and what is to stand there.
pub(super) type Edit = (Span, String);

impl Written {
    /// Its own text with the edits. One that lies within another is left out.
    pub(super) fn edited(&self, name: &str, mut edits: Vec<Edit>) -> Arc<Document> {
        edits.sort_by_key(|((from, to), _)| (*from, from != to, Reverse(*to)));
        let text = &self.document.text;
        let part = |&(mut done, end): &Span| {
            let mut own = String::new();
            for ((from, to), new) in &edits {
                if done <= *from && *to <= end {
                    own += &text[done..*from];
                    own += new;
                    done = *to;
                }
            }
            own + &text[done..end]
        };
        let parts = Vec::from_iter(self.parts.iter().map(part));
        Arc::new(Document::new(name, &parts.join("\n")))
    }

    /// The claim of such a text. It may cite what this one cites.
    pub(super) fn reread(&self, document: &Arc<Document>) -> Parsed<Arc<Self>> {
        let steps = self.steps().unwrap_or_default().iter();
        let reasons = steps.flat_map(|it| &it.reasons);
        let above = reasons.filter_map(|it| match &it.source {
            Source::Claim(claim) => Some(claim.clone()),
            _ => None,
        });
        let mut all = claims(document, above.collect(), Proofs::Now)?;
        Ok(all.pop().expect("it has a claim"))
    }
}
