//! Proofs in steps. docs/steps.md states each rule.
//!
//! A [`Known`] can be made by the rules of this module alone, so the search that calls them needs no trust.

mod arithmetic;
mod atom;
mod best;
mod binders;
mod cases;
mod cited;
mod conditions;
mod exchange;
mod frame;
mod functions;
mod induction;
mod instance;
mod iterates;
mod known;
mod means;
mod powers;
mod product;
mod reading;
mod runs;
mod suprema;
mod terms;
mod theorem;
mod uses;

pub use atom::{Atom, Head, Name, Sign, Sum, Takes};
pub use cases::Case;
pub use frame::Frame;
pub use known::{Grounds, Known, Refusal};
pub use product::Exponent;
pub use theorem::Theorem;
pub use uses::Lemma;
