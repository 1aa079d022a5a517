//! What makes a solver's candidate an enclosure: the certificates of an optimum, a prox and a saddle
//! point, of one of many solutions, and the supremum.
//!
//! All rest on one bound. Let p̂ be an exact point of a set, within a known distance of the solver's floats, and g a
//! vector. Split g into a normal vector at p̂ and a residual of norm at most r. For every q of the set, with
//! d = ‖q − p̂‖,
//!
//! ```text
//! ⟨g, q − p̂⟩ ≤ r·d − (t/2)d².                                                              (∗)
//! ```
//!
//! On a box or a simplex a normal n has ⟨n, q − p̂⟩ ≤ 0, and t = 0. On a sphere n = t(p̂ − c), and ‖q − c‖ ≤ ‖p̂ − c‖
//! expands to ⟨p̂ − c, q − p̂⟩ ≤ −d²/2. The gradient g is computed from the atoms as they were given, with a running
//! bound on every rounding, and that error is part of r.
//!
//! **The maximiser.** Take g = ∇ᵧF(x, ŷ) and d = ‖y* − ŷ‖. Optimality gives ⟨∇ᵧF(x, y*), y* − ŷ⟩ ≥ 0, so strong
//! concavity gives μd² ≤ ⟨g, y* − ŷ⟩. By (∗), d ≤ r/(μ + t/2). A projection is the case μ = 1.
//!
//! **Φ, for any μ ≥ 0.** By concavity, F(x, ŷ) ≤ Φ(x) ≤ F(x, ŷ) + ⟨g, y* − ŷ⟩ − (μ/2)d². By (∗), the gap is at most the
//! smaller of r·diam Y and r²/(2(μ + t)).
//!
//! **With an entropy** τH(y), p̂ has positive entries, so there is no normal but a constant, and r is the distance of
//! the gradient from one. An entry that underflows stands for the positive number at which its gradient meets that
//! constant. The modulus is μ ≥ τ, and no L is used.
//!
//! **The prox.** H(z, y) = F(z, y) + ‖z − x‖²/(2λ) is m-strongly convex in z, with m = 1/λ − L by Definition 2.1, and
//! concave in y. So it has a saddle point, whose z is the prox. Let a and b be the distances of the candidate from it,
//! in z and in y. The field (∇_z H, −∇ᵧH) is monotone with moduli m and μ, so (∗) on each side gives
//!
//! ```text
//! m′a² + μ′b² ≤ r_z·a + r_y·b,     where m′ = m + t_z/2 and μ′ = μ + t_y/2.
//! ```
//!
//! The greatest value of r_y·b − μ′b² is γ = min(r_y·diam Y, r_y²/(4μ′)), and then a ≤ r_z/m′ + √(γ/m′). With μ = 0 the
//! root limits the radius to about 1e-7 at unit scale.
//!
//! **The envelope.** min over z of H(z, ŷ) ≤ Φ^λ(x) ≤ max over y of H(ẑ, y), and each is within the gap of Φ's
//! certificate, for its own side, of H(ẑ, ŷ).
//!
//! **The minimiser and Ψ** are the maximiser and Φ with the players exchanged, for atoms that are convex.
//!
//! **The saddle point** has the prox's inequality with m = μₓ, on F itself, which bounds b as it does a.
//!
//! **The least value of Φ** lies between Ψ(ŷ) and Φ(x̂), for convex atoms. For others it comes from branch and bound,
//! with the bounds of `equilibrium.rs`.
//!
//! **A supremum over X,** or over Y. The set is covered by cells. Each enters the certificates above as a ball, which
//! gives an upper bound on it, and values at points give a lower bound. The cell with the greatest upper bound is
//! halved. The budget grows fourfold until the verdict is settled, to 8192 halvings or the work of 4·10⁶ gradients.
//! Nested suprema share it. Above three dimensions the lower end also comes from a climb over corners. No Lipschitz
//! constant of the paper is used.

mod certificate;
mod equilibrium;
mod prox;
mod separable;
mod solution;
mod supremum;

pub use certificate::certify_maximum;
pub(crate) use certificate::{Optimum, certify_optimum};
pub(crate) use equilibrium::{Equilibrium, Tangent, certify_equilibrium};
pub(crate) use prox::Prox;
pub use prox::certify_prox;
pub(crate) use separable::{Summit, certify_summit};
pub use solution::Sought;
pub(crate) use solution::{Solution, certify_solution};
pub use supremum::{Accuracy, Budget, net, supremum};
