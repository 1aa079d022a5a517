//! Cases, verdicts and reports for a person: as text, as LaTeX and as HTML.

mod case;
mod claim;
mod details;
#[cfg(feature = "report")]
pub(crate) mod drawing;
mod formula;
mod latex;
pub(crate) mod lines;
#[cfg(feature = "report")]
pub(crate) mod mathml;
mod numeral;
#[cfg(feature = "report")]
pub(crate) mod page;
#[cfg(feature = "report")]
pub(crate) mod plot;
pub(crate) mod proof;
mod spline;
mod sum;
mod symbolic;
mod table;
mod verdict;

pub(crate) use numeral::within;
pub(crate) use verdict::Shown;

#[cfg(test)]
mod tests;
