//! A proof in steps: where its certificates and the claims that it uses come from, and how each line
//! came out.

use super::failure::within_limit;
use crate::library;
use minimax_check_core::error::nearest;
use minimax_check_lang::syntax::{Fault, Parsed, fault};
use minimax_check_lang::text::{Reason, Rule, Source, Written};
use minimax_check_proof::algebra::Fraction;
use minimax_check_proof::steps::Theorem;
use minimax_check_proof::{Certificate, Checked};
use minimax_check_prover::steps::{Sources, Used, Why, follow};
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::Arc;

/// A step, or a claim, that is proved as one inequality.
pub(super) struct Leaf {
    pub certificate: Certificate,
    pub checked: Checked,
    theorem: Theorem,
}

/// A claim with what was shown of it. One with no `proof` has its relation as its only line.
pub(super) struct Argued {
    pub written: Arc<Written>,
    /// One for each step, and last for the claim's own relation. A fault of the whole is in its place.
    pub lines: Parsed<Vec<Parsed<Why>>>,
    /// By the number of its step, and under None that of the claim.
    pub leaves: BTreeMap<Option<usize>, Result<Leaf, String>>,
    /// By the name that a step gives it.
    pub uses: BTreeMap<String, Arc<Argued>>,
    pub theorem: Option<Theorem>,
}

/// A search, or a file.
pub(super) trait Origin {
    /// That of a step, or for None that of the claim. Else why there is none.
    fn certificate(&self, claim: &Written, step: Option<usize>) -> Result<Certificate, String>;
    fn used(&self, reason: &Reason) -> Parsed<Arc<Argued>>;
}

struct Recorder<'a> {
    written: &'a Arc<Written>,
    scale: &'a Fraction,
    link: Option<usize>,
    origin: &'a dyn Origin,
    leaves: RefCell<BTreeMap<Option<usize>, Result<Leaf, String>>>,
    found: BTreeMap<String, Parsed<Arc<Argued>>>,
}

impl Recorder<'_> {
    fn check(&self, step: Option<usize>) -> Result<Leaf, String> {
        let steps = self.written.steps().unwrap_or_default();
        let claim = step.map_or(self.written, |it| &steps[it].claim);
        let certificate = self.origin.certificate(claim, step)?;
        let checked = within_limit(|| Theorem::of_certificate(claim, &certificate)).flatten();
        let (theorem, checked) = checked.map_err(|it| format!("its certificate is wrong: {it}"))?;
        let (scale, link) = step.map_or((self.scale.clone(), self.link), |_| (1.into(), None));
        let is_asked = checked.scale == scale && checked.link.is_none_or(|it| Some(it) == link);
        match theorem {
            Some(theorem) if is_asked => Ok(Leaf {
                certificate,
                checked,
                theorem,
            }),
            Some(_) => Err("its certificate is for another link or scale".into()),
            None => {
                let interiors = checked
                    .interiors
                    .iter()
                    .map(|it| format!("{it:?} has an interior"));
                let all = checked
                    .defined_if
                    .iter()
                    .map(|it| it.text.clone())
                    .chain(interiors);
                Err(format!(
                    "it is shown only if {}",
                    Vec::from_iter(all).join(" and ")
                ))
            }
        }
    }
}

impl Sources for Recorder<'_> {
    fn leaf(&self, step: Option<usize>) -> Result<Theorem, String> {
        let mut leaves = self.leaves.borrow_mut();
        let leaf = leaves.entry(step).or_insert_with(|| self.check(step));
        leaf.as_ref()
            .map(|it| it.theorem.clone())
            .map_err(String::clone)
    }

    fn claim(&self, reason: &Reason) -> Parsed<Used> {
        let at_this = |it: Fault| Fault {
            span: reason.span,
            ..it
        };
        let used = self.found[&reason.name].clone().map_err(at_this)?;
        Ok(match &used.theorem {
            Some(theorem) => Used::Proved(theorem.clone()),
            None => Used::Open(used.written.clone()),
        })
    }
}

impl Argued {
    pub fn new(
        written: &Arc<Written>,
        scale: &Fraction,
        link: Option<usize>,
        origin: &dyn Origin,
    ) -> Self {
        let reasons = written
            .steps()
            .unwrap_or_default()
            .iter()
            .flat_map(|it| &it.reasons);
        let claims = reasons.filter(|it| matches!(it.source, Source::Claim(_) | Source::Elsewhere));
        let found = BTreeMap::from_iter(claims.map(|it| (it.name.clone(), origin.used(it))));
        let recorder = Recorder {
            written,
            scale,
            link,
            origin,
            leaves: RefCell::default(),
            found,
        };
        let (lines, theorem) = match written.steps() {
            Some(_) => match follow(written, scale, link, &recorder) {
                Ok(followed) => (Ok(followed.lines), followed.theorem),
                Err(fault) => (Err(fault), None),
            },
            None => (Ok(vec![Ok(Why::Leaf)]), recorder.leaf(None).ok()),
        };
        let uses = recorder.found.into_iter();
        Self {
            written: written.clone(),
            lines,
            leaves: recorder.leaves.take(),
            uses: uses
                .filter_map(|(name, used)| Some((name, used.ok()?)))
                .collect(),
            theorem,
        }
    }

    /// The certificate of a line, if that is how it was shown.
    pub fn leaf(&self, step: Option<usize>) -> Option<&Leaf> {
        let lines = self.lines.as_ref().ok()?;
        matches!(lines[step.unwrap_or(lines.len() - 1)], Ok(Why::Leaf)).then_some(())?;
        self.leaves.get(&step)?.as_ref().ok()
    }

    /// All the claims that it rests on, each after those that it uses.
    pub fn all_used(&self) -> Vec<&Arc<Self>> {
        let mut all = Vec::new();
        self.add_used(&mut all);
        all
    }

    fn add_used<'a>(&'a self, all: &mut Vec<&'a Arc<Self>>) {
        for used in self.uses.values() {
            if !all.iter().any(|it| Arc::ptr_eq(it, used)) {
                used.add_used(all);
                all.push(used);
            }
        }
    }

    /// What is wrong with a line, marked in its text.
    pub fn shown(&self, fault: &Fault) -> String {
        self.written.mark(fault.span, &fault.message, &fault.advice)
    }
}

/// The error for a name that is no rule, no step and no claim.
pub(super) fn unknown<T>(reason: &Reason) -> Parsed<T> {
    let rules = Rule::ALL.iter().map(|it| it.0);
    let advice = match nearest(
        &reason.name,
        library::all().iter().map(|it| it.id()).chain(rules),
    ) {
        Some(near) => format!("did you mean `{near}`?"),
        None => "name a rule, a step above, a claim above, or one that `list` shows".into(),
    };
    fault(
        reason.span,
        format!("`{}` is no rule, step or claim", reason.name),
        advice,
    )
}
