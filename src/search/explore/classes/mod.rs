//! The classes beside that of Assumption 2.1. Each has a `draw`, which takes a problem of the built-in family out of
//! the smaller classes, and a `conform`, which brings an edited one back into its own. Neither is trusted.

mod bilinear;
mod nonconcave;
mod operator;
mod valley;

use super::random::Random;
use minimax_check_core::enclosure::Side;
use minimax_check_core::minimax::{Class, Structure};
use minimax_check_core::objective::{Data, Problem};
use minimax_check_eval::claim::Signature;

/// For a claim about the usual class it is the problem itself.
pub(super) fn draw(problem: &Problem, class: Class, rng: &mut Random) -> Data {
    let mut data = problem.data().clone();
    let L = problem.L().hi();
    let lengths = Side::BOTH.map(|side| match problem.extent(side).max_norm {
        0.0 => 1.0,
        length => length,
    });
    match class.structure() {
        Structure::Concave if class.is_bilinear() => bilinear::draw(&mut data, L, rng),
        Structure::Concave => {}
        Structure::Nonconcave => nonconcave::draw(&mut data, L, lengths, rng),
        Structure::Lojasiewicz => valley::draw(&mut data, class, L, rng),
        Structure::Operator => operator::draw(&mut data, class, L, lengths, rng),
    }
    data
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
