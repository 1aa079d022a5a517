//! The claims that are expected to be refuted.

/// Marks a claim as false as printed, with the id of its repair and the case file that refutes it.
macro_rules! printed {
    ($id:literal, $repair:literal, $source:literal, $statement:expr, $body:expr) => {
        $crate::claim::Claim::new($id, $body)
            .describe($source, $statement)
            .false_as_printed(
                $repair,
                include_str!(concat!("counterexamples/", $id, ".json")),
            )
    };
}
pub(super) use printed;
