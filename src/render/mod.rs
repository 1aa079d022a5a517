//! Cases, verdicts and reports for a person: as text, as LaTeX and as HTML.

mod case;
mod formula;
mod notation;
#[cfg(feature = "report")]
pub(crate) mod page;
#[cfg(feature = "report")]
pub(crate) mod plot;
mod spline;
mod sum;
mod verdict;

pub(crate) use notation::Notation;
pub(crate) use verdict::Shown;

#[cfg(test)]
mod tests;
