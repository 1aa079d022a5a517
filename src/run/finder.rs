//! The search for the certificates of a proof in steps, and for the proofs of the claims that it uses.

use super::failure::{WORK, reason};
use super::steps::{Argued, Origin, unknown};
use crate::library;
use minimax_check_core::limits;
use minimax_check_lang::syntax::{Parsed, fault};
use minimax_check_lang::text::{Reason, Source, Written};
use minimax_check_proof::Certificate;
use minimax_check_proof::algebra::{Fraction, work};
use minimax_check_prover::prove::{self, Failure, Watcher};
use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::{Arc, LazyLock, OnceLock};

/// Each claim of the library is proved once for all that use it.
static PROVED: LazyLock<HashMap<&str, OnceLock<Arc<Argued>>>> = LazyLock::new(|| {
    library::all()
        .iter()
        .map(|it| (it.id(), OnceLock::new()))
        .collect()
});

#[derive(Clone)]
pub(super) struct Finder<'a> {
    pub scale: Fraction,
    pub link: Option<usize>,
    pub seed: u64,
    /// For each certificate.
    pub work: u64,
    pub watcher: Watcher<'a>,
    /// The claims of the same file that have been tried, by their ids.
    pub tried: &'a RefCell<HashMap<String, Arc<Argued>>>,
    /// The claims that are waiting for this one.
    pub depth: usize,
}

fn is_of_library(written: &Arc<Written>) -> bool {
    let own = library::find(&written.id).and_then(|it| it.written());
    own.is_some_and(|it| Arc::ptr_eq(it, written))
}

fn of_library(written: &Arc<Written>) -> Arc<Argued> {
    let argue = || {
        let finder = Finder {
            scale: 1.into(),
            link: None,
            seed: 0,
            work: WORK,
            watcher: &|| true,
            tried: &RefCell::default(),
            depth: 0,
        };
        Argued::new(written, &finder.scale, None, &finder).into()
    };
    PROVED[written.id.as_str()].get_or_init(argue).clone()
}

impl Finder<'_> {
    pub fn argue(&self, written: &Arc<Written>) -> Arc<Argued> {
        match self.scale.is_one() && self.link.is_none() && is_of_library(written) {
            true => of_library(written),
            false => Argued::new(written, &self.scale, self.link, self).into(),
        }
    }
}

impl Origin for Finder<'_> {
    fn certificate(&self, claim: &Written, step: Option<usize>) -> Result<Certificate, String> {
        let (link, scale) = step.map_or((self.link, self.scale.clone()), |_| (None, 1.into()));
        let mut found = Err(Failure::Spent);
        work::within(self.work, || {
            found = prove::certificate(claim, link, &scale, self.seed, self.watcher)
        });
        found.map_err(|failure| match failure {
            Failure::Unsupported(span, why) => format!(
                "the prover does not understand `{}`: {why}",
                claim.typed(span)
            ),
            failure => reason(claim, &failure),
        })
    }

    fn used(&self, reason: &Reason) -> Parsed<Arc<Argued>> {
        let written = match &reason.source {
            Source::Claim(written) => written,
            _ => match library::find(&reason.name).and_then(|it| it.written()) {
                Some(written) => return Ok(of_library(written)),
                None => return unknown(reason),
            },
        };
        if let Some(known) = self.tried.borrow().get(&written.id) {
            return Ok(known.clone());
        }
        if self.depth == limits::PROOF_DEPTH {
            let message = format!(
                "claims use each other more than the limit of {} deep",
                self.depth
            );
            return fault(reason.span, message, "join some of them");
        }
        let whole = Self {
            scale: 1.into(),
            link: None,
            depth: self.depth + 1,
            ..self.clone()
        };
        let argued = whole.argue(written);
        self.tried
            .borrow_mut()
            .insert(written.id.clone(), argued.clone());
        Ok(argued)
    }
}
