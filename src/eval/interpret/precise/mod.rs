//! The values of a graph once more, to a higher precision. The first evaluation has shown that the case meets
//! the claim's hypotheses. An operation that has no precise form is evaluated in floats again, on arguments that
//! are now narrow.

mod operations;
mod sharpened;

pub(super) use sharpened::Sharpened;
