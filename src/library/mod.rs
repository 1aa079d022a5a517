//! The claims that are part of the program as text, in an order in which each proof uses earlier ones only.

use minimax_check_eval::claim::Property;
use std::sync::LazyLock;

/// The source of a claim that names none.
const LEMMA: &str = "a lemma";
const ASSUMPTIONS: &str = include_str!("assumptions.txt");
const POINTWISE: &str = include_str!("pointwise.txt");
const LEMMAS: &str = include_str!("lemmas.txt");
const STEP: &str = include_str!("step.txt");
const PATHS: &str = include_str!("paths.txt");
const OTHERS: [&str; 7] = [
    include_str!("uniform.txt"),
    include_str!("nets.txt"),
    include_str!("stability.txt"),
    include_str!("algorithms.txt"),
    STEP,
    PATHS,
    include_str!("sgda.txt"),
];

static ALL: LazyLock<Vec<Property>> = LazyLock::new(|| {
    let text = [&[ASSUMPTIONS, POINTWISE, LEMMAS][..], &OTHERS]
        .concat()
        .join("\n");
    Property::built_in(LEMMA, &text)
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
    let mut lemmas = [LEMMAS, STEP, PATHS].map(of_file).concat();
    lemmas.retain(|it| it.source() == LEMMA);
    lemmas
}
