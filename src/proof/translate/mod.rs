//! From a claim to what has to be shown.

pub(crate) mod goal;
mod iterates;
pub(crate) mod lift;
pub(crate) mod number;
mod objectives;
pub(crate) mod obligation;
pub(crate) mod parameters;
mod quantities;
pub(crate) mod runs;
pub(crate) mod stop;
