//! The claims that are written as text.

use crate::claim::Claim;
use minimax_check_eval::claim::Property;
use std::sync::LazyLock;

static ALL: LazyLock<Vec<Claim>> = LazyLock::new(|| {
    let uniform = Property::built_in("uniform.txt", include_str!("text/uniform.txt"));
    let stability = Property::built_in("stability.txt", include_str!("text/stability.txt"));
    Claim::all([uniform, stability].concat())
});

pub(super) fn pointwise() -> Vec<Claim> {
    let text = include_str!("text/pointwise.txt");
    Claim::all(Property::built_in("pointwise.txt", text))
}

/// One of the others, which stand between claims in Rust.
pub(super) fn typed(id: &str) -> Claim {
    Claim::find(&ALL, id).expect("the catalogue names its own claims")
}
