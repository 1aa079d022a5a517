//! The classes beside that of Assumption 2.1. Each has a `draw`, which takes a problem of the built-in family out of
//! the smaller classes, and a `conform`, which brings an edited one back into its own. Neither is trusted.

mod bilinear;
mod nonconcave;
mod operator;
mod solutions;
mod valley;

use super::random::Random;
use minimax_check_core::enclosure::Side;
use minimax_check_core::minimax::Structure;
use minimax_check_core::objective::{Data, Problem};
use minimax_check_eval::claim::Signature;

pub(super) use solutions::{plant, soften};

/// None for a claim about the usual class. `most` bounds the two dimensions.
pub(super) fn draw(
    problem: &Problem,
    signature: &Signature,
    most: [usize; 2],
    rng: &mut Random,
) -> Option<Data> {
    let Signature { class, needs, .. } = signature;
    let has_many = needs.maximizers || needs.solutions || class.is_weak_minty();
    (has_many || !class.is_concave() || class.is_bilinear()).then_some(())?;
    let mut data = problem.data().clone();
    let L = problem.constants().L.hi();
    let lengths = Side::BOTH.map(|side| match problem.extent(side).max_norm {
        0.0 => 1.0,
        length => length,
    });
    match class.structure() {
        Structure::Concave if class.is_bilinear() => bilinear::draw(&mut data, L, rng),
        Structure::Concave => {}
        Structure::Nonconcave => nonconcave::draw(&mut data, L, lengths, rng),
        Structure::Lojasiewicz => valley::draw(&mut data, *class, L, rng),
        Structure::Operator => operator::draw(&mut data, *class, L, lengths, rng),
    }
    if has_many {
        solutions::draw(&mut data, signature, most, rng);
    }
    Some(data)
}

/// The atoms are complete.
pub(super) fn conform(data: &mut Data, signature: &Signature) {
    let Signature { class, needs, .. } = signature;
    match class.structure() {
        Structure::Concave if class.is_bilinear() => bilinear::conform(data),
        Structure::Concave => {}
        Structure::Nonconcave => nonconcave::conform(data, needs.optimum[1] || needs.maximizers),
        Structure::Lojasiewicz => valley::conform(data),
        Structure::Operator => operator::conform(data, class.monotonicity(), needs.variance),
    }
}
