//! The claims that are part of the program as text, in an order in which each proof uses earlier ones only.

use minimax_check_eval::claim::Property;
use std::sync::LazyLock;

const ASSUMPTIONS: &str = include_str!("assumptions.txt");
const POINTWISE: &str = include_str!("pointwise.txt");
const LEMMAS: &str = include_str!("lemmas.txt");
const OTHERS: [&str; 4] = [
    include_str!("uniform.txt"),
    include_str!("nets.txt"),
    include_str!("stability.txt"),
    include_str!("algorithms.txt"),
];

static ALL: LazyLock<Vec<Property>> = LazyLock::new(|| {
    let text = [&[ASSUMPTIONS, POINTWISE, LEMMAS][..], &OTHERS]
        .concat()
        .join("\n");
    Property::built_in("a lemma", &text)
});

pub(crate) fn all() -> &'static [Property] {
    &ALL
}

pub(crate) fn find(id: &str) -> Option<&'static Property> {
    ALL.iter().find(|it| it.id() == id)
}

fn of_file(text: &str) -> Vec<Property> {
    let ids = text.lines().filter_map(|it| it.strip_prefix("claim "));
    ids.filter_map(find).cloned().collect()
}

/// Assumption 2.1. An audit tests these on one's own objective.
pub(crate) fn assumptions() -> Vec<Property> {
    Property::built_in("assumptions.txt", ASSUMPTIONS)
}

pub(crate) fn pointwise() -> Vec<Property> {
    [ASSUMPTIONS, POINTWISE].map(of_file).concat()
}

/// Those that the proofs use, and the paper does not number.
pub(crate) fn lemmas() -> Vec<Property> {
    of_file(LEMMAS)
}
