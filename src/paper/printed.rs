//! The claims that are expected to be refuted.

use crate::claim::Claim;

impl Claim {
    pub(super) fn false_as_printed(mut self, repair: &'static str, file: &'static str) -> Self {
        self.0.repair = Some(repair);
        self.0.counterexample = Some(file);
        self
    }

    pub(super) fn misreading(mut self) -> Self {
        self.0.is_misreading = true;
        self
    }
}

/// Marks a claim as false as printed, with the id of its repair and the case file that refutes it.
macro_rules! printed {
    ($claim:expr, $id:literal, $repair:literal) => {
        $claim.false_as_printed(
            $repair,
            include_str!(concat!("counterexamples/", $id, ".json")),
        )
    };
}
pub(super) use printed;
