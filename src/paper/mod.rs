//! The inequalities of *Generalization Bounds of Nonconvex-(Strongly)-Concave Stochastic Minimax Optimization*.
//!
//! An id that ends in `-printed` is expected to be refuted. Five are steps that are false as printed, and three are
//! [misreadings](Claim::is_misreading) that the paper's own definitions rule out. An id that ends in `-sharp` is
//! stronger than what the paper states.

// Notation: p = prox(x), a subscript ν marks the regularised problem, S2 is S with one sample replaced, and
// g_S(x) = ‖∇Φ_S(x) − ∇Φ(x)‖. The catalogue uses the public API only, so each claim is a model for one's own.

/// Marks a claim as false as printed, with the id of its repair and the case file that refutes it.
macro_rules! printed {
    ($id:literal, $repair:literal, $source:literal, $statement:expr, $body:expr) => {
        crate::Claim::new($id, $body)
            .describe($source, $statement)
            .false_as_printed($repair, include_str!(concat!("counterexamples/", $id, ".json")))
    };
}

mod appendix_b;
mod appendix_c;
mod appendix_d;
mod appendix_e;
mod appendix_f;
mod appendix_g;
pub(crate) mod assumptions;
mod explicit;
mod primal;
mod section_2;

pub use explicit::sample_size;

use crate::error::{Error, Result, nearest};
use crate::{Claim, Interval, Vector, View};

/// The whole catalogue in its three parts: pointwise facts, uniform convergence, and stability.
pub fn parts() -> [(&'static str, Vec<Claim>); 3] {
    let pointwise = [assumptions::claims(), primal::claims(), appendix_c::lemma(), appendix_d::lemmas()];
    let uniform = [section_2::claims(), appendix_b::claims(), appendix_c::claims()];
    let stability = [appendix_d::claims(), appendix_e::claims(), appendix_f::claims(), appendix_g::claims()];
    [
        ("Pointwise facts", pointwise.concat()),
        ("Uniform convergence", uniform.concat()),
        ("Stability", stability.concat()),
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

impl Claim {
    /// The claim with this id.
    ///
    /// # Errors
    /// If there is none. The message names the nearest that exists.
    pub fn find(claims: &[Self], id: &str) -> Result<Self> {
        claims.iter().find(|claim| claim.id() == id).cloned().ok_or_else(|| {
            let hint = nearest(id, claims.iter().map(Self::id))
                .map_or("`list` shows all ids".into(), |near| format!("did you mean `{near}`?"));
            Error::new(format!("unknown claim `{id}`: {hint}"))
        })
    }
}

/// g_S(x) = ‖∇Φ_S(x) − ∇Φ(x)‖
pub(crate) fn gradient_gap(F: &View, S: &View, x: &Vector) -> Interval {
    S.grad_phi(x).dist(&F.grad_phi(x))
}

/// ‖∇Φ_S^λ(x) − ∇Φ^λ(x)‖ at λ = 1/(2L). By (21) x cancels, which keeps the enclosure narrow on a ball.
pub(crate) fn envelope_gap(F: &View, S: &View, x: &Vector) -> Interval {
    let lambda = 0.5 / F.constants().L;
    S.prox(lambda, x).dist(&F.prox(lambda, x)) / lambda
}

#[cfg(test)]
mod tests;
