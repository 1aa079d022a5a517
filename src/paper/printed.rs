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
/// A claim in Rust brings its source, its statement and its body.
macro_rules! printed {
    ($id:literal, $repair:literal) => {
        $crate::paper::printed::printed!(@mark $crate::paper::typed::typed($id), $id, $repair)
    };
    (@mark $claim:expr, $id:literal, $repair:literal) => {
        $claim.false_as_printed($repair, include_str!(concat!("counterexamples/", $id, ".json")))
    };
    ($id:literal, $repair:literal, $source:literal, $statement:expr, $body:expr) => {
        $crate::paper::printed::printed!(@mark $crate::claim::Claim::new($id, $body).describe($source, $statement), $id, $repair)
    };
}
pub(super) use printed;
