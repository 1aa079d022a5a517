//! Cases, verdicts and reports for a person: as text, as LaTeX and as HTML.

mod amsmath;
mod appendix;
mod argument;
mod case;
mod claim;
mod details;
#[cfg(feature = "report")]
pub(crate) mod drawing;
mod formula;
mod latex;
mod lemma;
mod lines;
#[cfg(feature = "report")]
pub(crate) mod mathml;
mod numeral;
#[cfg(feature = "report")]
pub(crate) mod page;
#[cfg(feature = "report")]
pub(crate) mod plot;
mod proof;
mod reasons;
mod spline;
mod steps;
mod sum;
mod symbolic;
mod table;
mod tabulated;
mod verdict;

pub(crate) use argument::Page;
pub(crate) use numeral::within;
pub(crate) use steps::{StepsPage, citation};
pub(crate) use verdict::Shown;

#[cfg(test)]
mod tests;
