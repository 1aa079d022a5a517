//! All claims, in the order of the paper.

use super::{
    appendix_b, appendix_b_net, appendix_c, appendix_d, appendix_e, appendix_e_steps, appendix_f,
    appendix_f_splits, appendix_g, section_2, typed,
};
use crate::claim::Claim;
use crate::run::assumptions;
use minimax_check_core::error::Result;

/// The whole catalogue in its three parts: pointwise facts, uniform convergence, and stability.
pub fn parts() -> [(&'static str, Vec<Claim>); 3] {
    let pointwise = [Claim::all(assumptions::claims()), typed::pointwise()];
    let uniform = [
        section_2::claims(),
        appendix_b::claims(),
        appendix_b_net::claims(),
        appendix_c::claims(),
    ];
    let stability = [
        appendix_d::claims(),
        appendix_e::claims(),
        appendix_e_steps::claims(),
        appendix_f::claims(),
        appendix_f_splits::claims(),
        appendix_g::claims(),
    ];
    let catalogued = |claims: &[Vec<Claim>]| {
        let mut claims = claims.concat();
        for claim in &mut claims {
            claim.0.is_catalogued = true;
        }
        claims
    };
    [
        ("Pointwise facts", catalogued(&pointwise)),
        ("Uniform convergence", catalogued(&uniform)),
        ("Stability", catalogued(&stability)),
    ]
}

/// The whole catalogue.
pub fn claims() -> Vec<Claim> {
    parts().into_iter().flat_map(|(_, claims)| claims).collect()
}

/// One claim of the catalogue.
///
/// # Errors
/// If no claim has this id. The message names the nearest that exists.
pub fn claim(id: &str) -> Result<Claim> {
    Claim::find(&claims(), id)
}
