//! A saved proof of a claim with one of the paper's ids must be a proof of the paper's claim.

use super::catalogue::{claims, lemmas};
use crate::run::Proof;
use minimax_check_core::error::Result;
use std::path::Path;

impl Proof {
    /// Checks a saved proof again, exactly and with no search. The question is the whole claim, as it
    /// is stated: by the paper if it has one of the paper's ids, and else by the file. A proof that is
    /// wrong, or of less than that, comes out as not proved, with the reason.
    ///
    /// # Errors
    /// If the file cannot be read, is no proof file, or takes more than the limit of work to check.
    pub fn check(path: impl AsRef<Path>) -> Result<Self> {
        Self::check_against(path, &[claims(), lemmas()].concat(), 1.0)
    }
}
