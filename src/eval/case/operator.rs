//! The problem in a case file that is an operator.

use super::json::{AtMost, JsonFloat, List};
use super::set::SetFile;
use super::term::{TermFile, part, penalties, rows};
use minimax_check_core::error::{Error, Result};
use minimax_check_core::limits::{ATOMS, DIMENSION, TERMS};
use minimax_check_core::objective::{Atom, Data, Matrix, ObjectiveKind, Problem};
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct OperatorFile {
    x_set: SetFile,
    y_set: SetFile,
    min_L: Option<JsonFloat>,
    operator: AtMost<AtomFile, ATOMS>,
}

#[derive(Deserialize)]
#[serde(
    deny_unknown_fields,
    expecting = "an atom, which is an object with `weight`"
)]
struct AtomFile {
    weight: JsonFloat,
    matrix: Option<AtMost<List, DIMENSION>>,
    x: Option<List>,
    y: Option<List>,
    terms: Option<AtMost<TermFile, TERMS>>,
}

impl AtomFile {
    fn into_atom(self) -> Result<Atom> {
        Ok(Atom {
            matrix: Some(Matrix::from_rows(rows("matrix", self.matrix)?).into()),
            penalties: penalties("terms", self.terms)?,
            ..Atom::new(self.weight.0)
                .x(&part("x", self.x)?)
                .y(&part("y", self.y)?)
        })
    }
}

impl OperatorFile {
    pub fn into_problem(self) -> Result<Problem> {
        let sets = [self.x_set.into_set("x_set")?, self.y_set.into_set("y_set")?];
        let atom = |(index, atom): (usize, AtomFile)| {
            let within = |error: Error| error.within(format_args!("operator[{index}]"));
            atom.into_atom().map_err(within)
        };
        let atoms = self.operator.0.into_iter().enumerate().map(atom);
        Problem::from_data(Data {
            objective: ObjectiveKind::Operator,
            min_L: self.min_L.map(|floor| floor.0),
            ..Data::new(sets, 0.0, atoms.collect::<Result<_>>()?)
        })
    }
}
