//! The problem in a case file that is on a model. It holds the model's text and its data, from which
//! the constants are derived again.

use super::json::{AtMost, JsonFloat};
use super::table::{Table, model_data};
use crate::model::model_of;
use minimax_check_core::error::{Result, require};
use minimax_check_core::limits::{ATOMS, COLUMNS, DIMENSION, ROWS};
use minimax_check_core::objective::{Atom, Problem};
use minimax_check_lang::syntax::ModelText;
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ModelFile {
    model: String,
    min_L: Option<JsonFloat>,
    columns: Option<AtMost<String, COLUMNS>>,
    rows: Option<AtMost<AtMost<JsonFloat, COLUMNS>, ROWS>>,
    atoms: Option<AtMost<SampleFile, ATOMS>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with `weight` and `xi`")]
struct SampleFile {
    weight: JsonFloat,
    xi: AtMost<JsonFloat, DIMENSION>,
}

impl ModelFile {
    /// It opens no file that the text names.
    pub fn into_problem(self) -> Result<Problem> {
        let text = ModelText::parse("model", &self.model)?;
        require!(
            text.has_random_samples() == self.atoms.is_some()
                && self.rows.is_some() != self.atoms.is_some(),
            "a `model` comes with `columns` and `rows`, or with `atoms` if it has a line `xi in …`"
        );
        let table = |rows: AtMost<AtMost<JsonFloat, COLUMNS>, ROWS>| {
            let header = self.columns.map_or(Vec::new(), |it| it.0);
            Table::of_rows(header, rows.0.into_iter().map(|row| row.floats()))
        };
        let (mut data, _) = model_data(text, self.rows.map(table).transpose()?.as_ref())?;
        if let Some(doubt) = model_of(&data.objective).and_then(|it| it.doubt.clone()) {
            return Err(doubt);
        }
        if let Some(atoms) = self.atoms {
            let atom = |it: &SampleFile| Atom::new(it.weight.0).xi(&it.xi.floats());
            data.atoms = atoms.0.iter().map(atom).collect();
        }
        data.min_L = self.min_L.map(|floor| floor.0);
        Problem::from_data(data)
    }
}
