//! Definition 2.1 and Assumption 2.1. They test the constants that every other claim is stated in,
//! so they are both the audit of declared constants and the first claims of the catalogue.

use minimax_check_eval::claim::Property;

pub(crate) fn claims() -> Vec<Property> {
    Property::built_in("assumptions.txt", include_str!("assumptions.txt"))
}
