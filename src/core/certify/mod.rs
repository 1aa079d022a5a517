//! What makes a solver's candidate an enclosure: the certificates of an optimum, a prox and a saddle
//! point, of one of many solutions, and the supremum.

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
