//! All claims, in the order of the paper.

use super::printed::printed;
use super::trivial;
use crate::claim::Claim;
use crate::library;
use minimax_check_core::error::Result;

fn typed(id: &str) -> Claim {
    Claim(
        library::find(id)
            .expect("the catalogue names its own claims")
            .clone(),
    )
}

/// Those whose ids stand in a text, with blanks between them.
fn listed(ids: &str) -> Vec<Claim> {
    ids.split_whitespace().map(marked).collect()
}

/// With what its text does not say of it.
fn marked(id: &str) -> Claim {
    let mut claim = typed(id);
    claim.0.later_inputs = match id {
        "uniform-convergence-ncsc" => &["upsilon"],
        "uniform-convergence-ncc" => &["nu", "upsilon"],
        "stability-generalization-ncc"
        | "sampling-generalization-ncc"
        | "sgda-generalization-ncc" => &["nu"],
        _ => &[],
    };
    claim.0.worded_input =
        (id == "sgda-moments").then_some(("k", "steps", ["constant", "decaying"]));
    claim.0.trivial = match id {
        "uniform-convergence-ncc" | "stability-generalization-ncc" | "sgda-generalization-ncc" => {
            Some(trivial::envelope_gap)
        }
        "sgda-first-moment-ncsc" | "sgda-growth-ncsc" => Some(trivial::gradient_change),
        "sgda-generalization-ncsc" => Some(trivial::gradient_gap),
        "sampling-generalization-ncc" => Some(|given| 2.0 * given.constants().G),
        _ => None,
    };
    match id {
        "joint-weak-convexity-printed" => printed!(
            claim,
            "joint-weak-convexity-printed",
            "joint-weak-convexity"
        )
        .misreading(),
        "near-stationarity-printed" => {
            printed!(claim, "near-stationarity-printed", "near-stationarity").misreading()
        }
        "prox-stability-printed" => {
            printed!(claim, "prox-stability-printed", "prox-stability-population").misreading()
        }
        "expected-gap-step-printed" => {
            printed!(claim, "expected-gap-step-printed", "expected-gap-step")
        }
        "denominator-step-printed" => {
            printed!(claim, "denominator-step-printed", "uniform-convergence-ncc")
        }
        "envelope-gap-printed" => printed!(claim, "envelope-gap-printed", "envelope-gap"),
        "sgda-stability-ncsc-printed" => printed!(
            claim,
            "sgda-stability-ncsc-printed",
            "sgda-generalization-ncsc"
        ),
        "sgda-stability-ncc-printed" => printed!(
            claim,
            "sgda-stability-ncc-printed",
            "sgda-generalization-ncc"
        ),
        _ => claim,
    }
}

/// Section 2, and Appendices A to C.
const UNIFORM: &str = "
    joint-weak-convexity-printed joint-weak-convexity near-stationarity-printed near-stationarity
    error-decomposition gradient-mapping mcdiarmid

    net-reduction gradient-gap-split expected-gap-step-printed expected-gap-step quadratic-growth
    replace-one-value replace-one-maximizer excess-value expected-maximizer-gap expected-gradient-gap
    gradient-differences gradient-gap-subgaussian uniform-convergence-ncsc net-exponential-moment
    net-union-bound net-bound

    regularized-value-gap regularized-prox-lipschitz prox-gap-split saddle-concentration saddle-stability
    prox-gap-subgaussian denominator-step-printed uniform-convergence-ncc";

/// Appendices D to G.
const STABILITY: &str = "
    maximizer-stability-steps gradient-generalization stability-generalization-ncsc
    stability-generalization-ncsc-sharp

    prox-stability-printed prox-stability-population prox-stability-empirical maximizer-value-step
    value-gap-population value-gap-empirical prox-growth prox-growth-sharp envelope-gap-printed envelope-gap
    stability-generalization-ncc stability-generalization-ncc-sharp

    value-stability-population value-generalization-population gradient-stability-population
    maximizer-value-population value-stability-empirical value-generalization-empirical
    gradient-stability-empirical maximizer-value-empirical prox-distance

    sgda-expansion sgda-moments sgda-first-moment-ncsc sgda-stability-ncsc-printed sgda-generalization-ncsc
    sgda-first-moment-ncc sgda-stability-ncc-printed sgda-generalization-ncc sgda-split-ncsc sgda-growth-ncsc
    sgda-split-ncc sgda-growth-ncc

    sampling-gradient-stability sampling-argument-stability sampling-generalization-ncsc
    sampling-generalization-ncsc-sharp sampling-generalization-ncc";

/// The whole catalogue in its three parts: pointwise facts, uniform convergence, and stability.
pub fn parts() -> [(&'static str, Vec<Claim>); 3] {
    [
        ("Pointwise facts", Claim::all(library::pointwise())),
        ("Uniform convergence", listed(UNIFORM)),
        ("Stability", listed(STABILITY)),
    ]
}

/// The whole catalogue.
pub fn claims() -> Vec<Claim> {
    parts().into_iter().flat_map(|(_, claims)| claims).collect()
}

/// The small facts that the proofs of the catalogue use, and the paper does not number. One's own proofs
/// may use them too.
pub fn lemmas() -> Vec<Claim> {
    Claim::all(library::lemmas())
}

/// One claim of the catalogue, one of its [`lemmas`], or a [step](Claim::steps) of one of those.
///
/// # Errors
/// If no claim has this id. The message names the nearest that exists.
pub fn claim(id: &str) -> Result<Claim> {
    Claim::find(&[claims(), lemmas()].concat(), id)
}
