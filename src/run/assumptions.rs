//! Definition 2.1 and Assumption 2.1. They test the constants that every other claim is stated in,
//! so they are both the audit of declared constants and the first claims of the catalogue.

use crate::claim::Claim;

pub(crate) fn claims() -> Vec<Claim> {
    Claim::built_in("assumptions.txt", include_str!("assumptions.txt"))
}
