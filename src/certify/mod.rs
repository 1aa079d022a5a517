//! What makes a solver's candidate an enclosure: the certificates of the maximiser and the prox,
//! and the supremum.

mod certificate;
mod supremum;

pub(crate) use certificate::{Maximum, Saddle, certify_maximum, certify_saddle};
pub(crate) use supremum::{net, supremum};
