//! The parts of an atom in a case file.

use super::json::{AtMost, JsonFloat, List};
use super::shape::ShapeFile;
use minimax_check_core::error::{Result, require};
use minimax_check_core::limits::{DIMENSION, TERMS};
use minimax_check_core::objective::Term;
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(
    deny_unknown_fields,
    expecting = "a term, which is an object with `w` and `shape`"
)]
pub(super) struct TermFile {
    w: JsonFloat,
    shape: ShapeFile,
    u: Option<List>,
    v: Option<List>,
    c: Option<JsonFloat>,
    e: Option<JsonFloat>,
}

/// The numbers of a part that may be left out, but not left empty.
pub(super) fn part(field: &str, list: Option<List>) -> Result<Vec<f64>> {
    require!(
        list.as_ref().is_none_or(|list| !list.0.is_empty()),
        "`{field}` is empty: give its entries, or leave it out"
    );
    Ok(list.map(|list| list.floats()).unwrap_or_default())
}

impl TermFile {
    pub fn into_term(self) -> Result<Term> {
        let [u, v] = [part("u", self.u)?, part("v", self.v)?];
        let offsets = [self.c, self.e].map(|it| it.map_or(0.0, |number| number.0));
        Ok(Term::new(self.w.0, self.shape.0, [&u, &v], offsets))
    }
}

pub(super) fn rows(field: &str, matrix: Option<AtMost<List, DIMENSION>>) -> Result<Vec<Vec<f64>>> {
    require!(
        matrix.as_ref().is_none_or(|rows| !rows.0.is_empty()),
        "`{field}` is empty: give its rows, or leave it out"
    );
    let rows = matrix.into_iter().flat_map(|rows| rows.0);
    Ok(rows.map(|row| row.floats()).collect())
}

/// Terms that have no `e`.
pub(super) fn penalties(field: &str, terms: Option<AtMost<TermFile, TERMS>>) -> Result<Vec<Term>> {
    let term = |(index, term): (usize, TermFile)| {
        require!(
            term.e.is_none(),
            "{field}[{index}]: unknown field `e`: only a coupling has one"
        );
        term.into_term()
    };
    terms
        .into_iter()
        .flat_map(|it| it.0)
        .enumerate()
        .map(term)
        .collect()
}
