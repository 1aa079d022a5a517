//! What makes a solver's candidate an enclosure: the certificates of an optimum, a prox and a saddle
//! point, and the supremum.

mod certificate;
mod equilibrium;
mod prox;
mod supremum;

pub(crate) use certificate::{Optimum, certify_maximum, certify_optimum};
pub(crate) use equilibrium::{Equilibrium, Tangent, certify_equilibrium};
pub(crate) use prox::{Saddle, certify_saddle};
pub(crate) use supremum::{Accuracy, net, supremum};
