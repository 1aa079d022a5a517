//! The problem in a case file that is given by tables.

use super::json::{AtMost, JsonFloat, List};
use super::set::SetFile;
use minimax_check_core::error::{Error, Result};
use minimax_check_core::limits::TABLE_ROWS;
use minimax_check_core::objective::{Data, Problem, Row, Table, Tabulated};
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct TabulatedFile {
    x_set: SetFile,
    y_set: SetFile,
    min_L: Option<JsonFloat>,
    tables: TablesFile,
}

#[derive(Deserialize)]
#[serde(
    deny_unknown_fields,
    expecting = "an object with `x`, `y` and `coupling`"
)]
struct TablesFile {
    x: Option<TableFile>,
    y: Option<TableFile>,
    coupling: Option<JsonFloat>,
}

#[derive(Deserialize)]
#[serde(
    deny_unknown_fields,
    expecting = "an object with `curvature` and `rows`"
)]
struct TableFile {
    curvature: AtMost<JsonFloat, 2>,
    rows: Option<AtMost<RowFile, TABLE_ROWS>>,
}

#[derive(Deserialize)]
#[serde(
    deny_unknown_fields,
    expecting = "an object with `point`, `value` and `gradient`"
)]
struct RowFile {
    point: List,
    value: JsonFloat,
    gradient: List,
}

/// One that is left out is the function 0.
fn table(field: &str, file: Option<TableFile>) -> Result<Table> {
    let row = |it: RowFile| Row {
        point: it.point.floats().into(),
        value: it.value.0,
        gradient: it.gradient.floats().into(),
    };
    let (curvature, rows) =
        file.map_or((vec![0.0; 2], None), |it| (it.curvature.floats(), it.rows));
    let refusal =
        |_| Error::new("`curvature` needs two numbers, the least and the greatest").within(field);
    Ok(Table {
        curvature: curvature.try_into().map_err(refusal)?,
        rows: rows.into_iter().flat_map(|it| it.0).map(row).collect(),
    })
}

impl TabulatedFile {
    pub fn into_problem(self) -> Result<Problem> {
        let sets = [self.x_set.into_set("x_set")?, self.y_set.into_set("y_set")?];
        let TablesFile { x, y, coupling } = self.tables;
        let tables = Tabulated::new(
            sets,
            [table("tables.x", x)?, table("tables.y", y)?],
            coupling.map_or(0.0, |it| it.0),
        )?;
        Problem::from_data(Data {
            min_L: self.min_L.map(|floor| floor.0),
            ..Data::of_tables(tables)
        })
    }
}
