//! Proofs in steps. docs/steps.md states each rule, and why it is right.
//!
//! A [`Known`] can be made by the rules of this module alone, so the search that calls them needs no trust.

mod arithmetic;
mod atom;
mod best;
mod binders;
mod cited;
mod conditions;
mod exchange;
mod frame;
mod functions;
mod induction;
mod known;
mod means;
mod powers;
mod reading;
mod suprema;
mod terms;
mod theorem;
mod uses;

pub use atom::{Atom, Exponent, Head, Name, Names, Sign, Sort, Sum, Takes};
pub use conditions::Prover;
pub use frame::Frame;
pub use known::{Derived, Grounds, Known, Refusal};
pub use theorem::Theorem;
pub use uses::Lemma;
